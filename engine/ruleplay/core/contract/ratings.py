"""Ratings and labels of a game's cards: what a pack holds of them, and what a game says of them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

LOWEST_RATING, HIGHEST_RATING = 1, 9
STRONGEST_WANT, MOST_BLANKS = 3, 9
WHITE = 0
"""In place of a blank's number, which counts from 1."""


class Labels(NamedTuple):
    tags: Mapping[str, float]
    """A white card's own, or those that a blank wants, with how much."""
    best: tuple[str, ...] = ()
    """The cards that suit a blank, best first."""


@dataclass(frozen=True, slots=True, eq=False)
class Ratings:
    """A pack's own. It hashes by identity, so that it can be part of a cache's key."""

    by_key: Mapping[str, float]
    labels: Mapping[tuple[str, int], Labels] = field(default_factory=dict)
    """By a card's key and blank."""


NO_RATINGS = Ratings({})


class Blank(NamedTuple):
    prompt: str
    number: int
    shown: str
    """The prompt, with this blank marked for a model."""


@dataclass(frozen=True, slots=True, eq=False)
class Labelling:
    """What `labels:` and `ruleplay rate` need from a game."""

    key: Callable[[str, int], str]
    """Of a white card, or of a prompt with a blank's number."""
    blanks_in_deck: Callable[[Path], Sequence[Blank]]
    tags: Mapping[str, str]
    """Each with its meaning."""
    tagging: str
    """Tells a model how many tags of each kind a card takes."""


@dataclass(frozen=True, slots=True, eq=False)
class RatedCards:
    """What `ratings:` and `ruleplay rate` need from a game."""

    key: Callable[[str], str]
    """Equal for all the ways to write one card."""
    in_deck: Callable[[Path], Sequence[str]]
    """The cards of a deck file that take a rating, as plain text."""
    task: str
    """Tells a model what makes a good card."""
    labelling: Labelling | None = None
    fields: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For `ratings` and for `labels`, the fields that such a table changes, as `.rating` or `.map["key"]`."""
