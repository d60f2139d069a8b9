"""Checks located YAML against a pydantic model, and turns what fails into problems with a line and a fix."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from ruleplay.core.caching import SizedCache
from ruleplay.core.errors import MAX_PROBLEMS, PackError, Place, Problem, suggest
from ruleplay.core.loading.schema import FORMAT, PackSpec
from ruleplay.core.loading.schema.beliefs import BeliefSpec
from ruleplay.core.loading.schema.forms import Case, Form
from ruleplay.core.loading.schema.values import Mistake
from ruleplay.core.loading.yaml_reader import Block, Items, Text, ValueCount, read_yaml

Path = tuple[int | str, ...]
_ROUNDS = 3
# pydantic spells out all its errors or none, at a kilobyte each.
_MOST_DETAILS = 20_000
_TRUE_OR_FALSE = "this must be true or false", "write `true`; a condition goes under `when`"
_WANTED = {
    "list_type": ("a list belongs here", "start each item with `- `"),
    "bool_parsing": _TRUE_OR_FALSE,
    "bool_type": _TRUE_OR_FALSE,
    "tuple_type": ("a pair belongs here", "write it in brackets, as in [0, 1]"),
    "string_type": (
        "a text belongs here",
        "write one; if it starts with a bracket or holds `: `, put it in quotes",
    ),
    "float_parsing": ("a number belongs here", "write it as in 0.5"),
    "int_parsing": ("a whole number belongs here", "write it as in 3"),
}
# What other rule languages call each key.
_OTHER_WORDS = {
    "when": ("if", "condition", "conditions", "where"),
    "score": ("weight", "points", "priority"),
    "forbid": ("deny", "veto", "never", "block"),
    "require": ("must", "force", "always"),
    "because": ("reason", "why", "description", "comment", "about"),
    "id": ("name", "rule"),
    "about": ("description", "name", "title", "comment"),
    "each": ("for", "foreach", "for_each"),
    "say": ("text", "template", "message"),
    "extends": ("base", "from", "inherits", "include", "import"),
    "params": ("parameters", "settings", "variables"),
    "examples": ("tests",),
    "from": ("each", "for", "in"),
    "where": ("when", "if", "filter"),
    "distinct": ("unique",),
    "value": ("then", "else", "otherwise", "is"),
}
_NO_SUCH_KEY = {
    "then": "the effect is a key of its own: `forbid: true`, `require: true` or `score: 1`",
    "enabled": "to remove an inherited rule, write `off: true`",
    "min": "write `range: [low, high]`",
}
_NO_SUCH_KEY |= {
    "action": _NO_SUCH_KEY["then"],
    "disabled": _NO_SUCH_KEY["enabled"],
    "max": _NO_SUCH_KEY["min"],
}
# Each faultless file's spec and number of values, by name and text. An edit leaves most of a chain as it was.
_SPECS: SizedCache[tuple[PackSpec, int]] = SizedCache(200_000)


def read_spec(file: str, text: str, problems: list[Problem], count: ValueCount | None = None) -> PackSpec:
    """Read one pack file. A mistake is noted, then mended or left out, so that the rest is checked too."""
    count = count or ValueCount()
    known = _SPECS.get((file, text))
    # Past a limit the file is read again, which finds the line to blame.
    if known and count.has_room_for(known[1]) and len(problems) <= MAX_PROBLEMS:
        count.values += known[1]
        return known[0]
    earlier_values, earlier_problems = count.values, len(problems)
    spec = _validated(file, text, problems, count)
    if len(problems) == earlier_problems:
        _SPECS.put((file, text), (spec, count.values - earlier_values), len(text))
    return spec


def _validated(file: str, text: str, problems: list[Problem], count: ValueCount) -> PackSpec:
    data = read_yaml(file, text, problems, count)
    if not isinstance(data, Block):
        help = "start it with `game:` or `extends:`, or let `ruleplay new GAME` write one"
        raise PackError(*problems, Problem(Place(file, 1), "this is not a pack", help))
    for _ in range(_ROUNDS):
        try:
            return PackSpec.model_validate(data)
        except ValidationError as error:
            problems += problems_in(error, PackSpec, data, Place(file))
            if error.error_count() > MAX_PROBLEMS or not _mend(data, error.errors()):
                break
    raise PackError(*problems)


def _mend(data: Block, details: list[ErrorDetails]) -> bool:
    """False if what would be lost could define names, as each use of them would be one more error."""
    dropped: list[tuple[Items, Any]] = []
    for detail, steps in [(detail, list(_walk(data, detail["loc"]))) for detail in details]:
        path = detail["loc"]
        is_unknown_key = detail["type"] == "extra_forbidden"
        entry = next(((parent, node) for parent, _, node in steps if isinstance(parent, Items)), None)
        if is_unknown_key and steps:
            block, key, value = steps[-1]
            meant = _meant(str(key), _model_at(PackSpec, path[:-1]))
            if meant and meant not in block:
                renamed = Text.at(meant, _key_in(block, key).span)
                block[renamed] = block.pop(key)
                continue
            if not entry and not isinstance(value, Block | Items):
                del block[key]
                continue
        if not entry or path[0] in ("params", "memory"):
            return False
        dropped.append(entry)
    for items, entry in dropped:
        items[:] = [item for item in items if item is not entry]
    return True


def problems_in(error: ValidationError, model: type[BaseModel], data: Any, outer: Place) -> list[Problem]:
    if error.error_count() > _MOST_DETAILS:
        return [Problem(outer, f"there are {error.error_count():,} mistakes here", "is this the right file?")]
    details = error.errors(include_url=False)[:MAX_PROBLEMS]
    return list(dict.fromkeys(_problem(detail, model, data, outer) for detail in details))


def _problem(detail: ErrorDetails, model: type[BaseModel], data: Any, outer: Place) -> Problem:
    path, kind, given = detail["loc"], detail["type"], detail["input"]
    place = _place(data, path, kind == "extra_forbidden" or path[-1:] == ("[key]",)) or outer
    if kind == "extra_forbidden":
        return Problem(place, f"`{path[-1]}` is not a key that belongs here", _key_help(model, path, given))
    if kind == "missing":
        missing = f"`{path[-1]}`" if isinstance(path[-1], str) else "an item"
        return Problem(place, f"{missing} is missing here", "add it")
    if isinstance(given, Block) and (dashed := next((key for key in given if key.startswith("-")), None)):
        return dashed.problem(f"`{dashed}` lacks a space after its dash", f"write `- {dashed[1:]}:`")
    if isinstance(mistake := detail.get("ctx", {}).get("error"), Mistake):
        return Problem(place, str(mistake), mistake.help)
    if kind in ("dict_type", "model_type"):
        return Problem(place, "`key: value` lines belong here", _block_help(model, path, given, kind))
    if path == ("format",):
        return Problem(
            place, f"this version of ruleplay reads format {FORMAT}", "remove the line, or upgrade"
        )
    if path[-1:] == ("count",) and kind.startswith("bool"):
        return Problem(place, _TRUE_OR_FALSE[0], "write `count: true`; a condition goes under `where`")
    message = detail["msg"].removeprefix("Value error, ").replace("Input should", "this should")
    return Problem(place, *_WANTED.get(kind, (message, "")))


def _place(data: Any, path: Path, at_key: bool) -> Place | None:
    """The value that the path leads to, or its key if the value is a block or is missing."""
    for parent, step, node in reversed(list(_walk(data, path))):
        if isinstance(parent, Block) and (at_key or not isinstance(node, Text)):
            return _key_in(parent, step).span.place
        if node is not None:
            place: Place = node.span.place
            return place
    return None


def _key_in(block: Block, name: object) -> Text:
    return next(key for key in block if key == name)


def _walk(node: Any, path: Path) -> Iterator[tuple[Any, Any, Any]]:
    """Follow a pydantic path through the file, passing over the steps that a shorthand added."""
    for step in path:
        in_list = isinstance(node, Items) and isinstance(step, int) and step < len(node)
        if in_list or (isinstance(node, Block) and step in node):
            parent, node = node, node[step]
            yield parent, step, node


def _block_help(model: type[BaseModel], path: Path, given: object, kind: str) -> str:
    if path == ("decide", "rules"):
        return "put the name of a decision between `decide` and `rules`"
    if isinstance(given, Items) and len(path) == 2 and path[0] == "decide":
        return "put `rules:` above this list"
    if isinstance(given, Items):
        return "write each as `name: value`, with no dash or square bracket"
    if kind == "model_type":
        return f"indent them under it; the keys are {', '.join(_keys(_model_at(model, path)))}"
    return "write each as `name: value`, with a space after the colon"


def _keys(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items() if not field.exclude]


def _meant(key: str, model: type[BaseModel]) -> str | None:
    """The key of this model that was misspelt, or called by another word."""
    keys = _keys(model)
    if other := next(
        (name for name, words in _OTHER_WORDS.items() if name in keys and key.lower() in words), None
    ):
        return other
    if key in _NO_SUCH_KEY or _homes(PackSpec, key):
        return None
    help = suggest(key, keys)
    return help.split("`")[1] if help.startswith("did") else None


def _key_help(model: type[BaseModel], path: Path, value: object) -> str:
    key, here = str(path[-1]), _model_at(model, path[:-1])
    if ":" in key:
        return "put a space after the colon"
    if key in ("else", "otherwise") and "value" in _keys(here):
        return "write `value`; the last case, with no `when`, is the otherwise"
    if meant := _meant(key, here):
        return f"did you mean `{meant}`?"
    if value is None and key not in _NO_SUCH_KEY and not _homes(model, key):
        return "inside {...}, YAML splits at every comma: write one `key: value` a line"
    help = suggest(key, _keys(here))
    if model is not PackSpec:
        return help
    if homes := _homes(model, key):
        return f"it belongs {' or '.join(homes)}, so check its indentation"
    if here is BeliefSpec:
        return f"a kind goes under `kinds`, indented; here, {help}"
    if here is PackSpec:
        return f"a param goes under `params` and a decision under `decide`, indented; here, {help}"
    return _NO_SUCH_KEY.get(key, help)


def _model_at(model: type[BaseModel], path: Path) -> type[BaseModel]:
    steps = list(path)
    with suppress(KeyError):
        while steps:
            inner, depth = _model_within(model.model_fields[str(steps[0])].annotation)
            if steps[0] == "cases":
                # Its annotation is a forward reference, which pydantic leaves as a name.
                inner, depth = Case, 1
            model, steps = inner or model, steps[1 + depth :]
    return model


def _model_within(annotation: Any) -> tuple[type[BaseModel] | None, int]:
    """The model that a field holds, and through how many lists and mappings."""
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        return annotation, 0
    for argument in get_args(annotation):
        model, depth = _model_within(argument)
        if model:
            return model, depth + (get_origin(annotation) in (list, dict, tuple))
    return None, 0


def _homes(model: type[BaseModel], key: str, where: str = "at the top level") -> list[str]:
    """The places that take this key."""
    homes = [where] if key in _keys(model) else []
    for name, field in model.model_fields.items():
        inner = _model_within(field.annotation)[0]
        # A form holds forms, and its keys are too common as words to be a hint.
        if inner and inner is not Form and not field.exclude:
            homes += _homes(inner, key, f"under `{name}`")
    return list(dict.fromkeys(homes))
