"""Reads a log of format 1 into today's records. No other module knows what that format lacks."""

from functools import cache, cached_property
from typing import Annotated, ClassVar, Self

from pydantic import BaseModel, Field, TypeAdapter, model_validator

from ruleplay.core.audit.log import records
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import check_limits
from ruleplay.core.loading.merging import merge
from ruleplay.core.loading.validation import read_spec
from ruleplay.core.pack.rule_list import Outline, outline_of
from ruleplay.core.rules.plans import ADVISOR_TEMPLATE

_HELD = ("decision", "choice", "rule", "source", "fired", "vetoes", "sent", "error", "advisor")


class _Pack(records.PackRecord, defer_build=True):
    @cached_property
    def outline(self) -> Outline:
        """From the pack's text, which need not compile."""
        try:
            check_limits(self.source)
            return outline_of(merge([read_spec(file.name, file.text, []) for file in self.source.files], []))
        except UserError:
            return {}


class _Episode(records.EpisodeRecord, defer_build=True):
    episode: int = 0


class _AdvisorCredited(BaseModel, defer_build=True):
    """Format 1 gave an advisor's move to the rule that scored it highest."""

    @model_validator(mode="after")
    def _credit_the_advisor(self) -> Self:
        if vars(self)["source"] == "advisor":
            vars(self)["rule"] = ADVISOR_TEMPLATE
        return self


class _Headline(_AdvisorCredited, records.Headline):
    pass


class _Decision(_AdvisorCredited, records.DecisionRecord):
    is_bare: ClassVar[bool] = True

    def differences(self, again: records.DecisionRecord) -> list[str]:
        if again.advisor:
            again = again.model_copy(update={"advisor": again.advisor.model_copy(update={"reason": ""})})
        return [name for name in _HELD if getattr(self, name) != getattr(again, name)]


_Record = _Pack | _Episode | _Decision | records.OtherRecord


@cache
def _adapter() -> TypeAdapter[records.Record]:
    return TypeAdapter(Annotated[_Record, Field(discriminator="type")])


class Format1(records.Format):
    """For one log, as it numbers the episodes."""

    headline, is_bare = _Headline, True

    def __init__(self) -> None:
        self.adapter = _adapter()
        self._episodes: dict[int, int] = {}
        """By line, since a later pass may start anywhere."""
        self._latest, self._seated = 0, set[int]()

    def record(self, line: bytes, number: int) -> records.Record:
        record = super().record(line, number)
        if type(record) is _Episode:
            if number not in self._episodes:
                if record.seat in self._seated or not self._seated:
                    self._latest, self._seated = self._latest + 1, set()
                self._seated.add(record.seat)
                self._episodes[number] = self._latest
            record.episode = self._episodes[number]
        return record
