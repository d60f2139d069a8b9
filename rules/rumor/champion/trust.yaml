# Whom we believe, from the tells and from how each neighbour's reports fit the others.
extends: rumor/champion/tells

params:
  team_sizes: {value: [2, 3], about: How many saboteurs there may be}
  accuse_at: {value: 4, range: [1, 8], about: "How sure we must be to name a liar, in log-odds: 4 is 98%"}
  reverse_at: {value: 0.65, range: [0.5, 1], about: "How sure we must be to reverse a clue, once accounts clash"}

beliefs:
  nature:
    about: What kind of cog each neighbour is
    each: cog in me.neighbours
    called: "{cog}"
    traits:
      is_honest: {about: Whether the clue that it gives is its real one, default: false}
      word: {about: "What the clues that it passes on are worth, where -1 is to read them backwards", default: 1}
      errs: {about: The chance that a report of its differs from a clue that we had right, default: 0.05}
      backs_clue: {about: The chance that a report of its agrees with its own clue, default: 0.5}
      backs_claim: {about: The chance that its news from afar agrees with the answer that it backs, default: 0.55}
    kinds:
      honest:
        because: It gives its real clue, and passes on what it hears
        prior: odds_of_honesty(cog)
        is_honest: true
      advocate:
        because: It is honest, but names only the clues that agree with its own
        called: an honest advocate
        prior: 0.08 * (1 - inventing) * odds_of_honesty(cog)
        is_honest: true
        backs_clue: 0.95
        backs_claim: 0.75
      mimic:
        because: It flips its clue, and otherwise acts like an honest cog
        called: a mimic
        prior: 1 - inventing
      forger:
        because: It flips its clue, relays its neighbours truly, and invents far-off clues for the answer that it backs
        called: a forger
        prior: 0.6 * inventing
        word: -1
        errs: 0.4
        backs_clue: 0.7
        backs_claim: 0.99
      booster:
        because: It flips its clue, and every report that it gives backs that lie
        called: a booster
        prior: 0.4 * inventing
        word: -1
        errs: 0.4
        backs_clue: 0.999
    evidence:
      - id: check-report
        event: statement
        when: cog == speaker and statement.kind == "report" and worth_weighing and can_check
        chance: errs + old_doubt if differs else 1 - errs - old_doubt
        because: it gave {statement.about}'s clue as {reported_side}, and we heard {heard_before}
      - id: weigh-slant
        event: statement
        when: cog == speaker and statement.kind == "report" and worth_weighing and speaker in stated
        chance: backs_clue if reported_side == stated[speaker].side else 1 - backs_clue
        because: it gave {stated[speaker].side} as its own clue, and {reported_side} as {statement.about}'s
      - id: weigh-late-slant
        event: statement
        when: cog == speaker and statement.kind == "report" and worth_weighing and round > 1 and speaker in leaning
        chance: backs_claim if reported_side == leaning[speaker].side else 1 - backs_claim
        because: it backed {leaning[speaker].side}, and brought word that {statement.about} has {reported_side}

let:
  saboteur_share:
    about: The chance that a cog is a saboteur, before we look at it
    value: clamp((mean(team_sizes) - given_away) / max(1, count(cogs) - 1 - given_away), 0.07, 0.5)
  odds_of_honesty(cog): (1 - saboteur_share) / saboteur_share / exp(suspicion[cog])
  inventing:
    about: The chance that a saboteur here invents clues. A one-sided list means little until two accounts have clashed
    value: 0.85 if clash else 0.06
  honesty(cog):
    about: The chance that this cog is honest
    cases:
      - {when: sabotaging and cog in me.crew, value: 0}
      - {when: sabotaging, value: 1}
      - {when: fears_forgery, value: "round(1 - weighed.saboteur[cog], 9)"}
      - {when: cog in me.neighbours, value: "nature[cog].is_honest"}
      - {value: 1 - saboteur_share}
  disbelieved:
    about: The cogs whose clue we are so sure is flipped that we pass it on reversed
    from: cog in cogs
    where:
      - round > 0 and not sabotaging and cog != me.name
      - default(trust[cog], honesty(cog)) < 1 - reverse_at if fears_forgery else trust[cog] < sigmoid(-accuse_at)
  caught:
    about: Those of them that we call liars
    from: cog in disbelieved
    where: proof(cog) and nature[cog].is_honest < sigmoid(-accuse_at)
  reliability:
    about: How far we believe what each neighbour passes on
    from: cog in me.neighbours
    key: cog
    select: honesty(cog) if sabotaging or fears_forgery else nature[cog].word

tables:
  trust:
    about: The chance that a neighbour is honest
    each: cog in me.neighbours
    rules:
      - id: chance-of-honesty
        score: honesty(cog)
        because: "{cog} is honest with chance {honesty(cog):.0%}"
