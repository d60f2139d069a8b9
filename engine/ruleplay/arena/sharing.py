"""Plays once what the games of a comparison have in common.

A seat is a function of its pack and the frames that it has heard. So while it hears what a seat in its place
heard before, and the rules that those frames run are the same, it gives that seat's answers and does no work.
"""

import marshal
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ruleplay.core.contract.frames import Frame, contents_of
from ruleplay.core.language.runtime import Row, Values
from ruleplay.core.pack import Pack, PlanName
from ruleplay.core.pack.signatures import Signature
from ruleplay.core.rules.memory import Keyed
from ruleplay.core.seat import Seat, SeatState

MOST_STEPS = 25_000
"""That is about 50 MB. Once so many are kept, new play is not."""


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

    outcome: _Outcome
    state: SeatState
    plans: Mapping[PlanName, Hashable]
    """Those that it ran."""
    only_for: Pack | None
    """Set if something went wrong, as a warning names the pack's own lines."""
    next: _Steps = field(default_factory=dict)


@dataclass(slots=True)
class SharedPlay:
    """All that seats have heard and done so far, as a tree for each place at the table."""

    trees: dict[tuple[int, str], _Steps] = field(default_factory=dict)
    room: int = MOST_STEPS


class SharingSeat(Seat):
    """For one episode, with no advisor and no log."""

    def __init__(
        self,
        pack: Pack,
        signature: Signature,
        shared: SharedPlay,
        place: int,
        warn: Callable[[str], None] | None,
    ) -> None:
        super().__init__(pack, warn=lambda text: self._warnings.append(text), host="referee")
        self._plans, self._shared, self._pass_on = signature.plans, shared, warn
        self._ahead = shared.trees.setdefault((place, signature.basis), {})
        self._warnings: list[str] = []
        self._skipped: list[tuple[bytes | str, Frame, _Step]] = []
        self._has_left = False

    def receive(self, frame: Frame) -> list[Frame]:
        # How the game ended changes no move, so only a seat whose warnings count need hear it.
        self._has_left |= not self._pass_on and frame.get("type") == "final"
        if self._has_left:
            return []
        if not (self._ahead or self._skipped or self._shared.room):
            return self._told(self._think(frame))
        contents = contents_of(frame)
        for step in self._ahead.get(contents, ()):
            if step.only_for in (None, self.pack) and step.plans.items() <= self._plans.items():
                self._skipped.append((contents, frame, step))
                self.fallbacks += step.outcome.fallbacks
                break
        else:
            step = self._new_step(frame, contents)
        self._ahead = step.next
        return self._told(step.outcome)

    def _told(self, outcome: _Outcome) -> list[Frame]:
        if self._pass_on:
            for warning in outcome.warnings:
                self._pass_on(warning)
        return [dict(reply) for reply in outcome.replies]

    def _think(self, frame: Frame) -> _Outcome:
        if self._skipped:
            # A referee may have changed a frame's lists since it sent them.
            frames = [marshal.loads(was) if isinstance(was, bytes) else now for was, now, _ in self._skipped]
            self.catch_up(frames, self._skipped[-1][2].state)
            self._skipped = []
        self._warnings, before = [], self.fallbacks
        replies = super().receive(frame)
        moves = [(each.choice, each.reply) for each in self.decisions]
        return _Outcome(replies, moves, self.fallbacks - before, self._warnings)

    def _new_step(self, frame: Frame, contents: bytes | str) -> _Step:
        outcome = self._think(frame)
        for step in self._ahead.get(contents, ()):
            # Other rules have done the same, so what followed then may follow now.
            if step.outcome == outcome and _is_same_memory(step.state.memory, self.memory):
                return step
        ran = [("observe", event.kind) for event, _, _ in self.observed]
        ran += [("decide", decision.kind) for decision in self.decisions]
        went_wrong = outcome.warnings or outcome.fallbacks
        plans = self._plans if went_wrong else {name: self._plans[name] for name in ran}
        step = _Step(outcome, self.state(), plans, self.pack if went_wrong else None)
        if self._shared.room:
            self._shared.room -= 1
            self._ahead.setdefault(contents, []).append(step)
        return step


def _is_same_memory(one: Values, other: Values) -> bool:
    def plain(contents: object) -> object:
        if isinstance(contents, Keyed | tuple):
            return list(map(vars, contents))
        return vars(contents) if isinstance(contents, Row) else contents

    return all(one[name] is other[name] or plain(one[name]) == plain(other[name]) for name in one)
