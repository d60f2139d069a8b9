"""For the report: the clues that a pack counted, from its own lists as the log has them at the ballot."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ruleplay.games.rumor.facts import Turn


class Counted(NamedTuple):
    side: str
    notes: Mapping[str, str]
    """The row's other fields, such as its worth."""


def counted_clues(grid: Sequence[Sequence[str]], turn: Turn) -> dict[str, list[Counted]] | None:
    """A list's rows by cog. None if it is not plain which field has the cog, and which the answer."""
    rows = [dict(zip(grid[0], row, strict=False)) for row in grid[1:]]
    cog, side = _field(rows, turn.cogs, "cog"), _field(rows, turn.options, "side")
    if cog is None or side is None:
        return None
    clues = defaultdict(list)
    for row in rows:
        if row.get(side) in turn.options and cog in row:
            notes = {name: text for name, text in row.items() if name not in (cog, side) and text}
            clues[row[cog]].append(Counted(row[side], notes))
    return dict(clues)


def _field(rows: Iterable[Mapping[str, str]], values: Collection[str], usual: str) -> str | None:
    """The one that holds such values. Of several, only the usual name settles it."""
    fields = {name for row in rows for name, text in row.items() if text in values}
    return usual if usual in fields else fields.pop() if len(fields) == 1 else None
