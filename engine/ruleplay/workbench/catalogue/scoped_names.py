"""A game's facts and functions as expressions write them, such as `me.role`, with where each can be seen."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ruleplay.core.contract.game import Game
from ruleplay.workbench.catalogue import Definition, Section, facts_of, named_sections

_MOST_DOTS = 2


class ScopedName(NamedTuple):
    kind: str
    decision: str
    event: str
    definition: Definition


def scoped_names(game: Game) -> tuple[ScopedName, ...]:
    """A fact that every decision has is listed once, with no decision and no event."""
    sections = named_sections(game)
    facts = {
        (each.name, "") if each.kind == "decision" else ("", each.name or each.kind): [
            *_with_fields(each.entries)
        ]
        for each in sections
        if each.kind in ("decision", "event", "restate")
    }
    first, *others = (facts[name, ""] for name in game.decisions)
    everywhere = dict.fromkeys(fact for fact in first if all(fact in each for each in others))
    return (
        *(ScopedName("fact", "", "", fact) for fact in everywhere),
        *(ScopedName("fact", *at, fact) for at in facts for fact in facts[at] if fact not in everywhere),
        *(ScopedName(kind, "", "", entry) for each in sections for kind, entry in _unscoped(each)),
    )


def _unscoped(section: Section) -> Iterator[tuple[str, Definition]]:
    for entry in section.entries:
        if section.kind == "functions":
            yield "function", entry
        elif section.kind == "outcome":
            yield "outcome", replace(entry, meaning=f"{entry.meaning}. {section.about}")
        elif section.kind == "record":
            # A list's item or a function's result has no name of its own.
            yield "field", replace(entry, name=f"{section.name}.{entry.name}")


def _with_fields(facts: Iterable[Definition], owner: str = "") -> Iterator[Definition]:
    for fact in facts:
        yield replace(fact, name=owner + fact.name)
        record = fact.records[0] if fact.records else None
        if record and fact.type.split()[0] == record.__name__ and owner.count(".") < _MOST_DOTS:
            yield from _with_fields(facts_of(record), f"{owner}{fact.name}.")
