# The simulated czars. To write one of your own, write a pack: see docs/cah.md.

# `model` goes by the labels of a model that saw neither the packs nor their ratings, and by no feature.
# czar_ratings.csv has its rating of each bundled card. czar_picks.csv has its 15 best answers to each prompt,
# best first, as rows of czar_ratings.csv counted from 0. The numbers are log-odds, fixed before any pack met it.
model: {rating_point: 0.7, first_pick: 3, last_pick: 1.5, noise: 1}

# Each of the others scores a joke by `shared` plus its own taste, adds noise, and picks the best.
# `alliteration`, `hard_sounds` and `pet_words` are signals that no pack can see.
shared: {grammar_fit: 2, prompt_fit: 1, economy: 1, crudeness: 0.75, vagueness: -1, repetition: -1}

# Each czar's weights are scaled by a random factor within this share, so no two are quite alike.
spread: 0.5
# The scale of the Gumbel noise on every score.
noise: 0.4
# The letters that `hard_sounds` listens for, and the share of all words that are a czar's `pet_words`.
hard_sounds: kbpg
pet_words: 0.3

tastes:
  literal: {prompt_fit: 3, grammar_fit: 2, callback: 1}
  crude: {crudeness: 3, darkness: 1}
  absurd: {surprise: 2, specificity: 2, animals: 1}
  dark: {darkness: 3, contrast: 1.5, escalation: 1.5}
  terse: {economy: 4}
  musical: {alliteration: 2, hard_sounds: 3}
  whimsical: {pet_words: 3}
