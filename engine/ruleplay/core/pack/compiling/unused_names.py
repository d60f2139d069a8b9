"""Checks the lets, rulesets and tables that nothing uses.

Their types depend on where they are used, so they are not compiled. What could be right nowhere is refused.
"""

import ast
from collections.abc import Collection, Iterator
from itertools import chain

from ruleplay.core.errors import suggest
from ruleplay.core.language.calls import function_names
from ruleplay.core.language.expressions import Compiler
from ruleplay.core.language.forms import expressions_in
from ruleplay.core.language.scopes import Let, Shared, lets_of
from ruleplay.core.language.syntax import Snippet, expressions_in_template, parse
from ruleplay.core.loading.schema import PackSpec, RuleSpec


def every_let(spec: PackSpec) -> Iterator[tuple[str, Let]]:
    blocks = [
        spec.let,
        *(each.let for each in spec.tables.values()),
        *(each.let for each in spec.decide.values()),
    ]
    return chain.from_iterable(lets_of(block).items() for block in blocks)


def vet_unused(spec: PackSpec, shared: Shared) -> None:
    lets = list(every_let(spec))
    functions = dict.fromkeys([*function_names(), *shared.functions, *(name for name, _ in lets)])
    for name, let in lets:
        if name not in shared.used:
            with shared.collecting():
                for tree, snippet in expressions_in(let.body):
                    _vet(tree, snippet, functions)
    tables = [table for name, table in spec.tables.items() if name not in shared.used]
    for rows in filter(None, (table.each for table in tables)):
        with shared.collecting():
            _vet(*parse(rows, loop=True), functions)
    rulesets = [rules for name, rules in spec.rulesets.items() if name not in shared.used]
    for rule in chain(*rulesets, *(table.rules for table in tables)):
        with shared.collecting():
            for tree, snippet in _expressions(rule):
                _vet(tree, snippet, functions)


def _expressions(rule: RuleSpec) -> Iterator[tuple[ast.expr, Snippet]]:
    for each, when in [(rule.each, rule.when), *((part.each, part.when) for part in rule.because)]:
        yield from (parse(text, loop=True) for text in each)
        yield from map(parse, when)
    if rule.score:
        yield parse(rule.score)
    for part in rule.because:
        yield from expressions_in_template(part.say)


def _vet(tree: ast.expr, snippet: Snippet, functions: Collection[str]) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.expr) and not isinstance(node, ast.Slice):
            word = getattr(node, "attr", None) or getattr(node, "id", "")
            if word.startswith("__") or not hasattr(Compiler, f"_{type(node).__name__.lower()}"):
                raise snippet.error(node, "the rule language has no such expression", "remove it")
        if isinstance(node, ast.Call) and (name := snippet.quote(node.func)) not in functions:
            raise snippet.error(node.func, f"there is no function `{name}`", suggest(name, functions))
