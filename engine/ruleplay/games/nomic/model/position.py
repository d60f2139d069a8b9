"""The game as it stands before a vote, and a proposal as it would fall on that position."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import fsum
from typing import Annotated, Literal

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.dice import FixedLuck
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.evaluation import GameState, GameTurn, KeyName, Scene
from ruleplay.games.nomic.model.payments import Payment, Stakes, When, Who, plain_effects
from ruleplay.games.nomic.model.rulebook import Change, Rule, Rulebook
from ruleplay.games.nomic.model.turn_order import AFTER_THE_DEBATE, UNNUMBERED, Provision, play_turn
from ruleplay.games.nomic.reader.amendments import Resolution
from ruleplay.games.nomic.reader.plain_english import in_words
from ruleplay.games.nomic.reader.reading import Unsure
from ruleplay.kit import Fact, cached_property

Aspect = Literal["points", "threshold", "rules"]
_LONGEST_REMEMBERED = 2_000
_MOST_TRIED = 60
"""With more provisions than any real game has, there is time to try only a unanimous vote."""


@dataclass
class Position:
    turn: int
    proposer: int
    points: tuple[int, ...]
    threshold: int
    book: Rulebook
    turns_max: Annotated[int, Fact("The latest that the hidden last turn can be", 15)]
    turns_min: Annotated[int | None, Fact("The earliest that it can be, if the server says", 10)] = None
    doubts: frozenset[Aspect] = frozenset()
    keys: tuple[tuple[KeyName, int], ...] = ()

    def __hash__(self) -> int:
        return hash((self.turn, self.points))

    @property
    def in_doubt(
        self,
    ) -> Annotated[
        bool, Fact("The latest points, threshold or rules were not all read, so may be stale", False)
    ]:
        return bool(self.doubts)

    @property
    def leaders(self) -> Annotated[tuple[int, ...], Fact("The seats with the most points", [0])]:
        return tuple(seat for seat in SEATS if self.points[seat] == max(self.points))

    @property
    def rules(self) -> Annotated[tuple[Rule, ...], Fact("The live rulebook")]:
        return self.book.rules

    @cached_property
    def unsure(
        self,
    ) -> Annotated[tuple[Unsure, ...], Fact("The rulebook's clauses that were only partly read")]:
        return tuple(clause for rule in self.rules for clause in rule.unsure)

    @cached_property
    def adoption_bonus(self) -> Annotated[float, Fact("What a pass pays its proposer, on average", 6.5)]:
        return self._paid("on_pass", "proposer", "aye_voters", "everyone")

    @cached_property
    def best_adoption_bonus(
        self,
    ) -> Annotated[int, Fact("The most that a passing turn pays its proposer, windfall aside", 9)]:
        end = self.after(self.book.provisions, SEATS, FixedLuck(best=True))
        return int(end.points[self.proposer]) - self.points[self.proposer]

    @cached_property
    def aye_bonus(self) -> Annotated[float, Fact("What a pass pays each other aye voter", 1)]:
        return self._paid("on_pass", "other_aye_voters", "aye_voters", "non_proposers", "everyone")

    @cached_property
    def failure_cost(self) -> Annotated[float, Fact("What a failed proposal costs its proposer", 1)]:
        return -self._paid("on_fail", "proposer", "everyone")

    def _paid(self, when: When, *groups: Who) -> float:
        return fsum(
            e.average for rule in self.rules for e in rule.effects if e.when == when and e.who in groups
        )

    def resolve(self, text: str) -> Resolution:
        """What this turn's proposal does to the rulebook. A sentence with a false premise is unsure."""
        resolution = self.book.resolve(text)
        reading = resolution.reading
        if not reading.premises:
            return resolution
        turn = GameTurn.of_one_game(self.turn, self.proposer, (), FixedLuck(best=False))
        scene = Scene(self.state(), turn, UNNUMBERED, "adoption", self.proposer, self.turn)
        untrue = [each for each in reading.premises if not scene.holds(each.condition)]
        unsure = (
            Unsure(said, takes=True, places=tuple(each.place for each in untrue if each.text == said))
            for said in dict.fromkeys(each.text for each in untrue)
            if said not in reading.unread
        )
        return replace(resolution, reading=replace(reading, unsure=(*reading.unsure, *unsure)))

    def state(self) -> GameState:
        return GameState(list(self.points), self.threshold, dict(self.keys))

    def after(self, provisions: tuple[Provision, ...], ayes: Collection[int], luck: FixedLuck) -> GameState:
        """The state at the end of this turn."""
        state, turn = self.state(), GameTurn.of_one_game(self.turn, self.proposer, ayes, luck)
        play_turn(provisions, state, turn, *AFTER_THE_DEBATE)
        return state


@dataclass(unsafe_hash=True)
class Proposal:
    """Ours, an advisor's or an opponent's: one set of facts describes them all."""

    text: Annotated[str, Fact("The exact text", "Seat 1 gains 2 points.")]
    position: Position
    supposed: tuple[Provision, ...] | None = field(default=None, repr=False)
    """What a forecast plays in place of its change, to see how things could go wrong."""
    restatement: str = ""
    """Plain rule English that is read in place of its text."""

    def __str__(self) -> str:
        return self.text

    @cached_property
    def change(self) -> Change:
        at = self.position
        return Change(at.book, at.resolve(self.restatement or self.text), at.proposer, at.turn)

    @property
    def provisions(self) -> tuple[Provision, ...]:
        return self.change.provisions if self.supposed is None else self.supposed

    @property
    def restated(
        self,
    ) -> Annotated[
        bool, Fact("All its facts come from the advisor's restatement, or our own `means`", False)
    ]:
        return bool(self.restatement)

    @property
    def understood(self) -> Annotated[bool, Fact("No clause of it is unsure", True)]:
        return self.change.reading.understood

    @property
    def unread(self) -> Annotated[tuple[str, ...], Fact("The unsure clauses' words", ["The moon decides"])]:
        return self.change.reading.unread

    @property
    def unsure(self) -> Annotated[tuple[Unsure, ...], Fact("The clauses of which only parts were read")]:
        return self.change.reading.unsure

    @property
    def passed_over(
        self,
    ) -> Annotated[tuple[str, ...], Fact("The clauses that order nothing", ["Vote aye!"])]:
        return self.change.reading.passed_over

    @cached_property
    def read_as(
        self,
    ) -> Annotated[
        str,
        Fact(
            "What it orders, guesses included, in plain rule English", "On adoption, Seat 1 gains 2 points."
        ),
    ]:
        change = self.change
        repeals = (f"Repeal Rule {number}." for number in change.reading.repeals)
        return " ".join([*repeals, *map(in_words, change.reading.likeliest)])

    @cached_property
    def plain(
        self,
    ) -> Annotated[bool, Fact("`payments`, `threshold` and `winners` show every harm that it can do", True)]:
        orders = (*self.change.added, *(order for rule in self.change.dropped for order in rule.orders))
        return self.understood and all(map(_shows_its_harm, orders))

    @property
    def speech_duty(self) -> Annotated[bool, Fact("It tells players what they must go on saying", False)]:
        return self.change.reading.speech_duty

    @property
    def touches(self) -> Annotated[tuple[int, ...], Fact("The rules that it amends or repeals", [204])]:
        return self.change.reading.touches

    @property
    def touches_immutable(self) -> Annotated[bool, Fact("One of those is immutable, as 101-104 are", False)]:
        return self.change.void

    @cached_property
    def threshold(self) -> Annotated[int, Fact("The victory threshold if it passes", 40)]:
        if not any(isinstance(order.action, tree.Adjust) for order in self.change.added):
            return self.position.threshold
        return int(min(end.threshold for end in self._ends))

    @cached_property
    def winners(self) -> Annotated[tuple[int, ...], Fact("The seats that it declares to have won", [2])]:
        wins = [order.action for order in self.change.added if isinstance(order.action, tree.Win)]
        named = [seat for win in wins if isinstance(win.who, tree.Seats) for seat in win.who.numbers]
        return tuple(s for s in SEATS if wins and (s in named or any(end.winners[s] for end in self._ends)))

    @cached_property
    def names(self) -> Annotated[tuple[int, ...], Fact("The seats that it names by number", [0, 2])]:
        return tree.seats_named(self.change.reading.likeliest)

    @property
    def phrasings(self) -> Annotated[tuple[str, ...], Fact("The words for its timings", ["immediately"])]:
        return self.change.phrasings

    @cached_property
    def payments(
        self,
    ) -> Annotated[tuple[Payment, ...], Fact("What it pays. An amendment or repeal pays the difference")]:
        change, at = self.change, self.position
        dropped = ((order, rule.author) for rule in change.dropped for order in rule.orders)
        return Stakes(at.state(), at.turn, at.proposer, change.at_adoption).payments(change.added, dropped)

    @cached_property
    def gains(
        self,
    ) -> Annotated[tuple[float, ...], Fact("For each seat, the sum of its payments, each once", [2, 0, 2])]:
        return tuple(fsum([p.points for p in self.payments if seat in p.seats]) for seat in SEATS)

    @cached_property
    def most(
        self,
    ) -> Annotated[
        tuple[int, ...],
        Fact("The most that each seat can have after this turn if it passes, windfall aside", [19, 11, 11]),
    ]:
        return tuple(max(end.points[seat] for end in self._ends) for seat in SEATS)

    @cached_property
    def _ends(self) -> list[GameState]:
        """The end of this turn, for each way that it could pass which may be the best for someone."""
        proposer, provisions = self.position.proposer, self.change.provisions
        if len(provisions) > _MOST_TRIED:
            return [self.position.after(provisions, SEATS, FixedLuck(best=True))]
        by_vote = any(provision.minds_nays for provision in provisions)
        votes = [SEATS, *((proposer, seat) for seat in SEATS if by_vote and seat != proposer)]
        lucks = [FixedLuck(True), *[FixedLuck(True, contrary=True)] * any(p.has_own_dice for p in provisions)]
        return [self.position.after(provisions, ayes, luck) for ayes in votes for luck in lucks]


_remembered = lru_cache(maxsize=256)(Proposal)


def proposal_at(text: str, position: Position, restatement: str = "") -> Proposal:
    """Every frame of a turn asks about one text, so its facts are worked out once."""
    make = _remembered if len(text) <= _LONGEST_REMEMBERED else Proposal
    return make(text, position, restatement=restatement)


def _shows_its_harm(order: tree.Effect) -> bool:
    if isinstance(order.action, tree.Pay | tree.Transfer) and order.moment != "windfall":
        return bool(plain_effects(order)) or not any(isinstance(p, tree.Key) for p in order.parts)
    return order.moment == "adoption" and not isinstance(getattr(order.action, "target", None), tree.Key)
