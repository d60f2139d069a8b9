"""Prompts and white cards as facts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from ruleplay.games.cah.data_files import TAGS
from ruleplay.games.cah.model.card_keys import RatedBy, card_key
from ruleplay.games.cah.model.features import WORD_FEATURES
from ruleplay.games.cah.model.labels import Tag, Tagged, Wanted, known_of, tag_card, want_of
from ruleplay.games.cah.model.ratings import quality, rate
from ruleplay.games.cah.reader.card_words import (
    CardWords,
    blank_wants,
    mean,
    question_wants,
    read_words,
)
from ruleplay.games.cah.reader.cards import CardTemplate, read_black, read_white
from ruleplay.games.cah.reader.topics import Topic, topics_of
from ruleplay.kit import MOST_BLANKS, NO_RATINGS, Fact, Ratings, cached_property

WordsByTopic = Mapping[Topic, tuple[str, ...]]

CARD_FEATURES = (*WORD_FEATURES, "quality")


@dataclass(frozen=True, eq=False)
class Prompt:
    text: Annotated[str, Fact('The black card, or "" if the server never sent it', example="I regret ____.")]
    template: CardTemplate
    words: CardWords
    kinds: tuple[str, ...]
    """For each card, the kind that reads well in its blank."""
    own_tables: Ratings
    _blanks: dict[int, Wanted] = field(default_factory=dict)

    def blank(self, number: int) -> Wanted:
        """From 1. The server may ask for more cards than the text has blanks."""
        if number not in self._blanks:
            self._blanks[number] = want_of(self.template, number, self.own_tables)
        return self._blanks[number]

    @cached_property
    def wants(
        self,
    ) -> Annotated[
        Mapping[Tag, float],
        Fact("How much it wants each tag, from -3 to 3: the mean over its blanks", example={"mundane": 2}),
    ]:
        blanks = [self.blank(number + 1).weights for number in range(min(self.template.pick, MOST_BLANKS))]
        return {tag: mean([weights.get(tag, 0) for weights in blanks]) for tag in TAGS}

    @property
    def labelled_by(
        self,
    ) -> Annotated[
        RatedBy,
        Fact("Whether that is from the pack's table, the shipped one, or its words", example="shipped"),
    ]:
        return self.blank(1).source

    @cached_property
    def topics(
        self,
    ) -> Annotated[
        WordsByTopic, Fact("Its built-in topics, each with its words", example={"death": ("funeral",)})
    ]:
        return topics_of(self.text)


@dataclass(frozen=True, eq=False)
class Card:
    text: Annotated[str, Fact("The white card, without markup", example="Forty wet ferrets.")]
    own_tables: Ratings

    @cached_property
    def key(self) -> str:
        return card_key(self.text)

    @cached_property
    def words(self) -> CardWords:
        return known_of(self.text)[0]

    @cached_property
    def features(
        self,
    ) -> Annotated[
        Mapping[str, float],
        Fact("The features that it has whatever the prompt", example={"specificity": 0.9, "animals": 1}),
    ]:
        measured = {name: measure(self.text) for name, measure in WORD_FEATURES.items()}
        return measured | {"quality": quality(self.rating)}

    @cached_property
    def _rated(self) -> tuple[float, RatedBy]:
        return rate(self.text, self.own_tables)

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
        return known_of(self.text)[1]

    @cached_property
    def tagged(self) -> Tagged:
        return tag_card(self.text, self.own_tables)

    @property
    def tags(
        self,
    ) -> Annotated[
        tuple[Tag, ...], Fact("Its form, topics and tones", example=("animal", "animals", "absurd"))
    ]:
        return self.tagged.tags

    @property
    def labelled_by(
        self,
    ) -> Annotated[
        RatedBy,
        Fact("Whether those are from the pack's table, the shipped one, or its words", example="shipped"),
    ]:
        return self.tagged.source


@lru_cache(maxsize=1024)
def read_prompt(text: str, phrases: str = "", ratings: Ratings = NO_RATINGS) -> Prompt:
    template = read_black(text, phrases)
    plain, blanks = str(template), filter(None, map(template.around, sorted(set(template.slots))))
    kinds = tuple(blank_wants(*each) for each in blanks) or (question_wants(plain),)
    return Prompt(plain, template, read_words(plain), kinds, ratings)


@lru_cache(maxsize=4096)
def read_card(text: str, phrases: str = "", ratings: Ratings = NO_RATINGS) -> Card:
    return Card(read_white(text, phrases), ratings)
