"""Lays a value out for a reader: on one line if it fits, and else as a table. Nothing is cut in mid-word."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from ruleplay.core.language.runtime import members, show
from ruleplay.core.shortening import clipped

Grid = list[list[str]]
"""Rows of cells. The first holds the headings."""
_CELL_WIDTH, _GRID_WIDTH, _LONGEST_NAME = 24, 96, 200


@dataclass(frozen=True, slots=True)
class Layout:
    number: Callable[[float], str]
    width: int
    rows: int

    def of(self, value: object) -> tuple[str, Grid]:
        if isinstance(value, str):
            return f'"{clipped(value[: 4 * self.width], self.width + 30)}"', []
        whole = self._words(value, self.width)
        if len(whole) <= min(self.width, _GRID_WIDTH) or _is_plain(value):
            return clipped(whole, self.width) or "empty", []
        if isinstance(value, Collection) and (grid := self._grid(value)):
            first = f", of which the first {len(grid) - 1}" * (len(grid) <= len(value))
            return f"{len(value)} row{'s' * (len(value) > 1)}{first}", grid
        return self._whole_items(value), []

    def _words(self, value: object, room: int) -> str:
        return " ".join(show(value, room, self.number).split()) if value != () else ""

    def _whole_items(self, value: object) -> str:
        parts = list(islice(members(value), self.width))
        count, kept = len(value) if isinstance(value, Collection) else len(parts), list[str]()
        for label, item in parts:
            text = self._words(item, self.width)
            text = label + (text if _is_plain(item) else f"({text})")
            if len(", ".join([*kept, text])) <= self.width:
                kept.append(text)
            elif isinstance(value, Collection):
                break
        if not kept:
            return clipped(self._words(value, 2 * self.width), self.width)
        return ", ".join(kept) + f" and {count - len(kept)} more" * (count > len(kept))

    def _grid(self, value: Collection[object]) -> Grid:
        """Empty unless its items are records or maps. A column of long lists is left out."""
        named = value.items() if isinstance(value, Mapping) else ((None, item) for item in value)
        rows = []
        for name, item in islice(named, self.rows):
            if not _is_plain(name):
                name, item = None, {**_fields(name), "value": item}
            if _is_plain(item) or (isinstance(item, Iterable) and not isinstance(item, Mapping)):
                return []
            rows.append(_fields(item) if name is None else {"": name, **_fields(item)})
        columns, room = [], _GRID_WIDTH
        for heading in dict.fromkeys(heading for row in rows for heading in row):
            cells = [row.get(heading, "") for row in rows]
            texts = [self._words(cell, _LONGEST_NAME).removesuffix(",") for cell in cells]
            if all(
                _is_plain(cell) or len(text) <= _CELL_WIDTH for cell, text in zip(cells, texts, strict=True)
            ):
                column = [clipped(text, _CELL_WIDTH) for text in (heading, *texts)]
                if (room := room - max(map(len, column)) - 2) < 0:
                    break
                columns.append(column)
        return [list(row) for row in zip(*columns, strict=True)] if len(columns) > 1 else []


def _fields(record: object) -> dict[str, object]:
    return {label.removesuffix(": "): cell for label, cell in islice(members(record), _GRID_WIDTH)}


def _is_plain(value: object) -> bool:
    """It has words of its own, as a card or a proposal has."""
    return value is None or isinstance(value, str | int | float) or type(value).__str__ is not object.__str__
