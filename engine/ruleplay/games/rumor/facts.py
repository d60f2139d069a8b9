"""What Rumor's rules can see. Answers are always the words, such as STOLEN, and never the letters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from ruleplay.games.rumor.protocol.frames import Role
from ruleplay.games.rumor.reader.statements import Message, Statement
from ruleplay.kit import Fact, cached_property


@dataclass(slots=True, unsafe_hash=True)
class Me:
    name: Annotated[str, Fact("Our cog's name", example="Widget")]
    role: Annotated[Role, Fact("Our side", example="honest")]
    clue: Annotated[str, Fact("The answer that our private clue gives", example="STOLEN")]
    opposite: Annotated[str, Fact("The other answer", example="DELAYED")]
    neighbours: Annotated[tuple[str, ...], Fact("The cogs that we talk with", example=["Bolt", "Rivet"])]
    crew: Annotated[tuple[str, ...], Fact("The other saboteurs, if we are one", example=["Gizmo"])]


@dataclass(unsafe_hash=True)
class Speech:
    """A message, ours or a neighbour's. It is parsed only if a rule asks what it says."""

    text: Annotated[str, Fact("The words as written", example="My clue says STOLEN.")]
    speaker: Annotated[str, Fact("The cog that speaks", example="Bolt")]
    read: Callable[[str, str], Message] = field(compare=False, repr=False)

    @cached_property
    def statements(self) -> Annotated[tuple[Statement, ...], Fact("What the grammar reads in it, in order")]:
        return self.read(self.text, self.speaker).statements

    @property
    def unread(
        self,
    ) -> Annotated[tuple[str, ...], Fact("The words that it can't read, chatter included", example=["Hmm"])]:
        return self.read(self.text, self.speaker).unread

    @property
    def unsure(
        self,
    ) -> Annotated[
        tuple[str, ...],
        Fact(
            "The sentences with a name or an answer that it can't read exactly", example=["Bolt hollers DRY."]
        ),
    ]:
        return self.read(self.text, self.speaker).unsure

    def __str__(self) -> str:
        return self.text


@dataclass(unsafe_hash=True)
class Heard(Speech):
    round: Annotated[int, Fact("The round in which it was sent, from 0", example=1)]
    claim: Annotated[str | None, Fact("The answer that the speaker backs in public", example="DELAYED")]
    confidence: Annotated[float, Fact("How sure the speaker says it is, from 0 to 100", example=70)]
    restated: Annotated[
        bool, Fact("Whether an advisor's restatement gave its unsure statements", example=True)
    ] = False


@dataclass(slots=True, unsafe_hash=True)
class MessageHeard:
    me: Annotated[Me, Fact("Our own seat")]
    message: Annotated[Heard, Fact("The message")]


@dataclass(slots=True, unsafe_hash=True)
class StatementHeard:
    me: Annotated[Me, Fact("Our own seat")]
    speaker: Annotated[str, Fact("The neighbour that made the statement", example="Bolt")]
    round: Annotated[int, Fact("The round in which it was made, from 0", example=1)]
    statement: Annotated[Statement, Fact("The statement")]


@dataclass(slots=True, unsafe_hash=True)
class Identity:
    name: Annotated[str, Fact("Our cog's name", example="Widget")]
    role: Annotated[Role, Fact("Our side", example="honest")]


@dataclass(slots=True, unsafe_hash=True)
class Seated:
    """All that a seat knows before the first round."""

    name: Annotated[str, Fact("Our cog's name", example="Widget")]
    role: Annotated[Role, Fact("Our side", example="honest")]
    rounds: Annotated[int, Fact("How many rounds of talk there are", example=5)]

    @property
    def me(self) -> Annotated[Identity, Fact("Our own seat, before it has a clue")]:
        return Identity(self.name, self.role)


@dataclass(slots=True, unsafe_hash=True)
class Turn:
    me: Annotated[Me, Fact("Our own seat")]
    question: Annotated[str, Fact("What the table has to settle", example="The shipment was…")]
    options: Annotated[tuple[str, ...], Fact("The two answers, A first", example=["STOLEN", "DELAYED"])]
    opposite: Annotated[Mapping[str, str], Fact("The other answer", example={"STOLEN": "DELAYED"})]
    cogs: Annotated[tuple[str, ...], Fact("All ten cogs: we, our neighbours, the rest", example=["Widget"])]
    links: Annotated[int | None, Fact("How many links the whole network has", example=13)]
    round: Annotated[int, Fact("This round, from 0. It equals `rounds` at the ballot", example=2)]
    rounds: Annotated[int, Fact("How many rounds of talk there are", example=5)]
    inbox: Annotated[tuple[Heard, ...], Fact("What our neighbours sent in the last round")]
    heard: Annotated[tuple[Heard, ...], Fact("What they have sent in all rounds so far")]
