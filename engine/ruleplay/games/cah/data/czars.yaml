# The simulated czars. Each scores a joke by `shared` plus its own taste, adds noise, and picks the best.
# `alliteration`, `hard_sounds` and `pet_words` are signals that no pack can see.

# What any judge who reads the jokes responds to.
shared: {grammar_fit: 2, prompt_fit: 1, economy: 1, crudeness: 0.75, vagueness: -1, repetition: -1}

# Each czar's weights are scaled by a random factor within this share, so no two are quite alike.
spread: 0.5
# The scale of the Gumbel noise on every score.
noise: 0.4

tastes:
  literal: {prompt_fit: 3, grammar_fit: 2, callback: 1}
  crude: {crudeness: 3, darkness: 1}
  absurd: {surprise: 2, specificity: 2, animals: 1}
  dark: {darkness: 3, contrast: 1.5, escalation: 1.5}
  terse: {economy: 4}
  musical: {alliteration: 2, hard_sounds: 3}
  whimsical: {pet_words: 3}
