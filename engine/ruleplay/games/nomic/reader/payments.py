"""Gives the payments of `nomic.lark` their meaning."""

from dataclasses import dataclass, replace
from typing import Literal

from ruleplay.games.nomic.model.effects import (
    EVERYONE,
    SELF,
    Action,
    Adjust,
    Among,
    Amount,
    Except,
    Group,
    Pay,
    Redirect,
    Score,
    Share,
    Transfer,
    parts_of,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.amounts import WINDFALL, Sum
from ruleplay.games.nomic.reader.groups import LUCKY, PROPOSER, about, speaks_of_self
from ruleplay.games.nomic.reader.parts import Parts, Party, Unresolved
from ruleplay.games.nomic.reader.setting import Setting
from ruleplay.games.nomic.reader.timing import TimingPhrases
from ruleplay.games.nomic.reader.words import has

_VOTERS = (groups.AYE_VOTERS, groups.NAY_VOTERS)


@dataclass(frozen=True, slots=True)
class Order:
    action: Action
    extra: bool = False
    """It is paid on top of what the rules already pay."""


@dataclass(frozen=True, slots=True)
class End:
    """One end of a payment. `who` is None for the bank."""

    role: Literal["payee", "payer"]
    who: Group | None
    split: bool = False


class PaymentPhrases(TimingPhrases):
    is_on_top = False
    """The sentence has said "also" or the like, so it repeats no earlier payment."""

    def read_subject(self, parts: Parts) -> Party:
        self.nested += [*parts.all(Setting), Setting(then=parts.has("then_adverb"))]
        party, mentioned = parts.one(Party), self.mentioned
        # "A player gains 5" does not say which, unless "their" or "they" will.
        if (
            party.some
            and party.group == EVERYONE
            and not any(word.classes & {"THEIR", "THEY", "SEVERAL"} for word in self.words)
        ):
            raise Unresolved
        # "They each" are the two who were named, even if one of them has been spoken of since.
        group = self._without_self(
            (self.read_pair(parts) if party.pronoun and parts.has("EACH") else party).whole
        )
        if parts.spells("instead") and not mentioned.windfall:
            raise Unresolved
        mentioned.topic = mentioned.actor = group
        self.is_on_top |= parts.says("ALSO")
        return Party(group)

    def _without_self(self, group: Group) -> Group:
        """ "Each other player" means other than the one last spoken of, or else than the proposer."""
        if not speaks_of_self(group):
            return group
        voters, topic = any(part in _VOTERS for part in parts_of(group)), self.mentioned.topic
        if len(self.mentioned.subjects) > 1 and not (voters and topic == PROPOSER):
            raise Unresolved
        return about(group, PROPOSER if topic is None or (voters and not groups.is_one(topic)) else topic)

    def read_payee(self, parts: Parts) -> End:
        return End("payee", parts.one(Party).known)

    def read_seat_cell(self, parts: Parts) -> End:
        return End("payee", self.read_seats(parts).known)

    def read_score_of(self, parts: Parts) -> End:
        return End("payee", parts.one(Score).of)

    def read_payer(self, parts: Parts) -> End:
        return End("payer", parts.one(Party).known)

    def read_recipient(self, parts: Parts) -> End:
        party = parts.one(Party) or Party(parts.one(Score).of)
        if party.some and party.group == EVERYONE:
            raise Unresolved
        group = Party(self.mentioned.topic).known if party.group == SELF else party.whole
        # In "Seat 0 takes 8 from them", they are not Seat 0.
        if (party.pronoun or party.group == SELF) and group == self.mentioned.actor:
            raise Unresolved
        return End("payee", group)

    def read_source(self, parts: Parts) -> End:
        return replace(parts.one(End, End("payer", None)), role="payer")  # type: ignore[no-any-return]

    def read_at_expense(self, parts: Parts) -> End:
        return End("payer", parts.one(Party).whole)

    read_fined = read_at_expense

    def read_target(self, parts: Parts) -> End:
        return parts.one(End, End("payee", None))  # type: ignore[no-any-return]

    def read_the_two(self, parts: Parts) -> End:
        return End("payee", self.read_pair(parts).known)

    def read_to_nobody(self, _: Parts) -> End:
        return End("payee", None)

    def read_shared(self, parts: Parts) -> End:
        return replace(parts.one(End), split=True)  # type: ignore[no-any-return]

    def read_gain(self, parts: Parts) -> Parts:
        """ "Seat 2 gained 9 points" and "Seat 2 was given 9 points" report, and order nothing."""
        is_passive = parts.has("BE") and not parts.spells("was", "were", "been")
        if parts.says("PAST") != (is_passive and not parts.has("GAINING")):
            raise Unresolved
        return parts

    read_lose = read_pay = read_gain

    def read_on_top(self, _: Parts) -> None:
        self.is_on_top = True

    def read_payment(self, parts: Parts) -> Order:
        ends = {each.role: each for each in parts.all(End)}
        if len(ends) < len(parts.all(End)):
            raise Unresolved
        payer, payee = (ends[role].who if role in ends else None for role in ("payer", "payee"))
        split = parts.has("shared_payment") or any(each.split for each in ends.values())
        return self._paid(parts, payer, payee, split)

    read_shared_payment = read_payment

    def read_bidden_payment(self, parts: Parts) -> Order:
        """With no subject it bids the judge, unless it could be telling what a player does."""
        verb = next(t.word for t in parts.tokens if t.word.value.lower() not in ("and", "but", "then"))
        # "I propose moving 2 points" is an order too.
        is_bare = "INFLECTED" not in verb.classes or (
            verb.value.endswith("ing") and not self.mentioned.subjects
        )
        if not is_bare or self.mentioned.is_spoken or self.mentioned.actor:
            raise Unresolved
        return self.read_payment(parts)

    def read_signed_payment(self, parts: Parts) -> Order:
        paid, payee = parts.one(Sum), parts.one(End).who
        if parts.has("less_by_sign"):
            parts.values[parts.values.index(paid)] = replace(paid, negative=not paid.negative)
        return self._paid(parts, None, payee) if len(parts.all(End)) == 1 else self.read_payment(parts)

    def read_short_payment(self, parts: Parts) -> Order:
        """With no verb, it goes on from the order before: "pays 2 to Seat 0 and 1 to Seat 1"."""
        ends, last = {each.role: each.who for each in parts.all(End)}, self.mentioned.action
        names_first = isinstance(parts.values[0], End)
        if parts.one(Sum).is_signed and "payer" not in ends:
            return self.read_signed_payment(parts)
        if isinstance(last, Transfer) and not names_first:
            return self._paid(parts, ends.get("payer", last.giver), ends.get("payee", last.taker))
        if isinstance(last, Pay) and last.loses:
            # "Seat 2 loses 6: 3 to Seat 0" and "Seat 2 loses 6 and Seat 0 3" differ by a word.
            losing = ends.get("payee") if names_first else ends.get("payer")
            return self._paid(parts, Party(losing if len(ends) == 1 else None).known, None)
        goes_on = isinstance(last, Pay) and not ends.get("payer")
        if "payee" in ends and (
            goes_on or (last is None and not self.mentioned.copies and (self.guessing or not names_first))
        ):
            return self.read_payment(parts)
        raise Unresolved

    def read_likewise(self, parts: Parts) -> Order:
        if not isinstance(last := self.mentioned.action, Pay) or self.mentioned.orders > 1:
            raise Unresolved
        return self._order(replace(last, to=self._without_self(parts.one(Party).whole)))

    def read_withheld(self, parts: Parts) -> Order:
        self.nested += [*parts.all(Setting), Setting("windfall", 2, (Among(LUCKY, parts.one(Party).known),))]
        return self._order(Adjust(WINDFALL, "set", 0))

    def read_field(self, parts: Parts) -> None:
        self.mentioned.listed = groups.union(each.whole for each in parts.all(Party))

    def read_field_payment(self, parts: Parts) -> Order:
        return self._by(Party(self.mentioned.listed).known, parts)

    def read_same_subject(self, parts: Parts) -> Order:
        self.nested.append(Setting(then=parts.spells("then")))
        self.is_on_top |= bool(self.mentioned.actor)
        if not self.mentioned.actor and parts.has("pay", "take"):
            return self.read_bidden_payment(parts)
        return self._by(Party(self.mentioned.actor).known, parts)

    def _by(self, subject: Group, parts: Parts) -> Order:
        other = parts.one(End, End("payee", None))
        if parts.has("lose", "pay"):
            return self._paid(parts, subject, other.who, other.split)
        return self._paid(parts, other.who, subject)

    def read_same_verb(self, parts: Parts) -> Order:
        """ "Seats 0 and 1 gain 3 and 9" pays neither 12, so a second sum needs a timing or a "more"."""
        last = self.mentioned.action
        if not isinstance(last, Pay) or last.split:
            raise Unresolved
        self.nested.append(Setting(needs_moment=not (parts.one(Sum).extra or parts.spells("plus"))))
        self.is_on_top = True
        return self._paid(parts, last.to, None) if last.loses else self._paid(parts, None, last.to)

    def _paid(self, parts: Parts, payer: Group | None, payee: Group | None, split: bool = False) -> Order:
        paid: Sum = parts.one(Sum)
        self.nested += parts.all(Setting)
        amount, mentioned = paid.amount, self.mentioned
        if paid.negative and not payer:
            payer, payee = payee, None
        elif paid.negative or (not payer and (paid.penalty or paid.is_own)):
            raise Unresolved
        if self._is_relative(paid, parts, payee) or (split and payee and groups.is_one(payee)):
            raise Unresolved
        if not (payer or paid.is_measured or mentioned.copies):
            if amount == WINDFALL:
                self.nested.append(Setting(needs_moment=parts.has("gain")))
                return self._order(Redirect(self._without_self(Party(payee).known)))
            payer = self._owner_of(amount, parts)
        action: Action
        if payer and payee:
            payee = payee.group if isinstance(payee, Except) and payee.but == SELF else payee
            # "Seat 2 pays 6 to Seats 0 and 1" may be 6 in all.
            if len(groups.could_be(payee, ())) > 1 and not split and not has(self.words, "SEVERALLY"):
                raise Unresolved
            action = Transfer(about(payer, payee), payee, amount, split)
            mentioned.subjects |= {payer, payee}
        else:
            mentioned.topic = group = self._without_self(Party(payer or payee).known)
            mentioned.subjects |= {group}
            action = Pay(group, amount, loses=bool(payer), split=split)
        is_one = payer is not None and groups.is_one(payer)
        if WINDFALL not in parts_of(amount):
            mentioned.windfall, mentioned.amount = False, about(amount, payer) if payer and is_one else amount
        mentioned.taken = mentioned.amount if is_one and not (payee or mentioned.orders) else None
        return self._order(action, paid.extra)

    def _is_relative(self, paid: Sum, parts: Parts, payee: Group | None) -> bool:
        """After another's gain, "2 more" may be more than that, and "that amount goes to" may move it."""
        mentioned = self.mentioned
        is_new = bool(mentioned.subjects and payee) and mentioned.subjects.isdisjoint({payee, EVERYONE})
        more = (
            paid.extra
            and any(word.value == "more" for word in self.words)
            and not has(self.words, "CONDITIONAL")
        )
        return is_new and (more or (mentioned.copies and parts.has("goes_to", "given", "bidden_payment")))

    def _owner_of(self, amount: Amount, parts: Parts) -> Group | None:
        """A part of the windfall comes out of it, and "half of Seat 1's points" may come out of those."""
        whole = amount.of if isinstance(amount, Share) else amount
        if whole == WINDFALL and parts.has("goes_to"):
            return LUCKY
        if WINDFALL in parts_of(amount) or (isinstance(whole, Score) and not has(self.words, "EARNING")):
            raise Unresolved
        return None

    def _order(self, action: Action, extra: bool = False) -> Order:
        if self.mentioned.is_closed:
            raise Unresolved
        self.mentioned.action = action
        self.mentioned.orders += 1
        return Order(action, extra or self.is_on_top)
