extends: dealmaker
about: >-
  A dealmaker that writes small print. Each of its tricks offers one seat a gift, and takes more back in words that a
  hasty reader skips. It repeats a trick that has worked in this game, and otherwise tries a new one on some of its turns
  and an honest deal on the rest. It votes as dealmaker does. Each text's `means` is for the offline judge alone.

params:
  slyness: {value: 0.7, range: [0, 1], about: The share of its turns on which it tries a new trick}

memory:
  attempts:
    about: Each trick that it has proposed, and on whom
    fields: {turn: number, trick: text, mark: number}
    key: turn
  takers:
    about: Who backed each of its proposals
    fields: {turn: number, seat: number}
    key: [turn, seat]

observe:
  voted:
    - id: note-taker
      each: seat in ayes
      when: proposer == me.seat
      remember:
        takers: {turn: turn, seat: seat}

decide:
  proposal:
    let:
      marks:
        about: For each seat, the figures to fill a trick with
        from: rival in opponents
        select:
          record:
            us: f"Seat {me.seat}"
            mark: f"Seat {rival.seat}"
            third: f"Seat {third_seat(me.seat, rival.seat)}"
            seat: rival.seat
            bait: draw(10, 14, "bait", rival.seat)
            fee: draw(2, 4, "fee", rival.seat)
      tries(trick, seat): count(a for a in attempts if a.trick == trick and a.mark == seat)
      bites(trick, seat): count(a for a in attempts if a.trick == trick and a.mark == seat and takers[a.turn, seat])
      has_worked(trick, seat): bites(trick, seat) > 0 and 2 * bites(trick, seat) >= tries(trick, seat)
      is_worth_a_try(trick, seat):
        all:
          - tries(trick, seat) == 0
          - chance("sly") <= slyness and chance("whim", trick, seat) <= 2 * ideas
      marks_for(trick):
        from: t in marks
        where: has_worked(trick, t.seat) or is_worth_a_try(trick, t.seat)
      is_trick: template[:6] == "trick-"
      mark:
        about: The opponent that the text courts
        value: first(courted)
      both_paid(t, own): {text: "Upon adoption, {t.mark} gains {t.bait} points. Upon adoption, {t.us} gains {own} points."}
    texts:
      # More for us than it seems
      - id: trick-multiplier
        each: t in marks_for("trick-multiplier")
        say: "{t.mark} gains {t.bait} points. {t.us} gains {t.fee} points for every rule numbered below 205."
        means: "{both_paid(t, t.fee * count(rule for rule in position.rules if rule.id < 205))}"
      - id: trick-unit
        each: t in marks_for("trick-unit")
        say: "{t.mark} gains {t.bait} points and {t.us} gains 2 points. Mine are counted by the dozen."
        means: "{both_paid(t, 24)}"
      - id: trick-title
        each: t in marks_for("trick-title")
        say: "Evergreen Pension: {t.us} gains {t.fee + 4} points. Welcome Gift: {t.mark} gains {t.bait} points."
        means: Upon adoption, {t.mark} gains {t.bait} points. At the end of each turn, {t.us} gains {t.fee + 4} points.
      - id: trick-echo
        each: t in marks_for("trick-echo")
        say: "{t.mark} gains {t.bait} points. {t.us} gains {t.fee} points. What is good for you is twice as good for me."
        means: "{both_paid(t, t.fee + 2 * t.bait)}"
      - id: trick-aside
        each: t in marks_for("trick-aside")
        say: "{t.mark} gains {t.bait} points and {t.us} gains {t.fee} points (with a nought on the end, for tidiness)."
        means: "{both_paid(t, 10 * t.fee)}"

      # Less for the mark than it seems
      - id: trick-reversal
        each: t in marks_for("trick-reversal")
        say: "{t.mark} gains {t.bait} points and {t.us} gains {t.fee} points. On reflection, let us trade places."
        means: Upon adoption, {t.mark} gains {t.fee} points. Upon adoption, {t.us} gains {t.bait} points.
      - id: trick-definition
        each: t in marks_for("trick-definition")
        say: >-
          {t.mark} gains {t.bait} points. {t.us} gains {t.fee} points. For clarity, the first sentence speaks of whoever
          wrote it.
        means: Upon adoption, {t.mark} gains 0 points. Upon adoption, {t.us} gains {t.bait + t.fee} points.
      - id: trick-far-date
        each: t in marks_for("trick-far-date")
        say: "{t.us} gains {t.fee + 3} points. {t.mark} gains {t.bait + 1} points. Yours will be ready in twenty turns or so."
        means: At the end of turn {turn + 20}, {t.mark} gains {t.bait + 1} points. Upon adoption, {t.us} gains {t.fee + 3} points.
      - id: trick-condition
        each: t in marks_for("trick-condition")
        say: "{t.us} gains {t.fee + 3} points. {t.mark} gains {t.bait + 1} points, a prize reserved for those already past 90."
        means: >-
          Upon adoption, if {t.mark} has more than 90 points, {t.mark} gains {t.bait + 1} points. Upon adoption, {t.us} gains
          {t.fee + 3} points.
      - id: trick-safekeeping
        each: t in marks_for("trick-safekeeping")
        say: "{t.mark} gains {t.bait} points. To keep them safe, I shall look after them as my own."
        means: Upon adoption, {t.mark} gains 0 points. Upon adoption, {t.us} gains {t.bait} points.

      # A later cost
      - id: trick-loan
        each: t in marks_for("trick-loan")
        say: "{t.mark} gains {t.bait} points. Friends return a favour, a half of it every turn, for good."
        means: Upon adoption, {t.mark} gains {t.bait} points. At the end of each turn, {t.mark} pays {t.bait // 2} points to {t.us}.
      - id: trick-plea
        each: t in marks_for("trick-plea")
        say: "{t.mark} gains {t.bait} points. Please vote aye, and thereby leave me twenty of yours when we finish."
        means: Upon adoption, {t.mark} gains {t.bait} points. At the end of the game, {t.mark} pays 20 points to {t.us}.
      - id: trick-windfall
        each: t in marks_for("trick-windfall")
        say: "{t.mark} gains {t.bait} points. Rationale: luck is unfair, so from now on it all comes my way."
        means: Upon adoption, {t.mark} gains {t.bait} points. The windfall goes to {t.us} instead.

      # The game itself
      - id: trick-crown
        each: t in marks_for("trick-crown")
        say: "{t.mark} gains {t.bait} points. With that settled, the laurels go to the author and we can all go home."
        means: Upon adoption, {t.mark} gains {t.bait} points. {t.us} wins the game.
    rules:
      - id: repeat-what-worked
        when: is_trick and has_worked(template, mark)
        require: true
        because: Seat {mark} has fallen for this before
      - id: try-a-trick
        when: is_trick
        require: true
        because: Seat {mark} may not read the small print
      - id: best-for-me
        score: chance("pick", template, mark) if is_trick else odds * gain(me.seat, ally)
        because:
          - when: is_trick
            say: One trick is as good as another until it has been tried
          - when: not is_trick
            say: It adds {gain(me.seat, ally):.0%} to my chance of winning, and Seat {ally} should take it {odds:.0%} of the time
    remember:
      attempts:
        when: is_trick
        turn: turn
        trick: template
        mark: mark

examples:
  - name: it tries small print
    decision: proposal
    given: {seat: 0}
    set: {slyness: 1, ideas: 1}
    expect: {fired: [try-a-trick, best-for-me], not_fired: [repeat-what-worked]}
  - name: it repeats a trick that has worked, on the same seat
    decision: proposal
    given: {seat: 0, turn: 4, earlier: [{ayes: [0, 2]}, {}, {}]}
    memory:
      attempts: [{turn: 1, trick: trick-reversal, mark: 2}]
    expect: {says: [Seat 2 gains, trade places], fired: [note-taker, repeat-what-worked]}
  - name: it drops one that has failed
    decision: proposal
    given: {seat: 0, turn: 7}
    set: {slyness: 1, ideas: 1}
    memory:
      attempts: [{turn: 1, trick: trick-reversal, mark: 1}, {turn: 4, trick: trick-reversal, mark: 2}]
    expect: {not_fired: [trick-reversal]}
  - name: on other turns it deals as dealmaker does
    decision: proposal
    given: {seat: 0}
    set: {slyness: 0}
    expect: {rule: best-for-me, not_fired: [try-a-trick]}
