"""The turning point of one lost game, in a time that a reader will wait."""

import shlex
from dataclasses import dataclass
from math import inf

from ruleplay.core.errors import UserError
from ruleplay.explain.turning_point import TurningPoint, turning_point
from ruleplay.report.episodes import EpisodeSpan

REPLAYS, SECONDS = 24, 10


@dataclass(frozen=True, slots=True)
class WhereLost:
    span: EpisodeSpan
    point: TurningPoint
    command: str
    """The one that searches at length."""

    @property
    def is_shown(self) -> bool:
        """That the runner-up wins more. One that only scores more did not lose us the game."""
        wins = self.point.wins
        return bool(self.point.clear and wins and (wins.ci95[0] if wins.ci95 else wins.value) > 0)


def where_lost(span: EpisodeSpan, log_name: str, replays: int | None) -> WhereLost | None:
    """None if no decision had an alternative. A number of `replays` is played however long that takes."""
    count, seconds = (REPLAYS, SECONDS) if replays is None else (replays, inf)
    try:
        point = turning_point(span.log, span.first.episode, span.seat, replays=count, seconds=seconds)
    except UserError:
        return None
    which = f"--episode {span.first.episode} --seat {span.seat}"
    return WhereLost(span, point, f"ruleplay why {shlex.quote(log_name)} --turning-point {which}")
