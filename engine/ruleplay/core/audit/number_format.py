"""Writes numbers with the digits that a comparison turned on, and no more."""

import math
from collections.abc import Iterable
from decimal import Decimal

from ruleplay.core.language.runtime import rounded

USUAL_DECIMALS = 3
_NOISE = 1e-10


def decimals_for(gaps: Iterable[object]) -> int:
    """Enough to keep apart any two numbers that differ by one of these."""
    sizes = [abs(gap) for gap in gaps if isinstance(gap, float) and 0 < abs(gap) < 1]
    return max(USUAL_DECIMALS, math.ceil(-math.log10(min(sizes) / 2))) if sizes else USUAL_DECIMALS


def faithful(number: float, decimals: int = USUAL_DECIMALS) -> str:
    """Nor does a number pass for a round one, such as 0.4999 for 0.5."""
    if not math.isfinite(number):
        return str(number)
    while abs(number) >= 0.1 and _NOISE < abs(number - round(number, 2)) < 0.5 * 10**-decimals:
        decimals += 1
    usual = rounded(number)
    if "e-" in usual and abs(number) > _NOISE:
        usual = f"{Decimal(usual):f}"
    if decimals <= USUAL_DECIMALS or abs(float(usual) - number) < 0.5 * 10**-decimals:
        return usual
    return repr(number) if decimals > 15 else f"{number:.{decimals}f}".rstrip("0").rstrip(".")
