"""The turning point of one lost game, with the command that gives the same answer."""

from dataclasses import dataclass

from ruleplay.core.command_line import command_line
from ruleplay.explain.turning_point import REPLAYS, TurningPoint, turning_point
from ruleplay.report.episodes import EpisodeSpan


@dataclass(frozen=True, slots=True)
class WhereLost:
    span: EpisodeSpan
    point: TurningPoint
    command: str


def where_lost(span: EpisodeSpan, replays: int | None) -> WhereLost:
    log, episode, seat = span.log, span.first.episode, span.seat
    point = turning_point(log, episode, seat, replays=REPLAYS if replays is None else replays)
    which = ("--episode", episode, "--seat", seat, *(() if replays is None else ("--replays", replays)))
    return WhereLost(span, point, command_line("why", log.path, "--turning-point", *which))
