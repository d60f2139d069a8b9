"""Compiles a pack's memories, and the `remember` and `forget` of an observe rule or a decision."""

from collections.abc import Mapping, Sequence
from typing import Any

from ruleplay.core.errors import PackError, Problem, suggest
from ruleplay.core.language.code import Expr, derive
from ruleplay.core.language.conditions import compile_conditions
from ruleplay.core.language.runtime import Row
from ruleplay.core.language.scopes import Scope
from ruleplay.core.language.types import BOOLEAN, NOTHING, NUMBER, TEXT, Type, list_of, map_of, record_of
from ruleplay.core.loading.schema import MemorySpec
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.rules.beliefs.observations import Belief
from ruleplay.core.rules.memory import Memory

STEPS_TO_WRITE = 500
_FIELD_TYPES: dict[str, tuple[Type, Any]] = {
    "number": (NUMBER, 0),
    "text": (TEXT, ""),
    "boolean": (BOOLEAN, False),
    "list of number": (list_of(NUMBER), ()),
    "list of text": (list_of(TEXT), ()),
    "map of number": (map_of(TEXT, NUMBER), {}),
}


def define_memory(name: str, spec: MemorySpec, params: Mapping[str, Any]) -> Memory:
    fields = {str(field): _field_type(words, field) for field, words in spec.fields.items()}
    for field in (*spec.key, *spec.default):
        if field not in fields:
            raise field.error(f"`{name}` has no field `{field}`", suggest(field, fields))
        if fields[field][0].is_collection:
            raise field.error(f"`{field}` is not a single value")
    keep, _, most = (spec.keep or "last").partition(" ")
    for field in spec.default:
        if keep != "sum" or fields[field][0] is not NUMBER:
            raise field.error("`default` is for the numbers of a memory with `keep: sum`")
    blank = {field: value for field, (_, value) in fields.items()}
    start = Row(**blank | {str(field): value for field, value in spec.default.items()})
    unwritten = () if most else start if keep == "sum" else None
    row = record_of({field: type_ for field, (type_, _) in fields.items()})
    collections = tuple(field for field, (type_, _) in fields.items() if type_.is_collection)
    return Memory(
        str(name),
        row,
        blank,
        tuple(map(str, spec.key)),
        keep,
        _how_many(spec.keep, most, params) if spec.keep and most else 0,
        unwritten,
        collections,
    )


def _how_many(keep: Text, most: str, params: Mapping[str, Any]) -> int:
    place = keep.place_of(len(keep) - len(most), len(keep))
    number = int(most) if most.isdigit() else params.get(most)
    if number is None:
        raise PackError(Problem(place, f"there is no param `{most}`", suggest(most, params)))
    if type(number) not in (int, float) or number % 1 or not 1 <= number <= 9999:
        message = f"`{most}` is {number}, but a memory keeps a whole number of rows, from 1 to 9,999"
        raise PackError(Problem(place, message, "change the param; if it has a `range`, give it `step: 1`"))
    return int(number)


def _field_type(words: list[Text], field: Text) -> tuple[Type, Any]:
    if len(words) > 1:
        return Type("text", words=tuple(map(str, words))), ""
    if not words or words[0] not in _FIELD_TYPES:
        word = words[0] if words else field
        raise word.error(f"`{word}` is not a type", suggest(word, _FIELD_TYPES))
    return _FIELD_TYPES[words[0]]


def compile_writes(
    scope: Scope,
    memories: Mapping[str, Memory | Belief],
    remember: Mapping[Text, Mapping[Text, Form]],
    forget: Sequence[Text],
    variables: dict[str, Type],
) -> Expr:
    """Code for a tuple of writes."""
    emptied = "".join(f"({scope.linker.bind(_memory(name, memories))}, None), " for name in forget)
    rows = [_rows(scope, name, _memory(name, memories), row, variables) for name, row in remember.items()]
    return derive(f"({emptied}{''.join(f'{row.code}, ' for row in rows)})", NOTHING, *rows)


def _rows(
    scope: Scope, name: Text, memory: Memory | Belief, row: Mapping[Text, Form], outer: dict[str, Type]
) -> Expr:
    """`each` and `when` say which rows to write, unless the memory has fields with those names."""
    if isinstance(memory, Belief):
        raise name.error(f"`{name}` is a belief", "add to its `evidence` instead")
    loop = {
        str(key): _lines(key, row[key]) for key in row if key in ("each", "when") and key not in memory.blank
    }
    conditions = compile_conditions(scope, loop.get("each", ()), loop.get("when", ()), outer)
    values = {}
    for key in (key for key in row if key not in loop):
        if key not in memory.blank:
            raise key.error(f"`{name}` has no field `{key}`", suggest(key, memory.blank))
        values[str(key)] = scope.value(row[key], memory.row.fields[key].type, conditions.variables)
    if missing := [key for key in memory.key if key not in values]:
        raise name.error(f"a row of `{name}` needs its key, `{missing[0]}`", "add it")
    pairs = "".join(f"{key!r}: {value.code}, " for key, value in values.items())
    code = f"(spend(r, {STEPS_TO_WRITE}) or ({scope.linker.bind(memory)}, {{{pairs}}}))"
    write = derive(code, NOTHING, *values.values())
    if not loop:
        return write
    writes = conditions.per_item(write)
    return derive(f"*{writes.code}", NOTHING, writes)


def _lines(key: Text, form: Form) -> list[Text]:
    if not (form.value or form.all) or form.from_:
        raise key.error(f"`{key}` takes one line, or a list of them")
    return [form.value] if form.value else form.all


def _memory(name: Text, memories: Mapping[str, Memory | Belief]) -> Memory | Belief:
    if name not in memories:
        help = suggest(name, memories) or "declare it under `memory`"
        raise name.error(f"there is no memory `{name}`", help)
    return memories[name]
