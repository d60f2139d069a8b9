"""Plays many games side by side, by packing one whole number from each into the lanes of a big integer.

Adding two packed integers adds every lane, and so does multiplying one by a plain number. A *mask* holds 0
or 1 in each lane, so `&`, `|` and `^` are its logic and `mask * 3` pays three points where it holds. With one
lane, packed integers are ordinary ones: that is how the judge and the forecast share their mechanics.

It is as fast as NumPy at this size, and spares a seat NumPy's start-up time and memory.
"""

from collections.abc import Iterable


class Lanes:
    def __init__(self, count: int, lane_bytes: int) -> None:
        self.count = count
        self._bytes = lane_bytes
        self._sign = 8 * lane_bytes - 1
        self.all = self.pack([1] * count)
        self._signs = self.all << self._sign
        self._full = (1 << self._sign) - 1

    def pack(self, values: Iterable[int]) -> int:
        return int.from_bytes(b"".join([value.to_bytes(self._bytes) for value in values]))

    def at_least(self, left: int, right: int) -> int:
        """The mask of the lanes where left >= right."""
        return ((left - right + self._signs) >> self._sign) & self.all

    def keep(self, values: int, mask: int) -> int:
        """Zero outside the mask. No value may be negative."""
        return values & (mask * self._full)

    def not_below_zero(self, values: int) -> int:
        return self.keep(values + self._signs, self.at_least(values, 0))

    def share(self, mask: int) -> float:
        return mask.bit_count() / self.count

    def mean(self, values: int) -> float:
        """No value may be negative, and their sum must fit in a lane."""
        # Casting out nines: a number and the sum of its digits leave the same remainder.
        return values % (2 * self._full + 1) / self.count


ONE_GAME = Lanes(1, 32)
