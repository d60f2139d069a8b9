"""Reads a Rumor message with `grammars/rumor.lark`."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from ruleplay.core.errors import UserError
from ruleplay.games.rumor.clauses import ClauseParser
from ruleplay.games.rumor.passages import passages
from ruleplay.games.rumor.reader import Reader
from ruleplay.games.rumor.statements import Message, Statement
from ruleplay.games.rumor.words import Cutter

__all__ = ["Message", "Statement", "parse_case", "prepare", "read_message"]

# The server cuts messages at 240 characters. Whatever lies past this limit is left unread.
MOST_CHARACTERS = 2000
# What `ruleplay parse` assumes when it is given only a text.
DEFAULT_SPEAKER = "Widget"


@lru_cache(maxsize=8)
def prepare(phrases: str = "") -> ClauseParser:
    """Builds the parser, so that no move has to wait for it."""
    return ClauseParser(phrases)


def read_message(
    text: str, speaker: str, options: tuple[str, str], phrases: str = "", names: tuple[str, ...] = ()
) -> Message:
    """What `speaker` states. `options` are the answers A and B; `names` are any cogs beyond the usual ten."""
    if len(text) <= MOST_CHARACTERS:
        return _read(text, speaker, options, phrases, names)
    start = _read(f"{text[:MOST_CHARACTERS]}…", speaker, options, phrases, names)
    return Message(start.statements, (*start.unread, text[MOST_CHARACTERS:]))


@lru_cache(maxsize=1024)
def _read(text: str, speaker: str, options: tuple[str, str], phrases: str, names: tuple[str, ...]) -> Message:
    parser = prepare(phrases)
    further = sorted({name for name in (speaker, *names) if name.strip() and not parser.vocabulary.knows(name)})
    cut = _cutter(phrases, options, tuple(further)).cut(text)
    reader = Reader(text, cut, speaker)
    for passage in passages(parser, cut):
        reader.read(passage)
    return reader.message()


@lru_cache(maxsize=32)
def _cutter(phrases: str, options: tuple[str, str], names: tuple[str, ...]) -> Cutter:
    return Cutter(prepare(phrases).vocabulary, options, names)


def parse_case(case: dict[str, Any], phrases: str = "") -> dict[str, Any]:
    return asdict(read_message(case["text"], case["speaker"], tuple(case["options"]), phrases))
