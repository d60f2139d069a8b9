"""Nomic in the report: the score race, and the proposals that drove it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.protocol.frames import Points, ServerFrame
from ruleplay.kit import Cell, DecisionRecord, Frame, Panel, Picture
from ruleplay.kit.charts import Colour, Mark, Series, xy_chart


class _Frame(ServerFrame):
    scores: tuple[Points, ...] = ()
    winner: int | None = None


@dataclass(slots=True)
class _Proposal:
    proposer: int | None
    text: str
    passed: bool | None = None
    votes: dict[int, str] = field(default_factory=dict)


@dataclass
class ScoreRace(Picture):
    _us: int | None = None
    _turn: int = 0
    _points: dict[int, Sequence[int]] = field(default_factory=dict)
    """After each turn."""
    _threshold: dict[int, int] = field(default_factory=dict)
    _proposals: dict[int, _Proposal] = field(default_factory=dict)
    _winner: int | None = None
    _moves: dict[tuple[int, str], DecisionRecord] = field(default_factory=dict)
    """The pack's decisions, by turn and kind."""

    def see(self, seat: int, frame: Frame) -> None:
        heard, kind = _Frame.model_validate(frame), frame.get("type")
        if heard.turn is not None and 0 < heard.turn < 10**6:
            self._turn = heard.turn
            self.turn_to(f"Turn {heard.turn}")
        if seat != self.seat:
            return
        is_after = kind in ("judge_ruling", "game_over", "final") or self._turn in self._points
        self._note_state(heard, self._turn if is_after else max(0, self._turn - 1))
        if kind in ("lobby", "game_start") and (you := heard.you or heard).seat is not None:
            self._us = you.seat
        elif kind == "proposal_made" or heard.proposal:
            said = heard.proposal or heard
            self._proposals.setdefault(self._turn, _Proposal(said.proposer, said.text or ""))
            self.chapter.setting = f"{self._name(said.proposer)} proposes: {said.text or '(nothing)'}"
            for speech in heard.debates:
                self._note_speech(speech.seat, speech.text)
        elif kind == "debate_made":
            self._note_speech(heard.seat, heard.text)
        elif kind in ("vote_reveal", "judge_ruling"):
            self._note_result(heard)
        elif kind in ("game_over", "final"):
            self._note_end(heard)

    def note(self, decision: DecisionRecord) -> None:
        super().note(decision)
        self._moves[self._turn, decision.decision] = decision

    def panels(self) -> list[Panel]:
        if not self._points:
            return []
        race = "Points after each turn. A dot marks a seat's own proposal passing."
        columns = ["Turn", "By", "Text", *map(self._label, SEATS), "Result"]
        rows = [self._row(turn, proposal) for turn, proposal in self._proposals.items()]
        caption = "What each turn put forward, and who voted how, as the server announced it."
        panels = [Panel("The score race", race, self._race()), Panel("Proposals", caption, "", columns, rows)]
        if unplayed := list(self._unplayed()):
            caption = "The pack's proposals and votes that differ from those that the server announced."
            columns = ["Turn", "Move", "The seat played", "The pack would have played"]
            panels.append(Panel("What the pack would have played", caption, "", columns, unplayed))
        return panels

    def _announced(self, turn: int, kind: str) -> str | None:
        """Our seat's move. The server has the last word, as it plays for a seat whose reply is late."""
        if not (proposal := self._proposals.get(turn)):
            return None
        votes = {} if self._us is None else {"vote": proposal.votes.get(self._us)}
        return " ".join(proposal.text.split()) if kind == "proposal" else votes.get(kind)

    def _played(self, turn: int, kind: str) -> int | None:
        """The decision behind what the server announced."""
        move = self._moves.get((turn, kind))
        is_ours = move and move.played_by == "pack" and self._announced(turn, kind) in (None, _chosen(move))
        return move.n if move and is_ours else None

    def _unplayed(self) -> Iterator[list[Cell]]:
        for (turn, kind), move in self._moves.items():
            if (real := self._announced(turn, kind)) not in (None, chosen := _chosen(move)):
                real, chosen = real or "(nothing)", chosen or "(nothing)"
                yield [Cell(str(turn)), Cell(kind), Cell(real), Cell(chosen, "", move.n)]

    def _row(self, turn: int, proposal: _Proposal) -> list[Cell]:
        is_ours = self._us is not None and proposal.proposer == self._us
        votes = [
            Cell(
                vote := proposal.votes.get(seat, ""),
                "strong" if vote == "aye" else "quiet",
                self._played(turn, "vote") if seat == self._us else None,
            )
            for seat in SEATS
        ]
        return [
            Cell(str(turn)),
            Cell(
                self._name(proposal.proposer),
                "strong" if is_ours else "",
                self._played(turn, "proposal"),
            ),
            Cell(proposal.text or "(nothing)", "" if proposal.passed else "quiet"),
            *votes,
            Cell("passed", "good")
            if proposal.passed
            else Cell("failed" * (proposal.passed is False), "quiet"),
        ]

    def _name(self, seat: int | None) -> str:
        return "A seat" if seat is None else f"Seat {seat}"

    def _label(self, seat: int) -> str:
        return f"Seat {seat}" + self.our_mark * (seat == self._us)

    def _note_state(self, heard: _Frame, turn: int) -> None:
        if not heard.state:
            return
        points = [player.points for player in heard.state.players if player.points is not None]
        if len(points) == len(SEATS):
            self._points[turn] = points
        if heard.state.common and heard.state.common.victory_points is not None:
            self._threshold[turn] = heard.state.common.victory_points

    def _note_speech(self, seat: int | None, text: str | None) -> None:
        if seat != self._us:
            self.hear(self._name(seat), text or "")

    def _note_result(self, heard: _Frame) -> None:
        if heard.passed is not None and (proposal := self._proposals.get(self._turn)):
            proposal.passed = heard.passed
            proposal.votes |= {
                each.seat: each.vote.lower() + " (default)" * each.default
                for each in heard.votes
                if each.seat is not None
            }
        verdict = heard.summary or {True: "Passed.", False: "Failed.", None: ""}[heard.passed]
        self.chapter.result = verdict + self._standing()

    def _note_end(self, heard: _Frame) -> None:
        self._winner = self._winner if heard.winner is None else heard.winner
        if len(heard.scores) == len(SEATS):
            self._points[self._turn] = heard.scores
        were = "was" if self.is_recorded else "were"
        we = "" if self._us is None else f"{self.we} {were} seat {self._us}. "
        self.outcome = f"{we}{self._verdict(heard.scores)} on turn {self._turn}."
        self.outcome += self._standing()

    def _verdict(self, scores: Sequence[int]) -> str:
        """The server names no winner of a shared win."""
        leaders = [seat for seat, score in enumerate(scores[: len(SEATS)]) if score == max(scores)]
        winners = leaders if self._winner is None else [self._winner]
        us = None if self.is_recorded else self._us
        names = ["We"] * (us in winners) + [self._name(seat) for seat in winners if seat != us]
        if len(names) > 1:
            return f"{', '.join(names[:-1])} and {names[-1]} shared the win"
        return f"{names[0]} won" if names else "The game ended"

    def _standing(self) -> str:
        points = self._points.get(self._turn)
        return f" Points: {', '.join(map(str, points))}." if points else ""

    def _move_on(self, turn: int) -> int | None:
        return self._played(turn, "proposal") or self._played(turn, "vote")

    def _race(self) -> str:
        rivals: list[Colour] = ["orange", "purple", "blue"]
        series = [self._run(seat, "blue" if seat == self._us else rivals.pop(0)) for seat in SEATS]
        top = max(map(max, self._points.values()))
        # A threshold far above the race would flatten it.
        if near := sorted(each for each in self._threshold.items() if 2 * each[1] <= 3 * top):
            steps = [corner for was, now in pairwise(near) for corner in ((now[0], was[1]), now)]
            series.append(Series("To win", "muted", line=[near[0], *steps], dashed=True))
        return xy_chart("Turn", "Points", series)

    def _run(self, seat: int, colour: Colour) -> Series:
        line = [(turn, points[seat]) for turn, points in sorted(self._points.items())]
        marks = [
            Mark(turn, points, f"Turn {turn}: {proposal.text}", self._move_on(turn))
            for turn, points in line
            if (proposal := self._proposals.get(turn)) and proposal.passed and proposal.proposer == seat
        ]
        return Series(
            self._label(seat), colour, marks, line, weight="strong" if seat == self._us else "plain"
        )


def _chosen(move: DecisionRecord) -> str:
    return " ".join(str(move.sent.get("vote" if move.decision == "vote" else "text") or "").split())
