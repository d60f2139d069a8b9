"""What is known of single English words: the bundled lexicon and the word lists."""

import re
from base64 import b64decode
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining, normalize

from ruleplay.games.cah.data_files import LISTS, MEASURES, data_file

BITS = 384
STRONGEST_MOOD = 4
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
ENDINGS = (
    ("s", ""), ("ies", "y"), ("es", ""), ("men", "man"), ("ing", "e"), ("ing", ""), ("ed", "e"), ("ed", ""),
    ("ly", ""), ("er", ""), ("er", "e"), ("est", ""), ("est", "e"),
)  # fmt: skip
# WordNet's lexicographer files for nouns that one can point at.
TOPICS = {
    "5": "animal", "6": "object", "8": "body", "13": "food", "15": "place", "17": "nature", "18": "person",
    "19": "nature", "20": "nature", "27": "object",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Lexeme:
    base: str
    rarity: float = 1.0
    part: str = ""
    """Its usual part of speech, or "" if the lexicon lacks the word."""
    topic: str = ""
    name: bool = False
    meaning: int | None = None


class Lexicon(NamedTuple):
    rows: list[str]
    moods: dict[str, float]
    """From -1 for the grimmest words to 1 for the happiest."""
    swear_words: frozenset[str]


@lru_cache(maxsize=1)
def lexicon() -> Lexicon:
    moods = map(str.split, data_file("moods.tsv").splitlines())
    return Lexicon(
        data_file("lexicon.tsv").splitlines(),
        {word: float(mood) / STRONGEST_MOOD for word, mood in moods},
        frozenset(data_file("swear_words.txt").split()) - LISTS["harmless"],
    )


def _row(word: str) -> list[str]:
    rows, start = lexicon().rows, word + "\t"
    at = bisect_left(rows, start)
    return rows[at].split("\t") if at < len(rows) and rows[at].startswith(start) else []


def bare(spelling: str) -> str:
    """A word without its capitals, its accents, or what follows an apostrophe."""
    word = spelling.lower().replace("’", "'").partition("'")[0]
    if word.isascii():
        return word
    return "".join(letter for letter in normalize("NFD", word) if not combining(letter))


def _bases(word: str) -> Iterator[str]:
    yield word
    for ending, replacement in ENDINGS:
        if word.endswith(ending) and len(word) > len(ending) + 1:
            yield word.removesuffix(ending) + replacement


def look_up(spelling: str) -> Lexeme:
    """A word's entry, found through its possessive, plural or verb ending if need be."""
    word = bare(spelling)
    for row in filter(None, map(_row, _bases(word))):
        base, size, part, topic, name, meaning = _row(row[1]) if len(row) == 2 else row
        rarity, bits = MEASURES["rarity"][size], int.from_bytes(b64decode(meaning))
        return Lexeme(base, rarity, part, TOPICS.get(topic, ""), name == "1", bits)
    return Lexeme(word)


def irregular_base(word: str) -> str:
    """The word of which this is an irregular form, or ""."""
    row = _row(word)
    return row[1] if len(row) == 2 else ""


def is_function_word(spelling: str) -> bool:
    return bare(spelling) in LISTS["function"]


def is_gerund(spelling: str) -> bool:
    """Whether a word is the -ing form of a verb, as "juggling" is and "ceiling" is not."""
    word = spelling.lower()
    if not word.endswith("ing") or word.endswith("thing") or len(word) < 5:
        return False
    entry, stem = look_up(word), word[:-3]
    if entry.base != word or not entry.part:
        return True
    stems = (stem, stem + "e", stem[:-1], stem[:-1] + "ie")
    return not entry.topic and any(map(_row, stems))
