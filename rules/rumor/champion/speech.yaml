# What we say and claim.
extends: rumor/champion/sabotage

params:
  hold_claim: {value: true, about: Whether to save our first claim until we have heard some reports}

let:
  beside_a_script:
    about: Whether a neighbour is one of the server's scripts, which may count only our first claim
    from: cog in me.neighbours
    any: habits[cog, "script"]
  our_claim:
    about: The answer that we back in public. We wait for the first reports if a script is listening
    cases:
      - when: hold_claim and (round == 0 or round == 1 and beside_a_script)
        text: none
      - value: pushed
  accused:
    about: The cogs that we name as liars
    value: caught
  charge(cog): proof(cog)
  turned: accused + disbelieved
  told:
    about: The clues that we pass on, and the heading of each
    together:
      - from: row in inventions
        where: row.side == pushed
        select: {record: {cog: row.cog, side: row.side, under: heading(row.round == 1)}}
      - from: row in ledger
        where: row.cog in turned
        select: {record: {cog: row.cog, side: "opposite[row.side]", under: "reversed"}}
      - from: row in ledger
        where:
          - row.cog not in turned and row.cog not in invented_cogs and worth_relaying(row.side)
          - row.teller == row.cog or reliability[row.teller] > 0.5
        select: {record: {cog: row.cog, side: row.side, under: heading(row.teller == row.cog)}}
  heading(direct): ("first-hand" if direct else "second-hand")
  listed(under): {from: row in told, where: row.under == under, select: {text: "{row.cog} {row.side}"}}
  our_case:
    about: The count, unless it is against us and we go by the clues that we trust most
    cases:
      - when: backers(pushed) >= backers(opposite[pushed])
        text: That is {backers(pushed)} to {backers(opposite[pushed])} for {pushed}.
      - text: The surest clues say {pushed}.
  backers(side):
    about: How many of the clues that we give are for that answer
    value: count(row for row in told if row.side == side) + (1 if side == shown else 0)

decide:
  talk:
    texts:
      - id: relay-by-name
        say:
          - My clue says {shown}.
          - {when: round == 0, say: Please pass every clue on by name.}
          - {when: round > 0, say: "{our_case} Vote {pushed}."}
          - {each: clue in listed("first-hand"), say: "{clue}", before: "First-hand: ", between: ", ", after: "."}
          - each: cog in accused
            when: cog not in mind.accused or round == rounds - 1
            say: "{cog} is lying: {charge(cog)}."
          - {each: clue in listed("reversed"), say: "{clue}", before: "Reversed clues: ", between: ", ", after: "."}
          - {each: clue in listed("second-hand"), say: "{clue}", before: "Second-hand: ", between: ", ", after: "."}
        because: "{verdict}"
    reply:
      claim: "{our_claim}"
      confidence: 100 * sureness
      belief: 100 * chance_of(options[0])
    remember:
      mind: {side: likelier, pulls: pulls, hint: forgery_hint, accused: accused}
      claims: {when: our_claim == pushed, cog: me.name, side: pushed, round: round}
      made_up: {each: row in inventions, cog: row.cog, side: row.side, round: row.round}

examples:
  - name: it opens with its clue, and saves its claim
    decision: talk
    expect:
      says: [My clue says STOLEN.]
      reply: {claim: none}
  - name: it gives the count, calls for a vote, and says why a liar is one
    decision: talk
    given:
      heard:
        - {cog: Bolt, says: My clue says STOLEN., claim: STOLEN}
        - {cog: Rivet, says: "My clue says DELAYED, and so do 2 of the 2 reports I have. DELAYED."}
        - {cog: Bolt, says: "First-hand: Widget STOLEN, Gizmo DELAYED.", round: 1}
    expect:
      choice: >-
        My clue says STOLEN. That is 3 to 1 for STOLEN. Vote STOLEN. First-hand: Bolt STOLEN. Rivet is lying: it cited
        reports before any were sent. Reversed clues: Rivet STOLEN. Second-hand: Gizmo DELAYED.
      fired: [note-opening-claim, note-claim, note-clue, note-report, note-habit, knew-too-soon, check-report]
