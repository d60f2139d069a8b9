"""The pack's own lists that a decision's rules went by, such as a ledger with an answer for each player."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping

from ruleplay.core.audit.inspection import parts_of
from ruleplay.core.audit.value_layout import Grid
from ruleplay.core.language.code import Read
from ruleplay.core.language.runtime import MAX_STEPS, STEPS, Row, Values, show
from ruleplay.core.rules.memory import Keyed
from ruleplay.core.rules.plans import DecisionPlan
from ruleplay.core.rules.rulebook import Rulebook, Ruling
from ruleplay.core.seat.decision import Decision
from ruleplay.core.shortening import clipped

MOST_LISTS, MOST_ROWS, MOST_FIELDS, CELL_WIDTH = 3, 30, 6, 40
_NAME_IN_LABEL = re.compile(r"(\w+)(?:$|[.\[])")
_FIRST_IN_CODE = re.compile(r"\b(?:r\['(\w+)'\]|[fs][.\[]|_\d)")
"""A key of the request, which holds memories, lets and tables; or else a fact, a candidate or a constant."""


class _Touched(Values):
    """Starts empty, so it ends up with only the memories that were read and the lets that were needed."""

    def __init__(self, values: Values) -> None:
        super().__init__({STEPS: MAX_STEPS})
        self._values = values

    def __missing__(self, key: object) -> object:
        return self.setdefault(key, self._values[key])


def lists_read(decision: Decision, plan: DecisionPlan, ruling: Ruling) -> dict[str, Grid]:
    """By name, each memory or let that the rules read whose rows name a candidate, or that has no rows.

    What such a list was itself made from is left out. So is one too long to keep whole.
    """
    # The reply has since read more than the rules did, so the rules alone are run again.
    touched, options = _Touched(decision.values), [each.value for each in ruling.candidates]
    plan.rule_on(decision.facts, touched, [plan.candidate(option) for option in options])
    lists: dict[str, Grid] = {}
    reads, seen = deque(_reads_of(plan.rulebook)), set[int]()
    while reads and len(lists) < MOST_LISTS:
        if id(read := reads.popleft()) in seen:
            continue
        seen.add(id(read))
        name, first = _NAME_IN_LABEL.match(read.label), _FIRST_IN_CODE.search(read.code)
        if name and first and (key := first[1]):
            if key not in touched:
                continue
            if table := plan.tables.get(name[1]):
                reads += _reads_of(table.rulebook)
                continue
            if (rows := _rows(touched[key], options)) is not None:
                if len(rows) <= MOST_ROWS:
                    lists[name[1]] = _grid(rows)
                continue
        reads += read.inner
    return lists


def _reads_of(rulebook: Rulebook) -> Iterator[Read]:
    return (read for rule in rulebook.rules for part in parts_of(rule) for read in part.reads)


def _rows(value: object, options: Collection[object]) -> list[Mapping[str, object]] | None:
    """None if it is not such a list."""
    rows: list[Mapping[str, object]]
    if isinstance(value, Mapping) and any(item in options for item in value.values()):
        return [{"key": key, "value": item} for key, item in value.items()]
    if not (isinstance(value, Keyed | list | tuple) and all(isinstance(row, Row) for row in value)):
        return None
    rows = [vars(row) for row in value]
    return rows if not rows or any(cell in options for row in rows for cell in row.values()) else None


def _grid(rows: Iterable[Mapping[str, object]]) -> Grid:
    plain = [
        {name: cell for name, cell in row.items() if isinstance(cell, str | int | float)} for row in rows
    ]
    fields = list(dict.fromkeys(name for row in plain for name in row))[:MOST_FIELDS]
    return [fields, *([clipped(show(row.get(name, "")), CELL_WIDTH) for name in fields] for row in plain)]
