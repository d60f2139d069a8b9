"""One episode of a log, as a page needs it: whose game it was, and how it went."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruleplay.core.audit.log.reader import Bookmark, LogFile
from ruleplay.core.audit.log.records import EpisodeRecord, Headline, OutcomeRecord, PackRecord, Setup
from ruleplay.core.seat.played_moves import PlayedBy, PlayedMove
from ruleplay.explain.log_search import GameResult
from ruleplay.explain.logged_game import worst_seat
from ruleplay.report.usage import RuleKey
from ruleplay.stats.results import MEAN, WIN_RATE, Measures, measures_of

_LARGEST_SCORE = 1e15


class LogKind(NamedTuple):
    is_arenas: bool
    is_selection: bool
    """Its games were kept for how they ended, so they say nothing of how often the pack wins."""
    is_lone_game: bool
    """It has no number but 1, like each of a league's logs."""

    @classmethod
    def of(cls, log: LogFile) -> "LogKind":
        is_arenas, numbers, has_win = log.is_arenas(), set(), False
        for _, record in log.milestones():
            if isinstance(record, OutcomeRecord):
                has_win |= bool(record.win)
            elif record.setup and record.setup.arena:
                return cls(True, record.setup.arena.kept != "every game", False)
            else:
                numbers.add(record.episode)
            if len(numbers) > 1 and (has_win or not is_arenas):
                return cls(is_arenas, False, False)
        # An arena's log of 0.2.0 does not say what it kept, but a lone game or no win gives it away.
        return cls(is_arenas, is_arenas, numbers == {1})


@dataclass(slots=True, eq=False)
class EpisodeSpan:
    """For all the seats that share its log."""

    log: LogFile
    kind: LogKind
    first: EpisodeRecord
    start: Bookmark
    number: int
    """Its number in its log. Lone games in a folder are numbered by their logs' order."""
    place: int
    """Among all of the page's episodes, for its anchor."""
    offset: int
    """Added to a decision's number for its anchor, as each log counts from 1."""
    asked_seat: int | None
    options: dict[str, Any] | None
    """The referee's."""
    is_counted: bool = True
    packs: dict[int, PackRecord] = field(default_factory=dict)
    """By seat."""
    outcomes: dict[int, OutcomeRecord] = field(default_factory=dict)
    acted: defaultdict[int, set[RuleKey]] = field(default_factory=lambda: defaultdict(set))
    tally: Counter[str] = field(default_factory=Counter)
    """Its decisions by who made them, and the questions to an advisor."""
    played_by: PlayedBy = "pack"
    last_moves: dict[int, tuple[int, Headline]] = field(default_factory=dict)
    """By seat, with its anchor."""

    @property
    def setup(self) -> Setup | None:
        return self.first.setup

    @property
    def seats(self) -> list[int]:
        """Ours. The arena moves a pack from seat to seat, or gives it a whole side, and logs no other."""
        if self.asked_seat is not None:
            return [self.asked_seat]
        return sorted(self.packs) if self.kind.is_arenas else [min(self.packs)]

    @property
    def seat(self) -> int:
        """The one that is drawn."""
        return worst_seat(self.seats, {seat: outcome.win for seat, outcome in self.outcomes.items()})

    @property
    def pack(self) -> PackRecord:
        return self.packs[self.seat]

    @property
    def measures(self) -> Measures | None:
        """None unless the log has the result of each of our seats."""
        scores, wins = [], []
        for outcome in map(self.outcomes.get, self.seats):
            if (
                not outcome
                or outcome.win is None
                or outcome.score is None
                or abs(outcome.score) > _LARGEST_SCORE
            ):
                return None
            scores.append(outcome.score)
            wins.append(min(max(outcome.win, 0), 1))
        return measures_of(scores, wins)

    @property
    def result(self) -> GameResult:
        return GameResult.of(measures[WIN_RATE][0] if (measures := self.measures) else None)

    @property
    def result_in_words(self) -> str:
        return "partly won" if self.result is GameResult.SHARED and self.seats[1:] else self.result

    @property
    def score(self) -> float | None:
        return measures[MEAN][0] if (measures := self.measures) else None

    @property
    def role(self) -> str:
        return self.outcomes[self.seat].role if self.seat in self.outcomes else ""

    @property
    def is_lost(self) -> bool:
        return self.result is GameResult.LOST

    @property
    def has_lost_seat(self) -> bool:
        """A side may win in some of its seats, and lose in the one that is drawn."""
        return bool(self.measures) and not self.outcomes[self.seat].win

    def played(self, seat: int) -> dict[int, PlayedMove]:
        return self.outcomes[seat].played if seat in self.outcomes else {}
