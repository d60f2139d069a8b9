"""Prompts, cards and whole jokes as facts. A feature is a measurement from 0 to 1, never a preference."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import fsum
from typing import Annotated

from ruleplay.games.cah.model.features import (
    WORD_FEATURES,
    Features,
    card_features,
    contrast_of,
    overlap,
    repetition_of,
    surprise_of,
)
from ruleplay.games.cah.model.ratings import RatedBy, quality, rate
from ruleplay.games.cah.reader.card_words import (
    CardWords,
    blank_wants,
    mean,
    question_wants,
    read_words,
    reads_as,
)
from ruleplay.games.cah.reader.cards import CardTemplate, read_black, read_white, render
from ruleplay.games.cah.reader.topics import Topic, topics_of
from ruleplay.kit import NO_RATINGS, Fact, Ratings, cached_property

WordsByTopic = Mapping[Topic, tuple[str, ...]]

CARD_FEATURES = (*WORD_FEATURES, "quality")
FEATURES = (
    *CARD_FEATURES,
    "prompt_fit",
    "callback",
    "grammar_fit",
    "surprise",
    "contrast",
    "escalation",
    "repetition",
)


@dataclass(frozen=True, eq=False)
class Prompt:
    text: Annotated[str, Fact('The black card, or "" if the server never sent it', example="I regret ____.")]
    template: CardTemplate
    words: CardWords
    wants: tuple[str, ...]
    """For each card, the kind that reads well in its blank."""

    @property
    def topics(
        self,
    ) -> Annotated[
        WordsByTopic, Fact("Its built-in topics, each with its words", example={"death": ("funeral",)})
    ]:
        return topics_of(self.text)


@dataclass(frozen=True, eq=False)
class Card:
    text: Annotated[str, Fact("The white card, without markup", example="Forty wet ferrets.")]
    own_ratings: Ratings

    @cached_property
    def words(self) -> CardWords:
        return read_words(self.text)

    @cached_property
    def features(
        self,
    ) -> Annotated[
        Mapping[str, float],
        Fact("The features that it has whatever the prompt", example={"specificity": 0.9, "animals": 1}),
    ]:
        return Features(CARD_FEATURES, self._measure)

    def _measure(self, feature: str) -> float:
        return quality(self.rating) if feature == "quality" else WORD_FEATURES[feature](self.text)

    @cached_property
    def _rated(self) -> tuple[float, RatedBy]:
        return rate(self.text, self.words, card_features(self.text), self.own_ratings)

    @property
    def rating(
        self,
    ) -> Annotated[float, Fact("How good it is whatever the prompt, from 1 to 9", example=6.5)]:
        return self._rated[0]

    @property
    def rated_by(
        self,
    ) -> Annotated[
        RatedBy, Fact("Whether that is from the pack's table, a shipped one, or its words", example="shipped")
    ]:
        return self._rated[1]

    @property
    def topics(
        self,
    ) -> Annotated[
        WordsByTopic, Fact("Its built-in topics, each with its words", example={"animals": ("ferrets",)})
    ]:
        return topics_of(self.text)


@lru_cache(maxsize=1024)
def read_prompt(text: str, phrases: str = "") -> Prompt:
    template = read_black(text, phrases)
    around = zip(template.slots, template.parts, template.parts[1:], strict=False)
    wants = {slot: blank_wants(before, after) for slot, before, after in reversed(list(around))}
    plain = str(template)
    in_order = tuple(wants[slot] for slot in sorted(wants)) or (question_wants(plain),)
    return Prompt(plain, template, read_words(plain), in_order)


@lru_cache(maxsize=4096)
def read_card(text: str, phrases: str = "", ratings: Ratings = NO_RATINGS) -> Card:
    return Card(read_white(text, phrases), ratings)


def likeness(one: str, other: str) -> float:
    """How close two texts come in meaning: 0 if they are unrelated, 1 if they share a word or a synonym."""
    return overlap(read_words(one), read_words(other))


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """The sum of each feature times its weight. A feature with no weight counts for nothing."""
    return fsum(
        [features[name] * weights[name] for name in FEATURES if weights.get(name) and name in features]
    )


@dataclass(eq=False)
class Joke:
    prompt: Prompt
    cards: Annotated[tuple[Card, ...], Fact("Its white cards, in the order that the czar reads them")]
    indices: tuple[int, ...] = field(default=(), kw_only=True)
    """Where the cards are in our hand."""
    entry: int | str = field(default=0, kw_only=True)
    """The server's name for a submitted joke."""

    def __post_init__(self) -> None:
        self._answers = [card.words for card in self.cards]

    def __str__(self) -> str:
        return self.text

    def _of_cards(self, feature: str) -> float:
        if len(self.cards) == 1:
            return self.cards[0].features[feature]
        return mean([card.features[feature] for card in self.cards])

    def _feature(self, name: str) -> float:
        return getattr(self, name) if hasattr(Joke, name) else self._of_cards(name)

    @cached_property
    def text(
        self,
    ) -> Annotated[str, Fact("The whole joke, as the czar sees it", example="I regret custard.")]:
        return render(self.prompt.template, [card.text for card in self.cards])

    @cached_property
    def answer(self) -> Annotated[str, Fact("Its white cards alone", example="Custard.")]:
        return " ".join(card.text for card in self.cards)

    @cached_property
    def topics(
        self,
    ) -> Annotated[
        WordsByTopic,
        Fact("Its white cards' built-in topics, each with its words", example={"food": ("custard",)}),
    ]:
        return topics_of(", ".join(card.text for card in self.cards))

    @cached_property
    def features(
        self,
    ) -> Annotated[
        Mapping[str, float],
        Fact(
            "Every feature by name, those below and: animals, food, people, action", example={"economy": 0.9}
        ),
    ]:
        return Features(FEATURES, self._feature)

    @property
    def rating(self) -> Annotated[float, Fact("The mean rating of its cards, from 1 to 9", example=6.5)]:
        return mean([card.rating for card in self.cards])

    @cached_property
    def quality(self) -> Annotated[float, Fact("Its rating, scaled to run from 0 to 1", example=0.7)]:
        return self._of_cards("quality")

    @cached_property
    def specificity(self) -> Annotated[float, Fact("Rare, concrete words, numbers and names", example=0.8)]:
        return self._of_cards("specificity")

    @cached_property
    def vagueness(
        self,
    ) -> Annotated[float, Fact('Stand-ins such as "stuff", and common abstract words', example=0.1)]:
        return self._of_cards("vagueness")

    @cached_property
    def economy(self) -> Annotated[float, Fact("Short cards: 0.5 at 30 characters each", example=0.6)]:
        return self._of_cards("economy")

    @property
    def crudeness(self) -> Annotated[float, Fact("Swearing, and bathroom or bedroom words", example=0.0)]:
        return self._of_cards("crudeness")

    @property
    def darkness(self) -> Annotated[float, Fact("How grim its grimmest word is", example=0.4)]:
        return self._of_cards("darkness")

    @cached_property
    def prompt_fit(
        self,
    ) -> Annotated[float, Fact("How close in meaning its cards come to the prompt", example=0.3)]:
        setup, answers = self.prompt.words, self._answers
        return (
            overlap(answers[0], setup)
            if len(answers) == 1
            else mean([overlap(each, setup) for each in answers])
        )

    @cached_property
    def callback(self) -> Annotated[float, Fact("1 if a card picks up a word of the prompt", example=0.0)]:
        return float(any(answer.bases & self.prompt.words.bases for answer in self._answers))

    @cached_property
    def grammar_fit(
        self,
    ) -> Annotated[float, Fact("Whether each card has the form that its blank asks for", example=0.7)]:
        return mean(list(map(reads_as, [*self.prompt.wants, *["any"] * len(self.cards)], self._answers)))

    @cached_property
    def surprise(self) -> Annotated[float, Fact("How unexpected the last word is", example=0.6)]:
        return surprise_of(self.prompt.words, self._answers) if self.cards else 0.0

    @cached_property
    def contrast(
        self,
    ) -> Annotated[float, Fact("Something sweet against something grim or crude", example=0.2)]:
        return contrast_of(self.prompt.words, self._answers) if self.cards else 0.0

    @cached_property
    def escalation(
        self,
    ) -> Annotated[
        float, Fact("Over 0.5 if the last card is more intense than what leads up to it", example=0.7)
    ]:
        if not self.cards:
            return 0.0
        *_, before, last = self.prompt.words, *self._answers
        return (1 + last.intensity - before.intensity) / 2

    @cached_property
    def repetition(
        self,
    ) -> Annotated[float, Fact("Two cards with one premise, or a card that repeats itself", example=0.0)]:
        return repetition_of(self._answers)
