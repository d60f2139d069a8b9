"""Compiles the `each` and `when` of a rule, a text or a part of a template."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ruleplay.core.errors import PackError, Problem
from ruleplay.core.language.code import NO_LOOPS, Expr, derive
from ruleplay.core.language.comparisons import MIRRORED, Comparison
from ruleplay.core.language.expressions import Compiler, Loop, Resolver
from ruleplay.core.language.operators import COMPARISONS, are_decimals, comparison
from ruleplay.core.language.syntax import Snippet, parse, tree_of
from ruleplay.core.language.types import Type, list_of
from ruleplay.core.loading.yaml_reader import Text


@dataclass(slots=True)
class Test:
    """One of the conditions that `and` joins."""

    snippet: Snippet
    position: int
    """Which of the snippet's conditions it is."""
    expr: Expr
    comparison: Comparison | None
    """Set if it compares a stored fact with a constant, which is the matcher's work."""

    @property
    def node(self) -> ast.expr:
        """Parsed again, as trees would be most of a long pack's memory, and play needs none."""
        return _conjuncts_in(self.snippet.source)[self.position]

    @property
    def label(self) -> str:
        return self.snippet.quote(self.node)


@dataclass(slots=True)
class Conditions:
    tests: list[Test]
    loop: Loop
    """The `each`, with those tests that use its variables."""
    variables: dict[str, Type]

    def per_item(self, body: Expr, *, matched: bool = False) -> Expr:
        """A list with `body` for each item that passes: one or none if there is no `each`."""
        items = (
            self.loop.around(body, list_of(body.type))
            if self.loop.clauses
            else derive(f"[{body.code}]", list_of(body.type), body)
        )
        return self.guarding(items, "()", matched=matched)

    def guarding(self, body: Expr, otherwise: str, *, matched: bool = False) -> Expr:
        """`body` if the tests outside the loop pass. With `matched`, the matcher has seen to its own."""
        tests = [
            test.expr for test in self.tests if not test.expr.loops and not (matched and test.comparison)
        ]
        if not tests:
            return body
        code = f"({body.code} if {' and '.join(test.code for test in tests)} else {otherwise})"
        return derive(code, body.type, body, *tests)


def compile_conditions(
    scope: Resolver,
    each: Sequence[Text],
    when: Iterable[Text],
    outer: dict[str, Type] | None = None,
    *,
    subjects: Sequence[Text] = (),
) -> Conditions:
    """`subjects` is a belief's own `each`, which comes first."""
    conditions = Conditions([], Loop(), dict(outer or {}))
    for index, text in enumerate([*subjects, *each]):
        node, snippet = parse(text, loop=True)
        assert isinstance(node, ast.ListComp)
        Compiler(scope, snippet, conditions.variables).loop(
            node.generators, conditions.loop, by_seat=index < len(subjects)
        )
    own = frozenset(conditions.loop.variables)
    problems: list[Problem] = []
    for text in when:
        tree, snippet = parse(text)
        for position, node in enumerate(_conjuncts(tree)):
            try:
                test = _test(node, position, Compiler(scope, snippet, conditions.variables))
            except PackError as error:
                problems += error.problems
                continue
            # An enclosing loop's variable is no reason to wait for this one's.
            test.expr.loops = test.expr.loops & own or NO_LOOPS
            conditions.tests.append(test)
            if test.expr.loops:
                conditions.loop.clauses.append(("", test.expr))
    if problems:
        raise PackError(*problems)
    return conditions


def _conjuncts(node: ast.expr) -> Iterator[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        for value in node.values:
            yield from _conjuncts(value)
    else:
        yield node


# Each test of a long condition asks for the same tree.
@lru_cache(256)
def _conjuncts_in(source: str) -> list[ast.expr]:
    return list(_conjuncts(tree_of(source)))


def _test(node: ast.expr, position: int, compiler: Compiler) -> Test:
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in COMPARISONS:
        expr, fact, constant = comparison(compiler, node.left, node.ops[0], node.comparators[0])
        operator = COMPARISONS[type(node.ops[0])]
        if fact.is_constant:
            fact, constant, operator = constant, fact, MIRRORED[operator]
        is_plain = fact.plain and fact.type.is_scalar and constant.is_constant and constant.value is not None
        decimal = are_decimals(fact.type, constant.type)
        plain = Comparison(fact.code, operator, constant.value, fact.type.optional, decimal)
        return Test(compiler.snippet, position, expr, plain if is_plain else None)
    negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    fact = compiler.condition(node.operand if isinstance(node, ast.UnaryOp) and negated else node)
    expr = derive(f"(not {fact.code})", fact.type, fact) if negated else fact
    return Test(
        compiler.snippet,
        position,
        expr,
        Comparison(fact.code, "==", not negated, False) if fact.plain else None,
    )
