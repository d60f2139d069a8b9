"""Every rule of a pack, as a log lists them, so that a record can name a rule by its id alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ruleplay.core.loading.schema import PackSpec, RuleSpec, TextSpec
from ruleplay.core.loading.schema.entries import ListedSpec
from ruleplay.core.loading.schema.values import Part
from ruleplay.core.pack.fixed_words import unexplained

BELIEF = "belief"
"""The section that lists kinds, which are not rules."""


class Listing(NamedTuple):
    id: str
    effect: str
    place: str
    because: str = ""
    """Only if it always reads the same."""


Outline = dict[str, dict[str, list[Listing]]]
"""By section, then by the name of the decision, table, event or unused ruleset."""


def outline_of(spec: PackSpec) -> Outline:
    used: set[str] = set()

    def listed(entries: Iterable[ListedSpec]) -> list[Listing]:
        seen: set[str] = set()
        listings = list(map(_listing, _expanded(entries, spec, seen)))
        used.update(seen)
        return listings

    outline = {
        "decide": {str(name): listed([*each.rules, *each.texts]) for name, each in spec.decide.items()},
        "table": {str(name): listed(table.rules) for name, table in spec.tables.items()},
        "observe": {str(name): listed(rules) for name, rules in spec.observe.items()},
    }
    for never in reversed(spec.never):
        listing = Listing(str(never.id), "never", str(never.id.span.place))
        for name in dict.fromkeys(never.decision or spec.decide):
            outline["decide"].setdefault(str(name), []).insert(0, listing)
    if spec.beliefs:
        outline[BELIEF] = {
            str(name): [
                Listing(str(kind), "kind", str(kind.span.place), each.because)
                for kind, each in belief.kinds.items()
            ]
            for name, belief in spec.beliefs.items()
        }
    unused = [name for name in spec.rulesets if name not in used]
    return outline | {"unused ruleset": {str(name): listed(spec.rulesets[name]) for name in unused}}


def _expanded(entries: Iterable[ListedSpec], spec: PackSpec, seen: set[str]) -> Iterator[ListedSpec]:
    pending: list[ListedSpec] = list(entries)[::-1]
    while pending:
        entry = pending.pop()
        if not (isinstance(entry, RuleSpec) and entry.use):
            yield entry
        elif entry.use not in seen:
            seen.add(entry.use)
            pending += spec.rulesets.get(entry.use, [])[::-1]


def _listing(entry: ListedSpec) -> Listing:
    name, place = str(entry.id), str(entry.id.span.place)
    if isinstance(entry, TextSpec):
        return Listing(name, "text", place, _fixed(entry.because) if entry.because else unexplained(entry))
    if not isinstance(entry, RuleSpec):
        return Listing(name, "remember", place)
    effect = "forbid" if entry.forbid else "require" if entry.require else "score"
    return Listing(name, effect, place, _fixed(entry.because))


def _fixed(parts: Sequence[Part]) -> str:
    is_fixed = len(parts) == 1 and parts[0].model_fields_set == {"say"} and not {"{", "}"} & set(parts[0].say)
    return str(parts[0].say).strip() if is_fixed else ""


def by_id(listings: Sequence[Listing]) -> dict[str, Listing]:
    """A rule comes before a text with the same id."""
    found: dict[str, Listing] = {}
    for each in listings:
        found.setdefault(each.id, each)
    return found
