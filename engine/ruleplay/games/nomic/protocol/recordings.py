"""What a seat really played: its own replies, and what the server announced of it."""

from collections.abc import Mapping
from typing import Any

from ruleplay.games.nomic.protocol.frames import WINDOWS, ServerFrame
from ruleplay.kit import Frame, Move, Witness


class NomicWitness(Witness):
    def __init__(self) -> None:
        super().__init__()
        self._asked: dict[str, tuple[str, int | None]] = {}

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        # A reply needs no `type`, but some bots give it one.
        answers = "rid" in frame and ("vote" in frame or "text" in frame)
        return "type" not in frame or (answers and not str(frame["type"]).endswith("_request"))

    def hear(self, frame: Frame) -> None:
        if self.is_reply(frame):
            if asked := self._asked.get(repr(frame.get("rid"))):
                self.played.setdefault(asked, _move(asked[0], frame))
            return
        kind, heard = str(frame["type"]), ServerFrame.model_validate(frame)
        turn = self.turn if heard.turn is None else heard.turn
        if kind in ("lobby", "game_start"):
            seat = heard.you.seat if heard.you else heard.seat
            self.seat = self.seat if seat is None else seat
        elif kind == "turn_start":
            self.turn = turn
        elif (decision := kind.removesuffix("_request")) in WINDOWS:
            self.turn = turn
            self._asked[repr(frame.get("rid"))] = decision, turn
        elif kind == "proposal_made" and heard.text is not None:
            # Only the proposer is asked, so a proposal on a turn that we were asked is ours.
            if self._is_us(heard.proposer) or ("proposal", turn) in self._asked.values():
                self.played["proposal", turn] = _move("proposal", frame)
        elif kind == "debate_made" and heard.text is not None and self._is_us(heard.seat):
            self.played["debate", turn] = _move("debate", frame)
        elif kind == "vote_reveal":
            for vote in heard.votes:
                if self._is_us(vote.seat) and vote.vote.strip().lower() in ("aye", "nay"):
                    self.played["vote", turn] = _move("vote", {"vote": vote.vote})

    def _is_us(self, seat: int | None) -> bool:
        return seat is not None and seat == self.seat

    def move(self, decision: str, choice: str, fields: Mapping[str, Any], sent: Frame) -> Move:
        return _move(decision, sent)


def _move(decision: str, frame: Frame) -> Move:
    if decision == "vote":
        return {"vote": str(frame.get("vote")).strip().lower()}
    return {"text": " ".join(str(frame.get("text") or "").split())}
