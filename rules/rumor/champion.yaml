# Our side and our vote are here. The rest is in the parts in champion/, each of which extends the one before:
# listening, tells, trust, forgery, ledger, reasons, sabotage, speech, advice and briefing.
extends: rumor/champion/briefing
about: >
  Keeps a ledger of one clue for each cog, and weighs each by how far it trusts those who gave it. What it says
  and how it votes both come from that one sum. It calls a cog a liar only for what no honest cog would do, says
  what that was, and reads a liar's clue backwards. Once accounts clash, it works out who is likely to be forging, and
  doubts them without accusing them. Every message names the clues, and gives the count if that backs its vote. As a
  saboteur it keeps the same ledger to find the truth, and then argues for the other answer.

let:
  sabotaging:
    about: Whether we are a saboteur
    value: me.role == "saboteur"
  shown:
    about: The clue that we say is ours
    value: me.opposite if sabotaging else me.clue
  our_clue:
    about: The clue that we go by
    value: me.clue if sabotaging else shown
  pushed:
    about: The answer that we argue for
    value: opposite[likelier] if sabotaging else likelier

decide:
  ballot:
    rules:
      - id: saboteur-votes-false
        when: sabotaging and option == pushed
        require: true
        because: A saboteur backs the answer that it believes is false
      - id: weight-of-evidence
        score: chance_of(option)
        because: "{verdict}"
      - id: own-clue-breaks-ties
        when: option == our_clue and lead == 0
        score: 0.001
        because: A tie goes to our own clue, which says {option}
    reply:
      belief: 100 * chance_of(options[0])
      reason: "{reason}"

examples:
  - name: a liar's clue is read backwards
    decision: ballot
    given:
      heard:
        - {cog: Bolt, says: "My clue says STOLEN, and so do 2 of the 3 reports I have. STOLEN."}
        - {cog: Gizmo, says: My clue says DELAYED. No reports yet. That is 1 to 0 for DELAYED., claim: DELAYED}
    expect:
      choice: DELAYED
      rule: weight-of-evidence
      fired: [note-script, plain-gossip, chance-of-honesty]
  - name: a flood of forgeries from one liar does not move us
    decision: ballot
    given:
      heard:
        - {cog: Bolt, says: My clue says STOLEN.}
        - {cog: Rivet, says: My clue says DELAYED.}
        - {cog: Rivet, says: "First-hand: Bolt DELAYED, Gizmo DELAYED, Tinker DELAYED.", round: 1}
        - {cog: Rivet, says: "Second-hand: Piston DELAYED, Gasket DELAYED.", round: 2, claim: DELAYED}
    expect:
      choice: STOLEN
      says: ["Lying: Rivet"]
      fired: [note-clash, note-misquote, misquoted, weigh-slant, weigh-late-slant]
  - name: a saboteur backs what it believes is false, whatever its own clue
    decision: ballot
    given:
      role: saboteur
      heard:
        - {cog: Bolt, says: My clue says DELAYED.}
        - {cog: Rivet, says: My clue says DELAYED.}
    expect: {choice: STOLEN, rule: saboteur-votes-false}
  - name: level evidence goes to our own clue
    decision: ballot
    given: {role: saboteur, heard: [{cog: Bolt, says: My clue says DELAYED.}]}
    expect: {choice: DELAYED, fired: [own-clue-breaks-ties]}
