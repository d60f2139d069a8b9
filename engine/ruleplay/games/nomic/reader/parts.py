"""The base of the transformers: what a phrase's parts are, and what earlier phrases have left to refer to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from lark import Token, Transformer

from ruleplay.games.nomic.model.effects import Action, Amount, Condition, Dice, Group
from ruleplay.kit import Word


class Unresolved(Exception):
    """The words fit the grammar, but they refer to nothing or contradict each other."""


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
                self.marks.add(child.type)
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
        return any(token.lower() in words for token in self.tokens)

    def written(self, *classes: str) -> list[str]:
        return [token.value for token in self.tokens if token.type in classes]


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


@dataclass(slots=True)
class Mentioned:
    """What "they", "both", "it", "the result" and a defined name would mean at this point of the text."""

    topic: Group | None = None
    pair: Group | None = None
    team: Group | None = None
    subjects: set[Group] = field(default_factory=set)
    """All whom the orders so far have named. With several, "they" could be any of them."""
    orders: int = 0
    listed: Group | None = None
    """Those who are named after "Who:"."""
    addressed: Group | None = None
    is_spoken: bool = False
    """This sentence addresses a seat, so "give" could bid that seat, and not the judge."""
    is_closed: bool = False
    """The text has said that it does nothing else, or has gone on to its reasons."""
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


class Phrases(Transformer[Token, Any]):
    """The method `read_x` gives the value of the rule or alias `x`. Any other passes its parts on."""

    def __init__(self) -> None:
        super().__init__(visit_tokens=False)
        self.mentioned = Mentioned()
        self.sentence = 0
        self.words: Sequence[Word] = ()
        self.guessing = False
        """The sentence is unsure already."""
        self.nested: list[Any] = []
        """Timings found deep inside a phrase, as in "a player who votes nay on a proposal that passes"."""
        self.premises: list[tuple[int, Condition]] = []
        """Each with the number of its sentence."""

    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        name, _, number = data.rpartition("_")
        if number.isdigit():
            data, children = name, [*children, int(number)]
        parts = Parts(str(data), children)
        method = getattr(self, f"read_{data}", None)
        return method(parts) if method else parts

    def says(self, parts: Parts, word_class: str) -> bool:
        """Whether any of the phrase's own words is in this class, whatever it was read as."""
        return any(word_class in self.words[token.start_pos or 0].classes for token in parts.tokens)
