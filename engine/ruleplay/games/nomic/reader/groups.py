"""Builds groups of players and conditions on them, each in its simplest form."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from ruleplay.games.nomic.model.effects import (
    EVERYONE,
    SEATS,
    SELF,
    Action,
    Adjust,
    Among,
    Compare,
    Condition,
    Count,
    Except,
    Group,
    Joined,
    Key,
    Pay,
    Rank,
    Role,
    Score,
    Seats,
    Together,
    Transfer,
    Where,
    Win,
    parts_of,
)

PROPOSER, AUTHOR, LUCKY = Role("proposer"), Role("author"), Role("lucky")
AYE_VOTERS, NAY_VOTERS = Role("aye_voters"), Role("nay_voters")
FIRST, LAST = Rank("first"), Rank("last")
OTHERS = Except(EVERYONE, SELF)
BELOW_LEADER = Except(EVERYONE, FIRST)
T = TypeVar("T")


def union(groups: Iterable[Group]) -> Group:
    listed = tuple(dict.fromkeys(groups))
    if all(isinstance(group, Seats) for group in listed):
        return Seats(
            tuple(sorted({n for group in listed if isinstance(group, Seats) for n in group.numbers}))
        )
    return listed[0] if len(listed) == 1 else Together(listed)


def without(group: Group, but: Group) -> Group:
    if isinstance(group, Seats) and isinstance(but, Seats):
        return Seats(tuple(n for n in group.numbers if n not in but.numbers))
    if {group, but} == {AYE_VOTERS, NAY_VOTERS}:
        return group
    if group == EVERYONE and but in (AYE_VOTERS, NAY_VOTERS):
        return NAY_VOTERS if but == AYE_VOTERS else AYE_VOTERS
    if group == EVERYONE and isinstance(but, Except) and but.group == EVERYONE:
        return but.but
    return Except(group, but)


def overlap(group: Group, trait: Group) -> Group:
    if EVERYONE in (group, trait) or group == trait:
        return trait if group == EVERYONE else group
    if isinstance(group, Seats) and isinstance(trait, Seats):
        return Seats(tuple(n for n in group.numbers if n in trait.numbers))
    if isinstance(trait, Where) and trait.group == EVERYONE:
        return Where(group, trait.condition)
    if isinstance(trait, Except) and trait.group == EVERYONE:
        return Except(group, trait.but)
    if isinstance(group, Except) and group.group == EVERYONE:
        return Except(trait, group.but)
    return Where(group, Among(SELF, trait))


def those(condition: Condition) -> Group:
    """The players of whom a condition on `SELF` holds."""
    if isinstance(condition, Among) and condition.members == SELF:
        return condition.group
    return Where(EVERYONE, condition)


def holds_of(group: Group, trait: Group) -> Condition:
    if is_one(group) and isinstance(trait, Where) and trait.group == EVERYONE:
        return about(trait.condition, group)
    return Among(trait, group) if trait in (PROPOSER, LUCKY) and group != SELF else Among(group, trait)


def exists(group: Group) -> Condition:
    if isinstance(group, Where) and group.condition in (Among(SELF, PROPOSER), Among(SELF, LUCKY)):
        assert isinstance(group.condition, Among)
        return Among(group.condition.group, group.group)
    return Compare(Count(group), ">=", 1)


def is_one(group: Group) -> bool:
    return group in (SELF, PROPOSER, AUTHOR, LUCKY) or (isinstance(group, Seats) and len(group.numbers) == 1)


def could_be(group: Group, unnamed: Iterable[int] = SEATS) -> set[int]:
    """The seats that could be in the group, apart from the text's author. A rank or a role has `unnamed`."""
    match group:
        case Seats(numbers):
            return set(numbers)
        case Together(members):
            return {seat for each in members for seat in could_be(each, unnamed)}
        case Except(whole, but):
            return could_be(whole, unnamed) - (could_be(but) if isinstance(but, Seats) else set())
        case Where(whole):
            return could_be(whole, unnamed)
    return set() if group in (AUTHOR, PROPOSER) else set(unnamed)


def all_of(conditions: Iterable[Condition]) -> Condition | None:
    listed = tuple(dict.fromkeys(conditions))
    return Joined("all", listed) if len(listed) > 1 else listed[0] if listed else None


def negation(condition: Condition) -> Condition:
    return Joined("none", (condition,))


def rebuilt(tree: T, change: Callable[[Any], Any]) -> T:
    """The tree with `change` applied from the top down, but not inside what `change` returns."""
    changed: Any = change(tree)
    if changed is None and isinstance(tree, tuple):
        changed = tuple([rebuilt(each, change) for each in tree])
    elif changed is None and (names := getattr(tree, "__match_args__", None)):
        changed = type(tree)(*[rebuilt(getattr(tree, name), change) for name in names])
    return tree if changed is None else changed


def about(tree: T, group: Group) -> T:
    """The tree with the group in place of each `SELF` that no `Where` binds."""

    def change(node: object) -> object:
        if isinstance(node, Where):
            return Where(about(node.group, group), node.condition)
        if isinstance(node, Except) and node.but == SELF:
            return without(about(node.group, group), group)
        return group if node == SELF else None

    return rebuilt(tree, change)


def speaks_of_self(tree: object) -> bool:
    return SELF in parts_of(tree) and about(tree, EVERYONE) != tree


def subject_of(action: Action) -> Group | None:
    match action:
        case Pay(to=group) | Transfer(giver=group) | Win(who=group) | Adjust(target=Score(of=group)):
            return group
        case Adjust(target=Key(of=holders)):
            return holders
    return None


def with_subject(action: Action, group: Group) -> Action:
    match action:
        case Pay():
            return replace(action, to=group)
        case Transfer():
            return replace(action, giver=group)
        case Adjust(target=Score() | Key() as target):
            return replace(action, target=replace(target, of=group))
    return Win(group)
