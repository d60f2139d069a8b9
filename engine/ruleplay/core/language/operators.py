"""Compiles arithmetic, comparisons and logic."""

import ast
import math
from collections.abc import Sequence
from typing import Protocol

from ruleplay.core.language.code import Expr, Linker, derive, items_of, spreading
from ruleplay.core.language.comparisons import MIRRORED, against
from ruleplay.core.language.syntax import ADD_SEAT, NO_QUOTES, Snippet
from ruleplay.core.language.types import BOOLEAN, NUMBER, TEXT, WHOLE, Type, common, fits, list_of

# A product is a float, so that repeated squaring can't build a number that fills the memory.
_ARITHMETIC = {
    ast.Add: "({0} + {1})",
    ast.Sub: "({0} - {1})",
    ast.Mult: "({0} * 1.0 * {1})",
    ast.Div: "({0} / {1})",
    ast.FloorDiv: "quotient({0}, {1})",
    ast.Mod: "remainder({0}, {1})",
    ast.Pow: "power({0}, {1})",
}
_WHOLE_ARITHMETIC = {
    ast.Add: "({0} + {1})",
    ast.Sub: "({0} - {1})",
    ast.FloorDiv: "({0} // {1})",
    ast.Mod: "({0} % {1})",
}
COMPARISONS = {
    ast.Eq: "==",
    ast.Is: "==",
    ast.NotEq: "!=",
    ast.IsNot: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


class Operands(Protocol):
    """What an operator needs of the compiler of the expression that it stands in."""

    @property
    def snippet(self) -> Snippet: ...
    @property
    def linker(self) -> Linker: ...
    def compile(self, node: ast.expr) -> Expr: ...
    def expect(self, node: ast.expr, wanted: Type) -> Expr: ...
    def condition(self, node: ast.expr) -> Expr: ...
    def collection(self, node: ast.expr) -> Expr: ...
    def memory_key(self, node: ast.expr, memory: Type) -> Expr: ...
    def either(self, node: ast.expr, types: Sequence[Type]) -> Type: ...
    def check_words(self, node: ast.AST, expr: Expr, other: Type) -> None: ...
    def check_key(self, node: ast.AST, type_: Type) -> None: ...


def unary(compiler: Operands, node: ast.UnaryOp) -> Expr:
    if isinstance(node.op, ast.Not):
        test = compiler.condition(node.operand)
        return derive(f"(not {test.code})", BOOLEAN, test)
    if isinstance(node.op, ast.Invert):
        raise compiler.snippet.error(node, "the rule language has no `~`", "write `not`")
    number, sign = compiler.expect(node.operand, NUMBER), -1 if isinstance(node.op, ast.USub) else 1
    type_ = WHOLE if number.type.whole else NUMBER
    if isinstance(node.operand, ast.Constant) and number.value is not None:
        return compiler.linker.constant(sign * number.value, type_)
    return spreading(f"({sign} * {{0}})", type_, number)


def logical(compiler: Operands, node: ast.BoolOp) -> Expr:
    tests = [compiler.condition(value) for value in node.values]
    word = " and " if isinstance(node.op, ast.And) else " or "
    return derive(f"({word.join(test.code for test in tests)})", BOOLEAN, *tests)


def binary(compiler: Operands, node: ast.BinOp) -> Expr:
    if type(node.op) not in _ARITHMETIC:
        raise compiler.snippet.error(
            node, "the rule language has no such operator", "use + - * / // % **, `and` or `or`"
        )
    left = compiler.compile(node.left)
    if isinstance(node.op, ast.Add) and left.type.kind == "text":
        return spreading("text(r, ({0}, {1}))", TEXT, left, compiler.expect(node.right, TEXT))
    if isinstance(node.op, ast.Add) and left.type.is_collection:
        right = compiler.collection(node.right)
        item = compiler.either(node, [left.type.item, right.type.item])
        return derive(
            f"(*each(r, {items_of(left)}, 2), *each(r, {items_of(right)}, 2))", list_of(item), left, right
        )
    if not fits(left.type, NUMBER):
        help = NO_QUOTES if left.type.kind == "text" else ""
        raise compiler.snippet.error(node.left, f"this is {left.type}, but number is needed", help)
    right = compiler.expect(node.right, NUMBER)
    if left.type.whole and right.type.whole and type(node.op) in _WHOLE_ARITHMETIC:
        return spreading(_WHOLE_ARITHMETIC[type(node.op)], WHOLE, left, right)
    if isinstance(node.op, ast.Pow) and (right.type.whole or left.type.whole):
        return spreading("pow({0}, {1})", NUMBER, left, right)
    return spreading(_ARITHMETIC[type(node.op)], NUMBER, left, right)


def chain(compiler: Operands, node: ast.Compare) -> Expr:
    sides = [node.left, *node.comparators]
    if len(sides) > 3 or (
        len(sides) == 3 and any(isinstance(inner, ast.Compare) for inner in ast.walk(sides[1]))
    ):
        raise compiler.snippet.error(node, "this chains too many comparisons", "join them with `and`")
    tests = [comparison(compiler, *step)[0] for step in zip(sides, node.ops, sides[1:], strict=False)]
    return derive(f"({' and '.join(test.code for test in tests)})", BOOLEAN, *tests)


def comparison(
    compiler: Operands, first: ast.expr, operator: ast.cmpop, second: ast.expr
) -> tuple[Expr, Expr, Expr]:
    """The test, and its two sides."""
    if isinstance(operator, ast.In | ast.NotIn):
        test = _membership(compiler, first, second)
        return (
            (test if isinstance(operator, ast.In) else derive(f"(not {test.code})", BOOLEAN, test)),
            test,
            test,
        )
    symbol = COMPARISONS[type(operator)]
    if symbol not in ("==", "!="):
        left, right = compiler.expect(first, NUMBER), compiler.expect(second, NUMBER)
        test = spreading(_form(left, symbol, right), BOOLEAN, left, right, otherwise="False")
        return _with_gap(test, left, right), left, right
    left, right = compiler.compile(first), compiler.compile(second)
    _check_comparable(compiler, second, left.type, right.type)
    compiler.check_words(second, right, left.type)
    compiler.check_words(first, left, right.type)
    return _with_gap(derive(_equality(left, symbol, right), BOOLEAN, left, right), left, right), left, right


def are_decimals(one: Type, other: Type) -> bool:
    """Whether rounding errors could decide a comparison of the two."""
    return one.kind == other.kind == "number" and not (one.whole and other.whole)


def _form(left: Expr, symbol: str, right: Expr) -> str:
    """Code that compares `{0}` with `{1}`."""
    if not are_decimals(left.type, right.type):
        return f"({{0}} {symbol} {{1}})"
    for code, way, other in (("{0}", symbol, right), ("{1}", MIRRORED[symbol], left)):
        if isinstance(other.value, int | float) and math.isfinite(other.value):
            return f"({against(code, way, other.value)})"
    return f"({against('{0} - {1}', symbol, 0)})"


def _equality(left: Expr, symbol: str, right: Expr) -> str:
    denial, code = "not " * (symbol == "!="), left.code
    if left.type.kind == right.type.kind == "list":
        code = f"each(r, {items_of(left)}, 1)"
        if are_decimals(left.type.item, right.type.item):
            return f"({denial}same_items({code}, {right.code}))"
    if are_decimals(left.type, right.type) and (left.type.optional or right.type.optional):
        return f"({denial}same({code}, {right.code}))"
    return _form(left, symbol, right).format(code, right.code)


def _with_gap(test: Expr, left: Expr, right: Expr) -> Expr:
    if are_decimals(left.type, right.type) and not test.loops:
        test.gaps += (f"({left.code} - {right.code})",)
    return test


def _membership(compiler: Operands, first: ast.expr, second: ast.expr) -> Expr:
    whole = compiler.compile(second)
    if whole.type.kind == "text":
        return spreading(
            "({0} in each(r, {1}, 1))", BOOLEAN, compiler.expect(first, TEXT), whole, otherwise="False"
        )
    if not whole.type.is_collection:
        raise compiler.snippet.error(second, f"this is {whole.type}, but a list or a text is needed")
    if whole.type.kind == "memory":
        part = compiler.memory_key(first, whole.type)
    else:
        part = compiler.compile(first)
        compiler.check_key(first, part.type)
        if not (part.type.kind == "record" and fits(part.type, whole.type.item)):
            _check_comparable(compiler, first, part.type, whole.type.item)
        compiler.check_words(second, whole, part.type)
        compiler.check_words(first, part, whole.type.item)
    is_quick = whole.type.kind != "list" or (whole.is_constant and len(whole.value or ()) < 20)
    items = items_of(whole) if is_quick else f"each(r, {items_of(whole)}, 1)"
    if whole.type.kind == "list" and are_decimals(part.type, whole.type.item):
        return derive(f"among({part.code}, {items})", BOOLEAN, part, whole)
    return derive(f"({part.code} in {items})", BOOLEAN, part, whole)


def _check_comparable(compiler: Operands, node: ast.expr, one: Type, other: Type) -> None:
    if (both := common(one, other)) is None:
        help = NO_QUOTES if "text" in (one.kind, other.kind) else "compare two values of one type"
        if (one.has_seat or other.has_seat) and "number" in (one.kind, other.kind):
            help = ADD_SEAT
        raise compiler.snippet.error(node, f"this compares {one} with {other}, which are never equal", help)
    is_simple = (
        both.is_scalar or isinstance(both.record, type) or (both.kind == "list" and both.item.is_scalar)
    )
    if not is_simple and "nothing" not in (one.kind, other.kind):
        raise compiler.snippet.error(node, f"a whole {both.kind} can't be compared", "compare its parts")
