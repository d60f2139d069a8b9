"""Reads a Rumor message with `grammars/rumor.lark`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from itertools import groupby
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from ruleplay.games.rumor.model.deal import QUESTIONS
from ruleplay.games.rumor.protocol.frames import COGS, LETTERS, CogName
from ruleplay.games.rumor.reader.interpretation import MessageReader
from ruleplay.games.rumor.reader.passages import Passage
from ruleplay.games.rumor.reader.sentences import Divider
from ruleplay.games.rumor.reader.statements import Message
from ruleplay.games.rumor.reader.words import NAME_OR_ANSWER, Cutter, classes_of
from ruleplay.kit import UserError, place_of

# The server cuts messages at 240 characters. Whatever lies past this limit is left unread.
MOST_CHARACTERS = 2000
EXAMPLE_CASE = '{"text": "My clue says DRY.", "speaker": "Bolt", "options": ["FLOODED", "DRY"]}'


class Case(BaseModel):
    text: str
    speaker: CogName = "Widget"
    options: tuple[CogName, CogName] | None = None
    names: Annotated[tuple[CogName, ...], Field(max_length=100)] = ()


@lru_cache(maxsize=8)
def prepare(phrases: str = "") -> Divider:
    """Builds the parser, so that no move has to wait for it."""
    return Divider(phrases)


def read_message(
    text: str, speaker: str, options: tuple[str, str], phrases: str = "", names: tuple[str, ...] = ()
) -> Message:
    """What `speaker` states. `options` are the answers A and B; `names` are any cogs beyond the usual ten."""
    if len(text) <= MOST_CHARACTERS:
        return _read(text, speaker, options, phrases, names)
    start = _read(f"{text[:MOST_CHARACTERS]}…", speaker, options, phrases, names)
    rest = text[MOST_CHARACTERS:]
    places = (*start.unsure_at, range(MOST_CHARACTERS, len(text)))
    return replace(start, unread=(*start.unread, rest), unsure=(*start.unsure, rest), unsure_at=places)


@lru_cache(maxsize=1024)
def _read(text: str, speaker: str, options: tuple[str, str], phrases: str, names: tuple[str, ...]) -> Message:
    divider = prepare(phrases)
    further = sorted({name for name in (speaker, *names) if name.strip() and name not in COGS})
    words = _cutter(phrases, options, tuple(further)).cut(text)
    reader = MessageReader(speaker, options)
    unread: list[range] = []
    # Later words may put a sentence in doubt, so each is judged at the end.
    sentences = []
    filler: list[range] = []
    for sentence in divider.reader.clauses(words):
        parts = divider.passages(sentence)
        if all(part.kind == "pause" for part in parts):
            filler.append(place_of(sentence))
        if not parts:
            continue
        first, idle = len(reader.entries), reader.read(sentence, parts)
        if idle:
            unread += [place_of(sentence[run[0].start : run[-1].end]) for run in _runs(parts, idle)]
        sentences.append((sentence, first, len(reader.entries), idle))
    made = reader.entries.statements(lambda: "OF_CLUES" in classes_of(words))
    is_sure = [bool(each and each.sure) for each in made]
    unsure = [
        place_of(sentence)
        for sentence, first, end, idle in sentences
        if not all(is_sure[first:end]) or (idle and any(part.classes & NAME_OR_ANSWER for part in idle))
    ]
    mentions = frozenset(word.value for word in words if not NAME_OR_ANSWER.isdisjoint(word.classes))
    return Message(
        tuple(filter(None, made)),
        unread=tuple(text[place.start : place.stop] for place in unread),
        unsure=tuple(text[place.start : place.stop].strip() for place in unsure),
        mentions=mentions,
        unsure_at=tuple(unsure),
        unread_at=(*unread, *filler),
    )


def _runs(parts: Sequence[Passage], chosen: Sequence[Passage]) -> Iterator[list[Passage]]:
    """The chosen parts, in runs that only pauses break."""
    clauses = (part for part in parts if part.kind != "pause")
    return (list(run) for is_chosen, run in groupby(clauses, chosen.__contains__) if is_chosen)


@lru_cache(maxsize=32)
def _cutter(phrases: str, options: tuple[str, str], names: tuple[str, ...]) -> Cutter:
    return Cutter(prepare(phrases).reader, options, names)


def parse_case(case: dict[str, Any], phrases: str = "") -> dict[str, Any]:
    """One case of `ruleplay parse rumor`."""
    try:
        given = Case.model_validate(case)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{first['loc'][0]}: {first['msg']}" if first["loc"] else first["msg"]
        raise UserError(f"bad Rumor case ({cause}); write it like {EXAMPLE_CASE}") from None
    options = given.options or _options_in(given.text)
    if options[0].lower() == options[1].lower():
        raise UserError(f"bad Rumor case (the two options are the same); write it like {EXAMPLE_CASE}")
    message = read_message(given.text, given.speaker, options, phrases, given.names)
    return {
        "speaker": given.speaker,
        "options": list(options),
        "statements": [asdict(statement) for statement in message.statements],
        "unread": list(message.unread),
        "unsure": list(message.unsure),
    }


def _options_in(text: str) -> tuple[str, str]:
    """The game's pair of answers that a text uses, preferably in capitals; or else just the letters."""
    for spelling in (text, text.upper()):
        words = set(re.findall(r"\w+", spelling))
        for _, first, second in QUESTIONS:
            if first in words or second in words:
                return first, second
    return LETTERS
