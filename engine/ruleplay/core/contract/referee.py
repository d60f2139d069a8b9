"""What a referee is: a seeded server that speaks a game's wire frames to a table of seats."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol, Self

from pydantic import BaseModel

from ruleplay.core.contract.frames import Frame


class Table(Protocol):
    """The seats, in this process or behind sockets. A frame is never changed once it has been handed over."""

    def tell(self, seat: int, frame: Frame) -> None: ...

    def ask(self, requests: Mapping[int, Frame], seconds: float) -> dict[int, Frame]:
        """Send each seat its request at once. A seat that gives no answer in time is left out."""

    def narrate(self, line: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Outcome:
    """How an episode ended. Each sequence has one entry a seat."""

    scores: Sequence[float]
    wins: Sequence[float]
    """1 for a win, and a share of 1 for a shared one."""
    defaults: Sequence[int]
    """Requests that the referee had to answer itself, as the reply was missing or illegal."""
    rates: Mapping[str, Sequence[tuple[float, float]]] = field(default_factory=dict)
    """The game's own measures, as (hits, tries), such as Rumor's `accuracy`."""


class Referee(ABC):
    seats: ClassVar[int]
    """How many usually play."""
    Options: ClassVar[type[BaseModel]]
    """What `--option NAME=VALUE` may set. Every field has a default and a description."""
    arena_options: ClassVar[Mapping[str, str]] = {}
    """Options that `arena` and `tune` start from, where the real game is a poor measure of strength."""
    hindsight: ClassVar[str] = (
        "This game's referee can't draw fresh luck, so each replay has the luck of the day."
    )
    """What a replay knows that the seat did not: all that `redraw` leaves as it was. `why` shows it."""

    start_seconds: ClassVar[float] = 1.0
    """For `serve`: from the last socket's opening to the start of play."""
    absence_seconds: ClassVar[float] = 10.0
    """For `serve`: how long a request waits for a seat whose socket is closed."""
    turn_seconds: ClassVar[float] = 0.0
    """For `serve`: the server's pause after a turn. It is skipped unless a seat is absent or unregistered."""
    repeats_requests: ClassVar[bool] = True
    """For `serve`: whether a seat that connects again is sent the open request."""

    roles: Sequence[str]
    """Each seat's side, known before play, or "" in a game with no sides."""

    @abstractmethod
    def __init__(self, seed: int, options: Any) -> None: ...

    @classmethod
    def seats_under(cls, options: Any) -> int:
        """How many play under these options."""
        return cls.seats

    @classmethod
    def saved_options(cls, options: Any) -> Frame:
        """The options as a log keeps them. One that names a file must give its contents."""
        saved: Frame = options.model_dump(mode="json", by_alias=True)
        return saved

    @classmethod
    def restored_options(cls, saved: Frame) -> BaseModel:
        """From `saved_options`, reading no file."""
        return cls.Options.model_validate(saved)

    def redraw(self, luck: int) -> bool:
        """Draw all that chance has yet to settle from this seed. False if there is nothing to draw.

        It is called during a `Table.ask`. What any seat has been told must stay true.
        """
        return False

    def turn_could_help(self, played: Self, seat: int, turn: int) -> bool:
        """Whether this game's turn came out otherwise than `played`'s, in a way that could help the seat.

        Both games have been run, and were alike until the seat made another move in that turn.
        """
        return True

    def in_control(self, frame: Frame | None) -> bool | None:
        """For `serve`: whether a seat that has sent this frame is asked for its moves, or None for no change.

        With no frame, whether a seat that has sent none is.
        """
        return True

    @abstractmethod
    def greeting(self, seat: int) -> list[Frame]:
        """What a seat is sent as it connects, or connects again. The table sends it before `run`."""

    @abstractmethod
    def answers(self, request: Frame, reply: Frame) -> bool:
        """Whether the server takes a frame as the seat's reply to this request, and waits for no other."""

    @abstractmethod
    def run(self, table: Table) -> Outcome:
        """Play one episode, up to and with `final`."""
