"""Gives the phrases of `nomic_timing.lark` their meaning."""

from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any

from ruleplay.games.nomic.model.effects import (
    EVERYONE,
    SELF,
    Among,
    Amount,
    Compare,
    Condition,
    Count,
    Gauge,
    Group,
    Joined,
    VoteResult,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.amounts import AmountPhrases
from ruleplay.games.nomic.reader.groups import LUCKY, PROPOSER, exists, negation, overlap
from ruleplay.games.nomic.reader.parts import Parts, Party, Unresolved
from ruleplay.games.nomic.reader.players import Relation, relation_in, remainder_of
from ruleplay.games.nomic.reader.setting import UNSET, Setting
from ruleplay.games.nomic.reader.words import has

PASSED, FAILED, UNANIMOUS = VoteResult("passed"), VoteResult("failed"), VoteResult("unanimous")
_VOTE, _TURN_END = Setting("vote", 2), Setting("turn_end", 3)
_EACH_ROUND = Setting(every=3, lasting=True)
# What a phrase says by its name alone. It is added to the settings inside it.
_SETTINGS = {
    "adoption": Setting("adoption"),
    "one_time": Setting(once=True),
    "within_turn": Setting(needs_moment=True),
    "thereafter": Setting(lasting=True, needs_moment=True),
    "each_turn": Setting("turn_end", 1, lasting=True),
    "own_turn": Setting("turn_end", 1, (Among(SELF, PROPOSER),), lasting=True),
    "each_round": Setting("turn_end", 1) | _EACH_ROUND,
    "game_end": Setting("game_end", 3),
    "on_pass": replace(_VOTE, triggers=(PASSED,)),
    "on_fail": replace(_VOTE, triggers=(FAILED,)),
    "on_unanimous": replace(_VOTE, triggers=(UNANIMOUS,)),
    "turn_end": _TURN_END,
    "turn_end_always": replace(_TURN_END, lasting=True),
    "next_turn_end": replace(_TURN_END, first_age=1, last_age=1),
    "turn_start": Setting("turn_start", 3),
    "in_turns": Setting("turn_end", 1),
    "at_vote": _VOTE,
    "at_some_vote": _VOTE,
    "at_passing": replace(_VOTE, triggers=(PASSED,)),
    "decided": _VOTE,
    "at_windfall": Setting("windfall", 2),
    "the_turn": UNSET,
    "every_turn": Setting(lasting=True),
    "later_turns": Setting(first_age=1, lasting=True),
    "this_turn_only": Setting(last_age=0),
    "next_turn_only": Setting(first_age=1, last_age=1),
    "every_round": _EACH_ROUND,
    "from_now": Setting(first_age=0),
    "from_next": Setting(first_age=1),
    "for_good": Setting(lasting=True),
    "each_of_them": UNSET,
    "expiry": UNSET,
    "setting": UNSET,
    "otherwise": Setting(otherwise=True),
}
# What a phrase says with its one number.
_COUNTED = {
    "so_many_turns": ("turns",),
    "from_turn": ("first_turn",),
    "from_age": ("first_age",),
    "until_turn": ("last_turn",),
    "until_age": ("last_age",),
    "so_many_times": ("times",),
    "divisible": ("every",),
}
_OUTCOMES: dict[str, Condition] = {
    "passed": PASSED,
    "failed": FAILED,
    "unanimous": UNANIMOUS,
    "narrowly": Compare(Count(groups.AYE_VOTERS), "==", 2),
}


def settings_in(parts: Parts, first: Setting = UNSET) -> Setting:
    conditions = tuple(parts.all(Condition))
    return reduce(or_, parts.all(Setting), first) | Setting(triggers=conditions)


class TimingPhrases(AmountPhrases):
    def _value(self, label: str, children: list[Any]) -> Any:
        if label in _SETTINGS:
            return settings_in(Parts(label, children), _SETTINGS[label])
        if label in _COUNTED:
            number = Parts(label, children).one(int, 1)
            if not number and label != "until_age":
                raise Unresolved
            return Setting(**dict.fromkeys(_COUNTED[label], number))
        return _OUTCOMES.get(label) or super()._value(label, children)

    def read_of_the_text(self, parts: Parts) -> Setting:
        """ "This repeats" needs no timing of its own to make an order last."""
        return settings_in(parts, Setting(lasting=parts.says("RECURRING") and not parts.has("once")))

    def read_delayed(self, parts: Parts) -> Setting:
        return Setting("turn_end", 1, first_age=parts.one(int), last_age=parts.one(int))

    def read_lapses(self, parts: Parts) -> Setting:
        """A rule that is spent takes nothing back. A grant that "then expires" may."""
        return Setting(lapses=True, lasting=not (parts.has("LAW", "MOTION") or parts.spells("rule")))

    def read_twice_timed(self, parts: Parts) -> Setting:
        first, second = parts.all(Setting)
        if first.last_age == 0 and first.moment == "turn_end" and second.firmness == 1:
            second = replace(second, firmness=3)
        if first.moment == second.moment and first.last_age == 0 and second.first_age is None:
            second = replace(second, first_age=1)
        elif first.moment == second.moment and (first.recurs or not first.is_spread):
            return first | second  # type: ignore[no-any-return]
        return replace(first, again=second)  # type: ignore[no-any-return]

    def read_from_this_turn(self, parts: Parts) -> Setting:
        later = parts.one(Setting, Setting(turns=parts.one(int, 1)))
        if later.first_turn or later.every:
            raise Unresolved
        last_age = later.last_age if later.turns is None else later.turns
        return replace(later, first_age=0, last_age=last_age, turns=None)  # type: ignore[no-any-return]

    def read_so_many_later(self, parts: Parts) -> Setting:
        return Setting(first_age=1, last_age=parts.one(int))

    def read_numbered(self, parts: Parts) -> Setting:
        return Setting(first_turn=parts.values[0], last_turn=parts.values[-1])

    read_between_turns = read_numbered

    def read_listed_turns(self, parts: Parts) -> Setting:
        listed = tuple(Compare(Gauge("turn"), "==", turn) for turn in parts.values)
        return Setting(triggers=(Joined("any", listed),), last_turn=max(parts.values))

    def read_odd_or_even(self, parts: Parts) -> Setting:
        return Setting(every=2, remainder=int(parts.has("odd")), lasting=True)

    def read_with_remainder(self, parts: Parts) -> Setting:
        remainder, every = parts.values
        if remainder >= every:
            raise Unresolved
        return Setting(every=every, remainder=remainder)

    def read_owned_turns(self, parts: Parts) -> Setting:
        times = parts.one(int, 1) if parts.has("upcoming") else None
        first_age = 1 if parts.has("upcoming", "LATER") else None
        # "On Seat 0's turn" may be the next one, or each.
        if not (
            times
            or parts.has("EACH")
            or parts.says("SEVERAL")
            or not groups.is_one(parts.one(Party).known)
            or parts.one(Party).pronoun
        ):
            raise Unresolved
        return Setting(triggers=self._proposed_by(parts), times=times, first_age=first_age, lasting=True)

    def read_turns_when(self, parts: Parts) -> Setting:
        return Setting(
            triggers=tuple(parts.all(Condition)), first_age=1 if parts.has("LATER") else None, lasting=True
        )

    def read_proposals(self, parts: Parts) -> Setting:
        first_age = 1 if parts.has("LATER") else None
        return replace(_VOTE, triggers=self._proposed_by(parts), first_age=first_age)

    def read_owned_proposal(self, parts: Parts) -> Setting:
        """ "When my proposal passes" may speak of this one, or of each."""
        is_each = parts.has("EACH", "LATER") or parts.spells("any", "one") or parts.says("SEVERAL")
        if not (is_each or has(self.words, "EACH_TIME")):
            raise Unresolved
        return self.read_proposals(parts)

    def read_decided_one(self, parts: Parts) -> Setting:
        return settings_in(parts, self.read_proposals(parts))

    def _proposed_by(self, parts: Parts) -> tuple[Condition, ...]:
        party = parts.one(Party)
        if party and party.group == groups.OTHERS:
            return (Among(SELF, groups.without(EVERYONE, PROPOSER)),)
        if party and party.group == EVERYONE:
            self.mentioned.topic = PROPOSER
            return ()
        return (self._claimed(party, PROPOSER),) if party else ()

    # Conditions

    def read_proviso(self, parts: Parts) -> Setting:
        return Setting(provisos=tuple(parts.all(Condition)))

    def read_recurring(self, parts: Parts) -> Setting:
        return replace(self.read_proviso(parts), lasting=True)

    def read_so_long_as(self, parts: Parts) -> Setting:
        """ "So long as it passes" speaks of this vote."""
        if parts.one(VoteResult):
            raise Unresolved
        return self.read_recurring(parts)

    def read_unless(self, parts: Parts) -> Setting:
        return Setting(provisos=(negation(parts.one(Condition)),))

    def read_first_time(self, parts: Parts) -> Setting:
        return replace(self.read_recurring(parts), times=1)

    def read_on_roll(self, parts: Parts) -> Setting:
        return Setting(provisos=(self.read_rolled(parts),))

    def read_rolled(self, parts: Parts) -> Condition:
        roll, faces = self.read_rolled_number(parts), parts.all(int)
        if not faces:
            return Compare(remainder_of(roll, 2), "==", int(parts.has("odd")))
        if parts.has("up", "down", "or_over"):
            return Compare(roll, "<=" if parts.has("down") else ">=", faces[0])
        if parts.has("face_range"):
            return Joined("all", (Compare(roll, ">=", faces[0]), Compare(roll, "<=", faces[1])))
        return Joined("any", tuple(Compare(roll, "==", face) for face in faces))

    def read_passed_with(self, parts: Parts) -> Condition:
        return Joined("all", (PASSED, Among(parts.one(Party).whole, groups.AYE_VOTERS)))

    def read_vote_alike(self, parts: Parts) -> Condition:
        group = parts.one(Party).whole
        return Joined("any", (Among(group, groups.AYE_VOTERS), Among(group, groups.NAY_VOTERS)))

    def read_went_now(self, parts: Parts) -> Condition:
        self.nested.append(Setting("adoption", 3))
        return parts.one(Condition)  # type: ignore[no-any-return]

    def read_all_hold(self, parts: Parts) -> Condition:
        return Joined("all", tuple(parts.all(Condition)))

    def read_any_holds(self, parts: Parts) -> Condition:
        return Joined("any", tuple(parts.all(Condition)))

    def read_untrue(self, parts: Parts) -> Condition:
        return negation(parts.one(Condition))

    def read_has_trait(self, parts: Parts) -> Condition:
        party, trait = parts.all(Party)
        # "If they both vote aye" asks it of the two together.
        party = Party(self.read_pair(parts).group) if party.pronoun and parts.spells("both") else party
        return self._claimed(party, trait.known)

    def read_lands_on(self, parts: Parts) -> Condition:
        return self._claimed(parts.one(Party), LUCKY)

    def read_none_is(self, parts: Parts) -> Condition:
        *named, trait = (each.known for each in parts.all(Party))
        return negation(exists(overlap(groups.union(named) if named else EVERYONE, trait)))

    def read_all_among(self, parts: Parts) -> Condition:
        members, group = (each.known for each in parts.all(Party))
        return Among(members, group)

    def read_compared(self, parts: Parts) -> Condition:
        left, right = parts.all(Amount)
        return Compare(left, relation_in(parts), right)

    def read_reached(self, parts: Parts) -> Condition:
        left, right = parts.all(Amount)
        bare: Relation = "==" if parts.has("BE") else ">="
        return Compare(left, "<=" if parts.has("down") else ">=" if parts.has("up") else bare, right)

    def _claimed(self, party: Party, trait: Group) -> Condition:
        """A pronoun's condition is left on `SELF`, to be asked of each player whom the order names."""
        if party.pronoun:
            return groups.holds_of(SELF, trait)
        group = party.known
        if groups.speaks_of_self(group):
            group = groups.about(group, Party(self.mentioned.topic if self.mentioned.action else None).known)
        if party.some or party.one or (trait in (PROPOSER, LUCKY) and not groups.is_one(group)):
            self.mentioned.topic = trait if trait in (PROPOSER, LUCKY) else overlap(group, trait)
            return exists(overlap(group, trait)) if trait not in (PROPOSER, LUCKY) else Among(trait, group)
        self.mentioned.topic = group
        return groups.holds_of(group, trait)
