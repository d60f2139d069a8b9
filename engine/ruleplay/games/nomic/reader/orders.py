"""Gives the other orders of `nomic.lark` their meaning: adjustments, wins, rolls and names."""

from dataclasses import replace
from typing import Any

from ruleplay.games.nomic.model.effects import (
    EVERYONE,
    SELF,
    Adjust,
    Amend,
    Among,
    Amount,
    Combined,
    Dice,
    Gauge,
    Key,
    Pay,
    Redirect,
    Score,
    Seats,
    Share,
    Swap,
    Term,
    Win,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.amounts import THRESHOLD, WINDFALL, Sum, times
from ruleplay.games.nomic.reader.groups import LUCKY, about
from ruleplay.games.nomic.reader.parts import Parts, Party, Unresolved
from ruleplay.games.nomic.reader.payments import End, Order, PaymentPhrases
from ruleplay.games.nomic.reader.setting import Setting

_TERMS = ("windfall_die", "proposer_die", "proposer_points", "aye_points", "failure_cost")
_SCALES = {"doubled": 2, "tripled": 3}


class OrderPhrases(PaymentPhrases):
    # Adjustments

    def read_quantity(self, parts: Parts) -> tuple[Any]:
        return (next((term for term in _TERMS if parts.has(term)), None) or parts.one(Amount),)

    def read_same_quantity(self, _: Parts) -> tuple[Any]:
        if not self.mentioned.windfall:
            raise Unresolved
        return (WINDFALL,)

    def read_windfalls(self, parts: Parts) -> Gauge:
        party = parts.one(Party)
        if party and party.group != EVERYONE:
            group = Party(self.mentioned.topic).known if party.group == SELF else party.known
            self.nested.append(Setting("windfall", 2, (Among(LUCKY, self._without_self(group)),)))
        return WINDFALL

    def read_cited(self, _: Parts) -> None: ...

    def read_old_amount(self, _: Parts) -> None: ...

    def read_rule_title(self, _: Parts) -> None: ...

    def read_adjustment(self, parts: Parts) -> Order:
        self.nested += parts.all(Setting)
        target = Score(parts.one(Party).whole) if parts.has("player_moved") else parts.one(tuple)[0]
        if isinstance(target, Score):
            self.mentioned.topic = (
                Party(self.mentioned.topic).known if target.of == SELF else self._without_self(target.of)
            )
            target = Score(self.mentioned.topic)
            self.mentioned.subjects |= {target.of}
        if not isinstance(target, str | Score | Key | Gauge):
            raise Unresolved
        how, amount = how_changed(parts, Score() if isinstance(target, Score) else target)
        if isinstance(target, str):
            return self._order(_amended(target, how, amount))  # type: ignore[arg-type]
        if target == WINDFALL and how == "set" and (isinstance(amount, Dice) and amount.count == 1):
            return self._order(Amend("windfall_die", "set", amount.sides))
        if target == WINDFALL and parts.has("abolished") and not self.nested:
            return self._order(Amend("windfall_die", "set", 0))
        if target == THRESHOLD and parts.has("abolished"):
            raise Unresolved
        if (
            isinstance(target, Score)
            and how == "set"
            and parts.has("to_amount", "to_match")
            and parts.has("raised", "lowered")
        ):
            how = "at_least" if parts.has("raised") else "at_most"
        # "Seat 1's score cannot exceed 20" is no order for one moment.
        if isinstance(target, Score):
            self.nested.append(Setting(needs_moment=parts.has("capped"), could_be_lent=True))
        if isinstance(target, Score) and how in ("add", "subtract"):
            return self._order(Pay(target.of, amount, loses=how == "subtract"))
        return self._order(Adjust(target, how, amount))

    read_assignment = read_player_moved = read_adjustment

    def read_moved_too(self, parts: Parts) -> Order:
        """ "Raise Seat 0's score by 4 and Seat 1's by 2" uses its verb twice."""
        party, last, amount = parts.one(Party), self.mentioned.action, parts.values[-1]
        group = party.whole if party else parts.values[0].of
        self.mentioned.subjects |= {group}
        if isinstance(last, Pay) and parts.spells("by"):
            return self._order(Pay(group, amount, last.loses))
        if isinstance(last, Adjust) and isinstance(last.target, Score) and parts.spells("to"):
            return self._order(Adjust(Score(group), last.how, amount))
        raise Unresolved

    def read_stepped(self, parts: Parts) -> Order:
        paid = parts.one(Sum)
        target = parts.one(tuple) or (THRESHOLD if THRESHOLD in parts.values else WINDFALL,)
        amount = paid.amount if paid else parts.one(Amount)
        verb = "lowered" if parts.has("MINUS", "take", "less_by") else "raised"
        return self.read_adjustment(Parts(verb, [Parts("by_amount", [target, amount])]))

    def read_first_to(self, parts: Parts) -> Order:
        return self._order(Adjust(THRESHOLD, "set", parts.one(int)))

    # Other orders

    def read_wins(self, parts: Parts) -> Order:
        return self._order(Win(parts.one(Party).known))

    def read_swapped(self, parts: Parts) -> Order:
        sides = [*(each.known for each in parts.all(Party)), *(each.of for each in parts.all(Score))]
        if len(sides) == 1:
            both = sides[0]
            sides = (
                [Seats((n,)) for n in both.numbers]
                if isinstance(both, Seats)
                else list(getattr(both, "groups", ()))
            )
        if len(sides) != 2:
            raise Unresolved
        return self._order(Swap(*sides))

    def read_rolls(self, parts: Parts) -> None:
        roller = parts.one(Party)
        shared = not roller or groups.is_one(roller.known)
        self.mentioned.roll = self.mentioned.amount = replace(parts.one(Dice, Dice(1, 2)), shared=shared)
        self.mentioned.windfall = False

    read_flips = read_rolls

    def read_redirected(self, parts: Parts) -> Order:
        self.nested += parts.all(Setting)
        if not self.mentioned.windfall:
            raise Unresolved
        return self._order(Redirect(about(parts.one(End).who, LUCKY)))

    def read_definition(self, parts: Parts) -> None:
        group, mentioned = parts.one(Party).whole, self.mentioned
        if groups.is_one(group) or mentioned.team not in (None, group):
            raise Unresolved
        mentioned.topic = mentioned.pair = mentioned.team = group

    def read_aside(self, _: Parts) -> None: ...


def how_changed(parts: Parts, old: Any) -> tuple[Any, Amount]:
    """What a verb of change and its amount do to the value `old`."""
    amount = parts.one(Amount)
    if parts.has("by_fraction"):
        count, whole = parts.all(tuple)[-1]
        signs = {"multiplied": count, "lowered": whole - count, "raised": whole + count}
        if not parts.has(*signs):
            raise Unresolved
        return "set", Share(old, next(new for verb, new in signs.items() if parts.has(verb)), whole)
    if amount is None and parts.has("to_match"):
        amount = Score(parts.all(Party)[-1].known)
    if amount is None:
        if factor := next((factor for verb, factor in _SCALES.items() if parts.has(verb)), None):
            return "set", times(old, factor)
        if parts.has("halved", "abolished"):
            return "set", Share(old, 1, 2) if parts.has("halved") else 0
        raise Unresolved
    if parts.has("multiplied"):
        return "set", Combined(old, "times", amount)
    if parts.has("by_amount") and parts.has("raised", "lowered"):
        return "add" if parts.has("raised") else "subtract", amount
    if parts.has("by_amount", "abolished") or (
        parts.has("raised", "lowered") and not parts.has("up_to", "to_match")
    ):
        raise Unresolved
    return "at_most" if parts.has("capped") else "at_least" if parts.has("floor_value") else "set", amount


def _amended(term: Term, how: str, amount: Amount) -> Amend:
    if isinstance(amount, Dice) and amount.count == 1 and how == "set" and term.endswith("_die"):
        return Amend(term, "set", amount.sides)
    if not isinstance(amount, int) or how not in ("set", "add", "subtract"):
        raise Unresolved
    return Amend(term, "set" if how == "set" else "add", -amount if how == "subtract" else amount)
