"""Adds up episodes as they come, in memory that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from ruleplay.arena.contest import MEAN, Played
from ruleplay.stats.intervals import Difference, Estimate, Measure


@dataclass(slots=True)
class PackStanding:
    """How one pack has done so far."""

    measures: defaultdict[str, Measure]
    defaults: int = 0
    fallbacks: int = 0
    advice: Counter[str] = field(default_factory=Counter)
    warning: str = ""
    worst_episode: int = 0
    _worst: tuple[float, ...] = (inf,)

    def add(self, episode: int, played: Played, baseline: Played) -> None:
        for name, measured in played.measures.items():
            self.measures[name].add(measured, baseline.measures[name])
        self.defaults += played.defaults
        self.fallbacks += played.fallbacks
        self.advice.update(played.advice or ())
        if played.warning and not self.warning:
            self.warning = f"episode {episode}: {played.warning}"
        score, win, *rates = (hits for hits, _ in played.measures.values())
        if (fared := (win, score, *rates)) < self._worst:
            self._worst, self.worst_episode = fared, episode


class Standings:
    """Every pack has played the same episodes. The first is the baseline."""

    def __init__(self, packs: int, stoppable: bool = False) -> None:
        """`stoppable` is for play that stops once the results look clear."""
        self.packs = [PackStanding(defaultdict(lambda: Measure(stoppable))) for _ in range(packs)]
        self.episodes = self.field_failures = 0
        self._scores = (inf, -inf)
        self._opposed: set[str] = set()

    def add(self, episode: int, results: Sequence[Played]) -> None:
        for standing, played in zip(self.packs, results, strict=True):
            standing.add(episode, played, results[0])
            low, high = played.score_range
            self._scores = min(low, self._scores[0]), max(high, self._scores[1])
            self.field_failures += played.field_failures
            self._opposed |= played.opposed
        self.episodes += 1

    @property
    def measures(self) -> list[str]:
        return list(self.packs[0].measures)

    def estimate(self, pack: int, name: str) -> Estimate | None:
        measure = self.packs[pack].measures[name]
        return measure.mean(self._scores) if name == MEAN else measure.share()

    def difference(self, pack: int, name: str) -> Difference | None:
        seen = self._scores if name == MEAN else (0, 1)
        return self.packs[pack].measures[name].difference(seen, len(self.packs) - 1, self._direction(name))

    def joint_difference(self, pack: int, name: str, comparisons: int) -> Difference | None:
        """With an interval so wide that all of this many hold at once, 95% of the time."""
        seen = self._scores if name == MEAN else (0, 1)
        return (
            self.packs[pack].measures[name].difference(seen, comparisons, self._direction(name), jointly=True)
        )

    def merit(self, pack: int, name: str) -> float:
        """Higher is better, whatever the measure."""
        return self._direction(name) * (self.packs[pack].measures[name].value or 0)

    def _direction(self, name: str) -> int:
        return -1 if name in self._opposed else 1
