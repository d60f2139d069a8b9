"""Where a game stands in a run of the arena, which logs only the seats of the pack under test."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ruleplay.core.pack import Pack

Kept = Literal["every game", "losses", "one game"]


class ArenaEpisode(NamedTuple):
    number: int
    seed: int
    field: Sequence[Pack]
    side: str
    advisor: str
    kept: Kept
