"""Compares and rounds numbers as the decimals that an author wrote. In floats, 3 * 0.1 is just over 0.3."""

import math
from collections.abc import Iterable, Sequence

# Half a billionth, so that a pack's own `abs(a - b) < 1e-9` still holds for equal numbers.
NOISE = 5e-10
_LARGEST_FRACTION = 2**52


def band(number: float) -> tuple[float, float]:
    """The least and the greatest value that are equal to it."""
    return (number - NOISE, number + NOISE) if abs(number) < _LARGEST_FRACTION else (number, number)


def same(one: float | None, other: float | None) -> bool:
    return one == other or (one is not None and other is not None and -NOISE <= one - other <= NOISE)


def same_items(one: Sequence[float | None] | None, other: Sequence[float | None] | None) -> bool:
    if one is None or other is None:
        return one is other
    return len(one) == len(other) and all(map(same, one, other))


def among(number: float | None, items: Iterable[float | None]) -> bool:
    if number is None:
        return None in items
    for item in items:  # noqa: SIM110, as `any` takes three times as long
        if item is not None and -NOISE <= number - item <= NOISE:
            return True
    return False


def floor(number: float) -> int:
    return math.floor(number + NOISE)


def ceil(number: float) -> int:
    return math.ceil(number - NOISE)


def nearest(number: float) -> int:
    """A half goes to the even number."""
    whole = round(number)
    return whole if abs(number - whole) < 0.5 - NOISE else round(math.floor(number) + 0.5)


def quotient(number: float, divisor: float) -> float:
    times, rest = divmod(number, divisor)
    return times + 1 if -NOISE <= rest - divisor <= NOISE else times


def remainder(number: float, divisor: float) -> float:
    rest = number % divisor
    return 0.0 if -NOISE <= rest - divisor <= NOISE else rest


def power(base: float, exponent: float) -> float:
    """`x >= 0` must be enough to guard a root."""
    return math.pow(0 if -NOISE <= base < 0 else base, exponent)
