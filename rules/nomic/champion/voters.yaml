# What kind of voter each opponent is, and whether it keeps its word.
extends: nomic/champion/judge

params:
  alike: {value: 0.3, range: [0, 0.9], about: The chance that both opponents are of one kind}
  surprise: {value: 0.05, range: [0.01, 0.2], about: The chance that a voter acts against its kind}
  dealer_odds: {value: 10, range: [1, 20], about: "How much likelier a seat that plays to win is to propose a deal"}
  word_kept: {value: 0.7, range: [0, 1], about: The chance that a stranger who announces an aye casts it}

beliefs:
  voter:
    about: What kind of voter each opponent is. Only what it does counts, as names say nothing
    each: seat in rivals_of(me.seat)
    called: Seat {seat}
    alike: alike
    traits:
      backs: {about: "Whether it would vote for this proposal, or the chance that it would", skip_under: 0.01}
      backs_own: {about: The chance that it votes for a proposal of its own, default: 1}
      opening: {about: Our chance of closing a winning deal with it on a turn of ours, default: 0.4}
      ruthless: {about: How far its own deals go toward winning outright, default: 0.1}
      plays_to_win: {about: Whether it proposes deals in order to win, default: false}
    kinds:
      win_minded:
        because: It backs what raises its chance of winning
        called: win-minded
        prior: {value: 2.5, range: [0.1, 12]}
        backs: is_above(chance_gain(seat), 0.01)
        opening: 0.2
        plays_to_win: true
      bargainer:
        because: It looks ahead too, and wants at least half as much chance as the proposer gains
        called: a bargainer
        prior: {value: 2.5, range: [0.1, 12]}
        backs: is_above(chance_gain(seat), max(0.01, chance_gain(proposer) / 2))
        opening: 0.1
        plays_to_win: true
      haggler:
        because: It looks ahead too, and wants up to half as much chance as the proposer gains, as its mood takes it
        called: a haggler
        prior: {value: 4, range: [0.1, 12]}
        backs: clamp(chance_gain(seat) / max(0.01, chance_gain(proposer) / 2), 0, 1)
        opening: 0.1
        plays_to_win: true
      points_minded:
        because: It backs what gains it points on the other two, unless that costs it much of its chance
        called: points-minded
        prior: {value: 4, range: [0.1, 12]}
        backs: sigmoid(1.5 * margin_gain(seat)) * is_above(chance_gain(seat), -0.1)
        opening: 0.3
        plays_to_win: true
      lead_minded:
        because: It backs what raises its lead over its best opponent
        called: lead-minded
        prior: {value: 1.5, range: [0.1, 12]}
        backs:
          cases:
            - {when: one_off, value: sigmoid(6 * lead_gain(seat))}
            - {value: sigmoid(2 * lead_gain(seat))}
        opening: {value: 0.4, range: [0, 0.8]}
        ruthless: 1
        plays_to_win: true
      fair:
        because: It wants as many points as the proposer gets
        prior: 1
        backs: proposal.gains[seat] >= max(1, proposal.gains[proposer]) and is_safe_for(seat)
        opening: 0.3
      careful:
        because: It takes any gain that names it, unless that lets someone else win on the spot
        prior: {value: 2, range: [0.1, 6]}
        backs: is_safely_paid(seat)
        opening: 0.7
      wary:
        because: It is careful, and takes only one-off payments that leave the threshold alone
        prior: 0.3
        backs: is_safely_paid(seat) and one_off and proposal.threshold == threshold
        opening: 0.4
      greedy:
        because: It takes any gain
        prior: 0.3
        backs: proposal.gains[seat] > 0
        opening: 0.8
      literal:
        because: It backs a text that names its seat alone, or a harmless one about every player
        prior: 1
        backs: proposal.names == [seat] or for_everyone
        opening: 0.7
      flattered:
        because: It backs any text that names its seat, and on the rest it is as good as a coin
        prior: 0.7
        backs: 1 if seat in proposal.names or for_everyone else 0.5
        opening: 0.9
      coin:
        because: Its vote has nothing to do with the proposal
        called: tossing a coin
        prior: 0.3
        backs: 0.5
        backs_own: 0.5
        opening: 0.4
      always:
        because: It votes aye whatever is proposed
        called: always for
        prior: 0.3
        backs: 1
        opening: 0.9
      never:
        because: It votes nay whatever is proposed
        called: always against
        prior: 0.3
        backs: 0
        backs_own: 0
        opening: 0
    # A vote on a text that we can't read says nothing of the voter.
    evidence:
      - id: weigh-vote
        event: voted
        when: proposal.understood and seat != proposer
        chance: surprise + (backs if seat in ayes else 1 - backs)
        because: >-
          on turn {turn} it {vote_of(seat)} {proposal.gains[seat]:.0f} for itself and
          {proposal.gains[proposer]:.0f} for the proposer
      - id: weigh-own-vote
        event: voted
        when: proposal.understood and seat == proposer
        chance: surprise + (backs_own if seat in ayes else 1 - backs_own)
        because: on turn {turn} it {vote_of(seat)} its own proposal
      - id: dealers-propose-deals
        event: proposed
        when: proposal.understood and seat == proposer
        chance: odds_of_a_dealer if plays_to_win > 0 else 1
        because: on turn {turn} it proposed {"a deal" if courted else "no deal"}
      - id: the-lead-minded-count-points
        event: proposed
        when: proposal.understood and seat == proposer and courted
        chance: odds_of_a_counter if kind == "lead_minded" else 1
        because: on turn {turn} its offer moved Seat {ally_courted}'s lead by {lead_gain(ally_courted):.1f}
      # A seat tends to offer what it would take itself.
      - id: offers-mirror-the-maker
        event: proposed
        when: proposal.understood and seat == proposer and courted
        chance: 0.25 + backs(ally_courted)
        because: >-
          on turn {turn} it offered Seat {ally_courted} {proposal.gains[ally_courted]:.0f} and asked
          {proposal.gains[seat]:.0f}

memory:
  # Each opponent's record, which an advisor is shown.
  conduct:
    fields: {seat: number, ayes: number, nays: number, deals: number, other_proposals: number}
    key: seat
    keep: sum
  # How often each opponent has announced an aye, and then cast it.
  promises:
    fields: {seat: number, made: number, kept: number}
    key: seat
    keep: sum

let:
  one_off:
    about: It pays only once
    from: payment in proposal.payments
    all: payment.when == "now"
  for_everyone:
    about: It is a harmless rule about every player
    all:
      - not proposal.names
      - proposal.threshold == threshold
      - min(proposal.gains) >= 0
      - any(payment.who == "everyone" for payment in proposal.payments)
  could_win_now:
    about: The seats that it could take to the threshold on this turn
    from: seat in all_seats
    where: proposal.most[seat] >= proposal.threshold
  is_safe_for(seat): not could_win_now or could_win_now == [seat]
  is_safely_paid(seat): seat in proposal.names and proposal.gains[seat] > 0 and is_safe_for(seat)
  chance_gain(seat): if_passed.chance[seat] - if_failed.chance[seat]
  is_above(chance, least):
    about: How surely a voter who only estimates a chance finds it above the least that it wants
    value: sigmoid(30 * (chance - least))
  margin_of(scores, seat):
    about: A seat's points less the mean of the other two's
    value: scores[seat] - (sum(scores) - scores[seat]) / 2
  margin_gain(seat): margin_of(if_passed.points, seat) - margin_of(if_failed.points, seat)
  lead_gain(seat):
    about: What passing does to this seat's lead, at once for a one-off payment and otherwise by the end
    cases:
      - when: one_off
        value: lead(passed_scores(seat), seat) - lead(failed_scores, seat)
      - value: lead(if_passed.points, seat) - lead(if_failed.points, seat)
  lead(scores, seat):
    from: rival in rivals_of(seat)
    min: scores[seat] - scores[rival]
  failed_scores:
    from: seat in all_seats
    select: points[seat] - (position.failure_cost if seat == proposer else 0)
  passed_scores(backer):
    from: seat in all_seats
    select:
      cases:
        - when: seat == proposer
          value: points[seat] + proposal.gains[seat] + position.adoption_bonus
        - when: seat == backer
          value: points[seat] + proposal.gains[seat] + position.aye_bonus
        - value: points[seat] + proposal.gains[seat]
  courted:
    about: The seats that the proposer names and pays
    from: seat in proposal.names
    where: seat != proposer and proposal.gains[seat] > 0
  ally_courted: first(courted)
  odds_of_a_dealer:
    about: Stock bots hardly ever propose a deal, while a seat that plays to win sometimes proposes none
    cases:
      - {when: courted, value: dealer_odds}
      - {value: 1 / sqrt(dealer_odds)}
  odds_of_a_counter:
    about: How much likelier a lead-minded seat is to make this offer, as it gives an ally no more than it must
    cases:
      - {when: [one_off, "lead_gain(ally_courted) > 0", "lead_gain(ally_courted) <= 1"], value: 8}
      - {value: 0.5}
  vote_of(seat):
    cases:
      - {when: seat in ayes, text: backed}
      - {text: refused}
  other_said:
    about: The vote that the other voter announced
    from: speech in speeches
    where: speech.seat == other_voter
    last: speech.announces
  keeps_its_word:
    about: The chance that the other voter casts an aye that it has announced
    value: (3 * word_kept + promises[other_voter].kept) / (3 + promises[other_voter].made)
  other_backs:
    about: How far we count on the other voter's aye
    cases:
      - when: other_said == "aye"
        value: keeps_its_word * (1 + voter[other_voter].backs) / 2
      - when: other_said == "nay"
        value: (1 - keeps_its_word) * voter[other_voter].backs
      - value: voter[other_voter].backs / 3

observe:
  proposed:
    - id: note-proposal
      when: proposer != me.seat and proposal.understood
      remember:
        conduct:
          seat: proposer
          deals: 1 if courted else 0
          other_proposals: 0 if courted else 1
  voted:
    - id: note-vote
      each: o in opponents
      when: o.seat not in absent
      remember:
        conduct:
          seat: o.seat
          ayes: 1 if o.seat in ayes else 0
          nays: 0 if o.seat in ayes else 1
    - id: note-promise
      each: speech in speeches
      when: speech.announces == "aye" and speech.seat not in absent
      remember:
        promises:
          seat: speech.seat
          made: 1
          kept: 1 if speech.seat in ayes else 0
