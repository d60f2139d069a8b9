"""HTTP's `Retry-After` header, for a game's server and a model's alike."""

import math
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time


def seconds_to_wait(header: str) -> float | None:
    """It holds seconds or a date. None if it holds neither."""
    with suppress(ValueError):
        if math.isfinite(seconds := float(header)):
            return max(0.0, seconds)
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time())
    return None
