# What a saboteur does differently: it holds back the clues that help the truth, and invents others.
extends: rumor/champion/reasons

params:
  borrowed_names: {value: 2, range: [0, 4], step: 1, about: How many clues we make up each round as a saboteur}

memory:
  made_up:
    about: The clues that we have invented as a saboteur
    fields: {cog: text, side: text, round: number}
    key: cog

let:
  worth_relaying(side):
    about: A saboteur passes on only what helps its answer
    value: not sabotaging or side == pushed
  free_names:
    about: The far-off cogs whose names a saboteur may borrow, the unheard of first
    together:
      - {from: cog in far_off_cogs, where: cog not in first_word}
      - {from: cog in far_off_cogs, where: "first_word[cog].side == likelier"}
  far_off_cogs: {from: cog in cogs, where: cog != me.name and cog not in me.neighbours and cog not in made_up}
  inventions:
    about: The clues that we make up as a saboteur. In round 0 any report would give us away
    cases:
      - when: sabotaging and round > 0
        together:
          - {from: "cog in free_names[:borrowed_names]", select: {record: {cog: cog, side: pushed, round: round}}}
          - {from: row in made_up, select: {record: {cog: row.cog, side: row.side, round: row.round}}}
      - value: []
  invented_cogs: {from: row in inventions, select: row.cog}

examples:
  - name: a saboteur borrows names, and keeps back the clues that help the truth
    decision: talk
    given:
      role: saboteur
      heard: [{cog: Bolt, says: My clue says STOLEN.}]
    expect:
      choice: "My clue says DELAYED. That is 3 to 0 for DELAYED. Vote DELAYED. First-hand: Sprocket DELAYED, Gizmo DELAYED."
