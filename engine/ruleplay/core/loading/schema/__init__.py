"""The shape of a pack file. The same models give editors their JSON Schema."""

# Pydantic copies each default, which the linter can only tell within one file.
# ruff: noqa: RUF012

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from ruleplay.core.loading.schema.beliefs import BeliefSpec, Opinions
from ruleplay.core.loading.schema.entries import ListedSpec, ParamSpec
from ruleplay.core.loading.schema.forms import Lets, Writes
from ruleplay.core.loading.schema.values import (
    Code,
    Codes,
    Id,
    Keep,
    Mistake,
    Name,
    Names,
    Number,
    Spec,
    Template,
    or_empty,
)

FORMAT = 1


class RuleSpec(ListedSpec):
    id: Id = Field(default=None, description="The name that logs and `why` use")  # type: ignore[assignment]
    use: Id | None = Field(default=None, description="Put the rules of this ruleset here")
    forbid: bool = Field(default=False, description="Rule the candidate out")
    require: bool = Field(default=False, description="Keep only the candidates on which this fires")
    score: Code | None = Field(default=None, description="Add this to the candidate's score")
    because: Template = Field(default=[], description="The reason that `why` shows")

    @model_validator(mode="after")
    def _one_effect(self) -> Self:
        if not (name := self.id or self.use):
            raise Mistake("this rule needs an `id`", "add one; only the first line of a rule has a dash")
        self.id = name
        effects = [self.forbid, self.require, self.score is not None, self.use is not None]
        if effects.count(True) != 1 and not self.off:
            help = (
                "give it one of `forbid: true`, `require: true` and `score: 1`, or `off: true` to remove it"
            )
            raise Mistake(f"`{name}` has {'more than one' if any(effects) else 'no'} effect", help)
        if self.use and self.each:
            raise Mistake("`use` can't have `each`", "put it on the ruleset's own rules")
        return self


class NeverSpec(Spec):
    id: Id = Field(description="The name that logs and `why` use")
    decision: Names = Field(default=[], description="The decisions that it binds; all of them if left out")
    each: Codes = Field(default=[], description="NAME in LIST: try this once per item")
    when: Codes = Field(description="What no move may be: a condition, or a list that must all hold")
    because: Template = Field(default=[], description="The reason that `why` shows")

    @model_validator(mode="before")
    @classmethod
    def _always_on(cls, value: object) -> object:
        if isinstance(value, dict) and "off" in value:
            raise Mistake("a never can't be switched off", "remove it from the pack that has it")
        if isinstance(value, dict) and (effects := sorted(value.keys() & {"forbid", "require", "score"})):
            raise Mistake("a never takes no effect, as it always rules out", f"remove `{effects[0]}`")
        return value

    def covers(self, decision: str) -> bool:
        return decision in self.decision or not self.decision

    def as_veto(self) -> RuleSpec:
        return RuleSpec.model_construct(
            id=self.id, each=self.each, when=self.when, because=self.because, forbid=True
        )


class ObserveSpec(ListedSpec):
    remember: Writes = Field(default={}, description="MEMORY: {FIELD: EXPRESSION}")
    forget: Names = Field(default=[], description="Memories to empty")
    because: Template = []

    @model_validator(mode="after")
    def _some_effect(self) -> Self:
        if not (self.remember or self.forget or self.off):
            raise Mistake(f"`{self.id}` has no effect", "give it `remember` or `forget`")
        return self


class TextSpec(ListedSpec):
    say: Template = Field(default=[], description="The text, with {expressions} in it")
    because: Template = Field(default=[], description="Why we say it, which `why` shows")
    means: Template = Field(default=[], description="The same in plain wording, which the rules go by")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.say or self.off):
            raise Mistake(f"`{self.id}` says nothing", "give it `say`")
        return self


Rules = Annotated[list[RuleSpec], or_empty(list)]


class AdvisorSpec(Spec):
    when: Codes = Field(default=[], description="When to ask")
    within: Code | None = Field(default=None, description="How far under the best score its choice may be")
    shortlist: int = Field(default=8, ge=1, le=100, description="How many candidates it is shown")
    draft: bool = Field(default=False, description="Whether it may write a text, or word the reason")
    seconds: Number = Field(default=20, gt=0, description="The longest wait")
    prompt: Template = Field(default=[], description="The situation, as the model is told it")


class RestateSpec(Spec):
    when: Codes = Field(
        default=[], description="Which of the texts that the grammar is unsure of to ask about"
    )
    most: int = Field(
        default=3, ge=1, le=20, description="How many texts it is asked about ahead of one move"
    )
    seconds: Number = Field(default=20, gt=0, description="The longest wait for each")
    prompt: Template = Field(default=[], description="What it is told besides the game's plain wording")
    may_pass_over: bool = Field(
        default=False, description="Whether it may find that an unsure clause orders nothing"
    )
    worse: Codes = Field(
        default=[], description="When a restatement is worse for us, and so may correct the grammar"
    )
    otherwise: Codes = Field(default=[], description="What any other restatement must also meet")


def _off_is_none(value: object) -> object:
    return None if isinstance(value, str) and value.lower() in ("off", "false", "no") else value


class DecisionSpec(Spec):
    let: Lets = {}
    texts: Annotated[list[TextSpec], or_empty(list)] = Field(
        default=[], description="The candidates of a text move"
    )
    rules: Rules = []
    reply: Annotated[dict[Name, Template], or_empty(dict)] = Field(
        default={}, description="The other fields of the move"
    )
    remember: Writes = {}
    forget: Names = []
    advisor: Annotated[
        AdvisorSpec | None, BeforeValidator(_off_is_none, json_schema_input_type=AdvisorSpec | bool | str)
    ] = None


class TableSpec(Spec):
    about: str = Field(default="", description="What a row's score means, which `why` shows beside it")
    each: Code | None = Field(default=None, description="NAME in LIST: the rows")
    let: Lets = {}
    rules: Rules = []


class MemorySpec(Spec):
    fields: dict[Name, Codes] = Field(
        default={}, description="FIELD: number, text, boolean, list of ..., or its words"
    )
    key: Names = []
    keep: Keep | None = Field(default=None, description="first, last, last N or sum; N may be a param")
    default: dict[Name, Number] = Field(default={}, description="Where a sum starts")
    about: str = ""


class Expectation(Spec):
    choice: Code | None = None
    rule: Code | None = None
    source: Code | None = None
    fired: Codes = []
    not_fired: Codes = []
    says: Codes = []
    never_says: Codes = []
    reply: dict[Name, Code] = {}
    beliefs: Opinions = {}


class ExampleAnswer(Spec):
    pick: Code | None = None
    draft: Code | None = None
    reason: Code | None = None
    reading: Code | None = Field(
        default=None, description="Its restatement of any text that it is asked about"
    )
    readings: dict[Code, Code] = Field(default={}, description="TEXT: RESTATEMENT, where there are several")


class ExampleSpec(Spec):
    name: Code
    decision: Code
    given: Any = Field(default=None, description="A situation, as `ruleplay facts GAME` lists it")
    memory: dict[Name, Any] = Field(
        default={}, description="Rows that replace these memories before the decision"
    )
    beliefs: Opinions = Field(default={}, description="Opinions that replace what has been seen")
    set: dict[Code, Code] = Field(default={}, description="Params to override")
    advisor: ExampleAnswer | None = Field(default=None, description="What an advisor answers, if it is asked")
    expect: Expectation | None = Field(
        default=None, description="Leave it out, and `ruleplay test` explains the move instead"
    )


class PackSpec(Spec):
    format: int = Field(default=FORMAT, ge=1, le=FORMAT)
    game: Code | None = Field(default=None, description="The game that this pack plays")
    about: str = Field(default="", description="The strategy in plain words")
    extends: Code | None = Field(default=None, description="A shipped pack's name, or a path from this file")
    grammar: Code | None = Field(
        default=None, description="A .lark file beside this one, with phrases of your own"
    )
    ratings: Code | None = Field(
        default=None, description="A .csv or .tsv file beside this one, with ratings of cards"
    )
    labels: Code | None = Field(
        default=None, description="A .csv or .tsv file beside this one, with tags and best cards for prompts"
    )
    params: Annotated[dict[Name, ParamSpec], or_empty(dict)] = Field(
        default={}, description="Named constants, which --set overrides"
    )
    memory: Annotated[dict[Name, MemorySpec], or_empty(dict)] = Field(
        default={}, description="What the bot keeps during an episode"
    )
    beliefs: Annotated[dict[Name, BeliefSpec], or_empty(dict)] = Field(
        default={}, description="What kind of player each rival may be, updated by Bayes' rule"
    )
    let: Lets = {}
    tables: Annotated[dict[Name, TableSpec], or_empty(dict)] = Field(
        default={}, description="Rules that score things other than moves"
    )
    rulesets: Annotated[dict[Id, Rules], or_empty(dict)] = Field(
        default={}, description="Rules that several decisions share"
    )
    never: Annotated[list[NeverSpec], or_empty(list)] = Field(
        default=[], description="Vetoes that hold on every path, and in every pack that extends this one"
    )
    observe: Annotated[dict[Name, Annotated[list[ObserveSpec], or_empty(list)]], or_empty(dict)] = Field(
        default={}, description="Rules that write memory, by event"
    )
    decide: Annotated[dict[Name, Annotated[DecisionSpec, or_empty(dict)]], or_empty(dict)] = Field(
        default={}, description="Rules that choose each move, by decision"
    )
    restate: Annotated[
        RestateSpec | None, BeforeValidator(_off_is_none, json_schema_input_type=RestateSpec | bool | str)
    ] = Field(default=None, description="Lets an advisor restate a text that the grammar is unsure of")
    examples: Annotated[list[ExampleSpec], or_empty(list)] = Field(
        default=[], description="Situations that `ruleplay test` runs"
    )
