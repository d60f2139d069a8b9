"""How a game declares what its rules may see. `ruleplay facts` prints the same declarations.

A record is a dataclass. Its fields and properties that carry a `Fact` are facts:

    @dataclass(frozen=True)
    class Me:
        role: Annotated[Literal["honest", "saboteur"], Fact("Our side", example="honest")]

        @cached_property
        def lead(self) -> Annotated[int, Fact("Our points less the best opponent's", example=-3)]: ...

A fact is a bool, number, str, Literal of texts, record, tuple[X, ...] or Mapping[K, V], and may be None.
A record is never changed. Those built for every frame have `unsafe_hash`, as `frozen` slows building them.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        """Without the lock that Python 3.11 takes, which costs more than most facts do."""

        def __get__(self, record, owner=None):
            if record is None:
                return self
            value = record.__dict__[self.attrname] = self.func(record)
            return value


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    meaning: str
    example: object = None


@dataclass(frozen=True, slots=True)
class Function:
    """A pure, annotated function that packs may call. Its docstring is what `ruleplay facts` shows."""

    call: Callable[..., Any]
    # About 20 steps to the microsecond, at its slowest. It bounds how often one decision may call it.
    steps: int = 100
