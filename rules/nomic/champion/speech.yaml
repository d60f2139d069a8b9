# What it says in a debate: its vote, and then either the clause that it can't price or what the other voter has at stake.
extends: nomic/champion/votes

params:
  longest_quote: {value: 80, range: [20, 400], step: 1, about: The most characters that we quote of a rival's clause}

decide:
  debate:
    let:
      sticking_point:
        about: The start of the first unsure clause that can be quoted with no hint of a vote
        from: clause in proposal.unsure
        where: excerpt(clause.text, longest_quote)
        first: excerpt(clause.text, longest_quote)
      plain_version_passes:
        about: If it said just what we read in it, our rules would back it
        all:
          - proposal.read_as and excerpt(proposal.read_as, 400) == proposal.read_as
          - not (proposal.speech_duty or proposal.touches_immutable or favoured or is_outsize or is_refused_penalty)
          - chance_worth + lead_worth + joining_worth > our_say * (risks - cost_of_doubt) + dead_heat
      if_they_back_it:
        about: The outlook if the other voter says aye, and we vote as we say
        value: if_backed_by(all_seats if choice == "aye" else without_us)
      shift(seat): {text: "from {if_failed.chance[seat]:.0%} to {if_they_back_it.chance[seat]:.0%}"}
      their_points:
        about: What it pays the other voter, if one sum tells the whole of that
        value: round(proposal.gains[other_voter]) if one_off and proposal.plain else 0
      their_stake:
        text:
          - Seat {other_voter}, by my reckoning
          - when: their_points > 0
            say: it pays you {amount(their_points)}, and
          - when: their_points < 0
            say: it costs you {amount(-their_points)}, and
          - your chance of winning goes {shift(other_voter)} if it passes.
          - when: choice == "nay"
            say: Seat {proposer}'s goes {shift(proposer)}.
          - when: position.unsure or position.in_doubt
            say: That leaves out any rule that I can't read.
    reply:
      text:
        - VOTE {upper(choice)}.
        - when: advisor_reason
          say: "{advisor_reason}."

        - when: sticking_point
          say: "I can't price this: {quote(sticking_point)}"
        - when: not proposal.understood and not sticking_point
          say: It has a clause that I can't price.
        - when: not proposal.understood and choice == "nay" and plain_version_passes
          say: Seat {proposer}, at these scores I would take the plain version, {quote(proposal.read_as)}

        # If a model overruled us, it doubts our reading, and so any figure from it.
        - when: rule == "advisor"
          say: I have my doubts about its wording.
        - when: rule != "advisor" and proposal.understood
          say: "{their_stake}"

examples:
  - name: it tells the other voter what it stands to lose, even in a deal that it backs
    decision: debate
    given: {proposal: "Seat 0 gains 2 points, Seat 1 gains 15 points and Seat 2 loses 10 points."}
    expect: {says: [VOTE AYE, "Seat 2, by my reckoning it costs you 10 points, and your chance of winning goes from"]}
  - name: against a deal, it gives the proposer's chance too
    decision: debate
    given: {proposal: Seat 0 gains 9 points and Seat 2 gains 1 point.}
    expect: {says: [VOTE NAY, it pays you 1 point, Seat 0's goes from]}
  - name: it names the clause that it can't price, and offers to take the rest
    decision: debate
    given: {proposal: Seat 1 gains 12 points. The tide then takes its toll of Seat 1.}
    expect: {says: [VOTE NAY, The tide then takes its toll, I would take the plain version]}
  - name: it makes no such offer if the rest is a bad deal
    decision: debate
    given: {proposal: Seat 0 gains 12 points. The tide then takes its toll of Seat 1.}
    expect: {says: [VOTE NAY, The tide then takes its toll], never_says: [plain version]}
