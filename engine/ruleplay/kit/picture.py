"""What a game adds to the report. `Game.picture` gives a subclass of `Picture`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ruleplay.core.audit.log.records import DecisionRecord
from ruleplay.core.contract.game import Frame

Tone = Literal["", "good", "bad", "quiet", "strong"]


@dataclass(slots=True, eq=False)
class Chapter:
    """A turn or a round, as a heading in the timeline."""

    title: str = ""
    setting: str = ""
    heard: dict[str, str] = field(default_factory=dict)
    """What others said to our seat, by speaker. An entry is never changed."""
    result: str = ""


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    tone: Tone = ""
    decision: int | None = None
    """The `n` of a decision that `note` was given, which the text then links to."""


@dataclass(frozen=True, slots=True)
class Panel:
    """A chart, or else a table, whose first column names each row."""

    title: str
    caption: str
    svg: str = ""
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()


@dataclass
class Picture(ABC):
    """Watches one episode, through the frames of every seat that the log holds."""

    seat: int
    """The log's number for the seat that the page is about."""
    phrases: str = ""
    """The own grammar of that seat's pack."""
    chapter: Chapter = field(default_factory=Chapter)
    outcome: str = ""
    names: dict[int, str] = field(default_factory=dict)
    """What the game calls each seat, if not by its number."""
    is_recorded: bool = False
    """The log is an import: the seat's moves were another player's, whatever the pack decided."""

    @property
    def we(self) -> str:
        """Who played the seat, to start a sentence."""
        return "The recorded player" if self.is_recorded else "We"

    @property
    def our_mark(self) -> str:
        """What follows the seat's name in a table or a chart."""
        return " (recorded)" if self.is_recorded else " (us)"

    @abstractmethod
    def see(self, seat: int, frame: Frame) -> None:
        """A frame that can't be used may raise `ValueError`."""

    def note(self, decision: DecisionRecord) -> None:
        """A decision of our own seat, just after the frame that asked for it. An override calls this too.

        Unless it is `played_by` the pack, it is only what the pack would have played.
        """
        self.is_recorded |= decision.played_by == "recording"

    @abstractmethod
    def panels(self) -> list[Panel]: ...

    def hear(self, speaker: str, text: str) -> None:
        self.chapter.heard.setdefault(speaker, text)

    def turn_to(self, title: str) -> None:
        if title != self.chapter.title:
            self.chapter = Chapter(title)
