from random import Random

import pytest

from ruleplay.games.nomic.model.forecast import forecast_fail, forecast_pass
from ruleplay.games.nomic.model.position import Position, Proposal
from ruleplay.games.nomic.model.rulebook import Rulebook
from ruleplay.games.nomic.referee.judge import Judge

CATCH_UP = "At the end of each turn, every player below the leader gains 3 points."


def position(turn=1, points=(10, 10, 10)):
    return Position(turn, (turn - 1) % 3, points, 40, Rulebook.published(), 15)


def play_out(seed, start, text, ayes, support):
    """The referee's judge, under the play that the forecast assumes."""
    judge, random = Judge(seed), Random(seed)
    judge.state.points = list(start.points)
    for turn in range(start.turn, random.randint(max(10, start.turn), 15) + 1):
        proposer = (turn - 1) % 3
        judge.rule(turn, proposer, text, ayes)
        if judge.decided:
            break
        text, ayes = "", [s for s in range(3) if s == turn % 3 or random.random() < support]
    return judge.finish(turn, proposer)


@pytest.mark.parametrize(
    ("start", "text", "ayes", "support"),
    [
        (position(4, (25, 14, 20)), CATCH_UP, (0, 1), 0.3),
        (position(8, (30, 24, 33)), "Seat 1 gains 6 points and Seat 0 gains 9 points.", (0, 1), 0),
        (
            position(11, (20, 24, 18)),
            "When the game ends, the last-placed player gains 8 points.",
            (1, 2),
            0.6,
        ),
        (position(6, (28, 22, 25)), "Seat 2 gains 20 points.", (2,), 0.5),
    ],
)
def test_the_forecast_agrees_with_the_judge(start, text, ayes, support):
    games = [play_out(seed, start, text, ayes, support) for seed in range(1000)]
    if len(ayes) > 1:
        outlook = forecast_pass(Proposal(text, start), ayes, support, 10)
    else:
        outlook = forecast_fail(start, support, 10)
    for seat in range(3):
        won = sum((seat in winners) / len(winners) for _, winners in games) / len(games)
        assert outlook.chance[seat] == pytest.approx(won, abs=0.05)
        assert outlook.points[seat] == pytest.approx(sum(s[seat] for s, _ in games) / len(games), abs=1)
    assert sum(outlook.chance) == pytest.approx(1)


def test_a_sure_win_is_sure_however_large_the_numbers():
    start = position(points=(10**12, 10, 10))
    outlook = forecast_pass(Proposal("Seat 1 gains 9999 points.", start), (0, 1), 0.2, 10)
    assert outlook.won_by[0] == outlook.chance == (1, 0, 0)
    assert outlook.points[1] == pytest.approx(10010 + 6.5 / 3, abs=0.01)
    assert outlook.going_on == (0, 0, 0)


def test_a_declared_winner_wins():
    assert forecast_pass(Proposal("Seat 2 wins the game.", position()), (0, 2), 0.2, 10).chance == (0, 0, 1)


def test_the_game_ends_by_its_last_turn():
    assert forecast_fail(position(15, (30, 10, 10)), 0.2, 10).won_by[0] == (1, 0, 0)


def test_one_aye_passes_nothing():
    with pytest.raises(ValueError, match="can't pass"):
        forecast_pass(Proposal(CATCH_UP, position()), (0, 0), 0.2, 10)
