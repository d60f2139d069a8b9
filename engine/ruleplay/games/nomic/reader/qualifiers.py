"""Applies what a text says of an order that it has already given: ties, caps and rounding."""

from dataclasses import dataclass, replace
from typing import Any

from ruleplay.games.nomic.model.effects import (
    Action,
    Adjust,
    Amount,
    Combined,
    Dice,
    Pay,
    Rank,
    Redirect,
    Score,
    Share,
    Transfer,
    parts_of,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.amounts import WINDFALL
from ruleplay.games.nomic.reader.parts import Parts, Party, Unresolved
from ruleplay.games.nomic.reader.players import remainder_of
from ruleplay.games.nomic.reader.setting import UNSET, Setting


@dataclass(slots=True)
class Draft:
    """An action whose timing later words may still change."""

    action: Action
    sentence: int
    start: int
    """Where its order starts in the text."""
    extra: bool = False
    setting: Setting = UNSET
    has_own_timing: bool = False
    replaces: Parts | None = None
    """The old value after "instead of"."""

    @property
    def is_loss(self) -> bool:
        return isinstance(self.action, Transfer) or (isinstance(self.action, Pay) and self.action.loses)

    @property
    def is_fixed(self) -> bool:
        return isinstance(getattr(self.action, "amount", 0), int)


def qualify(drafts: list[Draft], parts: Parts) -> None:
    if not drafts:
        raise Unresolved
    _QUALIFIERS[next(name for name in _QUALIFIERS if parts.has(name))](drafts, parts)


def _change_amount(draft: Draft, by: Any, amount: Amount) -> None:
    if not isinstance(draft.action, Pay | Transfer | Adjust):
        raise Unresolved
    draft.action = replace(draft.action, amount=Combined(draft.action.amount, by, amount))


def _round(drafts: list[Draft], parts: Parts) -> None:
    way: Any = "up" if parts.has("round_up") else "nearest" if parts.has("round_nearest") else "down"
    if way != "down" and not any(isinstance(part, Share) for part in parts_of(drafts[-1].action)):
        raise Unresolved
    drafts[-1].action = groups.rebuilt(
        drafts[-1].action, lambda node: replace(node, rounded=way) if isinstance(node, Share) else None
    )


def _bound(drafts: list[Draft], parts: Parts) -> None:
    """A bound on a fixed amount or a roll may be one on the score or on the total, which are not read."""
    last, number = drafts[-1], parts.one(int)
    if parts.has("no_less") and last.is_loss and not number:
        _not_below_zero([last], parts)
    elif (
        (last.is_fixed or isinstance(getattr(last.action, "amount", None), Dice))
        or (last.is_loss and parts.has("no_less"))
        or not all(each.is_fixed for each in drafts[:-1])
    ):
        raise Unresolved
    else:
        _change_amount(last, "lesser" if parts.has("at_most") else "greater", number)


def _not_below_zero(drafts: list[Draft], _: Parts) -> None:
    for draft in (each for each in drafts if each.is_loss):
        _change_amount(draft, "lesser", Combined(Score(), "greater", 0))


def _odd_point(drafts: list[Draft], parts: Parts) -> None:
    """What is left over when two share the windfall."""
    last = drafts[-1]
    if not isinstance(last.action, Redirect) or len(groups.could_be(last.action.to)) != 2:
        raise Unresolved
    # It is paid first, while the windfall is still its old recipient's.
    drafts.insert(-1, replace(last, action=Pay(parts.one(Party).whole, remainder_of(WINDFALL, 2))))


def _replacing(drafts: list[Draft], parts: Parts) -> None:
    drafts[-1].replaces = parts


def _ties(drafts: list[Draft], parts: Parts) -> None:
    ties: Any = "lowest_seat" if parts.has("lowest_tied") else "all" if parts.has("all_tied") else "none"
    if parts.has("all_level") and ties == "none":
        ties = "not_all"
    ranked = [draft for draft in drafts if any(isinstance(part, Rank) for part in parts_of(draft.action))]
    paid, takes = parts.one(int), parts.has("lose", "pay")
    # With other orders beside the ranked ones, "nothing happens" may stop those too.
    is_mixed = len({getattr(draft.action, "to", None) for draft in drafts}) > 1 or len(ranked) < len(drafts)
    if not ranked or (ties != "all" and is_mixed) or (parts.has("any_level") and ties == "none"):
        raise Unresolved
    if not any(
        paid in (None, getattr(each.action, "amount", None)) and (each.is_loss or not takes)
        for each in ranked
    ):
        raise Unresolved

    def settled(node: object) -> object:
        # Those below the leader are the same whoever shares the lead.
        if node == groups.BELOW_LEADER:
            if ties == "none":
                raise Unresolved
            return node
        return replace(node, ties=ties) if isinstance(node, Rank) and node.ties == "all" else None

    for draft in ranked:
        draft.action = groups.rebuilt(draft.action, settled)


_QUALIFIERS = {
    "ties": _ties,
    "odd_point": _odd_point,
    "replacing": _replacing,
    "instead": _replacing,
    "at_most": _bound,
    "no_less": _bound,
    "not_below": _not_below_zero,
    "round_down": _round,
    "round_up": _round,
    "round_nearest": _round,
}
