"""What one sentence says: its orders, each with the timings beside it. A sentence is worked out only once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, cast

from ruleplay.core.caching import SizedCache
from ruleplay.games.nomic.model.effects import Condition
from ruleplay.games.nomic.reader.parts import Mentioned, Parts, Unresolved
from ruleplay.games.nomic.reader.payments import Order
from ruleplay.games.nomic.reader.remarks import Check, RemarkPhrases
from ruleplay.games.nomic.reader.sentences import MOST_CHARACTERS_KEPT, Parse
from ruleplay.games.nomic.reader.setting import UNSET, Setting
from ruleplay.games.nomic.reader.words import REMARKS
from ruleplay.kit import Stretch, place_of

# Timings between two orders are divided at the strongest link.
_LINKS = ("pause", "colon", "beside", "conjunction", "consequence", "sequel", "semicolon")
_MOST_CONTEXTS_KEPT = 6


@dataclass(slots=True)
class Part:
    """One order of a sentence, with the timings before it and those in or straight after it."""

    order: Order
    start: int
    before: Setting
    links: Sequence[str]
    own: Setting
    qualifiers: list[Parts]


@dataclass(slots=True)
class Statement:
    """Its places are counted from the sentence's start. Texts share it, so never change one."""

    premises: list[Condition]
    checks: list[Check]
    parts: list[Part] = field(default_factory=list)
    changes: list[tuple[Parts, range]] = field(default_factory=list)
    qualifiers: list[Parts] = field(default_factory=list)
    """Those of a sentence with no order."""
    rest: Setting | None = None
    """The timings that no one order has taken. None if the sentence's timings can't be sorted out."""
    doubtful: bool = False


class _Known(NamedTuple):
    """A statement, all that it read of what earlier sentences had mentioned, and what it left there."""

    statement: Statement
    read: dict[str, Any]
    written: dict[str, Any]


class _Watched:
    """Stands in for `Mentioned`. What is written to it stays in its `__dict__`, and is not read again."""

    __slots__ = ("__dict__", "_earlier", "read")

    def __init__(self, earlier: Mentioned) -> None:
        self._earlier, self.read = earlier, dict[str, Any]()

    def __getattr__(self, name: str) -> Any:
        return self.read.setdefault(name, getattr(self._earlier, name))


_KNOWN: SizedCache[list[_Known]] = SizedCache(MOST_CHARACTERS_KEPT)


def statement_of(parse: Parse, guessing: bool, scene: Setting, mentioned: Mentioned) -> Statement:
    """Also brings `mentioned` up to date.

    Few sentences refer to earlier ones, so a statement is used again wherever all that it read is the same.
    """
    contexts = _KNOWN.get_or_make((parse, guessing, scene), len(parse.text), lambda *_: [])
    earlier = vars(mentioned)
    known = next((each for each in contexts if each.read.items() <= earlier.items()), None)
    if known is None:
        watched = _Watched(mentioned)
        statement = _new_statement(parse, guessing, scene, cast(Mentioned, watched))
        known = _Known(statement, watched.read, vars(watched))
        contexts[:] = [known, *contexts][:_MOST_CONTEXTS_KEPT]
    earlier.update(known.written)
    return known.statement


def _new_statement(parse: Parse, guessing: bool, scene: Setting, mentioned: Mentioned) -> Statement:
    phrases = RemarkPhrases(parse, mentioned, guessing)
    statement = Statement(phrases.premises, phrases.checks)
    parts, between = statement.parts, list[Setting | str]()
    try:
        for span in parse.spans:
            try:
                value, *nested = _values(parse, span, phrases)
            except Unresolved:
                value, nested, statement.doubtful = None, [], True
            if isinstance(value, Order):
                between = list(_apart(between)) if parts else between
                cut = _division(between) if parts else 0
                if parts:
                    parts[-1].own |= _merged(between[:cut])
                links = [each for each in between if isinstance(each, str)]
                start, before = span.words[0].start, _merged(between[cut:])
                parts.append(Part(value, start, before, links, _merged(nested), statement.qualifiers))
                between, statement.qualifiers = [], []
            elif span.kind == "link":
                between.append(span.outline.label)
            elif span.kind == "rule_change" and isinstance(value, Parts):
                statement.changes.append((value, place_of(span.words)))
                statement.doubtful |= (scene | _merged(between)).is_put_off
            elif span.kind == "qualifier" and isinstance(value, Parts):
                (parts[-1] if parts else statement).qualifiers.append(value)
            else:
                between += [each for each in (value, *nested) if isinstance(each, Setting)]
        if parts:
            cut = next((n for n, each in enumerate(between) if isinstance(each, str)), len(between))
            parts[-1].own |= _merged(between[:cut])
            between = between[cut:]
        statement.rest = _merged(between)
    except Unresolved:
        statement.doubtful = True
    return statement


def _values(parse: Parse, span: Stretch, phrases: RemarkPhrases) -> list[object]:
    phrases.nested = []
    if span.kind in REMARKS:
        phrases.note(span)
        return [None]
    value = phrases.value_of(span.outline, span.words)
    if isinstance(value, Setting) and value.moment:
        written = parse.text[span.words[0].start : span.words[-1].end]
        value = replace(value, phrasing=" ".join(written.lower().split()))
    return [value, *phrases.nested]


def _merged(between: Sequence[object]) -> Setting:
    settings = (each for each in between if isinstance(each, Setting))
    return reduce(or_, settings, Setting(then=True) if "sequel" in between else UNSET)


def _apart(between: Sequence[Setting | str]) -> Iterator[Setting | str]:
    """In "gains 6 now, and at the end of each turn, pays 2", the second timing is the next order's."""
    for place, each in enumerate(between):
        if isinstance(each, Setting) and each.again and set(between[place + 1 :]).isdisjoint(_LINKS[2:]):
            yield from (replace(each, again=None), "conjunction", each.again)
        else:
            yield each


def _division(between: Sequence[Setting | str]) -> int:
    """How many of the phrases between two orders belong to the first."""
    links = [(_LINKS.index(each), -place) for place, each in enumerate(between) if isinstance(each, str)]
    pauses = sorted(-place for _, place in links)
    # Between two commas, a timing could belong to either order.
    if (
        links
        and max(links)[0] == 0
        and any(isinstance(each, Setting) for each in between[pauses[0] : pauses[-1]])
    ):
        raise Unresolved
    return -max(links)[1] if links else len(between)
