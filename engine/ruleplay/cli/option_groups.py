"""Lets a command take a dataclass of options as one parameter. Typer sees the fields in its place."""

from collections.abc import Callable
from dataclasses import is_dataclass
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args, get_origin


class Without:
    """`Annotated[Group, Without("field")]` offers all of a group's options but that one."""

    def __init__(self, *fields: str) -> None:
        self.fields = fields


def with_groups_expanded(command: Callable[..., None]) -> Callable[..., None]:
    groups: dict[str, tuple[type, list[str]]] = {}
    flat: list[Parameter] = []
    for name, parameter in signature(command).parameters.items():
        hint = parameter.annotation
        group, *marks = get_args(hint) if get_origin(hint) is Annotated else [hint]
        if isinstance(group, type) and is_dataclass(group):
            left_out = [field for mark in marks for field in mark.fields]
            fields = [each for each in signature(group).parameters.values() if each.name not in left_out]
            groups[name] = group, [each.name for each in fields]
            flat += fields
        else:
            flat.append(parameter)

    def run(**given: Any) -> None:
        for name, (group, fields) in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields})
        command(**given)

    run.__doc__ = command.__doc__
    run.__annotations__ = {each.name: each.annotation for each in flat}
    vars(run)["__signature__"] = Signature([each.replace(kind=Parameter.KEYWORD_ONLY) for each in flat])
    return run
