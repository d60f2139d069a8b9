"""Finds a name in quotes, such as `speaker == "me.name"`, where its value was meant."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ruleplay.core.errors import PackError, Place, Problem
from ruleplay.core.language.code import Linker
from ruleplay.core.language.expressions import Compiler
from ruleplay.core.language.syntax import tree_of
from ruleplay.core.language.types import Type, type_of
from ruleplay.core.pack import Pack, with_spec
from ruleplay.workbench.checking.misreadings import sought_in
from ruleplay.workbench.checking.pack_texts import PackText

_PATH = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*){0,5}")


@dataclass(slots=True)
class _Suspect:
    word: str
    within: ast.expr | None
    """What stands after `in`, if the word is looked for in it."""
    is_searched: bool
    """It stands after `in` itself."""
    verdicts: list[bool] = field(default_factory=list)
    """Whether the name would fit there, for each time that it is compiled."""

    @property
    def name(self) -> str:
        return self.word.strip("{}")

    def fits(self, compiler: Compiler) -> bool:
        first = self.name.partition(".")[0]
        if first not in compiler.variables and not compiler.names.has(first):
            return False
        type_ = compiler.compile(tree_of(self.name)).type
        # Any plain word may be looked for in a text.
        if self.within and self.word == first and compiler.compile(self.within).type.kind == "text":
            return False
        return type_.kind == "text" or (self.is_searched and type_.is_collection)


@dataclass(slots=True, eq=False)
class _Unquoting(Linker):
    """Only the compiler knows which names are in scope, and their types."""

    suspects: dict[Place, _Suspect] = field(default_factory=dict)

    def note_text(self, node: ast.Constant, compiler: Compiler) -> None:
        if suspect := self.suspects.get(compiler.snippet.place(node)):
            fits = False
            with suppress(PackError, SyntaxError):
                fits = suspect.fits(compiler)
            suspect.verdicts.append(fits)


def quoted_names(pack: Pack, written: Sequence[PackText]) -> Iterator[Problem]:
    if suspects := _suspects(pack, written):
        with suppress(PackError):
            with_spec(pack, pack.spec, _Unquoting(suspects=suspects))
    for place, suspect in suspects.items():
        if suspect.verdicts and all(suspect.verdicts):
            message = f"in quotes this is a text, and not the value of `{suspect.name}`"
            yield Problem(place, message, f"write `{suspect.name}`, with no quotes", "warning")


def _suspects(pack: Pack, written: Sequence[PackText]) -> dict[Place, _Suspect]:
    """The quoted words that are looked for, and that neither the game nor the pack gives as a value."""
    values = {str(each.text) for each in written if each.key == "say" or each.text.quoted}
    suspects, own_files = {}, pack.source.own_files
    for tree, snippet in (
        tree for each in written if re.search("[\"']", each.text) for tree in each.expressions()
    ):
        nodes = list(ast.walk(tree))
        users = {each: node for node in nodes for each in _used_by(node)}
        for node in nodes:
            if not (isinstance(node, ast.Constant) and isinstance(word := node.value, str)):
                continue
            user = users.get(node)
            # A plain word that is given to a formula may be a label, or come back as a value.
            if not user or (isinstance(user, ast.Call) and word.isidentifier()):
                values.add(word)
            elif snippet.text.span.file in own_files and _PATH.fullmatch(word.strip("{}")):
                within = _searched_by(user)
                is_part = isinstance(user, ast.Compare) and node is user.left
                suspects[snippet.place(node)] = _Suspect(word, within if is_part else None, node is within)
    values |= _declared_values(pack) if suspects else set()
    return {place: suspect for place, suspect in suspects.items() if suspect.word not in values}


def _used_by(node: ast.AST) -> list[ast.expr]:
    return (
        [*sought_in(node), node.left, *node.comparators] if isinstance(node, ast.Compare) else sought_in(node)
    )


def _searched_by(node: ast.AST) -> ast.expr | None:
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[whole]):
            return whole
    return None


def _declared_values(pack: Pack) -> set[str]:
    game, spec = pack.game, pack.spec
    types = [type_of(kind.facts) for kind in game.events.values()]
    types += [type_of(each) for kind in game.decisions.values() for each in (kind.facts, kind.candidate_type)]
    values = set(_words_of([*types, *(memory.row for memory in pack.memories.values())], set()))
    values.update(_texts_in(pack.params.values()))
    values.update(kind for belief in spec.beliefs.values() for kind in belief.kinds)
    values.update(rule.id for plan in pack.decisions.values() for rule in plan.rulebook.rules)
    values.update(text.id for plan in pack.decisions.values() for text in plan.texts)
    return values


def _words_of(types: Iterable[Type], seen: set[int]) -> Iterator[str]:
    for type_ in types:
        yield from type_.words
        yield from _words_of(type_.parts, seen)
        if id(type_.record) not in seen:
            seen.add(id(type_.record))
            yield from _texts_in(each.fact.example for each in type_.fields.values() if each.fact)
            yield from _words_of((each.type for each in type_.fields.values()), seen)


def _texts_in(values: Iterable[object]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple | list | dict):
            yield from _texts_in(value)
