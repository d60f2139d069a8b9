"""An advisor whose answers are cached, so that a run gives the same games again."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic, sleep
from urllib.parse import urlsplit

from ruleplay.core.advice import Answer, Question
from ruleplay.core.contract.game import Json
from ruleplay.core.errors import UserError
from ruleplay.live.secrets import Secrets
from ruleplay_advisors.address import Address
from ruleplay_advisors.cache import ReplyCache
from ruleplay_advisors.chat import answer_in
from ruleplay_advisors.client import ModelClient, Reply
from ruleplay_advisors.prompts import prompt_for, schema_for

RETRY_SECONDS = (0.2, 1, 3)


@dataclass(frozen=True, slots=True)
class RepeatableAdvisor:
    """Plain data, for a worker on this machine. An answer that is `put_off` never reached the model.

    A question's `episode` must name its game. Were one answer shared by every game that opens alike,
    they would not be independent, and the intervals would be too narrow.
    """

    url: str
    model: str
    replies: ReplyCache
    find_key: Callable[[Secrets], str]
    """Each process finds the key for itself."""
    warn: Callable[[str], None]
    tokens: int | None = None
    effort: str | None = None

    def __call__(self, question: Question) -> Answer:
        client, server = _connected(self)
        prompt, schema = prompt_for(question), schema_for(question)
        asked = [server, self.model, self.tokens, self.effort, question.episode, prompt, schema]
        digest = hashlib.sha256(json.dumps(asked).encode()).hexdigest()
        try:
            if not (reply := self.replies.get(digest)):
                reply = _insist(client, prompt, schema, monotonic() + question.seconds)
                if not reply.heard:
                    return Answer(error=reply.error, asked=reply.asked, put_off=True)
                reply = self.replies.keep(digest, reply)
        except UserError as error:
            return Answer(error=str(error), put_off=True)
        return answer_in(reply, question)


@lru_cache(maxsize=8)
def _connected(advisor: RepeatableAdvisor) -> tuple[ModelClient, str]:
    """Its client, and a name for its server that stays the same when a key changes."""
    secrets = Secrets()
    secrets.add_url(advisor.url)
    client = ModelClient(
        advisor.url,
        advisor.model,
        advisor.find_key(secrets),
        tokens=advisor.tokens,
        effort=advisor.effort,
        secrets=secrets,
        warn=advisor.warn,
    )
    return client, secrets.hide(urlsplit(Address(advisor.url).chat)._replace(query="").geturl())


def _insist(client: ModelClient, prompt: str, schema: Json, deadline: float) -> Reply:
    """Waits out a rate limit, and tries again after a fault."""
    retries = iter(RETRY_SECONDS)
    while not (reply := client.ask(prompt, schema, deadline - monotonic())).heard:
        pause = client.limits.pause_left() or next(retries, None)
        if pause is None or monotonic() + pause >= deadline:
            break
        sleep(pause)
    return reply
