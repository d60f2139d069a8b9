"""What a proposal or a rule says: clause by clause, read exactly, passed over or unsure."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from ruleplay.games.nomic.model.effects import SEATS, Condition, Effect
from ruleplay.kit import Fact


@dataclass(frozen=True, slots=True)
class Unsure:
    """A clause of which only parts were recognised."""

    text: Annotated[str, Fact("The clause as it was written", "Seat 1 pockets 7 once the dust settles")]
    guess: tuple[Effect, ...] = ()
    seats: Annotated[
        tuple[int, ...], Fact("Whom it could touch: all three, unless it speaks only of named seats", [1])
    ] = SEATS
    size: Annotated[
        int | None, Fact("The most points that it speaks of, if its words set a bound on them", 7)
    ] = None
    lasting: Annotated[bool, Fact("It has words that could make it apply again and again", False)] = False
    takes: Annotated[bool, Fact("It has words that take, limit, cancel or redirect", False)] = False
    drastic: Annotated[
        bool, Fact("It could decide the game, as by a win, a swap of scores or a vote's weight", False)
    ] = False
    covered: Annotated[float, Fact("The share of its words that the guess accounts for", 0.8)] = 0.0
    places: tuple[range, ...] = field(default=(), compare=False, repr=False)
    """Where it stands in the text. A doubt about the text as a whole has none."""


@dataclass(frozen=True, slots=True)
class Premise:
    """What a sentence takes for granted, as "I (Seat 0)" and "Seat 2 has 31 points" do."""

    text: str
    condition: Condition
    place: range


@dataclass(frozen=True, slots=True)
class Edit:
    """One change to a numbered rule's wording, which `amendments.resolve` applies to the live rulebook."""

    rule: int | None
    """None for a swap that names no rule."""
    kind: Literal["repeal", "reword", "append", "swap", "adjust"]
    new: str = ""
    old: str = ""
    pending: str = ""
    """The clause that counts as unsure until this edit is applied."""


@dataclass(frozen=True, slots=True)
class Reading:
    """All that was read of one text. Its `effects` are the whole story only if it is `understood`."""

    text: str = ""
    effects: tuple[Effect, ...] = ()
    passed_over: tuple[str, ...] = ()
    unsure: tuple[Unsure, ...] = ()
    premises: tuple[Premise, ...] = ()
    """A sentence whose premise is false could be an order to make it true, and is then unsure."""
    amends: tuple[int, ...] = ()
    repeals: tuple[int, ...] = ()
    speech_duty: bool = False
    edits: tuple[Edit, ...] = ()
    own_text: str = ""
    """The clauses that amend no rule: what is entered in the rulebook as a new one."""
    passed_over_at: tuple[range, ...] = field(default=(), compare=False)
    """Where the remarks stand in the text, and the filler between sentences."""

    @property
    def understood(self) -> bool:
        return not self.unsure

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(clause.text for clause in self.unsure)

    @property
    def likeliest(self) -> tuple[Effect, ...]:
        """The exact effects, and the guess at each unsure clause."""
        return (*self.effects, *(effect for clause in self.unsure for effect in clause.guess))

    @property
    def touches(self) -> tuple[int, ...]:
        return tuple(sorted({*self.amends, *self.repeals}))
