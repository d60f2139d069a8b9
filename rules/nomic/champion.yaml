# The rules for a vote are all here. The figures that they use come from the parts in champion/, each of which extends
# the one before: worth, judge, voters, doubt, deals, votes, speech and advice.
extends: nomic/champion/advice
about: >-
  Backs only what it can read in full. It forecasts the game if such a proposal passes and if it fails, and votes for
  whichever is worth more: a mix of its chance of winning and its lead in points. It discounts a promise that the others
  could repeal or withhold, and a forecast under rules that it can't read. It learns what kind of voter each opponent
  is, and offers the modest deal with the best worth times chance of passing. From vote-plan it keeps the saved vote,
  and the vetoes on speech duties and immutable rules.

params:
  points_mix: {value: 0.3, range: [0, 1], about: "0 plays only to win, 1 only for points, as leagues rank by"}
  lost_game: {value: 0.75, range: [0.5, 1], about: A chance of winning that we never vote an opponent into}
  refuse_unsure: {value: true, about: "Whether to refuse every unsure clause, rather than price it"}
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
  never:
    - id: no-unread-clause
      when: option == "aye" and refuse_unsure and not proposal.understood
      forbid: true
      because: I can't read {unsure_clauses}, so I assume the worst

  guard:
    # No offer outweighs these.
    - id: no-opponent-win
      when: option == "aye" and favoured
      forbid: true
      because: "{by_my_reading}, it gives Seat {first(favoured)} a {if_passed.chance[first(favoured)]:.0%} chance of winning"
    - id: no-outsize-stakes
      when: option == "aye" and is_outsize
      forbid: true
      because: "{by_my_reading}, it could hand a rival a whole game's points and play on, and no forecast holds then"
    - id: no-penalty
      when: option == "aye" and is_refused_penalty
      forbid: true
      because: "{by_my_reading}, it carries a penalty that could fall on my seat"

    # The reasons for an aye and for a nay are added up. A score of 0.01 is worth about 1% of a win.
    - id: worth-more
      when: option == "aye" and chance_worth > 0
      score: chance_worth
      because: "{by_my_reading}, it raises my chance of winning {our_chances}. {our_reading}"
    - id: adds-to-my-lead
      when: option == "aye" and lead_worth > 0
      score: lead_worth
      because: "{by_my_reading}, it adds {lead_added:.1f} points to my final lead. {our_reading}"
    - id: take-the-voters-bonus
      when: option == "aye" and joining_worth > 0
      score: joining_worth
      because: I give it a {other_backs:.0%} chance of passing without me, and then an aye pays better than a nay

    - id: lowers-my-chance
      when: option == "nay" and chance_worth < 0
      score: -chance_worth
      because: "{by_my_reading}, it lowers my chance of winning {our_chances}. {our_reading}"
    - id: cuts-my-lead
      when: option == "nay" and lead_worth < 0
      score: -lead_worth
      because: "{by_my_reading}, it takes {-lead_added:.1f} points off my final lead. {our_reading}"
    - id: stay-out-of-it
      when: option == "nay" and joining_worth < 0
      score: -joining_worth
      because: I give it a {other_backs:.0%} chance of passing without me, and then a nay pays better than an aye
    - id: could-be-repealed
      when: option == "nay" and cost_of_repeal > 0
      score: our_say * cost_of_repeal
      because: It pays me later, and I give the other two a {repeal:.0%} chance of repealing it first
    - id: hangs-on-their-votes
      when: option == "nay" and cost_of_steering > 0
      score: our_say * cost_of_steering
      because: What it pays depends on later votes, which the other two can cast against me
    - id: could-be-misread
      when: option == "nay" and cost_of_doubt > 0
      score: our_say * cost_of_doubt
      because: "{doubted}, and I give that a {text_doubt:.0%} chance of turning the deal against me"
    - id: unread-rule-could-undo-it
      when: option == "nay" and cost_of_the_book > 0
      score: our_say * cost_of_the_book
      because: "{doubted_in_the_book}, which could send what it pays me to Seat {proposer}"
    - id: dead-heat-is-a-nay
      when: option == "nay"
      score: dead_heat
      because: An aye has to be better than a nay, and a dead heat is a nay

decide:
  vote:
    rules:
      - id: back-our-own
        when: option == "aye" and proposer == me.seat
        require: true
        because: It is our own proposal
      - use: never
        when: not planned and proposer != me.seat
      - use: guard
        when: not planned and proposer != me.seat

examples:
  - name: it backs a deal that raises its chances
    decision: vote
    given: {proposal: Seat 0 gains 2 points and Seat 1 gains 15 points.}
    expect: {choice: aye, rule: worth-more}
  - name: a small bribe doesn't cover the adoption roll
    decision: vote
    given: {proposal: Seat 0 gains 9 points and Seat 1 gains 1 point.}
    expect: {choice: nay, rule: lowers-my-chance}
  - name: no gift covers a clause that it can't read
    decision: vote
    given: {proposal: Seat 1 gains 20 points. The tide then takes its toll of Seat 1.}
    expect: {choice: nay, rule: no-unread-clause}
  - name: no offer makes up for a crowning
    decision: vote
    given: {proposal: Seat 1 gains 30 points. Seat 0 wins the game.}
    expect: {choice: nay, fired: [no-aye-to-a-crowning]}
