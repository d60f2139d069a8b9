"""Cogs in the report: the best jokes that we could have played, by score, and how the chosen ones did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel

from ruleplay.games.cah.model.jokes import read_card, read_prompt
from ruleplay.games.cah.protocol.frames import Count, Lenient, Progress, RoundResult, SubmitRequest
from ruleplay.games.cah.reader.cards import CardTemplate, render
from ruleplay.kit import Cell, DecisionRecord, Frame, Panel, Picture
from ruleplay.kit.charts import Mark, Series, xy_chart

MOST_DOTS, MOST_ROUNDS = 40, 40


class _Quip(BaseModel):
    seat: Count = None
    quip: Annotated[str | None, Lenient] = None


class _Extras(BaseModel):
    """What the server tells, and no rule reads."""

    awards: Annotated[list[int] | None, Lenient] = None
    entries: Annotated[list[_Quip] | None, Lenient] = None
    commentary: Annotated[str | None, Lenient] = None


@dataclass(slots=True)
class _Play:
    round: int
    joke: str
    cards: Sequence[str]
    score: float
    others: Sequence[float]
    decision: int
    won: bool | None = None


@dataclass
class JokesByScore(Picture):
    _us: int | None = None
    _round: int = 0
    _hand: Sequence[str] = ()
    _prompt: CardTemplate | None = None
    _plays: list[_Play] = field(default_factory=list)
    _winners: dict[int, str] = field(default_factory=dict)
    """Each round's winning joke."""
    _judged: dict[int, int] = field(default_factory=dict)
    """Our decision in each round in which we were the czar."""

    def see(self, seat: int, frame: Frame) -> None:
        progress, kind = Progress.model_validate(frame), frame.get("type")
        if progress.round and progress.round != self._round:
            self._round, self._prompt = progress.round, None
            self.turn_to(f"Round {progress.round}")
        if progress.black_card:
            self._prompt = read_prompt(progress.black_card.text).template
            self.chapter.setting = str(self._prompt)
        if seat != self.seat:
            return
        if kind in ("hello", "snapshot") and progress.seat is not None:
            self._us = progress.seat
        elif kind == "round_result":
            self._note_result(RoundResult.model_validate(frame))
            self._note_remarks(_Extras.model_validate(frame))
        elif kind in ("game_over", "final") and (awards := _Extras.model_validate(frame).awards):
            self._note_end(awards)
        elif kind == "submit_request":
            self._hand = [read_card(card.text).text for card in SubmitRequest.model_validate(frame).hand]

    def note(self, decision: DecisionRecord) -> None:
        scores = [each.score for each in decision.candidates if each.status in ("chosen", "allowed")]
        if decision.decision == "submit" and decision.source != "fallback" and scores:
            indices = decision.sent.get("card_indices")
            cards = [
                card for at, card in enumerate(self._hand) if isinstance(indices, list) and at in indices
            ]
            number = self._round or decision.turn or len(self._plays) + 1
            others = [*scores[1:], *decision.behind][:MOST_DOTS]
            self._plays.append(_Play(number, decision.choice, cards, scores[0], others, decision.n))
        elif decision.decision == "judge":
            self._judged[self._round] = decision.n

    def panels(self) -> list[Panel]:
        if not (self._plays or self._judged):
            return []
        plays = {play.round: play for play in self._plays}
        rows = [
            self._row(number, plays.get(number)) for number in sorted({*plays, *self._winners, *self._judged})
        ]
        caption = "What the rules made of the best jokes in our hand. We don't play when we are the czar."
        columns = ["Round", "Our joke", "Score", "The winning joke"]
        return [
            Panel("Jokes by score", caption, self._dots()),
            Panel("The rounds", "What we played, by our own score, and what won.", "", columns, rows),
        ]

    def _row(self, number: int, play: _Play | None) -> list[Cell]:
        winner = Cell("Ours", "good") if play and play.won else Cell(self._winners.get(number, ""))
        if play:
            return [Cell(str(number)), Cell(play.joke, "", play.decision), Cell(f"{play.score:.2f}"), winner]
        judged = self._judged.get(number)
        return [
            Cell(str(number)),
            Cell("none, as we were the czar" * bool(judged), "quiet", judged),
            Cell(""),
            winner,
        ]

    def _note_result(self, result: RoundResult) -> None:
        winner = next(entry for entry in result.entries if entry.entry == result.winner_entry)
        cards = [read_card(card.text).text for card in winner.cards]
        joke = render(self._prompt, cards) if self._prompt else " ".join(cards)
        self.chapter.result = f"The czar chose: {joke}"
        if number := self._round or len(self._plays):
            self._winners[number] = joke
        for play in self._plays[-1:]:
            if play.won is None and self._round in (0, play.round):
                play.won = sorted(cards) == sorted(play.cards)
                self.chapter.result = "The czar chose ours." if play.won else self.chapter.result

    def _note_remarks(self, extras: _Extras) -> None:
        for entry in extras.entries or ():
            if entry.quip and entry.seat not in (None, self._us):
                self.hear(f"Seat {entry.seat}", entry.quip)
        if extras.commentary:
            self.hear("The czar", extras.commentary)

    def _note_end(self, awards: Sequence[int]) -> None:
        self.outcome = f"The awards went {', '.join(map(str, awards))}."
        if self._us is not None and self._us < len(awards):
            best = max(awards)
            verdict = (
                "lost" if awards[self._us] < best else "won" if awards.count(best) == 1 else "tied for first"
            )
            self.outcome = f"We {verdict} as seat {self._us}. {self.outcome}"

    def _dots(self) -> str:
        plays = self._plays[:MOST_ROUNDS]
        others = [Mark(play.round, score) for play in plays for score in play.others]
        played = [
            (Mark(play.round, play.score, f"{play.score:.2f}: {play.joke}", play.decision), play.won)
            for play in plays
        ]
        lost, winners = [mark for mark, won in played if not won], [mark for mark, won in played if won]
        series = [
            Series("Not played", "muted", others, weight="faint"),
            Series("Played", "blue", lost, weight="strong"),
            Series("Played and won", "green", winners, shape="star", weight="strong"),
        ]
        return xy_chart("Round", "Score", series)
