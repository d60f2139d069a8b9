# What each vote is worth, and the reasons for it.
extends: nomic/champion/deals

let:
  with_us_alone: "[me.seat, partner_seat]"
  without_us: "[other_voter, partner_seat]"
  gain_by(ayes): enacted * (worth(if_backed_by(ayes)) - risks - worth_if_failed)
  aye_is_worth:
    about: What an aye adds to our worth, against the proposal failing
    value: other_backs * gain_by(all_seats) + (1 - other_backs) * gain_by(with_us_alone)
  nay_is_worth:
    about: The same for a nay, as the other two may pass it without us
    value: other_backs * gain_by(without_us)
  dead_heat:
    about: An aye must be better by more than this
    value: 0.0001
  advantage:
    about: How much more this vote is worth than the other
    cases:
      - {when: option == "aye", value: aye_is_worth - nay_is_worth - dead_heat}
      - {value: nay_is_worth - aye_is_worth + dead_heat}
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

  # 6. The reasons that we give. These split the gap between the two votes into its chance and its points.
  chance_by(ayes): enacted * (winning(if_backed_by(ayes)) - winning(if_failed))
  points_by(ayes): enacted * (scoring(if_backed_by(ayes)) - scoring(if_failed))
  aye_adds_chance: >-
    other_backs * (chance_by(all_seats) - chance_by(without_us)) + (1 - other_backs) * chance_by(with_us_alone)
  aye_adds_points: >-
    other_backs * (points_by(all_seats) - points_by(without_us)) + (1 - other_backs) * points_by(with_us_alone)
  chance_edge: aye_adds_chance if option == "aye" else -aye_adds_chance
  points_edge: aye_adds_points if option == "aye" else -aye_adds_points
  case_for_this_vote:
    cases:
      - when: option == "nay" and advantage <= 2 * dead_heat
        text: It makes next to no difference to me, and a dead heat is a nay
      - when: option == "nay" and (1 - points_mix) * chance_edge + points_mix * points_edge / 40 <= 0
        text: What it offers doesn't cover its risks
      - when: chance_edge > 0 and points_edge >= 0
        text: My {option} adds {chance_edge:.1%} to my chance of winning and {points_edge:.1f} to my lead in points
      - when: chance_edge > 0
        text: My {option} adds {chance_edge:.1%} to my chance of winning, at a cost of {-points_edge:.1f} from my lead
      - text: My {option} adds {points_edge:.1f} to my lead in points, for {abs(chance_edge):.1%} less chance of winning
  our_reading:
    text:
      - when: proposal.read_as
        say: I read this as {quote(proposal.read_as)}
      - each: clause in proposal.unsure
        say: "{quote(clause.text)}"
        before: "I am unsure of "
        between: " and "
      - when: cost_of_doubt > 0
        say: A misreading ({misread:.0%} likely) takes {cost_of_doubt:.3f} off its worth.
      - when: cost_of_repeal > 0
        say: A repeal ({repeal:.0%} likely) takes {cost_of_repeal:.3f} off its worth.
  figures:
    text: >-
      If it passes I have a {if_passed.chance[me.seat]:.0%} chance of winning and expect
      {if_passed.points[me.seat]:.0f} points; if it fails, {if_failed.chance[me.seat]:.0%} and
      {if_failed.points[me.seat]:.0f}
