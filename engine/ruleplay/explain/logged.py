"""Explains a logged decision: from its record, or by playing again for what that lacks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from ruleplay.core.audit.explanation import Explanation, PlanExplanation, explain
from ruleplay.core.audit.log.fingerprints import fingerprints
from ruleplay.core.audit.log.reader import LogEntry, LogFile, one_log
from ruleplay.core.audit.log.records import DecisionRecord, PackRecord
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.audit.log.stored_explanation import as_recorded
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import shared_pack
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision
from ruleplay.core.seat.played_moves import PlayedMove
from ruleplay.core.version import __version__
from ruleplay.explain.log_search import Filter, find_entry
from ruleplay.explain.why_not import Observations


def what_changed(log: LogFile, pack: PackRecord) -> str:
    """How today's ruleplay differs from the one that wrote the log, or "" if it is the same."""
    today = fingerprints(get_game(pack.game))
    if pack.grammars != today["grammars"]:
        return "a grammar has changed since the log was written"
    if not log.header or log.header.version != __version__:
        return "another version of ruleplay wrote the log"
    if pack.data != today["data"]:
        return "a data file has changed since the log was written"
    return "" if pack.code == today["code"] else "the code has changed since the log was written"


@dataclass(frozen=True, slots=True)
class Remade:
    """A logged decision, made again with the same ruling."""

    seat: Seat
    decision: Decision
    record: DecisionRecord
    observed: Observations
    caveat: str
    """Why its details may not be the ones of the day, or "" if they are."""

    @property
    def pack(self) -> Pack:
        return self.seat.pack

    def situation(self) -> BaseModel:
        if not (self.seat.player and self.decision.values):
            raise UserError(f"decision {self.record.n} answered a frame that could not be read")
        return self.seat.player.situation()


class Logged:
    def __init__(self, entry: LogEntry) -> None:
        self.entry, self.record = entry, entry.record

    @property
    def title(self) -> str:
        record, pack = self.record, self.entry.pack
        return (
            f"Decision {record.n}: {pack.game} {record.decision}, by {pack.source.name} in seat {record.seat}"
        )

    @cached_property
    def played(self) -> dict[int, PlayedMove]:
        """The episode's real moves by decision, where they were not the pack's."""
        outcome = self.entry.log.outcome_of(self.entry)
        return outcome.played if outcome else {}

    @cached_property
    def remade(self) -> Remade | str:
        """Or why it can't be made again."""
        entry, failure = self.entry, f"decision {self.record.n} no longer comes out as it was logged"
        try:
            pack, changed = shared_pack(entry.pack.source), what_changed(entry.log, entry.pack)
        except UserError as error:
            return f"{failure}: its pack no longer loads ({str(error).splitlines()[0]})"
        observed = []
        for step in replay(entry.log, lambda _: pack, entry.start, entry.seat):
            observed += step.seat.observed
            for pair in step.pairs:
                if not (pair.logged and pair.logged.n == entry.n):
                    continue
                if not (pair.same_ruling and pair.decision and pair.again):
                    return f"{failure}: {changed or 'the log was edited, or lacks frames'}"
                caveat = changed or ("the log was edited" if pair.differences else "")
                return Remade(step.seat, pair.decision, pair.again, observed, caveat)
        return f"{failure}: the log lacks its frames"

    def required(self) -> Remade:
        if isinstance(self.remade, str):
            raise UserError(self.remade)
        return self.remade

    def explanation(self, *, everything: bool = False) -> Explanation:
        """The record's own, unless it lacks what is asked for and the decision can be made again."""
        explanation, follows = as_recorded(self.record, self.entry.pack), self.record.follows
        if (everything or self.record.is_bare) and isinstance(remade := self.remade, Remade):
            most, depth = (200, 6) if everything else (12, 2)
            kept = {name: getattr(explanation, name) for name in ("sent", "fired", "vetoes", "played_by")}
            fuller = explain(remade.decision, remade.pack, most=most, depth=depth)
            explanation = replace(fuller, **kept, worked_out_again=bool(remade.caveat))
            follows = remade.record.follows
        return replace(explanation, follows=list(self._plans(follows)), played=self.played.get(self.record.n))

    def _plans(self, follows: dict[str, int]) -> Iterator[PlanExplanation]:
        last = max(follows.values(), default=0)
        for entry in self.entry.log.entries(self.entry.start, self.entry.seat) if follows else ():
            if entry.n > last:
                return
            for memory in (name for name, number in follows.items() if number == entry.n):
                made = as_recorded(entry.record, entry.pack)
                yield PlanExplanation(memory, entry.n, made.decision, made.rule, made.because)


def explain_logged(path: str | Path, number: int | None = None) -> Explanation:
    """Explain one decision of a log, as `ruleplay why` does."""
    return Logged(find_entry(one_log(Path(path)), number, Filter())).explanation()
