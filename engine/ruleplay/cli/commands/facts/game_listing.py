"""What `facts GAME` shows: the decisions and events, or one topic, and then the words that show the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ruleplay.core.command_line import command_line
from ruleplay.workbench.catalogue import Definition, Section, matching, records_of

_IN_OVERVIEW = ("decision", "event")
_MAY_SHARE = (*_IN_OVERVIEW, "restate", "reply")


def overview(game: str, sections: Sequence[Section]) -> list[Section]:
    shown = [each for each in sections if each.kind in _IN_OVERVIEW]
    rest = [each for each in sections if each.kind not in _IN_OVERVIEW and each.entries]
    return [*_each_fact_once(shown), *_more(game, rest)]


def about_topic(game: str, sections: Sequence[Section], topic: str) -> list[Section]:
    found = matching(sections, topic)
    # `Proposal` is the record, and not the decision `proposal` too.
    found = [each for each in found if (each.kind, each.name) == ("record", topic)] or found
    return [*_each_fact_once(found), *_more(game, records_of(found))]


def _each_fact_once(sections: Iterable[Section]) -> Iterator[Section]:
    """Decisions first. A section only names a fact that an earlier one has explained."""
    explained_in: dict[Definition, str] = {}
    for section in sorted(sections, key=lambda each: each.kind != "decision"):
        if section.kind not in _MAY_SHARE:
            yield section
            continue
        own, shared = [], defaultdict(list)
        for fact in section.entries:
            if fact in explained_in:
                shared[explained_in[fact]].append(fact.name)
            else:
                own.append(fact)
                explained_in[fact] = section.name or section.kind
        pointers = (Definition(f"(as in {owner})", "", ", ".join(names)) for owner, names in shared.items())
        yield replace(section, entries=(*own, *pointers))


def _more(game: str, sections: Sequence[Section]) -> Iterator[Section]:
    """A row for each kind of section, under the topic that shows it."""
    by_kind = defaultdict(list)
    for each in sorted(sections, key=lambda each: each.kind != "record"):
        by_kind[each.kind].append(each)
    if rows := tuple(_row(kind, members) for kind, members in by_kind.items()):
        example = by_kind["record"][0].name if "record" in by_kind else rows[0].name
        about = f"Ask for any name here, or any word, as in `{command_line('facts', game, example)}`"
        yield Section("more", "", about, rows)


def _row(kind: str, sections: Sequence[Section]) -> Definition:
    if kind == "record":
        return Definition("records", "", ", ".join(each.name for each in sections))
    names = ", ".join(dict.fromkeys(entry.name for each in sections for entry in each.entries))
    if kind == "reply":
        return Definition(kind, "", f"What a decision's `reply` may set: {names}")
    return Definition(kind, "", names if kind == "functions" else sections[0].about)
