"""Reads the final JSON object out of a chat completion, and never one that the model only thought of."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ruleplay.core.contract.game import Json
from ruleplay.core.contract.wire import decode_frame
from ruleplay_advisors.refusals import parsed

MAX_ANSWER_CHARACTERS = 20_000
_THOUGHT = "(?:think|thinking|thought|reasoning)"
_THOUGHT_START = re.compile(rf"<{_THOUGHT}>|\[{_THOUGHT}\]|<\|channel\|>analysis", re.IGNORECASE)
_THOUGHT_END = re.compile(rf"</{_THOUGHT}>|\[/{_THOUGHT}\]|<\|channel\|>final", re.IGNORECASE)
_OBJECT_START = re.compile(r"""\{\s*["']?\w+["']?\s*:""")
_find_end = json.JSONDecoder(strict=False).raw_decode


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    finish: str
    declined: str
    """The model's own words, if it would not answer."""

    @property
    def cut_off(self) -> bool:
        return self.finish in ("length", "model_length")


def completion_in(body: Any) -> Completion | None:
    match body:
        case {"choices": [dict(choice), *_]}:
            message = found if isinstance(found := choice.get("message"), dict) else {}
        case _:
            return None
    text = _text(message.get("content"))
    thought = _text(message.get("reasoning_content") or message.get("reasoning"))
    # LM Studio holds a reasoning model's thought to the schema, so that the thought is the whole answer.
    if not text.strip() and isinstance(parsed(thought), dict):
        text = thought
    return Completion(text, _text(choice.get("finish_reason")), _text(message.get("refusal")))


def _text(content: Any) -> str:
    """Mistral's reasoning models give a list of chunks, some of which are thoughts."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else ""
    chunks = (each for each in content if isinstance(each, dict) and each.get("type", "text") == "text")
    return "".join(text for chunk in chunks if isinstance(text := chunk.get("text"), str))


def after_thinking(said: str) -> str:
    # Some servers drop the opening tag, and a thought that never ends leaves no answer.
    return _THOUGHT_START.split(_THOUGHT_END.split(said)[-1])[0].strip()


def final_object(said: str, keys: Collection[str]) -> Json | None:
    """The last JSON object with one of these keys, outside any thinking; none if a broken one follows it."""
    final = after_thinking(said)
    found, end = None, 0
    for start in _OBJECT_START.finditer(final):
        if start.start() < end:
            continue
        try:
            end = _find_end(final, start.start())[1]
            fields = {name.lower(): value for name, value in decode_frame(final[start.start() : end]).items()}
        except (ValueError, RecursionError):
            found = None
        else:
            found = fields if fields.keys() & keys else found
    return found
