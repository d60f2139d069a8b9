"""Compiles a value that is written in one of the plain forms."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ruleplay.core.errors import PackError, Problem
from ruleplay.core.language.calls import row_of
from ruleplay.core.language.code import Expr, Level, derive, items_of
from ruleplay.core.language.conditions import compile_conditions
from ruleplay.core.language.expressions import MAX_TYPE_SIZE, Compiler, Loop, Resolver
from ruleplay.core.language.functions import LIST_FUNCTIONS
from ruleplay.core.language.syntax import (
    CONSTANTS,
    YES_AND_NO,
    Snippet,
    expressions_in_template,
    parse,
)
from ruleplay.core.language.templates import compile_template
from ruleplay.core.language.types import BOOLEAN, NOTHING, NUMBER, TEXT, Type, common, list_of, map_of
from ruleplay.core.loading.schema.forms import SUMMARIES, Case, Form
from ruleplay.core.loading.yaml_reader import Text, as_written

Variables = dict[str, Type]
_PLAIN_WORDS = re.compile(r"(?P<first>[^\W\d]\w*)(?P<rest>[ ,][\w ,.;:'!?-]*)?")
_OPERATORS = re.compile(r"\b(and|or|not|in|if|is)\b", re.IGNORECASE)


def compile_form(
    scope: Resolver, form: Form, wanted: Type | None = None, variables: Mapping[str, Type] | None = None
) -> Expr:
    names = dict(variables or {})
    if (block := form.written) and block.inline and all(scope.has(key) or key in names for key in block):
        # Its keys are the pack's own names, so it is an expression that makes a map.
        return scope.expression(as_written(block), wanted, names)  # type: ignore[arg-type]
    if form.is_empty:
        raise form.part("about").error(
            "this has no value", "add `value`, `text`, `cases` or `from`, with no dash before it"
        )
    if form.value is not None and not _is_literal(scope, form.value, wanted, names):
        try:
            return scope.expression(form.value, wanted, names)
        except PackError as error:
            if _may_be_words(scope, form.value, wanted, names):
                raise PackError(*(_offering_text(each, form) for each in error.problems)) from None
            raise
    if form.cases:
        return _cases(scope, form.cases, wanted, names)
    at = form.part("from") if form.value is None else form.value
    expr = _built(scope, form, names)
    if expr.level is Level.PACK and not (names or expr.is_constant):
        expr = scope.linker.fold(expr, at.span.place)
    if expr.type.size > MAX_TYPE_SIZE:
        raise at.error("this value has too many lists and records inside each other")
    return _pointer(scope, at).fitted(ast.Pass(), expr, wanted) if wanted else expr


def _may_be_words(scope: Resolver, text: Text, wanted: Type | None, names: Variables) -> bool:
    words = _PLAIN_WORDS.fullmatch(text)
    if not words or (wanted and wanted.kind != "text"):
        return False
    return not (scope.has(words["first"]) or words["first"] in names or words["first"] == "not")


def _offering_text(problem: Problem, form: Form) -> Problem:
    words = str(form.value)
    if form.written:
        way = "`text:` in place of `value:`"
    else:
        way = f'`{{text: "{words}"}}`' if re.search("[,:?]", words) else f"`{{text: {words}}}`"
    # A hint about names still holds, and one about quotes or syntax does not.
    kept = (
        f"{problem.help}; ".replace("?;", "? Or")
        if problem.help.startswith(("did", "`rule", "write `true"))
        else ""
    )
    return replace(problem, help=f"{kept}for the words themselves, write {way}")


def _built(scope: Resolver, form: Form, names: Variables) -> Expr:
    if form.value is not None:
        return scope.linker.constant(str(form.value), TEXT)
    if form.text:
        first = form.text[0]
        if len(form.text) == 1 and first.model_fields_set == {"say"} and not re.search("[{}]", first.say):
            return scope.linker.constant(str(first.say), TEXT)
        return compile_template(scope, form.text, None, names)
    if form.record:
        return row_of({str(key): compile_form(scope, each, None, names) for key, each in form.record.items()})
    if form.together:
        return _together(scope, form.together, names)
    return _gone_through(scope, form, names) if form.from_ else _test(scope, form, names)


def _is_literal(scope: Resolver, text: Text, wanted: Type | None, names: Variables) -> bool:
    """YAML strips the quotes of a whole value. Plain words in them are a text, unless they may be a name."""
    words = _PLAIN_WORDS.fullmatch(text) if text.quoted and text.span.written[0][:1] in ("'", '"') else None
    if not words or (wanted and wanted.kind != "text"):
        return False
    first = words["first"]
    if scope.has(first) or first in names or first.lower() in CONSTANTS:
        return False
    if words["rest"]:
        return first[0].isupper() and first.lower() != "not" if _OPERATORS.search(text) else True
    if wanted is None and first.lower() in YES_AND_NO:
        return False
    return not scope.may_mean_a_name(first, names)


def _cases(scope: Resolver, cases: Sequence[Case], wanted: Type | None, names: Variables) -> Expr:
    code, last, sources = "", None, []
    type_ = NOTHING if cases[-1].when else NOTHING.or_nothing(False)
    for case in cases:
        tests = [_condition(scope, text, names) for text in case.when]
        value = compile_form(scope, case, wanted, names)
        type_ = _shared_type(type_, value, case.part("value"), "case")
        sources += [*tests, value]
        # Params often settle a case as the pack loads.
        unsettled = " and ".join(test.code for test in tests if test.value is not True)
        if last is None and unsettled:
            code += f"{value.code} if {unsettled} else "
        elif last is None:
            last = value.code
    return derive(f"({code}{last})", type_, *sources)


def _together(scope: Resolver, forms: Sequence[Form], names: Variables) -> Expr:
    type_, lists = NOTHING, []
    for form in forms:
        lists.append(items := compile_form(scope, form, None, names))
        if not items.type.is_collection:
            raise form.part("from").error(
                f"this is {items.type}, but a list is needed", "put it in [brackets]"
            )
        type_ = _shared_type(type_, Expr("", list_of(items.type.item)), form.part("from"), "list")
    code = "".join(f"*each(r, {items_of(items)}, 1), " for items in lists)
    return derive(f"({code})", type_.or_nothing(False), *lists)


def _shared_type(so_far: Type, value: Expr, at: Text, what: str) -> Type:
    if (type_ := common(so_far, value.type)) is None:
        message = f"this {what} gives {value.type}, but an earlier one gives {so_far.or_nothing(False)}"
        raise at.error(message, f"make each {what} give the same kind of value")
    return type_


def _test(scope: Resolver, form: Form, names: Variables) -> Expr:
    tests = [_condition(scope, text, names) for text in form.any or form.all]
    return derive(f"({(' or ' if form.any else ' and ').join(test.code for test in tests)})", BOOLEAN, *tests)


def _gone_through(scope: Resolver, form: Form, outer: Variables) -> Expr:
    conditions = compile_conditions(scope, form.from_, (), outer)
    loop, names = conditions.loop, conditions.variables
    loop.clauses += [("", _condition(scope, text, names)) for text in form.where]
    if form.distinct:
        loop.clauses.append(("", _unseen(scope, form.distinct, names)))
    result = _result(scope, form, loop, names)
    if form.distinct:
        result.code = f"(lambda seen: {result.code})({{}})"
    return result


def _unseen(scope: Resolver, texts: Sequence[Text], names: Variables) -> Expr:
    """A test that passes only the first item with these values."""
    keys = [_key(scope, text, names) for text in texts]
    return derive(f"first_time(seen, ({''.join(f'{key.code}, ' for key in keys)}))", BOOLEAN, *keys)


def _result(scope: Resolver, form: Form, loop: Loop, names: Variables) -> Expr:
    def summary(name: str, items: Expr) -> Expr:
        function = LIST_FUNCTIONS[name]
        code = f"({items.code[1:-1]})" if function.stops_early else items.code
        return derive(f"{scope.linker.bind(function.call)}({code})", function.result(items.type), items)

    def listed(item: Expr) -> Expr:
        return loop.around(item, list_of(item.type))

    def mapped(key: Expr, value: Expr) -> Expr:
        pair = derive(f"{key.code}: {value.code}", NOTHING, key, value)
        return loop.around(pair, map_of(key.type, value.type), "{}")

    if form.any or form.all:
        return summary("any" if form.any else "all", listed(_test(scope, form, names)))
    if form.count:
        return summary("count", listed(Expr("0", NUMBER)))
    for name in SUMMARIES:
        if inner := getattr(form, name):
            wanted = NUMBER if LIST_FUNCTIONS[name].takes else None
            return summary(name, listed(compile_form(scope, inner, wanted, names)))
    item = compile_form(scope, form.select, None, names) if form.select else _item(form, loop, names)
    if form.best:
        _pointer(scope, form.from_[0]).check_key(ast.Pass(), item.type)
        return summary("best", mapped(item, compile_form(scope, form.best, NUMBER, names)))
    if form.key:
        return mapped(_key(scope, form.key, names), item)
    items = listed(item)
    return derive(f"tuple({items.code})", items.type, items)


def _item(form: Form, loop: Loop, names: Variables) -> Expr:
    if len(loop.variables) > 1:
        help = "go through one list" if form.best else f"add `select: {loop.variables[0]}`"
        raise form.part("from").error("this goes through several lists, so which item is meant?", help)
    (name,) = loop.variables
    return Expr(f"v_{name}", names[name], loops=frozenset([name]))


def _key(scope: Resolver, text: Text, names: Variables) -> Expr:
    key = scope.expression(text, None, names)
    _pointer(scope, text).check_key(ast.Pass(), key.type)
    return key


def _condition(scope: Resolver, text: Text, names: Variables) -> Expr:
    node, snippet = parse(text)
    return Compiler(scope, snippet, names).condition(node)


def _pointer(scope: Resolver, at: Text) -> Compiler:
    """A compiler whose errors point at the whole of this text."""
    return Compiler(scope, Snippet(at, 0, at))


def expressions_in(form: Form) -> Iterator[tuple[ast.expr, Snippet]]:
    """Each expression of a form, parsed but not checked. What may be a literal text is left out."""
    if form.value is not None and not (form.value.quoted and _PLAIN_WORDS.fullmatch(form.value)):
        yield parse(form.value)
    loops = [*form.from_, *(text for part in form.text for text in part.each)]
    yield from (parse(text, loop=True) for text in loops)
    tests = [*getattr(form, "when", ()), *(text for part in form.text for text in part.when)]
    yield from map(parse, filter(None, [*tests, *form.where, *form.distinct, form.key, *form.any, *form.all]))
    for part in form.text:
        yield from expressions_in_template(part.say)
    summed = [getattr(form, name) for name in ("select", "best", *SUMMARIES)]
    for inner in filter(None, [*form.cases, *form.record.values(), *form.together, *summed]):
        yield from expressions_in(inner)
