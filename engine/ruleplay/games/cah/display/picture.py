"""Cogs in the report: how the pack scored its jokes, each round's czar and winner, and every entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BaseModel

from ruleplay.games.cah.display.rounds import Choice, Entry, Round, texts_of
from ruleplay.games.cah.model.card_facts import read_prompt
from ruleplay.games.cah.protocol.frames import (
    Count,
    CzarRequest,
    Lenient,
    Progress,
    RoundResult,
    SubmitRequest,
)
from ruleplay.kit import Cell, DecisionRecord, Frame, Panel, Picture
from ruleplay.kit.charts import Mark, Series, xy_chart

MOST_DOTS, MOST_ROUNDS = 40, 40
_REQUESTS = ("submit_request", "czar_request")
_EMPTY = Cell("")


class _Quip(BaseModel):
    seat: Count = None
    quip: Annotated[str | None, Lenient] = None


class _Extras(BaseModel):
    """What the server tells, and no rule reads."""

    awards: Annotated[list[int] | None, Lenient] = None
    entries: Annotated[list[_Quip] | None, Lenient] = None
    commentary: Annotated[str | None, Lenient] = None


@dataclass
class JokesByScore(Picture):
    _us: int | None = None
    _now: Round = field(default_factory=lambda: Round(0))
    _rounds: dict[int, Round] = field(default_factory=dict)

    def see(self, seat: int, frame: Frame) -> None:
        progress, kind = Progress.model_validate(frame), frame.get("type")
        if number := progress.round or (seat == self.seat and self._counted_round(frame)):
            self._now = self._rounds.setdefault(number, Round(number))
            self.turn_to(f"Round {number}")
        now = self._now
        if progress.black_card:
            now.prompt = read_prompt(progress.black_card.text).template
            self.chapter.setting = str(now.prompt)
        if progress.czar is not None:
            now.czar = progress.czar
        if seat != self.seat:
            return
        if kind in ("hello", "snapshot", *_REQUESTS) and progress.seat is not None:
            self._us = progress.seat
        if kind == "submit_request":
            now.asked = SubmitRequest.model_validate(frame)
        elif kind == "czar_request":
            now.asked = CzarRequest.model_validate(frame)
        elif kind == "round_result":
            self._note_result(RoundResult.model_validate(frame))
            self._note_remarks(_Extras.model_validate(frame))
        elif kind in ("game_over", "final") and (awards := _Extras.model_validate(frame).awards):
            self._note_end(awards)

    def note(self, decision: DecisionRecord) -> None:
        super().note(decision)
        self._now.choose(decision)

    def panels(self) -> list[Panel]:
        rounds = [each for _, each in sorted(self._rounds.items()) if each.choice or each.entries]
        if not rounds:
            return []
        chart = "What the rules made of the best jokes in the hand. The czar plays none."
        panels = [Panel("Jokes by score", chart, _dots(rounds[:MOST_ROUNDS])), self._moves(rounds)]
        if rows := [list(self._entry(each, entry)) for each in rounds for entry in each.entries]:
            caption = "As the server announced them, with each round's winner first."
            panels.append(Panel("Every entry", caption, "", ["Round", "Played by", "Joke", "Result"], rows))
        return panels

    def _counted_round(self, frame: Frame) -> int:
        """A server that numbers no round is counted along. It asks a seat once in each."""
        now, kind = self._now, frame.get("type")
        if kind == "round_result":
            return now.number or 1
        if kind not in ("round_start", *_REQUESTS):
            return now.number
        is_over = now.entries or (now.asked and now.asked.rid != frame.get("rid"))
        return now.number + bool(is_over or not now.number)

    def _moves(self, rounds: Sequence[Round]) -> Panel:
        columns = ["Round", "Czar", "Winner", "The seat played" if self.is_recorded else "We played"]
        caption = "Each round's czar and winner, and the seat's move. The score is of the pack's own joke."
        apart = any(each.choice and (self.is_recorded or not each.is_as_chosen) for each in rounds)
        rows = [list(self._move(each, apart)) for each in rounds]
        return Panel(
            "The rounds", caption, "", [*columns, *["The pack would have played"] * apart, "Score"], rows
        )

    def _move(self, played: Round, apart: bool) -> Iterator[Cell]:
        """With `apart`, the pack's choice has a column of its own."""
        choice, winner, is_ours = played.choice, played.winner, played.is_as_chosen and not self.is_recorded
        as_czar = "As czar: " * played.is_ours_to_judge
        yield Cell(str(played.number))
        yield self._czar(played)
        yield self._player(played, winner) if winner else Cell("unknown", "quiet")
        if joke := played.move.joke if played.move else choice and is_ours and choice.joke:
            yield Cell(as_czar + joke, "", choice.decision if choice and is_ours else None)
        else:
            yield Cell("unknown" if played.asked else "no request logged", "quiet")
        if apart and choice and not is_ours:
            yield Cell("the same" if played.is_as_chosen else as_czar + choice.joke, "", choice.decision)
        elif apart:
            yield _EMPTY
        yield Cell(f"{choice.scores[0]:.2f}") if choice and choice.scores else _EMPTY

    def _czar(self, played: Round) -> Cell:
        if played.is_ours_to_judge:
            return Cell(self._name(self._us, is_ours=True))
        # Unasked, our seat is not marked as the czar: in an arena a simulated one judges in its place.
        return Cell("unknown", "quiet") if played.czar is None else Cell(self._name(played.czar))

    def _entry(self, played: Round, entry: Entry) -> Iterator[Cell]:
        choice = played.choice if entry is played.ours and played.is_as_chosen else None
        yield Cell(str(played.number))
        yield self._player(played, entry)
        yield Cell(entry.joke, "", choice.decision if choice and not self.is_recorded else None)
        yield Cell("won", "good") if entry is played.winner else _EMPTY

    def _player(self, played: Round, entry: Entry) -> Cell:
        if entry is played.ours:
            return Cell(self._name(self._us, is_ours=True), "strong")
        return Cell("not named", "quiet") if entry.seat is None else Cell(self._name(entry.seat))

    def _name(self, seat: int | None, *, is_ours: bool = False) -> str:
        return ("The seat" if seat is None else f"Seat {seat}") + self.our_mark * is_ours

    def _note_result(self, result: RoundResult) -> None:
        now = self._now
        now.entries = [
            Entry(each.seat, cards := texts_of(each.cards), now.joke(cards))
            for each in sorted(result.entries, key=lambda each: each.entry != result.winner_entry)
        ]
        now.find_ours(self._us)
        winner, czar = now.entries[0], self._czar(now)
        by = self._player(now, winner)
        self.chapter.result = (
            "The czar"
            + f", {czar.text}," * (czar.tone != "quiet")
            + " chose"
            + f" the entry of {by.text}" * (by.tone != "quiet")
            + f": {winner.joke}"
        )

    def _note_remarks(self, extras: _Extras) -> None:
        for entry in extras.entries or ():
            if entry.quip and entry.seat not in (None, self._us):
                self.hear(f"Seat {entry.seat}", entry.quip)
        if extras.commentary and not self._now.is_ours_to_judge:
            self.hear("The czar", extras.commentary)

    def _note_end(self, awards: Sequence[int]) -> None:
        self.outcome = f"The awards went {', '.join(map(str, awards))}."
        if self._us is not None and self._us < len(awards):
            best = max(awards)
            verdict = (
                "lost" if awards[self._us] < best else "won" if awards.count(best) == 1 else "tied for first"
            )
            self.outcome = f"{self.we} {verdict} as seat {self._us}. {self.outcome}"


def _dots(rounds: Sequence[Round]) -> str:
    scored: list[tuple[Round, Choice]] = [
        (each, each.choice) for each in rounds if each.choice and each.choice.scores
    ]
    others = [Mark(each.number, score) for each, choice in scored for score in choice.scores[1:][:MOST_DOTS]]
    unplayed, played, won = list[Mark](), list[Mark](), list[Mark]()
    for each, choice in scored:
        marks = (
            unplayed if not each.is_as_chosen else won if each.ours and each.ours is each.winner else played
        )
        title = f"{choice.scores[0]:.2f}: {choice.joke}"
        marks.append(Mark(each.number, choice.scores[0], title, choice.decision))
    series = [
        Series("Next best", "muted", others, weight="faint"),
        Series("Would have played", "orange", unplayed, shape="diamond", weight="strong"),
        Series("Played", "blue", played, weight="strong"),
        Series("Played and won", "green", won, shape="star", weight="strong"),
    ]
    return xy_chart("Round", "Score", [each for each in series if each.marks])
