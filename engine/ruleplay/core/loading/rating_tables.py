"""Reads and writes a table of ratings: a card and a number on each row, as a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ruleplay.core.contract.game import Game
from ruleplay.core.contract.ratings import HIGHEST_RATING, LOWEST_RATING, NO_RATINGS, Ratings
from ruleplay.core.errors import PackError, Place, Problem
from ruleplay.core.loading.files import SourceFile

HEADER = "card,rating\n"
MAX_TITLE_ROWS, MAX_COLUMNS = 30, 1000
_CARD = re.compile(r"\W*(white\W*)?(card|text|card\W*text)s?\W*(\(.*)?", re.IGNORECASE)
_RATING = re.compile(r"\W*(rating|score)s?\W*(\(.*)?", re.IGNORECASE)
_NUMBER = re.compile(r"\+?\d+([.,]\d+)?([eE][-+]?\d+)?")
_QUOTE_IT = "put a card that holds the separator or a quotation mark in quotation marks, and double its own"


@dataclass(frozen=True, slots=True)
class Columns:
    separator: str = ","
    card: int = 0
    rating: int = 1
    width: int = 2
    first_row: int = 1

    def rows(self, ratings: Mapping[str, float]) -> str:
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=self.separator, lineterminator="\n")
        for card, rating in ratings.items():
            cells = [""] * self.width
            # A spreadsheet would run such a card as a formula. Quotes are no part of a card's key.
            cells[self.card] = "'" * card.startswith(("=", "+", "-", "@")) + card
            cells[self.rating] = f"{round(rating, 2):g}"
            writer.writerow(cells)
        return stream.getvalue()


def columns_of(table: SourceFile) -> Columns:
    """As its header has them. With no header, the first row is a card and its rating."""
    lines = list(islice(io.StringIO(table.text, newline=None), MAX_TITLE_ROWS))
    rows = [
        (separator, number, [cell.strip() for cell in cells[:MAX_COLUMNS]])
        for number, line in enumerate(lines)
        for separator in ",;\t|"
        for cells in csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True)
    ]
    for separator, number, cells in rows:
        cards, ratings = (
            [at for at, cell in enumerate(cells) if name.fullmatch(cell)] for name in (_CARD, _RATING)
        )
        if len(cards) > 1 or (cards and len(ratings) > 1):
            message = "two columns could be the card's, or its rating's"
            raise PackError(Problem(_line(table, number + 1), message, "rename one of them"))
        if cards and ratings:
            return Columns(separator, cards[0], ratings[0], len(cells), number + 1)
    filled = [row for row in rows if any(row[2])]
    # The comma comes last, as it may be the decimal mark.
    for separator, number, cells in reversed(filled):
        if number == filled[0][1] and len(cells) == 2 and _NUMBER.fullmatch(cells[1]):
            return Columns(separator, first_row=number)
    message = "this is not a table of ratings: no row names the columns `card` and `rating`"
    raise PackError(Problem(_line(table, 1), message, f"start it with the line `{HEADER.strip()}`"))


def read_ratings(table: SourceFile, key: Callable[[str], str]) -> dict[str, float]:
    """By each card's key. A row with no rating leaves its card unrated."""
    columns = columns_of(table)
    lines = islice(io.StringIO(table.text, newline=None), columns.first_row, None)
    reader = csv.reader(lines, delimiter=columns.separator, skipinitialspace=True, strict=True)
    ratings: dict[str, float] = {}
    last_line = 0
    try:
        for cells in reader:
            if len(cells) != columns.width:
                cells = _squared(cells, columns)
            card, written = cells[columns.card], cells[columns.rating]
            if (rating := _number(written)) is not None:
                if not (name := key(card)):
                    raise ValueError("this rating has no card", "name the card, or remove the row")
                if (earlier := ratings.setdefault(name, rating)) != rating:
                    raise ValueError(f"an earlier row rates this card {earlier:g}", "remove one of the two")
            last_line = reader.line_num
    except (csv.Error, ValueError) as error:
        message, help = error.args[0], error.args[1] if isinstance(error, ValueError) else _QUOTE_IT
        raise PackError(Problem(_line(table, columns.first_row + last_line + 1), message, help)) from None
    return ratings


def _squared(cells: list[str], columns: Columns) -> list[str]:
    if any(map(str.strip, cells[columns.width :])):
        raise ValueError("this row has too many cells", _QUOTE_IT)
    if len(cells) <= max(columns.card, columns.rating) and re.search(r"[,;\t|] *[\d.]+$", "".join(cells)):
        raise ValueError("this row has another separator", f"use {columns.separator!r} in every row")
    return cells + [""] * (columns.width - len(cells))


@lru_cache(maxsize=1024)
def _number(written: str) -> float | None:
    if not (written := written.strip()) or _RATING.fullmatch(written):
        return None
    rating = float(written.replace(",", ".")) if _NUMBER.fullmatch(written) else 0
    if not LOWEST_RATING <= rating <= HIGHEST_RATING:
        help = f"write a number from {LOWEST_RATING} to {HIGHEST_RATING}, or leave it empty"
        raise ValueError(f"`{written[:40]}` is not a rating", help)
    return rating


def _line(table: SourceFile, number: int) -> Place:
    text = "".join(islice(io.StringIO(table.text, newline=None), number - 1, number)).rstrip()
    return Place(table.name, number, 0, len(text), text)


def own_ratings(tables: Sequence[SourceFile], game: Game) -> Ratings:
    """A pack's table has the last word over those of the packs that it extends."""
    if not tables:
        return NO_RATINGS
    if not game.rated_cards:
        message = f"{game.title} has no cards to rate"
        raise PackError(Problem(Place(tables[-1].name), message, "remove the pack's `ratings:` line"))
    return _merged(tuple(tables), game.rated_cards.key)


# `tune` and `test` build one pack many times.
@lru_cache(maxsize=4)
def _merged(tables: tuple[SourceFile, ...], key: Callable[[str], str]) -> Ratings:
    merged: dict[str, float] = {}
    for table in tables:
        merged |= read_ratings(table, key)
    return Ratings(merged)
