"""Holds an advisor to the clock: whatever its code does, the rules' move goes out in time."""

import math
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace
from time import monotonic

from ruleplay.core.advice import Advisor, Answer, Question
from ruleplay.core.contract.game import Frame
from ruleplay.core.pack import Pack
from ruleplay.process.threads import in_background

# The rest of a window is left for screening the answer, and for the reply's way to the server.
WINDOW_SHARE = 0.8
RESERVE_SECONDS = 0.4
SHORTEST_WAIT = 0.05
MAX_UNFINISHED_CALLS = 8
MAX_WARNINGS = 10
_GLANCE_SECONDS = 0.02
LATE = "no answer came in time"
NO_QUESTION = "no move led to a question for the model, so the rules played alone"


def last_moment(arrived: float, window: float) -> float:
    """When waiting must end, for a request that arrived at this time of the monotonic clock."""
    return arrived + window * WINDOW_SHARE - RESERVE_SECONDS


def stated_window(frame: Frame) -> float:
    """A server may shorten any request's window, even in a game whose frames don't usually give one."""
    window = frame.get("timeout_s")
    return window if isinstance(window, int | float) and 0 < window < 1e9 else math.inf


def would_ask(pack: Pack) -> bool:
    return bool(pack.restating) or any(plan.bounds for plan in pack.decisions.values())


class TimedAdvisor:
    """`load` makes the advisor. It runs beside the game, as importing a client can outlast a window."""

    def __init__(self, load: Callable[[], Advisor], warn: Callable[[str], None] | None = None) -> None:
        self.needed_by: Callable[[], float] = lambda: math.inf
        """When the frames that queue behind the one in hand need the seat."""
        self.was_asked = False
        self._arrived: float | None = None
        self._window = math.inf
        self._occasion, self._first_asked = (0, 0), 0.0
        self._load, self._on_warning = load, warn
        self._loading: Future[Advisor] | None = None
        self._unfinished: list[Future[Answer]] = []
        self._episode, self._spent = 0, 0.0
        self._warned: set[str] = set()

    def warm_up(self) -> Future[Advisor]:
        # Not a daemon: an interpreter that exits in the middle of an import can abort.
        self._loading = self._loading or in_background(self._load, daemon=False)
        return self._loading

    def for_another_seat(self) -> "TimedAdvisor":
        """The same model, on a clock of its own."""
        other = TimedAdvisor(self._load, self._on_warning)
        other._loading, other._warned = self.warm_up(), self._warned
        return other

    def time_from(self, frame: Frame, arrived: float) -> None:
        """The next questions are about this frame, whose window has been running since it arrived."""
        self._arrived, self._window = arrived, stated_window(frame)

    def __call__(self, question: Question) -> Answer:
        self.was_asked = True
        if question.episode != self._episode:
            self._episode, self._spent = question.episode, 0.0
        start = monotonic()
        if not question.occasion or (question.episode, question.occasion) != self._occasion:
            self._occasion, self._first_asked = (question.episode, question.occasion), start
        answer = self._answer(question, start)
        self._spent += monotonic() - start
        self.report(answer.error)
        return answer

    def report(self, cause: str) -> None:
        """Warn of each cause of going unadvised once."""
        if cause and cause not in self._warned and len(self._warned) < MAX_WARNINGS:
            self._warned.add(cause)
            if self._on_warning:
                self._on_warning(f"playing the rules' move without the advisor: {cause}")

    def serves(self, pack: Pack) -> bool:
        """False, with a warning, for a pack that would never ask."""
        if not (asks := would_ask(pack)):
            self.report(f"no decision in {pack.name} has `advisor:` bounds, so the model is never asked")
        return asks

    def _answer(self, question: Question, start: float) -> Answer:
        budget = question.episode_seconds - self._spent
        if budget < SHORTEST_WAIT:
            return Answer(error=f"this episode's {question.episode_seconds:g} s of waiting are used up")
        window = min(question.window, self._window)
        window_end = min(last_moment(self._arrived or self._first_asked, window), self.needed_by())
        if window_end - start < SHORTEST_WAIT:
            return Answer(error="the request's window left no time to ask", put_off=True)
        self._unfinished = [call for call in self._unfinished if not call.done()]
        if len(self._unfinished) >= MAX_UNFINISHED_CALLS:
            return Answer(error=f"{MAX_UNFINISHED_CALLS} earlier calls have still not ended", put_off=True)

        deadline = min(window_end, start + min(budget, question.seconds))
        loading = self.warm_up()
        call = in_background(lambda: _ask(loading.result(), question, deadline))
        while not call.done() and (left := min(deadline, self.needed_by()) - monotonic()) > 0:
            wait([call], min(left, _GLANCE_SECONDS))
        if not call.done():
            self._unfinished.append(call)
            return (
                Answer(error=LATE)
                if loading.done()
                else Answer(error="its client was still loading", put_off=True)
            )
        return Answer.failure(error) if (error := call.exception()) else call.result()


def _ask(advisor: Advisor, question: Question, deadline: float) -> Answer:
    left = deadline - monotonic()
    return advisor(replace(question, seconds=left)) if left > 0 else Answer(error=LATE)
