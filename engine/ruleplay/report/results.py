"""How our seat's games went, and which rules go with losing them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf, sqrt
from statistics import NormalDist

from ruleplay.core.audit.log.records import OutcomeRecord
from ruleplay.explain.log_search import GameResult
from ruleplay.report.usage import RuleGroup, RuleUse
from ruleplay.stats.intervals import ALPHA, Estimate, Measure

MOST_SUSPECTS = 3
LEAST_GAMES = 10
"""Of each result. With fewer, the normal curve is a poor guide."""
_LARGEST_SCORE = 1e15


@dataclass(slots=True)
class Results:
    games: int = 0
    ended: Counter[GameResult] = field(default_factory=Counter)
    _wins: Measure = field(default_factory=Measure)
    _score: Measure = field(default_factory=Measure)
    _seen: tuple[float, float] = (inf, -inf)

    def add(self, outcome: OutcomeRecord) -> None:
        if outcome.win is not None:
            self.ended[GameResult.of(outcome.win)] += 1
            self._wins.add((min(max(outcome.win, 0), 1), 1), (0, 0))
        if outcome.score is not None and abs(outcome.score) < _LARGEST_SCORE:
            self._score.add((outcome.score, 1), (0, 0))
            scores = (outcome.score, *outcome.scores)
            self._seen = min(self._seen[0], *scores), max(self._seen[1], *scores)

    @property
    def win_rate(self) -> Estimate | None:
        """A shared win counts as its share, as in the arena."""
        return self._wins.share()

    @property
    def score(self) -> Estimate | None:
        return self._score.mean(self._seen)


def suspects(groups: Sequence[RuleGroup], wins: int, losses: int) -> list[tuple[RuleGroup, RuleUse]]:
    """The rules and texts that acted in more of the losses than of the wins, beyond what luck explains."""
    tried = [(group, rule) for group in groups if group.section == "decide" for rule in group.rules]
    tried = [(group, rule) for group, rule in tried if 0 < rule.wins + rule.losses < wins + losses]
    if not tried or min(wins, losses) < LEAST_GAMES:
        return []

    def excess(rule: RuleUse) -> float:
        """In standard errors, with Yates's correction."""
        pooled, weight = (rule.wins + rule.losses) / (wins + losses), 1 / wins + 1 / losses
        return (rule.losses / losses - rule.wins / wins - weight / 2) / sqrt(pooled * (1 - pooled) * weight)

    least = NormalDist().inv_cdf(1 - ALPHA / 2 / len(tried))
    tried.sort(key=lambda each: -excess(each[1]))
    return [(group, rule) for group, rule in tried[:MOST_SUSPECTS] if excess(rule) > least]
