"""Reads the files in data/. The small ones are read at once, and the rest by the modules that use them."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml


class TagWords(NamedTuple):
    kind: str
    meaning: str
    phrase: str


def data_file(name: str) -> str:
    return (Path(__file__).with_name("data") / name).read_text(encoding="utf-8")


def _yaml(name: str, loader: str) -> dict[str, Any]:
    parsed: dict[str, Any] = yaml.load(data_file(name), getattr(yaml, f"C{loader}", getattr(yaml, loader)))
    return parsed


MEASURES = _yaml("measures.yaml", "SafeLoader")
_WORDS = _yaml("words.yaml", "BaseLoader")
LISTS = {name: frozenset(words.split()) for name, words in _WORDS.items() if isinstance(words, str)}
BLANK_CUES: dict[str, str] = {cue: kind for kind, cues in _WORDS["before_blank"].items() for cue in cues}
QUESTION_CUES: dict[str, str] = {cue: kind for kind, cues in _WORDS["question"].items() for cue in cues}
BLANK_KINDS = tuple(MEASURES["grammar_fit"])
TAGS = {
    name: TagWords(kind, *words)
    for kind, tags in _yaml("tags.yaml", "BaseLoader").items()
    for name, words in tags.items()
}
FORMS = tuple(name for name, tag in TAGS.items() if tag.kind == "form")
