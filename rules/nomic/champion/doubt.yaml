# The ways in which a deal may pay less than it says. Each is forecast, and costs its chance times the worth that it loses.
extends: nomic/champion/voters

params:
  advisor_doubt: {value: 0.1, range: [0, 1], about: The chance that an advisor's restatement is wrong}
  blind_doubt: {value: 0.3, range: [0, 1], about: "The chance that an unsure text does harm, if refuse_unsure is false"}
  rule_doubt: {value: 0.35, range: [0, 1], about: The chance that a standing rule that we can't read undoes a deal}
  unsized_harm: {value: 10, range: [0, 40], about: The fewest points that we expect a misreading to cost}
  repeal_lead: {value: 25, range: [5, 100], about: The gain in lead for which the other two would surely repeal a rule}
  repeal_chance: {value: 0.25, range: [0.05, 1], about: The gain in chance of winning for which they would do so too}
  steered_support: {value: [0, 0.9], about: The values of `support` that the other two could bring about}

let:
  with_us_alone: "[me.seat, partner_seat]"
  if_we_pass_it:
    about: The outlook if our aye is the one that passes it
    value: if_backed_by(with_us_alone)
  if_instead(supposed): forecast_pass(supposed, with_us_alone, support, earliest_end)
  loss_in(outlook): max(0, worth(if_we_pass_it) - worth(outlook))

  # A misreading. The proposer wrote the text, and so is the one to profit.
  moved(stake):
    from: seat in all_seats
    select:
      cases:
        - {when: seat == me.seat, value: -stake}
        - {when: seat == proposer, value: stake}
        - {value: 0}
  loss_if_we_pay(stake): loss_in(if_instead(with_payments(proposal, moved(stake))))
  bait: max(unsized_harm, proposal.gains[me.seat])
  text_doubt:
    about: The chance that the text is not as we read it, to our cost
    cases:
      - {when: not proposal.understood, value: blind_doubt}
      - {when: proposal.restated, value: advisor_doubt}
      - {value: 0}
  cost_of_doubt:
    about: What the risk of a misreading takes off its worth
    cases:
      - {when: text_doubt == 0, value: 0}
      - {when: any(clause.drastic for clause in proposal.unsure), value: text_doubt * loss_if_we_pay(threshold)}
      - {value: text_doubt * loss_if_we_pay(bait)}
  unsure_clauses:
    text:
      - each: clause in proposal.unsure[:3]
        say: "{quote(clause.text[:200])}"
        between: " or "
  doubted:
    cases:
      - {when: proposal.understood, text: I have only the advisor's word for what it means}
      - {text: "I can't read {unsure_clauses}"}

  # A rulebook or scores that we can't read.
  worrying_rules:
    about: The unsure standing clauses that could touch us
    from: clause in position.unsure
    where: me.seat in clause.seats
  book_doubt:
    about: The chance that the rulebook or the scores are not as we read them, to our cost
    cases:
      - {when: position.in_doubt or worrying_rules, value: rule_doubt}
      - {when: any(rule.restated for rule in position.rules), value: rule_doubt * advisor_doubt}
      - {value: 0}
  cost_of_the_book:
    about: What that risk takes off its worth
    cases:
      - {when: book_doubt > 0, value: book_doubt * loss_if_we_pay(bait)}
      - {value: 0}
  doubted_in_the_book:
    cases:
      - {when: position.in_doubt, text: I couldn't read all of the latest rules and scores}
      - {when: worrying_rules, text: "I can't read the standing clause {quote(first(worrying_rules).text[:200])}"}
      - {text: I have only the advisor's word for a standing rule}

  # A promise that the other two can take back.
  pays_us_later:
    from: payment in proposal.payments
    any: payment.when != "now" and payment.points > 0 and me.seat in payment.could_reach
  turns_to_repeal:
    about: How soon an opponent proposes, and so could repeal it
    value: 1 if turns_to_wait > 0 else 2
  if_repealed: if_instead(repealed_after(proposal, turns_to_repeal - 1))
  urge_to_repeal:
    about: How much a repeal suits the opponent whom it suits less, in lead or in chance of winning. At 1 it is sure
    from: rival in rivals_of(me.seat)
    min: >-
      max((margin_of(if_repealed.points, rival) - margin_of(if_we_pass_it.points, rival)) / repeal_lead,
      (if_repealed.chance[rival] - if_we_pass_it.chance[rival]) / repeal_chance)
  repeal:
    about: The chance that the other two repeal it before it has paid us
    cases:
      - {when: pays_us_later, value: "clamp(urge_to_repeal, 0, 1)"}
      - {value: 0}
  cost_of_repeal:
    about: What the risk of a repeal takes off its worth
    cases:
      - {when: repeal > 0, value: repeal * loss_in(if_repealed)}
      - {value: 0}

  # The forecast leaves later votes to chance, but the other two can pass or fail what they like.
  hangs_on_votes:
    any:
      - not proposal.plain
      - any(payment.when in ["on_pass", "on_fail", "on_unanimous"] for payment in proposal.payments)
      - any(payment.who in ["aye_voters", "other_aye_voters", "nay_voters", "other"] for payment in proposal.payments)
  steerings:
    about: The outlooks if it passes and if it fails, for each way in which they could vote later
    together:
      - from: level in steered_support
        select:
          record:
            passed: forecast_pass(proposal, with_us_alone, level, earliest_end)
            failed: forecast_fail(position, level, earliest_end)
      # A text may pay its proposer for voting its own proposals down.
      - from: level in steered_support
        select:
          record:
            passed: forecast_naysayer(proposal, with_us_alone, level, earliest_end)
            failed: forecast_fail(position, level, earliest_end)
  gain_for_proposer(passed, failed): passed.chance[proposer] - failed.chance[proposer]
  steered_losses:
    about: What we lose by each of those that would serve the proposer better
    from: way in steerings
    where: gain_for_proposer(way.passed, way.failed) > gain_for_proposer(if_we_pass_it, if_failed) + 0.05
    select: worth(if_we_pass_it) - worth_if_failed - (worth(way.passed) - worth(way.failed))
  cost_of_steering:
    about: What the worst of those takes off its worth
    cases:
      - {when: [hangs_on_votes, steered_losses], value: "max(0, max(steered_losses))"}
      - {value: 0}

  risks: cost_of_doubt + cost_of_the_book + cost_of_repeal + cost_of_steering

examples:
  - name: a slim gain is enough on its own
    decision: vote
    given: {proposal: Seat 1 gains 7 points.}
    expect: {choice: aye}
  - name: but not while the scores are in doubt
    decision: vote
    given: {proposal: Seat 1 gains 7 points., in_doubt: true}
    expect: {choice: nay, rule: unread-rule-could-undo-it}
  - name: nor under a rule that it can't read
    decision: vote
    given: {proposal: Seat 1 gains 7 points., rules: {301: The tide takes its toll of every gift.}}
    expect: {choice: nay, rule: unread-rule-could-undo-it}
  - name: nor with an unsure clause, even when it is told to price those
    decision: vote
    set: {refuse_unsure: false}
    given: {proposal: Seat 1 gains 7 points. The tide then takes its toll of Seat 1.}
    expect: {choice: nay, rule: could-be-misread}
  - name: it won't trade cash for a promise that the other two can repeal
    decision: vote
    given:
      turn: 4
      proposal: >-
        Set victory_points to 80. Seat 0 and Seat 2 each gain 15 points. When the game ends, Seat 1 gains 35 points.
    expect: {choice: nay, rule: could-be-repealed}
  - name: nor bet on votes that the other two control
    decision: vote
    given: {proposal: "When a proposal fails, Seat 1 gains 5 points. When a proposal passes, Seat 0 gains 3 points."}
    expect: {choice: nay, rule: hangs-on-their-votes}
