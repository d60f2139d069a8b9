"""Rumor's fixed numbers and wire frames. Unknown fields are ignored; an unusable one takes its default."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, OnErrorOmit

from ruleplay.kit import Tolerant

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


def clip(text: str, limit: int) -> str:
    """A text as the server passes it on: one line, with a mark where it was cut."""
    line = text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1] + "…"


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


class Action(Tolerant):
    """A talk action or a ballot, as the server reads it."""

    claim: str = "none"
    vote: str = ""
    confidence: float = Field(50, ge=0, le=100)
    message: str = ""
    notes: str = ""
