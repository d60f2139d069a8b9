import pytest

from ruleplay.games.nomic.referee.judge import Judge

ALL = (0, 1, 2)


def bare_judge(points=(10, 10, 10)):
    """A judge with no dice left in its rulebook."""
    judge = Judge(1)
    judge.rule(1, 0, "Repeal Rule 202. Repeal Rule 204.", ALL)
    judge.state.points = list(points)
    return judge


def test_a_pass_pays_the_adoption_roll_the_aye_bonus_and_a_windfall():
    rolls = set()
    for seed in range(60):
        judge = Judge(seed)
        _, dice = judge.rule(1, 0, "This rule has no effect on points.", (0, 1))
        d6, d12 = dice.rolled
        extra = [now - before for now, before in zip(judge.points, (13 + d6["total"], 11, 10), strict=True)]
        assert sorted(extra) == [0, 0, d12["total"]]
        rolls.add(d6["total"])
    assert rolls == {1, 2, 3, 4, 5, 6}


def test_a_failure_costs_a_point_and_enacts_nothing():
    judge = Judge(3)
    _, dice = judge.rule(1, 0, "Seat 0 gains 20 points.", (0,))
    assert sum(judge.points) == 29 + dice.rolled[0]["total"]
    assert 301 not in judge.book.texts


@pytest.mark.parametrize(
    ("text", "after_enacting", "after_a_failed_turn"),
    [
        ("Seat 2 gains 4 points.", [20, 10, 19], [20, 10, 19]),
        ("Transfer 3 points from Seat 0 to Seat 1.", [17, 13, 15], [17, 13, 15]),
        (
            "At the end of each turn, every player below the leader gains 2 points.",
            [20, 12, 17],
            [20, 14, 19],
        ),
        (
            "At the end of each turn, the player with the fewest points gains 6 points.",
            [20, 16, 15],
            [20, 16, 21],
        ),
        ("At the end of each turn, I gain 1 point.", [20, 11, 15], [20, 12, 15]),
        ("At the end of each full round, every player gains 1 point.", [20, 10, 15], [21, 11, 16]),
        ("When a proposal fails, its proposer loses 5 points.", [20, 10, 15], [20, 10, 10]),
        ("When the game ends, Seat 1 gains 9 points.", [20, 10, 15], [20, 10, 15]),
    ],
)
def test_each_rule_pays_whom_and_when_it_says(text, after_enacting, after_a_failed_turn):
    judge = bare_judge((20, 10, 15))
    judge.rule(2, 1, text, ALL)
    assert judge.points == after_enacting
    judge.rule(3, 2, "", ())
    assert judge.points == after_a_failed_turn


def test_a_tie_for_last_place_is_paid_as_the_text_says():
    for tie_clause, expected in [("", [20, 13, 13]), ("If there is a tie, no one gains.", [20, 10, 10])]:
        judge = bare_judge((20, 10, 10))
        judge.rule(2, 1, f"Each turn, the player with the fewest points gains 3 points. {tie_clause}", ALL)
        assert judge.points == expected


def test_an_amendment_replaces_the_old_payment():
    judge = bare_judge()
    judge.rule(2, 1, "At the end of each turn, Seat 1 gains 2 points.", ALL)
    number = max(judge.book.texts)
    judge.rule(3, 2, f'In Rule {number}, replace "2 points" with "5 points".', ALL)
    assert judge.points == [10, 17, 10]
    judge.rule(4, 0, f"Repeal Rule {number}.", ALL)
    assert judge.points == [10, 17, 10]


def test_an_immutable_rule_stays():
    judge = bare_judge()
    judge.rule(2, 1, "Repeal Rule 102. Seat 1 gains 5 points.", ALL)
    assert 102 in judge.book.texts
    assert judge.points == [10, 10, 10]


def test_a_lowered_threshold_ends_the_game():
    judge = bare_judge((20, 10, -4))
    judge.rule(2, 1, "Set victory_points to 20.", ALL)
    assert judge.decided
    assert judge.finish(2, 1) == ([20, 10, 0], [0])


def test_last_payments_count_before_the_winner_is_named_at_the_last_turn():
    judge = bare_judge((20, 10, 15))
    judge.rule(2, 1, "When the game ends, Seat 2 gains 5 points.", ALL)
    assert judge.finish(12, 2) == ([20, 10, 20], [0, 2])


def test_an_unreliable_judge_pays_late_or_never():
    paid = set()
    for seed in range(12):
        judge, totals = Judge(seed, unreliable=1), []
        for turn, text, ayes in [(1, "Immediately, Seat 2 gains 100 points.", (0, 1)), (2, "", ())]:
            judge.rule(turn, turn - 1, text, ayes)
            totals.append(judge.points[2] > 100)
        paid.add(tuple(totals))
    assert paid == {(False, False), (False, True)}
