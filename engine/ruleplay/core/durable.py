"""The one module that talks to durable-rules, along the narrow path on which that is sound.

A ruleset has at most 60 rules, each a conjunction over one flat fact of generated names and small integers.
A value enters as its rank among the constants that the ruleset compares it with, so no text, float or
large number ever does. There are no joins, no arithmetic and no `$or`.
"""

import json
import threading
import weakref
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import durable_rules_engine as engine

from ruleplay.core.matching import Comparison, Matcher, define

MAX_RULES = 60
MAX_FIELDS = 100
SPLIT_FROM = 12
_REMEMBERED = 256
_NOTHING = -1
_OPERATORS = {"==": "$eq", "!=": "$neq", "<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte"}
Rules = dict[int, Sequence[Comparison]]


def durable_matcher(rules: Sequence[Sequence[Comparison]]) -> Matcher:
    inner = _matcher(dict(enumerate(rules)))
    return define("def match(f, s): return sorted(inner(f, s))", inner=inner, sorted=sorted)


def _matcher(rules: Rules) -> Matcher:
    """Split the rules by equalities that many share, so that a fact meets few rulesets."""
    names: dict[str, Any] = {"always": tuple(position for position, tests in rules.items() if not tests)}
    rules = {position: tests for position, tests in rules.items() if tests}
    steps = ["always"] if names["always"] or not rules else []
    while len(rules) >= SPLIT_FROM and (fact := _shared_equality(rules)):
        branches: dict[Any, Rules] = defaultdict(dict)
        for position, tests in list(rules.items()):
            if key := next((test for test in tests if (test.fact, test.operator) == (fact, "==")), None):
                branches[key.constant][position] = [test for test in rules.pop(position) if test is not key]
        names[name := f"by{len(names)}"] = {value: _matcher(branch) for value, branch in branches.items()}
        steps.append(f"{name}.get({fact}, no_match)(f, s)")
    for chunk in _chunks(rules):
        ruleset = _Ruleset(chunk)
        names[name := f"ruleset{len(names)}"] = ruleset
        fields = []
        for fact, ranks in ruleset.ranks.items():
            names[ranks_name := f"ranks{len(names)}"] = ranks
            fields.append(f"{ranks_name}[{fact}]")
        steps.append(f"{name}[({', '.join(fields)},)]")
    source = f"def match(f, s): return {steps[0] if len(steps) == 1 else '[*' + ', *'.join(steps) + ']'}"
    return define(source, no_match=lambda _facts, _candidate: (), **names)


def _shared_equality(rules: Rules) -> str | None:
    shared = Counter(test.fact for tests in rules.values() for test in tests if test.operator == "==")
    return next(
        (fact for fact, count in shared.most_common(1) if count >= min(len(rules) / 2, MAX_RULES)), None
    )


def _chunks(rules: Rules) -> list[Rules]:
    chunks: list[Rules] = []
    facts: set[str] = set()
    for position, tests in rules.items():
        own = {test.fact for test in tests}
        if not chunks or len(chunks[-1]) == MAX_RULES or len(facts | own) > MAX_FIELDS:
            chunks.append({})
            facts = set()
        chunks[-1][position] = tests
        facts |= own
    return chunks


class _Ranks(dict[Any, str]):
    """From a fact's value to its field in JSON. The constants have the odd ranks, and the gaps the even ones."""

    def __init__(self, name: str, constants: set[Any]) -> None:
        self.name, self.constants = name, sorted(constants)

    def rank(self, value: Any) -> int:
        if value is None:
            return _NOTHING
        return bisect_left(self.constants, value) + bisect_right(self.constants, value)

    def __missing__(self, value: Any) -> str:
        field = f'"{self.name}":{self.rank(value)}'
        if len(self) < _REMEMBERED and not (isinstance(value, str) and len(value) > 100):
            self[value] = field
        return field

    def conditions(self, test: Comparison) -> list[dict[str, Any]]:
        conditions = [{_OPERATORS[test.operator]: {self.name: self.rank(test.constant)}}]
        if test.optional and test.operator in ("<", "<="):
            conditions.append({"$gt": {self.name: _NOTHING}})
        return conditions


class _Ruleset(dict[tuple[str, ...], tuple[int, ...]]):
    """From a fact's fields to the rules that match it. The first few answers are kept, as games repeat themselves."""

    def __init__(self, rules: Rules) -> None:
        constants: dict[str, set[Any]] = defaultdict(set)
        for tests in rules.values():
            for test in tests:
                constants[test.fact].add(test.constant)
        self.ranks = {
            fact: _Ranks(f"f{index}", values) for index, (fact, values) in enumerate(constants.items())
        }
        self._rules = rules
        self._handle: int | None = None
        self._lock = threading.Lock()

    def _create(self) -> int:
        definition = {
            str(position): {
                "all": [
                    {"m": {"$and": [c for test in tests for c in self.ranks[test.fact].conditions(test)]}}
                ]
            }
            for position, tests in self._rules.items()
        }
        handle: int = engine.create_ruleset("rules", json.dumps(definition))
        weakref.finalize(self, engine.delete_ruleset, handle)
        self._handle = handle
        return handle

    def __missing__(self, fields: tuple[str, ...]) -> tuple[int, ...]:
        fact = f"{{{','.join(fields)}}}"
        found = []
        with self._lock:
            handle = self._create() if self._handle is None else self._handle
            unmatched, state = engine.assert_fact(handle, fact)
            if not unmatched:
                try:
                    match = engine.start_action_for_state(handle, state)[1]
                    while match:
                        found.append(int(match[2 : match.index('"', 2)]))
                        match = engine.complete_and_start_action(handle, state)
                finally:
                    engine.retract_fact(handle, fact)
        matches = tuple(found)
        if len(self) < _REMEMBERED:
            self[fields] = matches
        return matches
