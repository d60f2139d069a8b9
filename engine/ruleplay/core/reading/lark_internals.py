"""All that we use of Lark beyond its documented API. pyproject.toml pins Lark to the versions tested here."""

import pickle
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from sys import intern
from types import ModuleType
from typing import Any

from lark import Lark, Token
from lark.grammar import Rule
from lark.lark import PostLex
from lark.lexer import Lexer, PatternStr, TerminalDef
from lark.load_grammar import Grammar
from lark.parsers.lalr_analysis import Action

from ruleplay.core.reading.parse_table import ParseTable, Reduction, Terminal


def table_of(parser: Lark) -> ParseTable:
    conf = parser.parse_interactive().parser_state.parse_conf
    # Most states only end a rule, and do it alike, so they share one row.
    rows: dict[frozenset[object], dict[str, int | Reduction]] = {}
    states = []
    for number in range(len(conf.states)):
        row = {
            intern(str(symbol)): _reduction(target) if isinstance(target, Rule) else target
            for symbol, (_, target) in conf.states[number].items()
        }
        states.append(rows.setdefault(frozenset(row.items()), row))
    classes = sorted(set[str]().union(*states) - {rule.origin.name for rule in parser.rules})
    return ParseTable(
        list(map(_terminal, parser.terminals)), classes, states, conf.start_state, conf.end_state
    )


def _reduction(rule: Rule) -> Reduction:
    label = rule.alias or rule.options.template_source or rule.origin.name
    is_optional = rule.options.expand1 and not rule.alias
    return Reduction(intern(str(rule.origin.name)), len(rule.expansion), intern(str(label)), is_optional)


def _terminal(terminal: TerminalDef) -> Terminal:
    literal = terminal.pattern.value if isinstance(terminal.pattern, PatternStr) else None
    return Terminal(intern(str(terminal.name)), terminal.priority, literal, terminal.pattern.to_regexp())


def fed_by_hand(classes: Sequence[str]) -> dict[str, Any]:
    """Lark's options for a parser that is given its tokens one by one, and keeps these unused terminals."""
    return {"lexer": _NoLexer, "postlex": _KeepClasses(classes)}


class _NoLexer(Lexer):
    def __init__(self, _conf: object) -> None: ...

    def lex(self, *_state: object) -> Iterator[Token]:
        return iter(())


@dataclass
class _KeepClasses(PostLex):
    """Lark drops the terminals that no rule uses, unless a post-lexer asks for them."""

    always_accept: Sequence[str] = ()

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


def pickled(parser: object) -> bytes:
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
