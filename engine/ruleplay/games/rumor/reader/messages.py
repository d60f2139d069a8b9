"""Reads a Rumor message with `grammars/rumor.lark`."""

import re
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from ruleplay.games.rumor.model.deal import QUESTIONS
from ruleplay.games.rumor.protocol.frames import COGS, LETTERS, CogName
from ruleplay.games.rumor.reader.outlines import read_outline, stand_ins_for
from ruleplay.games.rumor.reader.sentences import Divider
from ruleplay.games.rumor.reader.statements import Message
from ruleplay.games.rumor.reader.words import Cutter
from ruleplay.kit import UserError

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


@lru_cache(maxsize=256)
def _read(text: str, speaker: str, options: tuple[str, str], phrases: str, names: tuple[str, ...]) -> Message:
    further = sorted({name for name in (speaker, *names) if name.strip() and name not in COGS})
    cutter = _cutter(phrases, options, tuple(further))
    values, classes, starts, ends = zip(*words, strict=True) if (words := cutter.cut(text)) else [()] * 4
    stand_ins = stand_ins_for([speaker, *filter(cutter.names_and_answers.__contains__, values), *options])
    # Which answer is A no longer matters once the letters are spelled out.
    one, other = sorted([stand_ins[answer] for answer in options])
    outline = tuple(map(stand_ins.get, values, values))
    reading = read_outline(prepare(phrases), stand_ins[speaker], (one, other), outline, classes)
    real = {stand_in: name for name, stand_in in stand_ins.items()}
    unread, unsure, filler = (
        tuple([range(starts[run[0]], ends[run[-1]]) for run in runs])
        for runs in (reading.unread, reading.unsure, reading.filler)
    )
    return Message(
        tuple([statement.renamed(real) for statement in reading.statements]),
        unread=tuple([text[place.start : place.stop] for place in unread]),
        unsure=tuple([text[place.start : place.stop].strip() for place in unsure]),
        mentions=frozenset(map(real.get, reading.mentions, reading.mentions)),
        unsure_at=unsure,
        unread_at=unread + filler,
    )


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
