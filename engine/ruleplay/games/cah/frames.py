"""The server's frames. Few of their fields are documented, so nearly all may be missing."""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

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


def _or_none(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    try:
        return handler(value)
    except ValidationError:
        return None


def _first_few(value: Any) -> Any:
    return value[:LIST_LIMIT] if isinstance(value, list) else value


# A field that a move can do without counts as missing when it has another shape than we guessed.
Lenient = WrapValidator(_or_none)
Capped = BeforeValidator(_first_few)
Number = Annotated[Annotated[int, Field(ge=0, le=1_000_000)] | None, Lenient]


class WireCard(BaseModel):
    """A card, sent as its text or as an object."""

    id: Any = None
    text: str = ""
    pick: Number = None

    @model_validator(mode="before")
    @classmethod
    def _from_any_shape(cls, card: Any) -> Any:
        fields = card if isinstance(card, dict) else {"text": card}
        text = fields.get("text")
        return {**fields, "text": str(text)[:CARD_LIMIT] if isinstance(text, str | int | float) else ""}


class WireEntry(BaseModel):
    entry: int | str
    cards: Annotated[list[WireCard], Capped] = []


class Progress(BaseModel):
    """What any frame may say of the game so far."""

    seat: Number = None
    round: Number = None
    czar: Number = None
    black_card: WireCard | None = None
    awards: Annotated[Annotated[tuple[int, ...], Field(max_length=LIST_LIMIT)] | None, Lenient] = None


class Ask(Progress):
    rid: Any = None
    timeout_s: Annotated[Annotated[float, Field(gt=0, allow_inf_nan=False)] | None, Lenient] = None


class SubmitSize(BaseModel):
    pick: Number = None


class SubmitRequest(Ask, SubmitSize):
    hand: Annotated[list[WireCard], Capped, Field(min_length=1)]


class CzarRequest(Ask):
    entries: Annotated[list[WireEntry], Capped, Field(min_length=1)]


class RoundResult(Progress):
    winner_entry: int | str
    entries: Annotated[list[WireEntry], Capped]

    @model_validator(mode="after")
    def _shows_the_winner(self) -> "RoundResult":
        if not any(entry.entry == self.winner_entry and entry.cards for entry in self.entries):
            raise ValueError("no entry is the winner")
        return self
