"""Finds comparisons whose answer is settled by how they are written."""

import ast
import re
from collections.abc import Iterator, Sequence

from ruleplay.core.errors import Problem
from ruleplay.core.language.decimals import NOISE
from ruleplay.core.language.syntax import CONSTANTS, Snippet
from ruleplay.core.pack import Pack
from ruleplay.workbench.checking.logic import Reasoner
from ruleplay.workbench.checking.pack_texts import PackText, warning

_COMPARES = re.compile(r"[<>]|[=!]=|\b(in|is)\b")
_NEVER_NEGATIVE = ("count", "length", "abs")
_CASES = {"lower": str.lower, "upper": str.upper}
_Finding = tuple[ast.AST, str, str]


def foregone_comparisons(pack: Pack, written: Sequence[PackText]) -> Iterator[Problem]:
    own_files = pack.source.own_files
    for piece in written:
        if piece.text.span.file in own_files and _COMPARES.search(piece.text):
            for tree, snippet in piece.expressions():
                for node in ast.walk(tree):
                    yield from (warning(snippet, *finding) for finding in _findings(node, snippet))


def _findings(node: ast.AST, snippet: Snippet) -> Iterator[_Finding]:
    if isinstance(node, ast.Compare):
        for left, operator, right in zip(
            [node.left, *node.comparators], node.ops, node.comparators, strict=False
        ):
            if found := _slip(left, operator, right, snippet):
                yield node, *found
    elif isinstance(node, ast.BoolOp):
        tests = [value for value in node.values if isinstance(value, ast.Compare)]
        seen: dict[str, ast.expr] = {}
        for test in tests:
            if seen.setdefault(ast.dump(test), test) is not test:
                yield test, f"`{snippet.quote(test)}` is here twice", "correct one of them, or remove it"
        denials = [test for test in tests if isinstance(test.ops[0], ast.NotEq | ast.NotIn)]
        if (
            isinstance(node.op, ast.Or)
            and len(denials) > 1
            and not Reasoner({}, {}).cases(ast.BoolOp(ast.Or(), [*denials]), False)
        ):
            yield (
                node,
                "this is always true, as a value differs from one or the other",
                "write `and` for `or`",
            )


def _slip(left: ast.expr, operator: ast.cmpop, right: ast.expr, snippet: Snippet) -> tuple[str, str] | None:
    if _is_constant(left) and _is_constant(right):
        return (
            "this compares two constants, so it always comes out the same",
            "name a fact on one side, with no quotes",
        )
    if isinstance(left, type(right)) and ast.dump(left) == ast.dump(right):
        return f"this compares `{snippet.quote(left)}` with itself", "name the other value on one side"
    match left, operator, right:
        case (ast.Call(func=ast.Name(id=name)), ast.Lt() | ast.GtE(), ast.Constant(0)) | (
            ast.Constant(0),
            ast.Gt() | ast.LtE(),
            ast.Call(func=ast.Name(id=name)),
        ) if name in _NEVER_NEGATIVE:
            return (
                f"`{name}` is never under 0, so this always comes out the same",
                "write `> 0` for some, or `== 0` for none",
            )
    for one, other in ((left, right), (right, left)):
        for constant in other.elts if isinstance(other, ast.List | ast.Tuple) else [other]:
            match one, constant:
                case _, ast.Constant(float(number)) if 0 < number <= NOISE:
                    message = f"numbers are compared to nine decimal places, so {number:g} counts as 0"
                    return message, "`a == b` and `a > b` allow for rounding; for tiny numbers, use `log`"
                case ast.Call(func=ast.Name(id=name)), ast.Constant(str(word)) if name in _CASES:
                    is_searched = isinstance(operator, ast.In | ast.NotIn) and constant is right
                    if (fitting := _CASES[name](word)) != word and not is_searched:
                        return f'a text in {name} case never holds "{word}"', f'write "{fitting}"'
    return None


def _is_constant(node: ast.expr) -> bool:
    match node:
        case ast.List() | ast.Tuple():
            return all(map(_is_constant, node.elts))
        case ast.UnaryOp(op=ast.USub()):
            return _is_constant(node.operand)
        case ast.Name():
            return node.id.lower() in CONSTANTS
    return isinstance(node, ast.Constant)
