"""When `--until-clear` may stop. It goes by the episodes in their own order, so workers don't matter."""

from dataclasses import dataclass

from ruleplay.arena.standings import Standings
from ruleplay.stats.results import MEAN

MOST_EPISODES = 10_000
RATE_MARGIN = 0.02
SCORE_MARGIN = 0.05
"""As a share of the standard deviation of the baseline's scores, since games score on any scale."""
_EVERY_EPISODE_UNTIL = 200


@dataclass(frozen=True, slots=True)
class UntilClear:
    metric: str = MEAN
    margin: float | None = None
    """A gap that is too small to matter."""

    def margin_in(self, standings: Standings) -> float:
        if self.margin is not None:
            return self.margin
        return SCORE_MARGIN * standings.packs[0].measures[MEAN].spread if self.metric == MEAN else RATE_MARGIN

    def finding(self, standings: Standings, pack: int) -> str | None:
        """A settled verdict on one pack, or None while it is open."""
        if not (gap := standings.difference(pack, self.metric)):
            return None
        if gap.verdict in ("better", "worse"):
            return gap.verdict
        if gap.at_most < self.margin_in(standings):
            return "alike" if gap.differing else "same"
        return None

    def is_settled(self, standings: Standings) -> bool:
        return all(self.finding(standings, pack) for pack in range(1, len(standings.packs)))

    def may_stop(self, standings: Standings) -> bool:
        """Looks grow rarer, so that they cost nothing beside a cluster's games."""
        episodes = standings.episodes
        return episodes % (1 + episodes // _EVERY_EPISODE_UNTIL) == 0 and self.is_settled(standings)
