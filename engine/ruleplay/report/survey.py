"""A quick first pass over whole logs: what they hold, how each game ended, and where some of them start."""

from bisect import insort
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ruleplay.core.audit.log.reader import Bookmark, LogFile
from ruleplay.core.audit.log.records import (
    DecisionRecord,
    EpisodeRecord,
    Headline,
    OutcomeRecord,
    PackRecord,
    RestatementRecord,
    WarningRecord,
)
from ruleplay.core.contract.game_files import digest
from ruleplay.core.contract.wire import encode_frame
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import PackSource
from ruleplay.report.episodes import EpisodeSpan, LogKind
from ruleplay.report.results import Entrant, EntrantResults
from ruleplay.report.usage import Usage, fired_outside_decisions
from ruleplay.stats.results import badness

MAX_EPISODES, MAX_LOSSES = 500, 100
MAX_FRAMES = 20_000
"""The most that are followed in one episode."""
MAX_WARNINGS = 20
ASKED, UNANSWERED, DECISIONS, OTHER_SEATS = "asked", "unanswered", "decisions", "other seats"


@dataclass(slots=True)
class Survey:
    asked_seat: int | None = None
    asked_episode: int | None = None
    episodes: int = 0
    """All that the logs hold."""
    numbers: set[int] = field(default_factory=set)
    """The first few of their numbers, and the same of their seats."""
    seats: set[int] = field(default_factory=set)
    last: deque[EpisodeSpan] = field(default_factory=lambda: deque(maxlen=MAX_EPISODES))
    """Of those that were asked for, and that our seat played."""
    losses: list[EpisodeSpan] = field(default_factory=list)
    """The worst of them, worst first."""
    results: dict[Entrant, EntrantResults] = field(default_factory=dict)
    tally: Counter[str] = field(default_factory=Counter)
    advisor_error: str = ""
    usage: dict[PackSource, Usage] = field(default_factory=dict)
    warnings: Counter[str] = field(default_factory=Counter)
    other_warnings: int = 0
    last_anchor: int = 0
    runs: dict[tuple[Entrant, int], int] = field(default_factory=dict)
    """The last episode that was counted of each run of the arena, which two logs may both hold."""

    @property
    def games(self) -> int:
        return sum(each.games for each in self.results.values())

    @property
    def decisions(self) -> int:
        """Of the seat that was asked for, if one was."""
        return self.tally[DECISIONS]

    @property
    def every_seats_decisions(self) -> int:
        return self.decisions + self.tally[OTHER_SEATS]

    def add(self, span: EpisodeSpan, options: str) -> None:
        """An episode that is over."""
        if not span.is_counted or span.seats[0] not in span.packs:
            return
        entrant = Entrant.of(span, span.seat, options)
        self.results.setdefault(entrant, EntrantResults(entrant, span)).add(span)
        self.tally += span.tally
        self.last.append(span)
        if span.is_lost:
            insort(self.losses, span, key=lambda each: [-part for part in badness(each.measures or {})])
            del self.losses[MAX_LOSSES:]
        # The rules of an imported game earned none of its result.
        if span.measures and span.played_by != "recording":
            self._count_game(span, span.seats, not span.is_lost)
            others = {pack.source: seat for seat, pack in sorted(span.packs.items(), reverse=True)}
            for seat in others.values() if self.asked_seat is None else ():
                if span.packs[seat].source != entrant.pack and (outcome := span.outcomes.get(seat)):
                    self._count_game(span, [seat], bool(outcome.win))
        span.acted.clear()

    def _count_game(self, span: EpisodeSpan, seats: Sequence[int], is_won: bool) -> None:
        acted = {rule for seat in seats for rule in span.acted[seat]}
        self.usage[span.packs[seats[0]].source].count_game(acted, is_won)

    def warn(self, warning: str) -> None:
        if warning in self.warnings or len(self.warnings) < MAX_WARNINGS:
            self.warnings[warning] += 1
        else:
            self.other_warnings += 1


class _LogPass:
    def __init__(self, found: Survey, log: LogFile, is_alone: bool) -> None:
        self._found, self._log, self._offset = found, log, found.last_anchor
        self._kind, self._is_alone = LogKind.of(log), is_alone
        self._playing: dict[int, EpisodeSpan] = {}
        self._open: deque[tuple[EpisodeSpan, str]] = deque()
        """A seat's outcome may come after another seat has begun the next episode."""
        self._options: dict[str, Any] | None = None
        self._options_digest = ""

    def run(self) -> None:
        for bookmark, record in self._log.records(frames=False):
            if isinstance(record, EpisodeRecord):
                self._seat(record, bookmark)
            elif isinstance(record, DecisionRecord | OutcomeRecord | RestatementRecord | WarningRecord):
                if not (span := self._playing.get(record.seat)):
                    raise self._log.damaged(bookmark.line, "this record's episode is missing")
                if span.is_counted:
                    self._add(record, span)
        while self._open:
            self._found.add(*self._open.popleft())

    def _seat(self, record: EpisodeRecord, bookmark: Bookmark) -> None:
        found, span = self._found, self._open[-1][0] if self._open else None
        if not span or record.seat in span.packs or record.episode != span.first.episode:
            while self._open and self._is_over(self._open[0][0]):
                found.add(*self._open.popleft())
            span = self._begun(record, bookmark)
        pack = self._log.packs[record.pack]
        usage = found.usage.setdefault(pack.source, Usage(pack))
        if pack is not usage.pack and all(
            getattr(pack, name) == getattr(usage.pack, name) for name in PackRecord.model_fields
        ):
            # Each of a league's logs holds the same pack again.
            pack = self._log.packs[record.pack] = usage.pack
        span.packs[record.seat], self._playing[record.seat] = pack, span
        if span.is_counted and record.setup and (run := record.setup.arena) and run.kept == "every game":
            key = Entrant.of(span, record.seat, self._options_digest), run.seed
            span.is_counted = record.episode > found.runs.get(key, 0)
            found.runs[key] = max(record.episode, found.runs.get(key, 0))
        if span.is_counted:
            usage.open_episodes += found.asked_seat in (None, record.seat)
            found.seats.add(record.seat)

    def _is_over(self, span: EpisodeSpan) -> bool:
        return all(seat in span.outcomes or self._playing[seat] is not span for seat in span.packs)

    def _begun(self, record: EpisodeRecord, bookmark: Bookmark) -> EpisodeSpan:
        found = self._found
        found.episodes += 1
        if record.setup and "options" in record.setup.model_fields_set:
            self._options = record.setup.options
            self._options_digest = digest([encode_frame(self._options or {}).encode()])
        number = found.episodes if self._kind.is_lone_game and not self._is_alone else record.episode
        if len(found.numbers) < MAX_EPISODES:
            found.numbers.add(number)
        where = bookmark, number, found.episodes, self._offset
        span = EpisodeSpan(self._log, self._kind, record, *where, found.asked_seat, self._options)
        span.is_counted = found.asked_episode in (None, number)
        self._open.append((span, self._options_digest))
        return span

    def _add(
        self, record: DecisionRecord | OutcomeRecord | RestatementRecord | WarningRecord, span: EpisodeSpan
    ) -> None:
        found = self._found
        usage, is_asked = found.usage[span.packs[record.seat].source], found.asked_seat in (None, record.seat)
        if isinstance(record, DecisionRecord):
            span.tally.update([DECISIONS, record.source] if is_asked else [OTHER_SEATS])
            found.last_anchor = max(found.last_anchor, anchor := span.offset + record.n)
            span.last_moves[record.seat] = anchor, Headline.model_validate(record, from_attributes=True)
            if record.advisor and is_asked:
                self._asked(span, record.advisor.verdict, record.advisor.detail)
            if is_asked:
                span.played_by = span.played_by if record.played_by == "pack" else record.played_by
                span.acted[record.seat] |= usage.count(record)
        elif isinstance(record, OutcomeRecord):
            if is_asked:
                usage.count_outcome(record)
                span.acted[record.seat].update(fired_outside_decisions(record))
            span.outcomes[record.seat] = record.model_copy(update={"fired": {}})
        elif isinstance(record, RestatementRecord):
            if is_asked:
                self._asked(span, record.verdict if record.answer.error else "", record.detail)
        else:
            found.warn(f"Seat {record.seat}: {record.text}")

    def _asked(self, span: EpisodeSpan, verdict: str, detail: str) -> None:
        span.tally[ASKED] += 1
        if verdict == UNANSWERED:
            span.tally[UNANSWERED] += 1
            self._found.advisor_error = self._found.advisor_error or detail


def survey(name: object, logs: Sequence[LogFile], seat: int | None, episode: int | None) -> Survey:
    found = Survey(seat, episode)
    for log in logs:
        _LogPass(found, log, len(logs) == 1).run()
    if not found.episodes:
        raise UserError(f"{name} holds no episode")
    if not found.seats:
        raise UserError(f"{name} has no episode {episode}; choose from {_some(found.numbers)}")
    if not found.last:
        raise UserError(f"{name} has no seat {seat}; choose from {_some(found.seats)}")
    return found


def _some(numbers: set[int]) -> str:
    return ", ".join(map(str, sorted(numbers)[:20])) + ", ..." * (len(numbers) > 20)
