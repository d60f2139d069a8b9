"""Nomic in the report: the score race, and the proposals that drove it."""

from collections.abc import Sequence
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
    _moves: dict[tuple[int, str], int] = field(default_factory=dict)
    """Our decisions, by turn and kind."""

    def see(self, seat: int, frame: Frame) -> None:
        heard, kind = _Frame.model_validate(frame), frame.get("type")
        if heard.turn is not None and 0 < heard.turn < 10**6:
            self._turn = heard.turn
            self.turn_to(f"Turn {heard.turn}")
        if seat != self.seat:
            return
        self._note_state(heard, self._turn if kind == "judge_ruling" else max(0, self._turn - 1))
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
        self._moves[self._turn, decision.decision] = decision.n

    def panels(self) -> list[Panel]:
        if not self._points:
            return []
        race = "Points after each turn. A dot marks a seat's own proposal passing."
        columns = ["Turn", "By", "Text", *(f"Seat {seat}" + " (us)" * (seat == self._us) for seat in SEATS)]
        rows = [self._row(turn, proposal) for turn, proposal in self._proposals.items()]
        return [
            Panel("The score race", race, self._race()),
            Panel(
                "Proposals", "What each turn put forward, and who voted how.", "", [*columns, "Result"], rows
            ),
        ]

    def _row(self, turn: int, proposal: _Proposal) -> list[Cell]:
        is_ours = proposal.proposer == self._us
        votes = [
            Cell(
                vote := proposal.votes.get(seat, ""),
                "strong" if vote == "aye" else "quiet",
                self._moves.get((turn, "vote")) if seat == self._us else None,
            )
            for seat in SEATS
        ]
        return [
            Cell(str(turn)),
            Cell(
                self._name(proposal.proposer),
                "strong" if is_ours else "",
                self._moves.get((turn, "proposal")),
            ),
            Cell(proposal.text or "(nothing)", "" if proposal.passed else "quiet"),
            *votes,
            Cell("passed", "good")
            if proposal.passed
            else Cell("failed" * (proposal.passed is False), "quiet"),
        ]

    def _name(self, seat: int | None) -> str:
        return "A seat" if seat is None else f"Seat {seat}"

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
        we = "" if self._us is None else f"We were seat {self._us}. "
        self.outcome = f"{we}{self._verdict(heard.scores)} on turn {self._turn}."
        self.outcome += self._standing()

    def _verdict(self, scores: Sequence[int]) -> str:
        """The server names no winner of a shared win."""
        leaders = [seat for seat, score in enumerate(scores[: len(SEATS)]) if score == max(scores)]
        winners = leaders if self._winner is None else [self._winner]
        names = ["We"] * (self._us in winners) + [self._name(seat) for seat in winners if seat != self._us]
        if len(names) > 1:
            return f"{', '.join(names[:-1])} and {names[-1]} shared the win"
        return f"{names[0]} won" if names else "The game ended"

    def _standing(self) -> str:
        points = self._points.get(self._turn)
        return f" Points: {', '.join(map(str, points))}." if points else ""

    def _move_on(self, turn: int) -> int | None:
        return self._moves.get((turn, "proposal"), self._moves.get((turn, "vote")))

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
        ours = seat == self._us
        return Series(
            f"Seat {seat}" + " (us)" * ours, colour, marks, line, weight="strong" if ours else "plain"
        )
