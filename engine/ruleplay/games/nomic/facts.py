"""What Nomic's rules see at each decision and event."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ruleplay.games.nomic.model.dice import FixedLuck
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.position import Position, Proposal
from ruleplay.games.nomic.model.rulebook import Change
from ruleplay.games.nomic.reader.reading import Unsure
from ruleplay.games.nomic.reader.restatement_bounds import may_hide_a_win
from ruleplay.games.nomic.reader.speech import Option, announced_vote
from ruleplay.kit import Fact, cached_property


def third_seat(one: int, another: int) -> int:
    """The seat that is neither of these. Given one seat twice, it is the first of the other two."""
    return next(seat for seat in SEATS if seat not in (one, another))


def rivals_of(seat: int) -> tuple[int, ...]:
    """The two seats other than this one."""
    return tuple(other for other in SEATS if other != seat)


@dataclass(slots=True, unsafe_hash=True)
class Standing:
    seat: Annotated[int, Fact("Its number, from 0", 1)]
    points: Annotated[int, Fact("Its points", 14)]
    lead: Annotated[int, Fact("Its points less its best opponent's: 0 if it shares the lead", -3)]


@dataclass(slots=True, unsafe_hash=True)
class Speech:
    seat: Annotated[int, Fact("Who spoke", 2)]
    text: Annotated[str, Fact("What they said", "VOTE NAY. It only helps the leader.")]

    @property
    def announces(
        self,
    ) -> Annotated[
        Option | None, Fact("The speaker's own vote on this proposal, if given with no condition", "nay")
    ]:
        return announced_vote(self.text, self.seat)


@dataclass(unsafe_hash=True)
class TurnFacts:
    own_seat: int
    position: Annotated[Position, Fact("The game before this turn's vote")]

    @property
    def turn(self) -> Annotated[int, Fact("The turn's number", 4)]:
        return self.position.turn

    @property
    def proposer(self) -> Annotated[int, Fact("The seat whose turn it is", 0)]:
        return self.position.proposer

    @property
    def threshold(self) -> Annotated[int, Fact("The points that win at once", 40)]:
        return self.position.threshold

    @property
    def points(self) -> Annotated[tuple[int, ...], Fact("Each seat's points", [17, 14, 10])]:
        return self.position.points

    @cached_property
    def players(self) -> Annotated[tuple[Standing, ...], Fact("All three, by seat")]:
        points = self.points
        return tuple(Standing(s, points[s], points[s] - max(points[s - 1], points[s - 2])) for s in SEATS)

    @property
    def me(self) -> Annotated[Standing, Fact("Our own seat")]:
        return self.players[self.own_seat]

    @cached_property
    def opponents(self) -> Annotated[tuple[Standing, ...], Fact("The other two, by seat")]:
        return tuple(player for player in self.players if player.seat != self.own_seat)

    @property
    def all_seats(self) -> Annotated[tuple[int, ...], Fact("The three seats' numbers", [0, 1, 2])]:
        return tuple(SEATS)

    @property
    def other_voter(
        self,
    ) -> Annotated[int, Fact("The opponent that isn't proposing; on our turn, the first", 2)]:
        return third_seat(self.own_seat, self.proposer)

    @property
    def partner_seat(
        self,
    ) -> Annotated[int, Fact("The opponent that is proposing; on our turn, the second", 0)]:
        return third_seat(self.own_seat, self.other_voter)

    @property
    def next_proposers(
        self,
    ) -> Annotated[tuple[int, ...], Fact("Who proposes in the next three turns", [1, 2, 0])]:
        return tuple((self.proposer + 1 + ahead) % len(SEATS) for ahead in SEATS)

    @property
    def turns_to_wait(self) -> Annotated[int, Fact("How many turns lie between this one and our next", 0)]:
        return self.next_proposers.index(self.own_seat)


@dataclass(unsafe_hash=True)
class ProposalFacts(TurnFacts):
    proposal: Annotated[Proposal, Fact("This turn's proposal")]


@dataclass(unsafe_hash=True)
class UnclearFacts(ProposalFacts):
    """Ahead of a proposal of ours, `proposal` is empty."""

    text: Annotated[str, Fact("The text as it was written", "Seat 1 pockets 7 once the dust settles.")]
    unsure: Annotated[tuple[Unsure, ...], Fact("Its clauses of which only parts were read")]
    rule: Annotated[int | None, Fact("The standing rule's number, or nothing for a proposal", 301)]
    author: Annotated[int | None, Fact("The seat that proposed it, if that is known", 0)]
    as_read: Annotated[Proposal, Fact("The text as the grammar reads it, guesses included")]
    as_restated: Annotated[Proposal, Fact("In `worse` and `otherwise`, the text as the advisor restated it")]

    @cached_property
    def decisive(
        self,
    ) -> Annotated[bool, Fact("A restatement is believed only if it declares a rival the winner", False)]:
        return any(may_hide_a_win(clause, self.position.book.phrases) for clause in self.unsure)


@dataclass(unsafe_hash=True)
class DebateFacts(ProposalFacts):
    speeches: Annotated[tuple[Speech, ...], Fact("What the other players have said about it")]


@dataclass(unsafe_hash=True)
class SpeechFacts(ProposalFacts):
    speech: Annotated[Speech, Fact("What was said, and by whom")]


@dataclass(unsafe_hash=True)
class TallyFacts(DebateFacts):
    ayes: Annotated[tuple[int, ...], Fact("The seats that voted aye", [0, 2])]
    absent: Annotated[tuple[int, ...], Fact("The seats that gave no vote, and were counted as nay", [1])]


@dataclass(unsafe_hash=True)
class RulingFacts(ProposalFacts):
    ayes: Annotated[tuple[int, ...], Fact("The seats that voted aye", [0, 2])]
    passed: Annotated[bool, Fact("The proposal passed", True)]
    summary: Annotated[str, Fact("The judge's own account", "Rule 301 is enacted.")]
    actual: Annotated[tuple[int, ...], Fact("How each seat's points changed this turn", [7, 0, 9])]

    @cached_property
    def predicted(
        self,
    ) -> Annotated[tuple[float, ...], Fact("The changes that the text gives, windfall aside", [6.5, 0, 1])]:
        low, high = self._changes(self._enacted, None)
        return tuple((low[seat] + high[seat]) / 2 for seat in SEATS)

    @cached_property
    def verdict(
        self,
    ) -> Annotated[
        Literal["as_written", "otherwise", "unclear"],
        Fact("How the judge paid the text; `unclear` if dice could hide the difference", "as_written"),
    ]:
        if not (self.passed and self.proposal.understood):
            return "unclear"
        if not self._explains(self._enacted):
            return "otherwise"
        return "unclear" if self._explains(None) else "as_written"

    @property
    def _enacted(self) -> Change | None:
        return self.proposal.change if self.passed else None

    def _explains(self, change: Change | None) -> bool:
        """Whether some fall of the dice gives the actual changes."""
        bounds = (self._changes(change, lucky) for lucky in SEATS)
        return any(all(low[s] <= self.actual[s] <= high[s] for s in SEATS) for low, high in bounds)

    def _changes(self, change: Change | None, lucky: int | None) -> tuple[list[int], list[int]]:
        provisions = (change or self.position.book).provisions
        contraries = {False, any(provision.has_own_dice for provision in provisions)}
        lucks = (FixedLuck(best, lucky, contrary) for best in (False, True) for contrary in contraries)
        ends = [self.position.after(provisions, self.ayes, luck).points for luck in lucks]
        spans = [[end[seat] - self.points[seat] for end in ends] for seat in SEATS]
        return [min(span) for span in spans], [max(span) for span in spans]
