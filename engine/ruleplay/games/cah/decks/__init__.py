"""Decks: the bundled one, and a user's own as JSON, CSV or plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from ruleplay.games.cah.data_files import data_file
from ruleplay.games.cah.decks.json_decks import json_rows
from ruleplay.games.cah.decks.rows import WHITE, CardRow, sample
from ruleplay.games.cah.decks.table_decks import find_table, table_rows
from ruleplay.games.cah.decks.text_decks import has_headings, text_rows
from ruleplay.games.cah.protocol.frames import CARD_LIMIT
from ruleplay.games.cah.reader.cards import read_black
from ruleplay.kit import UserError

MOST_BYTES = 32 * 2**20
MOST_PICKS = 3
JSON_LINES = (".jsonl", ".ndjson")
OTHER_FORMATS = (
    ".json5", ".jsonc", ".yaml", ".yml", ".toml", ".xml", ".html", ".htm", ".sql", ".js", ".ts", ".py",
    ".rtf", ".tex", ".pdf", ".xlsx", ".xls", ".ods", ".docx", ".zip",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    black: tuple[tuple[str, int | None], ...] = field(repr=False)
    """Each black card's text, and its pick if the file gives one."""
    white: tuple[str, ...] = field(repr=False)

    def __str__(self) -> str:
        return self.name


def _written_pick(row: CardRow) -> int | None:
    """A pick written as a number, or as a note such as `DRAW 2, PICK 3`."""
    written = str(row.pick or "").strip()[:40]
    if number := re.fullmatch(r"(?:.*pick\s*)?(\d+)(?:[.,]0+)?\)?", written, re.IGNORECASE):
        return int(number[1]) or None
    if written.strip("-–—"):
        raise UserError(
            f"{row.place}: the pick is {written!r}; write 1, 2 or 3, or check the quotation marks"
        )
    return None


def _true_pick(card: str, written: int | None) -> int | None:
    """The file's pick, unless the card itself says otherwise. Exporters often just count underscores."""
    if written is None or (written == 1 and "pick" not in card.lower()):
        return written
    template = read_black(card)
    if template.noted_pick or not template.slots:
        return template.noted_pick or written
    # A question of its own, after the last blank, may take one more card.
    asks = re.search(r"[.!?] .*\?$", template.parts[-1]) and len(set(template.slots)) == len(template.slots)
    return min(written, template.pick + bool(asks))


def _rows(text: str, suffix: str) -> Iterable[CardRow]:
    if "\0" in text:
        raise UserError("it is not UTF-8 text; save it as UTF-8, or as CSV UTF-8")
    if fenced := re.fullmatch(r"\s*```\w*(\n.*)\n```\s*", text, re.DOTALL):
        text = fenced[1]
    if suffix in (".json", *JSON_LINES) or re.match(r'\s*(\{\s*"|\[\s*\{)', text):
        return json_rows(text, line_by_line=suffix in JSON_LINES)
    if suffix in OTHER_FORMATS:
        raise UserError(f"a {suffix} file is not read; save the cards as JSON, CSV or plain text")
    spreadsheet = suffix in (".csv", ".tsv")
    if has_headings(text):
        return text_rows(text)
    if table := find_table(text, expected=spreadsheet):
        return table_rows(text, table)
    if spreadsheet:
        first = sample(text.lstrip().partition("\n")[0])
        raise UserError(
            f"no header row names the columns `type` and `text`, or `black` and `white`; it starts {first}"
        )
    return text_rows(text)


def read_deck(text: str, name: str) -> Deck:
    black: dict[str, int | None] = {}
    white: dict[str, None] = {}
    for row in _rows(text, Path(name).suffix.lower()):
        card = row.text.replace("\xa0", " ").replace("\0", "").strip()
        if len(card) > CARD_LIMIT:
            raise UserError(f"{row.place}: a card may have at most {CARD_LIMIT:,} characters")
        pick = _written_pick(row)
        if card and row.colour == WHITE:
            white[card] = None
        elif card and card not in black:
            black[card] = _true_pick(card, pick)
    return Deck(name, tuple(black.items()), tuple(white))


@lru_cache(maxsize=1)
def bundled_deck() -> Deck:
    return read_deck(data_file("deck.txt"), "bundled")


@lru_cache(maxsize=4)
def _load(path: Path, *_version: Any) -> Deck:
    return read_deck(path.read_text(encoding="utf-8-sig"), str(path))


def load_deck(path: Path) -> Deck:
    """The deck in a file, read again only when the file has changed."""
    try:
        status = path.stat()
        if status.st_size > MOST_BYTES:
            raise UserError(f"it is over the limit of {MOST_BYTES // 2**20} MiB")
        return _load(path, status.st_ino, status.st_mtime_ns, status.st_size)
    except OSError as error:
        raise UserError(f"cannot read the deck {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UserError(f"the deck {path} is not UTF-8 text; save it as UTF-8, or as CSV UTF-8") from None
    except UserError as error:
        raise UserError(f"the deck {path}: {error}") from None
