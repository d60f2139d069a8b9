"""Reads and writes a table about cards, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from ruleplay.core.errors import PackError, Place, Problem, UserError
from ruleplay.core.loading.files import SourceFile

MAX_TITLE_ROWS, MAX_COLUMNS = 30, 1000
CARD = r"(white\W*)?(card|text|card\W*text)s?"
_QUOTE_IT = "put a card that holds the separator or a quotation mark in quotation marks, and double its own"

Row = Mapping[str, str]
"""The cells, by their columns' names."""


def heading(words: str) -> re.Pattern[str]:
    """It may have marks around it, and a note in brackets."""
    return re.compile(rf"\W*(?:{words})\W*(\(.*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Columns:
    places: Mapping[str, int]
    width: int
    separator: str = ","
    first_row: int = 1

    @classmethod
    def of(cls, names: Iterable[str], separator: str = ",") -> "Columns":
        places = {name: at for at, name in enumerate(names)}
        return cls(places, len(places), separator)

    def table(self, rows: Iterable[Row]) -> str:
        return self.written([{name: name for name in self.places}, *rows])

    def written(self, rows: Iterable[Row]) -> str:
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=self.separator, lineterminator="\n")
        for row in rows:
            cells = [""] * self.width
            for name, text in row.items():
                if text and name not in self.places:
                    raise UserError(f"the table has no column `{name}`; add one to its header")
                # A spreadsheet would run such a card as a formula. Quotes are no part of a card's key.
                if text:
                    cells[self.places[name]] = "'" * text.startswith(("=", "+", "-", "@")) + text
            writer.writerow(cells)
        return stream.getvalue()


def first_rows(table: SourceFile) -> Iterator[tuple[str, int, list[str]]]:
    """Each of the first lines as each separator would cut it, with its number from 0."""
    for number, line in enumerate(islice(io.StringIO(table.text, newline=None), MAX_TITLE_ROWS)):
        for separator in ",;\t|":
            for cells in csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True):
                yield separator, number, [cell.strip() for cell in cells[:MAX_COLUMNS]]


def header_of(table: SourceFile, headings: Mapping[str, re.Pattern[str]]) -> Columns | None:
    """The first row that has the first two of these."""
    card, needed, *_ = headings
    for separator, number, cells in first_rows(table):
        found = {
            name: [at for at, cell in enumerate(cells) if pattern.fullmatch(cell)]
            for name, pattern in headings.items()
        }
        if found[card] and (twice := next((name for name in found if found[name][1:]), None)):
            message = f"two columns could be the one for `{twice}`"
            raise PackError(Problem(line_of(table, number + 1), message, "rename one of them"))
        if found[card] and found[needed]:
            return Columns(
                {name: at[0] for name, at in found.items() if at}, len(cells), separator, number + 1
            )
    return None


def read_rows(table: SourceFile, columns: Columns, take: Callable[[Row], None]) -> None:
    """`take` refuses a row with a `ValueError` of a message and its help."""
    lines = islice(io.StringIO(table.text, newline=None), columns.first_row, None)
    reader = csv.reader(lines, delimiter=columns.separator, skipinitialspace=True, strict=True)
    last_line, places = 0, columns.places.items()
    try:
        for cells in reader:
            if len(cells) != columns.width:
                cells = _squared(cells, columns)
            take({name: cells[at] for name, at in places})
            last_line = reader.line_num
    except (csv.Error, ValueError) as error:
        message, help = error.args[0], error.args[1] if isinstance(error, ValueError) else _QUOTE_IT
        raise PackError(Problem(line_of(table, columns.first_row + last_line + 1), message, help)) from None


def _squared(cells: list[str], columns: Columns) -> list[str]:
    if any(map(str.strip, cells[columns.width :])):
        raise ValueError("this row has too many cells", _QUOTE_IT)
    if len(cells) <= max(columns.places.values()) and re.search(r"[,;\t|] *[\d.]+$", "".join(cells)):
        raise ValueError("this row has another separator", f"use {columns.separator!r} in every row")
    return cells + [""] * (columns.width - len(cells))


def line_of(table: SourceFile, number: int) -> Place:
    text = "".join(islice(io.StringIO(table.text, newline=None), number - 1, number)).rstrip()
    return Place(table.name, number, 0, len(text), text)
