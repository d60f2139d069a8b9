"""What a game uses to read frames: lenient models, a cache for them, and what shows where a frame stands."""

import marshal
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, GetCoreSchemaHandler
from pydantic_core import CoreSchema

Frame = dict[str, Any]
T = TypeVar("T")
_MOST_CACHED, _LONGEST_CACHED = 64, 20_000


@dataclass(slots=True)
class Landmark:
    """What one frame shows of which game it belongs to."""

    turn: int | None = None
    lasting: Mapping[str, object] = field(default_factory=dict)
    """What never changes within a game, such as our seat."""
    greeting: bool = False
    """A server sends it as a seat connects, or connects again."""
    topic: Hashable = None
    says: object = None
    """Within one turn of a game, frames on one topic all say the same."""
    opens: bool = False
    """Play starts with it."""
    generic: bool = False
    """Every game opens with this very frame, so hearing it again does not show that the game is the same."""
    closes: bool = False
    """No turn follows this one."""

    def conflicts_with(self, lasting: Mapping[str, object]) -> bool:
        return any(lasting.get(name, value) != value for name, value in self.lasting.items())


def whole_number(value: object) -> int | None:
    return value if type(value) is int else None


class Tolerant(BaseModel):
    """A field that has a default also takes it when the value given is unusable."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        # A wrap validator would do the same, at the cost of a Python call for every field.
        schema = handler(source)
        inner: Any = handler.resolve_ref_schema(schema)
        while "fields" not in inner:
            inner = inner["schema"]
        for each in inner["fields"].values():
            if each["schema"]["type"] == "default":
                each["schema"]["on_error"] = "default"
        return schema


def contents_of(value: Any) -> bytes | str:
    """Equal for values that are written alike, and several times as quick to make as their `repr`."""
    try:
        # Later versions also record which objects are shared.
        return marshal.dumps(value, 2)
    except ValueError:
        return repr(value)


def remembering(read: Callable[[Any], T]) -> Callable[[Any], T]:
    """Caches the last few results of a pure function of a frame or its part. They must never be changed."""
    known: dict[bytes | str, T] = {}

    def cached(given: Any) -> T:
        contents = contents_of(given)
        if (result := known.get(contents)) is None:
            result = read(given)
            if len(contents) <= _LONGEST_CACHED:
                if len(known) >= _MOST_CACHED:
                    known.clear()
                known[contents] = result
        return result

    return cached
