"""The functions that every pack may call. Each is typed by its annotations, as a game's own are."""

import hashlib
import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ruleplay.core.contract.facts import Function
from ruleplay.core.language import decimals
from ruleplay.core.language.decimals import NOISE
from ruleplay.core.language.runtime import OverBudgetError, known
from ruleplay.core.language.types import BOOLEAN, NUMBER, WHOLE, Type, list_of

MAX_RANGE = 10_000


def _abs(x: float) -> float:
    return abs(x)


def _round(x: float, digits: int = 0) -> float:
    if not digits:
        return decimals.nearest(x)
    if digits > 0:
        scale = 10.0 ** (digits if digits < 12 else 12)
        return decimals.nearest(x * scale) / scale
    scale = 10.0 ** min(-digits, 9)
    return decimals.nearest(x / scale) * scale


def _floor(x: float) -> int:
    return decimals.floor(x)


def _ceil(x: float) -> int:
    return decimals.ceil(x)


def _sqrt(x: float) -> float:
    return math.sqrt(0 if -NOISE <= x < 0 else x)


def _exp(x: float) -> float:
    return math.exp(x)


def _log(x: float) -> float:
    return math.log(x)


def _sigmoid(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2


def _sign(x: float) -> int:
    return (x > NOISE) - (x < -NOISE)


def _clamp(x: float, low: float, high: float) -> float:
    return max(low, min(x, high))


def _upper(text: str) -> str:
    return text.upper()


def _lower(text: str) -> str:
    return text.lower()


def _length(text: str) -> int:
    return len(text)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _range(start: float, stop: float | None = None, step: float = 1) -> Sequence[float]:
    start, stop = (0, start) if stop is None else (start, stop)
    if (count := decimals.ceil((stop - start) / step)) > MAX_RANGE:
        raise OverBudgetError(f"a range may hold at most {MAX_RANGE:,} numbers")
    return tuple(start + index * step for index in range(count))


_PLAIN: list[Callable[..., Any]] = [_abs, _round, _floor, _ceil, _sqrt, _exp, _log, _sigmoid, _sign, _clamp]
_PLAIN += [_upper, _lower, _length, _digest, _quote, _range]
FUNCTIONS = {call.__name__[1:]: Function(call, steps=0) for call in _PLAIN}


@dataclass(frozen=True, slots=True)
class ListFunction:
    call: Callable[[Any], Any]
    result: Callable[[Type], Type]
    """From the type of the list or map that it is given."""
    takes: tuple[str, ...] = ()
    """The kinds of item, or of a map's value, that it can work on. Empty for any."""
    of_map: bool = False
    stops_early: bool = False


def _known(values: Iterable[Any]) -> list[Any]:
    """The items of a list, or the keys of a map, that are not nothing."""
    return [value for value in values if value is not None]


def _extreme(pick: Callable[..., Any]) -> Callable[[Any], Any]:
    def extreme(values: Any) -> Any:
        try:
            return pick(values)
        except (TypeError, ValueError):
            # There are none, or some are nothing.
            return pick(_known(values), default=None)

    return extreme


def _mean(values: Any) -> float | None:
    try:
        return math.fsum(values) / len(values) if values else None
    except TypeError:
        return _mean(_known(values))


def _ranked(scores: Mapping[Any, float | None]) -> tuple[Any, ...]:
    scored = known(scores)
    return tuple(sorted(scored, key=scored.__getitem__, reverse=True))


def _one_item(items: Type) -> Type:
    return items.item.or_nothing()


def _same_items(items: Type) -> Type:
    return list_of(items.item)


_NUMBERS, _SORTABLE = ("number",), ("number", "text")
LIST_FUNCTIONS = {
    "count": ListFunction(len, lambda _: WHOLE),
    "sum": ListFunction(lambda values: math.fsum(filter(None, values)), lambda _: NUMBER, _NUMBERS),
    "mean": ListFunction(_mean, lambda _: NUMBER.or_nothing(), _NUMBERS),
    "min": ListFunction(_extreme(min), _one_item, _NUMBERS),
    "max": ListFunction(_extreme(max), _one_item, _NUMBERS),
    "any": ListFunction(any, lambda _: BOOLEAN, ("boolean", "record"), stops_early=True),
    "all": ListFunction(all, lambda _: BOOLEAN, ("boolean",), stops_early=True),
    "first": ListFunction(lambda items: next(iter(items), None), _one_item, stops_early=True),
    "last": ListFunction(lambda items: (None, *items)[-1], _one_item),
    "unique": ListFunction(
        lambda items: tuple(dict.fromkeys(items)), _same_items, (*_SORTABLE, "boolean", "record")
    ),
    "reversed": ListFunction(lambda items: tuple(items)[::-1], _same_items),
    "sorted": ListFunction(lambda items: tuple(sorted(_known(items))), _same_items, _SORTABLE),
    "values": ListFunction(
        lambda map_: tuple((map_ or {}).values()), lambda map_: list_of(map_.parts[1]), of_map=True
    ),
    "best": ListFunction(
        lambda map_: next(iter(_ranked(map_ or {})), None), _one_item, _NUMBERS, of_map=True
    ),
    "ranked": ListFunction(lambda map_: _ranked(map_ or {}), _same_items, _NUMBERS, of_map=True),
}
