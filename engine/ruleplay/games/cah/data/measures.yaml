# The scales on which cards are measured. None says what is good: a pack does that, by the weight that it gives a
# feature. Packs, the simulated czars and word_model.json all assume these, so rebuild the last after a change.

# By the smallest SCOWL list that holds a word. One that none holds has a rarity of 1.
rarity: {"10": 0.0, "20": 0.3, "35": 0.65, "40": 0.8, "50": 0.9}

# The share of differing bits between two words' meanings: the nearest of a few unrelated words, and synonyms.
closeness: {unrelated: 0.45, synonyms: 0.28}

# A card of this many characters measures 0.5.
economy: {half_at: 30}

# The detail of a card's most detailed `words` is added up, and `full_at` measures 1. A number or a name adds a little.
specificity: {words: 3, full_at: 2.25, number_or_name: 0.2}

# A stand-in such as "stuff" measures 1. The commonest words for nothing that one can point at measure this.
vagueness: {common_abstract_word: 0.5}

# What each word adds to its card.
crudeness: {swear_word: 1.0, gross_word: 0.8, body_part: 0.2}

# For `contrast` and `escalation`: how sour a wholly crude card is, where the grimmest word is 1, and how much more
# intense an extreme word makes a card.
mood: {crude_card: 0.5, extreme_word: 0.4}

# What a clash of two moods is multiplied by, and a strong mood against a neutral prompt.
contrast: {clash: 1.5, lone_mood: 0.5}

# How well each form of card reads in each kind of blank. A card with its own "a" or "the" can't fill a bare one.
grammar_fit:
  any:    {action: 0.7, person: 0.7, animal: 0.7, place: 0.7, thing: 0.7, idea: 0.7, sentence: 0.2}
  bare:   {action: 0.3, person: 1.0, animal: 1.0, place: 1.0, thing: 1.0, idea: 1.0, sentence: 0.0}
  action: {action: 1.0, person: 0.2, animal: 0.2, place: 0.2, thing: 0.2, idea: 0.4, sentence: 0.1}
  person: {action: 0.1, person: 1.0, animal: 0.9, place: 0.5, thing: 0.6, idea: 0.4, sentence: 0.1}
  place:  {action: 0.4, person: 0.4, animal: 0.4, place: 1.0, thing: 0.7, idea: 0.4, sentence: 0.2}
  thing:  {action: 0.2, person: 0.8, animal: 0.9, place: 0.7, thing: 1.0, idea: 0.6, sentence: 0.1}

labels:
  # A guessed tag counts as the card's above this chance.
  likely_tag: 0.5
  # A guess gives every tag some weight. From this much, a tag counts as wanted.
  least_want: 0.3
  # The first of a blank's best cards measures 1. `unseen` is for a card that no table labels.
  aptness: {last: 0.15, unseen: 0.1}
  # How far a card's tags must lead a usual card's, in steps of a want, to measure 1 and not 0.5.
  full_lead: {tag_fit: 10, guessed_fit: 4}

# For `ruleplay fit`. A learned rating is on the scale of the shipped ones, whose point is about this much in log-odds
# under model czars. What a point is worth to a pack is its `prior.quality`, which is then fitted on that scale.
rating: {log_odds_per_point: 0.6}
# How far a league's rating of a card is expected to be from ours, by where ours came from.
rating_error: {pack: 1.0, shipped: 1.0, estimate: 1.4}
