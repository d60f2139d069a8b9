"""The turning point of one lost game, with the command that gives the same answer."""

from dataclasses import dataclass

from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.command_line import command_line
from ruleplay.explain.turning_point import REPLAYS, TurningPoint, turning_point


@dataclass(frozen=True, slots=True)
class WhereLost:
    point: TurningPoint
    command: str

    @property
    def is_shown(self) -> bool:
        return self.point.turned


def where_lost(log: LogFile, episode: int, seat: int, replays: int | None) -> WhereLost:
    point = turning_point(log, episode, seat, replays=REPLAYS if replays is None else replays)
    which = ("--episode", episode, "--seat", seat, *(() if replays is None else ("--replays", replays)))
    return WhereLost(point, command_line("why", log.path, "--turning-point", *which))
