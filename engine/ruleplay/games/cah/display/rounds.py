"""A round of Cogs as a log shows it. What the server announced is kept apart from what the pack chose."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ruleplay.games.cah.model.card_facts import read_card
from ruleplay.games.cah.protocol.frames import CzarRequest, SubmitRequest, WireCard
from ruleplay.games.cah.reader.cards import CardTemplate, render
from ruleplay.kit import DecisionRecord


@dataclass(frozen=True, slots=True)
class Entry:
    seat: int | None
    cards: Sequence[str]
    joke: str


@dataclass(frozen=True, slots=True)
class Choice:
    """The pack's joke, or its pick as the czar."""

    decision: int
    cards: Sequence[str]
    joke: str
    scores: Sequence[float]
    """Of a joke that the rules chose: its own, then the next best."""
    was_sent: bool


@dataclass(slots=True)
class Round:
    number: int
    czar: int | None = None
    prompt: CardTemplate | None = None
    asked: SubmitRequest | CzarRequest | None = None
    choice: Choice | None = None
    entries: Sequence[Entry] = ()
    """The winner comes first."""
    ours: Entry | None = None

    @property
    def winner(self) -> Entry | None:
        return self.entries[0] if self.entries else None

    @property
    def is_ours_to_judge(self) -> bool:
        return isinstance(self.asked, CzarRequest)

    @property
    def move(self) -> Entry | None:
        """What the server says that our seat played or picked."""
        return self.winner if self.is_ours_to_judge else self.ours

    @property
    def is_as_chosen(self) -> bool:
        """The server has the last word, as it plays for a seat whose reply is late."""
        if self.choice and self.move:
            return sorted(self.choice.cards) == sorted(self.move.cards)
        return bool(self.choice and self.choice.was_sent)

    def joke(self, cards: Sequence[str]) -> str:
        return render(self.prompt, cards) if self.prompt else " ".join(cards)

    def choose(self, decision: DecisionRecord) -> None:
        scores: list[float] = []
        if isinstance(self.asked, CzarRequest):
            picked = [each for each in self.asked.entries if each.entry == decision.sent.get("winner_entry")]
            cards = texts_of(picked[0].cards if picked else ())
        elif self.asked and isinstance(indices := decision.sent.get("card_indices"), list):
            cards = texts_of(card for at, card in enumerate(self.asked.hand) if at in indices)
            if decision.source != "fallback":
                scores = [each.score for each in decision.candidates if each.status in ("chosen", "allowed")]
                scores += decision.behind
        else:
            return
        joke = self.joke(cards) if decision.source == "fallback" else decision.choice
        self.choice = Choice(decision.n, cards, joke, scores, decision.played_by == "pack")

    def find_ours(self, seat: int | None) -> None:
        found = [each for each in self.entries if seat is not None and each.seat == seat]
        if not found and isinstance(self.asked, SubmitRequest):
            # Entries may not name their seats, but only ours is made of our cards.
            hand = set(texts_of(self.asked.hand))
            unnamed = [each for each in self.entries if seat is None or each.seat is None]
            found = [each for each in unnamed if each.cards and hand.issuperset(each.cards)]
        self.ours = found[0] if len(found) == 1 else None


def texts_of(cards: Iterable[WireCard]) -> list[str]:
    return [read_card(card.text).text for card in cards]
