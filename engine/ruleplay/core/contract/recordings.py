"""What a game may add to tell what was played and written, live or in a recording."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ruleplay.core.contract.frames import Frame

Move = dict[str, Any]
"""The part of a reply that counts as the move, in words that a user would know."""


class Witness(ABC):
    """Follows one episode, and notes what its seat really played."""

    def __init__(self) -> None:
        self.seat: int | None = None
        self.turn: int | None = None
        """That of the latest request."""
        self.played: dict[tuple[str, int | None], Move] = {}
        """By decision and turn. What the server announces replaces a reply, which may have come too late.

        It holds our seat's moves alone, and only those parts of each that a frame has shown.
        """

    @staticmethod
    @abstractmethod
    def is_reply(frame: Frame) -> bool:
        """Whether a player sent this frame, and not the server."""

    @abstractmethod
    def hear(self, frame: Frame) -> None:
        """Take a frame of either side. One that can't be used raises `ValueError`."""

    @abstractmethod
    def move(self, decision: str, choice: str, fields: Mapping[str, Any], sent: Frame) -> Move | None:
        """A pack's answer to the latest request in the form of `played`, or None if it is no move."""


@dataclass(frozen=True, slots=True)
class Wording:
    """A text that someone else wrote, as one seat read it."""

    text: str
    unread: tuple[str, ...]
    speaker: str
    listener: str
    turn: int | None
    """None for a standing text, such as a rule, which may only repeat what a player wrote."""
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """Words that change from game to game, such as names, and what to put for each when grouping."""
