"""How many more episodes an unclear verdict needs, if the measured gap is the true one."""

from collections.abc import Callable
from math import sqrt
from statistics import NormalDist

# The answer allows for this many standard deviations of bad luck, so it is enough about 4 times in 5.
_BAD_LUCK = NormalDist().inv_cdf(0.8)
# Fewer say too little about the spread.
_LEAST_EPISODES = 10
_ROUND_NUMBERS = [
    digits * 10**zeros for zeros in range(7) for digits in (10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90)
]


def more_needed(
    episodes: int,
    gap: float,
    error: float,
    differing: int,
    least_differing: int,
    reach: Callable[[int], float],
) -> int | None:
    """`reach` gives how far the interval would reach towards zero after so many episodes in all.

    The episodes that were played still count, so only the new ones bring luck.
    """
    if episodes < _LEAST_EPISODES:
        return None
    spread, share = error * sqrt(episodes), differing / episodes

    def is_enough(more: int) -> bool:
        total, bad_luck = episodes + more, _BAD_LUCK * sqrt(more)
        will_differ = share * total - bad_luck * sqrt(share * (1 - share))
        return round(will_differ) >= least_differing and abs(gap) - bad_luck * spread / total > reach(total)

    return next(filter(is_enough, _ROUND_NUMBERS), None)
