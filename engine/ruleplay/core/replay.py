"""Makes a log's decisions again, from its own packs, frames and advisor answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from ruleplay.core.advice import Answer, Question
from ruleplay.core.decision import Decision
from ruleplay.core.game import Frame
from ruleplay.core.logs import (
    DecisionRecord,
    EpisodeRecord,
    FrameRecord,
    LogFile,
    PackRecord,
    Position,
)
from ruleplay.core.pack import Pack
from ruleplay.core.seat import Seat

PackFor = Callable[[PackRecord], Pack | None]
"""The pack to replay a logged one with, or None to pass over its seats."""


@dataclass(frozen=True, slots=True)
class Step:
    """One logged frame, heard again. The seat stands just after it, until the next step is taken."""

    number: int
    """The seat's number in the log."""
    seat: Seat
    frame: Frame
    logged: list[DecisionRecord]
    is_last: bool = False

    @property
    def pairs(self) -> Iterator[tuple[DecisionRecord | None, Decision | None]]:
        return zip_longest(self.logged, self.seat.decisions)


@dataclass(slots=True)
class _LoggedAdvisor:
    logged: list[DecisionRecord] = field(default_factory=list)

    def __call__(self, question: Question) -> Answer:
        advice = next((each.advisor for each in self.logged if each.decision == question.decision), None)
        if not advice:
            return Answer(error="the log holds no answer")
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


def same_move(logged: DecisionRecord | None, decision: Decision | None) -> bool:
    return bool(logged and decision and (logged.choice, logged.sent) == (decision.choice, decision.frame))


def replay(
    log: LogFile, pack_for: PackFor, start: Position | None = None, only_seat: int | None = None
) -> Iterator[Step]:
    advisor = _LoggedAdvisor()
    packs: dict[int, Pack | None] = {}
    seats: dict[int, Seat | None] = {}
    waiting: Step | None = None

    def taken(step: Step) -> Step:
        advisor.logged = step.logged
        step.seat.advisor = advisor if any(each.advisor for each in step.logged) else None
        step.seat.receive(step.frame)
        return step

    # A frame waits for the decisions that follow it in the log, as they hold the advisor's answers.
    for _, record in log.records(start):
        if not isinstance(record, DecisionRecord | EpisodeRecord | FrameRecord) or only_seat not in (
            None,
            record.seat,
        ):
            continue
        if isinstance(record, DecisionRecord):
            if waiting and waiting.number == record.seat:
                waiting.logged.append(record)
            continue
        if waiting:
            yield taken(waiting)
            waiting = None
        if isinstance(record, EpisodeRecord):
            if record.pack not in packs:
                packs[record.pack] = pack_for(log.packs[record.pack])
            seats[record.seat] = Seat(pack) if (pack := packs[record.pack]) else None
        elif seat := seats.get(record.seat):
            waiting = Step(record.seat, seat, record.frame, [])
    if waiting:
        yield taken(replace(waiting, is_last=True))
