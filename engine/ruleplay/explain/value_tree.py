"""The values that a rule saw, each of which opens into those that it was made from, down to the facts."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from ruleplay.core.audit.explanation import by_status
from ruleplay.core.audit.inspection import Inspector, parts_of
from ruleplay.core.audit.number_format import faithful
from ruleplay.core.audit.value_layout import Grid
from ruleplay.core.language.code import Expr, Read
from ruleplay.core.language.runtime import Values, show
from ruleplay.core.language.types import NUMBER
from ruleplay.core.rules.rulebook import Candidate, Rule, RuleKind
from ruleplay.core.seat.decision import Decision
from ruleplay.explain.words import signed

MOST_ROWS = 30


@dataclass(frozen=True, slots=True)
class Value:
    label: str
    shown: str
    name: str = ""
    """The fact, param, memory, let or table that the label starts with, or else a table's rule."""
    meaning: str = ""
    grid: Grid = field(default_factory=list)
    parts: Callable[[], list["Value"]] | None = None
    """What it was made from. It is worked out only when asked, as many values share their parts."""


@dataclass(frozen=True, slots=True)
class ValueTree:
    decision: Decision
    inspector: Inspector

    def seen_by(self, rule: Rule, candidate: Candidate) -> list[Value]:
        inspector, values = self.inspector.behind(rule, candidate)
        return replace(self, inspector=inspector).read_by(parts_of(rule), values)

    def read_by(self, parts: Sequence[Expr], candidate: Values) -> list[Value]:
        saw, grids = self.inspector.seen(parts, candidate, depth=1)
        meanings = self.inspector.fixed_words.meanings(saw, self.inspector.scope)
        reads = {read.label: read for part in parts for read in part.reads}
        return [
            Value(
                label,
                shown,
                name := re.split(r"\W", label)[0],
                meanings.get(label, ""),
                grids.get(label, []),
                self._parts(name, reads[label], candidate),
            )
            for label, shown in saw.items()
        ]

    def _parts(self, name: str, read: Read, candidate: Values) -> Callable[[], list[Value]] | None:
        if name in self.decision.tables:
            return partial(self._rows, name)
        if any(each.label != self.inspector.obvious for each in read.inner):
            return partial(self.read_by, [Expr("", NUMBER, reads=read.inner)], candidate)
        return None

    def _rows(self, table: str) -> list[Value]:
        within = replace(self, inspector=replace(self.inspector, scope=table))
        rows: Iterable[Candidate] = chain(*by_status(self.decision.tables[table], None).values())
        return [
            Value(
                show(row.value),
                f"ruled out by {row.veto.id}" if row.veto else faithful(row.score),
                parts=partial(within._fired_on, row) if row.fired else None,
            )
            for row in list(rows)[:MOST_ROWS]
        ]

    def _fired_on(self, row: Candidate) -> list[Value]:
        return [
            Value(
                rule.id,
                signed(points) if rule.effect is RuleKind.SCORE else rule.effect.value,
                rule.id,
                self.inspector.reason(rule, row),
                parts=partial(self.seen_by, rule, row),
            )
            for rule, points in row.fired.items()
        ]
