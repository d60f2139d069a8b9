"""What a seat has seen of each subject of a belief. Like a memory, a write makes a new value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isfinite, log
from statistics import fmean
from typing import Any

from ruleplay.core.language.runtime import OverBudgetError
from ruleplay.core.rules.memory import MAX_KEYS, Fields

Subject = tuple[Any, ...]
"""A value for each name of the belief's `each`."""
# One slip must not rule a kind out for good, and what no kind would do must change nothing.
LEAST_SHARE = 1e-9


@dataclass(frozen=True, slots=True)
class Observations:
    log_chances: Mapping[str, float] = field(default_factory=dict)
    """How likely each kind was to do all that has been seen."""
    seen: int = 0
    telling: Mapping[str, tuple[float, str]] = field(default_factory=dict)
    """For each kind, the evidence most in its favour: the log-odds over the average kind, and the words."""
    planted: Mapping[str, float] | None = None
    """The chances that an example sets."""


BySubject = Mapping[Subject, Observations]


@dataclass(frozen=True, slots=True)
class Belief:
    name: str
    kinds: tuple[str, ...]

    @property
    def empty(self) -> BySubject:
        return {}

    def written(self, contents: BySubject, given: Fields) -> BySubject:
        subject, chances = given["subject"], given["chances"]
        if None in chances or not (most := max(chances)):
            return contents
        if len(contents) >= MAX_KEYS and subject not in contents:
            raise OverBudgetError(f"a belief may have at most {MAX_KEYS:,} keys")
        shares = [max(chance / most, LEAST_SHARE) for chance in chances]
        old, average = contents.get(subject) or Observations(), fmean(shares)
        log_chances, telling = {}, dict(old.telling)
        for kind, share in zip(self.kinds, shares, strict=True):
            log_chances[kind] = old.log_chances.get(kind, 0) + log(share)
            if (weight := log(share / average)) > LEAST_SHARE and weight >= telling.get(kind, (0,))[0]:
                telling[kind] = weight, given["words"]
        return {**contents, subject: Observations(log_chances, old.seen + 1, telling)}


def checked(number: float | None, what: str, most: float = float("inf")) -> float | None:
    """Compiled code calls this, so that a failure names the line of the pack."""
    if number is not None and not (isfinite(number) and 0 <= number <= most):
        raise ValueError(f"{what} is {number:g}, but must be 0 {'to 1' if most == 1 else 'or more'}")
    return number
