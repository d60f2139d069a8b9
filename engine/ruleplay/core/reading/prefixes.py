"""Says what may come next in a phrase. Sets of symbols are bit masks, so that many readings cost little."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ruleplay.core.reading.parse_table import END, ParseTable, Reduction, Stack

START = "any_kind_of_phrase"
_MOST_MOVES_KEPT = 8192


def start_rule(kinds: Sequence[str]) -> str:
    """One rule whose first token names the kind, as Lark builds far more slowly with a start for each."""
    choices = {_opening(kind): kind for kind in kinds}
    return f"%declare {' '.join(choices)}\n{START}: {' | '.join(map(' '.join, choices.items()))}"


def _opening(kind: str) -> str:
    """What the parser is fed first, so that it expects a phrase of this kind."""
    return f"START_OF_{kind.upper()}"


class Symbol(NamedTuple):
    """One word of a class, or a whole phrase of a `kind`."""

    terminal: str
    kind: str | None
    bit: int


class Prefix(NamedTuple):
    """A parser that has been fed the start of a phrase."""

    stack: Stack
    reductions: tuple[Reduction, ...]
    """Those that made way for its last terminal."""
    expected: int
    is_whole: bool


class Prefixes:
    def __init__(self, table: ParseTable, kinds: Sequence[str], phrases: Mapping[str, str]) -> None:
        """`phrases` are the terminals that stand for a whole phrase, with the kind of each."""
        self.table, self.phrases = table, phrases
        outermost = [("", kind) for kind in kinds if kind not in phrases.values()]
        # Tried from the highest bit down, so that readings of equal cost are chosen alike in every process.
        in_order = [*((name, None) for name in table.classes), *phrases.items(), *outermost]
        self.symbols = [Symbol(name, kind, 1 << n) for n, (name, kind) in enumerate(reversed(in_order))]
        self.bit_of = {kind: bit for _, kind, bit in self.symbols if kind}
        self._bits: dict[str, int] = {}
        for terminal, _, bit in self.symbols:
            self._bits[terminal] = self._bits.get(terminal, 0) | bit
        self.after = lru_cache(maxsize=_MOST_MOVES_KEPT)(self._after)
        firsts = ((kind, self._after((table.first_state,), _opening(kind))) for kind in kinds)
        self.first = {kind: prefix for kind, prefix in firsts if prefix}

    def _after(self, stack: Stack, terminal: str) -> Prefix | None:
        if (fed := self.table.after(stack, terminal)) is None:
            return None
        stack, reductions = fed
        expected = sum(self._bits.get(name, 0) for name in self.table.states[stack[-1]])
        return Prefix(stack, reductions, expected, self.table.after(stack, END) is not None)
