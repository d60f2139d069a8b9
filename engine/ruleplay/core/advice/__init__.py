"""What an advisor is asked and what it answers. The modules here hold the answer to the pack's bounds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

from ruleplay.core.rules.rulebook import Candidate

Verdict = Literal["agreed", "swapped", "overruled", "unanswered"]


@dataclass(frozen=True, slots=True)
class Question:
    decision: str
    prompt: str
    """The pack's account of the situation."""
    candidates: tuple[str, ...]
    """The rules' choice comes first."""
    draft_limit: int
    """How long a text it may write in place of picking one, or 0 if it may not."""
    may_word_reason: bool
    seconds: float
    """The longest that the pack would wait."""
    window: float
    """How long the server waits for the move."""
    episode: int = 0
    episode_seconds: float = 0
    reading_limit: int = 0
    """Set if it is to restate the one candidate, another player's text, in at most so many characters."""
    occasion: int = 0
    """The same for the questions about one frame, which share its window."""


@dataclass(frozen=True, slots=True)
class Answer:
    pick: int | None = None
    """A position in `Question.candidates`."""
    draft: str = ""
    reason: str = ""
    error: str = ""
    """Why there is no answer."""
    asked: str = ""
    """The whole prompt, as it was sent."""
    said: str = ""
    """The whole answer, as it came."""
    reading: str = ""
    """Its restatement of a text."""
    put_off: bool = False
    """There was no time to ask."""

    @classmethod
    def failure(cls, error: BaseException) -> Self:
        # Only the kind of failure: its text could hold a key.
        return cls(error=f"the advisor failed with {type(error).__name__}")


Advisor = Callable[[Question], Answer]


@dataclass(frozen=True, slots=True)
class Advice:
    question: Question
    answer: Answer
    verdict: Verdict
    detail: str
    """The bound that allowed the answer, or the cause of its refusal."""
    choice: Candidate
    reason: str = ""
    """The advisor's wording of the reason, if that was accepted."""
    draft: Candidate | None = None
    """Its own text as the rules weighed it, played or not."""
