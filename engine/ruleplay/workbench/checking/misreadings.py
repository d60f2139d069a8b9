"""Finds what loads, and means something other than it seems to."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ruleplay.core.errors import Problem
from ruleplay.core.language.syntax import Snippet, split_template
from ruleplay.core.language.types import fields_of
from ruleplay.core.loading.syntax_hints import LIST_HINT
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack
from ruleplay.workbench.checking.pack_texts import CONDITIONS, PackText, warning

_COMPARES = re.compile(r"[<>]|[=!]=")
# Only a text with one of these is worth parsing again.
_TELLTALE = re.compile(r"""["']|chance|\[ *\d+ *- *\d""")


def misreadings(pack: Pack, written: Sequence[PackText]) -> Iterator[Problem]:
    trees = [tree for each in written if _TELLTALE.search(each.text) for tree in each.expressions()]
    yield from _false_words(pack, trees)
    for tree, snippet in trees:
        yield from _odd_numbers(tree, snippet)
    paths = _fact_paths(pack)
    for piece in written:
        yield from _run_on_list(piece)
        if piece.key == "say":
            yield from _unbraced(piece.text, paths)


def _run_on_list(piece: PackText) -> Iterator[Problem]:
    """A long sum may well have a line that starts with a minus, but not between two comparisons."""
    text = piece.text
    if not (dashed := text.dashed_lines()):
        return
    starts_dashed = text.startswith("-")
    if piece.key == "say":
        is_list = not text.quoted and (
            starts_dashed or text.span.place.text.lstrip().startswith("- " + text[:1])
        )
        message = "YAML reads this dash as a part of the text, and not as a new item"
    else:
        items = re.split(r"\n *-", "\n".join(text.span.written).lstrip(">|-+"))
        # What is inside brackets, or beside `and`, `or` and `if`, is no part of the same comparison.
        ends = [re.split(r"\b(?:and|or|if|else)\b|[()]", re.sub(r"\([^()]*\)", "", each)) for each in items]
        is_chained = any(_COMPARES.search(a[-1]) and _COMPARES.search(b[0]) for a, b in pairwise(ends))
        is_list = is_chained or (piece.key in CONDITIONS and starts_dashed)
        message = "this dash is read as a minus sign, and not as a new condition"
    if is_list:
        yield Problem(dashed[0], message, LIST_HINT, "warning")


def _false_words(pack: Pack, trees: Sequence[tuple[ast.expr, Snippet]]) -> Iterator[Problem]:
    """A word that the pack also makes itself, as in `"A" if ... else "B"`, may well be met."""
    false = pack.game.false_words
    made = Counter(
        word
        for memory in pack.spec.memory.values()
        for words in memory.fields.values()
        for word in map(str, words)
    )
    made.update(str(value) for value in pack.params.values())
    made.update(
        key for value in pack.params.values() if isinstance(value, dict | tuple) for key in map(str, value)
    )
    sought = []
    for tree, snippet in trees:
        for node in ast.walk(tree):
            if word := _word(node, false):
                made[word] += 1
            for each in sought_in(node):
                if word := _word(each, false):
                    made[word] -= 1
                    sought.append((snippet, each, word))
    problems: dict[int, Problem] = {}
    for snippet, node, word in sought:
        if not made[word]:
            problems.setdefault(
                id(snippet.text), warning(snippet, node, f'no fact is ever "{word}"', false[word])
            )
    yield from problems.values()


def _word(node: ast.AST, words: Mapping[str, str]) -> str:
    return (
        node.value
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value in words
        else ""
    )


def sought_in(node: ast.AST) -> list[ast.expr]:
    """The values that it looks for, or looks up."""
    match node:
        case ast.Compare(
            ops=[ast.In() | ast.NotIn()], comparators=[ast.List() | ast.Tuple() | ast.Set() as items]
        ):
            return items.elts
        case ast.Compare(ops=[ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()]):
            return [node.left, *node.comparators]
        case ast.Subscript():
            return [node.slice]
        case ast.Call(func=ast.Name(id=name)) if name not in ("chance", "join", "default"):
            return node.args
    return []


def _odd_numbers(tree: ast.expr, snippet: Snippet) -> Iterator[Problem]:
    for node in ast.walk(tree):
        match node:
            case ast.Compare(
                left=ast.Call(func=ast.Name(id="chance")),
                comparators=[ast.Constant(int() | float() as limit)],
            ) if limit > 1:
                help = f"write {limit / 100:g} for {limit:g}%"
                yield warning(
                    snippet, node, f"a chance is from 0 to 1, so it is always under {limit:g}", help
                )
            case ast.List(elts=[ast.BinOp(ast.Constant(int(low)), ast.Sub(), ast.Constant(int(high)))]) if (
                low < high
            ):
                message = f"this is a list of one number, {low} minus {high}"
                yield warning(snippet, node, message, f"write `range({low}, {high + 1})`")


def _fact_paths(pack: Pack) -> set[str]:
    kinds = [
        *(stage.kind.facts for stage in pack.decisions.values()),
        *(pack.game.events[name].facts for name in pack.events),
    ]
    return {
        f"{name}.{inner}"
        for kind in kinds
        for name, fact in fields_of(kind).items()
        for inner in fact.type.fields
    }


def _unbraced(text: Text, paths: set[str]) -> Iterator[Problem]:
    """A reply's number is written where a template may be, so a text that is all one expression is let be."""
    if not any(path in paths for path in re.findall(r"\w+\.\w+", text)) or _is_expression(text):
        return
    words = " ".join(piece for piece in split_template(text) if isinstance(piece, str))
    if path := next((path for path in re.findall(r"\w+\.\w+", words) if path in paths), None):
        place = text.place_of(start := text.find(path), start + len(path))
        yield Problem(
            place, f"this says `{path}`, letter for letter", f"write `{{{path}}}` for its value", "warning"
        )


def _is_expression(text: Text) -> bool:
    return any(PackText("", text).expressions())
