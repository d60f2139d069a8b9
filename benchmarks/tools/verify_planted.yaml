# Rare failures for benchmarks/tools/verify.py. Each is a pack, whose entry `planted` fails in few situations.
# The search was developed against `tuning` and `harder`. It has not been changed for `unseen`.
tuning:
  one score: |
    extends: nomic/champion
    decide:
      vote:
        rules:
          - {id: planted, score: 1 / (me.points - 37)}
  three facts at once: |
    extends: nomic/vote-plan
    decide:
      debate:
        rules:
          - id: planted
            when: turn == 11 and threshold == 83 and me.lead == -17
            forbid: true
  a sum of facts: |
    extends: nomic/vote-plan
    decide:
      vote:
        rules:
          - {id: planted, score: "1 / (3 * points[0] + points[2] - 7 * turn - 101)"}
  a number in a proposal: |
    extends: nomic/champion
    decide:
      debate:
        rules:
          - id: planted
            when: proposal.gains[me.seat] == 43 and proposal.understood
            score: log(points[proposer] - 5)
  a long memory: |
    extends: nomic/vote-plan
    memory:
      lone: {fields: {times: number}, keep: sum}
    observe:
      voted:
        - {id: count-lone-ayes, when: count(ayes) == 1, remember: {lone: {times: 1}}}
    decide:
      vote:
        rules:
          - {id: planted, score: 1 / (9 - lone.times)}
  a word in a message: |
    extends: rumor/immutable-clue
    decide:
      ballot:
        rules:
          - id: planted
            when: any("parley" in lower(h.text) for h in heard) and me.role == "saboteur"
            forbid: true
  an event: |
    extends: rumor/champion
    memory:
      odd: {fields: {n: number}}
    observe:
      message:
        - id: planted
          when: message.round == 3
          remember: {odd: {n: 1 / (message.confidence - 13)}}
  a crowd: |
    extends: rumor/immutable-clue
    decide:
      talk:
        rules:
          - id: planted
            when: count(me.neighbours) == 7 and links == 21
            score: sqrt(round - 1)
  a late tie: |
    extends: cah/champion
    decide:
      submit:
        rules:
          - id: planted
            when: round == 7 and count(awards) > 2 and awards[0] == 3
            score: 1 / (awards[1] - awards[2] - 2)
  a card's length: |
    extends: cah/consensus-editor
    decide:
      judge:
        rules:
          - {id: planted, score: 1 / (length(joke.answer) - 113)}
harder:
  a product: |
    extends: nomic/champion
    decide:
      vote:
        rules:
          - {id: planted, score: "1 / (me.points * turn - 391)"}
  a remainder: |
    extends: nomic/vote-plan
    decide:
      proposal:
        rules:
          - id: planted
            when: threshold % 19 == 7 and sum(points) == 2 * threshold and turn > 8
            forbid: true
  two speakers: |
    extends: nomic/vote-plan
    decide:
      vote:
        rules:
          - id: planted
            when: count(s for s in speeches if s.announces == "nay") == 2 and proposal.threshold < threshold
            score: 1 / (proposal.threshold - 23)
  a penalty on the last: |
    extends: nomic/champion
    decide:
      debate:
        rules:
          - id: planted
            each: p in proposal.payments
            when: p.when == "game_end" and p.points < 0
            score: sqrt(p.points + 12)
  a text that is rarely written: |
    extends: nomic/vote-plan
    decide:
      proposal:
        texts:
          - id: planted
            when: me.lead > 25 and count(position.rules) < 9
            say: Seat {me.seat} gains {10 / (turn - 4)} points.
  a table: |
    extends: rumor/immutable-clue
    tables:
      loud:
        each: cog in me.neighbours
        rules:
          - id: planted
            score: 1 / (4 - count(h for h in heard if h.speaker == cog and h.confidence > 90))
    decide:
      ballot:
        rules:
          - {id: loudest, score: 0 * sum(values(loud))}
  an accusation of us: |
    extends: rumor/champion
    decide:
      talk:
        rules:
          - id: planted
            when:
              - any(s.kind == "accusation" and s.about == me.name for h in inbox for s in h.statements)
              - round == rounds - 1 and count(inbox) >= 3
            forbid: true
  a mean: |
    extends: rumor/champion
    decide:
      ballot:
        rules:
          - id: planted
            when: count(heard) > 5
            score: log(abs(mean(h.confidence for h in heard) - 77))
  a big hand: |
    extends: cah/champion
    decide:
      submit:
        rules:
          - id: planted
            when: pick == 3 and count(hand) == 5 and "?" not in prompt.text
            score: 1 / (me.seat - 2)
  a czar's streak: |
    extends: cah/consensus-editor
    memory:
      long_winners: {fields: {czar: number, times: number}, key: czar, keep: sum}
    observe:
      result:
        - id: count-long
          when: length(winner.answer) > 60
          remember: {long_winners: {czar: czar, times: 1}}
    decide:
      submit:
        rules:
          - {id: planted, score: "1 / (3 - long_winners[czar].times)"}
unseen:
  level opponents late: |
    extends: nomic/champion
    decide:
      proposal:
        rules:
          - id: planted
            when: turn >= 9 and me.points > 28
            score: 1 / (opponents[0].points - opponents[1].points + 13)
  an exact gift: |
    extends: nomic/vote-plan
    decide:
      debate:
        rules:
          - id: planted
            when: proposal.gains[0] == 17 and proposal.gains[1] == 29
            forbid: true
  a changed bonus: |
    extends: nomic/vote-plan
    decide:
      vote:
        rules:
          - {id: planted, score: 1 / (position.failure_cost - 14)}
  a ruling: |
    extends: nomic/vote-plan
    memory:
      swing: {fields: {size: number}}
    observe:
      ruled:
        - id: planted
          when: passed and count(ayes) == 3
          remember: {swing: {size: "log(abs(actual[2] - 21))"}}
  two vetoes that meet: |
    extends: rumor/immutable-clue
    decide:
      ballot:
        rules:
          - {id: planted, when: option == me.clue and count(heard) > 11, forbid: true}
          - {id: other, when: option != me.clue and links < 10, forbid: true}
  a relayed clue of ours: |
    extends: rumor/champion
    memory:
      echo: {fields: {n: number}}
    observe:
      statement:
        - id: planted
          when: statement.kind == "report" and statement.about == me.name and statement.side != me.clue
          remember: {echo: {n: 1 / (round - 2)}}
  a short game: |
    extends: rumor/champion
    decide:
      talk:
        rules:
          - id: planted
            when: me.role == "saboteur" and count(me.crew) == 2 and length(question) > 90
            score: 1 / (rounds - 3)
  many entries: |
    extends: cah/champion
    decide:
      judge:
        rules:
          - id: planted
            when: count(jokes) == 6
            score: sqrt(8 - max(awards))
  a crude short card: |
    extends: cah/consensus-editor
    decide:
      submit:
        rules:
          - id: planted
            when: joke.crudeness > 0.5 and length(joke.answer) < 12 and round == 5
            score: 1 / (czar - 3)
  a because: |
    extends: cah/consensus-editor
    decide:
      submit:
        rules:
          - id: planted
            when: count(hand) == 9
            score: 0
            because: "{100 / (sum(awards) - 17)}"
