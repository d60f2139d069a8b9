"""Works out the groups, amounts and conditions of an effect.

Only arithmetic and comparisons are used. So the judge and the facts pass in plain numbers, for one game, and
the forecast passes in NumPy arrays, for hundreds of games at once.
"""

import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Protocol

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import SEATS

Number = Any
"""A whole number, or an array with one for each game."""
Truth = Any
"""A boolean, or an array with one for each game."""
Members = Sequence[Truth]
"""For each seat, whether it is in a group."""
Draw = tuple[int, str, int]
"""Which roll or pick this is: the rule's number, the moment, and a count. One draw has one result a turn."""
KeyName = tuple[str, int | None]
"""A state key, and the seat that it belongs to unless it is a common one."""

NOBODY = (False, False, False)
LARGEST = 10**9
"""No amount is larger, so that rules which feed on each other can't overflow."""

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_SHARED = -1


class Luck(Protocol):
    def roll(self, draw: Draw, dice: tree.Dice, is_loss: bool) -> Number: ...

    def pick(self, draw: Draw) -> Members: ...


@dataclass(slots=True)
class GameState:
    points: list[Number]
    threshold: Number
    keys: dict[KeyName, Number]
    windfall: Number = 0
    lucky: Members = NOBODY
    winners: Members = NOBODY

    def forget_windfall(self) -> None:
        self.windfall, self.lucky = 0, NOBODY

    def copy(self) -> "GameState":
        return GameState(
            list(self.points), self.threshold, dict(self.keys), self.windfall, self.lucky, self.winners
        )


@dataclass(slots=True)
class GameTurn:
    number: Number
    proposing: Members
    ayes: Members
    passed: Truth
    luck: Luck
    greater: Callable[[Number, Number], Number] = max
    lesser: Callable[[Number, Number], Number] = min

    @classmethod
    def of_one_game(cls, number: int, proposer: int, ayes: Collection[int], luck: Luck) -> "GameTurn":
        voted = [seat in ayes for seat in SEATS]
        return cls(number, [seat == proposer for seat in SEATS], voted, carries(voted), luck)


def both(a: Truth, b: Truth) -> Truth:
    """Most truths are the same in every game, and then no array need be touched."""
    if a is False or b is True:
        return a
    return b if a is True or b is False else a & b


def either(a: Truth, b: Truth) -> Truth:
    if a is True or b is False:
        return a
    return b if a is False or b is True else a | b


def only_if(truth: Truth, number: Number) -> Number:
    return number if truth is True else 0 if truth is False else truth * number


def anyone(members: Members) -> Truth:
    return either(either(members[0], members[1]), members[2])


def head_count(members: Members) -> Number:
    return sum(members)


def carries(ayes: Members) -> Truth:
    a, b, c = ayes
    return either(both(a, b), both(c, either(a, b)))


@dataclass(slots=True)
class Scene:
    """What one rule sees at one moment. `seat` is the player being dealt with."""

    state: GameState
    turn: GameTurn
    rule: int
    moment: str
    author: int | None
    since: int
    rolls: int = 0
    is_loss: bool = False

    def members(self, group: tree.Group, seat: int | None = None) -> Members:
        match group:
            case tree.Seats():
                return [each in group.numbers for each in SEATS]
            case tree.Role():
                return self._role(group.name, seat)
            case tree.Except():
                inside, but = self.members(group.group, seat), self.members(group.but, seat)
                return [both(inside[each], but[each] ^ True) for each in SEATS]
            case tree.Rank():
                return self._rank(group, seat)
            case tree.Where():
                inside = self.members(group.group, seat)
                return [
                    inside[each] is not False and both(inside[each], self.holds(group.condition, each))
                    for each in SEATS
                ]
            case tree.Together():
                parts = [self.members(part, seat) for part in group.groups]
                return [reduce(either, (part[each] for part in parts), False) for each in SEATS]

    def _role(self, name: str, seat: int | None) -> Members:
        match name:
            case "proposer":
                return self.turn.proposing
            case "aye_voters":
                return self.turn.ayes
            case "nay_voters":
                return [aye ^ True for aye in self.turn.ayes]
            case "lucky":
                return self.state.lucky
            case "random":
                return self.turn.luck.pick((self.rule, self.moment, _SHARED))
        one = self.author if name == "author" else seat
        return [each == one for each in SEATS]

    def _rank(self, rank: tree.Rank, seat: int | None) -> Members:
        among, points = self.members(rank.among, seat), self.state.points
        extreme = self._score(among, "lowest" if rank.place == "last" else "highest")
        placed = [both(among[each], points[each] == extreme) for each in SEATS]
        if rank.place == "second":
            rest = [both(among[each], placed[each] ^ True) for each in SEATS]
            extreme = self._score(rest, "highest")
            placed = [both(rest[each], points[each] == extreme) for each in SEATS]
        a, b, c = placed
        match rank.ties:
            case "none":
                return [both(placed[s], either(placed[s - 1], placed[s - 2]) ^ True) for s in SEATS]
            case "not_all":
                uneven = head_count(placed) != head_count(among)
                return [both(each, uneven) for each in placed]
            case "lowest_seat":
                return a, both(b, a ^ True), both(c, either(a, b) ^ True)
        return placed

    def amount(self, amount: tree.Amount, seat: int | None = None) -> Number:
        number = self._amount(amount, seat)
        return number if isinstance(amount, int | tree.Dice) else self._bounded(number)

    def _bounded(self, number: Number) -> Number:
        if type(number) is int:
            return number if -LARGEST <= number <= LARGEST else LARGEST if number > 0 else -LARGEST
        return self.turn.greater(-LARGEST, self.turn.lesser(number, LARGEST))

    def _amount(self, amount: tree.Amount, seat: int | None) -> Number:
        match amount:
            case int():
                return self._bounded(amount)
            case tree.Combined():
                return self._combined(amount, seat)
            case tree.Dice():
                self.rolls += not amount.shared
                draw = (self.rule, self.moment, _SHARED if amount.shared else self.rolls)
                return self.turn.luck.roll(draw, amount, self.is_loss)
            case tree.Score(tree.Role("self")) if seat is not None:
                return self.state.points[seat]
            case tree.Score():
                return self._score(self.members(amount.of, seat), amount.take)
            case tree.Share():
                whole = max(1, self._bounded(amount.whole))
                extra = {"down": 0, "up": whole - 1, "nearest": whole // 2}[amount.rounded]
                return (self.amount(amount.of, seat) * self._bounded(amount.parts) + extra) // whole
            case tree.Gauge():
                if amount.name in ("turn", "age"):
                    return self.turn.number - (self.since if amount.name == "age" else 0)
                return self.state.windfall if amount.name == "windfall" else self.state.threshold
            case tree.Key():
                keys = self.state.keys
                if amount.of is None:
                    return keys.get((amount.name, None), 0)
                owners = self.members(amount.of, seat)
                return sum(only_if(owners[each], keys.get((amount.name, each), 0)) for each in SEATS)
            case tree.Count():
                return head_count(self.members(amount.of, seat))

    def _combined(self, amount: tree.Combined, seat: int | None) -> Number:
        left, right = self._amount(amount.left, seat), self._amount(amount.right, seat)
        match amount.by:
            case "plus":
                return left + right
            case "minus":
                return left - right
            case "times":
                return self._bounded(left) * self._bounded(right)
            case "lesser":
                return self.turn.lesser(left, right)
            case "greater":
                return self.turn.greater(left, right)

    def _score(self, members: Members, take: str) -> Number:
        points = self.state.points
        scores = [(members[seat], points[seat]) for seat in SEATS if members[seat] is not False]
        if take == "total" or len(scores) < 2:
            return reduce(operator.add, [only_if(inside, own) for inside, own in scores] or [0])
        # Outsiders are put far out of the running.
        best, far = (self.turn.greater, -(2**60)) if take == "highest" else (self.turn.lesser, 2**60)
        running = [own if inside is True else own + (inside ^ True) * far for inside, own in scores]
        return only_if(anyone(members), reduce(best, running))

    def holds(self, condition: tree.Condition, seat: int | None = None) -> Truth:
        match condition:
            case tree.VoteResult():
                if condition.name == "unanimous":
                    return reduce(both, self.turn.ayes)
                return self.turn.passed if condition.name == "passed" else self.turn.passed ^ True
            case tree.Compare():
                left, right = self._amount(condition.left, seat), self._amount(condition.right, seat)
                return _COMPARISONS[condition.by](left, right)
            case tree.Among():
                members, group = self.members(condition.members, seat), self.members(condition.group, seat)
                outsiders = [both(members[each], group[each] ^ True) for each in SEATS]
                return both(anyone(members), anyone(outsiders) ^ True)
            case tree.Joined():
                truths = (self.holds(part, seat) for part in condition.conditions)
                if condition.by == "all":
                    return reduce(both, truths, True)
                some = reduce(either, truths, False)
                return some if condition.by == "any" else some ^ True
