"""The plainest effects as flat records: when, whom and how much. Packs and `ruleplay parse` see these."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Literal

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import ALWAYS, EVERYONE, SEATS, Effect, Ties
from ruleplay.kit import Fact

When = Literal["now", "each_turn", "own_turn", "each_round", "on_pass", "on_unanimous", "on_fail", "game_end"]
Who = Literal[
    "everyone",
    "seat",
    "proposer",
    "non_proposers",
    "author",
    "non_authors",
    "aye_voters",
    "other_aye_voters",
    "nay_voters",
    "leader",
    "last",
    "below_leader",
    "random",
    "other",
]

PROPOSER = tree.Role("proposer")
OTHER_AYE_VOTERS = tree.Except(tree.Role("aye_voters"), PROPOSER)
_EACH_ROUND = tree.Window(every=len(SEATS))
_GROUPS: dict[tree.Group, Who] = {
    EVERYONE: "everyone",
    PROPOSER: "proposer",
    tree.Except(EVERYONE, PROPOSER): "non_proposers",
    tree.Role("author"): "author",
    tree.Except(EVERYONE, tree.Role("author")): "non_authors",
    tree.Role("aye_voters"): "aye_voters",
    OTHER_AYE_VOTERS: "other_aye_voters",
    tree.Role("nay_voters"): "nay_voters",
    tree.Except(EVERYONE, tree.Rank("first")): "below_leader",
    tree.Role("random"): "random",
}
_TIMINGS: dict[tuple[tree.Moment, tree.Condition | None], When] = {
    ("adoption", None): "now",
    ("turn_start", None): "each_turn",
    ("turn_end", None): "each_turn",
    ("vote", tree.VoteResult("passed")): "on_pass",
    ("vote", tree.VoteResult("unanimous")): "on_unanimous",
    ("vote", tree.VoteResult("failed")): "on_fail",
    ("game_end", None): "game_end",
}
_ONE_PLAYER = ("seat", "proposer", "author", "leader", "last")


@dataclass(frozen=True, slots=True)
class PointChange:
    """Points that each member of a group gains or loses. A transfer is two of these."""

    when: Annotated[When, Fact("When it pays. `own_turn` pays only the seat whose turn it is", "each_turn")]
    who: Annotated[
        Who,
        Fact("Whom it pays. `proposer` is each turn's own; `author` is whoever proposed this rule", "last"),
    ]
    points: Annotated[int, Fact("The fixed amount, negative for a loss", 2)]
    seat: Annotated[int | None, Fact("The seat, when `who` is `seat`", 1)] = None
    dice: Annotated[int, Fact("How many dice are rolled on top, negative for a loss", 1)] = 0
    sides: Annotated[int, Fact("The sides of each of those dice", 6)] = 0
    at_least: Annotated[int | None, Fact("It pays only a player with this many points or more", 30)] = None
    at_most: Annotated[int | None, Fact("It pays only a player with this many points or fewer", 9)] = None
    ties: Annotated[
        Ties, Fact("Who is paid when `leader` or `last` is a tie; `not_all` skips a three-way tie", "all")
    ] = "all"
    phrasing: Annotated[str, Fact("The words that give its timing, in lower case", "each turn")] = ""

    @property
    def average(self) -> Annotated[float, Fact("The fixed amount plus the average roll", 6.5)]:
        return self.points + self.dice * (self.sides + 1) / 2

    @property
    def terms(self) -> tuple[object, ...]:
        """Everything but its amount and its wording."""
        return self.when, self.who, self.seat, self.at_least, self.at_most, self.ties


def flatten(effect: Effect) -> tuple[PointChange, ...] | None:
    """Nothing, if these records can't say it. They don't tell the start of a turn from its end."""
    return _flatten(effect, effect.phrasing)


@lru_cache(maxsize=512)
def _flatten(effect: Effect, phrasing: str) -> tuple[PointChange, ...] | None:
    action, when = effect.action, _when(effect)
    if not when or not isinstance(action, tree.Pay | tree.Transfer) or action.split:
        return None
    if not (amount := points_and_dice(action.amount)):
        return None
    points, dice, sides = amount

    def changes(group: tree.Group, sign: int) -> list[PointChange]:
        return _members(
            group, PointChange(when, "other", sign * points, None, sign * dice, sides, phrasing=phrasing)
        )

    if isinstance(action, tree.Pay):
        return tuple(changes(action.to, -1 if action.loses else 1)) or None
    halves = changes(action.giver, -1), changes(action.taker, 1)
    # With several players on a side, or a roll, the two halves of a transfer would not balance.
    is_one = [
        len(half) == 1 and half[0].who in _ONE_PLAYER and half[0].terms[3:5] == (None, None)
        for half in halves
    ]
    return (*halves[0], *halves[1]) if all(is_one) and not dice else None


def _when(effect: Effect) -> When | None:
    when = _TIMINGS.get((effect.moment, effect.condition))
    if effect.window != ALWAYS:
        return "each_round" if when == "each_turn" and effect.window == _EACH_ROUND else None
    if effect.moment == "turn_start" and isinstance(effect.action, tree.Pay):
        to = effect.action.to
        is_one_seat = isinstance(to, tree.Seats) and len(to.numbers) == 1
        if (when and to == PROPOSER) or (is_one_seat and effect.condition == tree.Among(PROPOSER, to)):
            return "own_turn"
    return when


def points_and_dice(amount: tree.Amount) -> tuple[int, int, int] | None:
    """The fixed points, the number of dice and their sides."""
    match amount:
        case int():
            return amount, 0, 0
        case tree.Dice(count, sides):
            return 0, count, sides
        case tree.Combined(int(points), "plus", tree.Dice() as dice) | tree.Combined(
            tree.Dice() as dice, "plus", int(points)
        ):
            return points, dice.count, dice.sides
    return None


def _members(group: tree.Group, change: PointChange) -> list[PointChange]:
    if who := _GROUPS.get(group):
        return [replace(change, who="everyone" if (who, change.when) == ("proposer", "own_turn") else who)]
    match group:
        case tree.Seats(numbers):
            return [replace(change, who="seat", seat=seat) for seat in numbers]
        case tree.Except(whole, tree.Seats(but)) if whole == EVERYONE:
            return [replace(change, who="seat", seat=seat) for seat in SEATS if seat not in but]
        case tree.Rank("first" | "last" as place, ties, among) if among == EVERYONE:
            return [replace(change, who="leader" if place == "first" else "last", ties=ties)]
        case tree.Together(groups):
            parts = [_members(part, change) for part in groups]
            return [member for part in parts for member in part] if all(parts) else []
        case tree.Where(inside, tree.Compare(score, by, int(limit))) if score == tree.Score():
            if by in (">", ">=") and change.at_least is None:
                return _members(inside, replace(change, at_least=limit + (by == ">")))
            if by in ("<", "<=") and change.at_most is None:
                return _members(inside, replace(change, at_most=limit - (by == "<")))
    return []


def group_of(change: PointChange) -> tree.Group:
    groups: dict[Who, tree.Group] = {
        "seat": tree.Seats((change.seat or 0,)),
        "leader": tree.Rank("first", change.ties),
        "last": tree.Rank("last", change.ties),
    }
    group = groups.get(change.who) or next(group for group, who in _GROUPS.items() if who == change.who)
    if change.at_least is not None:
        group = tree.Where(group, tree.Compare(tree.Score(), ">=", change.at_least))
    if change.at_most is not None:
        group = tree.Where(group, tree.Compare(tree.Score(), "<=", change.at_most))
    return group


def with_author(changes: tuple[PointChange, ...], author: int | None) -> tuple[PointChange, ...]:
    """The author and the other two, as seats."""
    named: list[PointChange] = []
    for change in changes:
        if author is None or change.who not in ("author", "non_authors"):
            named.append(change)
        else:
            seats = [seat for seat in SEATS if (seat == author) == (change.who == "author")]
            named += (replace(change, who="seat", seat=seat) for seat in seats)
    return tuple(named)
