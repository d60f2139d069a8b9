"""Bayes' rule over every possible team of saboteurs. The pack supplies the evidence and every assumption.

A hypothesis is a team, the truth, and what that team does with the clues that it relays: pass them on
faithfully, bend them towards the first answer, or bend them towards the second.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Annotated

from ruleplay.games.rumor.model.evidence import Assumptions, Charge, Report
from ruleplay.games.rumor.protocol.frames import COGS, SABOTEURS
from ruleplay.kit import Fact

MAX_EVIDENCE = 600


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
