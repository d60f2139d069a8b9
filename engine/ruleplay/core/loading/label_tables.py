"""A table of labels: each white card's tags, and the tags and the best cards for each blank of a prompt."""

import re
from collections.abc import Collection
from functools import lru_cache

from ruleplay.core.contract.ratings import MOST_BLANKS, STRONGEST_WANT, WHITE, Labelling, Labels
from ruleplay.core.errors import PackError, Problem, suggest
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.loading.tables import CARD, Columns, Row, header_of, heading, line_of, read_rows

LABEL_HEADINGS = {
    "card": heading(CARD),
    "tags": heading("tags?"),
    "blank": heading("blank"),
    "best": heading(r"best(\W*cards)?"),
}
_TAG = re.compile(r"([^\s,;+-]+)(?: *([+-]) *(\d+(?:[.,]\d+)?))?")


def label_row(card: str, blank: int, labels: Labels) -> Row:
    tags = (f"{tag}{weight:+g}" if blank else tag for tag, weight in labels.tags.items())
    return {"card": card, "tags": " ".join(tags), "blank": str(blank or ""), "best": "\n".join(labels.best)}


def label_columns(table: SourceFile) -> Columns:
    if columns := header_of(table, LABEL_HEADINGS):
        return columns
    message = "this is not a table of labels: no row names the columns `card` and `tags`"
    raise PackError(
        Problem(line_of(table, 1), message, f"start it with the line `{','.join(LABEL_HEADINGS)}`")
    )


def read_labels(table: SourceFile, game: Labelling) -> dict[tuple[str, int], Labels]:
    """By each card's key and blank. A row with no tags and no best cards labels nothing."""
    found: dict[tuple[str, int], Labels] = {}
    white_key = lru_cache(None)(lambda card: game.key(card, WHITE))

    def take(row: Row) -> None:
        if not (row["tags"].strip() or row.get("best", "").strip()):
            return
        if LABEL_HEADINGS["tags"].fullmatch(row["tags"]):
            return
        blank = _blank(row.get("blank", "").strip())
        best = tuple(dict.fromkeys(filter(None, map(white_key, row.get("best", "").split("\n")))))
        if best and blank == WHITE:
            raise ValueError("only a prompt has best cards", "give its `blank`, from 1")
        labels = Labels(_tags(row["tags"], blank, game.tags), best)
        if not (name := game.key(row["card"], blank)):
            raise ValueError("these labels have no card", "name the card, or remove the row")
        if found.setdefault((name, blank), labels) != labels:
            raise ValueError("an earlier row labels this card otherwise", "remove one of the two")

    read_rows(table, label_columns(table), take)
    return found


def _blank(written: str) -> int:
    if written and not re.fullmatch(rf"[1-{MOST_BLANKS}]([.,]0+)?", written):
        help = "write 1 for a prompt's first blank and 2 for its second, or nothing for a white card"
        raise ValueError(f"`{written[:40]}` is not a blank's number", help)
    return int(written[0]) if written else WHITE


def _tags(written: str, blank: int, known: Collection[str]) -> dict[str, float]:
    tags = {}
    for tag, sign, size in _TAG.findall(written.lower()):
        if tag not in known:
            raise ValueError(f"there is no tag `{tag[:40]}`", suggest(tag, known))
        if size and blank == WHITE:
            raise ValueError("only a prompt's tags have weights", "give its `blank`, from 1")
        tags[tag] = float(sign + size.replace(",", ".")) if size else 1.0
        if abs(tags[tag]) > STRONGEST_WANT:
            raise ValueError(f"`{tag}` weighs too much", f"write from -{STRONGEST_WANT} to +{STRONGEST_WANT}")
    return tags
