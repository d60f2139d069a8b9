# The figures behind each rule for a vote. Our vote decides only if the other voter says nay. If it says aye, the
# proposal passes anyway, and all that we choose is whether to be among the ayes.
extends: nomic/champion/deals

let:
  our_say:
    about: The chance that our vote decides, and that the judge then pays as written
    value: (1 - other_backs) * enacted
  chance_added: winning(if_we_pass_it) - winning(if_failed)
  chance_worth:
    about: What the change in our chance of winning adds to the worth of an aye
    value: our_say * (1 - points_mix) * chance_added
  lead_added: scoring(if_we_pass_it) - scoring(if_failed)
  lead_worth:
    about: What the change in our final lead adds to the worth of an aye
    value: our_say * points_mix * lead_added / 40
  without_us: "[other_voter, partner_seat]"
  joining_worth:
    about: What being among the ayes adds, if it passes anyway
    value: other_backs * enacted * (worth(if_backed_by(all_seats)) - worth(if_backed_by(without_us)))
  dead_heat:
    about: An aye must be better by more than this
    value: 0.0001

  favoured:
    about: The opponents to whom it gives too good a shot at the game
    from: seat in rivals_of(me.seat)
    where: seat in proposal.winners or may_win_this_roll(seat) or could_hardly_lose(seat)
  may_win_this_roll(seat):
    all:
      - seat in could_win_now
      - 2 * if_passed.won_by[0][seat] >= if_passed.won_by[0][me.seat]
      - chance_gain(me.seat) < 0
  could_hardly_lose(seat): if_passed.chance[seat] > lost_game and chance_gain(seat) > 0.05
  is_outsize:
    about: It pays a rival as much as it takes to win today, and yet the game is likely to go on
    all:
      - any(proposal.gains[rival] >= threshold for rival in rivals_of(me.seat))
      - if_passed.going_on[0] > 0.5
  is_refused_penalty:
    all:
      - refuse_penalties
      - any(payment.points < 0 and me.seat in payment.could_reach for payment in proposal.payments)

  # Words for the reasons.
  by_my_reading:
    cases:
      - {when: not proposal.understood, text: "On the part that I can read, which may mislead"}
      - {when: proposal.restated, text: As the advisor reads it}
      - {text: By my forecast}
  our_chances: {text: "from {prospects:.1%} to {winning(if_we_pass_it):.1%}"}
  our_reading:
    text:
      - when: proposal.read_as
        say: I read this as {quote(proposal.read_as)}

examples:
  - name: with the game as good as lost, it still plays for points
    decision: vote
    given: {turn: 13, points: [5, 0, 39], proposal: Seat 1 gains 8 points.}
    expect: {choice: aye, rule: adds-to-my-lead}
  - name: and it gives none away
    decision: vote
    given: {turn: 13, points: [5, 4, 39], proposal: Seat 0 gains 3 points and Seat 1 loses 4 points.}
    expect: {choice: nay, rule: cuts-my-lead}
  - name: it joins a deal that is sure to pass, for the voter's bonus
    decision: vote
    given: {proposal: Seat 2 gains 3 points., speeches: {2: VOTE AYE.}}
    memory:
      promises: [{seat: 2, made: 50, kept: 50}]
    beliefs:
      voter: [{seat: 2, kind: always}]
    expect: {choice: aye, rule: take-the-voters-bonus}
  - name: unless the ayes are fined
    decision: vote
    given: {proposal: Each player who voted aye loses 5 points., speeches: {2: VOTE AYE.}}
    expect: {choice: nay, fired: [stay-out-of-it]}
  - name: it doesn't help along a deal between the other two, even if the other voter announces an aye
    decision: vote
    given: {proposal: Seat 0 gains 3 points and Seat 2 gains 12 points., speeches: {2: VOTE AYE.}}
    expect: {choice: nay, fired: [lowers-my-chance, cuts-my-lead]}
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
    expect: {choice: nay, rule: lowers-my-chance}
  - name: it sees a win that is two turns away
    decision: vote
    given: {proposal: "At the end of each turn, Seat 0 gains 18 points and Seat 1 gains 5 points."}
    expect: {choice: nay, fired: [no-opponent-win]}
  - name: a slim lead in a much bigger game is no lead
    decision: vote
    given: {proposal: Raise the victory threshold to 900. Seat 0 gains 500 points and Seat 1 gains 520 points.}
    expect: {choice: nay, rule: no-outsize-stakes}
  - name: a huge sum for everyone doesn't buy the game
    decision: vote
    given: {proposal: Every player gains 1000 points.}
    expect: {choice: nay}
  - name: it accepts a tax that is worth it
    decision: vote
    given:
      points: [30, 10, 10]
      proposal: Seat 1 gains 15 points. At the end of each turn, the leader loses 4 points.
    expect: {choice: aye, fired: [worth-more, adds-to-my-lead]}
  - name: unless it is told to refuse every penalty
    decision: vote
    set: {refuse_penalties: true}
    given:
      points: [30, 10, 10]
      proposal: Seat 1 gains 15 points. At the end of each turn, the leader loses 4 points.
    expect: {choice: nay, rule: no-penalty}
  - name: it backs its own proposal, even with no saved plan
    decision: vote
    given: {seat: 0, proposal: Seat 0 gains 1 point and Seat 1 gains 25 points.}
    expect: {choice: aye, rule: back-our-own}
