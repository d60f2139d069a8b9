"""Turns frames into typed values: leniently, and only once where several seats hear the same."""

import marshal
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel, GetCoreSchemaHandler
from pydantic_core import CoreSchema

T = TypeVar("T")
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 64, 20_000


class Tolerant(BaseModel):
    """A field that has a default also takes it when the value given is unusable."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        # A wrap validator would do the same, at the cost of a Python call for every field.
        schema = handler(source)
        inner: Any = handler.resolve_ref_schema(schema)
        while "fields" not in inner:
            inner = inner["schema"]
        for field in inner["fields"].values():
            if field["schema"]["type"] == "default":
                field["schema"]["on_error"] = "default"
        return schema


def contents_of(value: Any) -> bytes | str:
    """Equal for values that are written alike, and several times as quick to make as their `repr`."""
    try:
        # Later versions also record which objects are shared.
        return marshal.dumps(value, 2)
    except ValueError:
        return repr(value)


def remembering(read: Callable[[Any], T]) -> Callable[[Any], T]:
    """Keeps the last few results of a pure function of a frame or its part. They must never be changed."""
    known: dict[bytes | str, T] = {}

    def remembered(given: Any) -> T:
        contents = contents_of(given)
        if (result := known.get(contents)) is None:
            result = read(given)
            if len(contents) <= _LONGEST_REMEMBERED:
                if len(known) >= _MOST_REMEMBERED:
                    known.clear()
                known[contents] = result
        return result

    return remembered
