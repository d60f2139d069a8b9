"""The plain forms in which a pack may write a value: cases, a text, a record, or a list gone through."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from ruleplay.core.loading.schema.values import (
    Code,
    Codes,
    Mistake,
    Name,
    Signature,
    Spec,
    Template,
    or_empty,
)
from ruleplay.core.loading.yaml_reader import Block, Items, Text, as_written

SUMMARIES = ("sum", "mean", "min", "max", "first", "last")
_WHOLE = ("value", "text", "cases", "record", "together")
_PER_ITEM = ("select", "count", "best", *SUMMARIES)
_TESTS = ("any", "all")
_PROSE = re.compile(r"[A-Z]\S* \w")


class Form(Spec):
    """A value. A bare expression is short for `value`."""

    about: str = Field(default="", description="What it means, which `why` shows beside it")
    value: Code | None = Field(default=None, description="An expression")
    text: Template = Field(default=[], description="These words, with any {expressions} filled in")
    cases: list["Case"] = Field(default=[], description="The first case whose `when` holds gives the value")
    record: dict[Name, "Form"] = Field(default={}, description="FIELD: VALUE")
    together: list["Form"] = Field(default=[], description="Lists to put end to end")
    from_: Codes = Field(default=[], alias="from", description="NAME in LIST: the items to go through")
    where: Codes = Field(default=[], description="Keep only the items for which all of these hold")
    distinct: Codes = Field(default=[], description="Of the items that agree on these, keep only the first")
    select: "Form | None" = Field(default=None, description="What to list in place of each item")
    key: Code | None = Field(default=None, description="Make a map from this to what is selected")
    count: bool = Field(default=False, description="Give the number of items")
    sum: "Form | None" = Field(default=None, description="Add this up over the items")
    mean: "Form | None" = Field(default=None, description="The average of this over the items")
    min: "Form | None" = Field(default=None, description="The least of this over the items")
    max: "Form | None" = Field(default=None, description="The most of this over the items")
    first: "Form | None" = Field(default=None, description="This, of the first item")
    last: "Form | None" = Field(default=None, description="This, of the last item")
    best: "Form | None" = Field(default=None, description="Give the item for which this is highest")
    any: Codes = Field(default=[], description="Whether one of these holds; with `from`, for some item")
    all: Codes = Field(default=[], description="Whether all of these hold; with `from`, for every item")
    written: Any = Field(default=None, exclude=True, repr=False)
    """The block that it was read from."""

    @model_validator(mode="before")
    @classmethod
    def _bare_expression(cls, given: object) -> object:
        if isinstance(given, Block) and (not given.inline or cls is Case or _is_form(given)):
            return {str(key): value for key, value in given.items()} | {"written": given}
        return {"value": _expression(given)}

    @model_validator(mode="after")
    def _one_meaning(self) -> Self:
        given = [
            key for key in (*_WHOLE, *_PER_ITEM, *_TESTS) if getattr(self, key) not in (None, False, [], {})
        ]
        if len(given) > 1:
            raise Mistake(f"this has both `{given[0]}` and `{given[1]}`", "keep one, or make it two lets")
        if self.from_ and given and given[0] in _WHOLE:
            raise Mistake(f"`{given[0]}` does not go with `from`", "put it under `select`, or under `sum`")
        needy = [key for key in ("where", "distinct", "key", *_PER_ITEM) if getattr(self, key)]
        if needy and not self.from_:
            raise Mistake(f"`{needy[0]}` needs a list to go through", "add `from: NAME in LIST`")
        if self.key and given not in ([], ["select"]):
            raise Mistake(f"`key` makes a map, and `{given[0]}` one value", "keep one of them")
        if [case for case in self.cases[:-1] if not case.when]:
            raise Mistake(
                "a case with no `when` hides the cases after it", "put it last, or give it a `when`"
            )
        return self

    @property
    def is_empty(self) -> bool:
        return not [key for key in ("from_", *_WHOLE, *_TESTS) if getattr(self, key)]

    def part(self, key: str) -> Text:
        """Where an error should point: at its expression, or else this key, or else its start."""
        if self.value is not None:
            return self.value
        return next((each for each in self.written if each == key), Text.at(key, self.written.span))


class Case(Form):
    when: Codes = Field(default=[], description="Leave it out of the last case, which is then the otherwise")


def _expression(given: object) -> object:
    if given is None:
        raise Mistake("a value is missing here", "write one after the colon, or remove the key")
    if isinstance(given, Items) and not given.inline:
        help = "put conditions under `all:` or `any:`, cases under `cases:`, and a list in [brackets]"
        raise Mistake("one value belongs here, not a list with dashes", help)
    return as_written(given)


def _is_form(block: Block) -> bool:
    """On one line, `{a: 1}` may also be an expression that makes a map."""
    keys = [key for key in block if not key.quoted]
    if "from" in keys or any(key == "about" and _PROSE.match(str(block[key])) for key in keys):
        return True
    others = [key for key in block if key != "about"]
    if len(others) != 1 or len(keys) < len(block):
        return bool(keys) and not others
    key, given = others[0], block[others[0]]
    if key in ("cases", "record", "together"):
        return isinstance(given, Block | Items)
    is_loop = re.search(rf"\bfor +{re.escape(key)} +in\b", str(as_written(block)))
    return key in ("value", "text", *_TESTS) and not is_loop


def _loop_lines(row: object) -> object:
    """`each` and `when` may be lists, which a value may not."""
    if not isinstance(row, Block):
        return row
    lines = dict(row)
    for key, given in row.items():
        is_list = isinstance(given, Items) and key in ("each", "when")
        if is_list and (not given.inline or all(re.match(r"\w+ in ", str(item)) for item in given)):
            lines[key] = block = Block({Text.at("all", key.span): given})
            block.span, block.inline = given.span, False
    return lines


Lets = Annotated[dict[Signature, Form], or_empty(dict), Field(description="NAME: VALUE")]
Writes = dict[Name, Annotated[dict[Name, Form], BeforeValidator(_loop_lines)]]
