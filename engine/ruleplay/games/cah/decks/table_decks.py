"""Decks from a spreadsheet: a row for each card with its type, or a column for each colour."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass

from ruleplay.games.cah.decks.rows import (
    BLACK,
    FIELDS,
    WHITE,
    CardRow,
    colour_of,
    fields_among,
    label,
    sample,
)
from ruleplay.kit import UserError

SEPARATORS = ",;\t|"
SAMPLED = 20_000


@dataclass(frozen=True, slots=True)
class Column:
    """Where the texts of some cards are, and where their colour and pick come from."""

    text: int
    colour: int | str
    pick: int | None = None


@dataclass(frozen=True, slots=True)
class CardTable:
    separator: str
    start: int
    """The number of rows above its first card."""
    columns: tuple[Column, ...]
    header: tuple[str, ...] = ()


def _columns(header: list[str]) -> tuple[Column, ...]:
    """The columns that a row names, if it is a header. A name never ends as a sentence does."""
    names = ["" if cell.rstrip()[-1:] in ".!" and not set(cell) & set("(:-–—\n") else cell for cell in header]
    fields = fields_among(names)
    if {"colour", "text"} <= fields.keys():
        return (Column(fields["text"], fields["colour"], fields.get("pick")),)
    colours = {at: colour for at, name in enumerate(names) if len(name) > 1 and (colour := colour_of(name))}
    if set(colours.values()) != {BLACK, WHITE}:
        return ()
    picks = (at for at, name in enumerate(names) if FIELDS.get(label(name)) == "pick")
    black = [at for at, colour in colours.items() if colour == BLACK]
    pick_of = {max((at for at in black if at < pick), default=black[0]): pick for pick in [*picks][::-1]}
    return tuple(Column(at, colour, pick_of.get(at)) for at, colour in colours.items())


def _headless(rows: list[list[str]], separator: str) -> CardTable | None:
    """A table with no header, whose first or second column is all types."""
    filled = [cells for cells in rows if cells[1:2] and cells[0].strip() and cells[1].strip()]
    if len(filled) <= sum(map(any, rows)) / 3:
        return None
    for colour, text in ((0, 1), (1, 0)):
        if all(colour_of(cells[colour]) for cells in filled):
            thirds = {label("".join(cells[2:3])).rpartition("pick ")[2] for cells in filled}
            pick = 2 if thirds <= {"", "0", "1", "2", "3"} else None
            return CardTable(separator, rows.index(filled[0]), (Column(text, colour, pick),))
    return None


def find_table(text: str, *, expected: bool) -> CardTable | None:
    """Unless a table is `expected`, a header needs rows like it, as "Black, white" may be a card."""
    for separator in SEPARATORS:
        rows = list(csv.reader(io.StringIO(text[:SAMPLED]), delimiter=separator, skipinitialspace=True))
        if len(text) > SAMPLED:
            rows.pop()
        if table := _headless(rows, separator):
            return table
        for number, cells in enumerate(rows):
            if len(cells) > 1 and (columns := _columns(cells)):
                below = [len(row) > 1 for row in rows[number + 1 :] if row]
                if expected or sum(below) > len(below) / 2:
                    return CardTable(separator, number + 1, columns, _plain(cells))
                break
    return None


def _plain(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.strip().lower() for cell in cells)


def table_rows(text: str, table: CardTable) -> Iterator[CardRow]:
    reader = csv.reader(io.StringIO(text), delimiter=table.separator, skipinitialspace=True, strict=True)
    width = len(table.header)
    try:
        for number, cells in enumerate(reader):
            if number < table.start or _plain(cells) == table.header or not "".join(cells).strip("-: "):
                continue
            place, width = f"line {reader.line_num}", width or len(cells)
            if "".join(cells[width:]).strip():
                raise UserError(
                    f"{place} has too many cells; put a card with `{table.separator}` in quotation marks"
                )
            yield from _cards(place, cells + [""] * (width - len(cells)), table)
    except csv.Error as error:
        raise UserError(f"line {reader.line_num}: {error}; check its quotation marks") from None


def _cards(place: str, cells: list[str], table: CardTable) -> Iterator[CardRow]:
    for column in table.columns:
        if not cells[column.text].strip():
            continue
        kind = column.colour if isinstance(column.colour, str) else cells[column.colour]
        pick = cells[column.pick] if column.pick is not None and column.pick < len(cells) else None
        if colour := colour_of(kind):
            yield CardRow(place, colour, cells[column.text], pick)
        elif not _columns(cells):
            raise UserError(f"{place}: the card's type is {sample(kind.strip())}; write black or white")
