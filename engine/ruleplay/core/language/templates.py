"""Compiles a template: texts with `{expressions}` in them, in parts that drop from the end to fit."""

from collections.abc import Sequence

from ruleplay.core.language.code import Expr, derive
from ruleplay.core.language.conditions import compile_conditions
from ruleplay.core.language.expressions import Compiler, Resolver, joined
from ruleplay.core.language.runtime import MAX_TEXT
from ruleplay.core.language.syntax import parse, split_template
from ruleplay.core.language.types import TEXT, Type
from ruleplay.core.loading.schema.values import Part
from ruleplay.core.loading.yaml_reader import Text


def compile_template(
    scope: Resolver,
    parts: Sequence[Part],
    limit: int | None = None,
    variables: dict[str, Type] | None = None,
    *,
    is_reason: bool = False,
) -> Expr:
    if len(parts) == 1 and parts[0].model_fields_set == {"say"}:
        whole = _text(scope, parts[0].say, dict(variables or {}), is_reason)
        return derive(f"each(r, {whole.code}.strip()[:{limit or MAX_TEXT}], 1)", TEXT, whole)
    pieces = []
    for part in parts:
        conditions = compile_conditions(scope, part.each, part.when, variables)
        items = conditions.per_item(_text(scope, part.say, conditions.variables, is_reason))
        pieces.append(
            derive(f"({part.before!r}, {items.code}, {part.between!r}, {part.after!r}), ", TEXT, items)
        )
    code = f"each(r, fit(({''.join(piece.code for piece in pieces)}), {limit or MAX_TEXT}), 1)"
    return derive(code, TEXT, *pieces)


def _text(scope: Resolver, text: Text, variables: dict[str, Type], is_reason: bool) -> Expr:
    pieces = []
    for piece in filter(None, split_template(text)):
        if isinstance(piece, str):
            pieces.append(scope.linker.constant(piece, TEXT))
        else:
            start, end, number_format = piece
            node, snippet = parse(text, start, end)
            pieces.append(
                Compiler(scope, snippet, variables).as_text(node, number_format, in_reason=is_reason)
            )
    return joined(pieces)
