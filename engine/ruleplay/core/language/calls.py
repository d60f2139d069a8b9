"""Compiles calls: of list functions, of annotated functions, and of the few with a syntax of their own."""

import ast
import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, get_type_hints

from ruleplay.core.contract.facts import Function
from ruleplay.core.language.code import Expr, Level, derive, items_of, spreading, temporary
from ruleplay.core.language.expressions import Compiler, for_clause
from ruleplay.core.language.functions import FUNCTIONS, LIST_FUNCTIONS, ListFunction
from ruleplay.core.language.types import NUMBER, TEXT, WHOLE, Type, common, record_of, type_of


def compile_call(
    name: str, node: ast.Call, compiler: Compiler, of_game: Mapping[str, Function]
) -> Expr | None:
    """None if there is no function of this name."""
    if name in of_game:
        return _annotated(name, of_game[name], node, compiler)
    if name in FUNCTIONS:
        return _annotated(name, FUNCTIONS[name], node, compiler)
    if name in ("min", "max") and len(node.args) > 1:
        return _extreme(name, node, compiler)
    if name in LIST_FUNCTIONS:
        return _on_list(name, LIST_FUNCTIONS[name], node, compiler)
    return _SPECIAL[name](node, compiler) if name in _SPECIAL else None


def function_names() -> list[str]:
    return [*FUNCTIONS, *LIST_FUNCTIONS, *_SPECIAL]


def arguments(node: ast.Call, compiler: Compiler, usage: str, count: int | None = None) -> list[ast.expr]:
    if node.keywords or (count is not None and len(node.args) != count):
        raise compiler.snippet.error(node, "these are not the arguments that it takes", f"write `{usage}`")
    return node.args


@lru_cache(256)
def signature_of(call: Callable[..., Any]) -> tuple[inspect.Signature, dict[str, Type]]:
    return inspect.signature(call), {name: type_of(hint) for name, hint in get_type_hints(call).items()}


def coerced(code: str, given: Type, wanted: Type) -> str:
    """Code for a value in the form that a game's Python expects."""
    if wanted.whole and not given.whole:
        return f"(lambda n: n and round(n))({code})" if given.optional else f"round({code})"
    return code


def _annotated(name: str, function: Function, node: ast.Call, compiler: Compiler) -> Expr:
    signature, types = signature_of(function.call)
    try:
        given = signature.bind(*node.args, **{str(each.arg): each.value for each in node.keywords}).arguments
    except TypeError as error:
        usage = f"{name}({', '.join(signature.parameters)})"
        raise compiler.snippet.error(node, f"{name}: {error}", f"write `{usage}`") from None
    values = [_argument(compiler.expect(argument, types[key]), types[key]) for key, argument in given.items()]
    is_in_order = list(given) == list(signature.parameters)[: len(given)]
    slots, costs = [], [str(function.steps)] if function.steps else []
    for index, key in enumerate(given):
        slot = f"{{{index}}}"
        if _has_length(types[key]):
            name = f"{temporary(*values)}_sized{index}"
            costs.append(f"5 + 2 * len({name} := {slot})")
            slot = name
        slots.append(f"{key}=" * (not is_in_order) + slot)
    form = f"{compiler.names.linker.bind(function.call)}({', '.join(slots)})"
    if _has_length(types["return"]):
        form = f"each(r, {form}, 10)"
    if costs:
        form = f"(spend(r, {' + '.join(costs)}) or {form})"
    return spreading(form, types["return"], *values)


def _argument(value: Expr, wanted: Type) -> Expr:
    """It stays optional only if its being nothing should make the whole call nothing."""
    if wanted.is_collection and not wanted.optional:
        empty = "{}" if wanted.kind == "map" else "()"
        return derive(f"({value.code} or {empty})", wanted, value)
    if type(value.value) is int:
        return value
    spreads = value.type.optional and not wanted.optional
    return derive(coerced(value.code, value.type, wanted), value.type.or_nothing(spreads), value)


def _has_length(type_: Type) -> bool:
    return (type_.is_collection or type_.kind == "text") and not type_.optional


def _on_list(name: str, function: ListFunction, node: ast.Call, compiler: Compiler) -> Expr:
    (argument,) = arguments(node, compiler, f"{name}({'MAP' if function.of_map else 'LIST'})", 1)
    items = compiler.collection(argument)
    if function.of_map and items.type.kind != "map":
        raise compiler.snippet.error(argument, f"`{name}` takes a map", "write `{x: SCORE for x in LIST}`")
    item = items.type.parts[function.of_map]
    if function.takes and item.kind not in (*function.takes, "nothing"):
        help = "to count, write `count(x for x in LIST if TEST)`" if item.kind == "boolean" else ""
        raise compiler.snippet.error(argument, f"`{name}` can't work on {items.type}", help)
    if name == "count" and item.kind == "boolean" and isinstance(argument, ast.GeneratorExp | ast.ListComp):
        help = "write `count(x for x in LIST if TEST)`"
        raise compiler.snippet.error(argument, "this would count the false ones too", help)
    if items.stream:
        code = items.stream if function.stops_early else f"[{items.stream[1:-1]}]"
    else:
        code = items_of(items) if name == "count" else f"each(r, {items_of(items)}, 4)"
    return derive(f"{compiler.names.linker.bind(function.call)}({code})", function.result(items.type), items)


def _extreme(name: str, node: ast.Call, compiler: Compiler) -> Expr:
    numbers = [compiler.expect(each, NUMBER) for each in arguments(node, compiler, f"{name}(a, b)")]
    unsure = [number.type.optional for number in numbers]
    call = LIST_FUNCTIONS[name].call if any(unsure) else {"min": min, "max": max}[name]
    code = f"{compiler.names.linker.bind(call)}(({', '.join(number.code for number in numbers)}))"
    type_ = WHOLE if all(number.type.whole for number in numbers) else NUMBER
    return derive(code, type_.or_nothing(all(unsure)), *numbers)


def _default(node: ast.Call, compiler: Compiler) -> Expr:
    value, spare = map(compiler.compile, arguments(node, compiler, "default(VALUE, INSTEAD)", 2))
    if (type_ := common(value.type, spare.type)) is None:
        raise compiler.snippet.error(node, f"this mixes {value.type} and {spare.type}")
    given = temporary(value, spare)
    code = f"({spare.code} if ({given} := {value.code}) is None else {given})"
    return derive(code, type_.or_nothing(spare.type.optional), value, spare)


def _join(node: ast.Call, compiler: Compiler) -> Expr:
    first, second = arguments(node, compiler, 'join(LIST, ", ")', 2)
    items, between = compiler.collection(first), compiler.expect(second, TEXT)
    code = f"text(r, [shown(r, item){for_clause('item', items_of(items), 10)}], {between.code} or '')"
    return derive(code, TEXT, items, between)


def _record(node: ast.Call, compiler: Compiler) -> Expr:
    names = [each.arg for each in node.keywords if each.arg and not each.arg.startswith("_")]
    if node.args or len(set(names)) != len(node.keywords):
        raise compiler.snippet.error(
            node, "each field needs a name of its own", "write `record(cog=c, weight=1)`"
        )
    return row_of(
        {name: compiler.compile(each.value) for name, each in zip(names, node.keywords, strict=True)}
    )


def row_of(fields: Mapping[str, Expr]) -> Expr:
    code = f"(spend(r, 30) or Row({', '.join(f'{name}={field.code}' for name, field in fields.items())}))"
    return derive(code, record_of({name: field.type for name, field in fields.items()}), *fields.values())


def _chance(node: ast.Call, compiler: Compiler) -> Expr:
    labels = [compiler.as_text(each, "") for each in arguments(node, compiler, 'chance("label", ...)')]
    expr = derive(f"chance(r, {', '.join(label.code for label in labels)})", NUMBER, *labels)
    expr.level = max(expr.level, Level.REQUEST)
    return compiler.noted(node, expr)


_SPECIAL = {"default": _default, "join": _join, "record": _record, "chance": _chance}
