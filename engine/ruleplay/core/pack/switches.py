"""Switches rules and texts off in a compiled pack, for `RULE=off` and for `blame`."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol

from ruleplay.core.errors import UserError, suggest
from ruleplay.core.language.code import Linker
from ruleplay.core.language.comparisons import Matcher
from ruleplay.core.loading.merging import settable
from ruleplay.core.loading.schema import PackSpec
from ruleplay.core.pack.rule_list import BELIEF, Listing, outline_of
from ruleplay.core.rules.plans import DecisionPlan, EventPlan, ScoreTable
from ruleplay.core.rules.rulebook import Rulebook

OFF = "off"
_NOT_THE_PARAM = "rule."
Override = tuple[str, str]


class Plans(Protocol):
    @property
    def decisions(self) -> Mapping[str, DecisionPlan]: ...

    @property
    def events(self) -> Mapping[str, EventPlan]: ...

    @property
    def linker(self) -> Linker: ...


def listings_of(spec: PackSpec) -> dict[str, Listing]:
    """Every rule and text by its id. An id that stands in several lists names them all."""
    listings: dict[str, Listing] = {}
    for section, lists in outline_of(spec).items():
        for listing in (each for entries in lists.values() for each in entries if section != BELIEF):
            if listing.id not in listings or listing.effect == "never":
                listings[listing.id] = listing
    return listings


def switch_for(rule: str, spec: PackSpec) -> Override:
    is_ambiguous = rule in settable(spec.params) or rule.startswith(_NOT_THE_PARAM)
    return _NOT_THE_PARAM * is_ambiguous + rule, OFF


def split_overrides(spec: PackSpec, overrides: Iterable[Override]) -> tuple[list[Override], list[str]]:
    """Those that set a param, and the ids that the others switch off."""
    settings, off = [], []
    for name, value in overrides:
        if value.strip().lower() == OFF and name not in settable(spec.params):
            off.append(name.removeprefix(_NOT_THE_PARAM))
        else:
            settings.append((name, value))
    return settings, off


def check_switches(spec: PackSpec, off: Iterable[str], protected: Mapping[str, str]) -> None:
    """`protected` gives the `never` that each protected id is, or that depends on it."""
    listings = listings_of(spec)
    for rule in off:
        if never := protected.get(rule):
            cause = "it is a never" if never == rule else f"the never `{never}` depends on it"
            raise UserError(f"{rule}=off: {cause}, so it can't be switched off")
        members = ", ".join(
            each.id for name, rules in spec.rulesets.items() if name == rule for each in rules
        )
        if members and rule not in listings:
            raise UserError(f"{rule}=off: that is a ruleset; name one of its rules: {members}")
        if rule not in listings:
            help = suggest(rule, [*listings, *settable(spec.params)]) or "it has none"
            raise UserError(f"{rule}=off: the pack has no such rule, text or param; {help}")


def rulebooks_of(pack: Plans) -> list[Rulebook]:
    """A table is compiled once for each decision or event that reads it, and bound to that one's code."""
    tables = [each for each in pack.linker.namespace.values() if isinstance(each, ScoreTable)]
    plans: list[DecisionPlan | EventPlan | ScoreTable] = [*pack.decisions.values(), *pack.events.values()]
    return [each.rulebook for each in (*plans, *tables)]


def switch_off(pack: Plans, ids: Collection[str]) -> None:
    """Changes the pack in place, as compiling one afresh takes as long as many games."""
    for rulebook in rulebooks_of(pack):
        kept = [position for position, rule in enumerate(rulebook.rules) if rule.id not in ids]
        if len(kept) < len(rulebook.rules):
            rulebook.rules = [rulebook.rules[position] for position in kept]
            rulebook.match = _only(kept, rulebook.match)
    for plan in pack.decisions.values():
        plan.texts = [text for text in plan.texts if text.id not in ids]


@contextmanager
def switched_off(pack: Plans, rule: str) -> Iterator[None]:
    """For a pack that nothing else is playing meanwhile."""
    rulebooks = [(each, each.rules, each.match) for each in rulebooks_of(pack)]
    texts = [(plan, plan.texts) for plan in pack.decisions.values()]
    switch_off(pack, [rule])
    try:
        yield
    finally:
        for rulebook, rules, match in rulebooks:
            rulebook.rules, rulebook.match = rules, match
        for plan, sources in texts:
            plan.texts = sources


def _only(kept: Iterable[int], match: Matcher) -> Matcher:
    moved = {old: new for new, old in enumerate(kept)}
    return lambda facts, values: [moved[each] for each in match(facts, values) if each in moved]
