"""Guesses from words alone, for what no table knows: a card's rating and tags, and what a blank wants.

Each is a ridge regression, from tools/build_cah_labels.py. It holds no card, only weights.
"""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from math import fsum, log, sqrt
from operator import mul
from typing import Any

from ruleplay.games.cah.data_files import BLANK_KINDS, FORMS, LISTS, data_file
from ruleplay.games.cah.reader.card_words import blank_wants, mean, question_wants, read_words
from ruleplay.games.cah.reader.cards import CardTemplate
from ruleplay.games.cah.reader.lexicon import BITS
from ruleplay.games.cah.reader.topics import TOPICS, topics_of

_NEIGHBOUR = re.compile(r"[^\W_]+|[:,\"]")


class WordModel:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.usual: dict[str, float] = {name: each["usual"] for name, each in stored["outputs"].items()}
        self._inputs: list[str] = stored["inputs"]
        self._linear = [(each["base"], each["weights"]) for each in stored["outputs"].values()]
        # The weights of a word's bits, as a few patterns of signs. Comparing bits is far quicker than adding.
        self._patterns = [
            [(size, int(signs, 16)) for size, signs in each["meaning"]] for each in stored["outputs"].values()
        ]
        self._of_word = lru_cache(maxsize=5000)(self._worth_of_word)

    def _worth_of_word(self, meaning: int) -> list[float]:
        return [
            fsum([size * (BITS - 2 * (meaning ^ signs).bit_count()) for size, signs in patterns])
            for patterns in self._patterns
        ]

    def guess(self, shape: Mapping[str, float], meanings: Sequence[int]) -> dict[str, float]:
        measures, share = [shape[name] for name in self._inputs], 1 / sqrt(len(meanings) or 1)
        words = zip(*map(self._of_word, meanings), strict=True) if meanings else [()] * len(self.usual)
        return {
            name: base + fsum(map(mul, weights, measures)) + share * fsum(worths)
            for name, (base, weights), worths in zip(self.usual, self._linear, words, strict=True)
        }


@cache
def word_models() -> dict[str, WordModel]:
    """`rating` and `tags` of a white card, and `wants` of a blank."""
    return {name: WordModel(each) for name, each in json.loads(data_file("word_model.json")).items()}


def card_shape(text: str) -> dict[str, float]:
    """What the models know of a card, apart from what its words mean."""
    words = read_words(text)
    return {
        "specificity": words.specificity,
        "vagueness": words.vagueness,
        "crudeness": words.crudeness,
        "darkness": words.grim,
        "length": log(min(max(len(text), 4), 100)),
        "mood": words.intensity,
        "determined": float(words.determined),
        "named": float(any(word.name for word in words.lexemes)),
        "rarity": mean([word.rarity for word in words.lexemes]),
        **{form: float(words.form == form) for form in FORMS},
        **_topics(text),
    }


def blank_shape(template: CardTemplate, blank: int) -> dict[str, float]:
    """The same of a prompt's blank, from 1: the words beside it, and the prompt's topics and mood."""
    text, words = str(template), read_words(str(template))
    around = template.around(blank - 1)
    before, after = (_NEIGHBOUR.findall(part.lower()) for part in around or ("", ""))
    kind = blank_wants(*around) if around else question_wants(text)
    return {
        "question": float(not around),
        "opening": float(bool(around) and not before),
        "grim": words.grim,
        "sweet": words.sweet,
        "crudeness": words.crudeness,
        **{f"reads as {each}": float(kind == each) for each in BLANK_KINDS},
        **{f"{word} _": float(before[-1:] == [word]) for word in sorted(LISTS["leads_to_blank"])},
        **{f"_ {word}": float(after[:1] == [word]) for word in sorted(LISTS["follows_blank"])},
        **_topics(text),
    }


def _topics(text: str) -> dict[str, float]:
    found = topics_of(text)
    return {topic: float(topic in found) for topic in TOPICS}
