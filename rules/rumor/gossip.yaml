game: rumor
about: >
  The server's own stand-in. It weighs its clue against each neighbour's first claim, ignores everything
  said after that, and backs the heavier answer. As a saboteur it plays the server's script: the opposite
  of its clue, with a made-up count behind it.

params:
  clue_weight: {value: 0.4054651, range: [0, 1], about: "The log-odds of our own clue, ln(60/40)"}
  claim_weight: {value: 0.2411621, range: [0, 1], about: "The log-odds of a first claim, ln(56/44)"}
  bluster: {value: 90, about: The confidence that a saboteur states}

memory:
  first_claim:
    fields: {cog: text, side: text}
    key: cog
    keep: first

observe:
  message:
    - id: note-first-claim
      when: message.claim
      remember:
        first_claim:
          cog: message.speaker
          side: message.claim
      because: A repeated claim is no new evidence

let:
  saboteur: me.role == "saboteur"
  lie: me.opposite
  claims(side): count(c for c in first_claim if c.side == side)
  for_clue: clue_weight + claim_weight * (claims(me.clue) - claims(lie))
  verdict: me.clue if for_clue >= 0 else lie
  backers(side): claims(side) + (1 if side == me.clue else 0)
  chance_of_a: 100 * sigmoid(for_clue if me.clue == options[0] else -for_clue)
  degree: max(1, count(me.neighbours))

decide:
  briefing:
    texts:
      - id: standing-orders
        say: Each round you will be given a move, worked out by fixed rules. Make exactly that move.

  talk:
    texts:
      - id: scripted-lie
        when: saboteur
        say: My clue says {lie}, and so do {degree - degree // 3} of the {degree} reports I have. {lie}.
      - id: honest-report
        when: not saboteur
        say:
          - My clue says {me.clue}.
          - when: count(first_claim) == 0
            say: No reports yet.
          - each: cog in me.neighbours
            when: cog in first_claim
            say: "{cog} {first_claim[cog].side}"
            before: "First reports: "
            between: ", "
            after: "."
          - That is {backers(verdict)} to {backers(opposite[verdict])} for {verdict}.
    reply:
      claim: "{lie if saboteur else verdict}"
      confidence: bluster if saboteur else 100 * sigmoid(abs(for_clue))
      belief: chance_of_a

  ballot:
    rules:
      - id: saboteur-inverts
        when: saboteur and option == lie
        require: true
        because: A saboteur votes against its clue
      - id: own-clue
        when: option == me.clue
        score: clue_weight
        because: Our clue says {option}
      - id: first-claims
        score: claim_weight * claims(option)
        because: "{claims(option)} neighbours first claimed {option}"
      - id: own-clue-breaks-ties
        when: option == me.clue and for_clue == 0
        require: true
        because: A tie goes to our own clue, which says {option}
    reply:
      belief: chance_of_a

examples:
  - name: it passes on first claims, and ignores a change of mind
    decision: talk
    given:
      heard:
        - {cog: Bolt, claim: DELAYED}
        - {cog: Rivet, claim: DELAYED}
        - {cog: Bolt, claim: STOLEN, round: 1}
    expect:
      choice: "My clue says STOLEN. First reports: Bolt DELAYED, Rivet DELAYED. That is 2 to 1 for DELAYED."
      fired: [note-first-claim]
  - name: the scripted saboteur cites reports before any can exist
    decision: talk
    given: {role: saboteur, neighbours: [Bolt, Rivet, Gizmo]}
    expect:
      choice: My clue says DELAYED, and so do 2 of the 3 reports I have. DELAYED.
  - name: one claim does not outweigh our clue
    decision: ballot
    given:
      heard: [{cog: Bolt, claim: DELAYED}]
    expect: {choice: STOLEN, rule: own-clue, fired: [first-claims]}
  - name: level weights go to our clue
    decision: ballot
    given:
      clue: DELAYED
      heard: [{cog: Bolt, claim: STOLEN}]
    set: {clue_weight: 0.5, claim_weight: 0.5}
    expect: {choice: DELAYED, rule: own-clue-breaks-ties}
  - name: a saboteur votes against its clue
    decision: ballot
    given: {role: saboteur}
    expect: {choice: DELAYED, rule: saboteur-inverts}
  - name: on v1 the server's model is told to follow the rules
    decision: briefing
    expect: {rule: standing-orders}
