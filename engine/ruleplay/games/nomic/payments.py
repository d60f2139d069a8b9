"""Works out who is paid what, and when, from a parsed clause."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast, get_args

from lark import Token, Tree

from ruleplay.games.nomic.reading import Effect, When, Who

Node = Tree[Token]


class Unreadable(Exception):
    """The clause parses, but it has no one clear meaning."""


@dataclass(frozen=True)
class Group:
    who: Who
    seat: int | None = None
    at_least: int | None = None
    at_most: int | None = None


@dataclass(frozen=True, slots=True)
class Timing:
    when: When
    phrasing: str = ""
    kinds: frozenset[str] = frozenset()
    """The terminals that gave it."""
    trails: bool = False
    """It describes the group before it: "whose proposal fails", "when their proposal fails"."""


_WHENS = frozenset(when.upper() for when in get_args(When))
_WHOS = frozenset(who.upper() for who in get_args(Who)) - {"EVERYONE"}
_ALSO_STANDING = frozenset({"ENACTED", "AT_ONCE", "HENCEFORTH"})
_JOINT_TIMINGS: dict[frozenset[str], When] = {
    frozenset({"PLAYERS_TURN"}): "own_turn",
    frozenset({"OWN_PASS"}): "on_pass",
    frozenset({"OWN_FAIL"}): "on_fail",
    frozenset({"EACH_TURN", "OWN_TURN"}): "own_turn",
    frozenset({"EACH_TURN", "ON_PASS"}): "on_pass",
    frozenset({"EACH_TURN", "IF_PASSED"}): "on_pass",
    frozenset({"EACH_TURN", "ON_FAIL"}): "on_fail",
    frozenset({"EACH_TURN", "IF_FAILED"}): "on_fail",
    frozenset({"EACH_TURN", "ON_UNANIMOUS"}): "on_unanimous",
    frozenset({"ON_PASS", "ON_UNANIMOUS"}): "on_unanimous",
    frozenset({"NOW", "GAME_END"}): "game_end",
}
TIMINGS = _WHENS.union(_ALSO_STANDING, *_JOINT_TIMINGS)
_OTHERS: dict[str, str] = {"proposer": "NON_PROPOSERS", "author": "NON_AUTHORS", "leader": "BELOW_LEADER"}
_THIS_TURNS: dict[Who, Who] = {"author": "proposer", "non_authors": "non_proposers"}
_ONE_PLAYER = ("seat", "proposer", "author", "leader", "last")
VOTERS = ("aye_voters", "other_aye_voters", "nay_voters")


def leaves(node: Node | Token) -> list[Token]:
    if isinstance(node, Token):
        return [node]
    return [leaf for child in node.children for leaf in leaves(child)]


def numbers(token: str) -> list[int]:
    return [int(word) for word in token.split() if word.isascii() and word.isdigit() and len(word) < 7]


def timing_of(tokens: Sequence[Token], text: str) -> Timing:
    """The one timing that all of these phrases give together."""
    kinds = frozenset(token.type for token in tokens)
    firm = kinds - _ALSO_STANDING
    if firm in _JOINT_TIMINGS:
        when = _JOINT_TIMINGS[firm]
    elif len(firm) <= 1 and firm <= _WHENS:
        when = cast(When, min(firm, default="NOW").lower())
    else:
        raise Unreadable
    named = [token for token in tokens if token.type in firm] or tokens
    phrasing = " ".join(word for t in named for word in text[t.start_pos : t.end_pos].lower().split())
    return Timing(when, phrasing, kinds, any(t.startswith("WHO ") or "their " in t for t in tokens))


def _groups(traits: Sequence[Token], timing: Timing, earlier: Sequence[Group]) -> list[Group]:
    """The players whom all of these traits fit. `earlier` is whom "they" and "other" refer to."""
    kinds = {trait.type for trait in traits}
    named = kinds & _WHOS
    if "PLAYERS_TURN" in timing.kinds and not kinds & {"THEY", "IF_THEY"}:
        raise Unreadable  # on each player's turn, but perhaps not only on their own
    if "OTHER" in kinds:
        if len(earlier) == 1 and earlier[0].who in _OTHERS:
            named.add(_OTHERS[earlier[0].who])
        elif not earlier and timing.when in ("on_pass", "on_fail"):
            named.add("NON_PROPOSERS")
        else:
            raise Unreadable
    if named == {"AYE_VOTERS", "NON_PROPOSERS"}:
        named = {"OTHER_AYE_VOTERS"}
    elif named == {"AUTHOR", "PROPOSER"}:
        named = {"AUTHOR"}
    limits = _limits(traits)
    if seats := [trait for trait in traits if trait.type == "SEATS"]:
        if len(seats) > 1 or named - {"AUTHOR", "PROPOSER"} or (named and "IF" in kinds):
            raise Unreadable
        return [Group("seat", seat, *limits) for seat in numbers(seats[0])]
    if len(named) == 1:
        who = cast(Who, named.pop().lower())
        return [Group(_THIS_TURNS.get(who, who) if timing.when == "now" else who, None, *limits)]
    if named:
        raise Unreadable
    everyone = "EVERYONE" in kinds or {"EACH", "PLAYER"} <= kinds
    # "Each player whose proposal fails" is the proposer, but "when a player's fails, each player" is not.
    owns_it = timing.kinds & {"OWN_PASS", "OWN_FAIL"} and (timing.trails or not everyone)
    if owns_it and not (earlier and "THEY" in kinds):
        return [Group("proposer", None, *limits)]
    if everyone:
        return [Group("everyone", None, *limits)]
    if "THEY" in kinds and earlier and "IF" not in kinds:
        if limits != (None, None):
            raise Unreadable
        return list(earlier)
    if timing.when == "own_turn" or limits != (None, None):
        return [Group("everyone", None, *limits)]
    raise Unreadable


def _limits(traits: Iterable[Token]) -> tuple[int | None, int | None]:
    least, most = [], []
    for trait in traits:
        if trait.type in ("AT_LEAST", "OVER"):
            least.append(_only(numbers(trait)) + (trait.type == "OVER"))
        elif trait.type in ("AT_MOST", "UNDER"):
            most.append(_only(numbers(trait)) - (trait.type == "UNDER"))
    return max(least, default=None), min(most, default=None)


def _only(found: Sequence[int]) -> int:
    if len(found) != 1:
        raise Unreadable
    return found[0]


def plain_number(amount: Token) -> int:
    if "- " in amount or _dice(amount):
        raise Unreadable
    return _only(numbers(amount))


def _with_dice(amount: str) -> str:
    """Spell "six-sided die" as d6."""
    return re.sub(r"(\d+) SIDED", r"d\1", amount)


def _dice(amount: Token) -> list[tuple[int, int]]:
    parts = (word.partition("d") for word in _with_dice(amount).split())
    return [(int(count or 1), int(sides)) for count, _, sides in parts if sides.isdigit()]


@dataclass(frozen=True, slots=True)
class Payment:
    payers: Sequence[Group] = ()
    payees: Sequence[Group] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def subject(self) -> Sequence[Group]:
        return self.payers or self.payees


def side(node: Node, name: str, timing: Timing, earlier: Sequence[Group]) -> list[Group]:
    """The groups under a statement's `payer` or `payee`."""
    parts = {child.data: child for child in node.children if isinstance(child, Tree)}
    if name not in parts:
        return []
    condition = leaves(parts["condition"]) if "condition" in parts else []
    if condition and "payer" in parts and "payee" in parts:
        raise Unreadable
    found: list[Group] = []
    for group in parts[name].children:
        if isinstance(group, Tree):
            found += _groups(leaves(group) + condition, timing, found or earlier)
    return found


def payment_of(node: Node, timing: Timing, previous: Payment) -> Payment:
    """`previous` supplies what a short form leaves out: "Seat 0 gains 3 points and Seat 1 2"."""
    tokens = leaves(node)
    amount = next(token for token in tokens if token.type == "AMOUNT")
    signed = "+ " in amount[:2] or "- " in amount
    payers: Sequence[Group] = side(node, "payer", timing, previous.subject)
    payees: Sequence[Group] = side(node, "payee", timing, payers or previous.subject)
    if node.data == "more":
        if len(previous.effects) != 1:
            raise Unreadable
        loses = tokens[0].type == "LOSE" or (tokens[0] is amount and bool(previous.payers))
        payers, payees = (previous.subject, ()) if loses else ((), previous.subject)
    elif node.data == "short_payment" and not signed:
        alike = (bool(payers), bool(payees)) == (bool(previous.payers), bool(previous.payees))
        if not alike and (previous.effects or tokens[0] is not amount):
            raise Unreadable
    if payers and payees:
        # With several players on a side, or a roll, the two effects would not balance.
        both = [*payers, *payees]
        if (
            len(both) > 2
            or _dice(amount)
            or any(g != Group(g.who, g.seat) or g.who not in _ONE_PLAYER for g in both)
        ):
            raise Unreadable
    sign = -1 if "- " in amount else 1
    if signed if payers else sign > 0 and "PENALTY" in amount:
        raise Unreadable
    dice, sides = (_dice(amount) or [(0, 0)])[0]
    if len(_dice(amount)) > 1 or (dice and sign < 0 and numbers(amount)):
        raise Unreadable
    points = sum(numbers(_with_dice(amount)))
    effects = [
        Effect(
            timing.when,
            points=way * points,
            dice=way * dice,
            sides=sides,
            phrasing=timing.phrasing,
            **vars(group),
        )
        for way, groups in ((-1, payers), (sign, payees))
        for group in groups
        if points or dice
    ]
    return Payment(payers, payees, tuple(effects))
