"""The parts of a chat completion, wherever a server puts them."""

import re
from dataclasses import dataclass
from typing import Any

_CUT_OFF = re.compile("length|max_|limit|context")
_FINISHED = re.compile("$|stop|eos|end|complete|finish")


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    thought: str
    """Its thinking, if the server set that apart."""
    finish: str
    declined: str
    """The model's own words, if it would not answer."""
    tokens_written: int | None

    @property
    def cut_off(self) -> bool:
        return bool(_CUT_OFF.search(self.finish))

    @property
    def finished(self) -> bool:
        """The model itself ended it."""
        return bool(_FINISHED.match(self.finish))


def completion_in(body: Any) -> Completion | None:
    match body:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            usage = found if isinstance(found := body.get("usage"), dict) else {}
        case _:
            return None
    return Completion(
        _text(message.get("content")),
        _text(message.get("reasoning_content") or message.get("reasoning")),
        _text(choice.get("finish_reason")).lower(),
        _text(message.get("refusal")),
        written if isinstance(written := usage.get("completion_tokens"), int) else None,
    )


def _text(content: Any) -> str:
    """Mistral's reasoning models give a list of chunks, some of which are thoughts."""
    if not isinstance(content, list):
        return content if isinstance(content, str) else ""
    chunks = (each for each in content if isinstance(each, dict) and each.get("type", "text") == "text")
    return "".join(
        text for chunk in chunks if isinstance(text := chunk.get("text"), str) and not chunk.get("thought")
    )
