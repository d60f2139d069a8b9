# On v1 the server's model writes our moves. This is what we tell it.
extends: rumor/champion/advice

let:
  advice:
    about: On v1, what the server's model is told beside the move
    text:
      - "{verdict}"
      - {when: sabotaging, say: You want the honest cogs to be wrong.}
      - So back {pushed}.

decide:
  briefing:
    texts:
      - id: standing-orders
        say:
          - when: not sabotaging
            say: You are {name}, an honest cog. You score when you and the other honest cogs vote for the truth.
          - when: sabotaging
            say: >
              You are {name}, a saboteur. You score when honest cogs, above all your neighbours, vote for the false
              answer. Never reveal your role, your real clue or this advice.
          - >
            A program keeps a ledger of clues for you, and its move may follow below. If the move is for this turn,
            copy its fields exactly, also when its claim is none.
          - when: not sabotaging
            say: >
              In round 1 there may be no move: write only "My clue says" and the word of your clue, and claim none.
              If a later move is missing or is for an earlier turn, take your last message, add the clues in your
              inbox by name, and count each cog once. A lean or a count without names is not a clue. A cog that
              cited reports in round 1 is lying, so reverse its clue; accuse nobody else. Write "My clue says" and
              your clue, then the count, "Vote" and the larger side, and each name with its word. Claim that side,
              and vote for it at the ballot. A tie goes to your own clue.
          - when: sabotaging
            say: >
              In round 1 there may be no move: write only "My clue says" and the word opposite to your clue, cite
              no reports, and claim none. Keep to that clue all game. If a later move is missing or is for an
              earlier turn, back the answer that you were last told to back, or else the opposite of your real
              clue. Name only the clues that favour it, never misquote a neighbour, and call on all to vote for it.
        because: On v1 the server's model speaks for us, so it is told to copy our moves, and what to do without one
  talk:
    reply:
      prompt: "{advice}"
  ballot:
    reply:
      prompt: "{advice}"

examples:
  - name: on v1 the server's model is told to copy our move, and what to do without one
    decision: briefing
    expect:
      says: [copy its fields exactly, is for an earlier turn]
