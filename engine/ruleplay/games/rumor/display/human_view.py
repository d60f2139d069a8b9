"""Rumor for a person at the terminal."""

from collections.abc import Iterator
from typing import Any

from ruleplay.kit import DecisionKind, Frame, Request, View, one_of, quoted


class RumorView(View):
    shows_facts = False

    def __init__(self) -> None:
        self._answers: dict[str, str] = {}
        self._clue = ""

    def news(self, frame: Frame) -> Iterator[str]:
        if frame["type"] == "state":
            yield from () if self._answers else self._dealt(frame)
            yield ""
            yield (
                f"Round {frame['round'] + 1} of {frame['rounds']}."
                if frame["phase"] == "talk"
                else "The ballot."
            )
            for mail in frame["inbox"]:
                claim, words = self._answers.get(mail["claim"], "nothing"), quoted(mail["message"])
                yield f"  {mail['from']} claims {claim}, {mail['confidence']}% sure: {words}"
        elif frame["type"] == "final":
            yield ""
            yield f"The truth is {self._answers[frame['truth']]}."
            for seat, name in enumerate(frame["names"]):
                clue, vote = (self._answers.get(frame[part][seat], "nothing") for part in ("clues", "votes"))
                outcome = f"{frame['scores'][seat]:+.2f}" + "  (you)" * (seat == frame["slot"])
                yield f"  {name:8}  {frame['roles'][seat]:8}  clue {clue:8}  voted {vote:8}  {outcome}"

    def _dealt(self, state: Frame) -> Iterator[str]:
        self._answers, self._clue = {"A": state["optionA"], "B": state["optionB"]}, state["clue"]
        yield f"{state['question']} {' or '.join(self._answers.values())}?"
        yield f"You are {state['name']}. Your role: {state['role']}."
        yield f"Your clue says {self._clue}, and may be wrong."
        yield f"You talk only with {', '.join(state['neighbours'])}."
        if state["crew"]:
            yield f"Your fellow saboteurs: {', '.join(state['crew'])}. You score when honest cogs vote wrong."

    def question(self, request: Request, kind: DecisionKind) -> str:
        questions = {
            "talk": f"Your message to your neighbours, such as: My clue says {self._clue}.",
            "ballot": "Your sealed vote?",
        }
        return questions.get(request.kind, kind.about)

    def extras(self, request: Request, kind: DecisionKind) -> dict[str, str]:
        if request.kind != "talk":
            return {}
        return {
            "claim": f"Your claim, {' or '.join(self._answers.values())}",
            "confidence": "How sure, 0 to 100",
        }

    def extra(self, request: Request, name: str, value: Any) -> Any:
        if name == "claim":
            return one_of(value, list(self._answers.values()))
        if not 0 <= value <= 100:
            raise ValueError("Type a number from 0 to 100")
        return value
