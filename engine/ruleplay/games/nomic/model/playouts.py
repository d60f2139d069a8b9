"""Plays hundreds of games to the end at once, on NumPy arrays whose last axis is the game.

Most provisions are steady: what they pay depends on the dice and the votes, but not on the scores. Those are
worked out for all turns at once, and kept. Only the others need the turns played one by one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.evaluation import GameState, KeyName, Number
from ruleplay.games.nomic.model.outlook import Outlook
from ruleplay.games.nomic.model.sampling import GAMES, Course
from ruleplay.games.nomic.model.turn_order import UNNUMBERED, Provision, finish, is_over

Points = NDArray[np.int64]

_MOST_PARTS = 50
"""How much of the rulebook, in nodes of its effects, is played turn by turn. That is about ten rules."""
_EVERY_GAME = np.arange(GAMES)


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
    path, over, states = _play(course, list(_stages(course, live, start)), start.state())
    end = (over | course.time_up()).argmax(axis=0)
    state = _state_at(end, path, states)
    wins = np.empty((len(SEATS), GAMES))
    wins[0], wins[1], wins[2] = finish(provisions, state, course.at_the_end(end))
    shares = wins / wins.sum(axis=0)
    ended = end <= np.arange(len(SEATS))[:, None]
    return Outlook(
        chance=tuple((shares.sum(axis=1) / GAMES).tolist()),
        points=tuple(float(own.sum()) / GAMES for own in state.points),
        won_by=tuple(map(tuple, (np.einsum("tg,sg->ts", ended, shares) / GAMES).tolist())),
        going_on=tuple((1 - ended.sum(axis=1) / GAMES).tolist()),
        turns_left=float(end.sum()) / GAMES,
    )


def _stages(course: Course, provisions: Sequence[Provision], start: _Start) -> Iterator[Provision | Points]:
    """Each provision that must be played, and what each run of the others pays by seat, turn and game."""
    played, parts = set(), 0
    # In a rulebook too long to play in time, the oldest rules pay as if the scores stayed as they are.
    for provision in sorted(provisions, key=lambda p: (not p.is_basic, -p.since)):
        if not provision.is_steady and (
            provision.is_basic or (parts := parts + provision.size) <= _MOST_PARTS
        ):
            played.add(provision)
    # The proposal's own provisions run apart, so that all proposals share what the standing rules pay.
    for (is_played, _), run in groupby(provisions, lambda p: (p in played, p.rule == UNNUMBERED)):
        if is_played:
            yield from run
            continue
        unplayed = tuple(run)
        if all(p.is_steady for p in unplayed):
            yield _paid(course, unplayed, None)
        else:
            # Those that are only estimated are taken to see a unanimous vote, so all forecasts share them.
            yield _paid(course, tuple(p for p in unplayed if p.is_steady), None)
            yield _paid(course._replace(ayes=SEATS), tuple(p for p in unplayed if not p.is_steady), start)


@lru_cache(maxsize=24)
def _paid(course: Course, provisions: tuple[Provision, ...], start: _Start | None) -> Points:
    paid: list[Number] = [0] * len(SEATS)
    for provision in provisions:
        before = (start or _Start((0, 0, 0), 0, ())).state()
        after = before.copy()
        provision.apply(after, course.all_turns(provision.moment))
        paid = [paid[seat] + (after.points[seat] - before.points[seat]) for seat in SEATS]
    by_game = any(np.shape(own)[-1:] == (GAMES,) for own in paid)
    table = np.empty((len(SEATS), course.latest + 1, GAMES if by_game else 1), np.int64)
    table[0], table[1], table[2] = paid
    return table


def _play(
    course: Course, stages: Sequence[Provision | Points], state: GameState
) -> tuple[Points, NDArray[np.bool_], list[GameState]]:
    """The points after each turn, whether the game is then decided, and the state after each turn played.

    A game that is over plays on, as it is cheaper to look up its end afterwards than to hold it still.
    """
    lasts = (stage.last_turn - course.turn for stage in stages if isinstance(stage, Provision))
    played = min(max(lasts, default=-1), course.latest) + 1
    path = np.empty((len(SEATS), course.latest + 1, GAMES), np.int64)
    over = np.ones(path.shape[1:], np.bool_)
    states, done = [], course.time_up()[0]
    for ahead in range(played):
        turn = course.one_turn(ahead)
        state.forget_windfall()
        for stage in stages:
            if not isinstance(stage, Provision):
                state.points = [state.points[seat] + stage[seat, ahead] for seat in SEATS]
            elif turn.number <= stage.last_turn and (ahead or stage.moment != "turn_start"):
                stage.apply(state, turn)
        path[0, ahead], path[1, ahead], path[2, ahead] = state.points
        over[ahead] = is_over(state, np.maximum)
        states.append(state.copy())
        if (done := done | over[ahead]).all():
            return path, over, states
    rest = path[:, played:]
    rest[0], rest[1], rest[2] = state.points
    tables = [stage[:, played:] for stage in stages if not isinstance(stage, Provision)]
    paid = sum(sorted(tables, key=np.size), np.zeros((*rest.shape[:2], 1), np.int64))
    total = np.zeros((len(SEATS), 1), np.int64)
    for ahead in range(rest.shape[1]):
        total = total + paid[:, ahead]
        rest[:, ahead] += total
    over[played:] = rest.max(axis=0) >= state.threshold
    return path, over, states or [state]


def _state_at(end: NDArray[np.intp], path: Points, states: list[GameState]) -> GameState:
    def at_end(values: list[Number]) -> Number:
        if all(value is values[0] for value in values):
            return values[0]
        return np.array([np.broadcast_to(v, GAMES) for v in values])[
            end.clip(max=len(values) - 1), _EVERY_GAME
        ]

    return GameState(
        points=list(path.reshape(len(SEATS), -1).take(end * GAMES + _EVERY_GAME, axis=1)),
        threshold=at_end([state.threshold for state in states]),
        keys={name: at_end([state.keys.get(name, 0) for state in states]) for name in states[-1].keys},
        winners=[at_end([state.winners[seat] for state in states]) for seat in SEATS],
    )
