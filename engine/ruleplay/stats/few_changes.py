"""Widens a paired interval when few episodes differ, as a run that met too few also shows too little spread.

As in Agresti and Coull's interval, a few made-up episodes are counted. Each end of the interval counts those
that changed its way, by the largest such change that was seen, so an end that no change points to stays put.
"""

from dataclasses import dataclass
from math import sqrt

# Four would do for wins and losses. Changes that vary in size need more.
_ADDED_EPISODES = 6


@dataclass(slots=True)
class Changes:
    """The episodes that changed in one direction."""

    largest: int = 0
    squares: int = 0

    def add(self, change: int) -> None:
        if change > 0:
            self.largest, self.squares = max(self.largest, change), self.squares + change**2

    def size_beside(self, opposite: "Changes") -> float:
        """The made-up episodes are shared between the two directions as the real spread is."""
        return self.largest * sqrt(self.squares / (self.squares + opposite.squares)) if self.squares else 0.0


def added_error(size: float, share_differing: float) -> float:
    """`size` is how far one such episode moves the gap. If every episode differs, nothing is added."""
    return sqrt(_ADDED_EPISODES) * size * (1 - share_differing)
