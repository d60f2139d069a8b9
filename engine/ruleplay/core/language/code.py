"""Python code that the compiler wrote, and the linker that turns it into functions.

No text from a pack reaches that code, other than checked names and the `repr` of literals.
"""

import ast
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import InitVar, dataclass, field
from enum import IntEnum
from functools import cache
from types import CodeType, TracebackType
from typing import Any, NamedTuple

from ruleplay.core.caching import SizedCache
from ruleplay.core.errors import PackError, Place, Problem
from ruleplay.core.language import runtime
from ruleplay.core.language.runtime import MAX_STEPS, STEPS, Compiled, OverBudgetError
from ruleplay.core.language.syntax import Snippet
from ruleplay.core.language.types import Type

UNKNOWN: Any = object()
# Shared, as each empty set of its own takes 200 bytes.
NO_LOOPS: frozenset[str] = frozenset()
_MOST_GAPS = 16
_LITERAL_OR_VARIABLE = re.compile(r"\([-\d.]+\)|v_\w+")
# By source. An edit changes the code of few expressions.
_BYTECODE: SizedCache[CodeType] = SizedCache(500_000)


class Level(IntEnum):
    """How often a value can change."""

    PACK = 0
    REQUEST = 1
    CANDIDATE = 2


@dataclass(slots=True)
class Expr:
    code: str
    type: Type
    level: Level = Level.PACK
    loops: frozenset[str] = NO_LOOPS
    """The loop variables that it uses and does not bind itself."""
    value: Any = UNKNOWN
    plain: bool = False
    """A stored fact: cheap to read, and reading it never fails."""
    stream: str = ""
    """The same items as a generator, for a function that may stop early."""
    reads: tuple["Read", ...] = ()
    gaps: tuple[str, ...] = ()
    """Code for the difference between the sides of each comparison of numbers in it."""

    @property
    def is_constant(self) -> bool:
        return self.value is not UNKNOWN

    @property
    def steps(self) -> int:
        return steps_in(self.code)


@dataclass(slots=True)
class Read:
    """A fact or a `let` that an expression looked at, for `why` to show."""

    snippet: Snippet
    node: InitVar[ast.AST]
    code: str
    inner: tuple["Read", ...] = ()
    fixed: bool = False
    """It is the same at every move, as a param is."""
    start: int = field(init=False)
    width: int = field(init=False)

    def __post_init__(self, node: ast.AST) -> None:
        # The tree is let go, as it would be most of a long pack's memory.
        self.start, end = self.snippet.span(node)
        self.width = end - self.start

    @property
    def label(self) -> str:
        return " ".join(self.snippet.text[self.start : self.start + self.width].split())


class Kept(NamedTuple):
    """Where a function keeps its value, as code."""

    store: str
    key: str


def steps_in(code: str) -> int:
    return 10 + len(code) // 4


def derive(code: str, type_: Type, *sources: Expr) -> Expr:
    level = Level.PACK
    loops = NO_LOOPS
    reads: tuple[Read, ...] = ()
    gaps: tuple[str, ...] = ()
    for source in sources:
        level = source.level if source.level > level else level
        reads += source.reads
        loops = loops | source.loops if source.loops else loops
        gaps += source.gaps
    return Expr(code, type_, level, loops, reads=reads, gaps=gaps[-_MOST_GAPS:])


def temporary(*parts: Expr) -> str:
    """A variable for an expression of these parts. None within them has it, and equal parts get the same."""
    return f"t{sum(len(part.code) for part in parts)}"


def spreading(form: str, type_: Type, *arguments: Expr, otherwise: str = "None") -> Expr:
    """Fill `form` with the arguments, giving `otherwise` if any of them is nothing."""
    codes = [argument.code for argument in arguments]
    if not any(argument.type.optional for argument in arguments):
        return derive(form.format(*codes), type_, *arguments)
    tests = []
    for index, argument in enumerate(arguments):
        if argument.type.optional or not _LITERAL_OR_VARIABLE.fullmatch(argument.code):
            codes[index] = f"{temporary(*arguments)}_{index}"
            tests.append(f"(({codes[index]} := {argument.code}) is None)")
    # `|`, as `or` would skip the later arguments, and so hide a failure in them.
    code = f"({otherwise} if {' | '.join(tests)} else {form.format(*codes)})"
    return derive(code, type_.or_nothing(type_.optional or otherwise == "None"), *arguments)


def store_for(level: Level) -> str:
    return "s" if level is Level.CANDIDATE else "r"


def items_of(collection: Expr) -> str:
    return f"({collection.code} or ())" if collection.type.optional else collection.code


def _bytecode(source: str, file: str) -> CodeType:
    if known := _BYTECODE.get(source):
        return _copied(known, file)
    compiled: CodeType = compile(source, file, "exec")
    _BYTECODE.put(source, compiled, len(source))
    return compiled


def _copied(code: CodeType, file: str) -> CodeType:
    """An edit moves lines. Nor may packs share bytecode, as Python tunes it to one namespace."""
    constants = [_copied(each, file) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.replace(co_filename=file, co_consts=tuple(constants))


@dataclass(slots=True, eq=False)
class Linker:
    """One pack's namespace of functions and constants."""

    namespace: dict[str, Any] = field(default_factory=runtime.namespace)
    _names: dict[object, str] = field(default_factory=dict)
    _load_budget: dict[str, int] = field(default_factory=lambda: {STEPS: MAX_STEPS})

    def name_for(self, key: object, make: Callable[[str], object]) -> str:
        """The same key always gets the same name, so that equal expressions have equal code."""
        if key not in self._names:
            name = f"_{len(self._names)}"
            self.namespace[name] = make(name)
            self._names[key] = name
        return self._names[key]

    def bind(self, value: object) -> str:
        return self.name_for(id(value), lambda _: value)

    def constant(self, value: Any, type_: Type) -> Expr:
        is_literal = (
            value is None
            or isinstance(value, int | str)
            or (isinstance(value, float) and math.isfinite(value))
        )
        return Expr(f"({value!r})" if is_literal else self.bind(value), type_, value=value)

    def function(
        self, code: str, place: Place, arguments: str = "", *, steps: int = 0, kept: Kept | None = None
    ) -> Compiled:
        """It spends `steps` and works out `code`, unless it finds the value `kept`."""
        lines = [f"def expression(f, r, s{arguments}):"]
        if kept:
            lines.append(f" if (key := {kept.key}) in {kept.store}: return {kept.store}[key]")
        if steps:
            lines += [f" left = r[{STEPS!r}] = r[{STEPS!r}] - {steps}", " if left < 0: raise OverBudgetError"]
        lines += [f" value = {kept.store}[key] = {code}", " return value"] if kept else [f" return {code}"]
        return self.define([("\n".join(lines), place)])

    def define(self, lines: Sequence[tuple[str, Place]]) -> Callable[..., Any]:
        """The one function that these lines define. The last place is also that of any further lines.

        The places are the code's file name, which is how a failure finds its way back to the pack.
        """
        file = "\n".join(f"{place.line} {place.file!a}" for _, place in lines)
        try:
            compiled = _bytecode("\n".join(line for line, _ in lines), file)
        except (SyntaxError, RecursionError, MemoryError):
            raise PackError(
                Problem(lines[-1][1], "this is nested too deep", "split it up with `let`")
            ) from None
        defined: dict[str, Callable[..., Any]] = {}
        exec(compiled, self.namespace, defined)
        return defined.popitem()[1]

    def note_text(self, node: ast.Constant, compiler: Any) -> None:
        """Called for each text in quotes, so that `check` can see what it would mean without them."""

    def deferred(self, code: str, place: Place) -> Compiled:
        """A function that is compiled on first use, as most `because` texts are never shown."""
        build = cache(lambda: self.function(code, place))
        return lambda facts, request, candidate: build()(facts, request, candidate)

    def cached(self, expr: Expr, place: Place) -> str:
        """Code that works `expr` out on first use, and keeps it for the request or the candidate."""
        store = store_for(expr.level)
        name = self.name_for(
            expr.code, lambda name: self.function(expr.code, place, kept=Kept(store, repr(name)))
        )
        return f"({store}[{name!r}] if {name!r} in {store} else {name}(f, r, s))"

    def fold(self, expr: Expr, place: Place) -> Expr:
        """Work out at load what can't change. What fails is left to fail if a rule ever gets to it."""
        try:
            name = self.name_for(
                ("value", expr.code), lambda _: self.function(expr.code, place)(None, self._load_budget, {})
            )
        except OverBudgetError as error:
            raise PackError(Problem(place, str(error), "use shorter lists, or fewer loops")) from None
        except (ArithmeticError, ValueError, TypeError):
            expr.level = Level.REQUEST
            return expr
        folded = self.constant(self.namespace[name], expr.type)
        folded.reads, folded.gaps = expr.reads, expr.gaps
        return folded

    def place_of(self, traceback: TracebackType | None) -> Place | None:
        """The innermost of the pack's expressions that a failure passed through."""
        place = None
        while traceback:
            if traceback.tb_frame.f_globals is self.namespace:
                places = traceback.tb_frame.f_code.co_filename.split("\n")
                line, file = places[: traceback.tb_lineno][-1].split(" ", 1)
                place = Place(ast.literal_eval(file), int(line))
            traceback = traceback.tb_next
        return place
