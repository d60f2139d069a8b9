"""Checks an expression's types and writes its Python code."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from ruleplay.core.errors import suggest
from ruleplay.core.language import operators
from ruleplay.core.language.code import (
    NO_LOOPS,
    Expr,
    Level,
    Linker,
    Read,
    derive,
    items_of,
    spreading,
    steps_in,
)
from ruleplay.core.language.runtime import NUMBER_FORMAT, REASON_NUMBERS
from ruleplay.core.language.syntax import ADD_SEAT, CONSTANTS, NO_QUOTES, YES_AND_NO, Snippet
from ruleplay.core.language.types import (
    BOOLEAN,
    NOTHING,
    NUMBER,
    TEXT,
    WHOLE,
    Type,
    common,
    fits,
    list_of,
    map_of,
    without_gaps,
)
from ruleplay.core.loading.yaml_reader import Text

MAX_LOOPS = 4
MAX_TYPE_SIZE = 200
_NEVER_A_TEST = ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict


class Resolver(Protocol):
    linker: Linker

    def lookup(self, node: ast.Name, compiler: "Compiler") -> Expr: ...

    def call(self, name: ast.Name, node: ast.Call, compiler: "Compiler") -> Expr: ...

    def expression(self, text: Text, wanted: Type | None, variables: dict[str, Type]) -> Expr: ...

    def has(self, name: str) -> bool: ...

    def note_field(self, field: str) -> None: ...

    def may_mean_a_name(self, word: str, variables: Iterable[str]) -> bool: ...


@dataclass(slots=True)
class Loop:
    """The `for` and `if` clauses of a comprehension or an `each`."""

    clauses: list[tuple[str, Expr]] = field(default_factory=list)
    """A variable and its list, or "" and a test."""

    @property
    def variables(self) -> list[str]:
        return [name for name, _ in self.clauses if name]

    def around(self, body: Expr, type_: Type, brackets: str = "[]") -> Expr:
        code = ""
        for name, expr in reversed(self.clauses):
            steps = steps_in(body.code + code)
            items = (
                f"{expr.code}.rows"
                if expr.type.kind == "memory" and not expr.type.optional
                else items_of(expr)
            )
            code = (for_clause(f"v_{name}", items, steps) if name else f" if {expr.code}") + code
        result = derive(
            f"{brackets[0]}{body.code}{code}{brackets[1]}", type_, body, *(e for _, e in self.clauses)
        )
        result.loops -= set(self.variables)
        return result


def for_clause(variable: str, items: str, steps: int) -> str:
    """Code for a comprehension's `for`, which spends `steps` on each item."""
    metered = f"each(r, {items}, {steps})"
    if ":=" not in items:
        return f" for {variable} in {metered}"
    # Python allows no `:=` after a comprehension's `in`.
    return f" for _ in (0,) if (items := {metered}) is not None for {variable} in items"


@dataclass(slots=True)
class Compiler:
    names: Resolver
    snippet: Snippet
    variables: dict[str, Type] = field(default_factory=dict)
    _only_key: tuple[ast.AST | None, str] = (None, "")
    """The map that is being compiled for one fixed key of it, and that key."""

    @property
    def linker(self) -> Linker:
        return self.names.linker

    def compile(self, node: ast.expr) -> Expr:
        if (visit := getattr(self, f"_{type(node).__name__.lower()}", None)) is None:
            raise self.snippet.error(node, "the rule language has no such expression")
        expr: Expr = visit(node)
        if expr.type.size > MAX_TYPE_SIZE:
            raise self.snippet.error(node, "this value has too many lists and records inside each other")
        if expr.level is Level.PACK and not expr.loops and not expr.is_constant:
            expr = self.linker.fold(expr, self.snippet.place(node))
        return expr

    def expect(self, node: ast.expr, wanted: Type) -> Expr:
        """Compile a value that must be of this type, or nothing."""
        if isinstance(node, ast.Name) and node.id in wanted.words and self.snippet.text.quoted:
            return self.linker.constant(node.id, wanted)
        return self.fitted(node, self.compile(node), wanted)

    def key(self, node: ast.expr, wanted: Type) -> Expr:
        """What stands in square brackets. There a player is as good as its seat."""
        if wanted.kind != "number":
            return self.expect(node, wanted)
        expr = self.compile(node)
        return self.fitted(node, _seat_of(expr) if expr.type.has_seat else expr, wanted)

    def fitted(self, node: ast.AST, expr: Expr, wanted: Type) -> Expr:
        if wanted.kind == "list" and expr.type.kind == "memory":
            expr = derive(f"tuple({expr.code})", list_of(expr.type.item), expr)
        if not fits(expr.type, wanted) and fits(gapless := without_gaps(expr.type), wanted):
            expr = derive(
                f"each(r, known({expr.code} or {'{}' if wanted.kind == 'map' else '()'}), 4)",
                gapless.or_nothing(False),
                expr,
            )
        if not fits(expr.type, wanted):
            help = (
                "write `1 if TEST else 0`" if (expr.type.kind, wanted.kind) == ("boolean", "number") else ""
            )
            help = help or (
                "give what may be nothing a value with `default(x, 0)`"
                if expr.type.kind == wanted.kind
                else ""
            )
            help = help or (NO_QUOTES if expr.type.kind == "text" and expr.is_constant else "")
            help = help or (ADD_SEAT if expr.type.has_seat and wanted.kind == "number" else "")
            raise self.snippet.error(node, f"this is {expr.type}, but {wanted} is needed", help)
        self.check_words(node, expr, wanted)
        return expr

    def condition(self, node: ast.expr) -> Expr:
        expr = self.compile(node)
        if expr.type.kind == "boolean" and not expr.type.optional:
            return expr
        if isinstance(expr.value, str) and expr.value.lower() in YES_AND_NO:
            message = f"this is the word `{expr.value}`, and any word holds as a condition"
            raise self.snippet.error(node, message, "write `true` or `false`")
        always = expr.type.kind == "record" and not expr.type.optional
        if expr.type.kind == "number" or always or isinstance(node, _NEVER_A_TEST):
            help = 'compare it with something, as in `n > 0` or `x == "a" or x == "b"`'
            raise self.snippet.error(node, f"this is {expr.type}, not a condition", help)
        return derive(f"(not not {expr.code})", BOOLEAN, expr)

    def collection(self, node: ast.expr) -> Expr:
        if not (expr := self.compile(node)).type.is_collection:
            raise self.snippet.error(node, f"this is {expr.type}, but a list is needed")
        return expr

    def check_words(self, node: ast.AST, expr: Expr, other: Type) -> None:
        """Catch a constant that the other side can never be."""
        if expr.is_constant and other.words:
            for word in expr.value if isinstance(expr.value, tuple) else [expr.value]:
                if isinstance(word, str) and word not in other.words:
                    help, name = suggest(word, other.words), word.strip("{}")
                    if (first := name.partition(".")[0]) in self.variables or self.names.has(first):
                        help = f"for the value of `{name}`, write it with no quotes; or {help}"
                    raise self.snippet.error(node, f'"{word}" is a value that this never takes', help)

    def check_key(self, node: ast.AST, type_: Type) -> None:
        if type_.is_collection:
            raise self.snippet.error(
                node, f"a {type_.kind} can't be a key or a row", "wrap it in `record(...)`"
            )

    def loop(self, generators: Iterable[ast.comprehension], loop: Loop, *, by_seat: bool = False) -> None:
        """Add clauses to `loop`. Their variables stay in scope for this compiler.

        With `by_seat`, a list of players gives their seats.
        """
        for generator in generators:
            if not isinstance(target := generator.target, ast.Name) or generator.is_async:
                raise self.snippet.error(target, "a loop has one plain name")
            items = self.collection(generator.iter)
            if by_seat and items.type.item.has_seat:
                seat = _seat_of(Expr("v_player", items.type.item))
                items = Loop([("player", items)]).around(seat, list_of(seat.type))
            if target.id in self.variables:
                raise self.snippet.error(target, f"`{target.id}` is already a loop's name here")
            if len(loop.variables) >= MAX_LOOPS:
                raise self.snippet.error(target, f"at most {MAX_LOOPS} loops may run inside each other")
            self.variables[target.id] = items.type.item
            loop.clauses += [(target.id, items), *(("", self.condition(test)) for test in generator.ifs)]

    def noted(self, node: ast.expr, expr: Expr, instead_of: Expr | None = None) -> Expr:
        """Remember that this was looked at. `me.role` is shown, and the `me` within it is not."""
        if expr.loops:
            return expr
        replaced = (
            [read for read in instead_of.reads[-1:] if read.code == instead_of.code] if instead_of else []
        )
        others = tuple(read for read in expr.reads if not replaced or read is not replaced[0])
        inner = replaced[0].inner if replaced else ()
        expr.reads = (*others, Read(self.snippet, node, expr.code, inner, expr.level is Level.PACK))
        return expr

    def _constant(self, node: ast.Constant) -> Expr:
        kinds = {bool: BOOLEAN, int: WHOLE, float: NUMBER, str: TEXT, type(None): NOTHING}
        if type(node.value) not in kinds or (isinstance(node.value, int | float) and node.value > 1e100):
            raise self.snippet.error(node, "the rule language has no such value")
        if isinstance(node.value, str):
            self.linker.note_text(node, self)
        return self.linker.constant(node.value, kinds[type(node.value)])

    def _name(self, node: ast.Name) -> Expr:
        if node.id in self.variables:
            return Expr(f"v_{node.id}", self.variables[node.id], loops=frozenset([node.id]))
        if node.id.lower() in CONSTANTS:
            return self._constant(ast.Constant(CONSTANTS[node.id.lower()]))
        found = self.names.lookup(node, self)
        read = Read(self.snippet, node, found.code, found.reads, found.is_constant)
        return Expr(
            found.code, found.type, found.level, NO_LOOPS, found.value, found.plain, "", (read,), found.gaps
        )

    def _attribute(self, node: ast.Attribute) -> Expr:
        self.names.note_field(f".{node.attr}" + self._only_key[1] * (self._only_key[0] is node))
        owner = self.compile(node.value)
        if owner.type.kind == "map" and node.attr in owner.type.item.words:
            return self.noted(node, spreading(f"{{0}}.get({node.attr!r})", owner.type.parts[1], owner), owner)
        if (fact := owner.type.fields.get(node.attr)) is None:
            known = owner.type.item.words if owner.type.kind == "map" else owner.type.fields
            help = suggest(node.attr, known) or f"it is {owner.type}"
            if owner.type.kind in ("list", "memory"):
                whole = self.snippet.quote(node.value)
                help += f"; write `count({whole})`, `first({whole}).FIELD` or `[x.FIELD for x in {whole}]`"
            start, end = self.snippet.span(node)
            piece = Snippet(self.snippet.text, max(start, end - len(node.attr)), node.attr)
            raise piece.error(ast.Pass(), f"`{self.snippet.quote(node.value)}` has no `{node.attr}`", help)
        if fact.compile:
            return self.noted(node, fact.compile(owner, self), owner)
        code = (
            f"getattr({owner.code}, {node.attr!r}, None)"
            if owner.type.optional
            else f"{owner.code}.{node.attr}"
        )
        expr = derive(code, fact.type.or_nothing(fact.type.optional or owner.type.optional), owner)
        expr.plain = owner.plain and fact.stored
        return self.noted(node, expr, owner)

    def _subscript(self, node: ast.Subscript) -> Expr:
        if isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, str):
            self._only_key = node.value, f'["{node.slice.value}"]'
        owner = self.compile(node.value)
        kind, parts = owner.type.kind, owner.type.parts
        if kind != "text" and not owner.type.is_collection:
            help = f"write `{self.snippet.quote(node.value)}.FIELD`" if kind == "record" else ""
            raise self.snippet.error(node.value, f"this is {owner.type}, which has no items", help)
        if isinstance(node.slice, ast.Slice):
            return self._cut(node.slice, owner)
        if kind == "text":
            expr = spreading("at({0}, {1})", TEXT.or_nothing(), owner, self.expect(node.slice, NUMBER))
        elif kind == "list":
            expr = spreading("at({0}, {1})", parts[0].or_nothing(), owner, self.key(node.slice, NUMBER))
        elif kind == "map":
            expr = spreading("{0}.get({1})", parts[1].or_nothing(), owner, self.key(node.slice, parts[0]))
        else:
            key = self.memory_key(node.slice, owner.type)
            expr = spreading("{0}.get({1})", parts[1], owner, key)
        return self.noted(node, expr, owner)

    def _cut(self, node: ast.Slice, owner: Expr) -> Expr:
        if node.step:
            raise self.snippet.error(node, "a slice has no step", "use `reversed(...)`")
        bounds = [
            spreading("round({0})", NUMBER, self.expect(bound, NUMBER)) if bound else None
            for bound in (node.lower, node.upper)
        ]
        stretch = ":".join(bound.code if bound else "" for bound in bounds)
        if owner.type.kind == "text":
            return derive(f"each(r, ({owner.code} or '')[{stretch}], 1)", TEXT, owner, *filter(None, bounds))
        code = f"tuple(each(r, {items_of(owner)}, 1))[{stretch}]"
        return derive(code, list_of(owner.type.item), owner, *filter(None, bounds))

    def memory_key(self, node: ast.expr, memory: Type) -> Expr:
        wanted = memory.parts[2:]
        given = node.elts if isinstance(node, ast.Tuple) else [node]
        if len(given) != len(wanted):
            raise self.snippet.error(node, f"this memory's key has {len(wanted)} part(s)")
        keys = [self.key(part, type_) for part, type_ in zip(given, wanted, strict=True)]
        return derive(f"({', '.join(key.code for key in keys)})", TEXT, *keys)

    def _call(self, node: ast.Call) -> Expr:
        if not isinstance(node.func, ast.Name):
            help = 'write `lower(text)`, or `"word" in text`'
            raise self.snippet.error(node.func, "values have no methods", help)
        return self.names.call(node.func, node, self)

    def _unaryop(self, node: ast.UnaryOp) -> Expr:
        return operators.unary(self, node)

    def _binop(self, node: ast.BinOp) -> Expr:
        return operators.binary(self, node)

    def _boolop(self, node: ast.BoolOp) -> Expr:
        return operators.logical(self, node)

    def _compare(self, node: ast.Compare) -> Expr:
        return operators.chain(self, node)

    def _ifexp(self, node: ast.IfExp) -> Expr:
        test, then, otherwise = self.condition(node.test), self.compile(node.body), self.compile(node.orelse)
        type_ = self.either(node, [then.type, otherwise.type])
        return derive(f"({then.code} if {test.code} else {otherwise.code})", type_, test, then, otherwise)

    def either(self, node: ast.expr, types: Sequence[Type]) -> Type:
        if (type_ := common(*types)) is None:
            raise self.snippet.error(node, f"this mixes {' and '.join(dict.fromkeys(map(str, types)))}")
        return type_

    def _list(self, node: ast.List | ast.Tuple | ast.Set) -> Expr:
        items = [self.compile(item) for item in node.elts]
        item_type = self.either(node, [item.type for item in items])
        return derive(f"({''.join(f'{item.code}, ' for item in items)})", list_of(item_type), *items)

    _tuple = _set = _list

    def _dict(self, node: ast.Dict) -> Expr:
        if None in node.keys:
            raise self.snippet.error(node, "the rule language has no `**` here")
        keys, values = (
            [self.compile(key) for key in node.keys if key],
            [self.compile(value) for value in node.values],
        )
        type_ = map_of(*(self.either(node, [expr.type for expr in side]) for side in (keys, values)))
        self.check_key(node, type_.item)
        pairs = ", ".join(f"{key.code}: {value.code}" for key, value in zip(keys, values, strict=True))
        return derive(f"{{{pairs}}}", type_, *keys, *values)

    def _inside(self, generators: Iterable[ast.comprehension]) -> tuple["Compiler", Loop]:
        inner, loop = replace(self, variables=dict(self.variables)), Loop()
        inner.loop(generators, loop)
        return inner, loop

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp) -> Expr:
        inner, loop = self._inside(node.generators)
        item = inner.compile(node.elt)
        expr = loop.around(item, list_of(item.type))
        expr.code, expr.stream = f"tuple({expr.code})", f"({expr.code[1:-1]})"
        return expr

    _generatorexp = _listcomp

    def _dictcomp(self, node: ast.DictComp) -> Expr:
        inner, loop = self._inside(node.generators)
        key, value = inner.compile(node.key), inner.compile(node.value)
        self.check_key(node.key, key.type)
        pair = derive(f"{key.code}: {value.code}", NOTHING, key, value)
        return loop.around(pair, map_of(key.type, value.type), "{}")

    def _joinedstr(self, node: ast.JoinedStr) -> Expr:
        return joined([self.compile(value) for value in node.values])

    def _formattedvalue(self, node: ast.FormattedValue) -> Expr:
        return self.as_text(node.value, ast.unparse(node.format_spec)[2:-1] if node.format_spec else "")

    def as_text(self, node: ast.expr, number_format: str, *, in_reason: bool = False) -> Expr:
        if not number_format:
            expr = self.compile(node)
            is_text = expr.type.kind == "text" and not expr.type.optional
            how = f", r.get({REASON_NUMBERS!r})" if in_reason else ""
            return expr if is_text else derive(f"shown(r, {expr.code}{how})", TEXT, expr)
        if not NUMBER_FORMAT.fullmatch(number_format):
            help = "use :+ :.1f :+.0f or :.0%, or for braces themselves, as in JSON, write `{{` and `}}`"
            raise self.snippet.error(node, f"`:{number_format}` is not a number format", help)
        number = self.expect(node, NUMBER)
        return derive(f"formatted({number.code}, {number_format!r})", TEXT, number)


def _seat_of(player: Expr) -> Expr:
    return spreading("{0}.seat", player.type.fields["seat"].type, player)


def joined(pieces: Sequence[Expr]) -> Expr:
    if len(pieces) == 1:
        return pieces[0]
    return derive(f"text(r, ({''.join(f'{piece.code}, ' for piece in pieces)}))", TEXT, *pieces)
