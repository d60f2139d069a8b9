"""Decides whether conditions can hold together. It errs one way: what it calls impossible is impossible."""

import ast
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruleplay.core.errors import PackError
from ruleplay.core.language.code import UNKNOWN
from ruleplay.core.language.decimals import band
from ruleplay.core.language.scopes import Let
from ruleplay.core.language.syntax import parse

MAX_CASES = 16
MAX_CLAIMS = 16
_WORDS = {"true": True, "false": False, "nothing": None}


def _equal(value: Any, constant: Any) -> bool:
    if isinstance(value, int | float) and isinstance(constant, int | float):
        low, high = band(constant)
        return low <= value <= high
    return bool(value == constant)


_TESTS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: _equal,
    ast.Lt: lambda value, constant: value < band(constant)[0],
    ast.LtE: lambda value, constant: value <= band(constant)[1],
    ast.Gt: lambda value, constant: value > band(constant)[1],
    ast.GtE: lambda value, constant: value >= band(constant)[0],
    ast.In: lambda value, items: any(_equal(value, item) for item in items),
    bool: lambda value, _: bool(value),
}
_DENIALS: dict[type, type] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Eq, ast.NotIn: ast.In}
_MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}


class Constraint(NamedTuple):
    """One test of an expression against a constant, or its denial."""

    subject: str
    test: type
    constant: Any
    holds: bool

    def allows(self, value: Any) -> bool:
        if self.test in _MIRRORED and not isinstance(value, int | float):
            return not self.holds
        return bool(_TESTS[self.test](value, self.constant)) == self.holds


Cases = list[tuple[Constraint, ...]]
"""The ways in which a condition may hold. In each, all the claims do."""
ANYTHING: Cases = [()]


def both(one: Cases, other: Cases) -> Cases:
    """Where that is too much to follow, `other` is taken to hold."""
    if len(one) * len(other) > MAX_CASES:
        return one
    joined = ((*first, *second)[:MAX_CLAIMS] for first in one for second in other)
    return [case for case in joined if _can_hold(case)]


def _either(parts: Iterable[Cases]) -> Cases:
    cases = [case for part in parts for case in part]
    return cases if len(cases) <= MAX_CASES else ANYTHING


def _all(parts: Iterable[Cases]) -> Cases:
    cases = ANYTHING
    for part in parts:
        cases = both(cases, part)
    return cases


def _can_hold(case: Sequence[Constraint]) -> bool:
    by_subject = defaultdict(list)
    for claim in case:
        by_subject[claim.subject].append(claim)
    return all(
        any(all(claim.allows(value) for claim in claims) for value in _telling_values(claims))
        for claims in by_subject.values()
        if len(claims) > 1
    )


def _telling_values(claims: Sequence[Constraint]) -> list[Any]:
    """One value from each stretch over which all these claims come out the same."""
    values: list[Any] = [None, 0, object()]
    for claim in claims:
        values += claim.constant if isinstance(claim.constant, tuple) else [claim.constant]
    edges = [edge for value in values if isinstance(value, int | float) for edge in band(value)]
    return values + [math.nextafter(edge, side) for edge in edges for side in (-math.inf, edge, math.inf)]


@dataclass(slots=True)
class Reasoner:
    """Reads the conditions of one decision, table or event, through its lets."""

    lets: Mapping[str, Let]
    constants: Mapping[str, Any]
    _let_cases: dict[tuple[str, bool], Cases] = field(default_factory=dict)

    def cases(self, node: ast.expr, holds: bool = True) -> Cases:
        match node:
            case ast.UnaryOp(op=ast.Not()):
                return self.cases(node.operand, not holds)
            case ast.BoolOp():
                join = _all if isinstance(node.op, ast.And) == holds else _either
                return join(self.cases(value, holds) for value in node.values)
            case ast.Compare():
                steps = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
                return (_all if holds else _either)(self._comparison(*step, holds) for step in steps)
            case ast.Name(id=name) if name in self.lets:
                return both([(Constraint(name, bool, None, holds),)], self._let(name, holds))
        if (value := self._constant(node)) is not UNKNOWN:
            return ANYTHING if bool(value) == holds else []
        return [(Constraint(_label(node), bool, None, holds),)]

    def _let(self, name: str, holds: bool) -> Cases:
        if (name, holds) not in self._let_cases:
            self._let_cases[name, holds] = ANYTHING
            if (expression := self.lets[name].body.value) is None:
                return ANYTHING
            try:
                self._let_cases[name, holds] = self.cases(parse(expression)[0], holds)
            except PackError:
                return ANYTHING
        return self._let_cases[name, holds]

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr, holds: bool) -> Cases:
        test = _DENIALS.get(type(op), ast.Eq if isinstance(op, ast.Is) else type(op))
        holds ^= type(op) in _DENIALS
        first, second = self._constant(left), self._constant(right)
        if test is ast.In and not isinstance(second, tuple):
            return [(Constraint(f"{_label(left)} in {_label(right)}", bool, None, holds),)]
        if test in _MIRRORED and (first is None or second is None):
            return ANYTHING
        if first is not UNKNOWN and second is not UNKNOWN:
            return ANYTHING if Constraint("", test, second, holds).allows(first) else []
        if test is not ast.In and (isinstance(first, tuple) or isinstance(second, tuple)):
            return ANYTHING
        if second is not UNKNOWN:
            return [(Constraint(_label(left), test, second, holds),)]
        if first is not UNKNOWN:
            return [(Constraint(_label(right), _MIRRORED.get(test, test), first, holds),)]
        # Two facts are compared by their difference. Two nothings are equal, but neither is `<=` the other.
        one, other = _label(left), _label(right)
        subject = f"{min(one, other)} less {max(one, other)}"
        claim = Constraint(subject, test if one < other else _MIRRORED.get(test, test), 0, holds)
        return ANYTHING if test in (ast.LtE, ast.GtE) and not holds else [(claim,)]

    def _constant(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=value):
                return value
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return -number
            case ast.Name(id=name):
                return _WORDS.get(name.lower(), self.constants.get(name, UNKNOWN))
            case ast.List() | ast.Tuple() if len(node.elts) <= MAX_CLAIMS:
                items = tuple(map(self._constant, node.elts))
                return UNKNOWN if UNKNOWN in items else items
        return UNKNOWN


def _label(node: ast.expr) -> str:
    match node:
        case ast.Name():
            return node.id
        case ast.Attribute():
            return f"{_label(node.value)}.{node.attr}"
    return f"({ast.unparse(node)})"
