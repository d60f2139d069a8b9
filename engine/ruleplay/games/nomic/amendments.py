"""Applies a proposal's amendments and repeals to the live rulebook."""

from collections.abc import Mapping
from dataclasses import dataclass

from ruleplay.games.nomic.reading import Effect, Reading


@dataclass(frozen=True, slots=True)
class Resolution:
    reading: Reading
    repealed: tuple[int, ...] = ()
    reworded: tuple[tuple[int, str], ...] = ()
    old_effects: tuple[Effect, ...] = ()


def resolve(reading: Reading, rules: Mapping[int, str], phrases: str = "") -> Resolution:
    return Resolution(reading, tuple(rule for rule in reading.repeals if rule in rules))
