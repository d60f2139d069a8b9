"""Lists what a merged pack defines, and finds the file in which each is written."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ruleplay.core.language.scopes import lets_of
from ruleplay.core.loading.belief_params import EvidenceRuleSpec
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.loading.schema import PackSpec, RuleSpec
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack
from ruleplay.workbench.yaml_text import KeyPath, Member, YamlText

GROUPS = ("decision", "table", "ruleset", "belief", "map")
"""Any file may add to one of these, so it is its members that are copied."""
SWITCHABLE = ("rule", "use", "text", "observe", "evidence")
_LONGEST_PATH = 5


@dataclass(frozen=True, slots=True)
class Item:
    kind: str
    name: str
    path: KeyPath
    spec: Any
    arguments: tuple[str, ...] = ()
    also_at: KeyPath = ()
    """Where a belief's kind gives the number that this param holds."""

    @property
    def scope(self) -> str:
        return self.path[1] if self.path[0] == "decide" else ""

    @property
    def within(self) -> str:
        return self.path[1] if len(self.path) > 2 and not self.scope else ""


@dataclass(frozen=True, slots=True)
class Mention:
    """One file's words on an item."""

    file: int
    """An index into the pack's files."""
    text: YamlText
    member: Member


def items_of(spec: PackSpec) -> Iterator[Item]:
    yield from _params(spec)
    yield from _named("memory", ("memory",), spec.memory)
    for name, belief in spec.beliefs.items():
        yield _item("belief", ("beliefs", name), belief)
        yield from _named("kind", ("beliefs", name, "kinds"), belief.kinds)
        yield from _named("trait", ("beliefs", name, "traits"), belief.traits)
        yield from _listed("evidence", ("beliefs", name, "evidence"), belief.evidence)
    yield from _lets(("let",), spec.let)
    for name, table in spec.tables.items():
        yield _item("table", ("tables", name), table)
        yield from _lets(("tables", name, "let"), table.let)
        yield from _listed("rule", ("tables", name, "rules"), table.rules)
    for name, rules in spec.rulesets.items():
        yield _item("ruleset", ("rulesets", name), rules)
        yield from _listed("rule", ("rulesets", name), rules)
    yield from _listed("never", ("never",), spec.never)
    for name, observers in spec.observe.items():
        written = [each for each in observers if not isinstance(each, EvidenceRuleSpec)]
        yield from _listed("observe", ("observe", name), written)
    for name, decision in spec.decide.items():
        yield _item("decision", ("decide", name), decision)
        yield from _lets(("decide", name, "let"), decision.let)
        yield from _listed("text", ("decide", name, "texts"), decision.texts)
        yield from _listed("rule", ("decide", name, "rules"), decision.rules)
        yield from _named("reply", ("decide", name, "reply"), decision.reply)
        yield from _named("remember", ("decide", name, "remember"), decision.remember)
        if decision.advisor:
            yield _item("advisor", ("decide", name, "advisor"), decision.advisor)
    if spec.restate:
        yield _item("restate", ("restate",), spec.restate)


def _item(kind: str, path: KeyPath, spec: object, arguments: tuple[str, ...] = ()) -> Item:
    return Item(kind, str(path[-1]), tuple(map(str, path)), spec, arguments)


def _named(kind: str, path: KeyPath, specs: Mapping[Text, object]) -> Iterator[Item]:
    return (_item(kind, (*path, name), spec) for name, spec in specs.items())


def _listed(kind: str, path: KeyPath, specs: Iterable[Any]) -> Iterator[Item]:
    for spec in specs:
        yield _item("use" if isinstance(spec, RuleSpec) and spec.use else kind, (*path, spec.id), spec)


def _lets(path: KeyPath, lets: Mapping[Text, Form]) -> Iterator[Item]:
    return (_item("let", (*path, name), let.body, let.parameters) for name, let in lets_of(lets).items())


def _params(spec: PackSpec) -> Iterator[Item]:
    traits = {
        param: (str(name), str(trait))
        for name, belief in spec.beliefs.items()
        for trait, param in belief.param_names.items()
    }
    for name, param in spec.params.items():
        belief, trait = traits.get(name, ("", ""))
        if not belief:
            yield _item("map" if param.parts else "param", ("params", name), param)
        for key, part in param.parts.items():
            in_kind = ("beliefs", belief, "kinds", str(key), trait) if belief else ()
            yield Item("param", f"{name}.{key}", ("params", str(name), str(key)), part, also_at=in_kind)


class Mentions:
    """Where the files of a pack write of each item."""

    def __init__(self, files: Sequence[SourceFile]) -> None:
        self._files = list(map(_indexed, files))

    def of(self, item: Item) -> list[Mention]:
        """The one that defines it comes first: the last to be merged, or for a group the first."""
        found = [
            Mention(number, text, members[path])
            for number, (text, members) in enumerate(self._files)
            for path in (item.path, item.also_at)
            if path in members
        ]
        return found if item.kind in GROUPS else found[::-1]


@lru_cache(64)
def _indexed(file: SourceFile) -> tuple[YamlText, dict[KeyPath, Member]]:
    text, members = YamlText(file.text, file.name), dict[KeyPath, Member]()
    level: list[tuple[KeyPath, Member]] = [((), text.root)]
    for _ in range(_LONGEST_PATH):
        level = [
            ((*path, each.name), each)
            for path, parent in level
            if path != ("examples",)
            for each in text.members(parent)
        ]
        members.update(level)
    return text, members


def is_locked(item: Item, pack: Pack) -> bool:
    """Whether it is a `never`, or an inherited one depends on it, so that the pack may not write it again."""
    names, decisions = pack.locked
    if item.kind == "observe":
        return bool(names & {*item.spec.remember, *item.spec.forget})
    if item.scope:
        is_bound = item.kind == "remember" or (item.kind == "let" and item.scope in decisions)
        return is_bound and item.name in names
    return item.kind == "never" or (item.path[0] != "params" and (item.within or item.name) in names)
