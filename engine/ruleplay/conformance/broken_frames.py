"""Frames with one field missing or wrong, as a server's next version might send them."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from ruleplay.conformance.sample_game import TapedSeat
from ruleplay.core.contract.game import Frame
from ruleplay.core.pack import Pack

Route = tuple[str | int, ...]
_MISSING = object()
_WRONG: tuple[object, ...] = (_MISSING, None, "junk", -1, 0.5, 10**30, [], [None], [[]], {}, {"junk": []})
_DEEPEST = 3


class Breakage(NamedTuple):
    route: Route
    value: object

    def __str__(self) -> str:
        place = ".".join(map(str, self.route))
        return f"`{place}` missing" if self.value is _MISSING else f"`{place}` set to {self.value!r}"

    @property
    def keeps_its_kind(self) -> bool:
        """A frame that loses its type or a whole field may rightly be taken for one that asks nothing."""
        return self.route != ("type",) and (len(self.route) > 1 or self.value not in (_MISSING, None))

    def of(self, holder: Any, depth: int = 0) -> Any:
        copy, step = holder.copy(), self.route[depth]
        if depth + 1 < len(self.route):
            copy[step] = self.of(holder[step], depth + 1)
        elif self.value is _MISSING:
            del copy[step]
        else:
            copy[step] = self.value
        return copy


def breakages(frame: Frame) -> list[Breakage]:
    return [Breakage(route, value) for route in _routes(frame, ()) for value in _WRONG]


def _routes(holder: object, route: Route) -> Iterator[Route]:
    """To every field, and to the first item of every list."""
    if isinstance(holder, dict | list) and holder and len(route) < _DEEPEST:
        for step in holder if isinstance(holder, dict) else [0]:
            yield (*route, step)
            yield from _routes(holder[step], (*route, step))


class GarbledSeat(TapedSeat):
    """Each of its requests is broken somewhere, but still holds what the fallback needs to be legal."""

    def __init__(self, pack: Pack, seed: int) -> None:
        super().__init__(pack)
        self.broken: list[Breakage] = []
        self._dice = Random(seed)

    def receive(self, frame: Frame) -> list[Frame]:
        if self.player and (legal := self.player.fallback(frame)):
            ways = [each for each in breakages(frame) if each.keeps_its_kind]
            for way in self._dice.sample(ways, len(ways)):
                if self.player.fallback(way.of(frame)) == legal:
                    self.broken.append(way)
                    return super().receive(way.of(frame))
        return super().receive(frame)
