"""An advisor on any server that speaks OpenAI's chat completions."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from ruleplay.advising import LATE
from ruleplay.core.advice import Answer, Question
from ruleplay.core.game import Json
from ruleplay.core.wire import MAX_FRAME_BYTES, decode_frame
from ruleplay.live.secrets import Secrets
from ruleplay_advisors.allowance import Allowance
from ruleplay_advisors.wording import answer_from, final_object, prompt_for

MAX_TOKENS = 1024
MAX_ANSWER_CHARACTERS = 20_000
_LOOPBACK = ("localhost", "127.0.0.1", "::1")

# OPENAI_LOG would have the client print each response's headers, in which a server may echo the key.
logging.getLogger("openai").setLevel(logging.WARNING)


class ChatAdvisor:
    """One call a question, with no retry. `url` is the base URL, which usually ends in `/v1`."""

    def __init__(
        self,
        url: str,
        model: str,
        key: str = "",
        *,
        calls_a_minute: int | None = None,
        secrets: Secrets | None = None,
    ) -> None:
        self._model, self._key = model, key
        self._allowance = Allowance(calls_a_minute)
        self._secrets = secrets or Secrets()
        self._secrets.add(key)
        self._max_tokens: int | openai.Omit = MAX_TOKENS
        address = urlsplit(url)
        self._client = openai.OpenAI(
            base_url=url.rstrip("/").removesuffix("/chat/completions"),
            api_key="unused",
            max_retries=0,
            http_client=httpx2.Client(
                follow_redirects=False,
                # The platform's way out is HTTPS_PROXY. It tunnels; a plain proxy would see the key.
                trust_env=address.scheme == "https" and address.hostname not in _LOOPBACK,
                event_hooks={"request": [self._set_headers], "response": [_bound]},
            ),
        )
        self._create = self._client.chat.completions.with_raw_response.create

    def __call__(self, question: Question) -> Answer:
        if refusal := self._allowance.take():
            return Answer(error=refusal)
        prompt = prompt_for(question)
        return replace(self._ask(prompt, question), asked=prompt)

    def _set_headers(self, request: httpx2.Request) -> None:
        """Replace them all: the client adds an organisation, a project and more from the environment."""
        headers = {
            "Host": request.url.netloc.decode(),
            "User-Agent": self._client.user_agent,
            "Accept": "application/json",
            "Content-Type": "application/json",
            "Content-Length": str(len(request.content)),
            # The client reads this one back, to hand over the response unparsed.
            "X-Stainless-Raw-Response": "true",
        }
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        request.headers = httpx2.Headers(headers)

    def _ask(self, prompt: str, question: Question) -> Answer:
        try:
            response = self._create(
                model=self._model,
                messages=[{"role": "user", "content": prompt}],
                max_tokens=self._max_tokens,
                timeout=question.seconds,
            )
        except openai.APIStatusError as error:
            return Answer(error=self._refused(error.response))
        except openai.APITimeoutError:
            return Answer(error=LATE)
        except openai.APIConnectionError:
            return Answer(error="the model's server can't be reached, or broke off")
        match self._body(response.http_response):
            case {"choices": [{"message": {"content": str(said)}} as choice, *_]}:
                answer = self._read(said, choice.get("finish_reason"), question)
                return replace(answer, said=said[:MAX_ANSWER_CHARACTERS])
        return Answer(error="the server's response is not a chat completion with a text")

    def _read(self, said: str, finish_reason: object, question: Question) -> Answer:
        # Whatever such an answer holds may be only a first thought.
        if finish_reason == "length" or len(said) > MAX_ANSWER_CHARACTERS:
            return Answer(error="its answer was too long, and was cut off")
        if (fields := final_object(said)) is None:
            return Answer(error="its answer holds no JSON object with a `pick` or a `draft`")
        return answer_from(self._secrets.hide_in(fields), question)

    def _body(self, response: httpx2.Response) -> Any:
        try:
            return self._secrets.hide_in(decode_frame(response.content))
        except ValueError:
            return {}

    def _refused(self, response: httpx2.Response) -> str:
        error, status = self._body(response).get("error"), response.status_code
        details: Json = error if isinstance(error, dict) else {"message": error}
        message = " ".join(str(details.get("message") or "").split())[:200]
        self._allowance.heed(status, response.headers, details.get("code"))
        if status == httpx2.codes.BAD_REQUEST and "max_tokens" in message:
            self._max_tokens = openai.omit
        if status in (httpx2.codes.UNAUTHORIZED, httpx2.codes.FORBIDDEN):
            # Its own message may quote a part of the key.
            message = "check RULEPLAY_ADVISOR_KEY, and that it may use this model"
        return f"the model's server answered HTTP {status}" + (f": {message}" if message else "")


class _BoundedBody(httpx2.SyncByteStream):
    """The client's timeout starts again with every byte, and it would read a body of any size."""

    def __init__(self, stream: httpx2.SyncByteStream, seconds: float) -> None:
        self._stream, self._deadline = stream, monotonic() + seconds

    def __iter__(self) -> Iterator[bytes]:
        size = 0
        for chunk in self._stream:
            if monotonic() > self._deadline:
                raise httpx2.ReadTimeout(LATE)
            yield chunk
            if (size := size + len(chunk)) > MAX_FRAME_BYTES:
                return

    def close(self) -> None:
        self._stream.close()


def _bound(response: httpx2.Response) -> None:
    assert isinstance(response.stream, httpx2.SyncByteStream)
    response.stream = _BoundedBody(response.stream, response.request.extensions["timeout"]["read"])
