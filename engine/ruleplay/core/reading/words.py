"""Cuts a text into words, and gives each word the grammar's classes that it belongs to."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ruleplay.core.errors import UserError
from ruleplay.core.reading.parse_table import Terminal

_SHORTEST_STEM = 3
_LONGEST_WORD_KEPT = 40
# Most classes only list words. Looking those up is quicker than compiling and trying a pattern for each.
_PLAIN_LIST = re.compile(r"\(\?:([a-z'|]+)\)")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Word(NamedTuple):
    value: str
    """As written. A game may put its own spelling here."""
    classes: frozenset[str]
    """Every terminal that it can be. A game may add those that its grammar declares."""
    start: int
    end: int

    def also(self, *classes: str) -> "Word":
        return self._replace(classes=self.classes.union(classes))


def place_of(words: Sequence[Word]) -> range:
    """The characters that these words cover in their text."""
    return range(words[0].start, words[-1].end)


class Vocabulary:
    """A grammar's terminals. `WORD` says what one word is, and an `ENDING` may follow any listed word."""

    def __init__(self, terminals: Iterable[Terminal]) -> None:
        by_name = {each.name: each for each in terminals}
        self._word = by_name.pop("WORD").regexp
        ending = by_name.pop("ENDING", None)
        self._ending = ending and re.compile(ending.regexp)
        self._literals: dict[str, list[str]] = {}
        self._listed: dict[str, list[str]] = {}
        self._classes: list[tuple[str, re.Pattern[str]]] = []
        for name, _, literal, regexp in by_name.values():
            if literal is None and (listed := _PLAIN_LIST.fullmatch(regexp)):
                for word in listed[1].split("|"):
                    self._listed.setdefault(word, []).append(name)
            elif literal is None:
                self._classes.append((name, re.compile(regexp, re.I)))
            elif len(literal.split()) > 1:
                raise UserError(f'in a phrase, put each word of "{literal}" in its own quotes')
            else:
                self._literals.setdefault(literal.lower(), []).append(name)
        self.literals = frozenset(name for names in self._literals.values() for name in names)
        """The terminals that are one quoted word."""
        self._kept_classes = lru_cache(maxsize=4096)(self._classes_of)

    def classes_of(self, word: str) -> frozenset[str]:
        return self._kept_classes(word) if len(word) <= _LONGEST_WORD_KEPT else self._classes_of(word)

    def words(self, text: str, names: Mapping[str, Iterable[str]] | None = None) -> list[Word]:
        """`names` are this game's own words, which may hold spaces, with the only classes that they have."""
        given = {name.lower(): frozenset(classes) for name, classes in (names or {}).items()}
        words = []
        for found in self.matches(text, given):
            value, (start, end) = found[0], found.span()
            words.append(
                Word(value, (given and given.get(value.lower())) or self.classes_of(value), start, end)
            )
        return words

    def matches(self, text: str, names: Iterable[str]) -> Iterator[re.Match[str]]:
        """Where the words stand, for a game that gives them their classes itself."""
        first = "".join(rf"(?<!\w){re.escape(name)}(?!\w)|" for name in sorted(names, key=len, reverse=True))
        return re.finditer(first + self._word, text.translate(_STRAIGHT_QUOTES), re.I)

    def stems(self, word: str) -> list[str]:
        """The word in lower case, then what it may be without its ending: "giving" is "giv" or "give"."""
        word = unicodedata.normalize("NFKC", word).lower()
        cuts = range(max(_SHORTEST_STEM, len(word) - 4), len(word))
        stems = [word[:cut] for cut in cuts if self._ending and self._ending.fullmatch(word, cut)]
        return [word, *stems, *(stem + "e" for stem in stems if word[len(stem)] in "ei")]

    def _classes_of(self, word: str) -> frozenset[str]:
        forms = self.stems(word)
        literals = (
            name for form in forms for known in (self._literals, self._listed) for name in known.get(form, ())
        )
        classes = (name for form in forms for name, pattern in self._classes if pattern.fullmatch(form))
        return frozenset((*literals, *classes))
