"""Picks decisions out of a log, reading no more of each than it must."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ruleplay.core.audit.log.reader import Bookmark, LogEntry, LogFile
from ruleplay.core.audit.log.records import EpisodeRecord, Headline
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.seat.played_moves import PlayedMove


class GameResult(StrEnum):
    """How an episode ended for one seat."""

    WON = "won"
    SHARED = "shared"
    LOST = "lost"
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, win: float | None) -> "GameResult":
        return cls.UNKNOWN if win is None else cls.WON if win >= 1 else cls.SHARED if win else cls.LOST


class Endings(NamedTuple):
    results: dict[Bookmark, GameResult]
    """By where the seat's episode starts. One that broke off has none."""
    played: dict[int, PlayedMove]
    """By decision, the real moves where the pack's were lost, or were not its to make."""


def endings_in(log: LogFile) -> Endings:
    starts: dict[int, Bookmark] = {}
    found = Endings({}, {})
    for bookmark, record in log.milestones():
        if isinstance(record, EpisodeRecord):
            starts[record.seat] = bookmark
            continue
        found.played.update(record.played)
        if record.win is not None and record.seat in starts:
            found.results[starts[record.seat]] = GameResult.of(record.win)
    return found


@dataclass(frozen=True, slots=True)
class Filter:
    decision: str | None = None
    rule: str | None = None
    choice: str | None = None
    source: str | None = None
    seat: int | None = None
    episode: int | None = None
    turn: int | None = None
    outcome: GameResult | None = None

    def entries(self, log: LogFile, results: dict[Bookmark, GameResult] | None = None) -> Iterator[LogEntry]:
        """`results` spares a pass over the log, if the caller has them."""
        wanted = {
            name: value for name in Headline.model_fields if (value := getattr(self, name, None)) is not None
        }
        if results is None:
            results = endings_in(log).results if self.outcome else {}
        game = ""
        for entry in log.entries(only_seat=self.seat):
            game = entry.pack.game
            if self.episode not in (None, entry.episode):
                continue
            if self.outcome and self.outcome != results.get(entry.start, GameResult.UNKNOWN):
                continue
            if not wanted or wanted.items() <= vars(entry.headline).items():
                yield entry
        if self.decision and game and not self._any_of_its_kind(log):
            known = get_game(game).decisions
            if self.decision not in known:
                raise UserError(f"there is no decision `{self.decision}`; {suggest(self.decision, known)}")

    def _any_of_its_kind(self, log: LogFile) -> bool:
        """The log's game may not be installed."""
        return any(entry.headline.decision == self.decision for entry in log.entries())


def find_entry(log: LogFile, number: int | None, among: Filter) -> LogEntry:
    """Decision `number`, or else the first seat's last of those that pass the filter."""
    last: dict[int, LogEntry] = {}
    for entry in (among if number is None else Filter()).entries(log):
        if entry.n == number:
            return entry
        last[entry.seat] = entry
    if not last:
        raise UserError(f"{log.path} holds no {'such ' if among != Filter() else ''}decision")
    latest = max(last.values(), key=lambda entry: entry.n)
    if number is None:
        return latest if log.first_seat() is None else last[min(last)]
    raise UserError(f"{log.path} has no decision {number}; its last is {latest.n}")
