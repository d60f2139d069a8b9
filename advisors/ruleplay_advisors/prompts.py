"""Puts a question to a model as text, and reads the answer out of what it says."""

import json
import re

from ruleplay.core.advice import Answer, Question
from ruleplay.core.advice.picks import MAX_REASON
from ruleplay.core.contract.game import Json
from ruleplay_advisors.client import object_schema, text_schema
from ruleplay_advisors.final_answer import after_thinking

_ONLY_A_NUMBER = re.compile(r"(?:pick:? ?)?(\d+)\.?", re.IGNORECASE)


def prompt_for(question: Question) -> str:
    """The pack's prompt, the candidates, and the form of the answer."""
    if question.reading_limit:
        form = 'one key: "reading", with your restatement, or "" if that wording can\'t say what it does'
        return f"{question.prompt}\n\nAnswer with only a JSON object that has {form}."
    lines = [question.prompt, "", "The moves that you may pick, each quoted as data:"]
    for number, candidate in enumerate(question.candidates, 1):
        lines.append(f"{number}. {json.dumps(candidate, ensure_ascii=False)}")
    numbers = f"a move's number, from 1 to {len(question.candidates)}"
    if question.draft_limit:
        keys = (
            f'two keys: "pick", with {numbers}, and "draft", with your own text of at most '
            f'{question.draft_limit} characters to play in its place, or "" to play your pick'
        )
    elif question.may_word_reason:
        keys = f'two keys: "pick", with {numbers}, and "reason", with one short sentence'
    else:
        keys = f'one key: "pick", with {numbers}'
    return "\n".join([*lines, "", f"Answer with only a JSON object that has {keys}."])


def schema_for(question: Question) -> Json:
    if question.reading_limit:
        return object_schema(reading=text_schema(question.reading_limit + 1))
    pick = {"type": "integer", "enum": list(range(1, len(question.candidates) + 1))}
    if question.draft_limit:
        # One over the limit, so that a draft which the server had to stop is too long, and is not played.
        return object_schema(pick=pick, draft=text_schema(question.draft_limit + 1))
    if question.may_word_reason:
        return object_schema(pick=pick, reason=text_schema(MAX_REASON))
    return object_schema(pick=pick)


def bare_pick(said: str) -> Json | None:
    """A number with nothing else is a pick too."""
    number = _ONLY_A_NUMBER.fullmatch(after_thinking(said))
    return {"pick": number[1]} if number else None


def answer_from(fields: Json, question: Question) -> Answer:
    draft, reason, reading = (
        text if isinstance(text := fields.get(name), str) else "" for name in ("draft", "reason", "reading")
    )
    return Answer(_position(fields.get("pick"), question.candidates), draft, reason, reading=reading)


def _position(pick: object, candidates: tuple[str, ...]) -> int | None:
    """A model names a move by its number or by its text."""
    wanted = str(pick).strip().casefold() if isinstance(pick, int | str) else None
    numbers = [str(number) for number in range(1, len(candidates) + 1)]
    for names in (numbers, [candidate.strip().casefold() for candidate in candidates]):
        if wanted in names:
            return names.index(wanted)
    return None
