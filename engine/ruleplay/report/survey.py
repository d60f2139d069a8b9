"""A quick first pass over whole logs: what they hold, how each game ended, and where the last ones start."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from ruleplay.core.audit.log.reader import Bookmark, LogFile
from ruleplay.core.audit.log.records import (
    DecisionRecord,
    EpisodeRecord,
    Headline,
    OutcomeRecord,
    PackRecord,
    WarningRecord,
)
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import PackSource
from ruleplay.explain.log_search import GameResult
from ruleplay.report.results import Results
from ruleplay.report.usage import RuleKey, Usage, acted_in, fired_outside_decisions

MAX_EPISODES = 500
MAX_FRAMES = 20_000
"""The most that are followed in one episode."""
MAX_WARNINGS = 20


@dataclass(slots=True, eq=False)
class EpisodeSpan:
    """One episode, for all the seats that share its log."""

    number: int
    log: LogFile
    number_in_log: int
    start: Bookmark
    offset: int
    """Added to a decision's number for its anchor, as each log counts from 1."""
    asked_seat: int | None
    packs: dict[int, PackRecord] = field(default_factory=dict)
    """By seat."""
    result: GameResult = GameResult.UNKNOWN
    score: float | None = None
    last_move: tuple[int, Headline] | None = None
    """With its anchor."""

    @property
    def seat(self) -> int:
        """Ours. The arena moves a pack from seat to seat, and logs no other."""
        return min(self.packs) if self.asked_seat is None else self.asked_seat

    @property
    def is_lost(self) -> bool:
        return self.result is GameResult.LOST

    def stands_for_its_pack(self, seat: int) -> bool:
        """A game counts once for a pack, however many seats played it."""
        alike = [number for number, pack in self.packs.items() if pack.source == self.packs[seat].source]
        return seat == (self.seat if self.seat in alike else min(alike))


@dataclass(slots=True)
class Survey:
    asked_seat: int | None = None
    asked_episode: int | None = None
    episodes: int = 0
    last: deque[EpisodeSpan] = field(default_factory=lambda: deque(maxlen=MAX_EPISODES))
    """Of those that were asked for, and that our seat played."""
    results: Results = field(default_factory=Results)
    sources: Counter[str] = field(default_factory=Counter)
    """The decisions, by who made them."""
    usage: dict[PackSource, Usage] = field(default_factory=dict)
    seats: set[int] = field(default_factory=set)
    warnings: Counter[str] = field(default_factory=Counter)
    other_warnings: int = 0
    _last_anchor: int = 0

    @property
    def decisions(self) -> int:
        return self.sources.total()

    def read(self, log: LogFile) -> None:
        # A seat's outcome may come after another seat has begun the next episode.
        playing: dict[int, tuple[EpisodeSpan, set[RuleKey]]] = {}
        span, offset = None, self._last_anchor
        for bookmark, record in log.records(frames=False):
            if isinstance(record, EpisodeRecord):
                if not span or record.seat in span.packs or record.episode != span.number_in_log:
                    self.episodes += 1
                    span = EpisodeSpan(self.episodes, log, record.episode, bookmark, offset, self.asked_seat)
                self._seat(span, record)
                playing[record.seat] = span, set()
            elif isinstance(record, DecisionRecord | OutcomeRecord | WarningRecord):
                if record.seat not in playing:
                    raise log.damaged(bookmark.line, "this record's episode is missing")
                if self.asked_episode in (None, playing[record.seat][0].number):
                    self._add(record, *playing[record.seat])

    def _seat(self, span: EpisodeSpan, record: EpisodeRecord) -> None:
        pack = span.log.packs[record.pack]
        usage = self.usage.setdefault(pack.source, Usage(pack))
        if pack is not usage.pack and all(
            getattr(pack, name) == getattr(usage.pack, name) for name in PackRecord.model_fields
        ):
            # Each of a league's logs holds the same pack again.
            pack = span.log.packs[record.pack] = usage.pack
        span.packs[record.seat] = pack
        if self.asked_episode in (None, span.number):
            usage.open_episodes += 1
            self.seats.add(record.seat)
            if span.seat == record.seat and not (self.last and self.last[-1] is span):
                self.last.append(span)
                self.results.games += 1

    def _add(
        self, record: DecisionRecord | OutcomeRecord | WarningRecord, span: EpisodeSpan, acted: set[RuleKey]
    ) -> None:
        usage = self.usage[span.packs[record.seat].source]
        if isinstance(record, DecisionRecord):
            self.sources[record.source] += 1
            usage.count(record)
            acted |= acted_in(record)
            self._last_anchor = max(self._last_anchor, anchor := span.offset + record.n)
            if record.seat == span.seat:
                span.last_move = anchor, Headline.model_validate(record, from_attributes=True)
        elif isinstance(record, OutcomeRecord):
            usage.count_outcome(record)
            if record.win is not None and span.stands_for_its_pack(record.seat):
                usage.count_game(acted.union(fired_outside_decisions(record)), record.win > 0)
            if record.seat == span.seat:
                span.result, span.score = GameResult.of(record.win), record.score
                self.results.add(record)
        else:
            self._warn(f"Seat {record.seat}: {record.text}")

    def _warn(self, warning: str) -> None:
        if warning in self.warnings or len(self.warnings) < MAX_WARNINGS:
            self.warnings[warning] += 1
        else:
            self.other_warnings += 1


def survey(name: object, logs: Sequence[LogFile], seat: int | None, episode: int | None) -> Survey:
    found = Survey(seat, episode)
    for log in logs:
        found.read(log)
    if len(games := sorted({usage.pack.game for usage in found.usage.values()})) > 1:
        raise UserError(f"{name} holds logs of {' and '.join(games)}; a report is about one game")
    if not found.episodes:
        raise UserError(f"{name} holds no episode")
    if not found.seats:
        raise UserError(f"{name} has no episode {episode}; its last is {found.episodes}")
    if not found.last:
        seats = ", ".join(map(str, sorted(found.seats)[:20]))
        raise UserError(f"{name} has no seat {seat}; choose from {seats}")
    return found
