"""Keeps to a model server's limits by not calling it. Nothing here waits, and nothing is tried again."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import monotonic, time

PAUSE_WITH_NO_HINT = 5.0


class Allowance:
    def __init__(self, calls_a_minute: int | None = None, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._calls: deque[float] = deque(maxlen=calls_a_minute or 0)
        self._paused_until = -math.inf

    def take(self) -> str:
        """Count one call, or else say why it may not be made."""
        now = self._clock()
        if self._paused_until == math.inf:
            return "the spending limit is reached, so the model is no longer asked"
        if now < self._paused_until:
            return "the server asked for a pause, which is not over"
        if self._calls and len(self._calls) == self._calls.maxlen and now - self._calls[0] <= 60:
            return f"the limit of {self._calls.maxlen} calls a minute is reached"
        self._calls.append(now)
        return ""

    def heed(self, status: int, headers: Mapping[str, str], code: object = None) -> None:
        """Learn from a refusal. `code` is the one in its body, and the headers' names are in lower case."""
        if headers.get("x-softmax-llm-error-category") == "spend_limit" or code == "insufficient_quota":
            self._paused_until = math.inf
        elif status == 429 or "retry-after" in headers:
            pause = _seconds(headers.get("retry-after", ""))
            self._paused_until = max(self._paused_until, self._clock() + pause)


def _seconds(retry_after: str) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        if math.isfinite(seconds := float(retry_after)):
            return seconds
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time()
    return PAUSE_WITH_NO_HINT
