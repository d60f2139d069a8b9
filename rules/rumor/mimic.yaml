game: rumor
extends: champion
about: >
  A saboteur to test against. It flips its own clue, and then plays the honest champion as if that clue were
  real, so nothing that it says can give it away. In an honest seat it is the champion.

let:
  sabotaging: false
  shown: me.opposite if me.role == "saboteur" else me.clue

examples:
  - name: it relays truly behind a false clue
    decision: talk
    given:
      role: saboteur
      heard: [{cog: Bolt, says: My clue says STOLEN.}]
    expect:
      says: [My clue says DELAYED., "First-hand: Bolt STOLEN."]
