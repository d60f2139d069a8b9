# The price of doubt. Each doubt has a chance, and an outlook in which it comes true.
extends: nomic/champion/voters

params:
  guess_doubt: {value: 0.05, range: [0, 1], about: The chance that even a guess that fits every word is wrong}
  remark_doubt: {value: 0.02, range: [0, 1], about: The chance that what looks like a mere remark does harm}
  lure_doubt: {value: 0.7, range: [0, 1], about: The chance that a guess which gives us a very large income is wrong}
  blind_doubt: {value: 0.3, range: [0, 1], about: The chance that a clause with no guess does the harm that it could}
  gift_doubt: {value: 0.5, range: [0, 1], about: The chance that an unsure text which pays us and not its proposer is misread}
  well_read: {value: 0.15, range: [0, 1], about: The most doubt at which we still learn from the votes on a text}
  rule_doubt: {value: 0.35, range: [0, 1], about: The chance that a standing rule that we can't read undoes a deal}
  advisor_doubt: {value: 0.1, range: [0, 1], about: The chance that an advisor's restatement is wrong}
  unsized_harm: {value: 10, range: [0, 40], about: The points at stake in a clause that gives no number}
  harm_turns: {value: 3, range: [1, 10], about: How many times we expect a lasting harm to strike}
  repeal_lead: {value: 25, range: [5, 100], about: The gain in lead for which the other two would surely repeal a rule}

let:
  doubt_of(clause):
    about: The chance that an unsure clause does the harm that it could
    cases:
      - {when: is_aimed_at_us(clause), value: 1}
      - {when: "clause.lasting and is_too_good_to_be_true", value: lure_doubt}
      - {when: is_likely_a_remark(clause), value: remark_doubt}
      - {value: guess_doubt + (blind_doubt - guess_doubt) * (1 - clause.covered)}
  is_aimed_at_us(clause):
    about: It takes or cancels something, names our seat alone, and we have no guess at it
    value: clause.takes and clause.seats == [me.seat] and clause.covered == 0
  is_too_good_to_be_true:
    about: As we guess it, it pays us twice the largest income that we would ask for, turn after turn
    from: payment in proposal.payments
    any: payment.when == "each_turn" and me.seat in payment.seats and payment.points >= 2 * largest_income
  is_likely_a_remark(clause):
    about: It has no number, and no word that takes points or decides the game
    value: clause.size == nothing and not clause.takes and not clause.drastic
  harm_of(clause):
    about: The points that an unsure clause could move
    cases:
      - {when: clause.drastic, value: threshold}
      - {when: is_aimed_at_us(clause), value: "size_of(clause) + max(0, proposal.gains[me.seat])"}
      - {when: clause.lasting, value: harm_turns * size_of(clause)}
      - {value: size_of(clause)}
  size_of(clause):
    about: The largest number in it. A guess has priced that already, and is seldom out by more than half
    cases:
      - {when: clause.size == nothing, value: unsized_harm}
      - {when: clause.covered > 0, value: "min(clause.size, unsized_harm) / 2"}
      - {value: clause.size}
  worrying_rules:
    about: The unsure standing clauses that could take from us what a deal gives
    from: clause in position.unsure
    where: [clause.takes or clause.drastic or clause.covered == 0, me.seat in clause.seats]
  is_beyond_pricing:
    about: It has a clause that could decide the game, and we have no guess at how
    from: clause in proposal.unsure
    any: refuse_unsure or (clause.drastic and clause.covered == 0)
  misread:
    about: The chance that the proposal, the rulebook or the scores are not as we read them, to our cost
    value: min(1, text_doubt + rule_doubt * book_doubt)
  text_doubt:
    cases:
      - {when: proposal.restated, value: advisor_doubt}
      - {when: is_a_strange_gift, value: "max(gift_doubt, clause_doubts)"}
      - {value: clause_doubts}
  clause_doubts: {from: clause in proposal.unsure, sum: doubt_of(clause)}
  is_a_strange_gift:
    about: As we guess it, it pays us and not its proposer, so we may well have missed a part
    all:
      - any(not is_likely_a_remark(clause) for clause in proposal.unsure)
      - proposal.gains[proposer] <= 0 and proposal.gains[me.seat] >= unsized_harm / 2
  is_read_well: text_doubt <= well_read
  book_doubt:
    about: How little we know of the scores, or of the most worrying rule
    cases:
      - {when: position.in_doubt, value: 1}
      - {when: worrying_rules, from: clause in worrying_rules, max: 1 - clause.covered}
      - {when: any(rule.restated for rule in position.rules), value: advisor_doubt}
      - {value: 0}
  at_stake(seat):
    about: The points that the unsure clauses could move for this seat
    value: in_the_text(seat) + in_the_book
  in_the_text(seat):
    cases:
      - {when: proposal.restated, value: "max(unsized_harm, proposal.gains[me.seat])"}
      - {when: is_a_strange_gift, value: "max(unsized_harm, proposal.gains[me.seat])"}
      - when: text_doubt > 0
        from: clause in proposal.unsure
        where: seat in clause.seats
        sum: harm_of(clause) * doubt_of(clause) / min(1, text_doubt)
      - {value: 0}
  in_the_book:
    cases:
      - {when: book_doubt > 0, value: "max(unsized_harm, proposal.gains[me.seat])"}
      - {value: 0}
  worst_case:
    about: What each seat gains if we have misread. The proposer wrote it, and so is the one to profit
    from: seat in all_seats
    select:
      cases:
        - {when: seat == me.seat, value: -at_stake(seat)}
        - {when: seat == proposer, value: at_stake(seat)}
        - {value: 0}
  if_misread: forecast_pass(with_payments(proposal, worst_case), likely_ayes, support, earliest_end)
  cost_of_doubt:
    about: What the risk of a misreading takes off its worth
    cases:
      - {when: [misread > 0, proposer != me.seat], value: "misread * max(0, worth(if_passed) - worth(if_misread))"}
      - {value: 0}

  turns_to_repeal:
    about: How soon an opponent proposes, and so could repeal it
    value: 1 if turns_to_wait > 0 else 2
  if_repealed: forecast_pass(repealed_after(proposal, turns_to_repeal - 1), likely_ayes, support, earliest_end)
  urge_to_repeal:
    about: The lead that a repeal would gain for the opponent whom it suits less
    from: rival in rivals_of(me.seat)
    min: margin_of(if_repealed.points, rival) - margin_of(if_passed.points, rival)
  repeal:
    about: The chance that the other two repeal it before it has paid us
    cases:
      - {when: pays_us_later, value: "clamp(urge_to_repeal / repeal_lead, 0, 1)"}
      - {value: 0}
  pays_us_later:
    from: payment in proposal.payments
    any: payment.when != "now" and payment.points > 0 and me.seat in payment.could_reach and proposer != me.seat
  cost_of_repeal:
    about: What the risk of a repeal takes off its worth
    cases:
      - {when: repeal > 0, value: "repeal * max(0, worth(if_passed) - worth(if_repealed))"}
      - {value: 0}
  risks: cost_of_doubt + cost_of_repeal
