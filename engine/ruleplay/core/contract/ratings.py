"""Ratings of a game's cards: what a pack holds of them, and what a game says of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

LOWEST_RATING, HIGHEST_RATING = 1, 9


@dataclass(frozen=True, slots=True, eq=False)
class Ratings:
    """A pack's own. It hashes by identity, so that it can be part of a cache's key."""

    by_key: Mapping[str, float]


NO_RATINGS = Ratings({})


@dataclass(frozen=True, slots=True)
class RatedCards:
    """What `ratings:` and `ruleplay rate` need from a game."""

    key: Callable[[str], str]
    """Equal for all the ways to write one card."""
    in_deck: Callable[[Path], Sequence[str]]
    """The cards of a deck file that take a rating, as plain text."""
    task: str
    """Tells a model what makes a good card."""
