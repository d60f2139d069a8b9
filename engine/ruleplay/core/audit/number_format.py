"""Writes numbers with the digits that a comparison turned on, and no more."""

import math
from collections.abc import Iterable
from decimal import Decimal

from ruleplay.core.language.decimals import NOISE
from ruleplay.core.language.runtime import rounded

USUAL_DECIMALS = 3


def decimals_for(gaps: Iterable[object]) -> int:
    """Enough to keep apart any two numbers that differ by one of these."""
    sizes = [abs(gap) for gap in gaps if isinstance(gap, float) and NOISE < abs(gap) < 1]
    return max(USUAL_DECIMALS, math.ceil(-math.log10(min(sizes) / 2))) if sizes else USUAL_DECIMALS


def settled(number: float) -> float:
    """Equal numbers must not round apart, as the floats on either side of 0.1235 would."""
    return round(number, 10)


def faithful(number: float, decimals: int = USUAL_DECIMALS) -> str:
    """Nor does a number pass for a round one, such as 0.4999 for 0.5."""
    if not math.isfinite(number):
        return str(number)
    number = settled(number)
    while abs(number) >= 0.1 and NOISE < abs(number - round(number, 2)) < 0.5 * 10**-decimals:
        decimals += 1
    usual = rounded(number)
    if "e-" in usual:
        usual = f"{Decimal(usual):f}"
    if decimals <= USUAL_DECIMALS or abs(float(usual) - number) < 0.5 * 10**-decimals:
        return usual
    return f"{number:.{decimals}f}".rstrip("0").rstrip(".")
