# Our belief in words, and why it has changed.
extends: rumor/champion/ledger

memory:
  mind:
    about: What we thought in the last round
    fields: {side: text, pulls: map of number, hint: number, accused: list of text}

let:
  swing(cog): (pulls[cog] - default(mind.pulls[cog], 0)) * towards(likelier)
  turning_point:
    about: The clue that has moved us most since the last round
    from: row in ledger
    where: swing(row.cog) > max(0, (forgery_hint - mind.hint) * towards(likelier))
    best: swing(row.cog)
  cause:
    about: Why we have changed our mind
    cases:
      - when: not turning_point
        text: the clashing reports and our neighbours' views now point to {likelier}
      - when: turning_point.side != likelier and sabotaging
        text: our crew is behind {turning_point.cog}'s {turning_point.side}
      - when: turning_point.side != likelier and fears_forgery
        text: we doubt {turning_point.cog}'s {turning_point.side}, now that accounts clash
      - when: turning_point.side != likelier
        text: we doubt {turning_point.cog}'s {turning_point.side}. {nature[turning_point.teller]}
      - when: turning_point.teller == turning_point.cog
        text: "{turning_point.cog} gave {likelier} as its clue"
      - text: "{turning_point.teller} says that {turning_point.cog} has {likelier}"
  verdict:
    about: Our belief in a line
    text:
      - "{likelier} is {sureness:.0%} likely."
      - when: mind.side == opposite[likelier]
        say: We have changed our mind, as {cause}.
      - "Said to have it: {named(holders(likelier))}. Said to have {opposite[likelier]}: {named(holders(opposite[likelier]))}."
      - when: caught
        say: "Lying: {caught}."
  holders(side):
    together:
      - {from: "name in [me.name]", where: our_clue == side}
      - {from: row in ledger, where: row.side == side, select: row.cog}
  named(items):
    cases:
      - {when: items, text: "{items}"}
      - {text: nobody}

examples:
  - name: a change of mind has a cause
    decision: ballot
    given:
      heard:
        - {cog: Bolt, says: My clue says DELAYED.}
        - {cog: Rivet, says: My clue says DELAYED.}
        - {cog: Bolt, says: "First-hand: Gizmo STOLEN.", round: 1}
        - {cog: Bolt, says: "Correction: Gizmo has DELAYED.", round: 4}
    memory:
      mind: [{side: STOLEN, pulls: {Bolt: -0.4, Rivet: -0.4, Gizmo: 0.4}}]
    expect:
      choice: DELAYED
      says: ["We have changed our mind, as Bolt says that Gizmo has DELAYED."]
      fired: [note-correction]
