"""Brings a cluster's questions back to this machine, so that the model's URL, key and cache stay here."""

from concurrent.futures import wait
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from threading import Event
from typing import Any
from uuid import uuid4

from ruleplay.core.advice import Advisor, Answer, Question
from ruleplay.core.contract.wire import decode_frame, encode_frame
from ruleplay.process.threads import in_background

BEAT_SECONDS, SILENCE_SECONDS = 2, 20
"""While the model thinks, a worker is told that the run is still alive."""


def _queue(name: str, client: Any = None) -> Any:
    from distributed import Queue

    return Queue(name, client)  # type: ignore[no-untyped-call]


@dataclass(frozen=True, slots=True)
class RelayedAdvisor:
    """What a worker is given in the advisor's place."""

    queue: str

    def __call__(self, question: Question) -> Answer:
        answers = _queue(ticket := uuid4().hex)
        try:
            _queue(self.queue).put(encode_frame({"ticket": ticket, "question": asdict(question)}))
            while not (answer := answers.get(timeout=SILENCE_SECONDS)):
                pass
        finally:
            answers.close()
        return Answer(**decode_frame(answer))


class Relay:
    def __init__(self, client: Any, advisor: Advisor) -> None:
        self.stand_in = RelayedAdvisor(uuid4().hex)
        self._client, self._advisor, self._closed = client, advisor, Event()
        self._questions = _queue(self.stand_in.queue, client)
        self._listening = in_background(self._listen)

    def close(self) -> None:
        self._closed.set()
        with suppress(Exception):
            self._questions.put("", timeout=BEAT_SECONDS)
        wait([self._listening], BEAT_SECONDS)

    def _listen(self) -> None:
        while asked := self._questions.get():
            in_background(partial(self._answer, **decode_frame(asked)))

    def _answer(self, ticket: str, question: dict[str, Any]) -> None:
        answers = _queue(ticket, self._client)
        asked = Question(candidates=tuple(question.pop("candidates")), **question)
        call = in_background(lambda: self._advisor(asked))
        while not wait([call], BEAT_SECONDS).done and not self._closed.is_set():
            answers.put("")
        answers.put(encode_frame(asdict(call.result(0))))
        answers.close()
