"""Checks located YAML against a pydantic model, and turns what fails into problems with a line and a fix."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ruleplay.core.errors import PackError, Place, Problem, suggest
from ruleplay.core.schema import PackSpec
from ruleplay.core.source import Block, Items, read_yaml

MAX_PROBLEMS = 100
_WANTED = {
    "dict_type": "`key: value` lines belong here",
    "model_type": "`key: value` lines belong here",
    "list_type": "a list belongs here, with `- ` before each item",
    "bool_parsing": "this must be true or false; a condition goes under `when`",
}


def read_spec(file: str, text: str, problems: list[Problem]) -> PackSpec:
    """Read one pack file. A broken rule is reported and left out, so that the others are still checked."""
    data = read_yaml(file, text, problems)
    if not isinstance(data, Block):
        raise PackError(Problem(Place(file, 1), "this is not a pack", "start it with `game:` or `extends:`"))
    try:
        return PackSpec.model_validate(data)
    except ValidationError as error:
        problems += problems_in(error, PackSpec, data, Place(file))
        entries = [_enclosing_entry(data, detail["loc"]) for detail in error.errors()]
    if None in entries or len(entries) > MAX_PROBLEMS:
        raise PackError(*problems)
    for items, entry in filter(None, entries):
        items[:] = [item for item in items if item is not entry]
    return PackSpec.model_validate(data)


def problems_in(error: ValidationError, model: type[BaseModel], data: Any, outer: Place) -> list[Problem]:
    return list(
        dict.fromkeys(_problem(detail, model, data, outer) for detail in error.errors()[:MAX_PROBLEMS])
    )


def _problem(detail: ErrorDetails, model: type[BaseModel], data: Any, place: Place) -> Problem:
    path = detail["loc"]
    at_key = detail["type"] == "extra_forbidden" or path[-1:] == ("[key]",)
    for parent, step, node in _walk(data, path):
        if isinstance(parent, Block):
            place = next(key for key in parent if key == step).span.place
        if node is not None and not (
            at_key or (isinstance(parent, Block) and isinstance(node, Block | Items))
        ):
            place = node.span.place
    if detail["type"] == "extra_forbidden":
        return Problem(place, f"`{path[-1]}` is not a key that belongs here", _key_help(model, path))
    if detail["type"] == "missing":
        return Problem(
            place, f"`{path[-1]}` is missing here" if isinstance(path[-1], str) else "an item is missing"
        )
    if isinstance(given := detail["input"], dict) and (
        dashed := [key for key in given if key.startswith("-")]
    ):
        return Problem(place, f"`{dashed[0]}` lacks a space after its dash", f"write `- {dashed[0][1:]}:`")
    return Problem(place, _WANTED.get(detail["type"], detail["msg"].removeprefix("Value error, ")))


def _walk(node: Any, path: tuple[int | str, ...]) -> Iterator[tuple[Any, Any, Any]]:
    """Follow a pydantic path through the file, passing over the steps that a shorthand added."""
    for step in path:
        in_list = isinstance(node, Items) and isinstance(step, int) and step < len(node)
        if in_list or (isinstance(node, Block) and step in node):
            parent, node = node, node[step]
            yield parent, step, node


def _enclosing_entry(data: Block, path: tuple[int | str, ...]) -> tuple[Items, Any] | None:
    if path[0] in ("params", "memory"):
        return None
    return next(((parent, node) for parent, _, node in _walk(data, path) if isinstance(parent, Items)), None)


def _key_help(model: type[BaseModel], path: tuple[int | str, ...]) -> str:
    key = str(path[-1])
    if key.count(")") > key.count("("):
        return "inside {...}, YAML splits at every comma: write one `key: value` a line"
    if ":" in key:
        return "put a space after the colon"
    here, steps = model, list(path[:-1])
    while steps:
        inner, depth = _model_within(here.model_fields[str(steps[0])].annotation)
        here, steps = inner or here, steps[1 + depth :]
    help = suggest(key, [name for name, field in here.model_fields.items() if not field.exclude])
    homes = sorted(_homes(model, key, "the top level", set()))
    if homes and help.startswith("choose"):
        return f"it belongs under {' or '.join(homes)}, so check its indentation; here, {help}"
    return help


def _model_within(annotation: Any) -> tuple[type[BaseModel] | None, int]:
    """The model that a field holds, and through how many lists and mappings."""
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        return annotation, 0
    for argument in get_args(annotation):
        model, depth = _model_within(argument)
        if model:
            return model, depth + (get_origin(annotation) in (list, dict, tuple))
    return None, 0


def _homes(model: type[BaseModel], key: str, label: str, seen: set[type]) -> set[str]:
    seen.add(model)
    homes = {label} if key in model.model_fields else set()
    for name, field in model.model_fields.items():
        inner, _ = _model_within(field.annotation)
        if inner and inner not in seen:
            homes |= _homes(inner, key, f"`{name}`", seen)
    return homes
