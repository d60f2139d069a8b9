"""Makes a log's decisions again, from its own packs, frames and advisor answers, and compares the two."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from ruleplay.core.advice import Answer, Question
from ruleplay.core.audit.log.reader import Bookmark, LogFile
from ruleplay.core.audit.log.records import (
    RECORD,
    DecisionRecord,
    EpisodeRecord,
    FrameRecord,
    OutcomeRecord,
    PackRecord,
    Record,
    RestatementRecord,
)
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.game import Frame, Json
from ruleplay.core.pack import Pack
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision

PackFor = Callable[[PackRecord], Pack]
_NOT_LOGGED = "the log holds no answer"
_OF_THE_RULING = {"decision", "choice", "rule", "source", "fired", "vetoes", "fired_any"}
_OF_THE_OUTCOME = ("scores", "score", "win", "fired")


class Pair(NamedTuple):
    """A decision as it was logged, and as it was made and recorded again. Either may be missing."""

    logged: DecisionRecord | None
    decision: Decision | None
    again: DecisionRecord | None

    @property
    def differences(self) -> list[str]:
        return self.logged.differences(self.again) if self.logged and self.again else ["decision"]

    @property
    def same_ruling(self) -> bool:
        """Whether the rules did the same, so that what was made again can explain what was logged."""
        logged, again = self.logged, self.again
        if not (logged and again) or _OF_THE_RULING.intersection(self.differences):
            return False
        return logged.is_bare or logged.scores_as(again)


@dataclass(slots=True)
class ReplayStep:
    """One logged frame, heard again. The seat stands just after it, until the next step is taken."""

    number: int
    """The seat's number in the log."""
    seat: Seat
    frame: Frame | None
    """None for decisions that follow no frame."""
    logged: list[DecisionRecord] = field(default_factory=list)
    restated: list[RestatementRecord] = field(default_factory=list)
    outcome: OutcomeRecord | None = None
    again: list[Record] = field(default_factory=list)
    is_last: bool = False
    after_hidden: bool = False
    """This frame or an earlier one of the episode is not quite what the seat heard."""

    @property
    def pairs(self) -> Iterator[Pair]:
        again = [record for record in self.again if isinstance(record, DecisionRecord)]
        return map(Pair._make, zip_longest(self.logged, self.seat.decisions if again else (), again))

    @property
    def is_advised(self) -> bool:
        return bool(self.restated) or any(each.advisor for each in self.logged)

    @property
    def outcome_differs(self) -> bool:
        outcomes = [record for record in self.again if isinstance(record, OutcomeRecord)]
        if not (self.outcome and outcomes):
            return False
        return any(getattr(self.outcome, name) != getattr(outcomes[-1], name) for name in _OF_THE_OUTCOME)


class _Transcript(AuditLog):
    """Takes down what a log would."""

    def __init__(self) -> None:
        self.taken: list[Record] = []
        super().__init__(None)

    def write(self, record: Json, *, flush: bool = False) -> None:
        if record["type"] in ("decision", "outcome"):
            self.taken.append(RECORD.validate_python(record))


@dataclass(slots=True)
class LoggedAdvisor:
    logged: list[DecisionRecord] = field(default_factory=list)
    readings: dict[str, Answer] = field(default_factory=dict)
    """By text, for the episode so far: another pack may ask about a text later than the logged one did."""

    def at(self, step: ReplayStep) -> "LoggedAdvisor | None":
        """Ready to answer as it did on this frame, if it was asked."""
        self.logged = step.logged
        self.readings |= {each.text: each.answer for each in step.restated}
        return self if step.is_advised else None

    def __call__(self, question: Question) -> Answer:
        if question.reading_limit:
            return self.readings.get(question.candidates[0]) or Answer(error=_NOT_LOGGED, put_off=True)
        advice = next((each.advisor for each in self.logged if each.decision == question.decision), None)
        if not advice:
            return Answer(error=_NOT_LOGGED)
        answer = replace(advice.answer, asked=advice.prompt)
        if answer.pick is None or not 0 <= answer.pick < len(advice.candidates):
            return answer
        # Another pack may list the candidates in another order.
        picked = advice.candidates[answer.pick]
        if advice.candidates == question.candidates:
            return answer
        return replace(
            answer, pick=question.candidates.index(picked) if picked in question.candidates else None
        )


def replay(
    log: LogFile, pack_for: PackFor, start: Bookmark | None = None, only_seat: int | None = None
) -> Iterator[ReplayStep]:
    transcript = _Transcript()
    advisors: dict[int, LoggedAdvisor] = {}
    packs: dict[int, Pack] = {}
    seats: dict[int, Seat] = {}
    hidden: set[int] = set()
    waiting: ReplayStep | None = None

    def taken(step: ReplayStep) -> ReplayStep:
        if step.logged:
            transcript.decisions = step.logged[0].n - 1
        transcript.taken, step.seat.advisor = step.again, advisors[step.number].at(step)
        if step.frame is not None:
            step.seat.receive(step.frame)
        return step

    # A frame waits for the decisions that follow it in the log, as they hold the advisor's answers.
    for bookmark, record in log.records(start):
        if not isinstance(
            record, DecisionRecord | EpisodeRecord | FrameRecord | OutcomeRecord | RestatementRecord
        ):
            continue
        if only_seat not in (None, seat := record.seat):
            continue
        follows = waiting and waiting.number == seat
        if isinstance(record, RestatementRecord):
            if waiting and follows:
                waiting.restated.append(record)
            continue
        if isinstance(record, OutcomeRecord):
            if waiting and follows:
                waiting.outcome = record
            continue
        if waiting and not (follows and isinstance(record, DecisionRecord)):
            yield taken(waiting)
            waiting = None
        if isinstance(record, EpisodeRecord):
            hidden.discard(seat)
            advisors[seat] = LoggedAdvisor()
            if record.pack not in packs:
                packs[record.pack] = pack_for(log.packs[record.pack])
            seats[seat] = Seat(packs[record.pack], log=transcript.seat(seat))
        elif seat not in seats:
            raise log.damaged(bookmark.line, "this record's episode is missing")
        elif isinstance(record, FrameRecord):
            if record.hidden:
                hidden.add(seat)
            waiting = ReplayStep(seat, seats[seat], record.frame, after_hidden=seat in hidden)
        elif isinstance(record, DecisionRecord):
            waiting = waiting or ReplayStep(seat, seats[seat], None)
            waiting.logged.append(record)
    if waiting:
        yield taken(replace(waiting, is_last=True))
