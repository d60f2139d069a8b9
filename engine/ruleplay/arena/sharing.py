"""Plays once what the games of a comparison have in common.

A seat is a function of its pack and the frames that it has heard. So while it hears what a seat in its place
heard before, and the rules that those frames run are the same, it gives that seat's answers and does no work.
"""

import marshal
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from ruleplay.core.contract.frames import Frame, contents_of
from ruleplay.core.language.runtime import Row, Values
from ruleplay.core.pack import Pack, PlanName
from ruleplay.core.pack.signatures import Signature
from ruleplay.core.rules.memory import Keyed
from ruleplay.core.seat import Seat, SeatState

MOST_STEPS = 25_000
"""Once so many are kept, new play is not."""
Result = TypeVar("Result")


class _Outcome(NamedTuple):
    replies: list[Frame]
    moves: list[tuple[str, Frame]]
    fallbacks: int
    warnings: list[str]


_Steps = dict[bytes | str, list["_Step"]]
"""By the contents of the frame that was heard."""


@dataclass(slots=True)
class _Step:
    """What came of one frame."""

    contents: bytes | str
    original: Frame | None
    """Kept only if `contents` can't be turned back into it, as a referee may change what it has sent."""
    outcome: _Outcome
    state: SeatState
    plans: list[Mapping[PlanName, Hashable]]
    """Those that made it, and the latest others that did the same."""
    only_for: Pack | None
    """Set if something went wrong, as a warning names the pack's own lines."""
    next: _Steps = field(default_factory=dict)

    @property
    def frame(self) -> Frame:
        return marshal.loads(self.contents) if isinstance(self.contents, bytes) else self.original or {}


Path = list[_Step]
"""All that one seat did in one game."""


@dataclass(slots=True)
class SharedPlay(Generic[Result]):
    """What has been played so far at one contest's table."""

    trees: dict[tuple[int, str], _Steps] = field(default_factory=dict)
    """All that seats have heard and done, by their place and their pack's basis."""
    first_games: dict[int, tuple[Result, dict[int, Path]]] = field(default_factory=dict)
    """By episode, the result of the first pack to play it, and what each of its seats did."""
    room: int = MOST_STEPS


class SharingSeat(Seat):
    """For one episode, with no advisor and no log."""

    def __init__(
        self,
        pack: Pack,
        signature: Signature,
        shared: SharedPlay[Any],
        place: int,
        warn: Callable[[str], None] | None,
    ) -> None:
        self._warnings: list[str] = []
        super().__init__(pack, warn=self._warnings.append, host="referee")
        self.path: Path = []
        """It is whole only if there was room to keep it."""
        self._plans, self._shared, self._pass_on = signature.plans, shared, warn
        self._ahead = shared.trees.setdefault((place, signature.basis), {})
        self._skipped: Path = []
        self._has_left = False

    def receive(self, frame: Frame) -> list[Frame]:
        # How the game ended changes no move, so only a seat whose warnings count need hear it.
        if self._has_left or (not self._pass_on and frame.get("type") == "final"):
            self._has_left = True
            return []
        if self._ahead or self._shared.room:
            contents = contents_of(frame)
            outcome = self._take(self._known_step(contents) or self._new_step(frame, contents))
        else:
            outcome = self._think(frame)
        if outcome.warnings and self._pass_on:
            for warning in outcome.warnings:
                self._pass_on(warning)
        return list(map(dict, outcome.replies))

    def plays_as(self, path: Path) -> bool:
        """Whether it answers all that another seat heard as that one did, with nothing going wrong."""
        for theirs in path:
            own = self._take(
                self._known_step(theirs.contents) or self._new_step(theirs.frame, theirs.contents)
            )
            if own.warnings or own.replies != theirs.outcome.replies:
                return False
        return True

    def _take(self, step: _Step) -> _Outcome:
        self.path.append(step)
        self._ahead = step.next
        return step.outcome

    def _known_step(self, contents: bytes | str) -> _Step | None:
        for step in self._ahead.get(contents, ()):
            for plans in step.plans if step.only_for in (None, self.pack) else ():
                if plans.items() <= self._plans.items():
                    self._skipped.append(step)
                    self.fallbacks += step.outcome.fallbacks
                    return step
        return None

    def _think(self, frame: Frame) -> _Outcome:
        if self._skipped:
            self.catch_up([step.frame for step in self._skipped], self._skipped[-1].state)
            self._skipped = []
        before, told = self.fallbacks, len(self._warnings)
        replies = super().receive(frame)
        moves = [(each.choice, each.reply) for each in self.decisions]
        return _Outcome(replies, moves, self.fallbacks - before, self._warnings[told:])

    def _new_step(self, frame: Frame, contents: bytes | str) -> _Step:
        outcome = self._think(frame)
        went_wrong = bool(outcome.warnings or outcome.fallbacks)
        plans = self._plans if went_wrong else self._plans_just_run()
        for step in self._ahead.get(contents, ()):
            # Other rules have done the same, so what followed then may follow now.
            if step.outcome == outcome and _is_same_memory(step.state.memory, self.memory):
                step.plans[1:] = [plans]
                return step
        original = None if isinstance(contents, bytes) else frame
        step = _Step(contents, original, outcome, self.state(), [plans], self.pack if went_wrong else None)
        if self._shared.room:
            self._shared.room -= 1
            self._ahead.setdefault(contents, []).append(step)
        return step

    def _plans_just_run(self) -> dict[PlanName, Hashable]:
        plans = {}
        for event, _, _ in self.observed:
            plans["observe", event.kind] = self._plans["observe", event.kind]
        for decision in self.decisions:
            plans["decide", decision.kind] = self._plans["decide", decision.kind]
        return plans


def _is_same_memory(one: Values, other: Values) -> bool:
    def plain(contents: object) -> object:
        if isinstance(contents, Keyed | tuple):
            return list(map(vars, contents))
        return vars(contents) if isinstance(contents, Row) else contents

    return all(one[name] is other[name] or plain(one[name]) == plain(other[name]) for name in one)
