"""What a text is about: the built-in topics, and those that a pack names by their words."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple, get_args

from ruleplay.games.cah.data_files import data_file
from ruleplay.games.cah.reader.lexicon import bare
from ruleplay.games.cah.reader.word_forms import bases, singulars

Topic = Literal["animals", "food", "religion", "politics", "sex", "drugs", "violence", "death"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
LONGEST_PHRASE = 3
# Chinese and Japanese have no spaces, so each sign is a word, and a word of theirs is a phrase.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:['’][^\W_{UNSPACED}]+)?")
PHRASE_END = re.compile(r"(?<=\w{3})\.|[,;:!?，。！？]")


class Topics(dict[Topic, tuple[str, ...]]):
    """The topics that are brought up, each with its words. A rule finds no words under any other."""

    def get(self, topic: Topic, default: Any = ()) -> Any:
        return super().get(topic, default)


class _Word(NamedTuple):
    bare: str
    start: int
    end: int


def _plain(spelling: str) -> str:
    """O'Brien keeps what follows its apostrophe, and "nun's" does not."""
    return bare(re.sub(r"['’]s$|['’]", "", spelling.casefold()))


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[_Word, ...]:
    return tuple(_Word(_plain(word[0]), *word.span()) for word in WORD.finditer(text))


def _marks(text: str) -> int:
    return len(PHRASE_END.findall(text))


@lru_cache(maxsize=64)
def _by_first_word(terms: tuple[str, ...]) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for term in sorted(terms, key=len, reverse=True):
        for first in _words(term)[:1]:
            for base in bases(first.bare):
                index.setdefault(base, []).append(term)
    return index


def _found(text: str, terms: tuple[str, ...]) -> Iterator[str]:
    index, words = _by_first_word(terms), _words(text)
    for at, first in enumerate(words):
        for term in (term for base in sorted(bases(first.bare)) for term in index.get(base, ())):
            wanted = _words(term)
            here = words[at : at + len(wanted)]
            if len(here) == len(wanted) and all(map(_same, here, wanted)):
                written = text[first.start : here[-1].end]
                if _marks(written) <= _marks(term):
                    yield written
                    break


def _same(one: _Word, other: _Word) -> bool:
    return not bases(one.bare).isdisjoint(bases(other.bare))


def mentions(text: str, words: Sequence[str]) -> tuple[str, ...]:
    """Those of a list of words and phrases that a text holds in any form, as it writes them."""
    return tuple(dict.fromkeys(_found(text, tuple(words))))


class TopicTable(NamedTuple):
    topics: dict[str, str]
    """By word or phrase."""
    openers: frozenset[str]
    """The first word of each phrase."""


@lru_cache(maxsize=1)
def topic_table() -> TopicTable:
    topics = dict(row.split("\t") for row in data_file("topics.tsv").splitlines())
    return TopicTable(topics, frozenset(term.partition(" ")[0] for term in topics if " " in term))


def _listed_under(words: Sequence[_Word], forms: Callable[[str], frozenset[str]]) -> set[str] | None:
    """The topics of a word or phrase, or None if the table lacks it."""
    table = topic_table().topics
    spellings = map(" ".join, product(*(forms(word.bare) for word in words)))
    rows = [table[spelling] for spelling in spellings if spelling in table]
    return set(" ".join(rows).split()) if rows else None


def topics_of(text: str) -> Topics:
    """A text's built-in topics, each with the words that bring it up. The longest phrase counts."""
    found: dict[str, dict[str, None]] = {}
    words, at = _words(text), 0
    while at < len(words):
        longest = 1 if topic_table().openers.isdisjoint(bases(words[at].bare)) else LONGEST_PHRASE
        for size in range(min(longest, len(words) - at), 0, -1):
            here = words[at : at + size]
            written = text[here[0].start : here[-1].end]
            if (topics := _listed_under(here, bases)) is not None and not _marks(written):
                # An animal is a noun: "flying" and "bearing" name none.
                if "animals" in topics and "animals" not in (_listed_under(here, singulars) or ()):
                    topics.remove("animals")
                for topic in topics:
                    found.setdefault(topic, {})[written] = None
                break
        at += size
    return Topics({topic: tuple(found[topic]) for topic in TOPICS if topic in found})
