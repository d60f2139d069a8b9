"""A card's tags, and what a prompt's blank wants: by the pack's table, the shipped one, or the words."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from math import fsum, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ruleplay.games.cah.data_files import FORMS, MEASURES, TAGS, data_file
from ruleplay.games.cah.model.card_keys import SHORT_DIGEST, RatedBy, card_key, digest
from ruleplay.games.cah.model.word_model import blank_shape, card_shape, word_models
from ruleplay.games.cah.reader.card_words import CardWords, read_words
from ruleplay.games.cah.reader.cards import BLANK, CardTemplate, read_black
from ruleplay.games.cah.reader.topics import TOPICS, Topics, topics_of
from ruleplay.kit import MOST_BLANKS, STRONGEST_WANT, WHITE, Blank, Labelling, Ratings

if TYPE_CHECKING:
    Tag = str
else:
    Tag = Literal[tuple(TAGS)]

_SCALES = MEASURES["labels"]


@cache
def shipped_labels() -> dict[tuple[str, int], tuple[str, str]]:
    """By a card's digest and blank, its tags and its best cards' short digests, as they are written."""
    _, *rows = csv.reader(data_file("labels.csv").splitlines())
    return {(card, int(blank)): (tags, best) for card, blank, tags, best in rows}


def _shipped_tags(text: str) -> list[str]:
    return shipped_labels().get((digest(card_key(text)), WHITE), ("", ""))[0].split()


@lru_cache(maxsize=4096)
def known_of(text: str) -> tuple[CardWords, Topics]:
    """A card's words and topics, put right by its shipped tags. No pack's table reaches these."""
    words, topics = read_words(text), topics_of(text)
    if not (tags := _shipped_tags(text)):
        return words, topics
    told = dict.fromkeys(tags, (text,)) | ({"animals": (text,)} if "animal" in tags else {}) | topics
    form = next((tag for tag in tags if tag in FORMS), words.form)
    return replace(words, form=form), Topics({topic: told[topic] for topic in TOPICS if topic in told})


@dataclass(frozen=True, slots=True)
class Tagged:
    tags: tuple[str, ...]
    chances: Mapping[str, float]
    """Of each tag. A table's are certain."""
    source: RatedBy
    name: str
    """As the list of a blank's best cards has it."""


def tag_card(text: str, own: Ratings) -> Tagged:
    key, (words, topics) = card_key(text), known_of(text)
    labels = own.labels.get((key, WHITE))
    name = digest(key)[:SHORT_DIGEST]
    if tags := list(labels.tags) if labels else _shipped_tags(text):
        return Tagged(
            _in_order([*tags, *topics]), dict.fromkeys(tags, 1.0), "pack" if labels else "shipped", name
        )
    chances = word_models()["tags"].guess(card_shape(text), words.meanings)
    likely = (tag for tag, chance in chances.items() if chance > _SCALES["likely_tag"] and tag not in FORMS)
    return Tagged(_in_order([words.form, *topics, *likely]), chances, "estimate", name)


def _in_order(tags: list[str]) -> tuple[str, ...]:
    return tuple(tag for tag in TAGS if tag in tags)


@dataclass(frozen=True, slots=True)
class Wanted:
    """What one blank wants."""

    weights: Mapping[str, float]
    best: Mapping[str, int]
    """Each listed card's place, from 0."""
    source: RatedBy
    usual: float
    """What a usual card scores by `weights`."""

    def lead(self, card: Tagged) -> float:
        """How far a card's tags are ahead of a usual card's."""
        weights = self.weights
        return (
            fsum([weights[tag] * chance for tag, chance in card.chances.items() if tag in weights])
            - self.usual
        )

    def aptness(self, card: Tagged) -> float:
        scale: dict[str, float] = _SCALES["aptness"]
        if (place := self.best.get(card.name)) is not None:
            return scale["last"] + (1 - scale["last"]) * (1 - sqrt(place / len(self.best)))
        # A card that the labeller never saw may be as apt as any.
        return scale["unseen"] if self.best and card.source == "estimate" else 0.0


def want_of(template: CardTemplate, blank: int, own: Ratings) -> Wanted:
    key = card_key(str(template))
    source: RatedBy
    if labels := own.labels.get((key, blank)):
        source, weights, best = "pack", labels.tags, [digest(each)[:SHORT_DIGEST] for each in labels.best]
    elif row := shipped_labels().get((digest(key), blank)):
        source, weights, best = (
            "shipped",
            {each[:-2]: float(each[-2:]) for each in row[0].split()},
            row[1].split(),
        )
    else:
        guessed = word_models()["wants"].guess(
            blank_shape(template, blank), read_words(str(template)).meanings
        )
        weights = {
            tag: round(min(max(each, -STRONGEST_WANT), STRONGEST_WANT), 2) for tag, each in guessed.items()
        }
        source, best = "estimate", []
    shares = word_models()["tags"].usual
    usual = fsum([weight * shares[tag] for tag, weight in weights.items()])
    return Wanted(weights, {name: place for place, name in enumerate(best)}, source, usual)


def tag_words(tag: Tag) -> str:
    """A tag as a phrase, such as "something mundane"."""
    return TAGS[tag].phrase if tag in TAGS else "nothing"


def label_key(text: str, blank: int) -> str:
    return card_key(text if blank == WHITE else str(read_black(text)))


def blanks_of(text: str, pick: int | None = None) -> list[Blank]:
    template = read_black(text)
    count = pick or template.pick

    def shown(slot: int) -> str:
        marks = (
            BLANK if count == 1 else "[THIS CARD]" if each == slot else "[another card]"
            for each in template.slots
        )
        marked = "".join(map(str.__add__, template.parts, [*marks, ""]))
        return marked if count == 1 or slot in template.slots else f"{marked} (answer {slot + 1} of {count})"

    return [Blank(str(template), slot + 1, shown(slot)) for slot in range(count)]


def _blanks_in_deck(deck: Path) -> list[Blank]:
    # Imported late, as a live seat reads no deck.
    from ruleplay.games.cah.decks import load_deck

    cards = ((text.encode(errors="replace").decode(), pick) for text, pick in load_deck(deck).black)
    return [blank for text, pick in cards for blank in blanks_of(text, pick)[:MOST_BLANKS]]


LABELLING = Labelling(
    label_key,
    _blanks_in_deck,
    {name: f"{tag.meaning} (a {tag.kind})" for name, tag in TAGS.items()},
    "Give it exactly one form, up to three topics, and one to three tones.",
)
