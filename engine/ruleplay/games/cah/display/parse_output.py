"""`ruleplay parse cah`: the joke that some cards make, and what the rules would see of it."""

from collections.abc import Mapping

from pydantic import BaseModel, InstanceOf

from ruleplay.games.cah.model.card_facts import Card, read_card, read_prompt
from ruleplay.games.cah.model.jokes import FEATURES, Joke
from ruleplay.games.cah.protocol.frames import WireCard
from ruleplay.games.cah.reader.topics import mentions
from ruleplay.kit import NO_RATINGS, Json, Ratings

_WORTH_SHOWING = 0.5


class Case(BaseModel):
    black: WireCard | None = None
    text: WireCard | None = None
    cards: list[WireCard] = []
    params: dict[str, object] = {}
    """Those of the pack that `--pack` names, as are the ratings."""
    ratings: InstanceOf[Ratings] = NO_RATINGS


def _own_topics(params: Mapping[str, object]) -> dict[str, list[str]]:
    """Every list of texts could be a topic, but for a list of features."""
    return {
        name: list(value)
        for name, value in params.items()
        if isinstance(value, list | tuple)
        and all(isinstance(word, str) for word in value)
        and not set(value) <= set(FEATURES)
    }


def _rounded(features: Mapping[str, float]) -> Json:
    return {name: round(value, 2) for name, value in features.items()}


def _card(card: Card, own_topics: Mapping[str, list[str]]) -> Json:
    shown: Json = {"text": card.text, "rating": card.rating, "rated_by": card.rated_by}
    shown["topics"] = {topic: list(words) for topic, words in card.topics.items()}
    if own_topics:
        found = {name: list(mentions(card.text, words)) for name, words in own_topics.items()}
        shown["mentions"] = {name: words for name, words in found.items() if words}
    return shown | {
        "features": _rounded(card.features),
        "tags": list(card.tags),
        "labelled_by": card.labelled_by,
    }


def parse_case(case: Json, phrases: str = "") -> Json:
    """One case of `ruleplay parse`: a black card as `black` or `text`, any white `cards`, or both."""
    given = Case.model_validate(case)
    black = given.black or given.text
    if black is None and not given.cards:
        raise ValueError("a case needs `black`, the text of a black card, or some white `cards`")
    prompt = read_prompt(black.text if black else "", phrases, given.ratings)
    joke = Joke(prompt, tuple(read_card(card.text, phrases, given.ratings) for card in given.cards))
    result: Json = {"blanks": len(prompt.template.slots), "pick": prompt.template.pick, "joke": joke.text}
    if joke.cards:
        own_topics = _own_topics(given.params)
        result["cards"] = [_card(card, own_topics) for card in joke.cards]
    if prompt.text:
        wants = {tag: round(want, 1) for tag, want in prompt.wants.items() if abs(want) >= _WORTH_SHOWING}
        result["wants"] = dict(sorted(wants.items(), key=lambda each: -each[1]))
        result["labelled_by"] = prompt.labelled_by
    if joke.cards and prompt.text:
        alone = joke.cards[0].features
        result["features"] = _rounded({name: joke.features[name] for name in FEATURES if name not in alone})
    return result
