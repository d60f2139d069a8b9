"""JSON decks: lists named for their colour, or lists of cards that each say their own."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ruleplay.games.cah.decks.rows import BLACK, CardRow, colour_of, fields_among, sample
from ruleplay.games.cah.reader.cards import BLANK
from ruleplay.kit import UserError

DEEPEST = 6
LAYOUTS = "a JSON deck has `white` and `black` lists, or is a list of cards that each have `type` and `text`"


def json_rows(text: str, *, line_by_line: bool) -> list[CardRow]:
    documents = []
    for number, document in enumerate(text.split("\n") if line_by_line else [text]):
        try:
            if document.strip() or not line_by_line:
                documents.append(json.loads(document))
        except json.JSONDecodeError as error:
            raise UserError(
                f"it is not valid JSON: {error.msg} at line {number + error.lineno}, column {error.colno}"
            ) from None
        except (ValueError, RecursionError) as error:
            raise UserError(f"it is not valid JSON: {error}") from None
    data = documents if line_by_line else documents[0]
    if rows := list(_search(data, "", DEEPEST)):
        return rows
    raise UserError(f"no cards were found in {_outline(data)}; {LAYOUTS}")


def _outline(data: Any) -> str:
    if isinstance(data, dict):
        return f"an object with the keys {sample(', '.join(data))}"
    if isinstance(data, list) and data and not isinstance(data[0], list):
        return f"a list that starts with {_outline(data[0])}"
    return "a list" if isinstance(data, list) else f"the value {sample(str(data))}"


@lru_cache(maxsize=64)
def _keys(keys: tuple[str, ...]) -> dict[str, str]:
    return {field: keys[at] for field, at in fields_among(list(keys)).items()}


def _fields(card: Any) -> dict[str, Any]:
    if not isinstance(card, dict):
        return {"text": card}
    return {field: card[key] for field, key in _keys(tuple(card)).items()}


def _search(data: Any, name: str, depth: int) -> Iterator[CardRow]:
    """The cards in a value, under whatever packs and wrappers hold them."""
    if not depth or not isinstance(data, dict | list):
        return
    if isinstance(data, dict) and (lists := _lists(data)):
        # Beside such lists, a `packs` key only numbers the same cards again.
        for key, cards in lists.items():
            for number, card in enumerate(cards, start=1):
                yield _row(f"{key} card {number}", colour_of(key), _fields(card))
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _search(value, key, depth - 1)
    elif any(map(_is_typed, data)):
        for number, card in enumerate(data, start=1):
            place, fields = f"card {number}" + (name and f" of {sample(name)}"), _fields(card)
            kind = str(fields.get("colour", ""))
            if not colour_of(kind):
                raise UserError(f"{place}: the card's type is {sample(kind)}; write black or white")
            yield _row(place, colour_of(kind), fields)
    else:
        for item in data:
            yield from _search(item, name, depth - 1)


def _is_typed(card: Any) -> bool:
    fields = _fields(card)
    return "text" in fields and colour_of(str(fields.get("colour", ""))) != ""


def _lists(pack: dict[str, Any]) -> dict[str, list[Any]]:
    named = {key: cards for key, cards in pack.items() if colour_of(key) and cards is not None}
    lists = {key: cards for key, cards in named.items() if isinstance(cards, list)}
    for key, value in named.items():
        # A number is a count of the cards, and an object may be a pack that is named for a colour.
        if colour_of(key) not in map(colour_of, lists) and isinstance(value, str | dict if lists else str):
            raise UserError(f"`{key}` must be a list of cards")
    return lists


def _row(place: str, colour: str, fields: dict[str, Any]) -> CardRow:
    text = fields.get("text")
    if isinstance(text, list):
        text = _joined(text, place, BLANK if colour == BLACK else " ")
    if isinstance(text, bool) or not isinstance(text, str | int | float):
        raise UserError(f"{place} has no `text`")
    return CardRow(place, colour, str(text), fields.get("pick"))


def _joined(parts: list[Any], place: str, gap: str) -> str:
    """A card that is split at its blanks, or into lines of parts, in which `{}` is a blank."""
    if all(isinstance(part, str) for part in parts):
        return gap.join(parts)
    lines = parts if any(isinstance(part, list) for part in parts) else [parts]
    pieces: list[str] = []
    slots: list[object] = []
    for line in lines:
        for part in line if isinstance(line, list) else [line]:
            if isinstance(part, dict) and "text" not in part:
                slots.append(part.get("index", len(slots)))
                pieces.append("_(SAME CARD AGAIN)_" if slots[-2:-1] == slots[-1:] else BLANK)
            elif isinstance(piece := part["text"] if isinstance(part, dict) else part, str):
                pieces.append(piece)
            else:
                raise UserError(f"{place} has a part that is neither a text nor a blank")
        pieces.append(" ")
    return "".join(pieces)
