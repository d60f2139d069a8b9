"""The shape of a belief in a pack file, and of an example's opinions."""

# Pydantic copies each default, which the linter can only tell within one file.
# ruff: noqa: RUF012

from collections.abc import Callable, Collection
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from ruleplay.core.loading.schema.entries import ListedSpec, ParamSpec
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.schema.values import (
    NUMBER,
    Code,
    Codes,
    Mistake,
    Name,
    Number,
    Spec,
    Template,
    or_empty,
)
from ruleplay.core.loading.yaml_reader import Block, unlocated


def _sorted_into(own: Collection[str], value: object, sort: Callable[[Any], str]) -> object:
    """Each key that the author named goes under the field that `sort` gives."""
    if not isinstance(value, dict):
        return value
    fields = {key: item for key, item in value.items() if key in own}
    for key, item in value.items():
        if key not in own:
            fields.setdefault(sort(item), {})[key] = item
    return fields


def _number_or_formula(value: object) -> str:
    if isinstance(value, Block):
        return "numbers" if "range" in value else _number_or_formula(unlocated(value).get("value"))
    return "numbers" if isinstance(value, str) and NUMBER.fullmatch(value) else "formulas"


class KindSpec(Spec):
    """Any other key is its `prior` or a trait: a number, which is also a param, or an expression."""

    because: str = Field(default="", description="What a player of this kind is like")
    called: Template = Field(default=[], description="What `why` calls this kind")
    off: bool = Field(default=False, description="Remove this kind from the pack that is extended")
    numbers: dict[Name, ParamSpec] = Field(default={}, exclude=True)
    formulas: dict[Name, Form] = Field(default={}, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _traits(cls, value: object) -> object:
        return _sorted_into(("because", "called", "off"), value, _number_or_formula)

    @model_validator(mode="after")
    def _only_numbers(self) -> Self:
        for name, number in self.numbers.items():
            if type(number.value) not in (int, float) and not number.is_amendment:
                raise Mistake(
                    f"the `value` of `{name}` is not a number", "write an expression with no `value`"
                )
        return self


class TraitSpec(Spec):
    about: str = ""
    default: Form | None = Field(default=None, description="For a kind that does not say")
    skip_under: Number = Field(default=0, ge=0, lt=1, description="A kind no likelier than this counts as 0")


class EvidenceSpec(ListedSpec):
    event: Name | None = Field(default=None, description="The event that it is seen in")
    chance: Code | None = Field(default=None, description="How likely a kind was to do what was seen")
    because: Template = Field(default=[], description="What was seen, as `why` tells it")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not (self.off or (self.event and self.chance)):
            raise Mistake(f"`{self.id}` has no `{'chance' if self.event else 'event'}`", "add it")
        return self


class BeliefSpec(Spec):
    about: str = ""
    each: Codes = Field(default=[], description="NAME in LIST: whom it is about, as numbers or texts")
    called: Template = Field(default=[], description="What `why` calls one of them")
    alike: Code | None = Field(default=None, description="The chance that all of them are of one kind")
    pooling: Code | None = Field(default=None, description="What evidence about another of them counts for")
    traits: Annotated[dict[Name, TraitSpec], or_empty(dict)] = Field(
        default={}, description="What each kind must say of itself"
    )
    kinds: Annotated[dict[Name, KindSpec], or_empty(dict)] = Field(
        default={}, description="Each with its `prior`, its traits and a `because`"
    )
    evidence: Annotated[list[EvidenceSpec], or_empty(list)] = Field(
        default=[], description="What tells the kinds apart"
    )
    param_names: SkipJsonSchema[dict[Name, Name]] = Field(
        default={}, exclude=True, validation_alias="#merged"
    )
    """The param that holds each trait's plain numbers, once the pack is merged."""


class OpinionSpec(Spec):
    """Any other key says whom it is about, as in `seat: 2`."""

    kind: Name | None = None
    chance: dict[Name, Annotated[Number, Field(ge=0)]] = {}
    subject: dict[Name, Code] = Field(default={}, exclude=True)

    @model_validator(mode="before")
    @classmethod
    def _whom(cls, value: object) -> object:
        return _sorted_into(("kind", "chance"), value, lambda _: "subject")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.kind or self.chance):
            raise Mistake("this opinion is empty", "give it a `kind`, or a `chance` for each kind")
        return self


Opinions = dict[
    Name,
    Annotated[
        list[OpinionSpec],
        BeforeValidator(
            lambda given: given if isinstance(given, list) else [given],
            json_schema_input_type=OpinionSpec | list[OpinionSpec],
        ),
    ],
]
