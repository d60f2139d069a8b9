"""Writes a short list of rules out as one function, since a call costs more than most rules do."""

from collections.abc import Sequence

from ruleplay.core.language.code import Linker
from ruleplay.core.rules.rulebook import Firing, Rule

_MOST_RULES = 50


def unrolled(rules: Sequence[Rule], codes: Sequence[str], linker: Linker) -> Firing | None:
    """`codes` are what each rule's `run` was compiled from. None if a loop over the matches is quicker."""
    is_matched = [any(test.comparison for test in rule.conditions.tests) for rule in rules]
    if not 2 * sum(is_matched) < len(rules) <= _MOST_RULES:
        return None
    names = "".join(f"rule{position}, run{position}, " for position in range(len(rules)))
    head = rules[0].place
    # A `never`, `blame` and `verify` each put a `run` of their own in place of a rule's.
    as_written = "; ".join(f"own{n} = rule{n}.run is run{n}" for n in range(len(rules)))
    opening = [
        f"def bound({names}):",
        " def fire(f, r, candidates, match):",
        f"  {as_written}",
        "  for candidate in candidates:",
        "   s, fired = candidate.values, candidate.fired",
        "   matched = match(f, s)" * any(is_matched),
    ]
    lines = [(line, head) for line in opening]
    for position, (rule, code) in enumerate(zip(rules, codes, strict=True)):
        guard, name = f"{position} in matched and " * is_matched[position], f"rule{position}"
        points = f"{code} if own{position} else {name}.run(f, r, s)"
        lines.append((f"   if {guard}(points := {points}) is not None: fired[{name}] = points", rule.place))
    fire: Firing = linker.define([*lines, (" return fire", head)])(
        *(each for rule in rules for each in (rule, rule.run))
    )
    return fire
