"""Bayes' rule over every possible team of saboteurs. The pack supplies the evidence and every assumption.

A hypothesis is a team, the truth, and what that team does with the clues that it relays: pass them on
faithfully, bend them towards the first answer, or bend them towards the second.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import exp, fsum, prod
from operator import mul
from typing import Annotated

from ruleplay.games.rumor.protocol.frames import COGS, SABOTEURS
from ruleplay.kit import Fact

# A likelihood for each of the three habits, first given the first answer and then given the second.
Likelihoods = tuple[float, ...]
Group = tuple[frozenset[int], Likelihoods]

MAX_EVIDENCE = 600


@dataclass(frozen=True, slots=True)
class Report:
    cog: Annotated[str, Fact("Whose clue it is", example="Rivet")]
    side: Annotated[str, Fact("The clue that this cog is said to have stated", example="DRY")]
    route: Annotated[tuple[str, ...], Fact("The cogs known to have carried it", example=["Bolt"])]
    unnamed: Annotated[float, Fact("How many more carried it", example=1)]
    error: Annotated[float, Fact("The chance that it is wrong by accident", example=0.01)]


@dataclass(frozen=True, slots=True)
class Charge:
    cog: Annotated[str, Fact("The accused", example="Rivet")]
    route: Annotated[tuple[str, ...], Fact("The cogs on whose word it rests", example=["Bolt"])]
    unnamed: Annotated[float, Fact("How many more it passed through", example=1)]
    error: Annotated[
        float, Fact("How likely it is if false by accident, where a true one is 1", example=0.02)
    ]


@dataclass(frozen=True, slots=True)
class Assumptions:
    clue_is_right: Annotated[float, Fact("The chance that a clue is right", example=0.68)]
    flips_clue: Annotated[float, Fact("That a saboteur states the opposite of its clue", example=0.95)]
    team_forges: Annotated[float, Fact("That this game's saboteurs forge relays at all", example=0.5)]
    forge_rate: Annotated[float, Fact("That such a saboteur forges a given report", example=0.6)]
    one_sided: Annotated[float, Fact("That a forgery favours the team's chosen answer", example=0.9)]
    aims_wrong: Annotated[float, Fact("That their chosen answer is the false one", example=0.7)]
    unnamed_forges: Annotated[float, Fact("That an unnamed carrier forges, if the team does", example=0.15)]
    team_slanders: Annotated[float, Fact("That this game's saboteurs accuse honest cogs", example=0.2)]
    slander_rate: Annotated[float, Fact("That such a team picks on a given honest cog", example=0.3)]
    unnamed_slanders: Annotated[float, Fact("That an unnamed accuser does, if the team does", example=0.5)]


@dataclass(frozen=True, slots=True)
class Verdict:
    chance: Annotated[Mapping[str, float], Fact("Each answer's chance of being true", example={"DRY": 0.8})]
    saboteur: Annotated[
        Mapping[str, float], Fact("Each suspect's chance of being one", example={"Bolt": 0.9})
    ]


def weigh(
    options: Sequence[str],
    stated: Mapping[str, str],
    reports: Sequence[Report],
    suspicion: Mapping[str, float],
    charges: Sequence[Charge],
    team_sizes: Sequence[int],
    assume: Assumptions,
) -> Verdict:
    """The chance of each answer, and of each cog being a saboteur, over every possible team.

    `stated` has the clues that we heard cogs state ourselves, and `reports` those passed on to us.
    `suspicion` has extra log-odds against each cog that may be a saboteur.
    """
    if len(options) != 2 or len(suspicion) > len(COGS) or max(team_sizes, default=0) > max(SABOTEURS):
        raise ValueError(
            f"weigh takes two options, {len(COGS)} suspects and teams of {max(SABOTEURS)} at most"
        )
    if len(stated) + len(reports) + len(charges) > MAX_EVIDENCE:
        raise ValueError(f"weigh takes at most {MAX_EVIDENCE} clues, reports and charges")
    teams = _teams(tuple(sorted(suspicion)), tuple(team_sizes))
    weights = _priors(teams, suspicion, charges, assume)

    about: dict[str, list[Report]] = {cog: [] for cog in stated}
    for report in reports:
        about.setdefault(report.cog, []).append(report)
    faithful, forging = 1 - assume.team_forges, assume.team_forges
    wrong, right = forging * assume.aims_wrong, forging * (1 - assume.aims_wrong)
    columns: list[list[Likelihoods]] = [[(faithful, right, wrong, faithful, wrong, right)] * len(weights)]
    for cog, its_reports in about.items():
        groups = _by_stated_clue(teams, options, stated.get(cog), its_reports, assume)
        columns.append(_by_truth(groups, teams.with_any([cog]), assume))

    for_a, for_b = [], []
    for weight, factors in zip(weights, zip(*columns, strict=True), strict=True):
        a0, a1, a2, b0, b1, b2 = map(prod, zip(*factors, strict=True))
        for_a.append(weight * (a0 + a1 + a2))
        for_b.append(weight * (b0 + b1 + b2))
    a, b = fsum(for_a), fsum(for_b)
    if not a + b > 0:
        return Verdict(dict.fromkeys(options, 0.5), dict.fromkeys(suspicion, 0.0))
    return Verdict(
        chance={options[0]: a / (a + b), options[1]: b / (a + b)},
        saboteur={cog: fsum(for_a[t] + for_b[t] for t in teams.having[cog]) / (a + b) for cog in suspicion},
    )


@dataclass(frozen=True, slots=True)
class _Teams:
    """The possible teams. A set of teams holds their positions in `members`."""

    members: Sequence[tuple[tuple[str, ...], float]]
    """Each team's cogs and its prior. Every size of team is equally likely."""
    having: Mapping[str, frozenset[int]]
    all: frozenset[int]

    def with_any(self, cogs: Sequence[str]) -> frozenset[int]:
        return frozenset().union(*(self.having.get(cog, ()) for cog in cogs))


@lru_cache(maxsize=32)
def _teams(suspects: tuple[str, ...], sizes: tuple[int, ...]) -> _Teams:
    by_size = [list(combinations(suspects, size)) for size in range(len(suspects) + 1) if size in sizes]
    members = [(team, 1 / len(teams)) for teams in by_size for team in teams]
    having = {cog: frozenset(t for t, (team, _) in enumerate(members) if cog in team) for cog in suspects}
    return _Teams(members, having, frozenset(range(len(members))))


def _priors(
    teams: _Teams, suspicion: Mapping[str, float], charges: Sequence[Charge], assume: Assumptions
) -> list[float]:
    """Each team's weight before any clue, whether it slanders or not."""
    if_fair = [1 - assume.team_slanders] * len(teams.members)
    if_slandering = [assume.team_slanders] * len(teams.members)
    for charge in charges:
        innocent = teams.all - teams.with_any([charge.cog])
        for team in innocent:
            if_fair[team] *= charge.error
        unexplained = 1 - (1 - charge.error) * (1 - assume.unnamed_slanders) ** charge.unnamed
        for team in innocent - teams.with_any(charge.route):
            if_slandering[team] *= unexplained
    for cog in dict.fromkeys(charge.cog for charge in charges):
        for team in teams.all - teams.with_any([cog]):
            if_slandering[team] *= assume.slander_rate
    odds = {cog: exp(min(50, max(-50, log_odds))) for cog, log_odds in suspicion.items()}
    return [
        prod(map(odds.__getitem__, team), start=prior) * (fair + slandering)
        for (team, prior), fair, slandering in zip(teams.members, if_fair, if_slandering, strict=True)
    ]


def _by_stated_clue(
    teams: _Teams, options: Sequence[str], stated: str | None, reports: Sequence[Report], assume: Assumptions
) -> list[Group]:
    """How likely one cog's reports are. Teams that taint the same ones share a group, worked out once."""
    groups = [(teams.all, tuple(float(stated in (None, side)) for side in options for _ in range(3)))]
    for report in reports:
        says_a, tainted = report.side == options[0], teams.with_any(report.route)
        clean, bent = (_likelihoods(says_a, rate, report, assume) for rate in (0, assume.forge_rate))
        groups = [
            (part, tuple(map(mul, so_far, factor)))
            for group, so_far in groups
            for part, factor in ((group - tainted, clean), (group & tainted, bent))
            if part
        ]
    return groups


def _likelihoods(says_a: bool, forge_rate: float, report: Report, assume: Assumptions) -> Likelihoods:
    """How likely a report is, given which answer the cog really stated."""
    intact = 1 - report.error
    unforged = intact * (1 - forge_rate) * (1 - assume.unnamed_forges) ** report.unnamed
    towards_a = assume.one_sided if says_a else 1 - assume.one_sided
    false = ((1 - intact) / 2, (1 - unforged) * towards_a, (1 - unforged) * (1 - towards_a))
    true = (false[0] + intact, false[1] + unforged, false[2] + unforged)
    return true + false if says_a else false + true


def _by_truth(groups: Sequence[Group], guilty: frozenset[int], assume: Assumptions) -> list[Likelihoods]:
    """Turns likelihoods given what a cog stated into likelihoods given the truth, one entry a team."""
    honest = assume.clue_is_right
    lying = honest + assume.flips_clue * (1 - 2 * honest)
    by_team: dict[int, Likelihoods] = {}
    for group, (a0, a1, a2, b0, b1, b2) in groups:
        for part, p in ((group - guilty, honest), (group & guilty, lying)):
            q = 1 - p
            given = (
                p * a0 + q * b0,
                p * a1 + q * b1,
                p * a2 + q * b2,
                q * a0 + p * b0,
                q * a1 + p * b1,
                q * a2 + p * b2,
            )
            by_team |= dict.fromkeys(part, given)
    return list(map(by_team.__getitem__, range(len(by_team))))
