"""What a forecast finds."""

from dataclasses import dataclass
from typing import Annotated

from ruleplay.kit import Fact


@dataclass(frozen=True, slots=True)
class Outlook:
    chance: Annotated[tuple[float, ...], Fact("Each seat's chance of winning", [0.5, 0.3, 0.2])]
    points: Annotated[tuple[float, ...], Fact("Each seat's expected final points", [38.2, 31.0, 27.5])]
    won_by: Annotated[
        tuple[tuple[float, ...], ...],
        Fact("Each seat's chance of having won by the end of this turn, of the next, and of the one after"),
    ]
    going_on: Annotated[
        tuple[float, ...], Fact("The chance that the game outlasts each of those three turns", [1, 0.9, 0.7])
    ]
    turns_left: Annotated[float, Fact("How many turns the game can be expected to last after this one", 4.2)]
