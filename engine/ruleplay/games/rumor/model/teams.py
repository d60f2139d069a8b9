"""The arithmetic of `weigh`, for every possible team of saboteurs at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import exp

import numpy as np
from numpy.typing import NDArray

from ruleplay.games.rumor.model.evidence import Assumptions, Charge, Report

Chances = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Teams:
    base: Chances
    """Each team's prior. Every size of team is equally likely."""
    having: Mapping[str, Mask]
    """For each suspect, the teams that it is in."""
    none: Mask

    @staticmethod
    @lru_cache(maxsize=32)
    def of(suspects: tuple[str, ...], sizes: tuple[int, ...]) -> "Teams":
        by_size = [list(combinations(suspects, size)) for size in range(len(suspects) + 1) if size in sizes]
        members = [team for teams in by_size for team in teams]
        return Teams(
            np.array([1 / len(teams) for teams in by_size for _ in teams]),
            {cog: np.array([cog in team for team in members], dtype=bool) for cog in suspects},
            np.zeros(len(members), dtype=bool),
        )

    def with_any(self, cogs: Sequence[str]) -> Mask:
        found = self.none
        for cog in cogs:
            if cog in self.having:
                found = self.having[cog] if found is self.none else found | self.having[cog]
        return found

    def priors(
        self, suspicion: Mapping[str, float], charges: Sequence[Charge], assume: Assumptions
    ) -> Chances:
        """Each team's weight before any clue, whether it slanders or not."""
        if_fair = np.full(len(self.base), 1.0 - assume.team_slanders)
        if_slandering = np.full(len(self.base), float(assume.team_slanders))
        for charge in charges:
            innocent = ~self.with_any([charge.cog])
            if_fair[innocent] *= charge.error
            unexplained = 1 - (1 - charge.error) * (1 - assume.unnamed_slanders) ** charge.unnamed
            if_slandering[innocent & ~self.with_any(charge.route)] *= unexplained
        for cog in dict.fromkeys(charge.cog for charge in charges):
            if_slandering[~self.with_any([cog])] *= assume.slander_rate
        weights: Chances = self.base * (if_fair + if_slandering)
        for cog, log_odds in suspicion.items():
            if log_odds:
                weights[self.having[cog]] *= exp(min(50, max(-50, log_odds)))
        return weights

    def likelihoods(
        self,
        options: Sequence[str],
        stated: Mapping[str, str],
        reports: Sequence[Report],
        assume: Assumptions,
    ) -> Chances:
        """How likely all the clues and reports are, by team and then by which answer is true."""
        cogs = list(dict.fromkeys([*stated, *(report.cog for report in reports)]))
        # By cog, the answer that it stated, the team's habit, and team.
        heard = np.ones((len(cogs), 2, 3, len(self.base)))
        for row, side in enumerate(stated.values()):
            for column, option in enumerate(options):
                if side != option:
                    heard[row, column] = 0
        for report in reports:
            clean, bent = _of_report(report.side == options[0], report.unnamed, report.error, assume)
            heard[cogs.index(report.cog)] *= np.where(self.with_any(report.route), bent, clean)

        honest = assume.clue_is_right
        lying = honest + assume.flips_clue * (1 - 2 * honest)
        guilty = np.array([self.with_any([cog]) for cog in cogs], dtype=bool)
        says_truth = np.where(guilty.reshape(len(cogs), 1, 1, len(self.base)), lying, honest)
        by_truth = (says_truth * heard + (1 - says_truth) * heard[:, ::-1]).prod(axis=0)

        faithful, forging = 1 - assume.team_forges, assume.team_forges
        wrong, right = forging * assume.aims_wrong, forging * (1 - assume.aims_wrong)
        habits = np.array([[faithful, right, wrong], [faithful, wrong, right]])
        likelihoods: Chances = (by_truth * habits[:, :, None]).sum(axis=1).T
        return likelihoods


@lru_cache(maxsize=256)
def _of_report(says_a: bool, unnamed: float, error: float, assume: Assumptions) -> tuple[Chances, Chances]:
    """How likely a report is, by the answer really stated and the team's habit.

    The first is for a route with no saboteur on it, and the second for one with.
    """
    intact = 1 - error
    towards_a = assume.one_sided if says_a else 1 - assume.one_sided

    def given(forge_rate: float) -> Chances:
        unforged = intact * (1 - forge_rate) * (1 - assume.unnamed_forges) ** unnamed
        false = ((1 - intact) / 2, (1 - unforged) * towards_a, (1 - unforged) * (1 - towards_a))
        true = (false[0] + intact, false[1] + unforged, false[2] + unforged)
        return np.array([true, false] if says_a else [false, true])[:, :, None]

    return given(0), given(assume.forge_rate)
