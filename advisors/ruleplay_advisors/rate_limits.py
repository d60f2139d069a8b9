"""Keeps to a model server's limits by not calling it. Nothing here waits, and nothing is tried again."""

import math
from collections import deque
from collections.abc import Callable
from time import monotonic

from ruleplay.process.retry_after import seconds_to_wait
from ruleplay_advisors.refusals import Refusal

PAUSE_WITH_NO_HINT = 5.0
MAX_REJECTIONS_IN_A_ROW = 3


class RateLimits:
    def __init__(self, calls_a_minute: int | None = None, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._calls: deque[float] = deque(maxlen=calls_a_minute or 0)
        self._paused_until, self._pause = -math.inf, ""
        # A server that has never answered gets only one try.
        self._rejections = MAX_REJECTIONS_IN_A_ROW - 1
        self.ended = ""
        """Why the model is no longer asked."""

    def barred(self) -> str:
        """Why no call may be made now."""
        now = self._clock()
        if self.ended:
            return self.ended
        if now < self._paused_until:
            return self._pause
        if self._calls and len(self._calls) == self._calls.maxlen and now - self._calls[0] <= 60:
            return f"the limit of {self._calls.maxlen} calls a minute is reached"
        return ""

    def pause_left(self) -> float:
        """The seconds until the server will take a call again, which may be never."""
        return math.inf if self.ended else max(0.0, self._paused_until - self._clock())

    def take(self) -> str:
        """Count one call, or else say why it may not be made."""
        if not (cause := self.barred()):
            self._calls.append(self._clock())
        return cause

    def answered(self) -> None:
        self._rejections = 0

    def heed(self, refusal: Refusal, cause: str) -> None:
        """Learn from a refusal, which the user is told of as `cause`."""
        self._rejections += refusal.malformed and not refusal.passing
        if refusal.final or self._rejections >= MAX_REJECTIONS_IN_A_ROW:
            self.ended = self.ended or f"{cause}; the model is no longer asked"
        elif refusal.status == 429 or "retry-after" in refusal.headers:
            asked = seconds_to_wait(refusal.headers.get("retry-after", ""))
            pause = PAUSE_WITH_NO_HINT if asked is None else asked
            self._paused_until = max(self._paused_until, self._clock() + pause)
            self._pause = f"{cause}; the model is not asked until the pause is over"
