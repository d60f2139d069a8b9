"""The server's frames. Few of their fields are documented, so nearly all may be missing."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    TypeAdapter,
    model_validator,
)
from pydantic_core.core_schema import CoreSchema, no_info_plain_validator_function, with_default_schema

from ruleplay.kit import remembering

SEATS = 4
ROUNDS = 8
HAND = 7
AWARDS_TO_WIN = 4
QUIP_LIMIT = 240
COMMENTARY_LIMIT = 500
CARD_LIMIT = 1000
"""The most characters of one card that are read."""
LIST_LIMIT = 200
"""The most cards in a hand, or entries in a round, that are read."""


def _first_few(value: Any) -> Any:
    return value[:LIST_LIMIT] if isinstance(value, list) else value


# A field that a move can do without counts as missing when it has another shape than we guessed.
Lenient = GetPydanticSchema(
    lambda source, handler: with_default_schema(handler(source), default=None, on_error="default")
)
Capped = BeforeValidator(_first_few)
Count = Annotated[Annotated[int, Field(ge=0, le=1_000_000)] | None, Lenient]
_LENGTH_NAMES = ("rounds", "max_rounds", "rounds_max", "total_rounds")
_LENGTH = AliasChoices(
    *_LENGTH_NAMES, *(AliasPath(holder, name) for holder in ("config", "limits") for name in _LENGTH_NAMES)
)


_COUNT: TypeAdapter[int | None] = TypeAdapter(Count)


@dataclass(slots=True)
class WireCard:
    """A card, sent as its text or as an object. A model would take twice as long over a hand."""

    id: Any
    text: str
    pick: int | None

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return no_info_plain_validator_function(_card_from)


def _card_from(card: object) -> WireCard:
    fields = card if isinstance(card, dict) else {"text": card}
    text, pick = fields.get("text"), fields.get("pick")
    return WireCard(
        fields.get("id"),
        str(text)[:CARD_LIMIT] if isinstance(text, (str, int, float)) else "",
        None if pick is None else _COUNT.validate_python(pick),
    )


class WireEntry(BaseModel):
    entry: int | str
    cards: Annotated[list[WireCard], Capped] = []


class Progress(BaseModel):
    """What any frame may say of the game so far."""

    seat: Count = None
    round: Count = None
    rounds: Count = Field(None, validation_alias=_LENGTH)
    czar: Count = None
    black_card: WireCard | None = None
    awards: Annotated[Annotated[tuple[int, ...], Field(max_length=LIST_LIMIT)] | None, Lenient] = None


class Ask(Progress):
    rid: Any = None
    timeout_s: Annotated[Annotated[float, Field(gt=0, allow_inf_nan=False)] | None, Lenient] = None


class SubmitSize(BaseModel):
    pick: Count = None


class SubmitRequest(Ask, SubmitSize):
    hand: Annotated[list[WireCard], Capped, Field(min_length=1)]


class CzarRequest(Ask):
    entries: Annotated[list[WireEntry], Capped, Field(min_length=1)]


class ShownEntry(WireEntry):
    seat: Count = None


class Winner(BaseModel):
    """Whatever a result says of its winner."""

    entry: int | str | None = None
    seat: Count = None
    cards: Annotated[list[WireCard], Capped] = []

    def fits(self, shown: ShownEntry) -> bool:
        if self.entry is not None:
            return shown.entry == self.entry
        if self.seat is not None and shown.seat is not None:
            return shown.seat == self.seat
        return [card.text for card in shown.cards] == [card.text for card in self.cards]


_SHOWN = TypeAdapter(list[ShownEntry])


class RoundResult(Progress):
    winner_entry: int | str
    entries: list[ShownEntry]

    @model_validator(mode="before")
    @classmethod
    def _find_the_winner(cls, frame: Any) -> Any:
        """It is given as `winner_entry`, as `winner_seat`, or as a `winner` object."""
        listed, given = _first_few(frame.get("entries")), frame.get("winner")
        entries = _SHOWN.validate_python(
            [{"entry": at, **each} if isinstance(each, dict) else each for at, each in enumerate(listed)]
            if isinstance(listed, list)
            else listed
        )
        named = {name: frame.get(f"winner_{name}") for name in ("entry", "seat")}
        winner = Winner.model_validate(
            (given if isinstance(given, dict) else {})
            | {name: value for name, value in named.items() if value is not None}
        )
        won = next((each for each in entries if each.cards and winner.fits(each)), None)
        if not won:
            raise ValueError("no entry is the winner")
        return frame | {"entries": entries, "winner_entry": won.entry}


read_progress = remembering(Progress.model_validate)
read_result = remembering(RoundResult.model_validate)
