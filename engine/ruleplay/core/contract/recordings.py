"""What a game may add to tell what was played and written, live or in a recording."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal

from ruleplay.core.contract.frames import Frame

Move = dict[str, Any]
"""The part of a reply that counts as the move, in words that a user would know."""
ReadingLevel = Literal["exact", "passed over", "unsure"]
_GAP = re.compile(r"[\s.,;:!?…]")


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
    unsure_at: tuple[range, ...] | None = None
    """The characters that the reader is unsure of. By default, those of `unread`, wherever they stand."""
    passed_over_at: tuple[range, ...] = ()
    """Those that it found harmless, and took nothing from."""

    def pieces(self) -> list[tuple[str, ReadingLevel]]:
        """The whole text in order, cut wherever the level at which it was read changes."""
        levels: list[ReadingLevel] = ["exact"] * len(self.text)
        for place in self.passed_over_at:
            levels[place.start : place.stop] = ["passed over"] * len(place)
        for place in self._unread_at() if self.unsure_at is None else self.unsure_at:
            # A doubt that has no place in the text could be about any of it.
            if not place or place.start < 0 or place.stop > len(self.text):
                place = range(len(self.text))
            levels[place.start : place.stop] = ["unsure"] * len(place)
        # Spaces and stops are not read on their own, so they go with the words before them.
        last = next((levels[n] for n, letter in enumerate(self.text) if not _GAP.match(letter)), None)
        for n, letter in enumerate(self.text):
            if last and levels[n] != "unsure" and _GAP.match(letter):
                levels[n] = last
            last = levels[n]
        runs = groupby(zip(self.text, levels, strict=False), itemgetter(1))
        return [("".join(letter for letter, _ in run), level) for level, run in runs]

    def _unread_at(self) -> Iterator[range]:
        for part in self.unread:
            starts = [found.start() for found in re.finditer(f"(?={re.escape(part)})", self.text)]
            yield from [range(start, start + len(part)) for start in starts] or [range(0)]
