"""Reads a message with stand-ins for its names and answers, so that each outline is read once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ruleplay.games.rumor.reader.interpretation import MessageReader
from ruleplay.games.rumor.reader.passages import Passage
from ruleplay.games.rumor.reader.sentences import Divider
from ruleplay.games.rumor.reader.statements import Statement
from ruleplay.games.rumor.reader.words import NAME_OR_ANSWER, classes_of
from ruleplay.kit import Word, place_of


class Reading(NamedTuple):
    """Its ranges are of words, not characters."""

    statements: tuple[Statement, ...]
    mentions: frozenset[str]
    unread: tuple[range, ...]
    unsure: tuple[range, ...]
    filler: tuple[range, ...]


def stand_ins_for(names: Iterable[str]) -> dict[str, str]:
    """They go by order, are no words, and have no digit that could be taken for a count."""
    return {name: name and "name " + "I" * place for place, name in enumerate(dict.fromkeys(names))}


@lru_cache(maxsize=256)
def read_outline(
    divider: Divider,
    speaker: str,
    options: tuple[str, str],
    values: tuple[str, ...],
    classes: tuple[frozenset[str], ...],
) -> Reading:
    words = list(map(Word, values, classes, range(len(values)), range(1, len(values) + 1)))
    reader = MessageReader(speaker, options)
    unread: list[range] = []
    # Later words may put a sentence in doubt, so each is judged at the end.
    sentences = []
    filler: list[range] = []
    for sentence in divider.reader.clauses(words):
        parts = divider.passages(sentence)
        if all(part.kind == "pause" for part in parts):
            filler.append(place_of(sentence))
        if not parts:
            continue
        first, idle = len(reader.entries), reader.read(sentence, parts)
        if idle:
            unread += [place_of(sentence[run[0].start : run[-1].end]) for run in _runs(parts, idle)]
        sentences.append((sentence, first, len(reader.entries), idle))
    made = reader.entries.statements(lambda: "OF_CLUES" in classes_of(words))
    is_sure = [bool(each and each.sure) for each in made]
    unsure = [
        place_of(sentence)
        for sentence, first, end, idle in sentences
        if not all(is_sure[first:end]) or (idle and any(part.classes & NAME_OR_ANSWER for part in idle))
    ]
    mentions = frozenset(word.value for word in words if not NAME_OR_ANSWER.isdisjoint(word.classes))
    return Reading(tuple(filter(None, made)), mentions, tuple(unread), tuple(unsure), tuple(filler))


def _runs(parts: Sequence[Passage], chosen: Sequence[Passage]) -> Iterator[list[Passage]]:
    """The chosen parts, in runs that only pauses break."""
    clauses = (part for part in parts if part.kind != "pause")
    return (list(run) for is_chosen, run in groupby(clauses, chosen.__contains__) if is_chosen)
