"""An example's `given:` for Rumor, and the frames that lead to it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from ruleplay.games.rumor.facts import Seated, Turn
from ruleplay.games.rumor.protocol.frames import (
    ROUNDS,
    V1,
    V2,
    AnyCase,
    Role,
    RoundNumber,
    answer_in,
    letter_of,
)
from ruleplay.kit import Frame, SituationModel


class Said(SituationModel):
    cog: str = Field(description="The neighbour that spoke")
    says: str = Field(default="", description="Its message")
    round: int = Field(default=0, ge=-1, description="The round in which it spoke, from 0")
    claim: str | None = Field(default=None, description="The answer that it backed in public")
    confidence: float = Field(default=50, description="How sure it said it was")


class Situation(SituationModel):
    name: str = Field(default="Widget", description="Our cog's name")
    role: Annotated[Role, AnyCase] = Field(default="honest", description="Our side")
    question: str = Field(default="The shipment was…", description="What the table has to settle")
    options: tuple[str, str] = Field(default=("STOLEN", "DELAYED"), description="The two answers, A first")
    clue: str | None = Field(default=None, description="Our clue; the first answer if left out")
    neighbours: list[str] = Field(default=[], description="Our neighbours. Every cog in `heard` is one too")
    crew: list[str] = Field(default=[], description="The other saboteurs")
    links: int | None = Field(default=13, description="How many links the network has")
    round: RoundNumber | None = Field(
        default=None, description="The round of a talk move; the one after `heard` if left out"
    )
    rounds: RoundNumber = Field(default=ROUNDS, description="How many rounds of talk there are")
    heard: list[Said] = Field(
        default=[], description="Messages so far, each with `cog`, `says`, `round` and `claim`"
    )
    protocol: Literal["v1", "v2"] = Field(
        default="v2", description="On v1 the move is sent as advice in a prompt"
    )

    @model_validator(mode="after")
    def _can_happen(self) -> Self:
        for answer in filter(None, (self.clue, *(said.claim for said in self.heard))):
            if answer_in(answer, self.options) is None:
                raise ValueError(f"`{answer}` is not one of the options, {' and '.join(self.options)}")
        if len({(said.cog, said.round) for said in self.heard}) < len(self.heard):
            raise ValueError("a cog speaks once a round; give its later message another `round`")
        if any(said.round >= self.rounds for said in self.heard):
            raise ValueError(f"the rounds of talk are 0 to {self.rounds - 1}")
        return self


def stage(decision: str, given: Situation) -> list[Frame]:
    welcome = {"type": "welcome", "name": given.name, "role": given.role.title(), "rounds": given.rounds}
    advising = given.protocol == "v1"
    if decision == "briefing":
        return [welcome | {"protocol": V1}]
    arrivals = sorted({said.round + 1 for said in given.heard})
    now = min(max(arrivals, default=0), given.rounds - 1) if given.round is None else given.round
    if decision == "ballot":
        now = given.rounds
    last = _state(given, now) | {"phase": decision}
    # Before any welcome, a state is only listened to, so the earlier rounds ask for no move.
    return [
        *(
            _state(given, arrival)
            for arrival in arrivals
            if arrival != now and (arrival < now or not advising)
        ),
        welcome | {"protocol": V1 if advising else V2},
        last if advising else {"type": "observation", "id": now, "observation": last},
    ]


def _state(given: Situation, now: int) -> Frame:
    inbox = [
        {
            "from": said.cog,
            "claim": letter_of(said.claim, given.options),
            "confidence": said.confidence,
            "message": said.says,
        }
        for said in given.heard
        if said.round == now - 1
    ]
    return {
        "type": "state",
        "name": given.name,
        "role": given.role.title(),
        "clue": given.clue or given.options[0],
        "question": given.question,
        "optionA": given.options[0],
        "optionB": given.options[1],
        "neighbours": list(dict.fromkeys([*given.neighbours, *(said.cog for said in given.heard)])),
        "crew": given.crew,
        "edgeCount": given.links,
        "inbox": inbox,
        "round": now,
        "rounds": given.rounds,
    }


def situation_of(asked: Turn | Seated | None, advising: bool) -> Situation:
    if asked is None:
        return Situation()
    if isinstance(asked, Seated):
        return Situation(name=asked.name, role=asked.role, rounds=asked.rounds, protocol="v1")
    # Unchecked, as a server may send what no example should, such as a round past the last.
    return Situation.model_construct(
        name=asked.me.name,
        role=asked.me.role,
        question=asked.question,
        options=(asked.options[0], asked.options[1]),
        clue=asked.me.clue,
        neighbours=list(asked.me.neighbours),
        crew=list(asked.me.crew),
        links=asked.links,
        round=asked.round,
        rounds=asked.rounds,
        heard=[
            Said(
                cog=each.speaker,
                says=each.text,
                round=each.round,
                claim=each.claim,
                confidence=each.confidence,
            )
            for each in asked.heard
        ],
        protocol="v1" if advising else "v2",
    )
