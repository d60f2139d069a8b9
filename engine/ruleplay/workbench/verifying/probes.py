"""A copy of a pack that reports how near each comparison came to going the other way, and what failed."""

import ast
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruleplay.core.errors import Place
from ruleplay.core.language.code import Linker
from ruleplay.core.language.decimals import among, same, same_items
from ruleplay.core.language.runtime import Compiled, Values
from ruleplay.core.pack import Pack, with_spec
from ruleplay.core.rules.rulebook import Rulebook

Aim = tuple[int, bool]
"""A probe's number, and the way that its comparison is to come out."""
_TESTS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_CALLED_TESTS: dict[str, Callable[[Any, Any], Any]] = {"same": same, "same_items": same_items, "among": among}
_DIVISIONS = ("quotient", "remainder")
# How an operand makes its operation fail, when compared with 0.
_PITFALLS = {"_sqrt": operator.lt, "_log": operator.le}
_NUMBERS = (int, float)
# Even `3 < 3` is some way from holding.
_MISS = 1e-6


class Nearness(NamedTuple):
    distance: float
    """0 if the aim was met."""
    left: object = None
    right: object = None


_MET = Nearness(0)


@dataclass(slots=True, eq=False)
class ProbingLinker(Linker):
    places: list[Place] = field(default_factory=list)
    """Of each probe."""
    nearest: dict[Aim, Nearness] = field(default_factory=dict)
    culprits: list[tuple[str, Place]] = field(default_factory=list)
    """The parts of the pack that a failure has passed through, innermost first."""

    def function(self, code: str, place: Place, arguments: str = "", **options: Any) -> Compiled:
        probed = ast.unparse(_Probing(self, place).visit(ast.parse(code, mode="eval")))
        return Linker.function(self, f"({probed})", place, arguments, **options)

    def comparing(self, test: Callable[[Any, Any], Any], place: Place) -> Callable[[Any, Any], Any]:
        aims, nearest = [(len(self.places), way) for way in (False, True)], self.nearest
        self.places.append(place)

        def compare(left: Any, right: Any) -> Any:
            holds = bool(test(left, right))
            nearest[aims[holds]] = _MET
            if (known := nearest.get(other := aims[not holds])) is not _MET:
                distance = _MISS + (
                    abs(left - right) if type(left) in _NUMBERS and type(right) in _NUMBERS else 1
                )
                if known is None or distance < known.distance:
                    nearest[other] = Nearness(distance, left, right)
            return holds

        return compare

    def blaming(self, run: Compiled, name: str, place: Place) -> Compiled:
        def blamed(facts: object, request: Values, candidate: Values) -> Any:
            try:
                return run(facts, request, candidate)
            except Exception:
                self.culprits.append((name, place))
                raise

        return blamed


@dataclass(slots=True)
class _Probing(ast.NodeTransformer):
    linker: ProbingLinker
    place: Place

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if len(node.ops) > 1:
            # The one chain in compiled code tests that two decimals are equal.
            low, high = ast.literal_eval(node.left), ast.literal_eval(node.comparators[1])
            probe = self.linker.comparing(lambda value, _: low <= value <= high, self.place)
            return self._call(probe, node.comparators[0], ast.Constant((low + high) / 2))
        # `r` and `s` are the engine's own caches.
        if getattr(node.comparators[0], "id", "") in ("r", "s"):
            return node
        test = _TESTS.get(type(node.ops[0]))
        return (
            self._call(self.linker.comparing(test, self.place), node.left, *node.comparators)
            if test
            else node
        )

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod):
            node.right = self._operand(node.right, operator.eq)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = getattr(node.func, "id", "")
        if test := _CALLED_TESTS.get(name):
            return self._call(self.linker.comparing(test, self.place), *node.args)
        if name in _DIVISIONS:
            node.args[1] = self._operand(node.args[1], operator.eq)
        function = self.linker.namespace.get(name)
        if pitfall := _PITFALLS.get(getattr(function, "__name__", "")):
            node.args = [self._operand(each, pitfall) for each in node.args]
            for keyword in node.keywords:
                keyword.value = self._operand(keyword.value, pitfall)
        return node

    def _operand(self, node: ast.expr, pitfall: Callable[[Any, Any], Any]) -> ast.expr:
        if isinstance(node, ast.Constant):
            return node
        compare = self.linker.comparing(pitfall, self.place)
        return self._call(lambda value: (compare(value, 0), value)[1], node)

    def _call(self, probe: object, *arguments: ast.expr) -> ast.expr:
        name = f"_probe{len(self.linker.places)}"
        self.linker.namespace[name] = probe
        return ast.Call(ast.Name(name), list(arguments), [])


def probed(pack: Pack) -> tuple[Pack, ProbingLinker]:
    """It makes the same moves as `pack`."""
    linker = ProbingLinker()
    copy = with_spec(pack, pack.spec, linker)
    for rulebook in probed_rulebooks(copy):
        _probe_matcher(rulebook, linker)
        for rule in rulebook.rules:
            rule.run = rule.run and linker.blaming(rule.run, rule.id, rule.place)
    for name, spec in copy.spec.decide.items():
        plan = copy.decisions[name]
        for text in plan.texts:
            text.texts = linker.blaming(text.texts, text.id, text.place)
        plan.reply = {
            str(key): linker.blaming(plan.reply[key], f"{name}.reply.{key}", key.span.place)
            for key in spec.reply
        }
        plan.writes = plan.writes and linker.blaming(plan.writes, f"{name}.remember", name.span.place)
    return copy, linker


def probed_rulebooks(pack: Pack) -> Iterator[Rulebook]:
    for plans in ({**pack.guarded, **pack.decisions}, pack.events):
        for plan in plans.values():
            yield plan.rulebook
            yield from (table.rulebook for table in plan.tables.values())


def _probe_matcher(rulebook: Rulebook, linker: ProbingLinker) -> None:
    """The matcher says only which rules pass, so its comparisons are made again beside it."""
    match, tests = rulebook.match, []
    for rule in rulebook.rules:
        if codes := [test.comparison.code for test in rule.conditions.tests if test.comparison]:
            tests.append(linker.function(" and ".join(codes), rule.place))

    def probing(facts: object, candidate: Values) -> Any:
        for test in tests:
            test(facts, {}, candidate)
        return match(facts, candidate)

    rulebook.match = probing
