"""Nomic Fable's server frames. A field that is missing or of another shape takes its default."""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    Field,
    OnErrorOmit,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticUseDefault

from ruleplay.core.game import Frame
from ruleplay.games.nomic.rulebook import Rulebook

TEXT_LIMIT = 2000
WINDOWS = {"proposal": 90.0, "debate": 60.0, "vote": 45.0}

SeatNumber = Annotated[int, Field(ge=0, le=2)]
Points = Annotated[int, Field(ge=-(10**15), le=10**15)]


class Wire(BaseModel):
    @field_validator("*", mode="wrap")
    @classmethod
    def _default_if_unusable(cls, value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value)
        except ValidationError:
            raise PydanticUseDefault from None


class WireRule(BaseModel):
    id: int
    text: str = ""
    mutable: bool | None = None
    author: SeatNumber | None = None
    """No server is known to send it. A staged situation does."""


class PlayerState(Wire):
    points: Points | None = None


class CommonState(Wire):
    victory_points: Points | None = None


class State(Wire):
    players: tuple[PlayerState, ...] = ()
    common: CommonState | None = None


class Session(Wire):
    turns_max: Annotated[int, Field(ge=1)] | None = None


class Said(Wire):
    """A proposal, a speech or a vote, and whose it is."""

    seat: SeatNumber | None = None
    proposer: SeatNumber | None = None
    text: str | None = None
    vote: str = ""
    default: bool = False

    @model_validator(mode="before")
    @classmethod
    def _bare_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class ServerFrame(Wire):
    """The fields of every type of frame."""

    turn: int | None = None
    seat: SeatNumber | None = None
    you: Said | None = None
    session: Session | None = None
    proposer: SeatNumber | None = None
    rules: tuple[OnErrorOmit[WireRule], ...] = ()
    state: State | None = None
    text: str | None = None
    timeout_s: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    proposal: Said | None = None
    debates: tuple[OnErrorOmit[Said], ...] = ()
    votes: tuple[OnErrorOmit[Said], ...] = ()
    passed: bool | None = None
    summary: str = ""


def rules_field(book: Rulebook) -> list[Frame]:
    return [{"id": rule.id, "text": rule.text, "mutable": rule.mutable} for rule in book.rules]


def state_field(points: list[int], threshold: int) -> Frame:
    return {"players": [{"points": own} for own in points], "common": {"victory_points": threshold}}
