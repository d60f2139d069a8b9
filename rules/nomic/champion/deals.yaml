# The deals that it offers.
extends: nomic/champion/doubt

params:
  largest_payout: {value: 15, range: [5, 100], step: 1, about: The most that we ask or offer in one payment}
  largest_income: {value: 5, range: [1, 30], step: 1, about: The most that we ask or offer a turn}
  largest_levy: {value: 10, range: [0, 30], step: 1, about: The most that a deal takes from the seat that it leaves out}
  token: {value: 2, range: [1, 10], step: 1, about: The least that we offer an ally}
  sweeteners: {value: [0.04, 0.09, 0.14], about: What we try adding to an ally's chance of winning}
  repeat_odds: {value: 0.3, range: [0, 1], about: What is left of a text's chances once it has been refused}
  one_off_timings: [Immediately, Upon adoption, When this rule is adopted]
  lasting_timings: [At the end of each turn, After each turn, At the end of every turn]

memory:
  refused:
    fields: {hash: text}
    key: hash

observe:
  voted:
    - id: note-refusal
      when: proposer == me.seat and count(ayes) < 2
      remember:
        refused:
          hash: digest(proposal.text)

decide:
  proposal:
    let:
      at_once:
        about: The wording of a one-off payment that the judge has honoured best
        from: words in one_off_timings
        best: trust(lower(words))
      every_turn:
        about: The wording of an income that the judge has honoured best
        from: words in lasting_timings
        best: trust(lower(words))
      room:
        about: The most that we can take and still not win on this turn's roll, which careful voters won't risk
        value: min(largest_payout, threshold - 1 - me.points - position.best_adoption_bonus)
      gap(ally, head_start):
        about: How much more than an ally we must get, to end this turn so far ahead of it
        value: round(head_start + points[ally] + position.aye_bonus - me.points - position.adoption_bonus)
      our_share(ally, head_start): clamp(largest_payout + gap(ally, head_start), 1, largest_payout)
      their_share(ally, head_start): clamp(largest_payout - gap(ally, head_start), token, largest_payout)
      levy(ally):
        about: What a deal with this ally takes from the third seat
        value: min(largest_levy, points[third_seat(me.seat, ally)])
      planners:
        about: The opponents who may play to win, less one so far ahead that no deal with it would pay
        from: rival in rivals_of(me.seat)
        where: ["voter[rival].plays_to_win > 0.1", "if_failed.chance[rival] < 0.55"]
      pushovers:
        about: The opponents who may take a deal without looking ahead
        from: rival in rivals_of(me.seat)
        where: voter[rival].plays_to_win < 0.8
      odds_against(ally, sweetener):
        about: Our odds against an ally whose chance of winning has grown by so much, once the third seat is out
        value: 1 / clamp(if_failed.chance[ally] + sweetener, 0.05, 0.9) - 1
      head_starts(ally, luck):
        about: How far ahead of an ally to end up, if so many points of luck are still to come
        together:
          - {from: sweetener in sweeteners, select: "luck * log(odds_against(ally, sweetener))"}
          - "[as_it_stands(ally)]"
      as_it_stands(ally):
        about: The largest head start that still raises this ally's lead
        value: floor(-lead(failed_scores, ally)) - 0.5
      split(ally, head_start):
        text:
          - "{at_once}, Seat {me.seat} gains {amount(our_share(ally, head_start))} and"
          - Seat {ally} gains {amount(their_share(ally, head_start))}.
          - when: levy(ally) > 0
            say: "{at_once}, Seat {third_seat(me.seat, ally)} loses {amount(levy(ally))}."
      finish(ally, head_start):
        about: A threshold that the deal and a poor adoption roll take us to
        value: floor(me.points + our_share(ally, head_start) + position.adoption_bonus) - 2
      both_refuse:
        about: The chance that both opponents vote nay
        value: (1 - voter[other_voter].backs) * (1 - voter[partner_seat].backs)
      passes:
        about: The chance that it passes
        cases:
          - when: digest(proposal.text) in refused
            value: (1 - both_refuse) * repeat_odds
          - value: 1 - both_refuse
      figures:
        text: >-
          If it passes I have a {if_passed.chance[me.seat]:.0%} chance of winning and expect
          {if_passed.points[me.seat]:.0f} points; if it fails, {if_failed.chance[me.seat]:.0%} and
          {if_failed.points[me.seat]:.0f}
    texts:
      # We and an ally leave the third seat behind, and share its chances.
      - id: level-deal
        each: [ally in planners, "head_start in head_starts(ally, 9)"]
        say: "{split(ally, head_start)}"
      # The same, with the finish brought so near that the other two have no time to answer it.
      - id: closing-deal
        each: [ally in planners, "head_start in head_starts(ally, 5)"]
        when: head_start > 0 and finish(ally, head_start) < threshold
        say: "{split(ally, head_start)} Set victory_points to {finish(ally, head_start)}."
      # The same, with an income for the two, which brings the finish nearer and adds to our points.
      - id: level-income
        each: [ally in planners, "head_start in head_starts(ally, 8)[:-1]"]
        say:
          - "{split(ally, head_start)}"
          - "{every_turn}, Seat {me.seat} gains {amount(largest_income)} and Seat {ally} gains {amount(largest_income)}."
      - id: equal-deal
        each: ally in pushovers
        when: room > 0
        say: "{at_once}, Seat {me.seat} gains {amount(room)} and Seat {ally} gains {amount(room)}."
      # These name the ally's seat and no other, which literal voters ask for.
      - id: token-deal
        each: ally in pushovers
        say:
          - when: room > largest_income
            say: "{at_once}, the proposer of this rule gains {amount(room - largest_income)}."
          - "{every_turn}, the proposer of this rule gains {amount(largest_income)} and"
          - Seat {ally} gains {amount(token)}.
      - id: longer-game
        each: ally in pushovers
        when: room < largest_payout
        say:
          - Raise the victory threshold by {largest_payout - room}.
          - "{at_once}, the proposer of this rule gains {amount(largest_payout)} and Seat {ally} gains {amount(token)}."
      - id: all-gain
        say: "{at_once}, every player gains {amount(largest_payout)}."
    rules:
      - id: best-deal
        score: round(passes * enacted * (worth(if_passed) - worth_if_failed), 6)
        because: It should pass {passes:.0%} of the time. {figures}

examples:
  - name: it opens with a deal that an ally who looks ahead gains by
    decision: proposal
    given: {seat: 0}
    expect: {says: [Seat 1 gains 15 points, Seat 2 loses 10 points], fired: [level-deal, best-deal]}
  - name: after a refusal, it offers something else
    decision: proposal
    given:
      seat: 0
      turn: 4
      earlier:
        - proposal: >-
            Immediately, Seat 0 gains 13 points and Seat 1 gains 15 points. Immediately, Seat 2 loses 10 points. At the end of
            each turn, Seat 0 gains 5 points and Seat 1 gains 5 points.
          ayes: [0]
        - {}
        - {}
    expect:
      never_says: [Seat 0 gains 13 points and Seat 1 gains 15 points]
  - name: it drops a phrasing that the judge has ignored
    decision: proposal
    given:
      seat: 0
      turn: 2
      points: [11, 11, 20]
      earlier:
        - proposal: Immediately, Seat 0 gains 15 points and Seat 1 gains 15 points.
          ayes: [0, 1, 2]
    expect:
      never_says: [Immediately]
  - name: close to the threshold, it can make room first
    decision: proposal
    given:
      seat: 0
      turn: 7
      points: [32, 30, 31]
      earlier: [{proposal: Every player gains 1 point.}, {proposal: Every player gains 2 points.}]
    expect: {fired: [longer-game]}
