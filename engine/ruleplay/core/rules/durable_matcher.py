"""The one module that talks to durable-rules, along the narrow path on which that is sound.

durable-rules decides every comparison. Its joins read uninitialised memory, so each fact is matched
on its own, and a rule matches if none of its facts rules it out. A value enters as its rank among a batch of
the constants that it is compared with, so no text, float or large number ever does. Values of one rank match
alike, so there is one ruleset for each operator, which is asked about each rank once.
"""

import json
import threading
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import durable_rules_engine as engine

from ruleplay.core.language.comparisons import Comparison, Matcher, define

# durable-rules fails when more than 64 rules match one fact.
MAX_RULES = 60
_MOST_CACHED, _LONGEST_CACHED = 256, 100
_FEW_RULES = 100
_NOTHING = -1
_OPERATORS = {"==": "$eq", "<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte"}
_LOCK = threading.Lock()

RuleBits = int
"""Some of a pack's rules, a bit for each. The first rule has the highest bit."""


def durable_matcher(rules: Sequence[Sequence[Comparison]]) -> Matcher:
    count = len(rules)
    needed_by: dict[str, dict[Comparison, RuleBits]] = defaultdict(lambda: defaultdict(int))
    for position, comparisons in enumerate(rules):
        for comparison in comparisons:
            needed_by[comparison.fact][comparison] |= 1 << (count - 1 - position)
    every = (1 << count) - 1
    facts = {f"fact{index}": _Fact(each, every) for index, each in enumerate(needed_by.values())}
    lines = [
        "def match(f, s):",
        " left = every",
        *(f" left &= {name}[{code}]" for name, code in zip(facts, needed_by, strict=True)),
        " return positions[left]" if count <= _FEW_RULES else f" return positions_in(left, {count})",
    ]
    return define(
        "\n".join(lines), every=every, positions=_Positions(count), positions_in=_positions_in, **facts
    )


def _positions_in(rules: RuleBits, count: int) -> list[int]:
    found = []
    while rules:
        length = rules.bit_length()
        rules ^= 1 << (length - 1)
        found.append(count - length)
    return found


class _Positions(dict[RuleBits, list[int]]):
    """In a short list of rules, the same few sets match again and again."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __missing__(self, rules: RuleBits) -> list[int]:
        found = _positions_in(rules, self._count)
        if len(self) < _MOST_CACHED:
            self[rules] = found
        return found


class _Fact(dict[Any, RuleBits]):
    """From a value of one fact to the rules that it leaves standing."""

    def __init__(self, needed_by: Mapping[Comparison, RuleBits], every: RuleBits) -> None:
        # In order of constant, so that a value lies outside the constants of most batches.
        ordered = sorted(needed_by, key=lambda comparison: comparison.constant)
        self._every = every
        size = MAX_RULES // max(len(comparison.bounds) for comparison in ordered)
        self._batches = [
            _Batch({comparison: needed_by[comparison] for comparison in ordered[start : start + size]})
            for start in range(0, len(ordered), size)
        ]

    def __missing__(self, value: Any) -> RuleBits:
        ruled_out = 0
        for batch in self._batches:
            ruled_out |= batch[batch.rank(value)]
        standing = self._every ^ ruled_out
        if len(self) < _MOST_CACHED and not (isinstance(value, str) and len(value) > _LONGEST_CACHED):
            self[value] = standing
        return standing


class _Batch(dict[int, RuleBits]):
    """From a rank to the rules that need a comparison of this batch which that rank fails."""

    def __init__(self, needed_by: Mapping[Comparison, RuleBits]) -> None:
        self._constants = sorted({constant for each in needed_by for _, constant in each.bounds})
        self._tests = [
            ([(operator, self.rank(edge)) for operator, edge in each.bounds], each.operator == "!=", rules)
            for each, rules in needed_by.items()
        ]

    def rank(self, value: Any) -> int:
        """The constants have the odd ranks, and the gaps between them the even ones."""
        if value is None:
            return _NOTHING
        return bisect_left(self._constants, value) + bisect_right(self._constants, value)

    def __missing__(self, rank: int) -> RuleBits:
        ruled_out = 0
        for bounds, is_denied, rules in self._tests:
            holds = True
            for operator, edge in bounds:
                holds &= edge in _ranks_passed(operator, rank)
            if holds == is_denied:
                ruled_out |= rules
        self[rank] = ruled_out
        return ruled_out


@lru_cache(len(_OPERATORS) * (2 * MAX_RULES + 2))
def _ranks_passed(operator: str, rank: int) -> frozenset[int]:
    """The ranks of the constants against which a value of this rank passes the comparison."""
    fact, passed = json.dumps({"rank": rank}), []
    with _LOCK:
        handle = _ruleset_for(operator)
        unmatched, state = engine.assert_fact(handle, fact)
        if not unmatched:
            match = engine.start_action_for_state(handle, state)[1]
            while match:
                passed.append(int(match.split('"', 2)[1].removeprefix("r")))
                match = engine.complete_and_start_action(handle, state)
            engine.retract_fact(handle, fact)
    return frozenset(passed)


@cache
def _ruleset_for(operator: str) -> int:
    """A rule for each rank that a constant can have. All packs share it, as durable-rules never frees one."""
    is_known = [{"$gt": {"rank": _NOTHING}}] if operator in ("<", "<=") else []
    rules = {
        f"r{rank}": {"all": [{"m": {"$and": [{_OPERATORS[operator]: {"rank": rank}}, *is_known]}}]}
        for rank in range(1, 2 * MAX_RULES, 2)
    }
    handle: int = engine.create_ruleset("comparisons", json.dumps(rules))
    return handle
