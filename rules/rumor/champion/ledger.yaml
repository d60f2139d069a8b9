# One clue for each cog, and the one sum that gives every message and the vote.
# Our own clue is worth 1, and a sure liar's -1, as it is read backwards.
extends: rumor/champion/forgery

params:
  clue_is_right:
    value: 0.68
    range: [0.6, 0.8]
    about: The chance that a clue is right, as the ten split 6-4, 7-3 or 8-2
  flips_clue: {value: 0.99, range: [0.5, 0.99], about: The chance that a saboteur states the opposite of its clue}

let:
  worth(cog): 1 - 2 * flips_clue * (1 - honesty(cog))
  credit(report): reliability[report.teller]
  hearsay:
    about: The reports of far-off cogs, without the echoes of our own inventions
    from: r in reports
    where: r.cog != me.name and r.cog not in stated and not made_up[r.cog].side == r.side
  best_report(cog):
    about: The one that we go by. An early report has passed through fewer hands, and a correction comes first
    from: r in hearsay
    where: r.cog == cog
    best: credit(r) / 2 ** r.round * (4 if r.corrected else 1)
  best_reports:
    from: r in reversed(hearsay)
    distinct: r.cog
    select: default(best_report(r.cog), r)
  ledger:
    about: One clue for each cog, who told us, and what it is worth
    together:
      - from: s in stated
        select: {record: {cog: s.cog, side: s.side, teller: s.cog, worth: worth(s.cog)}}
      - from: r in best_reports
        select: {record: {cog: r.cog, side: r.side, teller: r.teller, worth: worth(r.cog) * credit(r)}}

  pulls:
    about: What each cog's clue adds for our own clue's answer
    from: row in ledger
    key: row.cog
    select: default(row.worth, 0) * towards(row.side)
  towards(side): 1 if side == our_clue else -1
  forgery_hint:
    about: The same, for all that we make of the clashes. Forgeries point away from the truth
    value: weighed_lead - 1 - sum(values(pulls)) if fears_forgery else 0
  log_odds(p): log(p / (1 - p))
  lead:
    about: By how many sure clues our own clue's answer is ahead
    value: round(1 + sum(values(pulls)) + forgery_hint, 6)
  likelier:
    about: The answer that we believe
    value: our_clue if lead >= 0 else opposite[our_clue]
  sureness:
    about: The chance that it is true
    value: sigmoid(abs(lead) * log_odds(clue_is_right))
  chance_of(side): sureness if side == likelier else 1 - sureness
