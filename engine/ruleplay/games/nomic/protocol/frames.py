"""Nomic Fable's server frames. A field that is missing or of another shape takes its default."""

import math
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    OnErrorOmit,
    PlainValidator,
    TypeAdapter,
    model_validator,
)

from ruleplay.games.nomic.model.evaluation import GameState, KeyName
from ruleplay.games.nomic.model.position import Aspect
from ruleplay.games.nomic.model.rulebook import Rulebook
from ruleplay.games.nomic.model.turn_order import OWN_KEY
from ruleplay.games.nomic.protocol.state_shapes import (
    MOST_POINTS,
    label_number,
    listed_rules,
    other_keys,
    points_by_seat,
    whole,
)
from ruleplay.kit import Frame, Tolerant, remembering

TEXT_LIMIT = 2000
WINDOWS = {"proposal": 90.0, "debate": 60.0, "vote": 45.0}

SeatNumber = Annotated[int, Field(ge=0, le=2)]
Points = Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]


class WireRule(Tolerant):
    id: Annotated[int | None, BeforeValidator(label_number)] = None
    text: str | None = None
    mutable: bool | None = None
    author: SeatNumber | None = None
    since: int | None = None
    """No server is known to send these two. A staged situation does."""


class PlayerState(BaseModel):
    points: int | None = None


class CommonState(BaseModel):
    victory_points: int | None = None
    is_rounded: bool = False


class WireState(BaseModel):
    players: tuple[PlayerState, ...]
    common: CommonState
    unread: frozenset[Aspect]
    keys: tuple[tuple[KeyName, int], ...]

    @model_validator(mode="before")
    @classmethod
    def _from_any_shape(cls, state: Any) -> Any:
        fields = state if isinstance(state, dict) else {}
        points, all_read = points_by_seat(fields.get("players", fields.get("points")))
        common = fields.get("common", fields)
        given = common.get("victory_points", fields.get("victory_points")) if type(common) is dict else None
        threshold = whole(given, math.ceil)
        unread = [] if all_read else ["points"]
        if threshold is None and ("common" in fields or "victory_points" in fields):
            unread.append("threshold")
        players = [{"points": own} for own in points]
        keys = other_keys(fields.get("players"), common)
        common = {"victory_points": threshold, "is_rounded": threshold != whole(given, math.floor)}
        return {"players": players, "common": common, "unread": unread, "keys": keys}


class Limits(Tolerant):
    turns_min: Annotated[int, Field(ge=1)] | None = None
    turns_max: Annotated[int, Field(ge=1)] | None = None


class Session(Limits):
    limits: Limits = Limits()


class Utterance(Tolerant):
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


# Most frames repeat the rules of the one before, and a player skips a tuple that it has just seen.
_RULES = TypeAdapter[tuple[WireRule, ...]](Annotated[tuple[WireRule, ...], BeforeValidator(listed_rules)])
Rules = Annotated[tuple[WireRule, ...], PlainValidator(remembering(_RULES.validate_python))]


class ServerFrame(Tolerant):
    """The fields of every type of frame."""

    turn: int | None = None
    seat: SeatNumber | None = None
    you: Utterance | None = None
    session: Session | None = None
    proposer: SeatNumber | None = None
    rules: Rules = ()
    state: WireState | None = None
    text: str | None = None
    timeout_s: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    proposal: Utterance | None = None
    debates: tuple[OnErrorOmit[Utterance], ...] = ()
    votes: tuple[OnErrorOmit[Utterance], ...] = ()
    passed: bool | None = None
    summary: str = ""
    in_doubt: bool = False
    """No server is known to send it. A staged situation does."""

    @property
    def unread(self) -> frozenset[Aspect]:
        """The parts of the position that the frame gives, but not so that they can be read in full."""
        parts = self.state.unread if self.state else frozenset()
        lacking = self.rules and any(rule.id is None or rule.text is None for rule in self.rules)
        return parts | {"rules"} if lacking else parts


read_frame = remembering(ServerFrame.model_validate)


def rules_field(book: Rulebook) -> list[Frame]:
    return [{"id": rule.id, "text": rule.text, "mutable": rule.mutable} for rule in book.rules]


def state_field(state: GameState) -> Frame:
    players: list[Frame] = [{} for _ in state.points]
    common: Frame = {}
    for (name, seat), value in state.keys.items():
        if not name.startswith(OWN_KEY):
            (common if seat is None else players[seat])[name] = value
    return {
        "players": [keys | {"points": own} for keys, own in zip(players, state.points, strict=True)],
        "common": common | {"victory_points": state.threshold},
    }
