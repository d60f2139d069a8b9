# What we say and claim.
extends: rumor/champion/sabotage

params:
  hold_claim: {value: true, about: Whether to save our first claim until we have heard some reports}

memory:
  passed_on:
    about: The first account that we gave of each cog's clue. We drop it if we stop believing it, but never change it
    fields: {cog: text, side: text}
    key: cog
    keep: first
  reversed_by_us:
    about: When we first passed each clue on reversed
    fields: {cog: text, round: number}
    key: cog
    keep: first

let:
  plea: {text: Please pass every clue on by name.}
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
  newly_accused: {from: cog in accused, where: cog not in mind.accused}
  named_so_far:
    about: A message has room for two accusations, so a third waits a round
    value: "[cog for cog in accused if cog not in newly_accused[2:]]"
  charge_lines: {from: "cog in newly_accused[:2]", select: {text: "{cog} is lying: {charge(cog)}."}}
  why_reversed:
    cases:
      - {when: accused, text: Read liars backwards.}
      - {when: fears_forgery, text: Accounts clash.}
      - {text: Lists look slanted.}
  turned: accused + disbelieved
  stands_by(row):
    about: Whether it is the account that we gave before. To change a report is the mark of a forger
    value: sabotaging or row.teller == row.cog or not passed_on[row.cog].side == opposite[row.side]
  worth_telling:
    about: The clues that we would pass on, and the heading of each
    together:
      - from: row in inventions
        where: row.side == pushed
        select: {record: {cog: row.cog, side: row.side, under: heading(row.round == 1)}}
      - from: row in ledger
        where: row.cog in turned and stands_by(row)
        select: {record: {cog: row.cog, side: "opposite[row.side]", under: {text: reversed}}}
      - from: row in ledger
        where:
          - row.cog not in turned and row.cog not in invented_cogs and worth_relaying(row.side) and stands_by(row)
          - row.teller == row.cog or reliability[row.teller] > 0.5
        select: {record: {cog: row.cog, side: row.side, under: heading(row.teller == row.cog)}}
  by_urgency:
    about: The same, with reversed clues and news first
    together:
      - {from: row in worth_telling, where: row.under == "reversed"}
      - {from: row in worth_telling, where: row.under != "reversed" and row.cog not in passed_on}
      - {from: row in worth_telling, where: row.under != "reversed" and row.cog in passed_on}
  clue_lengths: {from: row in by_urgency, select: length(row.cog) + length(row.side) + 3}
  empty_message:
    about: The message at its longest, without the clues
    text:
      - My clue says {shown}. That is 10 to 0 for {pushed}. Vote {pushed}.
      - {when: any(row.under == "first-hand" for row in worth_telling), say: "First-hand:"}
      - {each: line in charge_lines, say: "{line}", between: " "}
      - {when: any(row.under == "reversed" for row in worth_telling), say: "{why_reversed} Reversed clues:"}
      - {when: any(row.under == "second-hand" for row in worth_telling), say: "Second-hand:"}
  room_for_clues: 240 - length(empty_message)
  told:
    about: As many as fit, news first, so that our count is of the clues that we name
    value: by_urgency[:count(n for n in range(count(clue_lengths)) if sum(clue_lengths[:n + 1]) <= room_for_clues)]
  heading(direct): ("first-hand" if direct else "second-hand")
  listed(under): {from: row in told, where: row.under == under, select: {text: "{row.cog} {row.side}"}}
  our_case:
    about: Our headline. It gives the count only if that is for us, and is left out if our list is against us
    cases:
      - when: backers(pushed) > backers(opposite[pushed])
        text: That is {backers(pushed)} to {backers(opposite[pushed])} for {pushed}. Vote {pushed}.
      - when: backers(pushed) == backers(opposite[pushed])
        text: I lean {pushed}.
  backers(side):
    about: How many of the clues that we give are for that answer
    value: count(row for row in told if row.side == side) + (1 if side == shown else 0)

decide:
  talk:
    texts:
      - id: relay-by-name
        say:
          - My clue says {shown}.
          - {when: round == 0, say: "{plea}"}
          - {when: round > 0 and our_case, say: "{our_case}"}
          - {each: clue in listed("first-hand"), say: "{clue}", before: "First-hand: ", between: ", ", after: "."}
          - {each: line in charge_lines, say: "{line}", between: " "}
          - {when: listed("reversed"), say: "{why_reversed}"}
          - {each: clue in listed("reversed"), say: "{clue}", before: "Reversed clues: ", between: ", ", after: "."}
          - {each: clue in listed("second-hand"), say: "{clue}", before: "Second-hand: ", between: ", ", after: "."}
        because: "{verdict}"
    reply:
      claim: "{our_claim}"
      confidence: 100 * sureness
      belief: 100 * chance_of(options[0])
    remember:
      mind: {side: likelier, pulls: pulls, hint: forgery_hint, accused: named_so_far}
      claims: {when: our_claim == pushed, cog: me.name, side: pushed, round: round}
      passed_on:
        each: row in told
        cog: row.cog
        side: opposite[row.side] if row.under == "reversed" else row.side
      reversed_by_us: {each: row in told, when: row.under == "reversed", cog: row.cog, round: round}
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
        reports before any were sent. Read liars backwards. Reversed clues: Rivet STOLEN.
        Second-hand: Gizmo DELAYED.
      fired: [note-opening-claim, note-claim, note-clue, note-report, note-habit, knew-too-soon, check-report]
