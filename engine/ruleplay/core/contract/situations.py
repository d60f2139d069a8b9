"""The base of a game's situation and its parts."""

from functools import cache

from pydantic import BaseModel, ConfigDict


class SituationModel(BaseModel):
    """Its `repr` seeds a pack's random choices. It is what pydantic writes, in a third of the time."""

    model_config = ConfigDict(extra="forbid")

    def __repr__(self) -> str:
        return _layout(type(self)).format_map(vars(self))


@cache
def _layout(model: type[BaseModel]) -> str:
    fields = (f"{name}={{{name}!r}}" for name, field in model.model_fields.items() if field.repr)
    return f"{model.__name__}({', '.join(fields)})"
