"""A seeded Nomic Fable server."""

from collections.abc import Sequence
from itertools import count
from random import Random
from textwrap import shorten
from typing import Self

from pydantic import BaseModel, ConfigDict, Field

from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.evaluation import carries
from ruleplay.games.nomic.model.turn_order import LAST_TURNS
from ruleplay.games.nomic.protocol.frames import TEXT_LIMIT, WINDOWS, rules_field, state_field
from ruleplay.games.nomic.reader.speech import OPTIONS
from ruleplay.games.nomic.referee.judge import Judge
from ruleplay.kit import Frame, Outcome, Referee, Table


class NomicOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    unreliable: float = Field(
        default=0.0,
        ge=0,
        le=1,
        description="The share of timing phrases that the judge ignores or enacts a turn late",
    )


class NomicReferee(Referee):
    seats = len(SEATS)
    Options = NomicOptions
    hindsight = (
        "The dice and the last turn are drawn afresh. The other seats are the packs that really played."
    )

    def __init__(self, seed: int, options: NomicOptions) -> None:
        self.roles = [""] * len(SEATS)
        self.judge = Judge(seed, options.unreliable)
        self._last_turn = Random(f"nomic {seed} last turn").choice(LAST_TURNS)
        self._turn = 0
        self._rids = count(1)
        self._history: list[Frame] = []
        self._settled: dict[int, tuple[str, Sequence[int]]] = {}
        """By turn, the text that passed, if any did, and the points that it left."""
        self._defaults = [0] * len(SEATS)
        self._means = ""
        """What the proposer says that its text means. Only the judge hears it."""

    def redraw(self, luck: int) -> bool:
        self.judge.redraw(luck)
        still_possible = [turn for turn in LAST_TURNS if turn >= self._turn]
        self._last_turn = Random(f"nomic luck {luck} last turn").choice(still_possible)
        return True

    def turn_could_help(self, played: Self, seat: int, turn: int) -> bool:
        return self._settled[turn] != played._settled[turn]

    def greeting(self, seat: int) -> list[Frame]:
        session = {
            "seats": [{"seat": s, "policy": f"seat-{s}"} for s in SEATS],
            "turns_max": LAST_TURNS[-1],
            "limits": {"text_chars": TEXT_LIMIT},
        }
        start = {"type": "game_start", "session": session, "you": {"seat": seat}, **self._position()}
        start["history"] = list(self._history)
        if not self._turn:
            return [{"type": "lobby", "seat": seat}, start]
        return [start, {"type": "snapshot", "turn": self._turn, "note": "reconnected"}]

    def answers(self, request: Frame, reply: Frame) -> bool:
        return bool(reply.get("rid") == request["rid"])

    def run(self, table: Table) -> Outcome:
        while not (self.judge.decided or self._turn == self._last_turn):
            self._turn += 1
            self._play_turn(table)
        scores, winners = self.judge.finish(self._turn, self._proposer)
        reason = "victory" if self.judge.decided else "last_turn"
        who = " and ".join(f"Seat {seat}" for seat in winners)
        table.narrate(f"{who} won on turn {self._turn}. Final points: {_listed(scores)}")
        winner = winners[0] if len(winners) == 1 else None
        _tell_all(table, {"type": "game_over", "winner": winner, "reason": reason, "scores": scores})
        _tell_all(table, {"type": "final", "scores": scores})
        return Outcome(scores, [(seat in winners) / len(winners) for seat in SEATS], self._defaults)

    @property
    def _proposer(self) -> int:
        return (self._turn - 1) % len(SEATS)

    def _position(self) -> Frame:
        judge = self.judge
        return {"rules": rules_field(judge.book), "state": state_field(judge.state)}

    def _announce(self, table: Table, kind: str, **fields: object) -> None:
        _tell_all(table, {"type": kind, "turn": self._turn, **fields})

    def _play_turn(self, table: Table) -> None:
        proposer = self._proposer
        self.judge.open(self._turn, proposer)
        self._announce(table, "turn_start", proposer=proposer, **self._position())
        answer = self._ask(table, "proposal", [proposer], takes_means=True)[proposer]
        text = answer or ""
        self._announce(table, "proposal_made", proposer=proposer, text=text, default=answer is None)
        table.narrate(f"Turn {self._turn}. Seat {proposer} proposes: {_brief(text) or '(nothing)'}")
        ayes = self._debate_and_vote(table, text) if text.strip() else []
        before = self.judge.points
        summary, dice = self.judge.rule(self._turn, proposer, text, ayes, self._means)
        passed = carries([seat in ayes for seat in SEATS])
        self._history.append({"turn": self._turn, "proposer": proposer, "text": text, "passed": passed})
        self._settled[self._turn] = text if passed else "", self.judge.points
        self._announce(
            table,
            "judge_ruling",
            passed=passed,
            source="mechanical",
            summary=summary,
            rule_ops=[],
            state_ops=[{"seat": s, "add": self.judge.points[s] - before[s]} for s in SEATS],
            rejected_ops=[],
            victory=self.judge.decided,
            dice=dice.rolled,
            **self._position(),
        )
        table.narrate(f"  Ayes: {_listed(ayes) or 'none'}. {summary} Points: {_listed(self.judge.points)}")

    def _debate_and_vote(self, table: Table, text: str) -> list[int]:
        proposal = {"proposer": self._proposer, "text": text}
        debates: list[Frame] = []
        for step in SEATS[1:]:
            seat = (self._proposer + step) % len(SEATS)
            said = self._ask(table, "debate", [seat], proposal=proposal, debates=debates)[seat]
            debates = [*debates, {"seat": seat, "text": said or ""}]
            self._announce(table, "debate_made", seat=seat, text=said or "", default=said is None)
            table.narrate(f"  Seat {seat}: {_brief(said or '') or '(nothing)'}")
        cast = self._ask(table, "vote", SEATS, proposal=proposal, debates=debates)
        votes = [{"seat": s, "vote": cast[s] or "nay", "default": cast[s] is None} for s in SEATS]
        ayes = [seat for seat in SEATS if cast[seat] == "aye"]
        passed = carries([seat in ayes for seat in SEATS])
        self._announce(table, "vote_reveal", votes=votes, passed=passed)
        return ayes

    def _ask(self, table: Table, kind: str, seats: Sequence[int], **fields: object) -> dict[int, str | None]:
        """Each seat's text or vote, or None where the reply was missing or illegal."""
        request = {"type": f"{kind}_request", "turn": self._turn, "timeout_s": WINDOWS[kind], **fields}
        requests = {seat: {**request, "rid": next(self._rids)} for seat in seats}
        replies = table.ask(requests, WINDOWS[kind])
        answers: dict[int, str | None] = {}
        for seat in seats:
            reply = replies.get(seat, {})
            value = reply.get("vote" if kind == "vote" else "text")
            legal = (
                value in OPTIONS if kind == "vote" else isinstance(value, str) and len(value) <= TEXT_LIMIT
            )
            answers[seat] = value if legal and self.answers(requests[seat], reply) else None
            self._defaults[seat] += answers[seat] is None
            if kind == "proposal":
                means = reply.get("means")
                self._means = means[:TEXT_LIMIT] if isinstance(means, str) else ""
        return answers


def _tell_all(table: Table, frame: Frame) -> None:
    for seat in SEATS:
        table.tell(seat, frame)


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _brief(text: str) -> str:
    return text if len(text) <= 160 and text.isprintable() else shorten(text, 160, placeholder=" ...")
