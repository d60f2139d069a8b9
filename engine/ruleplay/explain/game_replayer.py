"""Plays a logged offline game again, with one decision changed, on the luck of the day or on fresh luck."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from pydantic import ValidationError

from ruleplay.core.audit.log.records import DecisionRecord
from ruleplay.core.audit.log.replay import LoggedAdvisor, ReplayStep, replay
from ruleplay.core.contract.game import Frame
from ruleplay.core.contract.referee import Outcome, Referee
from ruleplay.core.contract.wire import encode_frame
from ruleplay.core.errors import UserError
from ruleplay.core.language.runtime import Values
from ruleplay.core.pack.installed import shared_pack
from ruleplay.core.rules.never import nevers_on
from ruleplay.core.rules.plans import DecisionPlan
from ruleplay.core.rules.rulebook import Candidate, RuleKind, Ruling, rank_of
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision
from ruleplay.explain.logged_game import LoggedGame
from ruleplay.offline.playing import LocalTable

OTHER_MOVES = 3


class CannotReplayError(Exception):
    """Its text finishes the sentence "It can't be replayed, as ..."."""


@dataclass(frozen=True, slots=True)
class Fork:
    """A logged decision, and another move that it could have made."""

    record: DecisionRecord
    frame: int
    """How many frames the seat had heard before the one that asked for it."""
    candidate: int
    """The other move's place among the candidates."""
    instead: str


class Replayed(NamedTuple):
    outcome: Outcome
    referee: Referee
    has_luck: bool
    """Whether the referee drew fresh luck."""


class GameReplayer:
    def __init__(self, game: LoggedGame) -> None:
        """Raises `CannotReplayError` unless the game, played unchanged, comes out as it was logged."""
        players = {each.played_by for each in game.decisions}
        if "recording" in players:
            raise CannotReplayError("it was imported, and the pack's moves were not played")
        if "server" in players:
            raise CannotReplayError("the server made the seat's moves, and the pack's were not played")
        if any(each.is_bare for each in game.decisions):
            raise CannotReplayError("a log of format 1 does not hold its seed")
        if not (setup := game.setup):
            raise CannotReplayError(
                "its log lacks another seat's pack: a person played in it, or a server ran it"
            )
        if setup.options is None:
            raise CannotReplayError("its options were too large for the log")
        self.seat, self.seed = game.seat, setup.seed
        try:
            self._packs = {number: shared_pack(game.log.packs[number].source) for number in set(setup.packs)}
            self._lineup = [self._packs[number] for number in setup.packs]
            self.referee = self._lineup[game.seat].game.referee_class()
            self._options = self.referee.restored_options(setup.options)
        except (LookupError, UserError, ValidationError):
            raise CannotReplayError("its packs or options no longer load") from None
        logged = {each.pack for each in game.packs.values()}
        if len(self._lineup) != self.referee.seats_under(self._options) or not logged <= set(setup.packs):
            raise CannotReplayError("the log's seats do not fit its game")
        self._steps = self._steps_of(game)
        self.is_advised = any(step.is_advised for steps in self._steps.values() for step in steps)
        table = self._table()
        table.taken = []
        self.as_logged = Replayed(table.play(), table.referee, has_luck=False)
        self.forks = list(self._forks(table.taken))

    def changed(self, fork: Fork, luck: int | None = None) -> Replayed:
        """With the other move. Without `luck`, it has the luck of the day."""
        return self._play(fork, luck, changed=True)

    def unchanged(self, fork: Fork, luck: int | None = None) -> Replayed:
        return self._play(fork, luck, changed=False)

    def _play(self, fork: Fork, luck: int | None, *, changed: bool) -> Replayed:
        table = self._table()
        table.fork, table.luck, table.changed = fork, luck, changed
        return Replayed(table.play(), table.referee, table.is_redrawn)

    def _table(self) -> "_ForkingTable":
        seats = dict(enumerate(map(Seat, self._lineup)))
        return _ForkingTable(self.referee(self.seed, self._options), seats, steps=self._steps, own=self.seat)

    def _steps_of(self, game: LoggedGame) -> dict[int, list[ReplayStep]]:
        steps: dict[int, list[ReplayStep]] = {seat: [] for seat in game.packs}
        playing = set(steps)
        for step in replay(game.log, lambda record: self._packs[record.pack], game.start):
            if step.number not in playing:
                break
            steps[step.number].append(step)
            if step.frame and step.frame.get("type") == "final":
                playing.remove(step.number)
            if not playing:
                return steps
        raise CannotReplayError("the log lacks the end of the game")

    def _forks(self, taken: Sequence[tuple[Frame, list[Decision]]]) -> Iterator[Fork]:
        steps = self._steps[self.seat]
        logged = [(encode_frame(step.frame or {}), [each.choice for each in step.logged]) for step in steps]
        if logged != [(encode_frame(frame), [each.choice for each in made]) for frame, made in taken]:
            raise CannotReplayError(
                "it no longer comes out as logged: ruleplay has changed, or a seat was not played by rules"
            )
        for place, (step, (_, made)) in enumerate(zip(steps, taken, strict=True)):
            for record, decision in zip(step.logged, made, strict=True):
                if decision.ruling and decision.winner and not _keeps_a_plan(record, decision):
                    for other in _other_moves(decision.ruling, decision.winner):
                        yield Fork(record, place, decision.ruling.candidates.index(other), str(other))


def _keeps_a_plan(record: DecisionRecord, decision: Decision) -> bool:
    """Then it is tried with the decision that made the plan, as the memory follows a changed move."""
    return bool(record.follows and decision.deciding and decision.deciding.rule.effect is RuleKind.REQUIRE)


def _other_moves(ruling: Ruling, winner: Candidate) -> list[Candidate]:
    """The next allowed, and then the best that a `require` or a `forbid` put out. A `never` still holds."""
    by_score = sorted(ruling.candidates, key=lambda each: (bool(each.veto), rank_of(each.score)))
    ranked = dict.fromkeys((*ruling.allowed, *by_score))
    others = [each for each in ranked if each is not winner and not nevers_on(each)]
    # Texts from one template are much alike, so each template has a turn before any has a second.
    first_of = {each.template: each for each in reversed(others)}
    return sorted(others, key=lambda each: each is not first_of[each.template])[:OTHER_MOVES]


@dataclass(slots=True)
class _ForkingTable(LocalTable):
    """Up to the fork, advisors answer as they did on the day. After it, the rules play alone."""

    steps: Mapping[int, Sequence[ReplayStep]] = field(kw_only=True)
    own: int = field(kw_only=True)
    fork: Fork | None = None
    luck: int | None = None
    changed: bool = False
    is_redrawn: bool = False
    taken: list[tuple[Frame, list[Decision]]] | None = None
    """If it is a list, it gets each of our frames, with the decisions that it led to."""
    _is_past: bool = False
    _heard: Counter[int] = field(default_factory=Counter)
    _advisors: dict[int, LoggedAdvisor] = field(default_factory=dict)

    def deliver(self, seat: int, frame: Frame) -> list[Frame]:
        if self.seats[seat].is_afterword(frame):
            return []
        player, steps, place = self.seats[seat], self.steps.get(seat, ()), self._heard[seat]
        self._heard[seat] += 1
        player.advisor, pack = None, player.pack
        if not self._is_past and place < len(steps):
            player.advisor = self._advisors.setdefault(seat, LoggedAdvisor()).at(steps[place])
        if seat == self.own and self.fork and place == self.fork.frame:
            self._is_past = True
            self.is_redrawn = self.luck is not None and self.referee.redraw(self.luck)
            if self.changed:
                kind = self.fork.record.decision
                plan = _Overruled.of(pack.decisions[kind], self.fork.candidate)
                player.pack = replace(pack, decisions={**pack.decisions, kind: plan})
        replies = player.receive(frame)
        player.pack = pack
        if seat == self.own and self.taken is not None:
            self.taken.append((frame, player.decisions))
        return replies


@dataclass(slots=True)
class _Overruled(DecisionPlan):
    """Takes one candidate whatever the rules say. The reply and the memory follow it as they would any."""

    taking: int = field(kw_only=True)

    @classmethod
    def of(cls, plan: DecisionPlan, taking: int) -> DecisionPlan:
        parts = {each.name: getattr(plan, each.name) for each in fields(plan) if each.init}
        return replace(cls(**parts, taking=taking), bounds=None)

    def rule_on(self, facts: object, request: Values, candidates: Sequence[Candidate]) -> Ruling:
        self.rulebook.weigh(facts, request, candidates)
        taken = candidates[self.taking]
        taken.veto = None
        return Ruling([taken], [taken])
