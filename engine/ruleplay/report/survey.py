"""A quick first pass over a whole log: what it holds, and where its last episodes start."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

from ruleplay.core.errors import UserError
from ruleplay.core.logs import DecisionRecord, EpisodeRecord, LogFile, Position, WarningRecord
from ruleplay.report.usage import Usage

MAX_EPISODES = 300
MAX_WARNINGS = 20


@dataclass(slots=True)
class Span:
    """One episode, for all the seats that share the log."""

    number: int
    start: Position
    packs: dict[int, int] = field(default_factory=dict)
    """Each seat's pack."""
    decisions: int = 0


@dataclass(slots=True)
class Survey:
    episodes: int = 0
    last: deque[Span] = field(default_factory=lambda: deque(maxlen=MAX_EPISODES))
    sources: Counter[str] = field(default_factory=Counter)
    """The decisions, by who made them."""
    usage: defaultdict[int, Usage] = field(default_factory=lambda: defaultdict(Usage))
    """By pack."""
    warnings: Counter[str] = field(default_factory=Counter)
    other_warnings: int = 0

    @property
    def decisions(self) -> int:
        return self.sources.total()

    def note(self, warning: str) -> None:
        if warning in self.warnings or len(self.warnings) < MAX_WARNINGS:
            self.warnings[warning] += 1
        else:
            self.other_warnings += 1


def survey(log: LogFile, only_episode: int | None = None) -> Survey:
    found, span = Survey(), None
    for position, record in log.records(frames=False):
        if isinstance(record, EpisodeRecord):
            if not span or record.seat in span.packs:
                found.episodes += 1
                span = Span(found.episodes, position)
                if only_episode in (None, span.number):
                    found.last.append(span)
            span.packs[record.seat] = record.pack
        elif isinstance(record, DecisionRecord):
            if not span or record.seat not in span.packs:
                raise log.damaged(position.line, "this decision's episode is missing")
            if only_episode in (None, span.number):
                span.decisions += 1
                found.sources[record.source] += 1
                found.usage[span.packs[record.seat]].count_logged(record)
        elif isinstance(record, WarningRecord) and span and only_episode in (None, span.number):
            found.note(f"Seat {record.seat}: {record.text}")
    if not found.episodes:
        raise UserError(f"{log.path} holds no episode")
    if not found.last:
        raise UserError(f"{log.path} has no episode {only_episode}; its last is {found.episodes}")
    return found
