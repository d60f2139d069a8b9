"""The shapes that several sections of a pack share: a member of a list, and a param."""

from typing import Any, Self

from pydantic import Field, model_validator

from ruleplay.core.loading.schema.values import (
    NEARLY_NUMBER,
    Codes,
    Id,
    Mistake,
    Name,
    Number,
    Spec,
    scalar,
)
from ruleplay.core.loading.yaml_reader import Text

NO_VALUE = "this param has no plain value", "give it a number, a boolean, a text or a list of them"
UNFIT_RANGE = "this `range` does not fit", "write [low, high], on a param that is a number"


class ListedSpec(Spec):
    """A member of a list that a later pack can replace, remove or go ahead of."""

    id: Id
    off: bool = Field(
        default=False, description="Remove the entry with this id from the pack that is extended"
    )
    before: Id | None = Field(default=None, description="Go ahead of the entry with this id")
    each: Codes = Field(default=[], description="NAME in LIST: try this once per item")
    when: Codes = Field(default=[], description="A condition, or a list of conditions that must all hold")


class ParamSpec(Spec):
    value: Any = None
    range: tuple[Number, Number] | None = Field(default=None, description="What `ruleplay tune` may try")
    step: Number | None = Field(default=None, gt=0)
    about: str = ""
    parts: dict[Name, "ParamSpec"] = Field(default={}, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _shorthand(cls, value: object) -> object:
        if not isinstance(value, dict):
            return {"value": value}
        about = value.get("about")
        is_described = isinstance(about, Text) and isinstance(scalar(about), str)
        if value.keys() & {"value", "range"} or (is_described and value.keys() <= {"about", "step"}):
            return value
        return {"parts": value}

    @property
    def is_amendment(self) -> bool:
        """It leaves the value to the pack that is extended."""
        return bool(self.model_fields_set) and not self.model_fields_set & {"value", "parts"}

    @model_validator(mode="after")
    def _plain_value(self) -> Self:
        if self.range and self.range[0] > self.range[1]:
            raise Mistake(*UNFIT_RANGE)
        if self.is_amendment:
            return self
        if self.parts:
            if not all(type(part.value) in (int, float) or part.is_amendment for part in self.parts.values()):
                raise Mistake(
                    "a map holds only numbers", "a single param is written {value: ..., range: ...}"
                )
            return self
        items = self.value if isinstance(self.value, list) else [self.value]
        if not all(isinstance(item, Text) for item in items):
            raise Mistake(*NO_VALUE)
        if any(not item.quoted and NEARLY_NUMBER.fullmatch(item) for item in items):
            raise Mistake("this is not quite a number", "write it as in 0.5 or 1000, or put a text in quotes")
        values = tuple(map(scalar, items))
        self.value = values if isinstance(self.value, list) else values[0]
        if self.range and type(self.value) not in (int, float):
            raise Mistake(*UNFIT_RANGE)
        return self
