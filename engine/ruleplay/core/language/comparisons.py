"""What both matchers share: a comparison of a fact with a constant, and how their code is run."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ruleplay.core.language.runtime import Values

Matcher = Callable[[Any, Values], Sequence[int]]
"""From the facts and a candidate's values to the positions of the matching rules, in order."""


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


def define(source: str, **names: Any) -> Matcher:
    """Run generated source that defines `match(f, s)`."""
    namespace = {"__builtins__": {}, "getattr": getattr, "inf": float("inf"), "nan": float("nan"), **names}
    exec(source, namespace)
    matcher: Matcher = namespace["match"]
    return matcher
