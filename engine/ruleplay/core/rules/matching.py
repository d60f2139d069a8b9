"""Finds the rules whose plain comparisons all hold: with durable-rules, or in Python where it is absent."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Literal

from ruleplay.core.language.comparisons import Comparison, Matcher, define

MatcherName = Literal["durable", "python"]
DEFAULT_MATCHER: MatcherName = "durable" if find_spec("durable_rules_engine") else "python"


def build_matcher(name: MatcherName, rules: Sequence[Sequence[Comparison]]) -> Matcher:
    if not any(rules):
        every = range(len(rules))
        return lambda _facts, _candidate: every
    if name == "durable":
        from ruleplay.core.rules.durable_matcher import durable_matcher

        return durable_matcher(rules)
    return _python_matcher(rules)


def _python_matcher(rules: Sequence[Sequence[Comparison]]) -> Matcher:
    lines = ["def match(f, s):", " found = []"]
    for position, comparisons in enumerate(rules):
        lines.append(
            f" if {' and '.join(each.code for each in comparisons) or True}: found.append({position})"
        )
    return define("\n".join([*lines, " return found"]))
