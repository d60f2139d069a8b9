"""Covers each clause of a text with a grammar's phrases, and says which words they leave out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lark import Token, Tree

from ruleplay.core.caching import SizedCache
from ruleplay.core.contract.game_files import home_of
from ruleplay.core.reading.chart import FILLER, Chart, Match, Piece
from ruleplay.core.reading.lark_internals import fed_by_hand
from ruleplay.core.reading.lookahead import Lookahead
from ruleplay.core.reading.outlines import Outline, filled, outline_of
from ruleplay.core.reading.parsers import build_table
from ruleplay.core.reading.prefixes import START, Prefixes, start_rule
from ruleplay.core.reading.words import Vocabulary, Word

LONGEST_CLAUSE = 160
"""In words. Only so much of a longer clause is parsed, and it is unsure."""
_MOST_WORDS_KEPT = 20_000
_Shape = tuple[frozenset[str], ...]
_Kinds = Sequence[str | Piece]
_Phrase = tuple[str, int, int, Outline]
"""A `Stretch` without its words."""


@dataclass(frozen=True)
class Stretch:
    """Words that one rule of the grammar covers."""

    kind: str
    start: int
    end: int
    outline: Outline
    words: Sequence[Word]
    """Its own, from `start` to `end`."""

    @cached_property
    def tree(self) -> Tree[Token]:
        """A token's `start_pos` is its word's place in the clause."""
        return filled(self.outline, self.words, self.start)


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
        table = build_table(
            module,
            files[0],
            phrases,
            "\n".join([*texts[1:], *stand_ins, start_rule(every_kind)]),
            start=START,
            keep_all_tokens=True,
            maybe_placeholders=False,
            **fed_by_hand([name for name in defined if name.isupper()]),
        )
        terminals = table.terminals
        self.vocabulary = Vocabulary(each for each in terminals if each.name not in inner)
        self._prefixes = Prefixes(table, every_kind, inner)
        self._lookahead = Lookahead(self._prefixes)
        # A quoted word beats a class, and a class with a priority below 0 is a last resort.
        self._costs = {
            each.name: 0 if each.name in self.vocabulary.literals else 1 - each.priority for each in terminals
        }
        # The work depends only on the classes, so "Bolt says DRY" and "Rivet says LIT" are searched once.
        self._covers: SizedCache[tuple[list[_Phrase], list[int]]] = SizedCache(_MOST_WORDS_KEPT)
        self._longest: SizedCache[list[_Phrase]] = SizedCache(_MOST_WORDS_KEPT)

    def clauses(self, words: Sequence[Word], stop: str = "STOP") -> Iterator[Sequence[Word]]:
        """The words, cut after each run of those that are in the class `stop`."""
        start = 0
        for end, word in enumerate(words, 1):
            if end == len(words) or (stop in word.classes and stop not in words[end].classes):
                yield words[start:end]
                start = end

    def read(self, words: Sequence[Word], kinds: _Kinds, at_need: _Kinds = ()) -> Clause:
        """Covers one clause with phrases of these kinds, and says which words they leave out.

        The kinds `at_need` are looked for too, but only if the others leave a word out.
        """
        shape = _shape(words)
        beyond = [n for n in range(len(shape), len(words)) if FILLER not in words[n].classes]
        question = shape, tuple(kinds), tuple(at_need), bool(beyond)
        phrases, unread = self._covers.get_or_make(question, len(shape), self._new_cover)
        return Clause(words, tuple(_stretches(phrases, words)), (*unread, *beyond))

    def longest(self, words: Sequence[Word], kinds: Sequence[str], start: int = 0) -> Stretch | None:
        """The longest phrase that starts at this word. Of two that are equally long, the earlier kind."""
        shape = _shape(words[start : start + LONGEST_CLAUSE])
        phrases = self._longest.get_or_make((shape, tuple(kinds)), len(shape), self._new_longest)
        return next(_stretches(phrases, words, start), None)

    def search(self, words: Sequence[Word], kinds: Sequence[str]) -> list[Stretch]:
        """Phrases of these kinds wherever they stand, without overlap."""
        return list(self.read(words, kinds).spans)

    def _new_chart(self, shape: _Shape) -> Chart:
        """One for each question, so that where it gives up never depends on what was asked before."""
        return Chart(self._prefixes, self._lookahead, self._costs, shape)

    def _new_cover(
        self, shape: _Shape, kinds: _Kinds, at_need: _Kinds, is_cut_short: bool
    ) -> tuple[list[_Phrase], list[int]]:
        chart = self._new_chart(shape)
        matches = chart.cover(kinds)
        if at_need and (is_cut_short or chart.unread(matches)):
            matches = chart.cover([*kinds, *at_need])
        return list(map(self._phrase, matches)), chart.unread(matches)

    def _new_longest(self, shape: _Shape, kinds: Sequence[str]) -> list[_Phrase]:
        chart = self._new_chart(shape)
        found = [Match(kind, 0, last) for kind in kinds for _, last in chart.phrases(kind, 0).values()]
        return [self._phrase(max(found, key=lambda each: each.last.end))] if found else []

    def _phrase(self, match: Match) -> _Phrase:
        return match.kind, match.start, match.last.end, outline_of(match, self._prefixes)


def _stretches(phrases: Sequence[_Phrase], words: Sequence[Word], offset: int = 0) -> Iterator[Stretch]:
    for kind, start, end, outline in phrases:
        yield Stretch(kind, offset + start, offset + end, outline, words[offset + start : offset + end])


def _shape(words: Sequence[Word]) -> _Shape:
    return tuple([word.classes for word in words[:LONGEST_CLAUSE]])
