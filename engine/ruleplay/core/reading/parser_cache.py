"""Keeps built parsers on disk, as a large grammar takes seconds to build."""

import os
import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ruleplay.core.contract.game_files import cache_folder, digest
from ruleplay.core.reading.lark_internals import pickled

MOST_KEPT = 24
"""Each edit to a grammar leaves a parser of a few megabytes behind, so the oldest are deleted."""


def load(recipe: bytes, beside_code: Path | None) -> Any:
    """What was saved, or None. The checksum covers the recipe too, so a stale parser counts as damaged."""
    for path in _places(recipe, beside_code):
        with suppress(OSError, ImportError, AttributeError), path.open("rb") as file:
            # A pickle is code, and a cache folder may be shared with other users.
            if path == beside_code or os.fstat(file.fileno()).st_uid in (0, getattr(os, "geteuid", int)()):
                checksum, data = file.readline(), file.read()
                if checksum == _checksum(recipe, data):
                    return pickle.loads(data)
    return None


def save(parser: object, recipe: bytes, beside_code: Path | None) -> None:
    try:
        data = pickled(parser)
    except (pickle.PicklingError, AttributeError, TypeError):
        return
    for path in _places(recipe, beside_code):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_checksum(recipe, data) + data)
            for old in sorted(path.parent.glob("*.parser"), key=os.path.getmtime)[:-MOST_KEPT]:
                old.unlink()


def _places(recipe: bytes, beside_code: Path | None) -> Iterator[Path]:
    """A copy beside the game's code serves an image that is built by one user and run by another."""
    # A user may have no home.
    with suppress(RuntimeError):
        yield cache_folder() / "parsers" / f"{digest([recipe])}.parser"
    if beside_code:
        yield beside_code


def _checksum(recipe: bytes, data: bytes) -> bytes:
    return f"{digest([recipe, data])}\n".encode()
