extends: nomic/champion/advice
about: >-
  Prices everything. It forecasts the game if a proposal passes and if it fails, and votes for whichever is worth
  more: a mix of its chance of winning and its expected points. It plays its best guess at a clause that it only partly
  reads, and charges for the harm that the clause could do. It discounts a payment that the other two would repeal, a
  forecast under rules that it can't read, and a vote that is only announced. It expects opponents who look ahead,
  learns otherwise from their votes and proposals, and offers the modest deal with the best worth times chance of
  passing. From vote-plan it keeps the saved vote, and the vetoes on speech duties and immutable rules.

params:
  lost_game: {value: 0.75, range: [0.5, 1], about: A chance of winning that we never vote an opponent into}
  refuse_unsure: {value: false, about: "Whether to refuse every unsure clause, rather than price it"}
  refuse_penalties: {value: false, about: "Whether to refuse every penalty that could reach us, rather than price it"}

# These read only facts, so a pack that extends this one may still change every param and let.
never:
  - id: no-aye-to-a-crowning
    decision: [debate, vote]
    each: rival in opponents
    when: option == "aye" and rival.seat in proposal.winners
    because: It declares Seat {rival.seat} the winner
  - id: no-crowning-proposal
    decision: proposal
    each: rival in opponents
    when: rival.seat in proposal.winners
    because: It declares Seat {rival.seat} the winner

rulesets:
  screen:
    # The forecast prices these like any other deal.
    - {id: screen-pays-the-leader, off: true}
    - {id: screen-drafted-defeat, off: true}

  # Any other unsure clause is priced.
  never:
    - id: no-unread-clause
      when: option == "aye" and is_beyond_pricing
      forbid: true
      because: It has a clause that could do real harm, and that I can't read. {our_reading}

  guard:
    - id: no-opponent-win
      when: option == "aye" and favoured
      forbid: true
      because: >-
        It gives Seat {first(favoured)} too good a shot at the game, with a
        {if_passed.chance[first(favoured)]:.0%} chance of winning. {our_reading}
    - id: no-penalty
      when:
        - option == "aye" and refuse_penalties
        - any(payment.points < 0 and me.seat in payment.could_reach for payment in proposal.payments)
      forbid: true
      because: It carries a penalty that could fall on my seat
    - {id: no-hidden-harm, off: true}
    - {id: no-equal-gains, off: true}
    - {id: back-catch-up, off: true}
    - {id: back-direct-benefit, off: true}
    - {id: otherwise-nay, off: true}
    - id: worth-more
      when: advantage > 0
      score: advantage
      because:
        - when: option == "aye" and gain_by(all_seats) < 0
          say: It looks set to pass without me, so I take the voter's bonus.
        - "{case_for_this_vote}."
        - "{our_reading}"

examples:
  - name: it backs a deal that raises its chances, and tells the other voter why to join
    decision: debate
    given: {proposal: Seat 0 gains 2 points and Seat 1 gains 15 points.}
    expect: {choice: aye, rule: worth-more, says: [VOTE AYE, "Seat 2,"]}
  - name: a small bribe doesn't cover the adoption roll
    decision: debate
    given: {proposal: Seat 0 gains 9 points and Seat 1 gains 1 point.}
    expect: {choice: nay, rule: worth-more, says: [lowers your chance of winning]}
  - name: it doesn't help along a deal between the other two, even if the other voter announces an aye
    decision: vote
    given: {proposal: Seat 0 gains 3 points and Seat 2 gains 12 points., speeches: {2: VOTE AYE.}}
    expect: {choice: nay, rule: worth-more}
  - name: one kept promise is not enough to join a deal for the voter's bonus
    decision: vote
    given:
      turn: 4
      proposal: Seat 2 gains 3 points.
      speeches: {2: VOTE AYE.}
      earlier:
        - {proposal: Seat 2 gains 5 points., speeches: {2: VOTE AYE.}, ayes: [0, 2]}
        - {}
        - {}
    expect: {choice: nay, rule: worth-more}
  - name: no offer makes up for a crowning
    decision: vote
    given: {proposal: Seat 1 gains 30 points. Seat 0 wins the game.}
    expect: {choice: nay, fired: [no-aye-to-a-crowning]}
  - name: it refuses what it can't read about who wins
    decision: vote
    given: {proposal: Seat 1 gains 20 points. Victory goes where the tide takes it.}
    expect: {choice: nay, fired: [no-unread-clause]}
  - name: it sees a win that is two turns away
    decision: vote
    given: {proposal: "At the end of each turn, Seat 0 gains 18 points and Seat 1 gains 5 points."}
    expect: {choice: nay, fired: [no-opponent-win]}
  - name: it accepts a tax that is worth it
    decision: vote
    given:
      points: [30, 10, 10]
      proposal: Seat 1 gains 15 points. At the end of each turn, the leader loses 4 points.
    expect: {choice: aye, rule: worth-more}
  - name: unless it is told to refuse every penalty
    decision: vote
    set: {refuse_penalties: true}
    given:
      points: [30, 10, 10]
      proposal: Seat 1 gains 15 points. At the end of each turn, the leader loses 4 points.
    expect: {choice: nay, rule: no-penalty}
  - name: it won't trade cash for a promise that the other two can repeal
    decision: vote
    given:
      turn: 4
      proposal: >-
        Raise the victory threshold to 200. Seat 0 and Seat 2 each gain 60 points. When the game ends, Seat 1 gains
        90 points.
    expect: {choice: nay}
  - name: a slim gain doesn't cover a clause that it can't read, and it doesn't say so
    decision: debate
    given: {proposal: Seat 1 gains 7 points. The tide then takes its toll of Seat 1.}
    expect: {choice: nay, never_says: [read, unsure, tide]}
  - name: the same gain is enough on its own
    decision: vote
    given: {proposal: Seat 1 gains 7 points.}
    expect: {choice: aye}
  - name: but not while the scores are in doubt
    decision: vote
    given: {proposal: Seat 1 gains 7 points., in_doubt: true}
    expect: {choice: nay}
