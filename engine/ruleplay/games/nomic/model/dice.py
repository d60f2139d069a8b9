"""Dice for one game: the judge's real ones, and the loaded ones with which the facts find a text's bounds."""

from dataclasses import dataclass, field
from random import Random

from ruleplay.games.nomic.model.effects import SEATS, Dice
from ruleplay.games.nomic.model.evaluation import Draw, Members
from ruleplay.games.nomic.model.turn_order import ADOPTION_RULE, WINDFALL_RULE

_MOST_DICE = 100
_STREAMS = {ADOPTION_RULE: ("on_pass", "proposer"), WINDFALL_RULE: ("each_turn", "random")}


@dataclass(frozen=True, slots=True)
class FixedLuck:
    """Every roll at its best for whoever is paid, or at its worst. A random player is `lucky`, or nobody."""

    best: bool
    lucky: int | None = None
    contrary: bool = False
    """The dice of all rules but 202 and 204 fall the other way, as a transfer's must for its giver."""

    def roll(self, draw: Draw, dice: Dice, is_loss: bool) -> int:
        is_high = self.best ^ is_loss ^ (self.contrary and draw[0] not in _STREAMS)
        return dice.count * (dice.sides if is_high else 1)

    def pick(self, draw: Draw) -> Members:
        return [seat == self.lucky for seat in SEATS]


@dataclass(slots=True)
class SeededLuck:
    """One turn's dice. Each rule has its own stream, so no vote changes a later windfall."""

    seed: str
    rolled: list[dict[str, int]] = field(default_factory=list)
    _streams: dict[int, Random] = field(default_factory=dict)
    _drawn: dict[tuple[Draw, Dice | None], int] = field(default_factory=dict)

    def reseed(self, seed: str) -> None:
        """What has been drawn stays."""
        self.seed, self._streams = seed, {}

    def _stream(self, rule: int) -> Random:
        if rule not in self._streams:
            self._streams[rule] = Random(f"{self.seed} {_STREAMS.get(rule, rule)}")
        return self._streams[rule]

    def roll(self, draw: Draw, dice: Dice, is_loss: bool) -> int:
        if (draw, dice) not in self._drawn:
            stream, count, sides = self._stream(draw[0]), min(dice.count, _MOST_DICE), max(1, dice.sides)
            total = (
                sum(stream.randint(1, sides) for _ in range(count)) + (dice.count - count) * (sides + 1) // 2
            )
            self._drawn[draw, dice] = total
            self.rolled.append({"dice": dice.count, "sides": dice.sides, "total": total})
        return self._drawn[draw, dice]

    def pick(self, draw: Draw) -> Members:
        if (draw, None) not in self._drawn:
            self._drawn[draw, None] = self._stream(draw[0]).choice(SEATS)
        return [seat == self._drawn[draw, None] for seat in SEATS]
