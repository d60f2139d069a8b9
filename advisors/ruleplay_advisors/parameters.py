"""The optional parameters of a call, and how to do without one that a server refuses."""

from dataclasses import dataclass, replace
from typing import Self

from ruleplay.core.contract.game import Json
from ruleplay_advisors.refusals import Refusal

# Room for a reasoning model's thought. The clock usually ends a call long before this does.
DEFAULT_TOKENS = 8192
# Room for any answer, if the model does not think first.
MODEST_TOKENS = 1024
_SMALLER_LIMITS = (4096, 2048, MODEST_TOKENS, 256, 64)


@dataclass(frozen=True, slots=True)
class Parameters:
    tokens: int | None = None
    """The user's own limit, which is never changed or given up."""
    effort: str | None = None
    our_tokens: int = DEFAULT_TOKENS
    limit_name: str | None = "max_tokens"
    structured: bool = True
    names_stream: bool = True

    @property
    def limit(self) -> int | None:
        return (self.tokens or self.our_tokens) if self.limit_name else None

    @property
    def is_limit_ours(self) -> bool:
        return bool(self.limit_name) and not self.tokens

    @property
    def is_limit_as_wanted(self) -> bool:
        return self.limit == (self.tokens or DEFAULT_TOKENS)

    def fields(self, schema: Json) -> Json:
        # Some servers stream unless they are told not to.
        fields: Json = {"stream": False} if self.names_stream else {}
        if self.limit_name:
            fields[self.limit_name] = self.limit
        if self.effort:
            fields["reasoning_effort"] = self.effort
        if self.structured:
            form = {"name": "answer", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": form}
        return fields

    def eased(self, refusal: Refusal) -> Self | None:
        """The next to try at once, or none if the parameters are not the trouble."""
        if refusal.out_of_money or refusal.of_spent_tokens:
            return None
        if named := self._without_named(refusal):
            return named
        if refusal.of_the_limit:
            return self._lowered(*_SMALLER_LIMITS)
        if refusal.too_long or refusal.status == 402:
            # It may not be our limit's doing, so that gets one try.
            return self.modest()
        if not refusal.malformed:
            return None
        unlimited = replace(self, limit_name=None) if self.is_limit_ours else None
        if refusal.mentions(r"max_\w*tokens") and not refusal.mentions(r"\bstream\b"):
            return unlimited
        # It names nothing, so the likeliest goes first.
        if self.structured:
            return replace(self, structured=False)
        if self.effort:
            return replace(self, effort=None)
        return self.modest() or unlimited

    def modest(self) -> Self | None:
        return self._lowered(MODEST_TOKENS)

    def _lowered(self, *limits: int) -> Self | None:
        lower = [limit for limit in limits if limit < self.our_tokens]
        return replace(self, our_tokens=lower[0]) if lower and self.is_limit_ours else None

    def _without_named(self, refusal: Refusal) -> Self | None:
        if not (refusal.malformed or refusal.status in (404, 500, 501)):
            return None
        if self.structured and refusal.mentions(
            r"(?i)response.format|schema|structured.output|grammar|requested parameter"
        ):
            return replace(self, structured=False)
        if self.effort and refusal.mentions(r"(?i)reasoning|effort|think"):
            return replace(self, effort=None)
        if self.limit_name == "max_tokens" and refusal.mentions(r"(?i)\buse .?max_completion_tokens"):
            return replace(self, limit_name="max_completion_tokens")
        if self.names_stream and refusal.mentions(r"\bstream\b") and not refusal.mentions(r"max_\w*tokens"):
            return replace(self, names_stream=False) if refusal.malformed else None
        return None
