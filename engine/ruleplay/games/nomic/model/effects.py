"""What a clause orders, as a small tree: at a moment, within a window, on a condition, an action.

Amounts, groups and conditions nest freely. `SELF` is the player being dealt with: the one whom `Pay` or
`Adjust` changes, the giver in a `Transfer`, or the one whom `Where` is testing.

The effects of one text at one moment all see the scores as they stood before the first of them, until one
is marked `then`. Different rules take effect one after another, oldest first.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ruleplay.kit import cached_property

SEATS = (0, 1, 2)

Moment = Literal["turn_start", "vote", "adoption", "windfall", "turn_end", "game_end"]
"""In the order of a turn. A new rule has missed the start and the vote of the turn that adopts it."""
Ties = Literal["all", "none", "not_all", "lowest_seat"]
Term = Literal["proposer_points", "proposer_die", "aye_points", "failure_cost", "windfall_die"]


# Groups of players


@dataclass(frozen=True, slots=True)
class Seats:
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Role:
    """`proposer` is each turn's own, and `author` whoever proposed this text. `lucky` gets the windfall."""

    name: Literal["proposer", "author", "aye_voters", "nay_voters", "lucky", "random", "self"]


EVERYONE = Seats(SEATS)
SELF = Role("self")
PROPOSER = Role("proposer")


@dataclass(frozen=True, slots=True)
class Rank:
    """Whoever holds a place by points. `not_all` names nobody if all are level."""

    place: Literal["first", "second", "last"]
    ties: Ties = "all"
    among: Group = EVERYONE


@dataclass(frozen=True, slots=True)
class Except:
    group: Group
    but: Group


@dataclass(frozen=True, slots=True)
class Together:
    groups: tuple[Group, ...]


@dataclass(frozen=True, slots=True)
class Where:
    group: Group
    condition: Condition


Group = Seats | Role | Rank | Except | Together | Where
OTHER_AYE_VOTERS = Except(Role("aye_voters"), PROPOSER)


# Amounts, which are whole numbers


@dataclass(frozen=True, slots=True)
class Dice:
    """Rolled for each player apart, unless `shared`: then the whole text has one such roll at that moment."""

    count: int
    sides: int
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Gauge:
    """`age` is 0 in the turn of adoption. `windfall` is this turn's, as the rules so far have left it."""

    name: Literal["turn", "age", "threshold", "windfall"]


@dataclass(frozen=True, slots=True)
class Score:
    """The group's points, or 0 if it is empty. As the target of `Adjust`, each member's own."""

    of: Group = SELF
    take: Literal["highest", "lowest", "total"] = "highest"


@dataclass(frozen=True, slots=True)
class Key:
    """A state key, 0 until it is set: a common one, or else the total of the group's own."""

    name: str
    of: Group | None = None


@dataclass(frozen=True, slots=True)
class Count:
    of: Group


@dataclass(frozen=True, slots=True)
class Combined:
    """`lesser` is "at most", and `greater` is "at least"."""

    left: Amount
    by: Literal["plus", "minus", "times", "lesser", "greater"]
    right: Amount


@dataclass(frozen=True, slots=True)
class Share:
    """`parts` in `whole` of an amount. "1 for every full 4" is 1 part in 4, rounded down."""

    of: Amount
    parts: int
    whole: int
    rounded: Literal["down", "up", "nearest"] = "down"


Amount = int | Dice | Gauge | Score | Key | Count | Combined | Share


# Conditions


@dataclass(frozen=True, slots=True)
class Compare:
    left: Amount
    by: Literal["<", "<=", "==", "!=", ">=", ">"]
    right: Amount


@dataclass(frozen=True, slots=True)
class VoteResult:
    """How this turn's vote went."""

    name: Literal["passed", "failed", "unanimous"]


@dataclass(frozen=True, slots=True)
class Among:
    """The first group has members, and every one of them is in the second."""

    members: Group
    group: Group


@dataclass(frozen=True, slots=True)
class Joined:
    by: Literal["all", "any", "none"]
    conditions: tuple[Condition, ...]


Condition = Compare | VoteResult | Among | Joined


# Actions


@dataclass(frozen=True, slots=True)
class Pay:
    """Each member gains the amount, or loses it. With `split` they share it, rounded down."""

    to: Group
    amount: Amount
    loses: bool = False
    split: bool = False


@dataclass(frozen=True, slots=True)
class Transfer:
    """Each giver pays the amount to each taker but itself. With `split` they share it, rounded down."""

    giver: Group
    taker: Group
    amount: Amount
    split: bool = False


@dataclass(frozen=True, slots=True)
class Adjust:
    """Changes scores, a state key, the threshold or this turn's windfall."""

    target: Score | Key | Gauge
    how: Literal["set", "add", "subtract", "at_least", "at_most"]
    amount: Amount


@dataclass(frozen=True, slots=True)
class Swap:
    """Two players exchange scores. Nothing happens unless each group is one player."""

    one: Group
    other: Group


@dataclass(frozen=True, slots=True)
class Redirect:
    """This turn's windfall goes to the group, unless that is empty. Its members share it, rounded down."""

    to: Group


@dataclass(frozen=True, slots=True)
class Amend:
    """Changes a number in Rule 202 or 204, on adoption. A die is given by its sides, and 0 removes it."""

    term: Term
    how: Literal["set", "add"]
    number: int


@dataclass(frozen=True, slots=True)
class Win:
    """The game ends with this turn, and the group wins. Nothing happens if it is empty."""

    who: Group


Action = Pay | Transfer | Adjust | Swap | Redirect | Amend | Win


@dataclass(frozen=True, slots=True)
class Window:
    """The turns in which an effect holds. Both ends count, and the turn of adoption has the age 0."""

    first_age: int = 0
    last_age: int | None = None
    first_turn: int | None = None
    last_turn: int | None = None
    every: int = 1
    remainder: int = 0
    """Only turns whose number, divided by `every`, leaves this."""
    times: int | None = None
    """It lapses once its condition has held this often."""


ALWAYS = Window()


@dataclass(frozen=True)
class Effect:
    """Texts with the same order share one of these, and so all that is worked out from it."""

    moment: Moment
    action: Action
    condition: Condition | None = None
    window: Window = ALWAYS
    then: bool = False
    """It sees what the text's earlier effects did at this moment."""
    phrasing: str = field(default="", compare=False)
    """The words that give its timing, in lower case."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.moment, self.action, self.condition, self.window, self.then))

    @cached_property
    def parts(self) -> tuple[object, ...]:
        return tuple(parts_of((self.action, self.condition)))

    @cached_property
    def seats(self) -> frozenset[int]:
        """Those that it names by number."""
        groups = (part for part in self.parts if isinstance(part, Seats) and part != EVERYONE)
        return frozenset(seat for group in groups for seat in group.numbers)


def points_and_dice(amount: Amount) -> tuple[int, int, int] | None:
    """The fixed points, the number of dice and their sides, if the amount has nothing else."""
    match amount:
        case int():
            return amount, 0, 0
        case Dice(count, sides):
            return 0, count, sides
        case Combined(int(points), "plus", Dice() as dice) | Combined(Dice() as dice, "plus", int(points)):
            return points, dice.count, dice.sides
    return None


def seats_named(effects: tuple[Effect, ...]) -> tuple[int, ...]:
    return tuple(sorted({seat for effect in effects for seat in effect.seats}))


def parts_of(tree: object) -> Iterator[object]:
    """A node and every node under it."""
    if isinstance(tree, tuple):
        for each in tree:
            yield from parts_of(each)
    elif names := getattr(tree, "__match_args__", None):
        yield tree
        for name in names:
            if not isinstance(part := getattr(tree, name), int | str | None):
                yield from parts_of(part)


def key_name(word: str) -> str:
    """A state key's name is the same in the singular and the plural."""
    return word.lower().removesuffix("s")
