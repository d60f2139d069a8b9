# What an outcome is worth. An outlook is a forecast of each seat's chance of winning and final points.
extends: nomic/vote-plan

params:
  rivalry: {value: 0.7, range: [0, 1], about: "How far the other two's mean points count against ours, as they do in a ranking"}
  most_points: {value: 20, range: [0, 1000], about: "How far past the threshold, or the best score, points still count"}
  support: {value: 0.25, range: [0, 0.6], about: The forecast's chance that a seat backs a later proposal}
  earliest_end: {value: 10, about: The earliest that the hidden last turn can be}
  threat: {value: 0.7, range: [0, 0.8], about: The chance that a ruthless seat closes a winning deal on its turn}

let:
  if_failed:
    about: The outlook if the proposal fails
    value: forecast_fail(position, support, earliest_end)
  if_passed:
    about: The outlook if it passes as we read it, by the votes of those whom it favours
    value: if_backed_by(likely_ayes)
  likely_ayes:
    cases:
      - {when: count(courted) == 1, value: "[proposer, ally_courted]"}
      - {value: all_seats}
  if_backed_by(ayes): forecast_pass(proposal, ayes, support, earliest_end)
  worth(outlook):
    about: Our chance of winning, with our points mixed in
    value: (1 - points_mix) * winning(outlook) + points_mix * scoring(outlook) / 40
  prospects:
    about: Our chance of winning if the proposal fails
    value: winning(if_failed)
  worth_if_failed:
    about: What the game is worth to us if the proposal fails
    value: worth(if_failed)

  # The forecast has no deals in it, but whoever proposes in the next three turns may close a winning one.
  closes(seat):
    about: The chance that this seat closes a winning deal on its turn
    cases:
      - when: seat == me.seat
        from: rival in voter
        max: rival.opening
      - value: threat * voter[seat].ruthless
  still_open(wait):
    about: The chance that nobody has closed one after this many turns
    cases:
      - {when: wait == 0, value: 1}
      - {when: wait == 1, value: "1 - closes(next_proposers[0])"}
      - {value: "(1 - closes(next_proposers[0])) * (1 - closes(next_proposers[1]))"}
  first_to_close:
    about: The chance that each of the next three proposers is the first to close one
    from: wait in range(3)
    select: still_open(wait) * closes(next_proposers[wait])
  we_close(outlook): first_to_close[turns_to_wait] * outlook.going_on[turns_to_wait]
  we_win_first(outlook):
    about: The chance that we have won before such a deal is closed
    from: wait in range(3)
    sum: first_to_close[wait] * outlook.won_by[wait][me.seat]
  nobody_closes: 1 - sum(first_to_close)
  winning(outlook): nobody_closes * outlook.chance[me.seat] + we_close(outlook) + we_win_first(outlook)
  scoring(outlook):
    about: Our final points, less a share of our rivals'
    value: counted(outlook.points[me.seat]) + we_close(outlook) * largest_payout / 2 - rivalry * rivals_points(outlook)
  rivals_points(outlook):
    from: rival in rivals_of(me.seat)
    mean: counted(outlook.points[rival])
  counted(score):
    about: A final score, capped so that a huge sum for everyone can't buy the game
    value: min(score, max(threshold, max(points)) + most_points)

# The forecast prices all that these rules of vote-plan's only screen for.
rulesets:
  screen:
    - {id: screen-pays-the-leader, off: true}
    - {id: screen-drafted-defeat, off: true}
  guard:
    - {id: no-hidden-harm, off: true}
    - {id: no-equal-gains, off: true}
    - {id: back-catch-up, off: true}
    - {id: back-direct-benefit, off: true}
    - {id: otherwise-nay, off: true}
