"""Asks Lark's parser what may come next, and keeps its answers, so that many readings cost little."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from lark import Lark, Token

from ruleplay.core.reading.lark_internals import ParserState

Moves = tuple[tuple[str, ...], tuple[tuple[str, str], ...]]
"""The terminals that a word can be here, and the phrases that it can open."""
START = "any_kind_of_phrase"


def start_rule(kinds: Sequence[str]) -> str:
    """One rule whose first token names the kind, as Lark builds far more slowly with a start for each."""
    choices = {opening(kind).type: kind for kind in kinds}
    return f"%declare {' '.join(choices)}\n{START}: {' | '.join(map(' '.join, choices.items()))}"


def opening(kind: str) -> Token:
    """What the parser is fed first, so that it expects a phrase of this kind."""
    return Token(f"START_OF_{kind.upper()}", "")


class Prefix:
    """A parser that has been fed the start of a phrase."""

    def __init__(self, state: ParserState, prefixes: "Prefixes") -> None:
        self._state, self._prefixes = state, prefixes
        self._next: dict[str, Prefix | None] = {}
        self._moves: dict[frozenset[str], Moves] = {}
        self.expected = state.expected()
        self.phrases = tuple((name, kind) for name, kind in prefixes.phrases.items() if name in self.expected)

    def moves(self, classes: frozenset[str]) -> Moves:
        if (moves := self._moves.get(classes)) is None:
            opened = self._prefixes.opened_by(classes)
            # Sorted, so that readings of equal cost are chosen alike in every process.
            terminals = tuple(sorted(classes & self.expected))
            moves = self._moves[classes] = (
                terminals,
                tuple([each for each in self.phrases if each[1] in opened]),
            )
        return moves

    def after(self, terminal: str) -> "Prefix | None":
        if terminal not in self._next:
            state = self._state.after(terminal)
            self._next[terminal] = self._prefixes.of(state) if state else None
        return self._next[terminal]

    @cached_property
    def is_whole(self) -> bool:
        return "$END" in self.expected and self._state.after("$END") is not None


class Prefixes:
    def __init__(self, lark: Lark, kinds: Sequence[str], phrases: Mapping[str, str]) -> None:
        self.phrases = phrases
        """The declared terminals that stand for a whole phrase, and the rule of each."""
        self._known: dict[tuple[object, ...], Prefix] = {}
        self.first: dict[str, Prefix] = {}
        for kind in kinds:
            (parser := lark.parse_interactive()).feed_token(opening(kind))
            self.first[kind] = self.of(ParserState(parser))
        self._openers: dict[str, frozenset[str]] = {}
        for kind in self.first:
            self._opening(kind, ())
        self._opened: dict[frozenset[str], frozenset[str]] = {}

    def of(self, state: ParserState) -> Prefix:
        if state.key not in self._known:
            self._known[state.key] = Prefix(state, self)
        return self._known[state.key]

    def opened_by(self, classes: frozenset[str]) -> frozenset[str]:
        """The kinds of phrase that can start with a word of these classes."""
        if classes not in self._opened:
            self._opened[classes] = frozenset(
                kind for kind, first in self._openers.items() if first & classes
            )
        return self._opened[classes]

    def _opening(self, kind: str, within: tuple[str, ...]) -> frozenset[str]:
        if kind in within:
            raise ValueError(f"the phrase `{kind}` starts with itself, by way of {within}")
        if kind not in self._openers:
            inner = (self._opening(each, (*within, kind)) for _, each in self.first[kind].phrases)
            self._openers[kind] = self.first[kind].expected.union(*inner)
        return self._openers[kind]
