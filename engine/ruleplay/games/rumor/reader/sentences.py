"""Divides a sentence into passages: the grammar's clauses, then loose ends, then the words left over.

The work depends only on the words' classes, so "Bolt says DRY" and "Rivet says LIT" are divided once.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from ruleplay.games.rumor.reader.passages import UNREAD, Passage, passage_of
from ruleplay.games.rumor.reader.words import SPELLINGS, classes_of
from ruleplay.kit import Reader, Word

GRAMMARS = ("rumor", "rumor_phrases", "rumor_context", "rumor_words")
# Of two that do equally well, the earlier kind wins.
_WITH_AN_ANSWER = ("own_clue", "position", "entry", "paired", "passed_on", "roster", "no_answer", "tally")
_ANYWHERE = (
    *("likeness", "echo", "backing", "no_reports", "accusation", "vouch", "dispute", "recasting"),
    *("address", "credit", "other", "pause"),
)
CLAUSES = (*_WITH_AN_ANSWER, *_ANYWHERE)
LOOSE_ENDS = (
    *("correction", "unowned", "retraction", "rebuttal", "supposing", "predicate"),
    *("heading", "negated", "mention", "lone_answer", "pause"),
)
_INEXACT = frozenset({UNREAD, "predicate", "mention", "other", "lone_answer", "no_answer", "supposing"})
_MAY_CHANGE_A_CLAUSE = _INEXACT | {"heading", "retraction", "credit"}


class Divider:
    def __init__(self, phrases: str) -> None:
        self.reader = Reader("ruleplay.games.rumor", GRAMMARS, (*CLAUSES, *LOOSE_ENDS, *SPELLINGS), phrases)
        self._passages = lru_cache(maxsize=4096)(self._new_passages)

    def passages(self, sentence: Sequence[Word]) -> list[Passage]:
        return self._passages(tuple([word.classes for word in sentence]))

    def _new_passages(self, shape: tuple[frozenset[str], ...]) -> list[Passage]:
        words = [Word("", classes, 0, 0) for classes in shape]
        parts: list[Passage] = []
        place = 0
        for span in self.reader.search(words, CLAUSES if "SIDE" in classes_of(words) else _ANYWHERE):
            if span.kind != "pause":
                parts += [*self._loose_ends(words, place, span.start), passage_of(span, words)]
                place = span.end
        parts += self._loose_ends(words, place, len(words))
        _note_surroundings(parts, words)
        return parts

    def _loose_ends(self, words: Sequence[Word], start: int, end: int) -> Iterator[Passage]:
        place = start
        for span in self.reader.search(words[start:end], LOOSE_ENDS) if start < end else ():
            yield from _unread(words, place, start + span.start)
            yield passage_of(span, words, start)
            place = start + span.end
        yield from _unread(words, place, end)


def _unread(words: Sequence[Word], start: int, end: int) -> Iterator[Passage]:
    if any("FILLER" not in word.classes for word in words[start:end]):
        yield Passage(UNREAD, start, end, classes_of(words[start:end]))


def _note_surroundings(parts: list[Passage], words: Sequence[Word]) -> None:
    loose = (part for part in parts if part.kind in (UNREAD, "supposing", "retraction", "rebuttal"))
    in_doubt = any("ALTERING" in part.classes for part in loose)
    for run in (list(run) for _, run in groupby(parts, lambda part: part.kind == "pause")):
        is_exact = not in_doubt and all(part.is_exact and part.kind not in _INEXACT for part in run)
        for place, part in enumerate(run, 1):
            part.is_exact = is_exact
            if place < len(run) and run[place].kind in _MAY_CHANGE_A_CLAUSE:
                part.next = words[run[place].start].classes
                part.following = classes_of(words[part.end : run[-1].end])
