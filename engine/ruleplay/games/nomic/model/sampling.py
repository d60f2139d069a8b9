"""The fixed dice and votes of the games that a forecast plays, so that one position gives one forecast."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ruleplay.games.nomic.model.effects import SEATS, Dice, Moment
from ruleplay.games.nomic.model.evaluation import LARGEST, Draw, GameTurn, Members, Number, carries
from ruleplay.games.nomic.model.turn_order import NEVER_ENDS

# Each set of dice is played three times, with the random seat moved on by one, so that no seat is luckier.
_DICE_SETS = 216
GAMES = _DICE_SETS * len(SEATS)
_MOST_DICE = 4
_DECKS = 251


class Course(NamedTuple):
    """The turns to come. `earliest` and `latest` say how many there may be after this one."""

    turn: int
    proposer: int
    ayes: tuple[int, ...]
    support: float
    earliest: int
    latest: int
    naysayer: int | None = None
    """A seat that votes nay on every later proposal, even its own."""

    def all_turns(self, moment: Moment) -> GameTurn:
        """Its arrays have a row for each turn. This turn's start is past, so no window is open for it."""
        turns = _all_turns(self)
        if moment == "turn_start":
            return replace(turns, number=np.where(turns.number > self.turn, turns.number, -2 * NEVER_ENDS))
        return turns

    def one_turn(self, ahead: int) -> GameTurn:
        return _one_turn(self, ahead)

    def at_the_end(self, ahead: NDArray[np.intp]) -> GameTurn:
        """Each game's last turn, of whose vote nothing is remembered."""
        return _turn(self, ahead, [False] * len(SEATS), _SampledLuck(self.latest + 1, 0))

    def time_up(self) -> NDArray[np.bool_]:
        return _time_up(self.earliest, self.latest)


@dataclass(frozen=True, slots=True)
class _SampledLuck:
    turns: int
    ahead: int | slice

    def roll(self, draw: Draw, dice: Dice, is_loss: bool) -> Number:
        return _rolls(draw, min(dice.count, LARGEST), min(dice.sides, LARGEST), self.turns)[self.ahead]

    def pick(self, draw: Draw) -> Members:
        return list(_picks(draw, self.turns)[:, self.ahead])


def _turn(course: Course, ahead: Number, ayes: Members, luck: _SampledLuck) -> GameTurn:
    proposer = (course.proposer + ahead) % len(SEATS)
    proposing = [proposer == seat for seat in SEATS]
    return GameTurn(course.turn + ahead, proposing, ayes, carries(ayes), luck, _greater, _lesser)


def _greater(a: Number, b: Number) -> Number:
    return max(a, b) if type(a) is type(b) is int else np.maximum(a, b)


def _lesser(a: Number, b: Number) -> Number:
    return min(a, b) if type(a) is type(b) is int else np.minimum(a, b)


@lru_cache(maxsize=64)
def _all_turns(course: Course) -> GameTurn:
    turns = course.latest + 1
    ahead = np.arange(turns)[:, None]
    ayes = []
    for seat in SEATS:
        proposes = (course.proposer + ahead) % len(SEATS) == seat
        ayes.append((_backs(seat, course.support, turns) | proposes) & (seat != course.naysayer))
        ayes[seat][0] = seat in course.ayes
    return _turn(course, ahead, ayes, _SampledLuck(turns, slice(None)))


@lru_cache(maxsize=256)
def _one_turn(course: Course, ahead: int) -> GameTurn:
    ayes = [_all_turns(course).ayes[seat][ahead] if ahead else seat in course.ayes for seat in SEATS]
    return _turn(course, ahead, ayes, _SampledLuck(course.latest + 1, ahead))


@lru_cache(maxsize=64)
def _backs(seat: int, support: float, turns: int) -> NDArray[np.bool_]:
    """A greater `support` only adds games in which the seat votes aye."""
    return _draws(f"vote {seat}", turns) + 0.5 < support * _DICE_SETS


@lru_cache(maxsize=64)
def _time_up(earliest: int, latest: int) -> NDArray[np.bool_]:
    share = (np.arange(latest + 1)[:, None] + 1 - earliest) / (latest + 1 - earliest)
    return _draws("last turn", 1) + 0.5 < share * _DICE_SETS


@lru_cache(maxsize=1)
def _decks() -> NDArray[np.int64]:
    """Each holds every number below _DICE_SETS once, so that each face of a die comes up equally often."""
    noise = np.frombuffer(Random(0).randbytes(4 * _DECKS * _DICE_SETS), "<u4")
    return np.tile(noise.reshape(_DECKS, -1).argsort(kind="stable"), len(SEATS))


def _draws(label: str, turns: int) -> NDArray[np.int64]:
    """A deck for each turn, cut at a place of the label's own, so that no two labels go together."""
    random = Random(label)
    first, cut = random.randrange(_DECKS), random.randrange(_DICE_SETS)
    return np.roll(_decks()[(first + np.arange(turns)) % _DECKS], cut, axis=1)


@lru_cache(maxsize=64)
def _rolls(draw: Draw, count: int, sides: int, turns: int) -> Any:
    rolled = min(count, _MOST_DICE)
    total = np.full((turns, GAMES), (count - rolled) * (sides + 1) // 2)
    for die in range(rolled):
        total += 1 + _draws(f"{draw[0]} {draw[2]} {die}", turns) * sides // _DICE_SETS
    return total


@lru_cache(maxsize=64)
def _picks(draw: Draw, turns: int) -> NDArray[np.bool_]:
    lucky = (_draws(f"pick {draw[0]}", turns) + np.arange(GAMES) // _DICE_SETS) % len(SEATS)
    return np.array([lucky == seat for seat in SEATS])
