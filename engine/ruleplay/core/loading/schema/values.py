"""The kinds of value that the keys of a pack file take."""

import keyword
import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, model_validator

from ruleplay.core.loading.yaml_reader import Block, Items, Text, as_written

Scalar = bool | float | str
NUMBER = re.compile(r"[-+]?([0-9]{1,30}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
NEARLY_NUMBER = re.compile(r"[-+−]?[\d.]+(([,/_]\d[\d.]*)+| ?%|[eE][-+]?\d{3,})|−[\d.]+")


class Mistake(ValueError):
    """What is wrong with a value, and the fix."""

    def __init__(self, message: str, help: str) -> None:
        super().__init__(message)
        self.help = help


def _text(value: object) -> Text:
    if isinstance(value := as_written(value), Text):
        return value
    if value is None:
        raise Mistake("a value is missing here", "write one after the colon, or remove the key")
    help = (
        "write it on one line, such as `me.role == \"honest\"`; a value with `: ` in it needs 'single quotes'"
    )
    raise Mistake("one value belongs here, not a block", help)


def _matching(pattern: str, message: str, help: str) -> PlainValidator:
    def check(value: object) -> Text:
        if not re.fullmatch(pattern, text := _text(value)):
            is_list = all(re.fullmatch(pattern, part.strip()) for part in text.split(","))
            joined = re.sub(" +", "-", text) if re.fullmatch(pattern, "a-b") else re.sub("[- ]+", "_", text)
            fix = f"write `{joined}`; {help}" if re.fullmatch(pattern, joined) else help
            raise Mistake(
                f"`{text[:60]}` {message}", f"a list needs brackets: [{text[:60]}]" if is_list else fix
            )
        return text

    return PlainValidator(check, json_schema_input_type=str)


def _listed(value: object) -> object:
    return value if isinstance(value, list) else [value]


def or_empty(make: Callable[[], object]) -> BeforeValidator:
    """A key with everything under it commented out is empty, not missing."""
    return BeforeValidator(lambda value: make() if value is None else value)


def _parts(value: object) -> object:
    is_one_text = not isinstance(value, Items) or (
        value.inline and not any(isinstance(v, Block) for v in value)
    )
    return [as_written(value)] if is_one_text else value


def scalar(text: Text | str) -> Scalar:
    """What an untyped value means: a number or a boolean only if it plainly is one."""
    if not getattr(text, "quoted", False):
        if NUMBER.fullmatch(text):
            return int(text) if text.lstrip("+-").isdigit() else float(text)
        if text.lower() in ("true", "false"):
            return text.lower() == "true"
    return str(text)


_NOT_KEYWORD = f"(?!(?:{'|'.join(keyword.kwlist)}|true|false|nothing)$)"
_NAME = rf"{_NOT_KEYWORD}[A-Za-z][A-Za-z0-9_]{{0,60}}"
Code = Annotated[Text, PlainValidator(_text, json_schema_input_type=Any)]
_SPELLING = "use letters, digits and _, as in `my_weight`, and no word of the language such as `in`"
Name = Annotated[Text, _matching(_NAME, "can't be a name", _SPELLING)]
Id = Annotated[
    Text, _matching(r"\w[\w.-]{0,80}", "can't be an id", "use letters, digits and dashes: `my-rule`")
]
Signature = Annotated[
    Text,
    _matching(
        rf"{_NAME}(\( *{_NAME}( *, *{_NAME})* *\))?",
        "is neither a name nor a formula such as `gap(seat)`",
        _SPELLING,
    ),
]
Keep = Annotated[
    Text,
    _matching(
        rf"first|sum|last( [1-9]\d{{0,3}}| {_NAME})?",
        "can't be kept",
        "write first, last, last 3, last PARAM or sum",
    ),
]
Codes = Annotated[list[Code], BeforeValidator(_listed, json_schema_input_type=Any)]
Names = Annotated[list[Name], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
Number = Annotated[float, Field(allow_inf_nan=False)]


_EMPTY: dict[type, object] = {list: [], dict: {}}


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    def model_post_init(self, _: object) -> None:
        """Specs share their empty defaults, which nothing changes. Pydantic's copies fill a long pack."""
        values, given = vars(self), self.__pydantic_fields_set__
        for name, value in values.items():
            if not value and name not in given:
                values[name] = _EMPTY.get(type(value), value)


class Part(Spec):
    say: Code
    each: Codes = []
    when: Codes = []
    before: str = ""
    between: str = " "
    after: str = ""

    @model_validator(mode="before")
    @classmethod
    def _plain_text(cls, value: object) -> object:
        return value if isinstance(value, dict) else {"say": value}


Template = Annotated[
    list[Part], BeforeValidator(_parts, json_schema_input_type=str | Part | list[str | Part])
]
