"""Nomic for a person at the terminal."""

from collections.abc import Iterator
from typing import Any

from ruleplay.games.nomic.protocol.frames import TEXT_LIMIT
from ruleplay.kit import DecisionKind, Frame, Request, View, quoted

_QUESTIONS = {
    "proposal": "Your proposal, such as: Seat 0 and Seat 1 each gain 3 points.",
    "debate": "Which vote do you argue for? It does not bind you.",
    "vote": "Your vote?",
}


class NomicView(View):
    shows_facts = False

    def __init__(self) -> None:
        self._seat, self._option = 0, ""
        self._rules: dict[int, str] = {}

    def news(self, frame: Frame) -> Iterator[str]:
        match frame["type"]:
            case "game_start":
                self._seat = frame["you"]["seat"]
                yield f"You are Seat {self._seat}. The rules in force:"
                yield from self._changed_rules(frame)
            case "turn_start":
                state = frame["state"]
                points = self._by_seat([player["points"] for player in state["players"]])
                yield ""
                yield f"Turn {frame['turn']}. {points}. {state['common']['victory_points']} points win."
                yield from self._changed_rules(frame)
            case "proposal_made" if frame["proposer"] != self._seat:
                yield f"Seat {frame['proposer']} proposes: {quoted(frame['text'])}"
            case "debate_made" if frame["seat"] != self._seat:
                yield f"Seat {frame['seat']} says: {quoted(frame['text'])}"
            case "vote_reveal":
                votes = self._by_seat([each["vote"] for each in frame["votes"]])
                yield f"It {'passes' if frame['passed'] else 'fails'}. {votes}."
            case "judge_ruling":
                yield f"The judge: {frame['summary']}"
                yield from self._changed_rules(frame)
            case "game_over":
                winner = frame["winner"]
                result = "The win is shared" if winner is None else f"{self._name(winner)} wins"
                yield ""
                yield f"{result}. {self._by_seat(frame['scores'])}."

    def question(self, request: Request, kind: DecisionKind) -> str:
        return _QUESTIONS[request.kind]

    def candidate(self, request: Request, typed: str) -> Any:
        self._option = super().candidate(request, typed)
        return self._option

    def extras(self, request: Request, kind: DecisionKind) -> dict[str, str]:
        return {"text": "Your reason"} if request.kind == "debate" else {}

    def extra(self, request: Request, name: str, value: Any) -> Any:
        speech = f"VOTE {self._option.upper()}. {value}"
        if len(speech) > TEXT_LIMIT:
            raise ValueError(f"That is {len(speech) - TEXT_LIMIT} characters too long")
        return speech

    def _name(self, seat: int) -> str:
        return f"Seat {seat}" + " (you)" * (seat == self._seat)

    def _by_seat(self, values: list[object]) -> str:
        return ", ".join(f"{self._name(seat)}: {value}" for seat, value in enumerate(values))

    def _changed_rules(self, frame: Frame) -> Iterator[str]:
        before, self._rules = self._rules, {rule["id"]: rule["text"] for rule in frame["rules"]}
        yield from (f"  Rule {number} is gone." for number in before if number not in self._rules)
        for number, text in self._rules.items():
            if before.get(number) != text:
                yield f"  Rule {number}: {quoted(text)}"
