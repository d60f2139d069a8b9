"""What a seat really played: its own actions, and what the server says that it sent and voted."""

from collections.abc import Mapping
from typing import Any

from ruleplay.games.rumor.protocol.frames import LETTERS, MESSAGE_LIMIT, Action, State, answer_in, clip
from ruleplay.kit import Frame, Move, Tolerant, Witness


class _Numbers(Tolerant):
    slot: int | None = None
    id: int | None = None
    round: int | None = None


class RumorWitness(Witness):
    def __init__(self) -> None:
        super().__init__()
        self._options: tuple[str, str] = LETTERS
        self._asked: dict[object, tuple[str, int | None]] = {}
        self._ballot: int | None = None
        """Its turn, whether or not we were asked."""

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        return frame.get("type") in ("prompt", "register", "action")

    def hear(self, frame: Frame) -> None:
        kind, body = frame.get("type"), frame.get("observation", frame)
        if isinstance(body, dict) and (slot := _Numbers.model_validate(body).slot) is not None:
            self.seat = slot
        if kind in ("state", "observation"):
            self._see(State.model_validate(body), frame)
        elif kind == "action" and (asked := self._asked.get(_id_of(frame))):
            self.played.setdefault(asked, self._move(asked[0], frame.get("action")))
        elif kind == "final" and isinstance(votes := frame.get("votes"), list):
            own = votes[self.seat] if self.seat is not None and self.seat in range(len(votes)) else None
            if self._ballot is not None and answer_in(str(own), self._options):
                self.played["ballot", self._ballot] = self._move("ballot", {"vote": own})

    def move(self, decision: str, choice: str, fields: Mapping[str, Any], sent: Frame) -> Move | None:
        if decision == "briefing":
            return None
        # On v1 the frame is a prompt, and the move is what it advises.
        return self._move(decision, sent.get("action") or {**fields, "vote": choice, "message": choice})

    def _see(self, state: State, frame: Frame) -> None:
        if state.options != LETTERS:
            self._options = state.options
        if frame.get("done"):
            self._ballot = state.rounds if self._ballot is None else self._ballot
        else:
            self.turn = len(state.sent) if state.round is None else state.round
            self._asked[_id_of(frame)] = state.decision, self.turn
            self._ballot = self.turn if state.decision == "ballot" else self._ballot
        for place, sent in enumerate(state.sent):
            if isinstance(sent, dict):
                self._see_sent(sent, place)

    def _see_sent(self, sent: Frame, place: int) -> None:
        number, move = _Numbers.model_validate(sent).round, self._move("talk", sent)
        # A round that a deadline cut off is listed with no claim and no message, which is no legal move.
        if move["message"] or move["claim"] != "none":
            shown = {name: value for name, value in move.items() if sent.get(name) is not None}
            self.played["talk", place if number is None else number] = shown

    def _move(self, decision: str, given: object) -> Move:
        action = Action.model_validate(given)
        if decision == "ballot":
            return {"vote": answer_in(action.vote, self._options) or "none"}
        return {
            "claim": answer_in(action.claim, self._options) or "none",
            "confidence": round(action.confidence),
            "message": clip(action.message, MESSAGE_LIMIT),
        }


def _id_of(frame: Frame) -> object:
    number = _Numbers.model_validate(frame).id
    return repr(frame.get("id")) if number is None else number
