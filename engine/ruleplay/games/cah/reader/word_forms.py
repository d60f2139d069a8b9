"""The forms of an English word: nuns is nun, prayed is pray, and children is child."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ruleplay.games.cah.data_files import LISTS
from ruleplay.games.cah.reader.lexicon import irregular_base, look_up

PLURALS = (
    (r"(..+[^s]|.[^su])s", r"\1"),
    (r"(.+(?:[sxzo]|[cs]h))es", r"\1"),
    (r"(..+)ies", r"\1y"),
    (r"(.*)men", r"\1man"),
)
# Such a stem doubles its last letter before an ending, so "hated" is no form of "hat".
SHORT_STEM = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
IRREGULAR_PLURALS = dict(pair.split("/") for pair in LISTS["plurals"])
IRREGULAR_VERBS = dict(pair.split("/") for pair in LISTS["verb_forms"])


def singulars(word: str) -> frozenset[str]:
    """A bare word, and whatever it could be the plural of."""
    if word in LISTS["uninflected"]:
        return frozenset([word])
    found = {word, IRREGULAR_PLURALS.get(word, word)}
    if word.endswith(("s", "men")):
        found.update(match.expand(base) for ending, base in PLURALS if (match := re.fullmatch(ending, word)))
    if (base := irregular_base(word)) and not word.endswith(("ed", "ing")) and look_up(base).part == "noun":
        found.add(base)
    return frozenset(found)


def _verb_stems(word: str) -> Iterator[str]:
    stem = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    if stem == word or not re.search("[aeiouy]", stem) or len(stem) < 2:
        return
    if not SHORT_STEM.fullmatch(stem):
        yield stem
    if stem[-1] == stem[-2] and len(stem) > 3 and stem[-1] not in "lsfz":
        yield stem[:-1]
    elif stem[-1] == "i":
        yield from (stem[:-1] + "y", stem + "e")
    elif len(stem) == 2 and stem[-1] == "y":
        yield stem[0] + "ie"
    else:
        yield stem + "e"


@lru_cache(maxsize=20_000)
def bases(word: str) -> frozenset[str]:
    """A bare word, and whatever it could be a form of. Two words match if they share one of these."""
    if word in LISTS["uninflected"]:
        return frozenset([word])
    found = singulars(word)
    stems = [stem for form in found - LISTS["uninflected"] for stem in _verb_stems(form)]
    return found.union(stems, [irregular_base(word) or IRREGULAR_VERBS.get(word, word)])
