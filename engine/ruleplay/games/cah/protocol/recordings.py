"""What a seat really played: its own replies, and the entries of each round's result."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from ruleplay.games.cah.protocol.frames import CzarRequest, Progress, RoundResult, SubmitRequest, WireCard
from ruleplay.kit import Frame, Move, Witness

_Asked = SubmitRequest | CzarRequest


class CahWitness(Witness):
    def __init__(self) -> None:
        super().__init__()
        self._asked: dict[str, tuple[int | None, _Asked]] = {}
        self._latest: _Asked | None = None

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        return frame.get("type") in ("submit_reply", "czar_reply", "identify")

    def hear(self, frame: Frame) -> None:
        kind = frame.get("type")
        if kind in ("hello", "snapshot", "submit_request", "czar_request"):
            seat = Progress.model_validate(frame).seat
            self.seat = self.seat if seat is None else seat
        if kind in ("submit_request", "czar_request"):
            earlier, self._latest = self._latest, None
            ask = (SubmitRequest if kind == "submit_request" else CzarRequest).model_validate(frame)
            # A seat is asked once a round, so a server that gives no round is counted along.
            self.turn = (self.turn or 0) + (ask != earlier) if ask.round is None else ask.round
            self._latest, self._asked[repr(ask.rid)] = ask, (self.turn, ask)
        elif self.is_reply(frame) and repr(frame.get("rid")) in self._asked:
            turn, ask = self._asked[repr(frame.get("rid"))]
            if move := _move(ask, frame):
                self.played.setdefault((_decision(ask), turn), move)
        elif kind == "round_result" and self._latest:
            self._see(RoundResult.model_validate(frame), self._latest)

    def move(self, decision: str, choice: str, fields: Mapping[str, Any], sent: Frame) -> Move | None:
        return _move(self._latest, sent) if self._latest else None

    def _see(self, result: RoundResult, ask: _Asked) -> None:
        if None not in (result.round, ask.round) and result.round != ask.round:
            return
        if isinstance(ask, CzarRequest):
            # A result that gives no round may be a later one's, whose entries are others.
            offered = [_cards(entry.cards) for entry in ask.entries]
            won = (entry for entry in result.entries if entry.entry == result.winner_entry)
            found = [entry for entry in won if _cards(entry.cards) in offered]
        else:
            # Entries may not name their seats, but only ours is made of our cards.
            hand = [card.text for card in ask.hand if card.text]
            ours = (each for each in result.entries if each.seat is None or self.seat in (None, each.seat))
            found = [each for each in ours if each.cards and all(card.text in hand for card in each.cards)]
        if len(found) == 1:
            self.played[_decision(ask), self.turn] = _cards(found[0].cards)


def _decision(ask: _Asked) -> str:
    return "submit" if isinstance(ask, SubmitRequest) else "judge"


def _move(ask: _Asked, reply: Frame) -> Move | None:
    if isinstance(ask, CzarRequest):
        return next(
            (_cards(each.cards) for each in ask.entries if each.entry == reply.get("winner_entry")), None
        )
    with suppress(KeyError, TypeError):
        hand = dict(enumerate(ask.hand))
        return _cards(hand[at] for at in sorted(reply["card_indices"]))
    return None


def _cards(cards: Iterable[WireCard]) -> Move:
    return {"answer": " / ".join(card.text or str(card.id) for card in cards)}
