"""Rumor's fixed numbers and wire frames. Unknown fields are ignored; an unusable one takes its default."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, OnErrorOmit

from ruleplay.kit import Frame, Tolerant

COGS = ("Sprocket", "Gizmo", "Ratchet", "Widget", "Bolt", "Piston", "Flywheel", "Rivet", "Tinker", "Gasket")
SABOTEURS = (2, 3)
CLUE_ACCURACY = 0.6
RIGHT_CLUES = (6, 7, 8)
ROUNDS = 5
LETTERS = ("A", "B")

MESSAGE_LIMIT = 240
REASON_LIMIT = 200
NOTES_LIMIT = 600
PROMPT_LIMIT = 4000
ACTION_SECONDS = 25.0
PROMPT_SECONDS = 0.4

V1, V2 = "rumor.player.v1", "rumor.player.v2"
REGISTER = {"type": "register", "control": "external"}

Role = Literal["honest", "saboteur"]
AnyCase = BeforeValidator(lambda value: str(value).strip().lower())
CogName = Annotated[str, Field(min_length=1, max_length=40)]
CogNames = Annotated[tuple[OnErrorOmit[CogName], ...], Field(max_length=len(COGS) - 1)]
RoundNumber = Annotated[int, Field(ge=0, le=99)]


def answer_in(text: str, options: Sequence[str]) -> str | None:
    """The answer word that a letter or a word stands for."""
    wanted, (a, b) = text.strip().upper(), options
    return a if wanted in ("A", a.upper()) else b if wanted in ("B", b.upper()) else None


def letter_of(answer: str | None, options: Sequence[str]) -> str:
    word = answer_in(answer or "", options)
    return LETTERS[options.index(word)] if word else "none"


def is_win(score: float) -> bool:
    """A score of exactly zero must not count as a win by a float's last digit."""
    return score > 1e-12


def marked_cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def clip(text: str, limit: int) -> str:
    """A text that the server passes on unchanged: one line, with a mark where it was cut."""
    return marked_cut(
        text.strip() if text.isprintable() and "  " not in text else " ".join(text.split()), limit
    )


def registration(frame: Frame) -> list[Frame]:
    """The server starts without waiting for this, and plays its script for a seat that has not sent it."""
    return [dict(REGISTER)] if frame.get("type") == "welcome" and frame.get("protocol") == V2 else []


class Welcome(Tolerant):
    protocol: str = ""
    name: CogName = ""
    role: Annotated[Role, AnyCase] = "honest"
    rounds: RoundNumber = ROUNDS


class Mail(Tolerant):
    """An entry of the inbox."""

    speaker: CogName = Field("", alias="from")
    claim: str = "none"
    confidence: float = Field(50, ge=0, le=100)
    message: str = ""


class State(Tolerant):
    """A `state` frame, which is also the body of an `observation`."""

    name: CogName = ""
    role: Annotated[Role, AnyCase] = "honest"
    clue: str = ""
    question: str = ""
    option_a: CogName = Field(LETTERS[0], alias="optionA")
    option_b: CogName = Field(LETTERS[1], alias="optionB")
    neighbours: CogNames = ()
    crew: CogNames = ()
    links: int | None = Field(None, alias="edgeCount")
    inbox: tuple[OnErrorOmit[Mail], ...] = ()
    sent: tuple[object, ...] = ()
    round: RoundNumber | None = None
    rounds: RoundNumber = ROUNDS
    phase: Annotated[str, AnyCase] = ""

    @property
    def options(self) -> tuple[str, str]:
        return self.option_a, self.option_b

    @property
    def decision(self) -> str:
        if self.phase in ("talk", "ballot"):
            return self.phase
        return "ballot" if (self.round or 0) >= self.rounds else "talk"


def _percentage(value: float) -> int:
    return math.floor(min(100, max(0, value)) + 0.5)


# The server takes 1 and 2 for the letters too.
Letter = Annotated[str, BeforeValidator(lambda value: {"1": "A", "2": "B"}.get(str(value).strip(), value))]


class Action(Tolerant):
    """A talk action or a ballot, as the server reads it."""

    claim: Letter = "none"
    vote: Letter = ""
    confidence: Annotated[float, Field(allow_inf_nan=False), AfterValidator(_percentage)] = 50
    message: str = ""
    notes: str = ""
