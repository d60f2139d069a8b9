"""The base of what gives phrases their meaning: their parts, and what earlier ones left to refer to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ruleplay.core.reading.outlines import Outline
from ruleplay.games.nomic.model.effects import Action, Amount, Condition, Dice, Group
from ruleplay.kit import Word


class Unresolved(Exception):
    """The words fit the grammar, but they refer to nothing or contradict each other."""


@dataclass(slots=True)
class Token:
    """A word, and the class that the grammar took it as."""

    terminal: str
    word: Word


class Parts:
    """The values in a phrase, in order, and the names of its rules and word classes that have no value."""

    __slots__ = ("marks", "tokens", "values")

    def __init__(self, name: str, children: Iterable[object]) -> None:
        self.marks, self.values, self.tokens = {name}, list[Any](), list[Token]()
        for child in children:
            if isinstance(child, Parts):
                self.marks |= child.marks
                self.values += child.values
                self.tokens += child.tokens
            elif isinstance(child, Token):
                self.marks.add(child.terminal)
                self.tokens.append(child)
            elif child is not None:
                self.values.append(child)

    def all(self, kind: Any) -> list[Any]:
        return [value for value in self.values if isinstance(value, kind)]

    def one(self, kind: Any, default: Any = None) -> Any:
        return next((value for value in self.values if isinstance(value, kind)), default)

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    def spells(self, *words: str) -> bool:
        return any(token.word.value.lower() in words for token in self.tokens)

    def written(self, *classes: str) -> list[str]:
        return [token.word.value for token in self.tokens if token.terminal in classes]

    def says(self, word_class: str) -> bool:
        """Whether any of the phrase's own words is in this class, whatever it was read as."""
        return any(word_class in token.word.classes for token in self.tokens)


@dataclass(frozen=True, slots=True)
class Party:
    """A group as the text spoke of it: as `some` player of it, as just `one`, or by a `pronoun`."""

    group: Group | None
    some: bool = False
    one: bool = False
    pronoun: bool = False

    @property
    def known(self) -> Group:
        if self.group is None:
            raise Unresolved
        return self.group

    @property
    def whole(self) -> Group:
        """An order for "Seat 0 or Seat 1" does not say which."""
        return Party(None if self.one else self.group).known


@dataclass
class Mentioned:
    """What "they", "both", "it", "the result" and a defined name would mean at this point of the text.

    It is all that a phrase knows of other sentences. Its values are shared, so they must be immutable.
    """

    topic: Group | None = None
    pair: Group | None = None
    team: Group | None = None
    subjects: frozenset[Group] = frozenset()
    """All whom the orders so far have named. With several, "they" could be any of them."""
    orders: int = 0
    listed: Group | None = None
    """Those who are named after "Who:"."""
    addressed: Group | None = None
    is_spoken: bool = False
    """This sentence addresses a seat, so "give" could bid that seat, and not the judge."""
    is_closed: bool = False
    """The text has said that it does nothing else, or has gone on to its reasons."""
    disowns_effect: bool = False
    """The text has said that it does nothing at all."""
    amount: Amount | None = None
    taken: Amount | None = None
    """What the last order took from a player and gave to nobody."""
    windfall: bool = False
    """The windfall is the last thing that was spoken of."""
    roll: Dice | None = None
    copies: bool = False
    """The sentence speaks of "the same amount", which is paid as well, and not moved."""
    actor: Group | None = None
    """The subject of the sentence so far."""
    action: Action | None = None
    """The sentence's last order, which a short one may continue."""


class Phrases:
    """The method `read_x` gives the value of the rule or alias `x`. Any other passes its parts on."""

    def __init__(self, words: Sequence[Word], mentioned: Mentioned, guessing: bool = False) -> None:
        self.words = words
        """Those of the whole sentence."""
        self.mentioned = mentioned
        self.guessing = guessing
        """The sentence is unsure already."""
        self.nested: list[Any] = []
        """Timings found deep inside a phrase, as in "a player who votes nay on a proposal that passes"."""
        self.premises: list[Condition] = []

    def value_of(self, outline: Outline, words: Sequence[Word]) -> Any:
        """`words` are those of the span that the outline is part of."""
        children = [
            self.value_of(child, words)
            if isinstance(child, Outline)
            else Token(child.terminal, words[child.place])
            for child in outline.children
        ]
        return self._value(outline.label, children)

    def _value(self, label: str, children: list[Any]) -> Any:
        name, _, number = label.rpartition("_")
        if number.isdigit():
            label, children = name, [*children, int(number)]
        parts = Parts(label, children)
        method = getattr(self, f"read_{label}", None)
        return method(parts) if method else parts
