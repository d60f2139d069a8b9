"""Finds decisions in a log, and makes one again so that it can be explained."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from ruleplay.core.audit import grammar_hashes
from ruleplay.core.decision import Decision
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.logs import Entry, LogFile
from ruleplay.core.replay import replay, same_move
from ruleplay.core.seat import Seat
from ruleplay.explain.account import Explanation, explain
from ruleplay.explain.why_not import Observations
from ruleplay.games import get_game
from ruleplay.packs import rebuild_pack


@dataclass(frozen=True, slots=True)
class Filter:
    decision: str | None = None
    rule: str | None = None
    choice: str | None = None
    source: str | None = None
    seat: int | None = None

    def entries(self, log: LogFile) -> Iterator[Entry]:
        wanted = [(name, value) for name in self.__slots__ if (value := getattr(self, name)) is not None]
        checked = False
        for entry in log.entries():
            if self.decision and not checked:
                checked, kinds = True, get_game(entry.pack.game).decisions
                if self.decision not in kinds:
                    raise UserError(
                        f"there is no decision `{self.decision}`; {suggest(self.decision, kinds)}"
                    )
            if not wanted or all(getattr(entry.record, name) == value for name, value in wanted):
                yield entry


def find_entry(log: LogFile, number: int | None, among: Filter) -> Entry:
    """Decision `number`, or else the first seat's last of those that pass the filter."""
    last: dict[int, Entry] = {}
    for entry in among.entries(log) if number is None and among != Filter() else log.entries():
        if entry.record.n == number:
            return entry
        last[entry.record.seat] = entry
    if not last:
        raise UserError(f"{log.path} holds no {'such ' if among != Filter() else ''}decision")
    if number is None:
        return last[min(last)]
    raise UserError(
        f"{log.path} has no decision {number}; its last is {max(each.record.n for each in last.values())}"
    )


@dataclass(frozen=True, slots=True)
class Remade:
    """A logged decision, made again."""

    entry: Entry
    seat: Seat
    decision: Decision | None
    """None if it no longer comes out as it was logged."""
    observed: Observations

    @property
    def title(self) -> str:
        record, pack = self.entry.record, self.entry.pack
        return (
            f"Decision {record.n}: {pack.game} {record.decision}, by {pack.source.name} in seat {record.seat}"
        )

    @property
    def mismatch(self) -> str:
        same_grammar = grammar_hashes(self.seat.pack) == self.entry.pack.grammars
        cause = (
            "the log was edited, or another version wrote it" if same_grammar else "the grammar has changed"
        )
        return f"decision {self.entry.record.n} no longer comes out as it was logged: {cause}"

    def required(self) -> Decision:
        if not self.decision:
            raise UserError(self.mismatch)
        return self.decision

    def situation(self) -> BaseModel:
        if not (self.seat.player and self.required().values):
            raise UserError(f"decision {self.entry.record.n} answered a frame that could not be read")
        return self.seat.player.situation()

    def explanation(self, *, most: int = 12, depth: int = 2) -> Explanation:
        """In full if it could be made again, and otherwise as far as the log itself tells."""
        if self.decision:
            return explain(self.decision, self.seat.pack, most=most, depth=depth)
        record = self.entry.record
        stage = self.seat.pack.decisions.get(record.decision)
        place = next(
            (str(rule.place) for rule in (stage.rulebook.rules if stage else ()) if rule.id == record.rule),
            "",
        )
        saw = {"rules fired": ", ".join(record.fired) or "none", "vetoes": ", ".join(record.vetoes) or "none"}
        return Explanation(
            record.decision,
            record.choice,
            record.rule,
            record.source,
            record.sent,
            place,
            saw=saw,
            error=record.error,
        )


def remake(log: LogFile, entry: Entry) -> Remade:
    pack, observed = rebuild_pack(entry.pack.source), []
    for step in replay(log, lambda _: pack, entry.episode, entry.record.seat):
        observed += step.seat.observed
        for logged, decision in step.pairs:
            if logged and logged.n == entry.record.n:
                return Remade(entry, step.seat, decision if same_move(logged, decision) else None, observed)
    raise log.damaged(entry.episode.line, f"decision {entry.record.n} has no frame")


def explain_logged(path: str | Path, number: int | None = None) -> Explanation:
    """Explain one decision of a log, as `ruleplay why` does."""
    log = LogFile(Path(path))
    return remake(log, find_entry(log, number, Filter())).explanation()
