"""A seat turns a server's frames into replies, with no I/O. Offline and live play drive the same one."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple, Protocol

from ruleplay.core.advice import Advice, Advisor, Answer, Question
from ruleplay.core.advice.picks import Consultation
from ruleplay.core.advice.restating import Restatement, Restater
from ruleplay.core.contract.game import Ending, Event, Frame, Player, Request, Send, Unclear
from ruleplay.core.contract.wire import asks_for_reply
from ruleplay.core.errors import describe
from ruleplay.core.language.runtime import MAX_STEPS, SEED, STEPS, Values
from ruleplay.core.pack import Pack
from ruleplay.core.rules.never import keep_untouched, leaves_a_choice, never_warnings, screen_fallback
from ruleplay.core.rules.plans import Write
from ruleplay.core.rules.rulebook import Rule
from ruleplay.core.seat.decision import FALLBACK, Decision, decide, outcome_of
from ruleplay.core.seat.episode_end import EpisodeTracker
from ruleplay.core.seat.played_moves import PlayedBy, PlayedMoves

MAX_ANSWERED = 1000
MAX_WARNINGS = 100
Host = Literal["server", "referee", "recording"]
"""Where a seat's frames come from. A server may lose a move, and a referee in this process never does."""
_Answered = dict[Hashable, tuple[Any, Frame] | None]
"""By request, the choice and its reply's fields, or None for the fallback."""


class Recorder(Protocol):
    """Hears what a seat does. A decision is recorded before its frame is handed back.

    `changed` names the memories that an event or a decision changed.
    """

    def episode(self, pack: Pack) -> None: ...

    def frame(self, frame: Frame, slot: int | None) -> None:
        """`slot` is our seat, once the frames have told it."""

    def observed(self, kind: str, values: Values, fired: Sequence[Rule], changed: Iterable[str]) -> None: ...

    def decision(self, decision: Decision, changed: Iterable[str]) -> None: ...

    def restatement(self, restatement: Restatement, answer: Answer) -> None: ...

    def ending(self, ending: Ending | None) -> None: ...

    def warning(self, text: str) -> None: ...


class SeatState(NamedTuple):
    """All that a seat's rules have made of an episode so far."""

    memory: Values
    answered: _Answered
    warned: set[str]


class Seat:
    def __init__(
        self,
        pack: Pack,
        *,
        log: Recorder | None = None,
        advisor: Advisor | None = None,
        warn: Callable[[str], None] | None = None,
        host: Host = "server",
    ) -> None:
        self.pack = pack
        """May be replaced while the seat is `idle`."""
        self.player: Player | None = None
        self.memory: Values = {}
        self.decisions: list[Decision] = []
        """Those that the latest frame led to."""
        self.observed: list[tuple[Event, Values, list[Rule]]] = []
        """The latest frame's events, each with the values that its rules saw and the rules that fired."""
        self.planted: Mapping[str, Any] = {}
        """Memory that an example puts in place just before a decision."""
        self.episodes = self.fallbacks = 0
        self.advisor = advisor
        self._log, self._on_warning, self._host = log, warn, host
        self._moves: PlayedMoves | None = None
        self._answered: _Answered = {}
        self._warned: set[str] = set()
        self._restater: Restater | None = None
        self._frames = 0
        self._is_catching_up = False
        self._steps_left = MAX_STEPS
        self._tracker = EpisodeTracker()
        self._placed: Frame | None = None
        """The latest frame that the tracker has followed."""
        self._lead_up: list[Frame] = []
        """Frames of the coming episode that were taken for repeats of the last one's."""

    @property
    def idle(self) -> bool:
        """Between episodes."""
        return self.player is None

    def ends_before(self, frame: Frame) -> bool:
        """If the frame is of a new game, ends the episode. `receive` does so too; a driver may ask first."""
        if self.player is None or (lead_up := self._place(frame)) is None:
            return False
        self.player, self._lead_up = None, lead_up
        return True

    def receive(self, frame: Frame) -> list[Frame]:
        """The frames to send in answer. A move that can't be worked out is the game's fallback."""
        if self.player and not self.ends_before(frame):
            return self._hear(self.player, frame)
        if self.is_afterword(frame):
            self.decisions, self.observed = [], []
            return []
        player, advisor, self.advisor = self._begin(), self.advisor, None
        # These were answered as they came, so nothing is sent and no time is spent on advice.
        for earlier in self._lead_up:
            self._place(earlier)
            self._hear(player, earlier)
        self._lead_up, self.advisor = [], advisor
        self._place(frame)
        return self._hear(player, frame)

    def state(self) -> SeatState:
        return SeatState(dict(self.memory), dict(self._answered), set(self._warned))

    def catch_up(self, frames: Iterable[Frame], state: SeatState) -> None:
        """Follows frames without running a rule, and takes on the state in which they left another seat."""
        if self.idle:
            self._begin()
        self._take_on(state)
        self._is_catching_up = True
        for frame in frames:
            Seat.receive(self, frame)
        self._is_catching_up = False
        # A request whose answer was not kept has been decided again, and its writes must not count twice.
        self._take_on(state)

    def _take_on(self, state: SeatState) -> None:
        self.memory, self._answered = dict(state.memory), dict(state.answered)
        self._warned = set(state.warned)

    def is_afterword(self, frame: Frame) -> bool:
        """Some servers show the finished game once more after `final`. That starts no episode."""
        return self.idle and frame.get("done") is True and frame.get("type") != "final"

    def hear_reply(self, reply: Frame) -> None:
        """What the player of a recording sent, which may show a move that the server does not."""
        if self._moves:
            self._moves.hear(reply)

    @property
    def _played_by(self) -> PlayedBy:
        if self._host == "recording":
            return "recording"
        return "server" if self.player and self.player.only_advises else "pack"

    def _place(self, frame: Frame) -> list[Frame] | None:
        # Frames that are made in this process hold no reconnect, and no new game without a `final`.
        if frame is self._placed or self._host == "referee":
            return None
        self._placed, mark = frame, self.pack.game.landmark(frame)
        return self._tracker.follow(frame, mark) if mark else None

    def _hear(self, player: Player, frame: Frame) -> list[Frame]:
        self.decisions, self.observed, self._steps_left = [], [], MAX_STEPS
        self._frames += 1
        if self.advisor and self.pack.restating and not self._restater:
            self._restater = Restater(self.pack.restating, self._ask, self._note, self._is_open)
        if self._restater:
            self._restater.new_frame(self.advisor is not None)
        losses = self._moves.hear(frame) if self._moves else []
        if self._log:
            self._log.frame(frame, self._moves.witness.seat if self._moves else None)
        for warning in losses if losses and self._played_by == "pack" else ():
            self._warn(warning)
        replies = [*self.pack.game.at_once(frame)]
        try:
            for step in player.hear(frame):
                if type(step) is Event:
                    if step.kind in self.pack.events and not self._is_catching_up:
                        self._observe(step)
                elif type(step) is Request:
                    replies += self._answer(step, frame)
                elif type(step) is Unclear:
                    self._restate(step)
                elif isinstance(step, Send):
                    replies.append(step.frame)
                else:
                    self._warn(step.text)  # type: ignore[union-attr]
        except Exception as error:
            cause = f"a `{str(frame.get('type'))[:40]}` frame could not be read: {self._describe(error)}"
            fallback = [] if self.decisions else self._fall_back(Decision("", error=cause), frame)
            if not fallback:
                self._warn(cause)
            replies += fallback
        if not replies and not self.pack.game.sends(frame) and asks_for_reply(frame):
            kind = str(frame.get("type"))[:40]
            self._warn(f"{self.pack.game.title} has no request of type `{kind}`, so it gets no reply")
        if frame.get("type") == "final":
            if self._log:
                self._log.ending(player.ending(frame))
            self.player = None
        return replies

    def _begin(self) -> Player:
        self.player = self.pack.new_player()
        self.player.unheeded = self.pack.unheeded
        self.memory = {name: memory.empty for name, memory in self.pack.memories.items()}
        self.memory |= {name: belief.empty for name, belief in self.pack.beliefs.items()}
        self._answered, self._warned = {}, set()
        self._tracker, self._placed, self._restater = EpisodeTracker(), None, None
        is_followed = self._log or (self._on_warning and self._host == "server")
        self._moves = PlayedMoves(self.pack.game) if is_followed else None
        self.episodes += 1
        if self._log:
            self._log.episode(self.pack)
        return self.player

    def _values(self, steps: int) -> Values:
        """Nothing in them leads back to the seat, so it is freed without the garbage collector."""
        return {**self.memory, STEPS: steps, SEED: partial(_seed_of, self.player)}

    def _observe(self, event: Event) -> None:
        plan = self.pack.events[event.kind]
        values = self._values(self._steps_left)
        fired: list[Rule] = []
        self.observed.append((event, values, fired))
        try:
            for rule, writes in plan.observe(event.facts, values):
                fired.append(rule)
                self._write(writes)
        except Exception as error:
            self._warn(
                f"an observe rule failed, so a `{event.kind}` was not remembered: {self._describe(error)}"
            )
        self._steps_left = values[STEPS]
        if self._log:
            self._log.observed(event.kind, values, fired, self._changed_since(values))

    def _restate(self, unclear: Unclear) -> None:
        if not self._restater:
            return
        values = self._values(self._steps_left)
        try:
            self._restater.settle(unclear, values)
        except Exception as error:
            self._warn(f"a text was not restated, as `restate` failed: {self._describe(error)}")
        self._steps_left = values[STEPS]

    def _is_open(self, request: Request, values: Values) -> bool:
        plan = self.pack.guarded.get(request.kind)
        return not plan or leaves_a_choice(plan, request, values)

    def _note(self, restatement: Restatement, answer: Answer) -> None:
        if self._log:
            self._log.restatement(restatement, answer)

    def _ask(self, question: Question) -> Answer:
        assert self.advisor
        seconds = self.pack.game.episode_seconds
        try:
            return self.advisor(
                replace(question, episode=self.episodes, episode_seconds=seconds, occasion=self._frames)
            )
        except Exception as error:
            return Answer.failure(error)

    def _write(self, writes: Iterable[Write]) -> None:
        for memory, fields in writes:
            self.memory[memory.name] = (
                memory.empty if fields is None else memory.written(self.memory[memory.name], fields)
            )

    def _answer(self, request: Request, frame: Frame) -> list[Frame]:
        key = request.kind, request.key
        if key in self._answered:
            earlier = self._answered[key]
            return [request.render(*earlier)] if earlier else self._fallback_frames(frame)
        if len(self._answered) >= MAX_ANSWERED:
            del self._answered[next(iter(self._answered))]
        self._answered[key] = None
        self.memory.update(self.planted)
        decision = Decision(request.kind, values=self._values(MAX_STEPS))
        if request.kind in self.pack.guarded:
            keep_untouched(decision.values)
        decision.restated = tuple(self._restater.bearing) if self._restater else ()
        if not (plan := self.pack.decisions.get(request.kind)):
            decision.error = f"the pack has no `{request.kind}` under `decide`"
            return self._fall_back(decision, frame, request)
        try:
            decide(decision, plan, request, self._consult if self.advisor and plan.bounds else None)
            self._write(decision.writes)
        except Exception as error:
            decision.error = self._describe(error)
            return self._fall_back(decision, frame, request)
        assert decision.winner
        self._answered[key] = decision.winner.value, decision.reply
        self._record(decision)
        return [decision.frame]

    def _consult(self, decision: Decision, request: Request) -> Advice | None:
        assert self.advisor and decision.plan and decision.plan.bounds and decision.ruling
        consultation = Consultation(
            decision.plan, decision.plan.bounds, request, decision.values, decision.ruling
        )
        try:
            return consultation.run(self._ask, outcome_of(decision))
        except Exception as error:
            self._warn(f"the advisor was not asked, as its bounds failed: {self._describe(error)}")
            return None

    def _fallback_frames(self, frame: Frame) -> list[Frame]:
        fallback = self.player and self.player.fallback(frame)
        return [fallback[1]] if fallback else []

    def _fall_back(self, decision: Decision, frame: Frame, request: Request | None = None) -> list[Frame]:
        if not (fallback := self.player and self.player.fallback(frame)):
            return []
        decision.kind, decision.frame = fallback
        decision.choice, decision.source = FALLBACK, "fallback"
        decision.winner, decision.writes = None, ()
        if request and request.kind in self.pack.guarded:
            self._keep_to_nevers(decision, request)
        self.fallbacks += not self._is_catching_up
        self._warn(f"played the fallback for `{decision.kind}`: {decision.error}")
        self._record(decision)
        return [decision.frame]

    def _keep_to_nevers(self, decision: Decision, request: Request) -> None:
        plan = decision.plan = self.pack.guarded[request.kind]
        decision.facts, decision.turn = request.facts, request.turn
        try:
            screening = screen_fallback(plan, request, decision.values, decision.frame, decision.ruling)
            if screening.instead:
                decision.frame = request.render(screening.instead.value, {})
                self._answered[request.kind, request.key] = screening.instead.value, {}
        except Exception as error:
            self._warn(f"the fallback could not be held to the `never` rules: {self._describe(error)}")
            return
        decision.ruling = decision.ruling or screening.ruling
        decision.error += screening.note

    def _record(self, decision: Decision) -> None:
        for warning in never_warnings(decision.values) if self.pack.guarded else ():
            self._warn(warning)
        if self._moves:
            made = decision.kind, decision.choice, decision.rule, decision.reply, decision.frame
            decision.move = self._moves.note(*made)
        # A briefing is no move, so the pack's own is the one that was sent.
        if decision.move or self._host == "recording":
            decision.played_by = self._played_by
        self.decisions.append(decision)
        if self._log:
            self._log.decision(decision, self._changed_since(decision.values) if decision.writes else ())

    def _changed_since(self, values: Values) -> list[str]:
        return [name for name, contents in self.memory.items() if contents is not values[name]]

    def _describe(self, error: Exception) -> str:
        place = self.pack.linker.place_of(error.__traceback__)
        return f"{place}: {describe(error)}" if place else describe(error)

    def _warn(self, text: str) -> None:
        if text not in self._warned and len(self._warned) < MAX_WARNINGS:
            self._warned.add(text)
            if self._log:
                self._log.warning(text)
            if self._on_warning:
                self._on_warning(text)


def _seed_of(player: Player | None) -> str:
    return repr(player and player.situation())
