"""What a person in a seat is shown, and how what they type becomes a move."""

from collections.abc import Iterator, Sequence
from typing import Any

from ruleplay.core.contract.game import DecisionKind, Frame, Request
from ruleplay.core.language.runtime import show
from ruleplay.core.language.types import fields_of

_FACT_WIDTH = 5000


class View:
    """One episode, from one seat's frames alone. This one suits any game; a game may word its own.

    Each text that it yields is printed as one line. A slip in what was typed raises `ValueError`.
    """

    shows_facts = True
    """Whether the facts of each event and request are printed. Unset it if `news` tells all."""

    def news(self, frame: Frame) -> Iterator[str]:
        """What a frame tells the person."""
        if frame.get("type") == "final" and "scores" in frame:
            yield f"The game is over. Scores: {show(frame['scores'])}"

    def question(self, request: Request, kind: DecisionKind) -> str:
        return kind.about

    def menu(self, request: Request) -> Iterator[str]:
        names = list(map(str, request.candidates))
        if _are_words(names):
            yield f"  Type one of: {', '.join(names)}"
        else:
            yield from (f"  {number}. {name}" for number, name in enumerate(names, 1))

    def candidate(self, request: Request, typed: str) -> Any:
        names = list(map(str, request.candidates))
        if _are_words(names):
            return request.candidates[names.index(one_of(typed, names))]
        return request.candidates[numbered(typed, len(names))]

    def extras(self, request: Request, kind: DecisionKind) -> dict[str, str]:
        """The fields of the reply that the person may fill in, each with its question."""
        return {name: name.capitalize() for name in kind.reply if name not in request.skip}

    def extra(self, request: Request, name: str, value: Any) -> Any:
        """A field that is of the right type and length, as it is to be sent."""
        return value


def one_of(typed: str, words: Sequence[str]) -> str:
    """The word that was typed, in any case, or the only one that starts so. A number must be typed whole."""
    folded = typed.casefold()
    meant = [word for word in words if word == typed] or [word for word in words if word.casefold() == folded]
    if not meant and typed.isalpha():
        meant = [word for word in words if word.casefold().startswith(folded)]
    if len(set(meant)) != 1:
        raise ValueError(f"Type one of: {', '.join(words)}")
    return meant[0]


def numbered(typed: str, count: int) -> int:
    """The position, from 0, of the line of a menu that was typed."""
    numbers = [str(number) for number in range(1, count + 1)]
    if typed.removesuffix(".") not in numbers:
        raise ValueError(f"Type a number from 1 to {count}")
    return numbers.index(typed.removesuffix("."))


def quoted(text: object) -> str:
    """Another player's words, marked off so that they can't pass for the game's."""
    return f"“{' '.join(str(text).replace('“', '‘').replace('”', '’').split())}”"


def _are_words(names: Sequence[str]) -> bool:
    return len(set(names)) == len(names) and all(name.split() == [name] for name in names)


def facts_in_words(facts: object) -> Iterator[str]:
    record: type = type(facts)
    for name in fields_of(record):
        value = getattr(facts, name)
        words = quoted(value) if isinstance(value, str) else show(value, _FACT_WIDTH) or "none"
        yield f"{name.replace('_', ' ')}: {words}"
