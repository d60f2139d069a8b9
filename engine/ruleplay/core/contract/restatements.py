"""What a game gives so that an advisor may restate a text that its grammar is unsure of."""

from collections.abc import Callable
from dataclasses import dataclass

RESTATE = "restate"


@dataclass(frozen=True, slots=True)
class Restating:
    about: str
    facts: type
    """What a pack's `restate` sees."""
    guide: Callable[[], str]
    """Teaches a model the plain wording that the grammar reads exactly."""
    limit: int
    """The most characters that a restatement may have."""


@dataclass(frozen=True, slots=True)
class Gist:
    """What the bounds compare, of a text and of its restatement. Everything is in words, for a refusal."""

    unsure: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    """All that the grammar is sure of. Equal meanings have equal words."""
    mentions: frozenset[str] = frozenset()
    """The players and numbers in the clauses that are not passed over, such as "Seat 1" and "7"."""
    implied: frozenset[str] = frozenset()
    """Those that a restatement may use and need not, such as the "2" in "double"."""
    binding: tuple[str, ...] = ()
    """Whatever a pack may veto, which every restatement must keep."""
    decisive: tuple[str, ...] = ()
    """Of a text, the unsure clauses that could decide the game. Of a restatement, those that it carries."""
    incidental: frozenset[str] = frozenset()
    """Of a restatement: the players and numbers that a mere plea for it could have, such as its total."""
