"""All that we use of Lark beyond its documented API. pyproject.toml pins Lark to the versions tested here."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from types import ModuleType
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedToken
from lark.lark import PostLex
from lark.lexer import Lexer, PatternStr
from lark.load_grammar import Grammar
from lark.parsers.lalr_analysis import Action
from lark.parsers.lalr_interactive_parser import InteractiveParser


class Terminal(NamedTuple):
    name: str
    priority: int
    literal: str | None
    """Its text, if it is one quoted string."""
    regexp: str


def terminals_of(parser: Lark) -> list[Terminal]:
    return [
        Terminal(
            each.name,
            each.priority,
            each.pattern.value if isinstance(each.pattern, PatternStr) else None,
            each.pattern.to_regexp(),
        )
        for each in parser.terminals
    ]


class ParserState:
    """A parser part of the way through a phrase. Feeding it gives a new one, so that readings can branch."""

    __slots__ = ("_parser", "key")

    def __init__(self, parser: InteractiveParser) -> None:
        self._parser = parser
        self.key: tuple[object, ...] = tuple(parser.parser_state.state_stack)
        """Two states with the same key accept the same words from here on."""

    def expected(self) -> frozenset[str]:
        return frozenset(self._parser.choices())  # type: ignore[no-untyped-call]

    def after(self, terminal: str) -> "ParserState | None":
        parser: InteractiveParser = self._parser.copy(deepcopy_values=False)  # type: ignore[no-untyped-call]
        try:
            parser.feed_token(Token(terminal, ""))
        except UnexpectedToken:
            return None
        return ParserState(parser)


def fed_by_hand(classes: Sequence[str]) -> dict[str, Any]:
    """Lark's options for a parser that is given its tokens one by one, and keeps these unused terminals."""
    return {"lexer": _NoLexer, "postlex": _KeepClasses(classes)}


class _NoLexer(Lexer):
    # Lark wraps a lexer without this in a local class, which can't be pickled.
    __future_interface__ = 2

    def __init__(self, _conf: object) -> None: ...

    def lex(self, *_state: object) -> Iterator[Token]:
        return iter(())


@dataclass
class _KeepClasses(PostLex):
    """Lark drops the terminals that no rule uses, unless a post-lexer asks for them."""

    always_accept: Sequence[str] = ()

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


def pickled(parser: Lark) -> bytes:
    """Lark's own cache takes three times as long to load, as it builds each rule again in Python."""
    _ParserPickler(data := BytesIO()).dump(parser)
    return data.getvalue()


class _ParserPickler(pickle.Pickler):
    def reducer_override(self, part: Any) -> Any:
        if isinstance(part, ModuleType):
            return import_module, (part.__name__,)
        if isinstance(part, Grammar):
            # The source's own syntax tree is a third of the whole, and parsing never looks at it.
            return tuple, ()
        # Lark tells its two actions apart by identity.
        return part.name if isinstance(part, Action) else NotImplemented
