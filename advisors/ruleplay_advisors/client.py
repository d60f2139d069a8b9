"""Sends a prompt and a JSON schema to any server of chat completions, and gets an object or a reason."""

import re
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

from ruleplay.advising import LATE
from ruleplay.core.contract.game import Json
from ruleplay.live.secrets import HIDDEN, Secrets
from ruleplay.process.threads import in_background
from ruleplay_advisors.address import Address
from ruleplay_advisors.completions import Completion, completion_in
from ruleplay_advisors.endpoint import Endpoint, NoAnswerError
from ruleplay_advisors.final_answer import MAX_ANSWER_CHARACTERS, after_thinking, final_object
from ruleplay_advisors.parameters import DEFAULT_TOKENS, Parameters
from ruleplay_advisors.rate_limits import RateLimits
from ruleplay_advisors.refusals import Refusal, parsed, refusal_in

# Ollama itself gives a model five minutes to load.
LOADING_SECONDS = 300
WARM_UP = {"messages": [{"role": "user", "content": "Say OK."}], "max_tokens": 1, "stream": False}
MAX_REASON_CHARACTERS = 300
# llama.cpp silently ignores a whole schema that has a `maxLength` of about 2,000 or more.
_LONGEST_BOUNDED_TEXT = 1900
_WORD = re.compile(r"""[^\s'"`,:;()]+""")
_TELLING_RUN, _WORD_LIKE_KEY = 6, 12


@dataclass(frozen=True, slots=True)
class Reply:
    fields: Json | None = None
    """The final object, with its keys in lower case. Not every server holds it to the schema."""
    error: str = ""
    """Why there is none."""
    asked: str = ""
    """The prompt as it was sent, if it was."""
    said: str = ""
    whole: bool = False
    """`said` is a finished answer, whether or not it holds an object."""
    heard: bool = False
    """The prompt has had its hearing: to ask again at once would not help."""
    servers_doing: bool = False
    """The server filtered it or had no room for it, so it tells nothing about the model."""


class PromptRefusedError(NoAnswerError):
    """It is filtered, or too long."""


def object_schema(**properties: Json) -> Json:
    """The strict mode of OpenAI and Azure wants every key required, and no other allowed."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def text_schema(longest: int) -> Json:
    """A server that heeds this stops the text there, even in mid-word."""
    return {"type": "string"} | ({"maxLength": longest} if longest <= _LONGEST_BOUNDED_TEXT else {})


class ModelClient:
    """`url` is the base URL, which usually ends in `/v1`. No secret goes out in a prompt or comes back."""

    def __init__(
        self,
        url: str,
        model: str,
        key: str = "",
        *,
        tokens: int | None = None,
        effort: str | None = None,
        calls_a_minute: int | None = None,
        secrets: Secrets | None = None,
        warn: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._model, self._key, self._warn = model, key, warn
        self._address = Address(url)
        self._endpoint = Endpoint(self._address, key)
        self._parameters = Parameters(tokens, effort)
        self.limits = RateLimits(calls_a_minute)
        self.limits.ended = self._endpoint.unusable
        self._secrets = secrets or Secrets()
        self._secrets.add(key)
        self._warming: Future[str] | None = None

    def warm_up(self) -> Future[str]:
        """Have the server load the model, in a call that is waited out: Ollama stops if its caller leaves.

        The result is why the model will never be asked, if that came to light.
        """
        if not self._warming or self._warming.done():
            self._warming = in_background(self._load)
        return self._warming

    def ask(self, prompt: str, schema: Json, seconds: float) -> Reply:
        """`schema` is an `object_schema` whose keys are in lower case."""
        if cause := self.limits.barred():
            return Reply(error=cause)
        prompt = self._secrets.hide_in(prompt)
        try:
            return replace(
                self._read(self._body(prompt, schema, monotonic() + seconds), schema), asked=prompt
            )
        except NoAnswerError as error:
            # The server may have put an idle model away, and our leaving has just stopped it loading.
            if self._warming and str(error) == LATE:
                self.warm_up()
            refused = isinstance(error, PromptRefusedError)
            return Reply(error=str(error), asked=prompt, heard=refused, servers_doing=refused)

    def _load(self) -> str:
        with suppress(NoAnswerError):
            _, refusal = self._call(WARM_UP, monotonic() + LOADING_SECONDS)
            if not refusal:
                self.limits.answered()
            elif not refusal.malformed:
                self.limits.heed(refusal, self._explained(refusal))
        return self.limits.ended

    def _call(self, fields: Json, deadline: float) -> tuple[object, Refusal | None]:
        if cause := self.limits.take():
            raise NoAnswerError(cause)
        response = self._endpoint.post({"model": self._model, **fields}, deadline)
        return response.body, refusal_in(response.status, response.body, response.headers)

    def _body(self, prompt: str, schema: Json, deadline: float) -> object:
        """A call is made again only with fewer parameters or tokens, and those that work are kept."""
        messages, parameters = [{"role": "user", "content": prompt}], self._parameters
        while True:
            try:
                body, refusal = self._call({"messages": messages, **parameters.fields(schema)}, deadline)
            except NoAnswerError:
                # The next call need not spend its time on the limits that were refused.
                self._keep(replace(self._parameters, our_tokens=parameters.our_tokens))
                raise
            if not refusal:
                break
            if not (eased := parameters.eased(refusal)):
                if refusal.of_spent_tokens:
                    # A quota may count what we ask for, and not what we use.
                    self._keep(self._parameters.modest() or self._parameters)
                cause = self._explained(refusal)
                self.limits.heed(refusal, cause)
                if refusal.of_this_prompt and not self.limits.barred():
                    raise PromptRefusedError(cause)
                raise NoAnswerError(self.limits.barred() or cause)
            parameters = eased
            if refusal.mentions("response_format|reasoning_effort|max_completion_tokens"):
                # Kept at once, as the call that shows the rest to work may be too slow to wait for.
                self._keep(parameters)
        self._keep(parameters)
        self.limits.answered()
        return body

    def _keep(self, parameters: Parameters) -> None:
        if self._parameters.effort and not parameters.effort:
            self._warn(
                f"the model's server refuses --advisor-effort {self._parameters.effort}, so it is not sent"
            )
        self._parameters = parameters

    def _read(self, body: object, schema: Json) -> Reply:
        if not (completion := completion_in(body)):
            return Reply(error="the server's response is not a chat completion")
        text = completion.text.strip() and completion.text
        # LM Studio holds a reasoning model's thought to the schema, so that the thought is the whole answer.
        if not text and self._parameters.structured and isinstance(parsed(completion.thought), dict):
            text = completion.thought
        said = self._secrets.hide(text or completion.thought or completion.declined)[-MAX_ANSWER_CHARACTERS:]
        if completion.cut_off:
            # Whatever such an answer holds may be only a first thought.
            return replace(self._cut_off(completion), said=said)
        if not completion.finished:
            error = f"the server stopped the answer, with the reason `{self._quoted(completion.finish)}`"
            return Reply(error=error, said=said, heard="filter" in completion.finish, servers_doing=True)
        final = after_thinking(text)
        if completion.declined:
            error = f"the model declined: {self._quoted(completion.declined)}"
        elif len(final) > MAX_ANSWER_CHARACTERS:
            error = f"its answer is longer than {MAX_ANSWER_CHARACTERS} characters"
        elif not final:
            error = "its answer is empty, or holds only thinking"
        elif (fields := final_object(text, schema["properties"])) is None:
            keys = " or ".join(f"`{name}`" for name in schema["properties"])
            return Reply(
                error=f"its answer ends in no JSON object with {keys}", said=said, whole=True, heard=True
            )
        else:
            return Reply(self._secrets.hide_in(fields), said=said, whole=True, heard=True)
        return Reply(error=error, said=said, heard=bool(said))

    def _cut_off(self, completion: Completion) -> Reply:
        limit, written = self._parameters.limit, completion.tokens_written
        if not (limit and self._parameters.is_limit_as_wanted):
            # The server may have room again, or for another prompt.
            self._keep(replace(self._parameters, our_tokens=DEFAULT_TOKENS))
            place = f"at {f'{limit} tokens, ' if limit else ''}the most that the server allowed; "
        elif written and written < limit:
            place = "short of --advisor-tokens, by the server's own context or cap; raise that, or "
        else:
            error = (
                f"its answer was cut off at {limit} tokens or the end of its context; "
                "raise --advisor-tokens, or lower --advisor-effort"
            )
            return Reply(error=error, heard=True)
        error = f"its answer was cut off {place}lower --advisor-effort"
        return Reply(error=error, heard=True, servers_doing=True)

    def _explained(self, refusal: Refusal) -> str:
        hint = ""
        if refusal.out_of_money:
            hint = "the spending limit is reached"
        elif refusal.of_the_limit and self._parameters.tokens:
            hint = "try a lower --advisor-tokens"
        elif refusal.status == 401 and not refusal.category:
            hint = "check RULEPLAY_ADVISOR_KEY"
        elif refusal.of_the_path and not refusal.category:
            hint = self._secrets.hide(self._address.hint())
        elif 300 <= refusal.status < 400:
            target = refusal.headers.get("location", "").partition("?")[0]
            hint = f"it redirects to {self._quoted(target)}, and a redirect is never followed"
        elif not self._address.secure and refusal.mentions(r"HTTPS (?:port|server)"):
            hint = "try the URL with https://"
        reason = self._quoted(refusal.reason, about_the_key=refusal.status in (401, 403))
        head = (
            f"the model's server answered {'an error' if refusal.status < 300 else f'HTTP {refusal.status}'}"
        )
        return head + (f": {reason}" if reason else "") + (f" ({hint})" if hint else "")

    def _quoted(self, text: str, about_the_key: bool = False) -> str:
        """A server's words on one line. It may quote a part of the key, or mask only its middle."""
        text = " ".join(self._secrets.hide(text).split())
        if self._key and (about_the_key or len(self._key) >= _WORD_LIKE_KEY):
            text = _WORD.sub(self._without_key, text[: 2 * MAX_REASON_CHARACTERS])
        return text[:MAX_REASON_CHARACTERS]

    def _without_key(self, found: re.Match[str]) -> str:
        word, key = found[0].rstrip("."), self._key
        runs = (word[start : start + _TELLING_RUN] for start in range(len(word) - _TELLING_RUN + 1))
        masked = word.endswith(key[-4:]) and ("*" in word or ".." in word)
        return HIDDEN if word == key or masked or any(run in key for run in runs) else found[0]
