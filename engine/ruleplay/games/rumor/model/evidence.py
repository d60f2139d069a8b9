"""What a pack gives `weigh`."""

from dataclasses import dataclass
from typing import Annotated

from ruleplay.kit import Fact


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
