"""Divides a sentence into passages: the grammar's clauses, then loose ends, then the words left over.

The work depends only on the words' classes, so "Bolt says DRY" and "Rivet says LIT" are divided once.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ruleplay.games.rumor.reader.passages import ACTS_AS, UNREAD, Passage, passage_of
from ruleplay.games.rumor.reader.words import CHANGES_THE_SENSE, classes_of
from ruleplay.kit import Reader, Word

# Of two that do equally well, the earlier kind wins.
CLAUSES = (
    *("own_clue", "position", "entry", "paired", "passed_on", "roster", "likeness", "echo", "no_answer"),
    *("backing", "tally", "no_reports", "accusation", "vouch", "address", "credit", "other", "pause"),
)
LOOSE_ENDS = (
    *("correction", "recasting", "unowned", "retraction", "rebuttal", "supposing", "predicate"),
    *("heading", "negated", "mention", "lone_answer", "pause"),
)
_INEXACT = frozenset({UNREAD, "predicate", "mention", "other", "lone_answer", "no_answer"})
_MAY_CHANGE_A_CLAUSE = _INEXACT | {"heading", "retraction", "credit"}


class Divider:
    def __init__(self, phrases: str) -> None:
        kinds = (*CLAUSES, *LOOSE_ENDS, "ordinary", "legend")
        self.reader = Reader("ruleplay.games.rumor", ["rumor", "rumor_words"], kinds, phrases)
        self._passages = lru_cache(maxsize=4096)(self._new_passages)

    def passages(self, sentence: Sequence[Word]) -> list[Passage]:
        return self._passages(tuple([word.classes for word in sentence]))

    def _new_passages(self, shape: tuple[frozenset[str], ...]) -> list[Passage]:
        words = [Word("", classes, 0, 0) for classes in shape]
        parts: list[Passage] = []
        place = 0
        for span in self.reader.search(words, CLAUSES):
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


def _between_pauses(parts: list[Passage]) -> Iterator[list[Passage]]:
    start = 0
    for end, part in enumerate(parts):
        if part.kind == "pause":
            yield parts[start:end]
            start = end + 1
    yield parts[start:]


def _note_surroundings(parts: list[Passage], words: Sequence[Word]) -> None:
    unread = [part for part in parts if part.kind == UNREAD or part.kind in ACTS_AS]
    in_doubt = any(part.classes & CHANGES_THE_SENSE for part in unread)
    for run in _between_pauses(parts):
        is_exact = not in_doubt and not any(part.kind in _INEXACT for part in run)
        for place, part in enumerate(run, 1):
            # In "DRY - Bolt, pass it on", Bolt may be spoken to.
            may_address = part.is_open_roster and len(part.holders) == 1 and bool(unread)
            part.is_exact = is_exact and not may_address
            if place < len(run) and run[place].kind in _MAY_CHANGE_A_CLAUSE:
                part.next = words[run[place].start].classes
                part.following = classes_of(words[part.end : run[-1].end])
