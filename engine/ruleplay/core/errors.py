"""Mistakes that a user can fix, and where they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from pydantic import ValidationError

MAX_PROBLEMS = 100
_MOST_COMPARED = 300


class UserError(Exception):
    """Shown as a short message, with exit code 2 and no traceback."""


@dataclass(frozen=True, slots=True)
class Place:
    """A span of one line of a file. Lines count from 1 and columns from 0."""

    file: str
    line: int = 0
    column: int = 0
    width: int = 0
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True, slots=True)
class Problem:
    place: Place
    message: str
    help: str = ""
    severity: str = "error"

    def __str__(self) -> str:
        place = self.place
        lines = [f"{place}: {self.severity}: {self.message[:500]}"]
        if place.text.strip():
            start = max(0, place.column - 60)
            quoted = place.text[start : start + 120].replace("\t", " ")
            column = place.column - start
            lines += [
                f"  | {quoted}",
                f"  | {' ' * column}{'^' * max(1, min(place.width, len(quoted) - column))}",
            ]
        if self.help:
            lines.append(f"  help: {self.help[:500]}")
        return "\n".join(lines)


class PackError(UserError):
    """Everything that stops a pack from loading."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class GivingUp(Exception):
    """Ends the compiling of a pack at once, where a `PackError` is noted and passed over."""


def in_file_order(problems: Iterable[Problem]) -> list[Problem]:
    return sorted(problems, key=lambda each: (each.place.file, each.place.line, each.place.column))


def describe(error: Exception) -> str:
    """The cause of a failure in one short line."""
    if isinstance(error, OverflowError):
        return "a number is too large"
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        return f"{'.'.join(map(str, first['loc']))}: {cause}".removeprefix(": ")[:300]
    # Python's own wording of this one differs between versions.
    return (
        "division by zero"
        if isinstance(error, ZeroDivisionError)
        else str(error)[:300] or type(error).__name__
    )


def suggest(word: str, choices: Iterable[str]) -> str:
    """Name the choice that `word` is a misspelling of, or else list the choices."""
    by_folded = {choice.casefold(): choice for choice in islice(choices, _MOST_COMPARED)}
    if close := get_close_matches(word[:80].casefold(), by_folded, n=1, cutoff=0.7):
        return f"did you mean `{by_folded[close[0]]}`?"
    names = sorted(by_folded.values())
    return "choose from " + ", ".join(names[:20]) + (", ..." if len(names) > 20 else "") if names else ""
