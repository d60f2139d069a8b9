"""Adds up episodes as they come, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from ruleplay.arena.contest import Played
from ruleplay.stats.intervals import Difference, Estimate
from ruleplay.stats.results import MEAN, Results, badness


class PackStanding(Results):
    """How one pack has done so far."""

    def __init__(self, stoppable: bool) -> None:
        super().__init__(stoppable)
        self.defaults = self.fallbacks = self.worst_episode = 0
        self.advice = Counter[str]()
        self.warning = self.unanswered_for = ""
        self._worst = (-inf, -inf)

    def add_episode(self, episode: int, played: Played, baseline: Played) -> None:
        self.add(played.measures, played.score_range, played.role, baseline.measures)
        self.defaults += played.defaults
        self.fallbacks += played.fallbacks
        self.advice.update(played.advice or ())
        self.unanswered_for = self.unanswered_for or played.unanswered_for
        if played.warning and not self.warning:
            self.warning = f"episode {episode}: {played.warning}"
        if (fared := badness(played.measures)) > self._worst:
            self._worst, self.worst_episode = fared, episode


class Standings:
    """Every pack has played the same episodes. The first is the baseline."""

    def __init__(self, packs: int, stoppable: bool = False) -> None:
        self.packs = [PackStanding(stoppable) for _ in range(packs)]
        self.episodes = self.field_failures = 0
        self._opposed: set[str] = set()

    def add(self, episode: int, results: Sequence[Played]) -> None:
        for standing, played in zip(self.packs, results, strict=True):
            standing.add_episode(episode, played, results[0])
            self.field_failures += played.field_failures
            self._opposed |= played.opposed
        self.episodes += 1

    @property
    def measures(self) -> list[str]:
        return list(self.packs[0].measures)

    def estimate(self, pack: int, name: str) -> Estimate | None:
        return self.packs[pack].estimate(name)

    def difference(self, pack: int, name: str) -> Difference | None:
        seen = self._range(pack, name)
        return self.packs[pack].measures[name].difference(seen, len(self.packs) - 1, self._direction(name))

    def joint_difference(self, pack: int, name: str, comparisons: int) -> Difference | None:
        """With an interval so wide that all of this many hold at once, 95% of the time."""
        seen = self._range(pack, name)
        return (
            self.packs[pack].measures[name].difference(seen, comparisons, self._direction(name), jointly=True)
        )

    def merit(self, pack: int, name: str) -> float:
        """Higher is better, whatever the measure."""
        return self._direction(name) * (self.packs[pack].measures[name].value or 0)

    def _range(self, pack: int, name: str) -> tuple[float, float]:
        ends = (*self.packs[0].score_range, *self.packs[pack].score_range) if name == MEAN else (0, 1)
        return min(ends), max(ends)

    def _direction(self, name: str) -> int:
        return -1 if name in self._opposed else 1
