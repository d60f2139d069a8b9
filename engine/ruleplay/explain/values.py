"""The values that a rule saw, as lines of text."""

import textwrap
from collections.abc import Iterator
from itertools import islice

from ruleplay.core.audit.inspection import Sight
from ruleplay.core.audit.value_layout import Grid

WIDTH = 110
_INDENT = "    "


def wrapped(text: str, indent: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(
        WIDTH, indent, indent + "  ", break_long_words=False, break_on_hyphens=False
    )
    return wrapper.wrap(" ".join(text.split()))


def facts_seen(sight: Sight, most: int | None = None) -> Iterator[str]:
    told = set()
    for label, value in islice(sight.saw.items(), most):
        line, meaning = f"{label} = {value}", sight.meanings.get(label, "")
        aside = f"({meaning})" if meaning and meaning not in told else ""
        told.add(meaning)
        if len(together := f"{_INDENT}{line}  {aside}") <= WIDTH:
            yield together.rstrip()
        else:
            yield from [*wrapped(line, _INDENT), *wrapped(aside, _INDENT + "  ")]
        yield from _aligned(sight.grids.get(label, []))


def _aligned(grid: Grid) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*grid, strict=False)]
    for row in grid:
        yield f"{_INDENT}  {'  '.join(map(str.ljust, row, widths))}".rstrip()
