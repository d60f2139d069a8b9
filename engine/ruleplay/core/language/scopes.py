"""What each name means at one place in a pack: a let, a param, a memory, a table, the candidate or a fact."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ruleplay.core.contract.facts import Function
from ruleplay.core.errors import MAX_PROBLEMS, GivingUp, PackError, Place, Problem, suggest
from ruleplay.core.language.calls import arguments, compile_call, function_names
from ruleplay.core.language.code import Expr, Kept, Level, Linker, Read, derive, store_for
from ruleplay.core.language.expressions import Compiler
from ruleplay.core.language.forms import compile_form
from ruleplay.core.language.runtime import Compiled
from ruleplay.core.language.syntax import YES_AND_NO, parse
from ruleplay.core.language.types import Type
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.yaml_reader import Text

MAX_DEFINITION_DEPTH = 25
# A formula that loops or calls is worked out once for each list of plain arguments.
_COSTLY = re.compile(r" for v_|spend\(r, ")
_OTHER_NAMES = {
    "len": "count",
    "int": "floor",
    "str": "join",
    "list": "unique",
    "set": "unique",
    "random": "chance",
}


@dataclass(frozen=True, slots=True)
class Let:
    name: Text
    parameters: tuple[str, ...]
    body: Form

    @property
    def place(self) -> Place:
        return (self.body.value or self.name).span.place


def lets_of(written: Mapping[Text, Form]) -> dict[str, Let]:
    lets = {}
    for signature, body in written.items():
        name, *parameters = re.findall(r"\w+", signature)
        lets[name] = Let(signature, tuple(dict.fromkeys(parameters)), body)
    return lets


@dataclass(slots=True)
class Shared:
    """What all the scopes of one pack have in common."""

    functions: Mapping[str, Function]
    linker: Linker = field(default_factory=Linker)
    used: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    _open: list[str] = field(default_factory=list)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Note a mistake and go on, so that all of a pack's problems are reported at once."""
        try:
            yield
        except PackError as error:
            self.problems += error.problems
        if self.problems:
            self.problems[:] = dict.fromkeys(self.problems)
            if len(self.problems) > MAX_PROBLEMS:
                raise GivingUp

    @contextmanager
    def defining(self, name: Text) -> Iterator[None]:
        if name in self._open:
            circle = " -> ".join([*self._open[self._open.index(name) :], name])
            raise name.error(f"`{name}` is defined by itself: {circle}")
        if len(self._open) >= MAX_DEFINITION_DEPTH:
            raise name.error(f"more than {MAX_DEFINITION_DEPTH} lets build on one another")
        self._open.append(name)
        try:
            yield
        finally:
            self._open.pop()


@dataclass(slots=True)
class Scope:
    shared: Shared
    values: Mapping[str, Expr]
    lets: Mapping[str, Let]
    tables: Mapping[str, Callable[[], Expr]]
    linker: Linker = field(init=False)
    used: set[str] = field(default_factory=set)
    steps: int = 0
    """What its lets may cost for one candidate."""
    _compiled: dict[object, Expr] = field(default_factory=dict)
    _keyed: list[Type] = field(default_factory=list)
    """The types in those keys. A record is known by its `id`, which another may take once it is freed."""

    def __post_init__(self) -> None:
        self.linker = self.shared.linker

    def within(self, lets: Mapping[str, Let], types: Mapping[str, Type] | None = None) -> "Scope":
        """A scope with more lets, and with names that the candidate supplies."""
        supplied = {
            name: Expr(f"s[{name!r}]", type_, Level.CANDIDATE, plain=True)
            for name, type_ in (types or {}).items()
        }
        return Scope(self.shared, {**self.values, **supplied}, {**self.lets, **lets}, self.tables)

    def expression(
        self, text: Text, wanted: Type | None = None, variables: Mapping[str, Type] | None = None
    ) -> Expr:
        node, snippet = parse(text)
        compiler = Compiler(self, snippet, dict(variables or {}))
        return compiler.expect(node, wanted) if wanted else compiler.compile(node)

    def value(
        self, form: Form, wanted: Type | None = None, variables: Mapping[str, Type] | None = None
    ) -> Expr:
        """An expression, or one of the plain forms."""
        return compile_form(self, form, wanted, variables)

    def has(self, name: str) -> bool:
        return name in self.lets or name in self.tables or name in self.values

    def note_field(self, field: str) -> None:
        self.shared.used.add(field)

    def may_mean_a_name(self, word: str, variables: Iterable[str]) -> bool:
        """Whether a word that is no name looks like a slip for one."""
        known = [*variables, *self.lets, *self.tables, *self.values]
        alike = [name for name in known if name[0].lower() == word[0].lower()]
        return suggest(word, alike).startswith("did") and not self._is_word(word)

    def lookup(self, node: ast.Name, compiler: Compiler) -> Expr:
        name = node.id
        self.used.add(name)
        self.shared.used.add(name)
        if (let := self.lets.get(name)) and not let.parameters:
            if name not in self._compiled:
                self._compiled[name] = self._let(let)
            return self._compiled[name]
        if name in self.tables:
            return self.tables[name]()
        if name in self.values:
            return self.values[name]
        if let:
            raise compiler.snippet.error(node, f"`{name}` is a formula", f"write `{let.name}`")
        raise compiler.snippet.error(node, f"there is no `{name}` here", self._name_help(name, compiler))

    def _let(self, let: Let) -> Expr:
        with self.shared.defining(let.name):
            body = self.value(let.body)
        if body.is_constant or body.plain:
            return body
        self.steps += body.steps
        return derive(self.linker.cached(body, let.place), body.type, body)

    def call(self, name: ast.Name, node: ast.Call, compiler: Compiler) -> Expr:
        if (let := self.lets.get(name.id)) and let.parameters:
            self.shared.used.add(name.id)
            return self._formula(let, node, compiler)
        if expr := compile_call(name.id, node, compiler, self.shared.functions):
            return expr
        known = [
            *function_names(),
            *self.shared.functions,
            *(key for key, let in self.lets.items() if let.parameters),
        ]
        help = suggest(_OTHER_NAMES.get(name.id, name.id), known)
        raise compiler.snippet.error(name, f"there is no function `{name.id}`", help)

    def _formula(self, let: Let, node: ast.Call, compiler: Compiler) -> Expr:
        given = [compiler.compile(each) for each in arguments(node, compiler, let.name, len(let.parameters))]
        key = let.name, *(_shape(each.type) for each in given)
        if key not in self._compiled:
            self._keyed += (each.type for each in given)
            with self.shared.defining(let.name):
                types = {name: each.type for name, each in zip(let.parameters, given, strict=True)}
                body = self.value(let.body, variables=types)
            self._compiled[key] = Expr(
                self._linked(body, types, let), body.type, body.level, reads=body.reads
            )
        formula = self._compiled[key]
        code = f"{formula.code}(f, r, s, {', '.join(each.code for each in given)})"
        call = derive(code, formula.type, formula, *given)
        if not call.loops:
            call.reads = (Read(compiler.snippet, node, code, call.reads),)
        return call

    def _linked(self, body: Expr, parameters: Mapping[str, Type], let: Let) -> str:
        """The name of a formula's function."""
        names = "".join(f", v_{name}" for name in parameters)
        # One that only hands on its arguments, as `cases` often do once params settle them, is the other.
        if other := re.fullmatch(rf"\(*(_\d+)\(f, r, s{names}\)+", body.code):
            return other[1]
        is_kept = _COSTLY.search(body.code) and all(type_.is_scalar for type_ in parameters.values())

        def linked(name: str) -> Compiled:
            kept = Kept(store_for(body.level), f"({name!r}{names})") if is_kept else None
            return self.linker.function(body.code, let.place, names, steps=body.steps, kept=kept)

        return self.linker.name_for(("formula", body.code, names), linked)

    def _name_help(self, name: str, compiler: Compiler) -> str:
        known = [*compiler.variables, *self.lets, *self.tables, *self.values]
        # YAML strips the quotes of a whole value, so they help only a word within a longer one.
        is_whole = compiler.snippet.text == name
        or_quoted = "" if is_whole else f'; for the word itself, write "{name}"'
        if name.lower() in YES_AND_NO and not self._is_word(name):
            return f"write `true` or `false`{or_quoted}"
        dashed = re.search(rf"\b{name}(-\w+)+", compiler.snippet.source)
        help = suggest(dashed[0] if dashed else name, known)
        owners = [f"`{owner}.{name}`" for owner, value in self.values.items() if name in value.type.fields]
        if owners:
            return f"did you mean {' or '.join(owners)}?"
        if self._is_word(name):
            return f'a word needs quotes: write "{name}"'
        if help.startswith("did"):
            return help
        return f"`ruleplay facts GAME` lists the names{or_quoted}"

    def _is_word(self, name: str) -> bool:
        """Whether it is one of the values that some fact takes."""
        types = [value.type for value in self.values.values()]
        fields = [field.type for type_ in types for field in type_.fields.values()]
        return any(name in type_.words for type_ in (*types, *fields))


def _shape(type_: Type) -> object:
    """Equal for types that compile the same."""
    return type_.kind, type_.optional, type_.whole, type_.words, id(type_.record), *map(_shape, type_.parts)
