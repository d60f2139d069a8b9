# Once two accounts of a clue clash, somebody may be forging. From then on we weigh every team that the saboteurs could
# be: a team is likely if it sits on the routes of the reports that differ, and those all lean one way. This moves our
# trust and our vote, but is never grounds for calling a cog a liar.
extends: rumor/champion/trust

params:
  team_forges:
    value: 0.6
    range: [0.05, 0.95]
    about: The chance that the saboteurs forge clues, once accounts clash
  forge_rate: {value: 0.4, range: [0.1, 0.95], about: The chance that a saboteur's report is then a forgery}
  one_sided:
    value: 0.95
    range: [0.5, 0.99]
    about: The chance that a forgery favours the answer that the team has chosen
  aims_wrong: {value: 0.78, range: [0.5, 0.95], about: The chance that this answer is the false one}
  forger_flips: {value: 0.88, range: [0.5, 0.99], about: The chance that a forger also states the opposite of its clue}
  forged_on_the_way:
    value: 0.08
    range: [0, 0.5]
    about: The chance that each unseen carrier of a report has forged it
  slip:
    sure:
      value: 0.02
      range: [0.001, 0.3]
      about: The chance that a report which we read for sure is wrong by accident
    unsure: {value: 0.1, range: [0.001, 0.6], about: The same for one whose reading is a guess}
    reversal:
      value: 0.08
      range: [0.01, 1]
      about: How likely a neighbour is to reverse an honest clue, if a saboteur's is 1
    link: {value: 0.15, range: [0.01, 1], about: The same for a clue passed on before it could have arrived}
  slant_weight: {value: 0.2, range: [0, 1], about: How much of what `nature` has seen in a cog's reports is added}
  peer_weight:
    value: 0.5
    range: [0, 1]
    about: How much of a neighbour's stated belief we take on, as it sees clashes that we can't

let:
  fears_forgery:
    about: Whether we have a sign of forgery. A saboteur knows who lies
    value: not sabotaging and (clash or reversals or too_early)
  too_early:
    about: The reports of round 1 whose cog has listed its neighbours, and the teller is not among them
    from: r in reports
    where:
      - r.round == 1 and habits[r.cog, "lists_all"]
      - reports[r.cog, me.name].round == 1 and not reports[r.cog, r.teller].round == 1
  account(r, carriers):
    record:
      cog: r.cog
      side: r.side
      route: "[r.teller]"
      unnamed: carriers
      error: slip.sure if r.sure else slip.unsure
  accounts:
    about: Every report. A later one has passed through more hands, and a changed one is its teller's own doing
    together:
      - {from: r in reports, where: checkable(r), select: "account(r, clamp(r.round - 1, 0, 2))"}
      - {from: r in changes, where: checkable(r), select: "account(r, 0)"}
  checkable(r):
    about: A neighbour's lean taken for its clue is no forgery, nor is the echo of a clue that we reversed
    all:
      - not (stated[r.cog].side == opposite[r.side] and claims[r.cog, r.side].round < r.round)
      - not (passed_on[r.cog].side == opposite[r.side] and reversed_by_us[r.cog].round < r.round)
  secondhand_doubts:
    about: What speaks against a cog, and on whose word
    together:
      - from: r in reversals
        where: r.cog != me.name and not r.echo
        distinct: r.cog
        select: {record: {cog: r.cog, route: "[r.teller]", unnamed: 0, error: slip.reversal}}
      - from: r in too_early
        select: {record: {cog: r.teller, route: "[r.cog]", unnamed: 0, error: slip.link}}
  slant(cog):
    about: What its reports add to the log-odds of a saboteur, as `nature` sees them
    value: log(odds_of_honesty(cog)) - log_odds(short_of_sure(nature[cog].is_honest))
  prior_suspicion:
    from: cog in cogs
    where: cog != me.name
    key: cog
    select: suspicion[cog] + slant_weight * slant(cog) if cog in me.neighbours else 0
  first_hand_clues:
    from: cog in cogs
    where: cog == me.name or cog in stated
    key: cog
    select: shown if cog == me.name else stated[cog].side
  assumptions:
    record:
      clue_is_right: clue_is_right
      flips_clue: forger_flips
      team_forges: team_forges
      forge_rate: forge_rate
      one_sided: one_sided
      aims_wrong: aims_wrong
      unnamed_forges: forged_on_the_way
      team_slanders: 0.1
      slander_rate: 0.3
      unnamed_slanders: 0
  weighed:
    about: The chance of each answer, and of each cog being a saboteur, over every possible team
    value: weigh(options, first_hand_clues, accounts, prior_suspicion, secondhand_doubts, team_sizes, assumptions)
  peer_pull:
    about: What our neighbours' beliefs add to the log-odds of our clue's answer. A saboteur's is read backwards
    from: view in leaning
    # The server's saboteur only repeats its clue, which we have counted already.
    where: not habits[view.cog, "backing"]
    sum: towards(view.side) * log_odds(clamp(view.confidence, 50, 92) / 100) * (2 * honesty(view.cog) - 1)
  weighed_lead:
    about: By how many sure clues all this puts our own clue's answer ahead
    value: (log_odds(short_of_sure(weighed.chance[our_clue])) + peer_weight * peer_pull) / log_odds(clue_is_right)
  short_of_sure(p): clamp(p, 0.000001, 0.999999)

examples:
  - name: a neighbour that rewrites its reports is doubted, and not accused
    decision: talk
    given:
      heard:
        - {cog: Bolt, says: My clue says STOLEN.}
        - {cog: Rivet, says: My clue says DELAYED.}
        - {cog: Rivet, says: "First-hand: Gizmo STOLEN, Tinker STOLEN.", round: 1}
        - {cog: Rivet, says: "Reports: Gizmo DELAYED, Tinker DELAYED, Piston DELAYED.", round: 3, claim: DELAYED}
    expect:
      says: [Vote STOLEN., "Accounts clash. Reversed clues: Rivet STOLEN."]
      never_says: [is lying]
      fired: [note-change]
  - name: a clue that a neighbour has reversed is a doubt about its owner, and no clash
    decision: ballot
    given:
      heard:
        - {cog: Bolt, says: My clue says STOLEN. Please pass every clue on by name.}
        - {cog: Bolt, says: "First-hand: Widget STOLEN, Gizmo DELAYED.", round: 1}
        - {cog: Bolt, says: "Accounts clash. Reversed clues: Gizmo STOLEN.", round: 2}
    expect:
      choice: STOLEN
      fired: [note-full-lists, note-reversal]
      not_fired: [note-change, note-clash]
