"""Plays the episodes of a log that holds no explanations again, to work them out."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

from ruleplay.core.audit.log.records import DecisionRecord, OutcomeRecord
from ruleplay.core.audit.log.replay import ReplayStep, replay
from ruleplay.core.errors import UserError
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.seat import Seat
from ruleplay.report.survey import MAX_FRAMES, EpisodeExtent, Survey
from ruleplay.report.usage import Usage

MAX_REPLAYED = 2_000
MAX_PACKS = 12


@dataclass(slots=True)
class Filling:
    """Adds to the survey's counts as it goes. The newest episodes come first."""

    survey: Survey
    records: dict[int, DecisionRecord] = field(default_factory=dict)
    """By anchor, the fuller record of each decision that came out as it was logged."""
    tried: int = 0

    def __post_init__(self) -> None:
        self._fill(reversed(self.survey.last))

    def _fill(self, spans: Iterable[EpisodeExtent]) -> None:
        pack_for = cache(rebuild_pack)
        for span in spans:
            if self.tried >= MAX_REPLAYED or pack_for.cache_info().currsize >= MAX_PACKS:
                return
            if not span.log.format.is_bare:
                continue
            seats: dict[int, Seat] = {}
            with suppress(UserError):
                for step in islice(
                    replay(span.log, lambda pack: pack_for(pack.source), span.start), MAX_FRAMES
                ):
                    is_ours = (
                        step.number in span.packs and seats.setdefault(step.number, step.seat) is step.seat
                    )
                    if not is_ours or (step.logged and self.tried >= MAX_REPLAYED):
                        break
                    self._take(step, self.survey.usage[span.packs[step.number].source], span.offset)

    def _take(self, step: ReplayStep, usage: Usage, offset: int) -> None:
        for pair in step.pairs:
            self.tried += bool(pair.logged)
            if pair.logged and pair.again and pair.same_ruling and pair.logged.is_bare:
                self.records[offset + pair.logged.n] = pair.again.model_copy(
                    update={"sent": pair.logged.sent}
                )
                usage.fill_in(pair.logged, pair.again)
        # Nothing in the log confirms these, so a rule that is not among them may still have fired.
        for outcome in (each for each in step.again if isinstance(each, OutcomeRecord)):
            usage.count_outcome(outcome)
            usage.open_episodes += 1
