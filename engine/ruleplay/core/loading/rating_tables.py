"""A table of ratings: a card and a number on each row."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from ruleplay.core.contract.ratings import HIGHEST_RATING, LOWEST_RATING
from ruleplay.core.errors import PackError, Problem
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.loading.tables import (
    CARD,
    Columns,
    Row,
    first_rows,
    header_of,
    heading,
    line_of,
    read_rows,
)

RATING_HEADINGS = {"card": heading(CARD), "rating": heading("(rating|score)s?")}
_NUMBER = re.compile(r"\+?\d+([.,]\d+)?([eE][-+]?\d+)?")


def rating_row(card: str, rating: float) -> Row:
    return {"card": card, "rating": f"{round(rating, 2):g}"}


def ratings_table(ratings: Mapping[str, float]) -> str:
    return Columns.of(RATING_HEADINGS).table(rating_row(*each) for each in ratings.items())


def rating_columns(table: SourceFile) -> Columns:
    """As its header has them. With no header, the first row is a card and its rating."""
    if columns := header_of(table, RATING_HEADINGS):
        return columns
    filled = [row for row in first_rows(table) if any(row[2])]
    # The comma comes last, as it may be the decimal mark.
    for separator, number, cells in reversed(filled):
        if number == filled[0][1] and len(cells) == 2 and _NUMBER.fullmatch(cells[1]):
            return Columns({"card": 0, "rating": 1}, 2, separator, number)
    message = "this is not a table of ratings: no row names the columns `card` and `rating`"
    raise PackError(Problem(line_of(table, 1), message, "start it with the line `card,rating`"))


def read_ratings(table: SourceFile, key: Callable[[str], str]) -> dict[str, float]:
    """By each card's key. A row with no rating leaves its card unrated."""
    ratings: dict[str, float] = {}

    def take(row: Row) -> None:
        if (rating := _number(row["rating"])) is not None:
            if not (name := key(row["card"])):
                raise ValueError("this rating has no card", "name the card, or remove the row")
            if (earlier := ratings.setdefault(name, rating)) != rating:
                raise ValueError(f"an earlier row rates this card {earlier:g}", "remove one of the two")

    read_rows(table, rating_columns(table), take)
    return ratings


@lru_cache(maxsize=1024)
def _number(written: str) -> float | None:
    if not (written := written.strip()) or RATING_HEADINGS["rating"].fullmatch(written):
        return None
    rating = float(written.replace(",", ".")) if _NUMBER.fullmatch(written) else 0
    if not LOWEST_RATING <= rating <= HIGHEST_RATING:
        help = f"write a number from {LOWEST_RATING} to {HIGHEST_RATING}, or leave it empty"
        raise ValueError(f"`{written[:40]}` is not a rating", help)
    return rating
