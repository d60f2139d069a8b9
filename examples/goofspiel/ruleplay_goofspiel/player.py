"""What the rules can see, and the player that reads it from frames. It has no preference of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from ruleplay.kit import Ending, Event, Fact, Frame, Player, Request, Step, whole_number
from ruleplay_goofspiel.frames import BID_SECONDS, Observation, Situation, matching, part, round_of


@dataclass(frozen=True)
class Bidder:
    seat: Annotated[int, Fact("Its place at the table, from 0", example=1)]
    hand: Annotated[tuple[int, ...], Fact("The cards that it still holds, lowest first", example=(2, 9))]
    points: Annotated[float, Fact("The prizes that it has won", example=11.5)]


@dataclass(frozen=True)
class Auction:
    round: Annotated[int, Fact("How many rounds have been played", example=4)]
    cards: Annotated[int, Fact("The highest card of a full hand", example=13)]
    prize: Annotated[int, Fact("The points on offer", example=7)]
    prizes_left: Annotated[tuple[int, ...], Fact("The prizes to come, lowest first", example=(3, 12))]
    me: Annotated[Bidder, Fact("Our own seat")]
    rivals: Annotated[tuple[Bidder, ...], Fact("The other seats")]


@dataclass(frozen=True)
class Reveal:
    seat: Annotated[int, Fact("The rival who bid", example=1)]
    bid: Annotated[int, Fact("Its card", example=9)]
    hand: Annotated[tuple[int, ...], Fact("The cards that it chose from, lowest first", example=(2, 9))]
    prize: Annotated[int, Fact("What it bid for", example=7)]
    cards: Annotated[int, Fact("The highest card of a full hand", example=13)]


class GoofspielPlayer(Player):
    def __init__(self, phrases: str) -> None:
        self._seen: Observation | None = None
        self._cards = self._revealed = 0

    def hear(self, frame: Frame) -> Iterator[Step]:
        if _is_request(frame):
            seen = self._seen = Observation.model_validate(frame["observation"])
            number, self._cards = round_of(frame), len(seen.history) + len(seen.legal_bids)
            held = zip(seen.hands, seen.points, strict=False)
            table = [Bidder(seat, hand, points) for seat, (hand, points) in enumerate(held)]
            rivals = tuple(each for each in table if each.seat != seen.slot)
            me = Bidder(seen.slot, seen.legal_bids, sum(past.award(seen.slot) for past in seen.history))
            yield from self._reveals(seen, rivals)
            yield Request(
                "bid",
                key=number,
                facts=Auction(number, self._cards, seen.prize, seen.prizes_left, me, rivals),
                render=lambda card, reply: _bid(number, card) | reply,
                seconds=BID_SECONDS,
                candidates=seen.legal_bids,
                turn=number,
            )

    def _reveals(self, seen: Observation, rivals: tuple[Bidder, ...]) -> Iterator[Event]:
        """Each request holds the whole history, so a seat that was away misses nothing."""
        while unheard := seen.history[self._revealed :]:
            self._revealed += 1
            for rival in rivals:
                bids = [past.bids[rival.seat] for past in unheard]
                hand = tuple(sorted([*rival.hand, *bids]))
                yield Event("reveal", Reveal(rival.seat, bids[0], hand, unheard[0].prize, self._cards))

    def fallback(self, frame: Frame) -> tuple[str, Frame] | None:
        if not _is_request(frame):
            return None
        seen = frame["observation"]
        hand = _cards_in(part(seen, "legalBids")) or _cards_in(part(frame.get("seat"), "hand")) or [1]
        return "bid", _bid(round_of(frame), matching(hand, whole_number(part(seen, "prize")) or 0))

    def situation(self) -> Situation:
        if not (seen := self._seen):
            return Situation()
        return Situation.model_construct(
            prize=seen.prize, history=seen.history, seat=seen.slot, names=seen.names, cards=self._cards
        )

    def ending(self, final: Frame) -> Ending | None:
        return Ending.by_score(final, whole_number(final.get("slot")))


def _is_request(frame: Frame) -> bool:
    return frame.get("type") == "state" and frame.get("observation") is not None


def _cards_in(hand: object) -> list[int]:
    return [card for card in hand if type(card) is int] if isinstance(hand, list) else []


def _bid(number: int, card: int) -> Frame:
    return {"type": "bid", "round": number, "bid": card, "say": "", "notes": ""}
