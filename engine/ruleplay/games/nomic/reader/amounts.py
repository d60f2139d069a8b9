"""Gives the phrases of `nomic_amounts.lark` their meaning."""

from dataclasses import dataclass, replace
from typing import Any

from ruleplay.games.nomic.model.effects import (
    EVERYONE,
    SELF,
    Amount,
    Combined,
    Count,
    Dice,
    Gauge,
    Key,
    Score,
    Share,
    key_name,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.parts import Parts, Party, Unresolved
from ruleplay.games.nomic.reader.players import AVERAGE, TOTAL, PlayerPhrases, score_of
from ruleplay.games.nomic.reader.setting import Setting
from ruleplay.games.nomic.reader.words import has

WINDFALL, THRESHOLD = Gauge("windfall"), Gauge("threshold")
_OPERATORS = ("plus", "minus", "times", "lesser", "greater")


@dataclass(frozen=True, slots=True)
class Sum:
    amount: Amount
    negative: bool = False
    penalty: bool = False
    """It is called a tax or the like, which its receiver may gain or may owe."""
    extra: bool = False
    is_own: bool = False
    """It is some "of my own points"."""
    is_measured: bool = False
    """It is "equal to" something, and takes nothing from that."""
    is_signed: bool = False


def times(amount: Amount, factor: Amount) -> Amount:
    return amount if factor == 1 else Combined(amount, "times", factor)


class AmountPhrases(PlayerPhrases):
    def _value(self, label: str, children: list[Any]) -> Any:
        if label in _OPERATORS:
            left, right = Parts(label, children).all(Amount)
            return Combined(left, label, right)  # type: ignore[arg-type]
        return super()._value(label, children)

    def read_sum(self, parts: Parts) -> Sum:
        once = parts.has("once") or parts.says("SINGLE")
        is_timed = not once and (parts.says("PERIODIC") or parts.says("TIMELY"))
        self.nested.append(Setting(once=once, lasting=parts.has("RECURRING"), needs_moment=is_timed))
        amount = parts.one(Amount, 1)
        negative = parts.has("MINUS") != (isinstance(amount, int) and amount < 0)
        extra = parts.has("plus") or parts.says("ALSO")
        return Sum(
            abs(amount) if isinstance(amount, int) else amount,
            negative,
            parts.has("PENALTY"),
            extra,
            parts.has("own_points"),
            parts.spells("equal"),
            negative or parts.has("sign"),
        )

    read_one_point = read_signed_sum = read_sum

    def read_digits(self, parts: Parts) -> int:
        return int(parts.written("DIGITS")[0])

    def read_is(self, parts: Parts) -> int:
        return int(sum(parts.values))

    def read_tens_and_units(self, parts: Parts) -> int:
        if parts.values[1] > 9:
            raise Unresolved
        return int(sum(parts.values))

    def read_said_twice(self, parts: Parts) -> int:
        if (number := self.read_digits(parts)) != parts.one(int):
            raise Unresolved
        return number

    def read_negative(self, parts: Parts) -> int:
        return -int(parts.one(int))

    def read_roll(self, parts: Parts) -> Dice:
        count, sides = parts.written("DIE")[0].lower().split("d")
        return Dice(int(count or 1), int(sides), shared=parts.has("shared_roll"))

    read_shared_roll = read_roll

    def read_sided(self, parts: Parts) -> Dice:
        count, sides = [1, *parts.values][-2:]
        if not (0 < count < 10 and 0 < sides < 1000) or parts.spells("dice") != (count > 1):
            raise Unresolved
        return Dice(count, sides)

    def read_plain_die(self, _: Parts) -> Dice:
        return Dice(1, 6)

    def read_parts_of(self, parts: Parts) -> tuple[int, int]:
        count, whole = [1, *parts.values][-2:]
        if not whole:
            raise Unresolved
        return count, whole

    read_ratio = read_parts_of

    def read_share(self, parts: Parts) -> Amount:
        count, whole = parts.one(tuple)
        rounded = "up" if parts.has("round_up") else "nearest" if parts.has("round_nearest") else "down"
        return parts.one(Amount) if whole == count == 1 else Share(parts.one(Amount), count, whole, rounded)  # type: ignore[arg-type]

    def read_divided(self, parts: Parts) -> Amount:
        amount, whole = parts.all(Amount)
        if not whole:
            raise Unresolved
        return Share(amount, 1, whole)

    def read_twice(self, parts: Parts) -> Amount:
        return times(parts.one(Amount), 2)

    def read_so_much_per(self, parts: Parts) -> Amount:
        each, counted = parts.all(Amount)
        return times(counted, each)

    def read_per(self, parts: Parts) -> Amount:
        size, counted = [1, *parts.all(Amount)][-2:]
        if not size:
            raise Unresolved
        return counted if size == 1 else Share(counted, 1, size)

    def read_points_beyond(self, parts: Parts) -> Amount:
        distance = self.distance_in(parts)
        return (
            distance
            if distance == Combined(Score(EVERYONE), "minus", Score())
            else Combined(distance, "greater", 0)
        )

    def read_points_held(self, _: Parts) -> Amount:
        return Score()

    def read_head_count(self, parts: Parts) -> Amount:
        return Count(self.read_narrowed(parts).known)

    def read_threshold(self, _: Parts) -> Gauge:
        return THRESHOLD

    def read_windfall(self, parts: Parts) -> Parts:
        # "The following windfall" is just one.
        is_each = parts.has("EACH") or parts.spells("any") or parts.says("SEVERAL")
        if (parts.has("LATER") or has(self.words, "FLEETING")) and not is_each:
            raise Unresolved
        self.mentioned.windfall = True
        if parts.has("this_turns"):
            self.nested.append(Setting(last_age=0))
        return Parts("windfall", ())

    def read_windfall_size(self, _: Parts) -> Gauge:
        return WINDFALL

    def read_turn_gauge(self, _: Parts) -> Gauge:
        return Gauge("turn")

    def read_age(self, _: Parts) -> Gauge:
        return Gauge("age")

    def read_rolled_number(self, parts: Parts) -> Amount:
        if parts.says("COIN_SIDE") and not self.mentioned.roll:
            self.mentioned.roll = Dice(1, 2, shared=True)
        if not self.mentioned.roll:
            raise Unresolved
        return self.mentioned.roll

    def read_same_amount(self, parts: Parts) -> Amount:
        mentioned = self.mentioned
        mentioned.copies = True
        if (amount := WINDFALL if mentioned.windfall else mentioned.amount) is None:
            raise Unresolved
        return amount

    def read_points_taken(self, _: Parts) -> Amount:
        """ "Give them to Seat 0" moves points, so they must have been taken from someone."""
        mentioned = self.mentioned
        if (amount := WINDFALL if mentioned.windfall else mentioned.taken) is None:
            raise Unresolved
        return amount

    def read_their(self, _: Parts) -> Party:
        return Party(SELF, pronoun=True)

    def read_my(self, _: Parts) -> Party:
        return Party(groups.AUTHOR)

    def read_own_score(self, parts: Parts) -> Score:
        return Score(
            groups.union(
                [each.whole for each in parts.all(Party)] or [each.of for each in parts.all(Score)] or [SELF]
            )
        )

    def read_seat_score(self, parts: Parts) -> Score:
        return Score(self.read_seats(parts).known)

    def read_all_scores(self, _: Parts) -> Score:
        return Score(EVERYONE)

    def read_highest(self, parts: Parts) -> Score:
        return Score(parts.one(Party, Party(EVERYONE)).known, "lowest" if parts.has("lowest") else "highest")

    read_lowest = read_highest

    def read_total(self, parts: Parts) -> Score:
        return replace(TOTAL, of=parts.one(Party, Party(EVERYONE)).known)

    def read_average(self, parts: Parts) -> Amount:
        if parts.one(Party, Party(EVERYONE)).known != EVERYONE:
            raise Unresolved
        return AVERAGE

    def read_side(self, parts: Parts) -> Amount:
        party = parts.one(Party)
        score = (Score() if party.pronoun else score_of(party.known)) if party else parts.one(Amount, Score())
        return (
            score_of(score.of)
            if isinstance(score, Score) and score.of in (groups.FIRST, groups.LAST)
            else score
        )

    def read_gap(self, parts: Parts) -> Amount:
        one, other = parts.all(Amount)
        if other == Score(EVERYONE) or one == Score(EVERYONE, "lowest"):
            one, other = other, one
        ahead = Combined(one, "minus", other)
        if one == Score(EVERYONE) or other == Score(EVERYONE, "lowest"):
            return ahead
        return Combined(ahead, "greater", Combined(other, "minus", one))

    def read_deficit(self, parts: Parts) -> Amount:
        own = score_of(parts.one(Party, Party(SELF)).known)
        level = parts.one(Amount, Score(EVERYONE))
        gap = Combined(level, "minus", own)
        return gap if level == Score(EVERYONE) else Combined(gap, "greater", 0)

    def read_store(self, parts: Parts) -> Key:
        holders = parts.one(Party)
        return Key(key_name(parts.written("NAME")[0]), holders and holders.known)

    read_holdings = read_store
