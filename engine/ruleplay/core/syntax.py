"""Parses expressions and templates, and says what to write when they don't parse."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from ruleplay.core.errors import PackError, Place, Problem
from ruleplay.core.source import Text

MAX_LENGTH = 2000
MAX_DEPTH = 40
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_HINTS = [
    (r"(?<![=!<>])=(?![=<>])(?![^(]*\))", "write `==` to compare"),
    (r"\b(AND|OR|NOT|IN|And|Or|Not|In)\b", "write `and`, `or`, `not` and `in` in lower case"),
    (r"&&|\|\||!(?!=)", "write `and`, `or` and `not`"),
    (r"=>|=<|<>|===", "the comparisons are == != < <= > >="),
    ("[“”‘’]", 'use straight quotes: "'),
    (r"(?<![=!<>])=(?!=)", "write `==` to compare"),
    (r"\b0\d+", "drop the leading zero"),
    (r"\bif\b(?!.*\belse\b)", "write `a if test else b`"),
    ("[\"']", "a quote is not closed; YAML drops everything after ` #` unless the whole value is quoted"),
]


@dataclass(frozen=True, slots=True)
class Snippet:
    """A stretch of a pack's text that holds one expression."""

    text: Text
    start: int
    source: str

    def span(self, node: ast.AST) -> tuple[int, int]:
        encoded = self.source.encode()
        columns = getattr(node, "col_offset", 0), getattr(node, "end_col_offset", len(encoded))
        start, end = (self.start + len(encoded[:column].decode(errors="ignore")) for column in columns)
        return max(0, start), end

    def place(self, node: ast.AST) -> Place:
        return self.text.place_of(*self.span(node))

    def quote(self, node: ast.AST) -> str:
        return " ".join(self.text[slice(*self.span(node))].split())

    def error(self, node: ast.AST, message: str, help: str = "") -> PackError:
        return PackError(Problem(self.place(node), message, help))


def parse(
    text: Text, start: int = 0, end: int | None = None, *, loop: bool = False
) -> tuple[ast.expr, Snippet]:
    """Parse an expression, or with `loop` the `NAME in LIST` of an `each`."""
    written = text[start:end]
    start += len(written) - len(written.lstrip())
    written = re.sub(r"\s", " ", written.strip())

    def error(message: str, help: str = "", span: tuple[int, int] = (0, len(written))) -> PackError:
        return PackError(Problem(text.place_of(start + span[0], start + span[1]), message, help))

    if len(written) > MAX_LENGTH:
        raise error(f"an expression may be at most {MAX_LENGTH:,} characters", "split it up with `let`")
    bare = re.sub(_STRING, lambda string: "_" * len(string[0]), written)
    if "#" in bare:
        raise error("an expression can't hold a comment", "put it on a line above the key")
    prefix = "[0 for " if loop else ""
    snippet = Snippet(text, start - len(prefix), prefix + written + ("]" if loop else ""))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(snippet.source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as failure:
        message = (
            f"this is not an expression: {getattr(failure, 'msg', 'it is nested too deep').split('. ')[0]}"
        )
        if bare.count("(") != bare.count(")"):
            raise error(
                message, "close each bracket; inside [...] and {...}, YAML splits at every comma"
            ) from None
        for pattern, help in _HINTS:
            if found := re.search(pattern, bare):
                raise error(message, help, found.span()) from None
        help = (
            "write `NAME in LIST`"
            if loop
            else "join conditions with `and`; a text needs its own quotes, as in '\"some text\"'"
        )
        raise error(message, help) from None
    if len(written) > MAX_DEPTH and _too_deep(tree):
        raise error(f"an expression may nest at most {MAX_DEPTH} deep", "split it up with `let`")
    if loop and not isinstance(tree, ast.ListComp):
        raise error("this is not a loop", "write `NAME in LIST`")
    return tree, snippet


def _too_deep(tree: ast.AST) -> bool:
    level = [tree]
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return False
    return True


def split_template(text: Text) -> Iterator[str | tuple[int, int, str]]:
    """Yield a template's literal texts, and for each `{...}` the span of its expression and its format."""
    braces = re.compile(r"\{\{|\}\}|[{}]")
    position = 0
    while found := braces.search(text, position):
        yield text[position : found.start()]
        position = found.end()
        if len(found[0]) == 2:
            yield found[0][0]
        elif found[0] == "{" and (hole := _hole(text, position)):
            end, close = hole
            yield position, end, text[end + 1 : close]
            position = close + 1
        else:
            help = f"write `{found[0] * 2}` for the brace itself"
            raise PackError(Problem(text.place_of(*found.span()), "this brace has no partner", help))
    yield text[position:]


def _hole(text: str, start: int) -> tuple[int, int] | None:
    """Where the expression that opens at `start` ends, and where its brace closes."""
    depth, colon = 0, None
    for token in re.compile(_STRING + r"|[\[\](){}:]").finditer(text, start, start + 2 * MAX_LENGTH):
        if token[0] == "}" and not depth:
            return colon or token.start(), token.start()
        if token[0] == ":" and not depth:
            colon = colon or token.start()
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return None
