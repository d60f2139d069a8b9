"""Adds up one pack's games. The arena, `blame` and the report all take their figures from here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import fsum, inf

from ruleplay.stats.intervals import Estimate, Measure

MEAN, WIN_RATE = "mean", "win_rate"
Measures = Mapping[str, tuple[float, float]]
"""One game's, each as (hits, tries): the score and the win out of one try, then any rates of the game."""


def measures_of(scores: Sequence[float], wins: Sequence[float]) -> dict[str, tuple[float, float]]:
    """A game counts once for a pack, as the mean of the seats that it played."""
    return {MEAN: (fsum(scores) / len(scores), 1.0), WIN_RATE: (fsum(wins) / len(wins), 1.0)}


def badness(measures: Measures) -> tuple[float, float]:
    """The worst game is the loss with the lowest score."""
    return -measures[WIN_RATE][0], -round(measures[MEAN][0], 9)


class Results:
    """Its memory does not grow with the number of games."""

    def __init__(self, stoppable: bool = False) -> None:
        """`stoppable` is for play that stops once the results look clear."""
        self.games = 0
        self.measures = defaultdict[str, Measure](lambda: Measure(stoppable))
        self.score_range = (inf, -inf)
        """The lowest and the highest score of any seat."""
        self._roles = defaultdict[str, Results](lambda: Results(stoppable))

    def add(
        self, measures: Measures, scores: Sequence[float], role: str = "", baseline: Measures | None = None
    ) -> None:
        """`scores` are all those at the table. `baseline` is another pack's part in the same game."""
        self.games += 1
        for name, measured in measures.items():
            self.measures[name].add(measured, (baseline or measures)[name])
        self.score_range = min(self.score_range[0], *scores), max(self.score_range[1], *scores)
        if role:
            self._roles[role].add({name: measures[name] for name in (MEAN, WIN_RATE)}, scores)

    @property
    def by_role(self) -> dict[str, "Results"]:
        return dict(sorted(self._roles.items()))

    def estimate(self, name: str) -> Estimate | None:
        if measure := self.measures.get(name):
            return measure.mean(self.score_range) if name == MEAN else measure.share()
        return None
