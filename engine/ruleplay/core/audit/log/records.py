"""The records of an audit log, as they are read."""

import json
from functools import partial
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, model_validator

from ruleplay.core.advice import Answer
from ruleplay.core.advice.restating import NO_READING, Restatement, Verdict
from ruleplay.core.audit.explanation import Status
from ruleplay.core.audit.log.arena_episode import Kept
from ruleplay.core.audit.number_format import USUAL_DECIMALS, rounds_to
from ruleplay.core.audit.value_layout import Grid
from ruleplay.core.loading.files import PackSource
from ruleplay.core.pack.fixed_words import FixedWords, Squeezed
from ruleplay.core.pack.rule_list import Outline
from ruleplay.core.seat.played_moves import PlayedBy, PlayedMove

Number = Annotated[float, Field(allow_inf_nan=False)]
# The fewest that any release has logged. A number that now has more is not thereby another number.
_SCORE_DECIMALS, _TABLE_DECIMALS = USUAL_DECIMALS + 1, 2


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
    rules: Outline = {}
    fixed_words: FixedWords = Field(default_factory=FixedWords, alias="wording")

    @property
    def outline(self) -> Outline:
        return self.rules


class ArenaRun(BaseModel):
    """The run that an episode is from. Every logged seat is the pack under test."""

    seed: int
    field: tuple[int, ...]
    side: str
    advisor: str
    kept: Kept


class Setup(BaseModel):
    """What an offline game was played from."""

    seed: int
    packs: tuple[int, ...]
    """By seat."""
    options: dict[str, Any] | None = None
    """Left out if they are those of the game before, and null if they were too large to keep."""
    arena: ArenaRun | None = None
    """Null outside the arena. The logs of 0.2.0 leave it out."""


class EpisodeRecord(BaseModel):
    type: Literal["episode"]
    seat: int
    pack: int
    episode: int
    """The arena's own number, or else from 1, for all the seats that share the log."""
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

    def scores_as(self, again: "CandidateRecord") -> bool:
        return (
            rounds_to(again.score, self.score, _SCORE_DECIMALS)
            and len(self.points) == len(again.points)
            and all(map(partial(rounds_to, least_decimals=USUAL_DECIMALS), again.points, self.points))
        )


class Headline(BaseModel):
    """As much of a decision's record as a list shows."""

    decision: str
    choice: str
    rule: str
    source: str
    turn: int | None = None
    played_by: PlayedBy = "pack"


class DecisionRecord(BaseModel):
    """A decision as the log keeps it. `stored_explanation` makes it, and turns it into an `Explanation`."""

    is_bare: ClassVar[bool] = False
    """It names the rules that fired, but holds no explanation."""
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
    played_by: PlayedBy = "pack"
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
    lists: dict[str, Grid] | None = None
    """The pack's own that the rules read. None where the game or an earlier release logs none."""

    def differences(self, again: "DecisionRecord") -> list[str]:
        """The names of the logged fields that came out otherwise when it was made again."""
        names = (name for name in DecisionRecord.model_fields if name not in ("n", "episode", "played_by"))
        names = (name for name in names if name != "lists" or self.lists is not None)
        again = self._with_our_digits(again)
        return [name for name in names if getattr(self, name) != getattr(again, name)]

    def scores_as(self, again: "DecisionRecord") -> bool:
        return self._scores() == self._with_our_digits(again)._scores()

    def _scores(self) -> object:
        return [(each.score, each.points) for each in self.candidates], self.behind, self.tables

    def _with_our_digits(self, again: "DecisionRecord") -> "DecisionRecord":
        """An earlier release logged fewer digits, and its logs must still reproduce."""
        if self._scores() == again._scores():
            return again
        same = again.model_copy(deep=True)
        for ours, theirs in zip(self.candidates, same.candidates, strict=False):
            if ours.scores_as(theirs):
                theirs.score, theirs.points = ours.score, ours.points
        for name, table in same.tables.items():
            for row, score in self.tables.get(name, {}).items():
                if row in table and rounds_to(table[row], score, _TABLE_DECIMALS):
                    table[row] = score
        return same

    @model_validator(mode="after")
    def _spell_out(self) -> Self:
        if self.fired_any is None and not self.is_bare:
            self.fired_any = (*self.fired, *self.also)
        for each in self.candidates:
            each.name, each.like = self.choice[: each.like] + each.name, 0
        return self


class OutcomeRecord(BaseModel):
    type: Literal["outcome"]
    seat: int
    scores: tuple[Number, ...] = ()
    score: Number | None = None
    win: Number | None = None
    role: str = ""
    played: dict[int, PlayedMove] = {}
    """By number, the decisions that were lost or that the pack did not play, if the frames show the move."""
    fired: dict[str, dict[str, dict[str, int]]] = {}
    """By section, name and id, how often each observe or table rule fired. The id "" counts the occasions."""


class WarningRecord(BaseModel):
    type: Literal["warning"]
    seat: int
    text: str


OtherRecord = Header | FrameRecord | RestatementRecord | OutcomeRecord | WarningRecord
Record = PackRecord | EpisodeRecord | DecisionRecord | OtherRecord
RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="type")])


class Format:
    """How a log's lines become records. An earlier format overrides this."""

    adapter, headline = RECORD, Headline
    is_bare = False
    """Its decisions hold no explanations."""

    def record(self, line: bytes, number: int) -> Record:
        # pydantic's own parser is twice as quick, but refuses a BOM and half a surrogate pair.
        if line.startswith(b"{") and b"\\ud" not in line:
            return self.adapter.validate_json(line)
        return self.adapter.validate_python(json.loads(line))
