"""How features are measured from words."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from ruleplay.games.cah.data_files import MEASURES
from ruleplay.games.cah.model.labels import known_of
from ruleplay.games.cah.reader.card_words import CardWords, link, read_words

WORD_FEATURES: dict[str, Callable[[str], float]] = {
    "specificity": lambda card: read_words(card).specificity,
    "vagueness": lambda card: read_words(card).vagueness,
    "economy": lambda card: 1 / (1 + (len(card) / MEASURES["economy"]["half_at"]) ** 2),
    "crudeness": lambda card: read_words(card).crudeness,
    "darkness": lambda card: read_words(card).grim,
    "animals": lambda card: float("animals" in known_of(card)[1]),
    "food": lambda card: float("food" in known_of(card)[1]),
    "people": lambda card: float(known_of(card)[0].form == "person"),
    "action": lambda card: float(known_of(card)[0].form == "action"),
}


class Features(Mapping[str, float]):
    """Each is measured when it is first asked for, and kept in `store`, which may hold other things too."""

    __slots__ = ("_measure", "_names", "_store")

    def __init__(
        self, names: Collection[str], measure: Callable[[str], float], store: dict[str, Any] | None = None
    ) -> None:
        self._names, self._measure, self._store = names, measure, store or {}

    def __getitem__(self, name: str) -> float:
        if name not in self._names:
            raise KeyError(name)
        value: float = self.get(name)
        return value

    def get(self, name: str, default: Any = None) -> Any:
        """Rules call this for every `features[name]`, and `Mapping`'s own takes twice as long."""
        if name not in self._names:
            return default
        if (value := self._store.get(name)) is None:
            value = self._store[name] = self._measure(name)
        return value

    # `Mapping`'s own would measure a feature just to say that it is there.
    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def overlap(one: CardWords, other: CardWords) -> float:
    return link(one.meanings, other.meanings) if one.bases.isdisjoint(other.bases) else 1.0


def surprise_of(setup: CardWords, answers: Sequence[CardWords]) -> float:
    """How little the words before the punchline's last word lead one to expect it."""
    if not answers[-1].lexemes:
        return 0.0
    last = answers[-1].lexemes[-1]
    said = setup.meanings
    for answer in answers:
        said += answer.meanings
    expected = float(last.base in setup.bases) if last.meaning is None else link([last.meaning], said[:-1])
    return (1 - expected) * (1 + last.rarity) / 2


def contrast_of(setup: CardWords, answers: Sequence[CardWords]) -> float:
    """The widest clash of a sweet word with a grim or crude one, at least one of them on a white card."""
    sweet, sour = answers[0].sweet, answers[0].sour
    for answer in answers[1:]:
        sweet, sour = max(sweet, answer.sweet), max(sour, answer.sour)
    if not (sweet or sour):
        return 0.0
    clash = max(sweet * max(sour, setup.grim), sour * setup.sweet)
    # Against a neutral setup, a strong mood is a contrast too, but a smaller one.
    lone_mood = abs(sweet - sour - setup.sweet + setup.grim)
    scale: dict[str, float] = MEASURES["contrast"]
    return min(1.0, max(scale["clash"] * clash**0.5, scale["lone_mood"] * lone_mood))


def repetition_of(answers: Sequence[CardWords]) -> float:
    """Whether two cards share a premise, or one card repeats its own words."""
    if len(answers) == 1:
        return answers[0].repetition
    between = [overlap(one, other) ** 2 for one, other in combinations(answers, 2)]
    return max([0.0, *between, *[answer.repetition for answer in answers]])
