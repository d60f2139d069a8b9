"""Compiles the `remember` and `forget` of an observe rule or a decision."""

from collections.abc import Mapping, Sequence

from ruleplay.core.errors import PackError, Problem, suggest
from ruleplay.core.language.code import Expr, derive
from ruleplay.core.language.conditions import compile_conditions
from ruleplay.core.language.scopes import Scope
from ruleplay.core.language.types import NOTHING, Type
from ruleplay.core.loading.forms import Form
from ruleplay.core.loading.source import Text
from ruleplay.core.rules.beliefs.observations import Belief
from ruleplay.core.rules.memory import Memory

STEPS_TO_WRITE = 500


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
        raise PackError(Problem(name.span.place, f"`{name}` is a belief", "add to its `evidence` instead"))
    loop = {
        str(key): _lines(key, row[key]) for key in row if key in ("each", "when") and key not in memory.blank
    }
    conditions = compile_conditions(scope, loop.get("each", ()), loop.get("when", ()), outer)
    values = {}
    for key in (key for key in row if key not in loop):
        if key not in memory.blank:
            raise PackError(
                Problem(key.span.place, f"`{name}` has no field `{key}`", suggest(key, memory.blank))
            )
        values[str(key)] = scope.value(row[key], memory.row.fields[key].type, conditions.variables)
    if missing := [key for key in memory.key if key not in values]:
        raise PackError(
            Problem(name.span.place, f"a row of `{name}` needs its key, `{missing[0]}`", "add it")
        )
    pairs = "".join(f"{key!r}: {value.code}, " for key, value in values.items())
    code = f"(spend(r, {STEPS_TO_WRITE}) or ({scope.linker.bind(memory)}, {{{pairs}}}))"
    write = derive(code, NOTHING, *values.values())
    if not loop:
        return write
    writes = conditions.per_item(write)
    return derive(f"*{writes.code}", NOTHING, writes)


def _lines(key: Text, form: Form) -> list[Text]:
    if not (form.value or form.all) or form.from_:
        raise PackError(Problem(key.span.place, f"`{key}` takes one line, or a list of them"))
    return [form.value] if form.value else form.all


def _memory(name: Text, memories: Mapping[str, Memory | Belief]) -> Memory | Belief:
    if name not in memories:
        help = suggest(name, memories) or "declare it under `memory`"
        raise PackError(Problem(name.span.place, f"there is no memory `{name}`", help))
    return memories[name]
