"""What a recorded seat really played: its own actions, and what the server says that it sent and voted."""

from collections.abc import Mapping
from typing import Any

from ruleplay.games.rumor.protocol.frames import LETTERS, MESSAGE_LIMIT, Action, State, answer_in, clip
from ruleplay.kit import Frame, Move, Witness


class RumorWitness(Witness):
    def __init__(self) -> None:
        super().__init__()
        self._options: tuple[str, str] = LETTERS
        self._asked: dict[str, tuple[str, int | None]] = {}

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        return frame.get("type") in ("prompt", "register", "action")

    def hear(self, frame: Frame) -> None:
        kind, body = frame.get("type"), frame.get("observation", frame)
        if isinstance(body, dict) and type(body.get("slot")) is int:
            self.seat = body["slot"]
        if kind in ("state", "observation"):
            self._see(State.model_validate(body), frame)
        elif kind == "action" and (asked := self._asked.get(repr(frame.get("id")))):
            self.played.setdefault(asked, self._move(asked[0], frame.get("action")))
        elif kind == "final" and isinstance(votes := frame.get("votes"), list):
            ballots = {key for key in self._asked.values() if key[0] == "ballot"}
            if self.seat is not None and self.seat in range(len(votes)):
                self.played |= dict.fromkeys(ballots, self._move("ballot", {"vote": votes[self.seat]}))

    def move(self, decision: str, choice: str, fields: Mapping[str, Any], sent: Frame) -> Move | None:
        if decision == "briefing":
            return None
        # On v1 the frame is a prompt, and the move is what it advises.
        return self._move(decision, sent.get("action") or {**fields, "vote": choice, "message": choice})

    def _see(self, state: State, frame: Frame) -> None:
        if state.options != LETTERS:
            self._options = state.options
        self.turn = len(state.sent) if state.round is None else state.round
        self._asked[repr(frame.get("id", ("state", state.decision)))] = state.decision, self.turn
        for place, sent in enumerate(state.sent):
            if isinstance(sent, dict) and type(number := sent.get("round", place)) is int:
                self.played["talk", number] = self._move("talk", sent)

    def _move(self, decision: str, given: object) -> Move:
        action = Action.model_validate(given)
        if decision == "ballot":
            return {"vote": answer_in(action.vote, self._options) or "none"}
        return {
            "claim": answer_in(action.claim, self._options) or "none",
            "confidence": round(action.confidence),
            "message": clip(action.message, MESSAGE_LIMIT),
        }
