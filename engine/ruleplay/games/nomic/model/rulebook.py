"""The rules in force, and what a passed proposal does to them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.payments import Effect, plain_effects
from ruleplay.games.nomic.model.rule_figures import amended, rule_of
from ruleplay.games.nomic.model.turn_order import (
    ADOPTION_RULE,
    UNNUMBERED,
    WINDFALL_DIE,
    WINDFALL_RULE,
    Provision,
    in_order,
    provisions_of,
    until,
)
from ruleplay.games.nomic.reader.amendments import Resolution, resolve
from ruleplay.games.nomic.reader.plain_english import in_words
from ruleplay.games.nomic.reader.proposals import read_proposal
from ruleplay.games.nomic.reader.reading import Reading, Unsure
from ruleplay.kit import Fact, cached_property

START_POINTS = 10
THRESHOLD = 40
FIRST_NEW_RULE = 301
IMMUTABLE = (101, 102, 103, 104)
PUBLISHED = {
    101: "A turn is one proposal, a speech by each other player, a vote and a ruling.",
    102: "A proposal needs two of the three votes.",
    103: "The judge enacts what has passed and applies the rules in force.",
    104: "The state is a set of keys and values, and points are whole numbers.",
    201: "The first to reach victory_points wins, or else the leader after a hidden last turn from 10 to 15.",
    202: "When a proposal passes, its proposer gains 3 points plus 1d6, and each other player who voted aye "
    "gains 1 point. When a proposal fails or is empty, its proposer loses 1 point.",
    203: "A proposal may add, amend or repeal mutable rules, or order changes to the state.",
    204: f"At the end of each turn, a random player gains 1d{WINDFALL_DIE} points.",
}


@dataclass(frozen=True)
class Rule:
    id: Annotated[int, Fact("Its number", 202)]
    text: Annotated[str, Fact("Its wording", PUBLISHED[204])]
    mutable: Annotated[bool, Fact("A proposal may change it", True)]
    author: int | None
    since: int
    """The turn in which it was adopted, or last reworded. It is 0 for a starting rule."""
    orders: tuple[tree.Effect, ...]
    """Its lasting effects, with the guess at each unsure clause."""
    unsure: Annotated[tuple[Unsure, ...], Fact("Its clauses of which only parts were read")] = ()
    restatement: str = ""
    """Plain rule English that is read in place of its text."""

    def __hash__(self) -> int:
        """Rules that agree in these seldom differ, and their trees are slow to hash."""
        return hash((self.id, self.text, self.since))

    @property
    def restated(self) -> Annotated[bool, Fact("Its reading is the advisor's", False)]:
        return bool(self.restatement)

    @cached_property
    def effects(self) -> Annotated[tuple[Effect, ...], Fact("The plain payments that it goes on making")]:
        return tuple(effect for order in self.orders for effect in plain_effects(order, self.author))

    @cached_property
    def plain(self) -> Annotated[bool, Fact("Its `effects` are all that it is known to do", True)]:
        return all(map(plain_effects, self.orders))

    @cached_property
    def provisions(self) -> tuple[Provision, ...]:
        return provisions_of(self.id, self.orders, self.author, self.since) if self.orders else ()


def _lasting(effects: tuple[tree.Effect, ...]) -> tuple[tree.Effect, ...]:
    return tuple(effect for effect in effects if effect.moment != "adoption")


@lru_cache(maxsize=1024)
def read_rule(
    number: int, text: str, mutable: bool, author: int | None, since: int, phrases: str, restatement: str = ""
) -> Rule:
    """A starting rule is taken to be the published one, unless it is read in full or at least to its dice."""
    pays = number in (ADOPTION_RULE, WINDFALL_RULE)
    if (number in IMMUTABLE and not mutable) or (number in PUBLISHED and author is None and not pays):
        return Rule(number, text, mutable, author, since, ())
    reading = read_proposal(restatement or text, phrases)
    effects, unsure = reading.likeliest, reading.unsure
    if number in PUBLISHED and not (reading.understood and (effects or author is not None)):
        has_dice = any(isinstance(part, tree.Dice) for part in tree.parts_of(reading.effects))
        if author is None or not pays:
            effects = reading.effects
        if pays and not has_dice:
            effects = read_proposal(PUBLISHED[number], phrases).effects
        if author is None:
            unsure = ()
    return Rule(number, text, mutable, author, since, _lasting(effects), unsure, restatement)


@dataclass(frozen=True)
class Rulebook:
    rules: tuple[Rule, ...]
    phrases: str = ""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.rules)

    @classmethod
    def published(cls, phrases: str = "") -> "Rulebook":
        rules = (read_rule(n, text, n not in IMMUTABLE, None, 0, phrases) for n, text in PUBLISHED.items())
        return rulebook_of(tuple(rules), phrases)

    @cached_property
    def provisions(self) -> tuple[Provision, ...]:
        return in_order(provision for rule in self.rules for provision in rule.provisions)

    @cached_property
    def texts(self) -> dict[int, str]:
        return {rule.id: rule.text for rule in self.rules}

    @cached_property
    def immutable(self) -> frozenset[int]:
        return frozenset((*IMMUTABLE, *(rule.id for rule in self.rules if not rule.mutable)))

    def restating(self, restatements: Mapping[int, str]) -> "Rulebook":
        """The same rules, each read as the restatement under its number, or else by the grammar alone."""
        rules = tuple(
            read_rule(old.id, old.text, old.mutable, old.author, old.since, self.phrases, plain)
            if (plain := restatements.get(old.id, "")) != old.restatement
            else old
            for old in self.rules
        )
        return self if rules == self.rules else replace(self, rules=rules)

    def resolve(self, text: str) -> Resolution:
        return resolve(read_proposal(text, self.phrases), self.texts, self.phrases)


rulebook_of = lru_cache(maxsize=16)(Rulebook)
"""Seats that hear the same rules share what is worked out from them."""


@dataclass(unsafe_hash=True)
class Change:
    """What a proposal would do to one rulebook, if it passed in this turn."""

    before: Rulebook
    resolution: Resolution
    author: int
    turn: int
    number: int = UNNUMBERED
    written: str = ""
    """The proposal's own words, if `resolution` is of a restatement."""

    @property
    def reading(self) -> Reading:
        return self.resolution.reading

    @cached_property
    def void(self) -> bool:
        """It touches an immutable rule, so the judge enacts none of it."""
        return not self.before.immutable.isdisjoint(self.reading.touches)

    @cached_property
    def _orders(self) -> tuple[tree.Effect, ...]:
        return () if self.void else self.reading.likeliest

    @cached_property
    def rewritten(self) -> dict[int, Rule | None]:
        """Each rule that it changes, in its new form, or nothing for one that it repeals."""
        if self.void:
            return {}
        rules: dict[int, Rule | None] = dict.fromkeys(self.resolution.repealed)
        for number, text in self.resolution.reworded:
            rules[number] = read_rule(number, text, True, self.author, self.turn, self.before.phrases)
        for amend in (order.action for order in self._orders if isinstance(order.action, tree.Amend)):
            number = rule_of(amend)
            old = rules.get(number, next((rule for rule in self.before.rules if rule.id == number), None))
            orders = amended(old.orders if old else (), amend)
            text, unsure = " ".join(map(in_words, orders)), old.unsure if old else ()
            rules[number] = (
                Rule(number, text, True, self.author, self.turn, orders, unsure) if orders else None
            )
        return rules

    @cached_property
    def own_rule(self) -> Rule:
        """Its clauses that amend no rule. The reading also holds the effects of each rule that it rewords."""
        orders = _lasting(self._orders)
        if self.resolution.reworded:
            texts = (text for _, text in self.resolution.reworded)
            moved = Counter(e for text in texts for e in read_proposal(text, self.before.phrases).likeliest)
            orders = tuple((Counter(orders) - moved).elements())
        text = self.reading.own_text or " ".join(map(in_words, orders))
        rule = Rule(self.number, text, True, self.author, self.turn, orders, self.reading.unsure)
        return replace(rule, text=self.written, restatement=text) if self.written and text else rule

    @cached_property
    def one_off(self) -> tuple[tree.Effect, ...]:
        return tuple(order for order in self._orders if order.moment == "adoption")

    @cached_property
    def added(self) -> tuple[tree.Effect, ...]:
        """Its own effects, and all those of the rules that it rewords."""
        if not self.rewritten:
            return self._orders
        return (
            *self.one_off,
            *self.own_rule.orders,
            *(e for r in self.rewritten.values() if r for e in r.orders),
        )

    @cached_property
    def phrasings(self) -> tuple[str, ...]:
        payments = (order for order in self.added if isinstance(order.action, tree.Pay | tree.Transfer))
        return tuple(dict.fromkeys(order.phrasing for order in payments))

    @cached_property
    def dropped(self) -> tuple[Rule, ...]:
        """The rules that it repeals or rewords, as they stand."""
        return tuple(rule for rule in self.before.rules if rule.id in self.rewritten)

    @cached_property
    def after(self) -> Rulebook:
        rules = {rule.id: rule for rule in self.before.rules} | self.rewritten
        own = [self.own_rule] if self.own_rule.text and not self.void else []
        return replace(self.before, rules=(*filter(None, rules.values()), *own))

    @cached_property
    def at_adoption(self) -> tuple[Provision, ...]:
        return provisions_of(self.number, self.one_off, self.author, self.turn)

    @cached_property
    def provisions(self) -> tuple[Provision, ...]:
        """For this turn and those to come. This turn's vote pays by the rules that it was held under."""
        last_time = (
            until(p, self.turn) for rule in self.dropped for p in rule.provisions if p.moment == "vote"
        )
        lasting = (provision for rule in self.after.rules for provision in rule.provisions)
        return in_order((*last_time, *self.at_adoption, *lasting))
