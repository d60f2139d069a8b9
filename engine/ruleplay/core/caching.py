"""A cache for what is made from texts of very different lengths."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

V = TypeVar("V")
# What an entry costs however short its text is, in characters.
_OVERHEAD = 10


class SizedCache(Generic[V]):
    """Drops the least recently used once the sizes pass a limit. Values are shared, so never change one."""

    def __init__(self, limit: int) -> None:
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._limit, self._size, self._lock = limit, 0, Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def get_or_make(self, arguments: tuple[Hashable, ...], size: int, make: Callable[..., V]) -> V:
        """`make(*arguments)`. They are the whole key, so `make` must depend on nothing else."""
        if (value := self.get(arguments)) is None:
            self.put(arguments, value := make(*arguments), size)
        return value

    def put(self, key: Hashable, value: V, size: int) -> None:
        size += _OVERHEAD
        with self._lock:
            if size <= self._limit and key not in self._entries:
                self._entries[key] = value, size
                self._size += size
                while self._size > self._limit:
                    self._size -= self._entries.popitem(last=False)[1][1]
