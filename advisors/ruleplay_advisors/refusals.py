"""Finds a server's reason for giving no answer, wherever its response holds it, and tells its kind."""

import html
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ruleplay.core.contract.wire import decode_frame

_MAX_SEARCHED = 4000
_PAGE = re.compile(r"\s*<(?:!doctype|html|head)", re.IGNORECASE)
_TITLE = re.compile(r"<title>([^<]*)", re.IGNORECASE)
_MODERATED = re.compile(r"flagged|moderation|guardrail|content.(?:filter|management|policy)", re.IGNORECASE)
_TOO_LONG = re.compile(r"context.(?:length|size|window|limit)|(?:prompt|input) is too long", re.IGNORECASE)
_QUOTA = re.compile(r"tokens?.(?:per|a).(?:min|hour|day)|\bTP[MHD]\b|quota|rate.?limit|balance|credit", re.I)
_LIMIT = re.compile(
    r"max\w*[ _]tokens|(?:output|completion|new).tokens|num_predict|requested\W+(?:up to |tokens \()?\d", re.I
)
_SIZE = re.compile(r"\d\d|too (?:large|big|high|many)|exceed|fewer|lower|less|reduce|range|afford", re.I)
_ASK_FOR_LESS = re.compile(r"too large|reduce|max_\w*tokens", re.IGNORECASE)
# The platform's other categories are each about one call, whatever their status.
_FINAL_CATEGORIES = ("spend_limit", "model_denied")
_ABOUT_A_MODEL = re.compile(r"(?<!/)\b(?:model|deployment|no endpoints)", re.IGNORECASE)
_NO_MODEL = re.compile(
    r"(?:invalid|not a valid|unknown|no) models?\b|model_not_found|DeploymentNotFound"
    r"|\bmodel (?:\S+ )?(?:not found|does not exist)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Refusal:
    status: int
    """The HTTP status, or the one in the body of a 200."""
    reason: str = ""
    labels: str = ""
    """The body's code, type and parameter."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Their names are in lower case."""
    category: str = ""
    """The platform's name for the error."""

    def mentions(self, pattern: str | re.Pattern[str]) -> bool:
        return bool(re.search(pattern, f"{self.reason[:_MAX_SEARCHED]} {self.labels}"))

    @property
    def malformed(self) -> bool:
        """The server dislikes the call's parameters, though it may not say which."""
        if self.category == "routing_parameters":
            return True
        return self.status in (400, 422) and not (self.mentions(_MODERATED) or self.mentions(_NO_MODEL))

    @property
    def too_long(self) -> bool:
        return self.status == 413 or self.mentions(_TOO_LONG)

    @property
    def of_the_limit(self) -> bool:
        """The tokens that were asked for are over a cap, the context, a quota or a balance."""
        named = self.mentions(_LIMIT) and bool(_SIZE.search(self.reason[:_MAX_SEARCHED]))
        return named or (
            self.mentions(_QUOTA) and (self.status == 413 or self.mentions("(?i)tokens|TP[MHD]"))
        )

    @property
    def of_spent_tokens(self) -> bool:
        """Earlier calls have used up a quota of tokens, and the server wants a pause."""
        waits = "retry-after" in self.headers or self.mentions(r"(?i)\bused\b")
        return self.status == 429 and waits and self.of_the_limit and not self.mentions(_ASK_FOR_LESS)

    @property
    def of_this_prompt(self) -> bool:
        if self.status == 429 or self.status >= 500 or self.mentions(_QUOTA):
            return False
        return self.too_long or self.mentions(_MODERATED)

    @property
    def of_the_path(self) -> bool:
        return self.status in (404, 405) and not self.mentions(_ABOUT_A_MODEL)

    @property
    def out_of_money(self) -> bool:
        return self.category == "spend_limit" or self.mentions("insufficient_quota")

    @property
    def passing(self) -> bool:
        """Another prompt, or a later call, may well be answered."""
        # The platform's `false` says only that this one call should not be repeated.
        retryable = self.headers.get("x-softmax-llm-retryable", "").lower()
        marked = self.category or retryable == "true" or (retryable and self.malformed)
        return bool(marked) or self.of_this_prompt or "retry-after" in self.headers

    @property
    def final(self) -> bool:
        """Every later call would meet the same."""
        if self.out_of_money or self.category in _FINAL_CATEGORIES:
            return True
        if self.passing:
            return False
        if self.status in (400, 422):
            return self.mentions(_NO_MODEL)
        return 300 <= self.status < 400 or self.status in (401, 402, 403, 404, 405, 410)


def parsed(text: str) -> Any:
    """The JSON value, held to a frame's limits, or else the text itself."""
    with suppress(ValueError):
        return decode_frame(f'{{"body":{text}}}')["body"]
    return text


def refusal_in(status: int, body: Any, headers: Mapping[str, str]) -> Refusal | None:
    """None if the response reports no failure. OpenRouter and LM Studio report some with a 200."""
    succeeded = 200 <= status < 300
    if isinstance(body, str) and _PAGE.match(body):
        title = f" ({html.unescape(found[1])})" if (found := _TITLE.search(body)) else ""
        return Refusal(
            404 if succeeded else status, f"a web page{title}", "", headers, _category(body, headers)
        )
    match body:
        case {"choices": [{"error": error}, *_]} if error:
            pass
        case {"error": error} | [{"error": error}, *_] if error:
            pass
        case {"choices": _} if succeeded:
            return None
        case _ if succeeded and not (isinstance(body, dict) and _words(body)):
            return None
        case _:
            error = body
    details = error if isinstance(error, dict) else {}
    labels = " ".join(str(details[name]) for name in ("code", "type", "param") if details.get(name))
    reason = _words(error) or _words(body) or labels
    if succeeded and re.fullmatch(r"[45]\d\d", code := str(details.get("code"))):
        status = int(code)
    elif succeeded and reason.startswith("Unexpected endpoint"):
        status = 404
    return Refusal(status, reason, labels[:_MAX_SEARCHED], headers, _category(body, headers))


def _category(body: Any, headers: Mapping[str, str]) -> str:
    match body:
        case {"softmax_error": {"category": str(category)}}:
            return category
    return headers.get("x-softmax-llm-error-category", "")


def _words(value: Any, depth: int = 0) -> str:
    """Gateways nest one server's error in another's, as an object or as JSON in a text."""
    if depth > 10:
        return ""
    match value:
        case str() if isinstance(inner := parsed(value), dict | list):
            return _words(inner, depth + 1)
        case str():
            return value.strip()
        case {"loc": [*place], "msg": str(message)}:
            return f"{'.'.join(map(str, place))}: {message}"
        case dict():
            inside = [value.get(name) for name in ("error", "errors", "message", "detail", "metadata", "raw")]
        case list():
            inside = value[:10]
        case _:
            return ""
    return ": ".join(dict.fromkeys(filter(None, (_words(each, depth + 1) for each in inside))))
