"""Turns the server's replay of a game into the frames that one seat got."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from ruleplay.games.rumor.model.deal import SEATS, Deal
from ruleplay.games.rumor.protocol import frames, seat_frames
from ruleplay.games.rumor.protocol.server_deal import server_deal
from ruleplay.kit import Frame, Json, UserError

EverySeat = Field(min_length=len(SEATS), max_length=len(SEATS))


class Config(BaseModel):
    seed: int = Field(ge=-(2**63), lt=2**63)
    rounds: int = Field(frames.ROUNDS, ge=1, le=99)
    topology: str = ""
    saboteurs: int = 0


class SayEvent(BaseModel):
    """A `say` event. The defaults are what the server keeps for a seat that said nothing."""

    round: int
    seat: int = Field(ge=0, lt=len(SEATS))
    claim: str = "none"
    confidence: int = 50
    text: str = ""
    notes: str = ""


class Tally(BaseModel):
    roles: list[int] = []
    """1 for a saboteur."""
    clues: list[str] = []
    truth: str = ""


class Results(BaseModel):
    scores: Annotated[list[float], EverySeat]
    votes: Annotated[list[str], EverySeat]
    roles: list[str]
    clues: list[str]
    truth: str
    links: int = Field(alias="edgeCount")
    question: str = ""
    option_a: str = Field("", alias="optionA")
    option_b: str = Field("", alias="optionB")
    topology: str = ""
    accuracy: float = 0
    reason: str = "complete"


class Replay(BaseModel):
    names: list[str]
    policies: list[str] = Field([], alias="policyNames")
    config: Config
    events: list[dict[str, Any]]
    results: Results


def frames_of(document: Json, seat: int | None) -> list[Frame]:
    """On protocol v2, whichever was played, so that the pack's moves are its own and not advice."""
    replay = Replay.model_validate(document)
    dealt, rounds, results = _checked_deal(replay), replay.config.rounds, replay.results
    if seat is None or seat not in SEATS:
        players = replay.policies if len(replay.policies) == len(SEATS) else dealt.names
        listed = ", ".join(f"{number} {player[:40]}" for number, player in enumerate(players))
        raise UserError(f"choose a seat with --seat N: {listed}")
    shown = [seat_frames.welcome(dealt, seat, frames.V2, rounds)]
    said: list[list[Frame]] = []
    notes = ""
    for now, talk in enumerate(_talk(replay)):
        state = seat_frames.state(dealt, seat, said, now, rounds, notes)
        shown.append(seat_frames.observation(state) if talk[seat] else state)
        spoken = [each or SayEvent(round=now, seat=other) for other, each in enumerate(talk)]
        said.append([{"claim": s.claim, "confidence": s.confidence, "message": s.text} for s in spoken])
        notes = spoken[seat].notes or notes
    last = seat_frames.state(dealt, seat, said, len(said), rounds, notes)
    # At a deadline the server opens one more turn, asks for no move, and casts every vote itself.
    shown.append(last if results.reason == "deadline" else seat_frames.observation(last))
    final = seat_frames.final(dealt, results.scores, results.votes, results.accuracy, results.reason)
    return [*shown, final | {"slot": seat}]


def _talk(replay: Replay) -> list[list[SayEvent | None]]:
    """Each round in which anyone spoke, by seat. Only a deadline leaves rounds out."""
    rounds = replay.config.rounds
    says: dict[tuple[int, int], SayEvent] = {}
    for number, event in enumerate(replay.events):
        if event.get("kind") == "say":
            said = SayEvent.model_validate(
                {name: value for name, value in event.items() if value is not None}
            )
            if (said.round, said.seat) in says or said.round not in range(rounds):
                raise ValueError(f"events.{number}: seat {said.seat} can't speak again in round {said.round}")
            says[said.round, said.seat] = said
    spoken = len({now for now, _ in says})
    if spoken < rounds and replay.results.reason != "deadline":
        raise ValueError(f"its game was complete, but it holds {spoken} of the {rounds} rounds")
    return [[says.get((now, seat)) for seat in SEATS] for now in range(spoken)]


def _checked_deal(replay: Replay) -> Deal:
    config, results = replay.config, replay.results
    dealt = server_deal(config.seed, config.topology, config.saboteurs)
    ending = seat_frames.final(dealt, (), (), 0, "")
    matches = {
        "names": replay.names == ending["names"],
        "roles": [role.title() for role in results.roles] == ending["roles"],
        "clues": results.clues == ending["clues"],
        "truth": results.truth == ending["truth"],
        "answers": (results.option_a, results.option_b) in (("", ""), dealt.options),
        "graph": results.topology in ("", dealt.graph),
        "number of links": results.links == dealt.links,
    }
    for tally in (Tally.model_validate(event) for event in replay.events if event.get("kind") == "tally"):
        matches["roles"] &= tally.roles in ([], [int(seat in dealt.saboteurs) for seat in SEATS])
        matches["clues"] &= tally.clues in ([], ending["clues"])
        matches["truth"] &= tally.truth in ("", ending["truth"])
    if wrong := [name for name, match in matches.items() if not match]:
        raise UserError(
            f"the deal from seed {config.seed} doesn't match the file's {', '.join(wrong)}, so who heard "
            "whom is unknown. The file was edited, or its server deals in another way"
        )
    return replace(dealt, question=results.question or dealt.question)
