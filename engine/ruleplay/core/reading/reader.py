"""Covers each clause of a text with a grammar's phrases, and says which words they leave out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lark import Token, Tree

from ruleplay.core.contract.game_files import home_of
from ruleplay.core.reading.chart import FILLER, Chart, Match, Piece, Step
from ruleplay.core.reading.lark_internals import fed_by_hand, terminals_of
from ruleplay.core.reading.parsers import build_parser
from ruleplay.core.reading.prefixes import START, Prefixes, opening, start_rule
from ruleplay.core.reading.words import Vocabulary, Word

LONGEST_CLAUSE = 160
"""In words. Only so much of a longer clause is parsed, and it is unsure."""
_Shape = tuple[frozenset[str], ...]


@dataclass(frozen=True, slots=True)
class Stretch:
    """Words that one rule of the grammar covers. A token's `start_pos` is its word's place in the clause."""

    kind: str
    start: int
    end: int
    tree: Tree[Token]


@dataclass(frozen=True, slots=True)
class Clause:
    words: Sequence[Word]
    spans: tuple[Stretch, ...]
    unread: tuple[int, ...]
    """The places of the words that no span accounts for, fillers apart."""


class Reader:
    """One game's grammar files, with a pack's own phrases. `kinds` are the rules that the game will ask for.

    A name in capitals that is no word class stands for any phrase of the rule with that name in lower case.
    Such phrases are parsed apart, so they never conflict, and each of their lengths is tried.
    """

    def __init__(self, module: str, files: Sequence[str], kinds: Sequence[str], phrases: str = "") -> None:
        texts = [home_of(module).grammar(name) for name in files]
        source = re.sub(r'"(?:[^"\\\n]|\\.)*"|//.*', "", "\n".join(texts))
        defined = re.findall(r"^[?!]?([a-zA-Z]\w*)(?:\.-?\d+)?:", source, re.M)
        declared = " ".join(re.findall(r"^%declare (.*)", source, re.M)).split()
        used = sorted(set(re.findall(r"\b[A-Z][A-Z_]*\b", source)).difference(defined))
        inner = {name: name.lower() for name in used if name.lower() in defined}
        # No word has a space, so none is taken for a phrase.
        stand_ins = [f'{name}: "any {kind}"' for name, kind in inner.items() if name not in declared]
        every_kind = list(dict.fromkeys([*kinds, *inner.values()]))
        self._lark = build_parser(
            module,
            files[0],
            phrases,
            "\n".join([*texts[1:], *stand_ins, start_rule(every_kind)]),
            start=START,
            keep_all_tokens=True,
            maybe_placeholders=False,
            **fed_by_hand([name for name in defined if name.isupper()]),
        )
        terminals = terminals_of(self._lark)
        self.vocabulary = Vocabulary(each for each in terminals if each.name not in inner)
        self._prefixes = Prefixes(self._lark, every_kind, inner)
        # A quoted word beats a class, and a class with a priority below 0 is a last resort.
        self._costs = {
            each.name: 0 if each.name in self.vocabulary.literals else 1 - each.priority for each in terminals
        }
        # The work depends only on the classes, so "Bolt says DRY" and "Rivet says LIT" are searched once.
        self._longest = lru_cache(maxsize=4096)(self._new_longest)
        self._cover = lru_cache(maxsize=1024)(self._new_cover)
        self._outline = lru_cache(maxsize=512)(self._new_outline)

    def clauses(self, words: Sequence[Word], stop: str = "STOP") -> Iterator[Sequence[Word]]:
        """The words, cut after each run of those that are in the class `stop`."""
        start = 0
        for end, word in enumerate(words, 1):
            if end == len(words) or (stop in word.classes and stop not in words[end].classes):
                yield words[start:end]
                start = end

    def read(self, words: Sequence[Word], kinds: Sequence[str | Piece]) -> Clause:
        """Covers one clause with phrases of these kinds, and says which words they leave out."""
        matches = self._cover(_shape(words), tuple(kinds))
        taken = {place for match in matches for place in _places(match.last)}
        unread = tuple(n for n, word in enumerate(words) if n not in taken and FILLER not in word.classes)
        return Clause(words, tuple(self._span(match, words) for match in matches), unread)

    def longest(self, words: Sequence[Word], kinds: Sequence[str], start: int = 0) -> Stretch | None:
        """The longest phrase that starts at this word. Of two that are equally long, the earlier kind."""
        match = self._longest(_shape(words[start : start + LONGEST_CLAUSE]), tuple(kinds))
        return match and self._span(match, words, start)

    def search(self, words: Sequence[Word], kinds: Sequence[str]) -> list[Stretch]:
        """Phrases of these kinds wherever they stand, without overlap."""
        return [self._span(match, words) for match in self._cover(_shape(words), tuple(kinds))]

    def _new_chart(self, shape: _Shape) -> Chart:
        """One for each question, so that where it gives up never depends on what was asked before."""
        return Chart(self._prefixes, self._costs, shape)

    def _new_cover(self, shape: _Shape, kinds: tuple[str | Piece, ...]) -> list[Match]:
        return self._new_chart(shape).cover(
            [Piece(each) if isinstance(each, str) else each for each in kinds]
        )

    def _new_longest(self, shape: _Shape, kinds: tuple[str, ...]) -> Match | None:
        chart = self._new_chart(shape)
        found = (
            Match(kind, 0, last) for kind in kinds if shape for _, last in chart.phrases(kind, 0).values()
        )
        return max(found, key=lambda each: each.last.end, default=None)

    def _span(self, match: Match, words: Sequence[Word], offset: int = 0) -> Stretch:
        tree = _filled(self._outline(match.kind, match.last), words, offset)
        return Stretch(match.kind, offset + match.start, offset + match.last.end, tree)

    def _new_outline(self, kind: str, last: Step) -> Tree[Token]:
        """A reading's tree, with tokens that have no words yet."""
        parser = self._lark.parse_interactive()
        parser.feed_token(opening(kind))
        inner = {}
        for step in _steps(last):
            parser.feed_token(Token(step.terminal, "", step.start))
            if step.inner:
                inner[step.start] = self._outline(self._prefixes.phrases[step.terminal], step.inner)
        _, whole = parser.feed_token(Token("$END", "")).children
        tree: Tree[Token] = Tree(kind, [whole]) if isinstance(whole, Token) else whole
        for node in list(tree.find_pred(bool)) if inner else ():
            node.children = [
                inner.get(child.start_pos or 0, child) if isinstance(child, Token) else child
                for child in node.children
            ]
        return tree


def _filled(outline: Tree[Token], words: Sequence[Word], offset: int) -> Tree[Token]:
    children: list[Tree[Token] | Token] = []
    for child in outline.children:
        if isinstance(child, Token):
            place = offset + (child.start_pos or 0)
            children.append(Token(child.type, words[place].value, place))
        else:
            children.append(_filled(child, words, offset))
    return Tree(outline.data, children)


def _shape(words: Sequence[Word]) -> _Shape:
    return tuple(word.classes for word in words[:LONGEST_CLAUSE])


def _steps(last: Step | None) -> list[Step]:
    steps = []
    while last:
        steps.append(last)
        last = last.before
    return steps[::-1]


def _places(last: Step) -> Iterator[int]:
    for step in _steps(last):
        yield from _places(step.inner) if step.inner else (step.start,)
