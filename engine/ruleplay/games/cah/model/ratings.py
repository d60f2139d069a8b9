"""How good a white card is before any prompt is seen: by the pack's table, the shipped ones, or its words."""

import csv
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from math import fsum, log, sqrt
from pathlib import Path
from typing import Any, Literal
from unicodedata import normalize

from ruleplay.games.cah.data_files import data_file
from ruleplay.games.cah.reader.card_words import CardWords, mean
from ruleplay.games.cah.reader.cards import read_white
from ruleplay.games.cah.reader.lexicon import BITS
from ruleplay.kit import HIGHEST_RATING, LOWEST_RATING, RatedCards, Ratings

RatedBy = Literal["pack", "shipped", "estimate"]
TASK = (
    "You are rating white cards for a fill-in-the-blank party game, in which a judge picks the funniest "
    "answer to a prompt. Rate how often each card would win across many different prompts. The lowest "
    "rating is for a dull card that almost never wins, the middle one for an average card, and the highest "
    "for a card that wins with almost any prompt. Use the whole scale."
)
# A ridge regression, from tools/build_cah_ratings.py. It holds no word, only weights.
WORD_MODEL: dict[str, Any] = json.loads(data_file("word_model.json"))
_IGNORED = re.compile("[\"'`‘’‚“”„«»‹›「」*_\\\\™®©]")
_HTML = re.compile(r"<|&#?\w+;")


def card_key(text: str) -> str:
    """The same whatever its letter case, quotes, spacing, markup and final stop."""
    if ("<" in text or "&" in text) and _HTML.search(text):
        text = read_white(text)
    plain = normalize("NFKC", _IGNORED.sub("", text)).casefold()
    return " ".join(plain.split()).rstrip(".!。 ") or text.strip()


def digest(key: str) -> str:
    """Stands for a card whose words may not be shipped."""
    return sha256(key.encode(errors="replace")).hexdigest()[:12]


@lru_cache(maxsize=3)
def shipped_table(name: str) -> dict[str, float]:
    _, *rows = csv.reader(data_file(name).splitlines())
    return {card_key(card): float(rating) for card, rating in rows}


def rate(text: str, words: CardWords, features: Mapping[str, float], own: Ratings) -> tuple[float, RatedBy]:
    key = card_key(text)
    if key in own.by_key:
        return own.by_key[key], "pack"
    if rating := shipped_table("ratings.csv").get(key) or shipped_table("base_set.csv").get(digest(key)):
        return rating, "shipped"
    return estimate_rating(text, words, features), "estimate"


def shape(text: str, words: CardWords, features: Mapping[str, float]) -> dict[str, float]:
    """What the word model knows of a card, apart from what its words mean."""
    return {
        **features,
        "length": log(min(max(len(text), 4), 100)),
        "mood": words.intensity,
        "determined": float(words.determined),
        "named": float(any(word.name for word in words.lexemes)),
        "rarity": mean([word.rarity for word in words.lexemes]),
    }


@lru_cache(maxsize=20_000)
def _worth_of_meaning(meaning: int) -> float:
    signed = zip(WORD_MODEL["meaning"], f"{meaning:0{BITS}b}", strict=True)
    return fsum([weight if bit == "1" else -weight for weight, bit in signed])


def estimate_rating(text: str, words: CardWords, features: Mapping[str, float]) -> float:
    measures, weights = shape(text, words, features), WORD_MODEL["shape"]
    rating: float = WORD_MODEL["base"] + fsum([weight * measures[name] for name, weight in weights.items()])
    rating += fsum(map(_worth_of_meaning, words.meanings)) / sqrt(len(words.meanings) or 1)
    return round(min(max(rating, LOWEST_RATING), HIGHEST_RATING), 2)


def quality(rating: float) -> float:
    return (rating - LOWEST_RATING) / (HIGHEST_RATING - LOWEST_RATING)


def _white_cards(deck: Path) -> list[str]:
    # Imported late, as a live seat reads no deck.
    from ruleplay.games.cah.decks import load_deck

    return [read_white(card) for card in load_deck(deck).white]


RATED_CARDS = RatedCards(card_key, _white_cards, TASK)
