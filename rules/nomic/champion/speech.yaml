# What it says in a debate.
extends: nomic/champion/votes

decide:
  debate:
    let:
      shares_our_interest:
        about: Our vote would serve the other voter too
        cases:
          - {when: choice == "aye", value: chance_gain(other_voter) >= 0.01}
          - {value: chance_gain(other_voter) <= -0.01}
    # Our own reasons stay in the log, as they would tell a rival what we can't read.
    reply:
      text:
        - VOTE {upper(choice)}.
        - when: advisor_reason
          say: "{advisor_reason}."
        - when: shares_our_interest
          say: Seat {other_voter}, by my forecast it {"raises" if choice == "aye" else "lowers"} your chance of winning.
        - when: not shares_our_interest and choice == "nay"
          say: Seat {other_voter}, look at what it does for Seat {proposer}.
        - when: not shares_our_interest and choice == "aye"
          say: Seat {other_voter}, if it passes, your aye pays you {amount(position.aye_bonus)}.
