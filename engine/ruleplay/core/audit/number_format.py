"""Writes numbers with the digits that a comparison turned on, and no more."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise

from ruleplay.core.language.decimals import NOISE
from ruleplay.core.language.runtime import rounded
from ruleplay.core.rules.rulebook import EPSILON

USUAL_DECIMALS, _MOST_DECIMALS = 3, 10


def decimals_for(gaps: Iterable[object]) -> int:
    """Enough to keep apart any two numbers that differ by one of these."""
    sizes = [abs(gap) for gap in gaps if isinstance(gap, float) and NOISE < abs(gap) < 1]
    return max(USUAL_DECIMALS, math.ceil(-math.log10(min(sizes) / 2))) if sizes else USUAL_DECIMALS


def decimals_for_scores(scores: Iterable[float]) -> int:
    """Enough to tell each from the next."""
    gaps = (abs(float(one - other)) for one, other in pairwise(scores))
    return decimals_for(gap for gap in gaps if gap > EPSILON)


def settled(number: float) -> float:
    """Equal numbers must not round apart, as the floats on either side of 0.1235 would."""
    return round(number, _MOST_DECIMALS)


def faithful(number: float, decimals: int = USUAL_DECIMALS) -> str:
    """Nor does a number pass for a round one, such as 0.4999 for 0.5."""
    if not math.isfinite(number):
        return str(number)
    number = settled(number)
    off_round = settled(abs(number - round(number, 2)))
    # The half counts too, so that a number that was written here is written the same again.
    while abs(number) >= 0.1 and NOISE < off_round <= settled(0.5 * 10**-decimals):
        decimals += 1
    usual = rounded(number)
    if "e-" in usual:
        usual = f"{Decimal(usual):f}"
    if decimals <= USUAL_DECIMALS or abs(float(usual) - number) < 0.5 * 10**-decimals:
        return usual
    return f"{number:.{decimals}f}".rstrip("0").rstrip(".")


def as_shown(number: float, decimals: int = USUAL_DECIMALS) -> float:
    """For a sum or a gap, which must agree with the numbers that stand beside it."""
    return float(faithful(number, decimals))


def shortened_scores(scores: Sequence[float]) -> list[float]:
    """For a log, with the fewest digits that are shown as the exact scores are. The first two are compared.

    A fixed count would round twice: 0.89653 is shown as 0.897, but 0.8965 as 0.896.
    """
    decimals = decimals_for_scores(scores[:2])
    shown = [faithful(score, decimals) for score in scores]
    for digits in range(decimals + 1, _MOST_DECIMALS + 1):
        short = [as_shown(score, digits) for score in scores]
        if (
            decimals_for_scores(short[:2]) == decimals
            and [faithful(each, decimals) for each in short] == shown
        ):
            return short
    return list(scores)


def rounds_to(exact: float | None, short: float | None, least_decimals: int) -> bool:
    """Whether `short` is the same number with fewer digits, but with at least so many."""
    if exact == short or exact is None or short is None:
        return exact == short
    decimals = max(least_decimals, len(f"{short:.{_MOST_DECIMALS}f}".rstrip("0").partition(".")[2]))
    return settled(abs(exact - short)) <= settled(0.5 * 10**-decimals)
