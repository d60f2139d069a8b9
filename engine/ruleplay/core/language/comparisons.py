"""What both matchers share: a comparison of a fact with a constant, and how their code is run."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ruleplay.core.language.decimals import band
from ruleplay.core.language.runtime import Values

Matcher = Callable[[Any, Values], Sequence[int]]
"""From the facts and a candidate's values to the positions of the matching rules, in order."""
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


def against(code: str, operator: str, number: float) -> str:
    """Code that compares a decimal with a constant, which is widened here so that play pays nothing."""
    low, high = band(number)
    if operator in ("==", "!="):
        return f"{'not ' * (operator == '!=')}{low!r} <= {code} <= {high!r}"
    return f"{code} {operator} {_edge(operator, number)!r}"


def _edge(operator: str, number: float) -> float:
    low, high = band(number)
    return low if operator in ("<", ">=") else high


class Comparison(NamedTuple):
    fact: str
    """The code that reads it."""
    operator: str
    constant: bool | float | str
    optional: bool
    decimal: bool = False
    """It compares numbers that may not be whole."""

    @property
    def bounds(self) -> tuple[tuple[str, Any], ...]:
        """Exact tests, as operators and constants. It holds if they all do, and `!=` if they don't."""
        operator, constant = self.operator.replace("!=", "=="), self.constant
        if not self.decimal or isinstance(constant, str):
            return ((operator, constant),)
        return tuple(
            (each, _edge(each, constant)) for each in ((">=", "<=") if operator == "==" else (operator,))
        )

    @property
    def code(self) -> str:
        if self.decimal and not isinstance(self.constant, str):
            test = against(self.fact, self.operator, self.constant)
        else:
            test = f"{self.fact} {self.operator} {self.constant!r}"
        if not self.optional:
            return test
        if self.operator == "!=":
            return f"({self.fact} is None or {test})"
        return f"{self.fact} is not None and {test}"


def define(source: str, **names: Any) -> Matcher:
    """Run generated source that defines `match(f, s)`."""
    namespace = {"__builtins__": {}, "getattr": getattr, "inf": float("inf"), "nan": float("nan"), **names}
    exec(source, namespace)
    matcher: Matcher = namespace["match"]
    return matcher
