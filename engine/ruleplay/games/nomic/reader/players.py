"""Gives the phrases of `nomic_players.lark` their meaning. A trait is the group of all who have it."""

from dataclasses import replace
from functools import reduce
from typing import Any, Literal

from ruleplay.games.nomic.model.effects import (
    EVERYONE,
    SELF,
    Among,
    Amount,
    Combined,
    Compare,
    Condition,
    Gauge,
    Group,
    Rank,
    Role,
    Score,
    Seats,
    Share,
    Where,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.groups import BELOW_LEADER, FIRST, LAST, OTHERS, overlap, union, without
from ruleplay.games.nomic.reader.parts import Parts, Party, Phrases, Unresolved
from ruleplay.games.nomic.reader.setting import Setting

Relation = Literal["<", "<=", "==", "!=", ">=", ">"]
TOTAL = Score(EVERYONE, "total")
AVERAGE = Share(TOTAL, 1, 3)
_RELATIONS: dict[str, Relation] = {
    "at_or_above": ">=",
    "at_or_below": "<=",
    "equal_to": "==",
    "unequal_to": "!=",
    "up": ">",
    "down": "<",
}
_NAMED: dict[str, Group] = {
    "author": groups.AUTHOR,
    "lucky": groups.LUCKY,
    "is_lucky": groups.LUCKY,
    "random": Role("random"),
    "non_proposers": without(EVERYONE, groups.PROPOSER),
    "leader": FIRST,
    "last": LAST,
    "second": Rank("second"),
    "below_leader": BELOW_LEADER,
    "everyone": EVERYONE,
    "in_question": SELF,
    "no_players": Seats(()),
    "others": OTHERS,
    "aye_voters": groups.AYE_VOTERS,
    "nay_voters": groups.NAY_VOTERS,
    "first": FIRST,
    "alone_first": Rank("first", "none"),
    "alone_last": Rank("last", "none"),
    "second_place": Rank("second"),
    "last_place": LAST,
    "behind": BELOW_LEADER,
    "voted_aye": groups.AYE_VOTERS,
    "voted_nay": groups.NAY_VOTERS,
    "proposer": groups.PROPOSER,
}
_SAME_AS: dict[Condition, Group] = {
    Compare(Score(), "<", Score(EVERYONE)): BELOW_LEADER,
    Compare(Score(), ">", Score(OTHERS)): Rank("first", "none"),
    Compare(Score(), "<", Score(OTHERS, "lowest")): Rank("last", "none"),
}


def score_of(group: Group, take: Literal["highest", "lowest"] = "highest") -> Score:
    if group in (FIRST, LAST):
        return Score(EVERYONE, "highest" if group == FIRST else "lowest")
    return Score(group, "highest" if groups.is_one(group) else take)


def remainder_of(amount: Amount, divisor: int) -> Amount:
    return Combined(amount, "minus", Combined(Share(amount, 1, divisor), "times", divisor))


def relation_in(parts: Parts, default: Relation = ">=") -> Relation:
    return parts.one(str) or next((sign for mark, sign in _RELATIONS.items() if parts.has(mark)), default)


class PlayerPhrases(Phrases):
    def _value(self, label: str, children: list[object]) -> object:
        return Party(_NAMED[label]) if label in _NAMED else super()._value(label, children)

    def read_group(self, parts: Parts) -> Party:
        party, *more = listed = parts.all(Party)
        if more:
            party = Party(
                union(each.known for each in listed), one=any(each.one or each.some for each in more)
            )
        if party.group and (more or (isinstance(party.group, Seats) and len(party.group.numbers) == 2)):
            self.mentioned.pair = party.group
        return party  # type: ignore[no-any-return]

    def read_either(self, parts: Parts) -> Party:
        return Party(self.read_group(parts).known, some=True, one=True)

    def read_each_of(self, parts: Parts) -> Party:
        party: Party = parts.one(Party)
        pair = self.read_pair(parts).group
        return Party(None if isinstance(pair, Where) else pair, pronoun=True) if party.pronoun else party

    def read_seats(self, parts: Parts) -> Party:
        named = [Seats((int(number),)) for number in parts.written("SEAT_NUMBER")]
        return Party(union([*named, *(each.known for each in parts.all(Party))]))

    read_seat = read_seats

    def read_either_seat(self, parts: Parts) -> Party:
        return replace(self.read_seats(parts), some=True, one=True)

    def read_someone(self, _: Parts) -> Party:
        return Party(EVERYONE, some=True)

    def read_just_one(self, _: Parts) -> Party:
        return Party(EVERYONE, some=True, one=True)

    def read_some_other(self, _: Parts) -> Party:
        return Party(OTHERS, one=True)

    def read_some_proposer(self, _: Parts) -> Party:
        """Beside a vote it is that vote's. At other times it could be this text's, or each turn's."""
        self.nested.append(Setting(not_at=("turn_start", "windfall", "turn_end", "game_end")))
        return Party(groups.PROPOSER)

    def read_other_ones(self, parts: Parts) -> Party:
        return Party(overlap(OTHERS, parts.one(Party).known))

    def read_pronoun(self, _: Parts) -> Party:
        return Party(self.mentioned.topic if len(self.mentioned.subjects) < 2 else None, pronoun=True)

    def read_pair(self, parts: Parts) -> Party:
        mentioned = self.mentioned
        named = [each for each in mentioned.subjects if groups.is_one(each)]
        if len(named) == len(mentioned.subjects) == 2:
            return Party(union(sorted(named, key=repr)))
        several = mentioned.topic if mentioned.topic and not groups.is_one(mentioned.topic) else None
        return Party(mentioned.pair or several, pronoun=parts.has("EACH_ALONE"))

    def read_us(self, parts: Parts) -> Party:
        """The writer and the seat that it speaks to, or else the two that it has named."""
        mentioned = self.mentioned
        if mentioned.addressed and not mentioned.pair:
            mentioned.pair = union((mentioned.addressed, groups.AUTHOR))
        return Party(self.read_pair(parts).group)

    def read_other_one(self, _: Parts) -> Party:
        pair, topic = self.mentioned.pair, self.mentioned.topic
        return Party(without(pair, topic) if pair and topic and topic != pair else None)

    def read_ends_turn(self, parts: Parts) -> Party:
        self.nested.append(Setting("turn_end", 3, lasting=True))
        return Party(parts.one(Party).known)

    def read_addressed(self, _: Parts) -> Party:
        return Party(self.mentioned.addressed)

    def read_team(self, parts: Parts) -> Party:
        """ "The Guild gains 4" may pay 4 in all, and "the founder" is one of the two."""
        words = [token.word for token in parts.tokens]
        members = [word for word in words if "MEMBER" in word.classes]
        is_each = members and (parts.has("quantifier") or "INFLECTED" in members[-1].classes)
        return Party((self.mentioned.team or self.mentioned.pair) if is_each else None)

    def read_proposer_of(self, parts: Parts) -> Party:
        self.nested += [*parts.all(Setting), *(Setting("vote", 2, (each,)) for each in parts.all(Condition))]
        return Party(groups.PROPOSER)

    read_proposes = read_proposer_of

    def read_narrowed(self, parts: Parts) -> Party:
        first, *traits = parts.all(Party)
        return Party(reduce(overlap, (each.known for each in traits), first.known), first.some, first.one)

    def read_team_named(self, parts: Parts) -> Party:
        party: Party = parts.one(Party)
        self.mentioned.team = self.mentioned.team or party.known
        return party

    def read_excepted(self, parts: Parts) -> Party:
        first, *rest = parts.values
        group = first.known
        for each in rest:
            group = without(group, each[0]) if isinstance(each, tuple) else overlap(group, each.known)
        return Party(group, first.some, first.one)

    def read_exception(self, parts: Parts) -> tuple[Group]:
        return (
            self.read_narrowed(parts).known
            if parts.has("traits_follow")
            else union(each.known for each in parts.all(Party)),
        )

    def read_named_again(self, parts: Parts) -> Party:
        """ "The leader (Seat 2)" is Seat 2, if Seat 2 does lead."""
        if len(listed := parts.all(Party)) < 2:
            return listed[0]  # type: ignore[no-any-return]
        first, last = listed[0], listed[-1]
        is_named_first = parts.has("described")
        named, described = (first, listed[1:]) if is_named_first else (last, listed[:-1])
        group = reduce(overlap, (each.known for each in described))
        self.premises.append(Among(named.known, group))
        # Later on, the seat and its description may part.
        if not is_named_first and group != groups.AUTHOR:
            self.nested.append(Setting(not_at=("turn_start", "vote", "windfall", "turn_end", "game_end")))
        return named  # type: ignore[no-any-return]

    def read_spoken_of(self, parts: Parts) -> Party:
        """ "You (Seat 1)" and "we (Seats 0 and 1)" say who is meant from now on."""
        party: Party = parts.all(Party)[-1]
        if groups.is_one(party.known):
            self.mentioned.addressed = party.known
        return party

    def read_with_points(self, parts: Parts) -> Party:
        self.claims(self.read_seats(parts).known, "has_points", parts.one(int))
        return self.read_seats(parts)

    def claims(self, group: Group, standing: str, number: int) -> None:
        own, best = Score(group), Score(without(EVERYONE, group))
        measures: dict[str, Amount] = {
            "has_points": own,
            "leads_by": Combined(own, "minus", best),
            "trails_by": Combined(best, "minus", own),
            "is_short_by": Combined(Gauge("threshold"), "minus", own),
        }
        self.premises.append(Compare(measures[standing], "==", number))

    def read_one_among(self, parts: Parts) -> Party:
        among, trait = (each.known for each in parts.all(Party))
        among, trait = (trait, among) if isinstance(among, Rank) else (among, trait)
        if isinstance(trait, Rank):
            return Party(replace(trait, among=among))
        return Party(replace(LAST, among=among) if trait == BELOW_LEADER else overlap(among, trait))

    def read_alone(self, parts: Parts) -> Party:
        if not isinstance(rank := parts.one(Party).group, Rank):
            raise Unresolved
        return Party(replace(rank, ties="none"))

    def read_ranked_among(self, parts: Parts) -> Party:
        rank, *among = (each.known for each in parts.all(Party))
        ties: Any = next(
            (each for each in ("none", "not_all", "lowest_seat") if parts.has(f"{each}_if_tied")), "all"
        )
        return Party(Rank(rank.place, ties, among[0] if among else EVERYONE))

    def read_traits(self, parts: Parts) -> Party:
        return Party(reduce(overlap, (each.known for each in parts.all(Party))))

    read_states = read_traits

    def read_negated(self, parts: Parts) -> Party:
        return Party(without(EVERYONE, parts.one(Party).known))

    def read_for_whom(self, parts: Parts) -> Party:
        return Party(Where(EVERYONE, parts.one(Condition)))

    def read_moment_then(self, _: Parts) -> None: ...

    def read_on_this(self, _: Parts) -> None:
        self.nested.append(Setting(moment="adoption", firmness=3))

    def read_on_others(self, parts: Parts) -> None:
        self.nested += parts.all(Setting)

    # Comparisons

    def read_relation(self, parts: Parts) -> str:
        return relation_in(parts)

    read_at_or_above = read_at_or_below = read_equal_to = read_unequal_to = read_relation

    def read_comparison(self, parts: Parts) -> Party:
        relation = relation_in(parts)
        level = self.level_in(parts, relation[0] != "<")
        if level == AVERAGE:
            return _whose(Combined(Score(), "times", 3), relation, TOTAL)
        return _whose(Score(), relation, level)

    def read_at_least(self, parts: Parts) -> Party:
        return _whose(Score(), ">=", parts.one(int))

    def read_or_beyond(self, parts: Parts) -> Party:
        return _whose(Score(), ">=" if parts.has("up") else "<=", parts.one(int))

    def read_margin(self, parts: Parts) -> tuple[Relation, int]:
        return parts.one(str, ">="), parts.one(int)

    def read_by_margin(self, parts: Parts) -> Party:
        relation, margin = parts.one(tuple)
        return _whose(self.distance_in(parts), relation, margin)

    def distance_in(self, parts: Parts) -> Amount:
        """How far a player is above or below the level that the phrase names, or else the best other."""
        if parts.has("up"):
            return Combined(Score(), "minus", self.level_in(parts, True, Score(OTHERS)))
        return Combined(self.level_in(parts, False, Score(EVERYONE)), "minus", Score())

    def level_in(self, parts: Parts, above: bool, default: Amount | None = None) -> Amount:
        if party := parts.one(Party):
            return (
                Score(OTHERS)
                if party.group == Rank("second") and above
                else score_of(party.known, "highest" if above else "lowest")
            )
        if (level := parts.one(Amount, default)) is None:
            raise Unresolved
        return score_of(level.of) if isinstance(level, Score) and level.of in (FIRST, LAST) else level


def _whose(left: Amount, relation: Relation, right: Amount) -> Party:
    condition = Compare(left, relation, right)
    return Party(_SAME_AS.get(condition) or Where(EVERYONE, condition))
