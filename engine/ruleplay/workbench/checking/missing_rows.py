"""Finds `!=` and `not in` on a memory's row that may not be there yet, for which they hold."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ruleplay.core.errors import Problem
from ruleplay.core.language.syntax import Snippet
from ruleplay.core.pack import Pack
from ruleplay.workbench.checking.pack_texts import PackText, warning

_NOTHING = ("nothing", "none", "null")


@dataclass(slots=True)
class _Uses:
    """What a text does with memories, also through its lets."""

    doubts: dict[Problem, str] = field(default_factory=dict)
    """Each with the memory that it is about."""
    tested: set[str] = field(default_factory=set)
    """The memories that it looks at in some other way, which is taken for a guard."""


@dataclass(slots=True)
class _Finder:
    pack: Pack
    lets: dict[str, list[PackText]]
    pack_texts: dict[int, PackText]
    """By the `id` of their texts, as equal texts stand in different places."""
    known: dict[int, _Uses] = field(default_factory=dict)

    def unguarded(self, piece: PackText) -> dict[Problem, str]:
        return {
            problem: name
            for problem, name in self.uses(piece).doubts.items()
            if not any(name in self.uses(self.pack_texts[id(guard)]).tested for guard in piece.guards)
        }

    def uses(self, piece: PackText) -> _Uses:
        if id(piece.text) in self.known:
            return self.known[id(piece.text)]
        uses = self.known[id(piece.text)] = _Uses()
        if not any(
            word in self.lets or word in self.pack.memories for word in re.findall(r"\w+", piece.text)
        ):
            return uses
        for tree, snippet in piece.expressions():
            self._visit(tree, snippet, uses)
        uses.doubts = {problem: name for problem, name in uses.doubts.items() if name not in uses.tested}
        return uses

    def _visit(self, node: ast.AST, snippet: Snippet, uses: _Uses) -> None:
        children = list(ast.iter_child_nodes(node))
        for side in _denied(node):
            if row := self._row_of(side):
                children.remove(side)
                uses.doubts[_doubt(snippet, node, row)] = _memory_of(row)
        if isinstance(node, ast.Name):
            uses.tested.add(node.id)
            for inner in self.lets.get(node.id, ()):
                uses.doubts |= self.unguarded(inner)
                uses.tested |= self.uses(inner).tested
            uses.tested &= self.pack.memories.keys()
        for child in children:
            self._visit(child, snippet, uses)

    def _row_of(self, node: ast.expr, depth: int = 0) -> ast.expr | None:
        """The row that this is a field of, if it may be missing."""
        match node:
            case ast.Attribute(value=ast.Name(id=name) | ast.Subscript(value=ast.Name(id=name)) as row) if (
                memory := self.pack.memories.get(name)
            ):
                type_ = memory.type.parts[1] if memory.type.kind == "memory" else memory.type
                return row if type_.optional else None
            case ast.Attribute(value=ast.Call(ast.Name("first" | "last"), [ast.Name(name)]) as row):
                return row if name in self.pack.memories else None
            case ast.Name(id=name) if len(self.lets.get(name, ())) == 1 and depth < 3:
                bodies = self.lets[name][0].expressions()
                return next((self._row_of(body, depth + 1) for body, _ in bodies), None)
        return None


def missing_rows(pack: Pack, written: Sequence[PackText]) -> Iterator[Problem]:
    """A let is judged where it is used, as its guard may stand there."""
    if not pack.memories:
        return
    lets: dict[str, list[PackText]] = {}
    for piece in written:
        if piece.let:
            lets.setdefault(piece.let, []).append(piece)
    finder = _Finder(pack, lets, {id(each.text): each for each in written})
    yield from dict.fromkeys(
        problem for each in written if not each.let for problem in finder.unguarded(each)
    )


def _denied(node: ast.AST) -> list[ast.expr]:
    """The sides of a test that holds when they are nothing."""
    match node:
        case ast.Compare(left, [ast.NotEq() | ast.IsNot()], [right]):
            return (
                [] if any(ast.unparse(side).lower() in _NOTHING for side in (left, right)) else [left, right]
            )
        case ast.Compare(left, [ast.NotIn()]):
            return [left]
    return []


def _memory_of(row: ast.expr) -> str:
    inner = row.value if isinstance(row, ast.Subscript) else row.args[0] if isinstance(row, ast.Call) else row
    return ast.unparse(inner)


def _doubt(snippet: Snippet, test: ast.AST, row: ast.expr) -> Problem:
    written = ast.unparse(row).replace("'", '"')
    help = f"put `{written} and` before it; if you mean that, write it as `not (a == b)`"
    return warning(snippet, test, f"this also holds while there is no row `{written}` yet", help)
