"""The records of an audit log, as they are read. Format 1 lacks the fields that have defaults."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, model_validator

from ruleplay.core.advice import Answer
from ruleplay.core.advice.restating import NO_READING, Restatement, Verdict
from ruleplay.core.audit.explanation import Status
from ruleplay.core.audit.value_layout import Grid
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import PackSource, check_limits
from ruleplay.core.loading.merging import merge
from ruleplay.core.loading.validation import read_spec
from ruleplay.core.pack.fixed_words import FixedWords, Squeezed
from ruleplay.core.pack.rule_list import Outline, outline_of
from ruleplay.core.rules.plans import ADVISOR_TEMPLATE

Number = Annotated[float, Field(allow_inf_nan=False)]


class Header(BaseModel):
    type: Literal["log"]
    format: int
    version: str = ""


class PackRecord(BaseModel):
    type: Literal["pack"]
    pack: int
    game: str
    source: PackSource
    params: dict[str, Any] = {}
    grammars: dict[str, str]
    data: dict[str, str] = {}
    code: str = ""
    rules: Outline | None = None
    wording: FixedWords = Field(default_factory=FixedWords)

    @cached_property
    def outline(self) -> Outline:
        """Format 1 has none, so there it comes from the pack's text, which need not compile."""
        if self.rules is not None:
            return self.rules
        try:
            check_limits(self.source)
            return outline_of(merge([read_spec(file.name, file.text, []) for file in self.source.files], []))
        except UserError:
            return {}


class Setup(BaseModel):
    """What an offline game was played from."""

    seed: int
    packs: tuple[int, ...]
    """By seat."""
    options: dict[str, Any] | None = None
    """Left out if they are those of the game before, and null if they were too large to keep."""


class EpisodeRecord(BaseModel):
    type: Literal["episode"]
    seat: int
    pack: int
    episode: int | None = None
    setup: Setup | None = None
    """On the first record of an offline game."""


class FrameRecord(BaseModel):
    type: Literal["frame"]
    seat: int
    frame: dict[str, Any]
    hidden: bool = False
    """The seat heard a secret where the log has a mask."""


class AdviceRecord(BaseModel):
    candidates: Annotated[tuple[str, ...], Field(min_length=1)]
    prompt: str
    answer: Answer
    verdict: str
    detail: str
    reason: str = ""


class RestatementRecord(BaseModel):
    type: Literal["restatement"]
    seat: int
    text: str
    reading: str
    verdict: Verdict
    detail: str = ""
    prompt: str = ""
    said: str = ""
    put_off: bool = False

    @property
    def answer(self) -> Answer:
        error = self.detail if self.verdict == "unanswered" and self.detail != NO_READING else ""
        return Answer(
            error=error, asked=self.prompt, said=self.said, reading=self.reading, put_off=self.put_off
        )


class CandidateRecord(BaseModel):
    status: Status
    score: Number
    name: str = ""
    like: int = Field(default=0, exclude=True)
    """How many of the choice's first characters the log leaves off its name."""
    template: str = ""
    points: tuple[Number | None, ...] = ()
    """One for each id of the decision's `fired_any`, or none where that rule did not fire on this one."""
    because: dict[str, Squeezed] = Field(default_factory=dict)


class DecisionRecord(BaseModel):
    type: Literal["decision"]
    seat: int
    n: int
    decision: str
    choice: str
    rule: str
    source: str
    fired: list[str]
    vetoes: list[str]
    sent: dict[str, Any]
    error: str = ""
    advisor: AdviceRecord | None = None
    restated: tuple[Restatement, ...] = ()
    episode: int | None = None
    turn: int | None = None
    also: tuple[str, ...] = Field(default=(), exclude=True)
    """The log's short form of `fired_any`: those that are not in `fired`."""
    fired_any: tuple[str, ...] | None = None
    because: Squeezed = ""
    about: str = ""
    saw: dict[str, str] = Field(default_factory=dict)
    grids: dict[str, Grid] = Field(default_factory=dict)
    follows: dict[str, int] = Field(default_factory=dict)
    candidates: tuple[CandidateRecord, ...] = ()
    counts: tuple[int, ...] = ()
    behind: tuple[Number, ...] = ()
    overruled: tuple[str, ...] = ()
    beliefs: tuple[tuple[str, str, str], ...] = ()
    """Each is a belief's name, a kind and a sentence."""
    table_sizes: tuple[int, ...] = ()
    tables: dict[str, dict[str, Number | None]] = Field(default_factory=dict)

    @property
    def is_bare(self) -> bool:
        """It is of format 1, and holds no explanation."""
        return self.fired_any is None

    @model_validator(mode="after")
    def _spell_out(self) -> Self:
        if self.episode is not None and self.fired_any is None:
            self.fired_any = (*self.fired, *self.also)
        for each in self.candidates:
            each.name, each.like = self.choice[: each.like] + each.name, 0
        return self

    @model_validator(mode="after")
    def _credit_the_advisor(self) -> Self:
        # Format 1 gave an advisor's move to the rule that scored it highest.
        if self.source == "advisor":
            self.rule = ADVISOR_TEMPLATE
        return self


class OutcomeRecord(BaseModel):
    type: Literal["outcome"]
    seat: int
    scores: tuple[Number, ...] = ()
    score: Number | None = None
    win: Number | None = None
    fired: dict[str, dict[str, dict[str, int]]] = {}
    """By section, name and id, how often each observe or table rule fired. The id "" counts the occasions."""


class WarningRecord(BaseModel):
    type: Literal["warning"]
    seat: int
    text: str


Record = (
    Header
    | PackRecord
    | EpisodeRecord
    | FrameRecord
    | DecisionRecord
    | RestatementRecord
    | OutcomeRecord
    | WarningRecord
)
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="type")])
