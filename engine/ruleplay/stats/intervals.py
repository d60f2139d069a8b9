"""95% intervals from running sums. The episode is the unit, as what happens within one is not independent."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, hypot, inf, lcm, log2, sqrt
from statistics import NormalDist
from typing import Literal

from ruleplay.stats import sample_size, sequential
from ruleplay.stats.few_changes import Changes, added_error

ALPHA = 0.05
# Sums are kept as whole numbers of this unit. So they are exact, and no spread comes out as exactly none.
_UNIT = 10**12
_TERMS = range(4)

Verdict = Literal["better", "worse", "same", "unclear"]


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    ci95: tuple[float, float] | None
    """None until there are two episodes, or a few more if play may stop at any."""


@dataclass(frozen=True, slots=True)
class Difference(Estimate):
    verdict: Verdict
    differing: int
    """The episodes in which the two packs fared differently."""
    at_most: float = inf
    """The widest gap, either way, that the verdict's own interval leaves open."""
    more_needed: int | None = None
    """For an unclear verdict: about how many more episodes would show this gap, if it is the true one."""


class Measure:
    """A ratio of hits to tries for one pack, paired episode by episode with the baseline's.

    With `stoppable`, its intervals hold however the results decide when play stops.
    """

    def __init__(self, stoppable: bool = False) -> None:
        self._stoppable = stoppable
        self._episodes = self._tried = self._paired = self._differing = 0
        self._losses, self._gains = Changes(), Changes()
        self._sums = [0 for _ in _TERMS]
        self._products = dict.fromkeys(product(_TERMS, _TERMS), 0)

    def add(self, own: tuple[float, float], baseline: tuple[float, float]) -> None:
        terms = [round(term * _UNIT) for term in (*own, *baseline)]
        self._episodes += 1
        self._tried += terms[1] > 0
        self._paired += terms[1] > 0 or terms[3] > 0
        self._differing += terms[:2] != terms[2:]
        more_hits, more_misses = terms[0] - terms[2], (terms[1] - terms[0]) - (terms[3] - terms[2])
        self._gains.add(max(more_hits, -more_misses))
        self._losses.add(max(-more_hits, more_misses))
        self._sums = [total + term for total, term in zip(self._sums, terms, strict=True)]
        for row, column in self._products:
            self._products[row, column] += terms[row] * terms[column]

    @property
    def differing(self) -> int:
        return self._differing

    @property
    def value(self) -> float | None:
        hits, tries = self._sums[:2]
        return hits / tries if tries else None

    @property
    def spread(self) -> float:
        """The standard deviation between episodes."""
        episodes = self._tried
        return self._error([*self._slopes(0), 0, 0], episodes) * sqrt(episodes) if episodes > 1 else 0.0

    def mean(self, seen: tuple[float, float]) -> Estimate | None:
        """Student's interval. `seen` is the range of what any seat got."""
        if (value := self.value) is None or self._too_few(self._tried):
            return None if value is None else Estimate(value, None)
        error = self._error([*self._slopes(0), 0, 0], self._tried)
        return Estimate(value, self._interval(value, error, self._tried, seen, seen[1] - seen[0]))

    def share(self) -> Estimate | None:
        """Wilson's interval, for as many independent tries as would give the episodes' spread."""
        if (value := self.value) is None or self._too_few(self._tried):
            return None if value is None else Estimate(value, None)
        error = self._error([*self._slopes(0), 0, 0], self._tried)
        tries = value * (1 - value) / error**2 if error else self._tried
        if (counted := self._sums[1] / _UNIT) > self._tried:
            # A few episodes can agree by luck, which must not count as more tries than were made.
            tries = min(tries, counted)
        pull = (sequential.critical if self._stoppable else _critical)(ALPHA, self._tried) ** 2 / tries
        centre, reach = value + pull / 2, sqrt(pull * value * (1 - value) + pull**2 / 4)
        low, high = (centre - reach) / (1 + pull), (centre + reach) / (1 + pull)
        if self._stoppable:
            # Wilson's is too short on the near side of a rare event.
            lowest, highest = self._interval(value, 0, self._tried, (0, 1), 1)
            low, high = min(low, lowest), max(high, highest)
        return Estimate(value, (max(0.0, min(low, value)), min(1.0, max(high, value))))

    def difference(
        self, seen: tuple[float, float], comparisons: int = 1, direction: int = 1, *, jointly: bool = False
    ) -> Difference | None:
        """How far above the baseline. `direction` is -1 if less is better.

        The verdict shares the 5% risk among all the comparisons made. With `jointly`, the interval does too.
        """
        hits, tries, their_hits, their_tries = self._sums
        if not (tries and their_tries):
            return None
        value = float(Fraction(hits, tries) - Fraction(their_hits, their_tries))
        verdict: Verdict = "unclear" if self._differing else "same"
        risk, span = ALPHA / comparisons, seen[1] - seen[0]
        if self._too_few(episodes := self._paired, risk):
            return Difference(value, None, verdict, self._differing)
        error = self._error([*self._slopes(0), *(-slope for slope in self._slopes(2))], episodes)
        low, high = self._gap_interval(value, error, span, risk)
        more_needed = None
        if low > 0 or high < 0:
            verdict = "better" if direction * value > 0 else "worse"
        elif value:
            more_needed = self._more_needed(value, error, span, risk)
        interval = (low, high) if jointly else self._gap_interval(value, error, span, ALPHA)
        return Difference(value, interval, verdict, self._differing, max(-low, high), more_needed)

    def _gap_interval(self, value: float, error: float, span: float, risk: float) -> tuple[float, float]:
        episodes = self._paired
        if self._stoppable or not error:
            low, high = self._interval(value, error, episodes, (-span, span), span, risk)
        else:
            # A handful of changes say little of how large the next may be.
            least = span / episodes if self._differing < _least_differing(ALPHA) else 0.0
            below, above = (hypot(error, added) for added in self._added_errors(least))
            low, high = value - _critical(risk, episodes) * below, value + _critical(risk, episodes) * above
        return (low, high) if self._differing >= _least_differing(risk) else (min(low, 0.0), max(high, 0.0))

    def _added_errors(self, least: float = 0.0) -> tuple[float, float]:
        """What the lower end of a gap's interval adds to the standard error, and what the upper end does."""
        tries, share = (self._sums[1] + self._sums[3]) / 2, self._differing / self._paired
        loss, gain = self._losses.size_beside(self._gains), self._gains.size_beside(self._losses)
        return added_error(max(least, loss / tries), share), added_error(max(least, gain / tries), share)

    def _more_needed(self, value: float, error: float, span: float, risk: float) -> int | None:
        added, normal = self._added_errors()[value < 0], NormalDist().inv_cdf(1 - risk / 2)

        def reach(total: int) -> float:
            growth = total / self._episodes
            episodes, error_then = round(self._paired * growth), error / sqrt(growth)
            if self._stoppable:
                return sequential.reach(risk, episodes, error_then, span)
            # Near enough to Student's t, which is slow to find.
            return (normal + (normal**3 + normal) / (4 * episodes)) * hypot(error_then, added / growth)

        return sample_size.more_needed(
            self._episodes, value, error, self._differing, _least_differing(risk), reach
        )

    def _too_few(self, episodes: int, risk: float = ALPHA) -> bool:
        return episodes < 2 or (self._stoppable and sequential.critical(risk, episodes) == inf)

    def _interval(
        self,
        value: float,
        error: float,
        episodes: int,
        limits: tuple[float, float],
        span: float,
        risk: float = ALPHA,
    ) -> tuple[float, float]:
        if not self._stoppable:
            return _interval(value, error, episodes, limits, risk)
        reach = sequential.reach(risk, episodes, error, span)
        return value - reach, value + reach

    def _slopes(self, start: int) -> tuple[Fraction, Fraction]:
        """How a ratio moves with one episode's hits, and with its tries."""
        hits, tries = self._sums[start : start + 2]
        return Fraction(1, tries), Fraction(-hits, tries**2)

    def _error(self, slopes: Sequence[Fraction | int], episodes: int) -> float:
        """The standard error by the delta method. With one try an episode, it is the usual one."""
        scale = lcm(*(slope.denominator for slope in slopes))
        whole = [slope.numerator * (scale // slope.denominator) for slope in slopes]
        squares = sum(whole[row] * whole[column] * total for (row, column), total in self._products.items())
        return sqrt(squares * episodes / (scale**2 * (episodes - 1)))


def _least_differing(risk: float) -> int:
    """So many episodes must differ for a verdict, as fewer may all point one way by luck."""
    return ceil(log2(2 / risk))


def _interval(
    value: float, error: float, episodes: int, limits: tuple[float, float], risk: float = ALPHA
) -> tuple[float, float]:
    if error:
        reach = _critical(risk, episodes) * error
        return value - reach, value + reach
    # Every episode came out alike, yet this share of them could come out otherwise and have been missed.
    unseen = 1 - (risk / 2) ** (1 / episodes)
    return value + unseen * (limits[0] - value), value + unseen * (limits[1] - value)


@lru_cache(maxsize=128)
def _critical(risk: float, episodes: int) -> float:
    """The value of Student's t that is passed, one way or the other, with this risk."""
    # Imported late, as workers and `--help` have no use for it.
    from mpmath import betainc, exp, findroot, log

    freedom = episodes - 1

    def excess(log_t: float) -> object:
        tails = betainc(freedom / 2, 0.5, 0, freedom / (freedom + exp(2 * log_t)), regularized=True)
        return log(tails / risk)

    # Between logarithms the curve is nearly straight, even for two episodes.
    return float(exp(findroot(excess, log(NormalDist().inv_cdf(1 - risk / 2)))))
