"""How good a white card is before any prompt is seen: by the pack's table, the shipped ones, or its words."""

import csv
from functools import lru_cache
from pathlib import Path

from ruleplay.games.cah.data_files import data_file
from ruleplay.games.cah.model.card_keys import RatedBy, card_key, digest
from ruleplay.games.cah.model.labels import LABELLING
from ruleplay.games.cah.model.word_model import card_shape, word_models
from ruleplay.games.cah.reader.card_words import read_words
from ruleplay.games.cah.reader.cards import read_white
from ruleplay.kit import HIGHEST_RATING, LOWEST_RATING, RatedCards, Ratings

TASK = (
    "You are rating white cards for a fill-in-the-blank party game, in which a judge picks the funniest "
    "answer to a prompt. Rate how often each card would win across many different prompts. The lowest "
    "rating is for a dull card that almost never wins, the middle one for an average card, and the highest "
    "for a card that wins with almost any prompt. Use the whole scale."
)


@lru_cache(maxsize=3)
def shipped_table(name: str) -> dict[str, float]:
    _, *rows = csv.reader(data_file(name).splitlines())
    return {card_key(card): float(rating) for card, rating in rows}


def rate(text: str, own: Ratings) -> tuple[float, RatedBy]:
    key = card_key(text)
    if key in own.by_key:
        return own.by_key[key], "pack"
    if rating := shipped_table("ratings.csv").get(key) or shipped_table("base_set.csv").get(digest(key)):
        return rating, "shipped"
    rating = word_models()["rating"].guess(card_shape(text), read_words(text).meanings)["rating"]
    return round(min(max(rating, LOWEST_RATING), HIGHEST_RATING), 2), "estimate"


def quality(rating: float) -> float:
    return (rating - LOWEST_RATING) / (HIGHEST_RATING - LOWEST_RATING)


def _white_cards(deck: Path) -> list[str]:
    # Imported late, as a live seat reads no deck.
    from ruleplay.games.cah.decks import load_deck

    return [read_white(card) for card in load_deck(deck).white]


def _fields(features: list[str], *others: str) -> set[str]:
    own = [*others, *features, "features", *(f'features["{name}"]' for name in features)]
    return {f".{name}" for name in own}


_FIELDS = {
    "ratings": _fields(["quality"], "rating", "rated_by"),
    "labels": _fields(["aptness", "tag_fit", "guessed_fit"], "tags", "wants", "wanted", "labelled_by"),
}
RATED_CARDS = RatedCards(card_key, _white_cards, TASK, LABELLING, _FIELDS)
