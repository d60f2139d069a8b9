"""The evaluator on hand-made and on random trees, with no grammar in between."""

from random import Random
from types import SimpleNamespace

import pytest

from ruleplay.games.nomic.model import effects as t
from ruleplay.games.nomic.model.dice import FixedLuck
from ruleplay.games.nomic.model.effects import EVERYONE, SEATS, SELF, Effect, Window
from ruleplay.games.nomic.model.evaluation import GameState, GameTurn
from ruleplay.games.nomic.model.playouts import play_out
from ruleplay.games.nomic.model.rulebook import Rulebook
from ruleplay.games.nomic.model.sampling import GAMES, Course
from ruleplay.games.nomic.model.turn_order import (
    AFTER_THE_DEBATE,
    UNNUMBERED,
    finish,
    in_order,
    is_over,
    play_turn,
    provisions_of,
)

ZERO, ONE, TWO = (t.Seats((seat,)) for seat in SEATS)
LEADER, LAST, LUCKY, WINDFALL = t.Rank("first"), t.Rank("last"), t.Role("lucky"), t.Gauge("windfall")
GAP = t.Combined(t.Score(EVERYONE), "minus", t.Score())
POT = t.Key("pot")
STARTING = {rule.id: rule.provisions for rule in Rulebook.published().rules}


def played(*effects, points=(20, 10, 15), turns=1, windfall=False):
    """The points after each turn from turn 4, which adopts the effects. Any windfall is 12, to Seat 0."""
    provisions = in_order([*STARTING[204] * windfall, *provisions_of(301, effects, 0, 4)])
    state, history = GameState(list(points), 99, {}), []
    for number in range(4, 4 + turns):
        turn = GameTurn.of_one_game(number, (number - 1) % 3, (0, 1), FixedLuck(best=True, lucky=0))
        play_turn(provisions, state, turn, "turn_start", *AFTER_THE_DEBATE)
        history.append(list(state.points))
    return history


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (t.Pay(EVERYONE, t.Share(GAP, 1, 2)), [20, 15, 17]),
        (t.Pay(EVERYONE, t.Share(GAP, 1, 2, "up")), [20, 15, 18]),
        (t.Pay(EVERYONE, t.Combined(GAP, "lesser", 7)), [20, 17, 20]),
        (t.Pay(t.Except(EVERYONE, LEADER), 7, split=True), [20, 13, 18]),
        (t.Pay(t.Rank("second"), t.Count(t.Role("aye_voters")), loses=True), [20, 10, 13]),
        (t.Pay(t.Rank("last", among=t.Seats((0, 2))), 1), [20, 10, 16]),
        (
            t.Pay(t.Where(EVERYONE, t.Compare(t.Score(), ">", t.Score(t.Except(EVERYONE, SELF)))), 1),
            [21, 10, 15],
        ),
        (t.Transfer(LEADER, EVERYONE, 2), [16, 12, 17]),
        (t.Transfer(ZERO, t.Seats((1, 2)), t.Share(t.Score(), 25, 100), split=True), [15, 12, 17]),
        (t.Transfer(t.Role("nay_voters"), t.Role("author"), t.Dice(2, 4)), [28, 10, 7]),
        (t.Adjust(t.Score(EVERYONE), "set", t.Share(t.Score(EVERYONE, "total"), 1, 3)), [15, 15, 15]),
        (t.Adjust(t.Score(EVERYONE), "at_least", 12), [20, 12, 15]),
        (t.Adjust(t.Score(EVERYONE), "at_most", 12), [12, 10, 12]),
        (t.Swap(LEADER, LAST), [10, 20, 15]),
        (t.Swap(LEADER, t.Seats((1, 2))), [20, 10, 15]),
    ],
)
def test_an_action_moves_the_points_that_it_says(action, expected):
    assert played(Effect("adoption", action)) == [expected]


@pytest.mark.parametrize(
    ("ties", "two_tied", "all_tied"),
    [
        ("all", [9, 6, 6], [6, 6, 6]),
        ("none", [9, 5, 5], [5, 5, 5]),
        ("not_all", [9, 6, 6], [5, 5, 5]),
        ("lowest_seat", [9, 6, 5], [6, 5, 5]),
    ],
)
def test_a_tie_is_settled_as_the_rank_says(ties, two_tied, all_tied):
    effect = Effect("adoption", t.Pay(t.Rank("last", ties), 1))
    assert played(effect, points=(9, 5, 5)) + played(effect, points=(5, 5, 5)) == [two_tied, all_tied]


@pytest.mark.parametrize(
    ("moment", "window", "condition", "paid"),
    [
        ("turn_end", Window(), None, [1, 2, 3, 4, 5]),
        ("turn_start", Window(), None, [0, 1, 2, 3, 4]),
        ("vote", Window(times=2), None, [0, 1, 2, 2, 2]),
        ("turn_end", Window(1, 2), None, [0, 1, 2, 2, 2]),
        ("turn_end", Window(first_turn=6, last_turn=6), None, [0, 0, 1, 1, 1]),
        ("turn_end", Window(every=2, remainder=1, times=1), None, [0, 1, 1, 1, 1]),
        ("vote", Window(times=1), t.Among(t.Role("proposer"), t.Seats((0, 2))), [0, 0, 1, 1, 1]),
    ],
)
def test_an_effect_pays_only_within_its_window(moment, window, condition, paid):
    history = played(Effect(moment, t.Pay(ONE, 1), condition, window), turns=5)
    assert [points[1] - 10 for points in history] == paid


def test_a_texts_effects_see_the_same_scores_until_one_comes_after():
    first = Effect("adoption", t.Pay(LAST, 6))
    assert played(first, Effect("adoption", t.Pay(LAST, 1))) == [[20, 17, 15]]
    assert played(first, Effect("adoption", t.Pay(LAST, 1), then=True)) == [[20, 16, 16]]


def test_a_pot_fills_and_pays_out():
    is_full = t.Compare(POT, ">=", 8)
    history = played(
        Effect("turn_end", t.Adjust(POT, "add", 5)),
        Effect("turn_end", t.Pay(t.Seats((1, 2)), POT, split=True), is_full, then=True),
        Effect("turn_end", t.Adjust(POT, "set", 0), is_full),
        turns=3,
    )
    assert history == [[20, 10, 15], [20, 15, 20], [20, 15, 20]]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (Effect("windfall", t.Adjust(WINDFALL, "at_most", 5)), [25, 10, 15]),
        (Effect("windfall", t.Redirect(t.Seats((1, 2)))), [20, 16, 21]),
        (Effect("windfall", t.Transfer(LUCKY, ONE, t.Share(WINDFALL, 1, 2))), [26, 16, 15]),
        (Effect("turn_end", t.Pay(LAST, t.Score(LEADER))), [32, 42, 15]),
    ],
)
def test_the_windfall_can_be_changed_and_is_paid_before_the_turns_end(effect, expected):
    assert played(effect, windfall=True) == [expected]


class Trees(Random):
    def group(self, depth):
        plain = [t.Seats(tuple(sorted(self.sample(SEATS, self.randint(1, 3))))), SELF, LUCKY]
        plain += map(t.Role, ("proposer", "author", "aye_voters", "nay_voters", "random"))
        if not depth or self.random() < 0.5:
            return self.choice(plain)
        one, other = self.group(depth - 1), self.group(depth - 1)
        rank = t.Rank(self.choice(["first", "second", "last"]), self.choice(t.Ties.__args__), one)
        where = t.Where(one, self.condition(depth - 1))
        return self.choice([rank, where, t.Except(one, other), t.Together((one, other))])

    def amount(self, depth):
        gauge = t.Gauge(self.choice(["turn", "age", "threshold", "windfall"]))
        if not depth or self.random() < 0.4:
            return self.choice([2, 5, 10**30, t.Dice(2, 6, shared=True), gauge, POT])
        group, one, other = self.group(depth - 1), self.amount(depth - 1), self.amount(depth - 1)
        combined = t.Combined(one, self.choice(["plus", "minus", "times", "lesser", "greater"]), other)
        score = t.Score(group, self.choice(["highest", "lowest", "total"]))
        return self.choice([combined, score, t.Share(one, 2, 3, "up"), t.Count(group), t.Key("own", group)])

    def condition(self, depth):
        compare = t.Compare(self.amount(depth), self.choice(["<", "==", ">="]), self.amount(depth))
        vote = t.VoteResult(self.choice(["passed", "failed", "unanimous"]))
        joined = t.Joined(self.choice(["all", "any", "none"]), (compare, vote))
        return self.choice([compare, vote, joined, t.Among(self.group(depth), self.group(depth))])

    def effect(self):
        one, other, amount, coin = self.group(1), self.group(1), self.amount(1), self.random() < 0.5
        target = self.choice([t.Score(one), POT, t.Key("own", one), WINDFALL, t.Gauge("threshold")])
        adjust = t.Adjust(target, self.choice(["set", "add", "subtract", "at_least", "at_most"]), amount)
        actions = [
            t.Pay(one, amount, coin, self.random() < 0.3),
            t.Transfer(one, other, amount, coin),
            adjust,
        ]
        action = self.choice([*actions * 3, t.Swap(one, other), t.Redirect(one), t.Win(one)])
        window = self.choice([Window(), Window(), Window(1, 1), Window(every=2), Window(times=1)])
        condition = self.choice([None, self.condition(1)])
        return Effect(self.choice(t.Moment.__args__), action, condition, window, self.random() < 0.3)


def in_one_game(turn, game):
    """The forecast's votes and dice for one of its games, as plain numbers."""

    def own(value):
        return value if isinstance(value, int) else value.flat[game % value.size].item()

    luck = SimpleNamespace(
        roll=lambda *asked: own(turn.luck.roll(*asked)), pick=lambda draw: [*map(own, turn.luck.pick(draw))]
    )
    return GameTurn(turn.number, turn.proposing, [*map(own, turn.ayes)], own(turn.passed), luck)


@pytest.mark.parametrize("seed", range(12))
def test_the_forecast_is_the_mean_of_its_games_played_one_by_one(seed):
    trees = Trees(seed)
    rules = [provisions_of(301 + n, (trees.effect(), trees.effect()), n, 12 + n) for n in range(2)]
    assert_the_forecast_is_the_mean([*rules[0], *rules[1]], 45)


@pytest.mark.parametrize("size", [600, 2_000, 11_000, 10**9])
def test_no_sum_is_too_large_for_the_forecast(size):
    payments = [Effect(moment, t.Pay(t.Seats((0,)), size)) for moment in ("adoption", "turn_end")]
    rules = (provisions_of(number, tuple(payments), 0, 13) for number in (301, UNNUMBERED))
    assert_the_forecast_is_the_mean([each for rule in rules for each in rule], 7 * size)


def assert_the_forecast_is_the_mean(added, threshold):
    course = Course(13, 0, (0, 2), 0.3, 0, 2)
    provisions = in_order([*STARTING[202], *STARTING[204], *added])
    chance, points = [0.0] * 3, [0.0] * 3
    for game in range(GAMES):
        state = GameState([22, 18, 25], threshold, {})
        for ahead in range(3):
            turn = in_one_game(course.one_turn(ahead), game)
            play_turn(provisions, state, turn, *["turn_start"] * bool(ahead), *AFTER_THE_DEBATE)
            if is_over(state, max) or course.time_up()[ahead, game]:
                break
        wins = finish(provisions, state, in_one_game(course.at_the_end(ahead), game))
        for seat in SEATS:
            chance[seat] += wins[seat] / sum(wins) / GAMES
            points[seat] += state.points[seat] / GAMES
    outlook = play_out(course, provisions, (22, 18, 25), threshold, ())
    assert (outlook.chance, outlook.points) == (pytest.approx(chance), pytest.approx(points))
