"""Tells which bids a seat really made, so that a lost one is noticed and a capture can be compared."""

from collections.abc import Mapping
from typing import Any

from ruleplay.kit import Frame, Move, Witness, whole_number
from ruleplay_goofspiel.frames import Observation, part, round_of


class GoofspielWitness(Witness):
    def __init__(self) -> None:
        super().__init__()
        self._hand: set[int] = set()
        """At the latest request."""

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        return frame.get("type") in ("register", "bid")

    def hear(self, frame: Frame) -> None:
        if (slot := whole_number(frame.get("slot"))) is not None:
            self.seat = slot
        if frame.get("type") == "bid":
            self.played.setdefault(("bid", round_of(frame)), {"bid": frame.get("bid")})
        elif frame.get("observation") is not None:
            seen = Observation.model_validate(frame["observation"])
            self.turn, self._hand = round_of(frame), set(seen.legal_bids)
            for number, past in enumerate(seen.history):
                if seen.slot in range(len(past.bids)):
                    self.played["bid", number] = {"bid": past.bids[seen.slot]}
        elif isinstance(left := part(frame.get("seat"), "hand"), list):
            # No history follows the last round, but the hand shows which card went.
            spent = [card for card in self._hand if card not in left]
            if len(spent) == 1:
                self.played["bid", self.turn] = {"bid": spent[0]}

    def move(self, decision: str, choice: str, fields: Mapping[str, Any], sent: Frame) -> Move:
        return {"bid": sent["bid"]}
