"""Parses expressions and templates, and says what to write when they don't parse."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from ruleplay.core.caching import SizedCache
from ruleplay.core.errors import GivingUp, PackError, Place, Problem
from ruleplay.core.loading.syntax_hints import LIST_HINT
from ruleplay.core.loading.yaml_reader import Text

MAX_LENGTH = 2000
MAX_TEMPLATE = 20_000
MAX_DEPTH = 40
# A let or ruleset is compiled anew wherever it is used. Past a few uses, they share one allowance.
FREE_PARSES = 8
MAX_REPARSED = 200_000
NO_QUOTES = "a text has quotes; a number, a name, `true` and `false` have no quotes"
ADD_SEAT = "for the number of its seat, add `.seat`"
CONSTANTS = {"true": True, "false": False, "nothing": None, "none": None, "null": None}
YES_AND_NO = ("yes", "no", "on", "off", "always", "never")
_STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
_BRACES = re.compile(r"\{\{|\}\}|[{}]")
_TOKEN = re.compile(r"\w+|\S")
_INNERMOST = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_HOLE_TOKENS = re.compile(_STRING.pattern + r"|[\[\](){}:]")
_SEE_FACTS = "`ruleplay facts GAME` gives the type of each fact, and an example of each function"
_COMPARISONS = "the comparisons are == != < <= > >="
_JOIN = 'join conditions with `and`, and put a text in quotes, as in `x == "some text"`'
_HINTS = [
    ("[“”‘’]", 'use straight quotes: "'),
    ("[\"']", "close this quote; YAML drops everything after ` #` unless the whole value is quoted"),
    (r"=>|=<|<>|===|[≥≤≠]", _COMPARISONS),
    (r"(?<![=!<>])=(?![=<>])(?![^(]*\))", "write `==` to compare"),
    (r"\b(AND|OR|NOT|IN|And|Or|Not|In)\b", "write `and`, `or`, `not` and `in` in lower case"),
    (r"&&|\|\||!(?!=)|;", "write `and`, `or` and `not`"),
    (r"(?<![=!<>])=(?!=)", "write `==` to compare"),
    (r"(?<![.\w])0\d+", "drop the leading zero"),
    (r"\d+ *%(?! *[\w(])", "write a share as a number: 0.5 for 50%"),
    (r"\b(contains|has|includes)\b", 'write `"word" in text`, or `item in list`'),
    (r"\bbetween\b|\d *(\.\.+|\bto\b) *\d", "write `1 <= x <= 3`"),
    (r"\b(and|or) +[<>=!]=?", "name the value on both sides, as in `x > 1 and x < 4`"),
    (r"\b[Mm]y +\w+|\bme +(?!in\b|not\b|and\b|or\b)\w+", "write a fact with a dot, as in `me.name`"),
    (r"\b(equals|than|above|below|at least|at most)\b|(?<=\w )not(?! +in\b)(?= +_)", _COMPARISONS),
    (r"^(if|when)\b|\bthen\b", "a condition needs no `if` or `then`; a choice is `a if test else b`"),
    (r"\bif\b(?!.*\belse\b)|\?", "write `a if test else b`"),
    (r"[$@](?=\w)", "a name needs no sign before it"),
    (r"\b\d+ ?[a-df-z]\b|×", "write `*` to multiply"),
    (r"\d:\d+", "write a plain number, or put a text in quotes"),
    (r"(^(and|or|in|[<>=*/])|\b(and|or|not|in)$|[-+*/<>=]$)", "this needs a value on each side"),
]


@dataclass(slots=True)
class _ParseBudget:
    counts: Counter[tuple[int, int]] = field(default_factory=Counter)
    left: int = MAX_REPARSED

    def note(self, text: Text, start: int, length: int) -> None:
        self.counts[id(text), start] += 1
        if self.counts[id(text), start] > FREE_PARSES:
            # The shortest expression costs about as much as 25 more characters.
            self.left -= length + 25
        if self.left < 0:
            help = (
                "use fewer formulas that call formulas, and fewer conditions on the `use` of a long ruleset"
            )
            raise GivingUp(text.problem("this is used in too many different ways", help))


_budget: ContextVar[_ParseBudget | None] = ContextVar("budget", default=None)
# Each sound expression's tree, its source, and how far before the written text that starts.
_PARSED: SizedCache[tuple[ast.expr, str, int]] = SizedCache(80_000)


@contextmanager
def bounded_parsing() -> Iterator[None]:
    """Keep the work of compiling one pack in proportion to its size."""
    token = _budget.set(_ParseBudget())
    try:
        yield
    finally:
        _budget.reset(token)


@dataclass(frozen=True, slots=True)
class Snippet:
    """A stretch of a pack's text that holds one expression."""

    text: Text
    start: int
    source: str

    def span(self, node: ast.AST) -> tuple[int, int]:
        start, end = getattr(node, "col_offset", 0), getattr(node, "end_col_offset", None)
        source = self.source
        if not source.isascii():
            # Python counts its columns in bytes.
            start, end = (len(source.encode()[:column].decode(errors="ignore")) for column in (start, end))
        return max(0, self.start + start), self.start + (len(source) if end is None else end)

    def place(self, node: ast.AST) -> Place:
        return self.text.place_of(*self.span(node))

    def quote(self, node: ast.AST) -> str:
        return " ".join(self.text[slice(*self.span(node))].split())

    def error(self, node: ast.AST, message: str, help: str = "") -> PackError:
        if message.endswith("number is needed") and (lines := self.text.dashed_lines()):
            return PackError(
                Problem(lines[-1], f"this dash is read as a minus sign, and {message}", LIST_HINT)
            )
        if isinstance(node, ast.Set) and len(node.elts) == 1:
            help = "braces belong in a `say` or a `because`; here, write the name alone"
        return PackError(Problem(self.place(node), message, help or _SEE_FACTS))


def parse(
    text: Text, start: int = 0, end: int | None = None, *, loop: bool = False
) -> tuple[ast.expr, Snippet]:
    """Parse an expression, or with `loop` the `NAME in LIST` of an `each`. The tree is shared."""
    written = text[start:end]
    start += len(written) - len(written.lstrip())
    written = written.strip()
    if budget := _budget.get():
        budget.note(text, start, len(written))
    if not (parsed := _PARSED.get((written, loop))):
        tree, snippet = _checked(text, start, re.sub(r"\s", " ", written), loop)
        parsed = tree, snippet.source, start - snippet.start
        _PARSED.put((written, loop), parsed, len(written))
    tree, source, lead = parsed
    return tree, Snippet(text, start - lead, source)


def _checked(text: Text, start: int, written: str, loop: bool) -> tuple[ast.expr, Snippet]:
    def error(message: str, help: str = "", span: tuple[int, int] = (0, len(written))) -> PackError:
        return PackError(Problem(text.place_of(start + span[0], start + span[1]), message, help))

    if len(written) > MAX_LENGTH:
        raise error(f"an expression may be at most {MAX_LENGTH:,} characters", "split it up with `let`")
    bare = _STRING.sub(lambda string: "_" * len(string[0]), written)
    if "#" in bare:
        raise error("an expression can't hold a comment", "put it on a line above the key")
    snippet = _as_loop(text, start, written, bare) if loop else Snippet(text, start, written)
    try:
        tree = tree_of(snippet.source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        help, span = _hint(bare, loop)
        if help == _JOIN and (text.dashed_lines() or (not text.quoted and len(text.span.written) > 1)):
            help = f"its lines are read as one; for a list, {LIST_HINT}"
        raise error("this can't be read as an expression", help, span) from None
    if _too_deep(tree, written):
        raise error(f"an expression may nest at most {MAX_DEPTH} deep", "split it up with `let`")
    if loop and not isinstance(tree, ast.ListComp):
        raise error("this is not a loop", "write `NAME in LIST`")
    if isinstance(tree, ast.Tuple):
        help = "join conditions with `and`, write a number as 0.5, and put a list in [brackets]"
        raise error("a comma does not belong here", help)
    return tree, snippet


def tree_of(source: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source, mode="eval").body


def _as_loop(text: Text, start: int, written: str, bare: str) -> Snippet:
    """A comprehension with every character in its place. Python wants brackets round `A if TEST else B`."""
    outermost, inner = bare, 1
    while inner:
        outermost, inner = _INNERMOST.subn(lambda found: "_" * len(found[0]), outermost)
    if re.search(r"\belse\b", outermost):
        written = written.replace(" in ", " in(", 1) + ")"
    return Snippet(text, start - len("[0 for "), f"[0 for {written}]")


def _hint(bare: str, loop: bool) -> tuple[str, tuple[int, int]]:
    """What to write, and where, for an expression whose texts have been blanked out."""
    whole = 0, len(bare)
    if not bare:
        return "write a value here; in a template, `{{}}` gives the braces themselves", whole
    if any(bare.count(opening) != bare.count(closing) for opening, closing in ("()", "[]", "{}")):
        return "close each bracket; inside [...] and {...}, YAML splits at every comma", whole
    if sum(map(bare.count, "([{")) > MAX_DEPTH:
        return f"brackets may nest at most {MAX_DEPTH} deep; split it up with `let`", whole
    for pattern, help in _HINTS:
        if found := re.search(pattern, bare):
            return help, found.span()
    if loop:
        return "write `NAME in LIST`", whole
    return _JOIN, whole


def _too_deep(tree: ast.AST, source: str) -> bool:
    # Each level takes a token at least, and most expressions have few.
    if len(_TOKEN.findall(source)) < MAX_DEPTH - 5:
        return False
    level = [tree]
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return False
    return True


def split_template(text: Text) -> Iterator[str | tuple[int, int, str]]:
    """Yield a template's literal texts, and for each `{...}` the span of its expression and its format."""
    if len(text) > MAX_TEMPLATE:
        message = f"a template may be at most {MAX_TEMPLATE:,} characters"
        raise text.error(message, "shorten it")
    position = 0
    while found := _BRACES.search(text, position):
        yield text[position : found.start()]
        position = found.end()
        if len(found[0]) == 2:
            yield found[0][0]
        elif found[0] == "{" and (hole := _hole(text, position)):
            end, close = hole
            yield position, end, text[end + 1 : close]
            position = close + 1
        else:
            help = f"put a pair round an expression, or write `{found[0] * 2}` for the brace itself"
            raise PackError(Problem(text.place_of(*found.span()), "this brace has no partner", help))
    yield text[position:]


def expressions_in_template(text: Text) -> Iterator[tuple[ast.expr, Snippet]]:
    return (parse(text, *hole[:2]) for hole in split_template(text) if isinstance(hole, tuple))


def _hole(text: str, start: int) -> tuple[int, int] | None:
    """Where the expression that opens at `start` ends, and where its brace closes."""
    depth, colon = 0, None
    for token in _HOLE_TOKENS.finditer(text, start, start + 2 * MAX_LENGTH):
        if token[0] == "}" and not depth:
            return colon or token.start(), token.start()
        if token[0] == ":" and not depth:
            colon = colon or token.start()
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return None
