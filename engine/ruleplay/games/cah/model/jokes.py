"""Whole jokes as facts. A feature is a measurement from 0 to 1, never a preference."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import fsum
from typing import Annotated

from ruleplay.games.cah.data_files import FORMS, MEASURES, TAGS
from ruleplay.games.cah.model.card_facts import CARD_FEATURES, Card, Prompt, WordsByTopic
from ruleplay.games.cah.model.features import (
    Features,
    contrast_of,
    overlap,
    repetition_of,
    surprise_of,
)
from ruleplay.games.cah.model.labels import Tag, Tagged, Wanted
from ruleplay.games.cah.reader.card_words import (
    mean,
    read_words,
    reads_as,
)
from ruleplay.games.cah.reader.cards import render
from ruleplay.games.cah.reader.topics import TOPICS, Topics
from ruleplay.kit import Fact, cached_property

FEATURES = (
    *CARD_FEATURES,
    "aptness",
    "tag_fit",
    "guessed_fit",
    "prompt_fit",
    "callback",
    "grammar_fit",
    "surprise",
    "contrast",
    "escalation",
    "repetition",
)
_NAMES = dict.fromkeys(FEATURES)


def likeness(one: str, other: str) -> float:
    """How close two texts come in meaning: 0 if they are unrelated, 1 if they share a word or a synonym."""
    return overlap(read_words(one), read_words(other))


def weigh(features: Mapping[str, float], weights: Mapping[str, float]) -> float:
    """The sum of each feature times its weight. A feature with no weight counts for nothing."""
    return fsum(
        [
            value * weight
            for name, weight in weights.items()
            if weight and name in _NAMES and (value := features.get(name)) is not None
        ]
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
        return self._of_cards(name) if name in CARD_FEATURES else getattr(self, name)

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
        found = {
            topic: [word for card in self.cards for word in card.topics.get(topic, ())] for topic in TOPICS
        }
        return Topics({topic: tuple(dict.fromkeys(words)) for topic, words in found.items() if words})

    @cached_property
    def tags(self) -> Annotated[tuple[Tag, ...], Fact("Its white cards' tags", example=("thing", "food"))]:
        return tuple(tag for tag in TAGS if any(tag in card.tags for card in self.cards))

    @cached_property
    def _placed(self) -> list[tuple[Wanted, Tagged]]:
        return [(self.prompt.blank(number), card.tagged) for number, card in enumerate(self.cards, 1)]

    @cached_property
    def wanted(
        self,
    ) -> Annotated[
        tuple[Tag, ...],
        Fact(
            "Those of its tags that their blanks want: the most wanted first, and forms last",
            example=("food",),
        ),
    ]:
        wants = [(blank.weights.get(tag, 0), tag) for blank, card in self._placed for tag in card.tags]
        wants.sort(key=lambda each: (each[1] in FORMS, -each[0]))
        return tuple(dict.fromkeys(tag for want, tag in wants if want >= MEASURES["labels"]["least_want"]))

    @cached_property
    def features(
        self,
    ) -> Annotated[
        Mapping[str, float],
        Fact(
            "Every feature by name, those below and: animals, food, people, action", example={"economy": 0.9}
        ),
    ]:
        return Features(_NAMES, self._feature, vars(self))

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

    @cached_property
    def crudeness(self) -> Annotated[float, Fact("Swearing, and bathroom or bedroom words", example=0.0)]:
        return self._of_cards("crudeness")

    @cached_property
    def darkness(self) -> Annotated[float, Fact("How grim its grimmest word is", example=0.4)]:
        return self._of_cards("darkness")

    @cached_property
    def aptness(
        self,
    ) -> Annotated[
        float, Fact("How high its cards are among the prompt's best, or 0 if not there", example=0.6)
    ]:
        return mean([blank.aptness(card) for blank, card in self._placed])

    def _fit(self, feature: str, is_guess: bool) -> float:
        leads = [blank.lead(card) for blank, card in self._placed if (blank.source == "estimate") == is_guess]
        full: float = MEASURES["labels"]["full_lead"][feature]
        return min(max(0.5 + mean(leads) / (2 * full), 0.0), 1.0)

    @cached_property
    def tag_fit(
        self,
    ) -> Annotated[
        float, Fact("Over 0.5 if its cards have the tags that a labelled prompt wants", example=0.7)
    ]:
        return self._fit("tag_fit", False)

    @cached_property
    def guessed_fit(
        self,
    ) -> Annotated[float, Fact("The same for any other prompt, by a guess from its words", example=0.5)]:
        return self._fit("guessed_fit", True)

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
        return mean(list(map(reads_as, [*self.prompt.kinds, *["any"] * len(self.cards)], self._answers)))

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
