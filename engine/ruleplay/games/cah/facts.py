"""What the rules see at each event and decision."""

from dataclasses import dataclass
from typing import Annotated

from ruleplay.games.cah.model.card_facts import Card, Prompt
from ruleplay.games.cah.model.jokes import Joke
from ruleplay.kit import Fact


@dataclass(slots=True, unsafe_hash=True)
class Me:
    seat: Annotated[int | None, Fact("Our seat, from 0", example=2)]
    plays_ahead: Annotated[
        tuple[int, ...], Fact("The later rounds in which we can still submit", example=(5, 6, 8))
    ] = ()


@dataclass(slots=True, unsafe_hash=True)
class Round:
    me: Annotated[Me, Fact("Our seat")]
    awards: Annotated[
        tuple[int, ...], Fact("Each seat's awards, if the server has said", example=(1, 0, 2, 0))
    ]
    round: Annotated[int | None, Fact("The round, from 1", example=3)]
    czar: Annotated[int | None, Fact("The seat that judges this round", example=2)]
    prompt: Annotated[Prompt, Fact("The black card")]
    jokes: Annotated[tuple[Joke, ...], Fact("All the jokes in question: those we could play, or the entries")]


@dataclass(slots=True, unsafe_hash=True)
class Submitting(Round):
    pick: Annotated[int, Fact("How many cards the prompt takes", example=1)]
    hand: Annotated[tuple[Card, ...], Fact("Our white cards")]
    plays_left: Annotated[int, Fact("The most rounds after this one in which we can still submit", example=4)]


@dataclass(slots=True, unsafe_hash=True)
class Result(Round):
    winner: Annotated[Joke, Fact("The joke that the czar chose")]
    beaten: Annotated[tuple[Joke, ...], Fact("The jokes that it beat")]


Quip = Annotated[str, Fact("Shown with our cards, but only after the czar has chosen", example="")]
Commentary = Annotated[str, Fact("What we say of the winner", example="Short and vivid.")]
