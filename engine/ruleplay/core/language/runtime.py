"""What compiled expressions run on: the step budget, rows, and values as text.

Compiled code is a function of `f, r, s`: the game's facts, this request's values and one candidate's.
"""

import hashlib
import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, TypeVar

from ruleplay.core.language import decimals
from ruleplay.core.language.decimals import NOISE
from ruleplay.core.language.types import fields_of

Values = dict[Any, Any]
Compiled = Callable[[Any, Values, Values], Any]
C = TypeVar("C", bound=Collection[Any])

# Steps, not seconds, so that a pack fails the same way on every machine. This is about half a second.
MAX_STEPS = 10_000_000
MAX_TEXT = 20_000
STEPS, SEED, _SITUATION = "#steps", "#seed", "#situation"
REASON_NUMBERS = "#numbers"
"""Where `why` puts its way of writing the numbers in a `because`."""
# A chance must never count as equal to 1.
_HIGHEST_CHANCE = 1 - 2 * NOISE
NUMBER_FORMAT = re.compile(r"\+?(\.\d)?[f%]|\+")


class OverBudgetError(Exception):
    def __str__(self) -> str:
        return str(self.args[0]) if self.args else f"this takes more than {MAX_STEPS:,} steps"


class Row(SimpleNamespace):
    """A record that a pack made. It is hashed by identity, so that nesting can't make a key slow."""

    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__  # type: ignore[assignment]


def spend(r: Values, steps: int) -> None:
    left = r[STEPS] = r[STEPS] - steps
    if left < 0:
        raise OverBudgetError


def each(r: Values, items: C, steps: int) -> C:
    left = r[STEPS] = r[STEPS] - len(items) * steps - 5
    if left < 0:
        raise OverBudgetError
    return items


def text(r: Values, pieces: Collection[str], between: str = "") -> str:
    size = sum(map(len, pieces)) + len(pieces) * len(between)
    if size > MAX_TEXT:
        raise OverBudgetError(f"this makes a text of more than {MAX_TEXT:,} characters")
    spend(r, size + 5 * len(pieces))
    return between.join(pieces)


def shown(r: Values, value: object, number: Callable[[float], str] | None = None) -> str:
    result = show(value, MAX_TEXT, number or rounded)
    spend(r, 10 * len(result))
    return result


def rounded(number: float) -> str:
    if abs(number) <= NOISE:
        return "0"
    return f"{number:.3g}" if abs(number) < 0.1 else f"{number:.3f}".rstrip("0").rstrip(".")


def show(value: object, room: int = MAX_TEXT, number: Callable[[float], str] = rounded) -> str:
    """A value in plain words, cut short where it passes `room` characters."""
    if isinstance(value, str):
        return value
    if type(value) is int:
        return str(value)
    result = ""
    for piece in _pieces(value, 0, number):
        result += piece
        if len(result) > room:
            return result[:room] + "..."
    return result


def _pieces(value: object, depth: int, number: Callable[[float], str]) -> Iterator[str]:
    if value is None:
        yield "nothing"
    elif isinstance(value, bool):
        yield "true" if value else "false"
    elif isinstance(value, float):
        yield number(value)
    elif isinstance(value, str | int) or type(value).__str__ is not object.__str__:
        yield str(value)
    else:
        yield "(" if depth else ""
        for index, (label, item) in enumerate(members(value)):
            yield (", " if index else "") + label
            yield from _pieces(item, depth + 1, number)
        yield ")" if depth else ""


def members(value: object) -> Iterable[tuple[str, object]]:
    if isinstance(value, Mapping):
        return ((f"{show(key, 200)}: ", item) for key, item in value.items())
    if isinstance(value, Iterable):
        return (("", item) for item in value)
    if isinstance(value, Row):
        return ((f"{name}: ", item) for name, item in vars(value).items())
    record: type = type(value)
    return ((f"{name}: ", getattr(value, name)) for name, field in fields_of(record).items() if field.stored)


def formatted(value: float | None, spec: str) -> str:
    if value is None:
        return "nothing"
    return ("+" if value >= 0 else "") + show(value) if spec == "+" else format(value, spec)


def fit(parts: Iterable[tuple[str, Sequence[str], str, str]], limit: int) -> str:
    """Join a template's parts, up to the first whole item that would pass the limit."""
    done = ""
    for before, items, between, after in parts:
        opening = done + ("" if not done or done[-1].isspace() or before[:1].isspace() else " ") + before
        for item in filter(None, items):
            if len((whole := opening + item + after).strip()) > limit:
                return done.strip() or whole.strip()[:limit]
            done, opening = whole, opening + item + between
    return done.strip()


def at(items: Sequence[Any], index: float) -> Any:
    try:
        return items[index]  # type: ignore[call-overload]
    except (IndexError, TypeError):
        whole = round(index) if math.isfinite(index) else len(items)
        return items[whole] if -len(items) <= whole < len(items) and abs(index - whole) <= NOISE else None


def known(items: Iterable[Any]) -> Any:
    """A list or a map without what is nothing."""
    if isinstance(items, Mapping):
        return {key: value for key, value in items.items() if value is not None}
    return tuple([item for item in items if item is not None])


def first_time(seen: dict[object, None], key: object) -> bool:
    before = len(seen)
    seen[key] = None
    return len(seen) > before


def total(scores: Sequence[float | None]) -> float | None:
    """A repeated rule's score, or None if it fired for no item."""
    return math.fsum(filter(None, scores)) if scores else None


def chance(r: Values, *labels: str) -> float:
    """By the hash of `ascii([situation, *labels])`, of which the long start is hashed only once."""
    spend(r, 2000)
    if _SITUATION not in r:
        r[_SITUATION] = hashlib.sha256(f"[{r[SEED]()!a}".encode())
    seed = r[_SITUATION].copy()
    seed.update(ascii([0, *labels]).removeprefix("[0").encode())
    drawn = int.from_bytes(seed.digest()[:6]) / 2**48
    return drawn if drawn < _HIGHEST_CHANCE else _HIGHEST_CHANCE


def namespace() -> dict[str, Any]:
    """Every name that compiled code may use."""
    own: list[Any] = [at, chance, each, first_time, fit, formatted, known, shown, spend, text, total, Row]
    own += [OverBudgetError, len]
    own += [decimals.among, decimals.same, decimals.same_items]
    own += [decimals.power, decimals.quotient, decimals.remainder]
    return {"__builtins__": {}} | {name.__name__: name for name in [*own, getattr, tuple, round, math.pow]}
