"""All that a loaded pack has and inherits, as values: what each means, where it is, and what reads it."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ruleplay.core.pack import Pack
from ruleplay.workbench.catalogue.scoped_names import scoped_names
from ruleplay.workbench.name_uses import names_read
from ruleplay.workbench.pack_items import GROUPS, SWITCHABLE, Item, Mention, Mentions, is_locked, items_of
from ruleplay.workbench.yaml_text import remarks

_NAMEABLE = ("fact", "outcome", "function", "param", "map", "memory", "belief", "let", "table")
_PHRASES = re.compile(r"^[ \t]*%extend[ \t]+(\w+)[ \t]*:(.*(?:\n[ \t]*\|.*)*)", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    kind: str
    """From the game: fact, outcome, function, and the field of a record.
    Values: param, map, memory, let. Rules: rule, use, text, never, observe.
    Groups: decision, ruleset, table, and belief with its kind, trait and evidence.
    The rest: reply, remember, advisor, restate, phrase."""
    name: str
    scope: str = ""
    """The decision that it belongs to, if any."""
    path: tuple[str, ...] = ()
    """Its keys and id in the merged pack."""
    file: str = ""
    """As a place names it. What comes from the game has none."""
    line: int = 0
    last_line: int = 0
    is_own: bool = False
    """The pack's own top file defines it."""
    about: str = ""
    used_by: tuple[str, ...] = ()
    value: Any = None
    range: tuple[float, float] | None = None
    step: float | None = None
    can_copy: bool = False
    can_switch_off: bool = False
    within: str = ""
    """The table, ruleset, belief, map or event that it belongs to, if any."""
    type: str = ""
    """Of a fact or a function."""
    arguments: tuple[str, ...] = ()
    """Of a formula."""

    @property
    def as_read(self) -> str:
        """Tells the function `round()` from the fact `round`."""
        return self.name + "()" * (self.kind == "function" or bool(self.arguments))


def known_as(as_read: str, names: Container[str]) -> str:
    """A call of what is no function or formula, such as a trait, goes by its bare name."""
    return as_read if as_read in names else as_read.removesuffix("()")


def entries_of(pack: Pack) -> list[Entry]:
    """The pack's, in the order of a pack's sections, and then the game's."""
    items, mentions = list(items_of(pack.spec)), Mentions(pack.source.files)
    entries = [_entry(item, mentions.of(item), pack) for item in items]
    entries += _phrases(pack)
    entries += (
        Entry(kind, each.name, scope, about=each.meaning, within=event, type=each.type)
        for kind, scope, event, each in scoped_names(pack.game)
    )
    users = _users(names_read(items, pack.game), entries)
    return [replace(each, used_by=tuple(users[id(each)])) if id(each) in users else each for each in entries]


def with_facts_merged(entries: Sequence[Entry]) -> list[Entry]:
    """A fact that several decisions or events have is given once."""
    alike = defaultdict(list)
    for each in entries:
        alike[each.path or (each.kind, each.name, each.type), each.line].append(each)
    return [
        replace(
            first,
            scope=", ".join(each.scope for each in (first, *rest) if each.scope),
            within=", ".join(each.within for each in (first, *rest) if each.within),
            used_by=tuple(dict.fromkeys(user for each in (first, *rest) for user in each.used_by)),
        )
        if rest
        else first
        for first, *rest in alike.values()
    ]


def _entry(item: Item, mentions: Sequence[Mention], pack: Pack) -> Entry:
    file, member = mentions[0].file, mentions[0].member
    is_own, is_free = (
        file == len(pack.source.files) - 1,
        item.kind not in GROUPS and not is_locked(item, pack),
    )
    value = bounds = step = None
    if item.kind == "param":
        value, bounds, step = pack.params[item.path[1]], item.spec.range, item.spec.step
        value = value[item.path[2]] if item.within else value
    return Entry(
        item.kind,
        item.name,
        item.scope,
        item.path,
        pack.source.files[file].name,
        member.line + 1,
        member.last_line + 1,
        is_own,
        " ".join(_about(item, mentions, pack).split()),
        value=value,
        range=bounds,
        step=step,
        can_copy=is_free and not is_own,
        can_switch_off=is_free and item.kind in SWITCHABLE,
        within=item.within,
        arguments=item.arguments,
    )


def _about(item: Item, mentions: Sequence[Mention], pack: Pack) -> str:
    if item.kind == "decision":
        return pack.game.decisions[item.name].about
    words = getattr(item.spec, "about", "") or getattr(item.spec, "because", "")
    if words:
        return words if isinstance(words, str) else " ".join(part.say for part in words)
    # A param means the same under a new value, but a rule or a let that is replaced may not.
    for mention in mentions if item.kind == "param" else mentions[:1]:
        above, beside = remarks(mention.text.lines, mention.member.line, mention.member.column)
        if beside or above:
            return beside or above
    if item.kind == "param" or item.kind in GROUPS:
        return ""
    text, member = mentions[0].text, mentions[0].member
    if isinstance(member.value, str) or member.value is None:
        return member.value or ""
    parts = text.members(member)
    return "; ".join(text.text[each.start : each.end] for each in parts if each.key != "id")


def _phrases(pack: Pack) -> Iterator[Entry]:
    grammars, top = pack.source.grammars, pack.source.files[-1].name
    is_top_named = bool(pack.spec.grammar and pack.spec.grammar.span.file == top)
    for grammar in grammars:
        for found in _PHRASES.finditer(grammar.text):
            line, last_line = (grammar.text.count("\n", 0, at) + 1 for at in found.span())
            is_own, words = is_top_named and grammar is grammars[-1], " ".join(found[2].split())
            yield Entry(
                "phrase", found[1], "", ("grammar", found[1]), grammar.name, line, last_line, is_own, words
            )


def _users(readers: Iterable[tuple[Item, set[str]]], entries: Sequence[Entry]) -> dict[int, dict[str, None]]:
    """By the `id` of each entry that is read, the names of its readers in order."""
    named, parts = defaultdict(list), defaultdict(list)
    for entry in entries:
        if entry.kind in _NAMEABLE:
            named[entry.as_read].append(entry)
        if entry.kind == "param" and entry.within:
            parts[entry.within].append(entry)
    rulesets = {entry.name: entry for entry in entries if entry.kind == "ruleset"}
    traits = {(entry.within, entry.name): entry for entry in entries if entry.kind == "trait"}
    users: dict[int, dict[str, None]] = defaultdict(dict)
    for item, names in readers:
        if item.kind == "use" and item.spec.use in rulesets:
            users[id(rulesets[item.spec.use])][item.path[1]] = None
        for name in (known_as(each, named) for each in names):
            words = name.split(".")
            meant = _meant(named.get(words[0], ()), item)
            if all(each.kind in ("fact", "map") for each in meant):
                for count in range(2, len(words) + 1):
                    meant += _meant(named.get(".".join(words[:count]), ()), item)
                # A map that is read whole, or by a key that is worked out, may give any of its numbers.
                meant += parts.get(name, ())
            owner = item.within if item.kind == "evidence" and len(words) == 1 else words[0]
            if trait := traits.get((owner, words[-1])):
                meant.append(trait)
            for entry in meant:
                users[id(entry)][item.name] = None
    return users


def _meant(entries: Sequence[Entry], reader: Item) -> list[Entry]:
    """Those of one name that the reader can see. What is shared sees the names of whoever uses it."""
    place = reader.scope, reader.within or (reader.name if reader.kind in ("table", "restate") else "")
    if reader.kind == "evidence":
        place = "", str(reader.spec.event)
    if near := [each for each in entries if (each.scope, each.within) == place and any(place)]:
        return near
    is_shared = not reader.scope and reader.kind not in ("observe", "evidence", "restate")
    seen = [each for each in entries if is_shared or each.kind == "param" or not (each.scope or each.within)]
    # A pack's own `margin` hides the outcome's.
    return [each for each in seen if each.kind != "outcome"] or seen
