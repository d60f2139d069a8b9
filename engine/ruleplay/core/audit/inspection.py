"""Looks again at what a rule saw, in the values that a decision or an event left behind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

from ruleplay.core.audit.number_format import USUAL_DECIMALS, decimals_for, faithful, settled
from ruleplay.core.audit.value_layout import Grid, Layout
from ruleplay.core.errors import Place, describe
from ruleplay.core.language.code import Expr, Linker, Read
from ruleplay.core.language.runtime import MAX_STEPS, REASON_NUMBERS, STEPS, Compiled, Values, rounded
from ruleplay.core.pack import Pack
from ruleplay.core.pack.fixed_words import FixedWords
from ruleplay.core.rules.never import as_written
from ruleplay.core.rules.plans import TextSource
from ruleplay.core.rules.rulebook import Candidate, Rule, reason_of
from ruleplay.core.seat.decision import Decision

# The width of a value on one line, and the rows of its table.
_BRIEF, _AMPLE = (60, 3), (300, 30)
_THRESHOLDS = 2


@lru_cache(maxsize=2048)
def _compiled(linker: Linker, code: str) -> Compiled:
    return linker.function(code, Place("why"))


@dataclass(slots=True)
class Inspector:
    linker: Linker
    facts: object
    request: Values
    steps: int = 2 * MAX_STEPS
    fixed_words: FixedWords = field(default_factory=FixedWords)
    scope: str = ""
    """The decision or table whose lets are meant."""
    obvious: str = ""
    """A name that goes without showing: the candidate's."""

    def __post_init__(self) -> None:
        # A copy, with one budget for all the looking, so that explaining changes nothing and ends soon.
        self.request = {**self.request, STEPS: self.steps}

    @classmethod
    def of(cls, decision: Decision, pack: Pack, steps: int = 2 * MAX_STEPS) -> "Inspector":
        candidate = decision.plan.kind.candidate if decision.plan else ""
        return cls(
            pack.linker, decision.facts, decision.values, steps, pack.fixed_words, decision.kind, candidate
        )

    def value(self, code: str, candidate: Values) -> Any:
        """The value, or the exception that working it out raises."""
        try:
            return _compiled(self.linker, code)(self.facts, self.request, candidate)
        except Exception as error:
            return error

    def seen(
        self, parts: Sequence[Expr], candidate: Values, depth: int = 2, most: int | None = None
    ) -> tuple[dict[str, str], dict[str, Grid]]:
        """What these looked at, then what that was made from, and last the constants.

        Each is under the words that they used for it, and one too large for a line also has a table.
        With `most`, it is laid out in brief, as the log keeps it.
        """
        decimals = self._decimals(parts, candidate)

        def number(value: float) -> str:
            return rounded(value) if value.is_integer() else faithful(value, decimals())

        layout = Layout(number, *(_BRIEF if most else _AMPLE))
        saw, grids = dict[str, str](), dict[str, Grid]()
        for read in self._worth_showing(parts, depth, most):
            if isinstance(value := self.value(read.code, candidate), Exception):
                saw[read.label] = f"(fails: {describe(value)})"
                continue
            saw[read.label], grid = layout.of(value)
            if grid and most and grids:
                saw[read.label] = saw[read.label].partition(",")[0]
            elif grid:
                grids[read.label] = grid
        return saw, grids

    def _decimals(self, parts: Sequence[Expr], candidate: Values) -> Callable[[], int]:
        """How many it takes to keep apart what these compared. It is worked out only if it is needed."""
        return cache(lambda: decimals_for(self.value(gap, candidate) for part in parts for gap in part.gaps))

    def behind(self, rule: Rule, candidate: Candidate) -> tuple["Inspector", Values]:
        """Where to look for what made it fire. A `never` may have gone by the grammar's own reading."""
        if written := as_written(rule, candidate.values):
            return replace(self, facts=written.facts, request=written.request), written.candidate.values
        return self, candidate.values

    def _worth_showing(self, parts: Sequence[Expr], depth: int, most: int | None) -> list[Read]:
        reads: dict[str, Read] = {}
        level = own = [read for part in parts for read in part.reads]
        for _ in range(depth):
            fresh = {
                label: read for read in level if (label := read.label) not in reads and label != self.obvious
            }
            # Of what the rule's own values are made from, what the author has explained comes first.
            reads |= {
                label: fresh[label]
                for label in self.fixed_words.meanings(fresh, self.scope)
                if level is not own
            } | fresh
            level = [inner for read in fresh.values() for inner in read.inner]
        varying = [read for read in reads.values() if not read.fixed]
        fixed = [read for read in reads.values() if read.fixed]
        if not most:
            return varying + fixed
        # The rule's own thresholds keep a place, as its values mean little without them.
        kept = min(_THRESHOLDS, len({read.label for read in own if read.fixed}))
        return (varying[: most - kept] + fixed)[:most]

    def reason(self, rule: Rule | TextSource, candidate: Candidate) -> str:
        """Its numbers have more digits than usual where "0.3 is over 0.3" would come of rounding them."""
        conditions = rule.conditions
        decimals = self._decimals([test.expr for test in conditions.tests], candidate.values)

        def number(value: float) -> str:
            # How near a loop's comparisons came is not known.
            is_close = not value.is_integer() and (conditions.loop.clauses or decimals() > USUAL_DECIMALS)
            return faithful(value, decimals()) if is_close else rounded(settled(value))

        self.request[REASON_NUMBERS] = number
        try:
            if isinstance(rule, TextSource):
                return rule.reason_for(candidate, self.facts, self.request)
            return reason_of(rule, self.facts, self.request, candidate)
        except Exception as error:
            return f"(its `because` fails: {describe(error)})"


def parts_of(rule: Rule) -> list[Expr]:
    conditions = rule.conditions
    return [
        *(test.expr for test in conditions.tests),
        *(expr for _, expr in conditions.loop.clauses),
        rule.result,
    ]
