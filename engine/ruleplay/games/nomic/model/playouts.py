"""Plays hundreds of games to the end at once, on NumPy arrays whose last axis is the game.

Most provisions are steady: what they pay depends on the dice and the votes, but not on the scores. Those are
worked out for all turns at once, and kept. Only the others need the turns played one by one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ruleplay.core.caching import SizedCache
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.evaluation import GameState, GameTurn, KeyName, Members, Number
from ruleplay.games.nomic.model.outlook import Outlook
from ruleplay.games.nomic.model.sampling import GAMES, Course
from ruleplay.games.nomic.model.turn_order import UNNUMBERED, Provision, finish, is_over

Points = NDArray[np.signedinteger[Any]]

_MOST_PARTS = 50
"""How much of the rulebook, in nodes of its effects, is played turn by turn. That is about ten rules."""
_PAID: SizedCache[Points] = SizedCache(8 << 20)
_KEY_BYTES = 4_000
"""About what a provision takes, which a key keeps alive."""
_EVERY_GAME = np.arange(GAMES)
_COUNTDOWN = np.arange(255, 0, -1, dtype=np.uint8)[:, None]
_SIXTHS = np.array([[6 * (who >> seat & 1) // max(1, who.bit_count()) for seat in SEATS] for who in range(8)])
"""Each seat's share of a win, by the set of winners written as bits."""
_ENDINGS = (len(SEATS) + 1) * len(_SIXTHS)
"""A game ends in one of the next three turns or later, with some set of winners."""


@dataclass(frozen=True, slots=True)
class _Start:
    points: tuple[int, ...]
    threshold: int
    keys: tuple[tuple[KeyName, int], ...]

    def state(self) -> GameState:
        return GameState(list(self.points), self.threshold, dict(self.keys))


@lru_cache(maxsize=256)
def play_out(
    course: Course,
    provisions: tuple[Provision, ...],
    points: tuple[int, ...],
    threshold: int,
    keys: tuple[tuple[KeyName, int], ...],
) -> Outlook:
    start = _Start(points, threshold, keys)
    live = [p for p in provisions if p.moment != "game_end" and p.last_turn >= course.turn]
    path, over, states = _play(course, live, start)
    turns = len(over)
    # NumPy finds a column's greatest number far sooner than its first `True`.
    end = turns - ((over | course.time_up()[:turns]) * _COUNTDOWN[-turns:]).max(axis=0).astype(np.intp)
    state = _state_at(end, path, states)
    last_payments = [p for p in provisions if p.moment == "game_end"]
    wins = finish(last_payments, state, course.at_the_end(end) if last_payments else course.one_turn(0))
    return _outlook(end, wins, state.points)


def _outlook(end: NDArray[np.intp], wins: Members, points: Sequence[Number]) -> Outlook:
    endings = np.minimum(end, len(SEATS)) * len(_SIXTHS) + wins[0] + 2 * wins[1] + 4 * wins[2]
    games = np.bincount(endings, minlength=_ENDINGS).reshape(-1, len(_SIXTHS))
    sixths = (games @ _SIXTHS).cumsum(axis=0).tolist()
    *won_by, chance = [tuple([own / (6 * GAMES) for own in by_then]) for by_then in sixths]
    return Outlook(
        chance=chance,
        points=tuple([int(own.sum()) / GAMES for own in points]),
        won_by=tuple(won_by),
        going_on=tuple([1 - sum(by_then) / (6 * GAMES) for by_then in sixths[:-1]]),
        turns_left=int(end.sum()) / GAMES,
    )


def _played(provisions: Sequence[Provision]) -> set[Provision]:
    played, parts = set(), 0
    # In a rulebook too long to play in time, the oldest rules pay as if the scores stayed as they are.
    unsteady = [p for p in provisions if not p.is_steady]
    for provision in sorted(unsteady, key=lambda p: (not p.is_basic, -p.since)):
        if provision.is_basic or (parts := parts + provision.size) <= _MOST_PARTS:
            played.add(provision)
    return played


def _tables(course: Course, provisions: Iterable[Provision], start: _Start) -> list[Points]:
    """All games share what the starting rules pay, and all of a turn's candidates what the later ones do."""
    runs: dict[tuple[bool, bool, bool], list[Provision]] = {}
    for each in provisions:
        runs.setdefault((each.is_steady, not each.since, each.rule == UNNUMBERED), []).append(each)
    tables = []
    for (is_steady, _, _), run in runs.items():
        # Those that are only estimated are taken to see a unanimous vote, so all forecasts share them.
        key = (course, tuple(run), None) if is_steady else (course._replace(ayes=SEATS), tuple(run), start)
        if (table := _PAID.get(key)) is None:
            _PAID.put(key, table := _paid(*key), table.nbytes + _KEY_BYTES * len(run))
        tables.append(table)
    return tables


def _paid(course: Course, provisions: tuple[Provision, ...], start: _Start | None) -> Points:
    """What they have paid by seat, turn and game. Row 0 is before this turn."""
    paid: list[Number] = [0] * len(SEATS)
    for provision in provisions:
        before = (start or _Start((0, 0, 0), 0, ())).state()
        after = before.copy()
        provision.apply(after, course.all_turns(provision.moment))
        paid = [paid[seat] + (after.points[seat] - before.points[seat]) for seat in SEATS]
    table = np.zeros((len(SEATS), course.latest + 2, _width(paid)), np.int64)
    table[0, 1:], table[1, 1:], table[2, 1:] = paid
    if table.shape[-1] < GAMES:
        return _compact(table.cumsum(axis=1))
    # On a wide table this is several times as quick as `cumsum`.
    for row in range(1, course.latest + 1):
        table[:, row + 1] += table[:, row]
    return _compact(table)


def _width(points: Sequence[Number]) -> int:
    """One column serves for all games unless they differ."""
    return GAMES if any(getattr(own, "shape", ())[-1:] == (GAMES,) for own in points) else 1


def _compact(points: Points) -> Points:
    """In a quarter of the memory, if a sum of 16 such would still fit. No forecast adds up so many."""
    return points.astype(np.int16) if np.abs(points).max() < 2**11 else points


def _play(
    course: Course, provisions: Sequence[Provision], start: _Start
) -> tuple[Points, NDArray[np.bool_], list[GameState]]:
    """The points after each turn, whether the game is then decided, and the state after each turn played.

    A game that is over plays on, as it is cheaper to look up its end afterwards than to hold it still.
    """
    state, played = start.state(), _played(provisions)
    # No played provision can tell if these come first, and they are cheapest for one turn alone.
    at_once = [p for p in takewhile(lambda p: p not in played, provisions) if p.moment == "adoption"]
    for provision in at_once:
        provision.apply(state, course.one_turn(0))
    provisions = [p for p in provisions if p not in at_once]

    turns = min(max((p.last_turn - course.turn for p in played), default=-1), course.latest) + 1
    stages: list[Provision | Points] = []
    for is_played, run in groupby(provisions if turns else (), played.__contains__):
        together = list(run)
        stages += together if is_played else _tables(course, together, start)
    path, over = np.empty((len(SEATS), turns, GAMES), np.int64), np.empty((turns, GAMES), np.bool_)
    states, done = [], course.time_up()[0]
    for ahead in range(turns):
        _play_turn(stages, state, course.one_turn(ahead), ahead)
        path[0, ahead], path[1, ahead], path[2, ahead] = state.points
        over[ahead] = is_over(state, np.maximum)
        states.append(state.copy())
        if (done := done | over[ahead]).all():
            return path[:, : ahead + 1], over[: ahead + 1], states

    start_of_rest = np.empty((len(SEATS), 1, _width(state.points)), np.int64)
    start_of_rest[0], start_of_rest[1], start_of_rest[2] = state.points
    rest = _compact(start_of_rest)
    for table in sorted(_tables(course, (p for p in provisions if p not in played), start), key=np.size):
        rest = (rest - table[:, turns : turns + 1] if turns else rest) + table[:, turns + 1 :]
    if rest.shape[1:] != (shape := (course.latest + 1 - turns, GAMES)):
        rest = np.broadcast_to(rest, (len(SEATS), *shape))
    is_decided = rest.max(axis=0) >= state.threshold
    if not turns:
        return rest, is_decided, [state]
    return np.concatenate((path, rest), axis=1), np.concatenate((over, is_decided)), states


def _play_turn(stages: Sequence[Provision | Points], state: GameState, turn: GameTurn, ahead: int) -> None:
    state.forget_windfall()
    for stage in stages:
        if not isinstance(stage, Provision):
            paid = np.subtract(stage[:, ahead + 1], stage[:, ahead], dtype=np.int64)
            state.points = [state.points[seat] + paid[seat] for seat in SEATS]
        elif turn.number <= stage.last_turn and (ahead or stage.moment != "turn_start"):
            stage.apply(state, turn)


def _state_at(end: NDArray[np.intp], path: Points, states: list[GameState]) -> GameState:
    def at_end(values: list[Number]) -> Number:
        if len(values) == 1 or all(value is values[0] for value in values):
            return values[0]
        return np.array([np.broadcast_to(v, GAMES) for v in values])[
            end.clip(max=len(values) - 1), _EVERY_GAME
        ]

    return GameState(
        points=list(path.reshape(len(SEATS), -1).take(end * GAMES + _EVERY_GAME, axis=1).astype(np.int64)),
        threshold=at_end([state.threshold for state in states]),
        keys={name: at_end([state.keys.get(name, 0) for state in states]) for name in states[-1].keys},
        winners=[at_end([state.winners[seat] for state in states]) for seat in SEATS],
    )
