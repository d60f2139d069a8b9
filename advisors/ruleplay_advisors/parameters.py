"""The optional parameters of a call, and how to do without one that a server refuses."""

from dataclasses import dataclass, replace
from typing import Self

from ruleplay.core.contract.game import Json
from ruleplay_advisors.refusals import Refusal

# Room for a reasoning model's thought. The clock usually ends a call long before this does.
DEFAULT_TOKENS = 8192


@dataclass(frozen=True, slots=True)
class Parameters:
    tokens: int | None = None
    """The user's own limit, which is never given up."""
    effort: str | None = None
    limit_name: str | None = "max_tokens"
    structured: bool = True

    @property
    def limit(self) -> int | None:
        return (self.tokens or DEFAULT_TOKENS) if self.limit_name else None

    def fields(self, schema: Json) -> Json:
        fields: Json = {self.limit_name: self.limit} if self.limit_name else {}
        if self.effort:
            fields["reasoning_effort"] = self.effort
        if self.structured:
            form = {"name": "answer", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": form}
        return fields

    def eased(self, refusal: Refusal) -> Self | None:
        """The next to try, or none if the parameters are not the trouble."""
        if not (refusal.malformed or refusal.status in (404, 500, 501)):
            return None
        if self.structured and refusal.mentions(
            r"(?i)response.format|schema|structured.output|grammar|requested parameters"
        ):
            return replace(self, structured=False)
        if self.effort and refusal.mentions(r"(?i)reasoning|effort|think"):
            return replace(self, effort=None)
        if not refusal.malformed:
            return None
        if self.limit_name == "max_tokens" and refusal.mentions(r"(?i)\buse .?max_completion_tokens"):
            return replace(self, limit_name="max_completion_tokens")
        may_lift = self.limit_name and not self.tokens
        if refusal.too_long or refusal.mentions(r"max_\w*tokens"):
            return replace(self, limit_name=None) if may_lift else None
        # It names nothing, so the likeliest goes first.
        if self.structured:
            return replace(self, structured=False)
        if self.effort:
            return replace(self, effort=None)
        return replace(self, limit_name=None) if may_lift else None
