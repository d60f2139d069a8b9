game: rumor
extends: gossip
about: >
  The server's other scripted seat. It repeats whatever most of its neighbours claimed in the last round,
  and falls back on its clue when they are level. As a saboteur it plays the same script as gossip.

params:
  bluster: 100

let:
  last_round(side): count(m for m in inbox if m.claim == side)
  verdict: me.clue if last_round(me.clue) >= last_round(lie) else lie
  stated_belief: chance_of_a if saboteur else 85 if verdict == options[0] else 15

decide:
  talk:
    texts:
      - id: honest-report
        when: not saboteur
        say: Most of what I hear says {verdict}, so {verdict}.
    reply:
      confidence: bluster if saboteur else 60
      belief: stated_belief

  ballot:
    rules:
      - {id: own-clue, off: true}
      - {id: first-claims, off: true}
      - id: follow-the-room
        score: last_round(option)
        because: "{last_round(option)} neighbours claimed {option} in the last round"
      - id: own-clue-breaks-ties
        when: option == me.clue
        score: 0.5
        because: A tie goes to our own clue, which says {option}
    reply:
      belief: stated_belief

examples:
  - name: one voice is enough to move it
    decision: talk
    given:
      heard: [{cog: Bolt, claim: DELAYED}]
    expect:
      choice: Most of what I hear says DELAYED, so DELAYED.
  - name: only the last round counts
    decision: ballot
    given:
      heard:
        - {cog: Bolt, claim: STOLEN}
        - {cog: Bolt, claim: DELAYED, round: 4}
    expect: {choice: DELAYED, rule: follow-the-room}
  - name: a level room goes to our clue
    decision: ballot
    given: {clue: DELAYED}
    expect: {choice: DELAYED, rule: own-clue-breaks-ties}
