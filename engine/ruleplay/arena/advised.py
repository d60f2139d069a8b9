"""A model's part in a contest. No game counts unless the model heard every question in it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from ruleplay.core.advice import Advisor, Answer, Question
from ruleplay.core.contract.game import Frame
from ruleplay.core.errors import UserError
from ruleplay.core.seat import Seat
from ruleplay.offline.audience import Audience

PATIENCE_SECONDS = 300
"""A game's own clock would make the results depend on the machine and on the number of workers."""
ASKED, SWAPPED, OVERRULED, UNANSWERED = TALLIED = "asked", "swapped", "overruled", "unanswered"
_WHOM = {
    Audience.PACK: "the packs under test",
    Audience.FIELD: "the field",
    Audience.ALL: "every seat",
    Audience.MODEL: "the `model` packs",
}


class AdvisorLostError(UserError):
    """The model can't be asked. The episodes played so far still stand."""


@dataclass(frozen=True, slots=True)
class Advising:
    advisor: Advisor
    """It is sent to the workers, so it holds no key."""
    model: str
    audience: Audience

    def __str__(self) -> str:
        return f"{self.model}, for {_WHOM[self.audience]}"


@dataclass(slots=True)
class GameAdvisor:
    """The advisor for one game, shared by its seats."""

    advisor: Advisor
    seed: int
    tally: Counter[str] = field(default_factory=Counter)
    cause: str = ""
    """Why the first question that went unanswered did so."""
    _lost: str = ""

    def __call__(self, question: Question) -> Answer:
        if self._lost:
            return Answer(error=self._lost)
        try:
            answer = self.advisor(replace(question, episode=self.seed, seconds=PATIENCE_SECONDS))
        except Exception as error:
            answer = replace(Answer.failure(error), put_off=True)
        if answer.put_off:
            self._lost = answer.error
        self.cause = self.cause or answer.error
        self.tally[ASKED] += 1
        self.tally[UNANSWERED] += bool(answer.error)
        return answer

    def check(self) -> None:
        """A seat plays on whatever its advisor does, so a loss can be raised only after the game."""
        if self._lost:
            raise AdvisorLostError(f"play stopped, as the model can't be asked: {self._lost}")


class AdvisedSeat(Seat):
    """Tallies what the rules made of the advice."""

    def receive(self, frame: Frame) -> list[Frame]:
        assert isinstance(self.advisor, GameAdvisor)
        replies = super().receive(frame)
        verdicts = (each.advice.verdict for each in self.decisions if each.advice)
        self.advisor.tally.update(verdict for verdict in verdicts if verdict in (SWAPPED, OVERRULED))
        return replies
