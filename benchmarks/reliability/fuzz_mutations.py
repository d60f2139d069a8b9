"""Ways to damage a text or a JSON value while keeping most of its shape."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

ODD_TEXTS = [
    *"\"'`\\{}[]()<>:;,.!?#&*|%@=+-_/~\n\t\r\0\x1b\x85\u2028\ufeff\u202e…—“”’éİßǆ²٣Ⅷ½😀",
    *(
        "",
        " ",
        "  ",
        "____",
        "&amp;",
        "&#x110000;",
        "<br>",
        "**",
        "0",
        "-1",
        "010",
        "1e999",
        "9" * 5000,
        "nan",
        "1.5",
    ),
    *("null", "true", "no", "nothing", "not ", " and ", " if ", "- ", ": ", "\n---\n", "%s", "{0}"),
]
ODD_VALUES: list[Any] = [
    None,
    True,
    False,
    0,
    -1,
    1,
    2,
    3,
    7,
    99,
    2**70,
    -(10**400),
    1.5,
    1e308,
    "",
    "x",
    "0",
    "nan",
    [],
    {},
    [[]],
    [None],
    {"text": None},
]


def damaged_text(text: str, donors: Sequence[str], rng: Random) -> str:
    pieces = _pieces(text)
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        start = rng.randrange(len(pieces) + 1)
        end = start + rng.choice([0, 1, 1, 1, 2, 6])
        donor = _pieces(rng.choice(donors))
        taken = rng.randrange(len(donor) + 1)
        pieces[start:end] = rng.choices(
            [
                [],
                [rng.choice(ODD_TEXTS)],
                donor[taken : taken + rng.choice([1, 1, 3, 12])],
                ["".join(pieces[start:end])[:200] * rng.choice([2, 30, 600])],
                ["".join(pieces[start:end]).swapcase()],
            ],
            weights=[3, 4, 8, 1, 1],
        )[0]
    return "".join(pieces)


def _pieces(text: str) -> list[str]:
    return re.findall(r"\w+|\s+|.", text)


def damaged_json(value: Any, donors: Sequence[str], rng: Random) -> Any:
    """A copy with one part replaced, dropped or repeated."""
    if isinstance(value, dict) and value and rng.random() < 0.95:
        key = rng.choice(list(value))
        if rng.random() < 0.2:
            return {name: item for name, item in value.items() if name != key}
        return value | {key: damaged_json(value[key], donors, rng)}
    if isinstance(value, list) and value and rng.random() < 0.85:
        index = rng.randrange(len(value))
        changed = (
            [damaged_json(value[index], donors, rng)]
            if rng.random() < 0.7
            else [value[index]] * rng.choice([0, 2, 50])
        )
        return [*value[:index], *changed, *value[index + 1 :]]
    if isinstance(value, str) and rng.random() < 0.7:
        return damaged_text(rng.choice([value, rng.choice(donors)]), donors, rng)
    return rng.choice(ODD_VALUES)
