"""Finds the rules whose plain comparisons all hold: with durable-rules, or in Python where it is absent."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from ruleplay.core.language.runtime import Values

MatcherName = Literal["durable", "python"]
Matcher = Callable[[Any, Values], Sequence[int]]
"""From the facts and a candidate's values to the positions of the matching rules, in order."""
DEFAULT_MATCHER: MatcherName = "durable" if find_spec("durable_rules_engine") else "python"


class Comparison(NamedTuple):
    fact: str
    """The code that reads it."""
    operator: str
    constant: bool | float | str
    optional: bool

    @property
    def code(self) -> str:
        test = f"{self.fact} {self.operator} {self.constant!r}"
        is_ordering = self.operator not in ("==", "!=")
        return f"{self.fact} is not None and {test}" if self.optional and is_ordering else test


def build_matcher(name: MatcherName, rules: Sequence[Sequence[Comparison]]) -> Matcher:
    if not any(rules):
        every = range(len(rules))
        return lambda _facts, _candidate: every
    if name == "durable":
        from ruleplay.core.durable import durable_matcher

        return durable_matcher(rules)
    return _python_matcher(rules)


def define(source: str, **names: Any) -> Matcher:
    """Run generated source that defines `match(f, s)`."""
    namespace = {"__builtins__": {}, "getattr": getattr, "inf": float("inf"), "nan": float("nan"), **names}
    exec(source, namespace)
    matcher: Matcher = namespace["match"]
    return matcher


def _python_matcher(rules: Sequence[Sequence[Comparison]]) -> Matcher:
    lines = ["def match(f, s):", " found = []"]
    for position, comparisons in enumerate(rules):
        lines.append(
            f" if {' and '.join(each.code for each in comparisons) or True}: found.append({position})"
        )
    return define("\n".join([*lines, " return found"]))
