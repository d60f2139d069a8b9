"""Cogs for a person at the terminal."""

from collections.abc import Iterator
from typing import Any

from ruleplay.games.cah.facts import Submitting
from ruleplay.kit import DecisionKind, Frame, Request, View, numbered, quoted


class CahView(View):
    shows_facts = False

    def __init__(self) -> None:
        self._seat = 0

    def news(self, frame: Frame) -> Iterator[str]:
        match frame["type"]:
            case "hello":
                self._seat = frame["seat"]
                yield f"You are Seat {self._seat}."
            case "round_start":
                czar, black = self._name(frame["czar"]), quoted(frame["black_card"]["text"])
                yield ""
                yield f"Round {frame['round']}, judged by {czar}: {black}"
            case "round_result":
                for entry in frame["entries"]:
                    mark = "wins" if entry["entry"] == frame["winner_entry"] else "plays"
                    cards = " + ".join(quoted(card["text"]) for card in entry["cards"])
                    quip = f", saying {quoted(entry['quip'])}" if entry["quip"] else ""
                    yield f"  {self._name(entry['seat'])} {mark}: {cards}{quip}"
                if frame["commentary"]:
                    yield f"  The czar: {quoted(frame['commentary'])}"
                awards = (f"{self._name(seat)}: {count}" for seat, count in enumerate(frame["awards"]))
                yield f"Awards. {', '.join(awards)}."
            case "game_over":
                winners = [self._name(seat) for seat, score in enumerate(frame["scores"]) if score]
                yield ""
                yield f"{' and '.join(winners)} {'share the win' if winners[1:] else 'wins'}."

    def question(self, request: Request, kind: DecisionKind) -> str:
        if not isinstance(request.facts, Submitting):
            return "Which entry wins?"
        pick = request.facts.pick
        return (
            "Which card do you play?"
            if pick == 1
            else f"Which {pick} cards? They are played in the order of your hand."
        )

    def menu(self, request: Request) -> Iterator[str]:
        shown = request.facts.hand if isinstance(request.facts, Submitting) else request.candidates
        return (f"  {number:>2}. {quoted(each.text)}" for number, each in enumerate(shown, 1))

    def candidate(self, request: Request, typed: str) -> Any:
        if not isinstance(facts := request.facts, Submitting):
            return request.candidates[numbered(typed, len(request.candidates))]
        indices = sorted(numbered(word, len(facts.hand)) for word in typed.replace(",", " ").split())
        for joke in request.candidates:
            if list(joke.indices) == indices:
                return joke
        raise ValueError("Type one number" if facts.pick == 1 else f"Type {facts.pick} different numbers")

    def _name(self, seat: int) -> str:
        return f"Seat {seat}" + " (you)" * (seat == self._seat)
