"""Bayes' rule over every possible team of saboteurs. The pack supplies the evidence and every assumption.

A hypothesis is a team, the truth, and what that team does with the clues that it relays: pass them on
faithfully, bend them towards the first answer, or bend them towards the second.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Annotated

from ruleplay.games.rumor.protocol.frames import COGS, SABOTEURS
from ruleplay.kit import Fact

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
    # numpy takes a tenth of a second to import, which a seat that never calls this need not wait for.
    from ruleplay.games.rumor.model.teams import Teams

    teams = Teams.of(tuple(sorted(suspicion)), tuple(team_sizes))
    weights = teams.priors(suspicion, charges, assume)[:, None] * teams.likelihoods(
        options, stated, reports, assume
    )
    a, b = map(fsum, weights.T.tolist())
    if not a + b > 0:
        return Verdict(dict.fromkeys(options, 0.5), dict.fromkeys(suspicion, 0.0))
    by_team = (weights[:, 0] + weights[:, 1]) / (a + b)
    return Verdict(
        chance={options[0]: a / (a + b), options[1]: b / (a + b)},
        saboteur={cog: fsum(by_team[teams.having[cog]].tolist()) for cog in suspicion},
    )
