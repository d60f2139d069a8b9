"""What a game's `fit` gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Fitted:
    params: Mapping[str, Any]
    """What the new pack sets, by the names that `--set` takes."""
    about: str
    """The new pack's `about:`."""
    summary: Mapping[str, object]
    """What `--json` prints."""
    table: str
    """The same, for a person."""
    ratings: Mapping[str, float] = field(default_factory=dict)
    """By card, for a table beside the new pack."""
