"""What `facts --pack` shows: a line for each of a pack's entries, or all about those of one name."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ruleplay.core.errors import UserError, suggest
from ruleplay.core.loading.yaml_reader import LINE_BREAK
from ruleplay.core.pack import Pack
from ruleplay.explain.words import wrapped
from ruleplay.workbench.catalogue import Definition, Section
from ruleplay.workbench.entries import Entry, entries_of, with_facts_merged
from ruleplay.workbench.pack_items import GROUPS


def chosen_entries(pack: Pack, name: str | None) -> list[Entry]:
    """With no name, the pack's own and inherited, and those of the game's that it reads."""
    entries = with_facts_merged(entries_of(pack))
    if name is None:
        return [each for each in entries if each.file or each.used_by]
    if found := [each for each in entries if each.name == name]:
        return found
    # A long pack has more names than are compared, so those that start alike go first.
    names = sorted({each.name for each in entries}, key=lambda each: (each[:1] != name[:1].lower(), each))
    raise UserError(f"{pack.name} has nothing named `{name}`; {suggest(name, names)}")


def sections_of(entries: Sequence[Entry]) -> list[Section]:
    groups = defaultdict(list)
    for each in entries:
        is_loose = each.kind in (*GROUPS, "param") or not each.file
        heading = "rule" if each.kind == "use" else each.kind, "" if is_loose else each.scope or each.within
        place = f"{each.file}:{each.line}" if each.file else ""
        lead = f"{_value(each)}, at {place}" if each.kind == "param" else place
        groups[heading].append(Definition(each.name, lead, _users(each)))
    return [Section(kind, owner, "", tuple(members)) for (kind, owner), members in groups.items()]


def in_full(entry: Entry, pack: Pack) -> Iterator[str]:
    owners = ", ".join(filter(None, [entry.scope, entry.within])) if entry.kind not in GROUPS else ""
    yield f"{entry.kind.upper()} {entry.name}" + (f", in {owners}" if owners else "")
    file = next(
        (each for each in (*pack.source.files, *pack.source.grammars) if each.name == entry.file), None
    )
    lines = LINE_BREAK.split(file.text)[entry.line - 1 : entry.last_line] if file else []
    is_quoted_below = _bare(entry.about) in _bare("".join(lines))
    for words in (entry.type, "" if is_quoted_below else entry.about, _setting(entry), _users(entry)):
        yield from wrapped(words, "  ")
    if file:
        yield f"  {'Defined at' if entry.is_own else 'Inherited from'} {file.name}:{entry.line}"
        yield from (f"  | {line}" for line in lines)


def _bare(words: str) -> str:
    return "".join(filter(str.isalnum, words))


def _setting(entry: Entry) -> str:
    bounds = ", from {:g} to {:g}".format(*entry.range) if entry.range else ""
    steps = f", in steps of {entry.step:g}" if entry.step else ""
    return f"Value: {_value(entry)}{bounds}{steps}" if entry.kind == "param" else ""


def _value(entry: Entry) -> str:
    return json.dumps(entry.value, ensure_ascii=False)


def _users(entry: Entry) -> str:
    return f"Used by {', '.join(entry.used_by)}" if entry.used_by else ""
