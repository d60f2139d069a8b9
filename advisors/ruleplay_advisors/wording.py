"""Puts a question to a model as text, and reads the answer out of what it says."""

import json
import re

from ruleplay.core.advice import Answer, Question
from ruleplay.core.game import Json
from ruleplay.core.wire import decode_frame

_THOUGHT = "(?:think|thinking|thought|reasoning)"
_THOUGHT_START = re.compile(rf"<{_THOUGHT}>|\[{_THOUGHT}\]", re.IGNORECASE)
_THOUGHT_END = re.compile(rf"</{_THOUGHT}>|\[/{_THOUGHT}\]", re.IGNORECASE)
_OBJECT_START = re.compile(r"""\{\s*["']?\w+["']?\s*:""")
_ONLY_A_NUMBER = re.compile(r"(?:pick:? ?)?(\d+)\.?", re.IGNORECASE)
_find_end = json.JSONDecoder(strict=False).raw_decode


def prompt_for(question: Question) -> str:
    """The pack's prompt, the candidates, and the form of the answer."""
    lines = [question.prompt, "", "The moves that you may pick, each quoted as data:"]
    for number, candidate in enumerate(question.candidates, 1):
        lines.append(f"{number}. {json.dumps(candidate, ensure_ascii=False)}")
    numbers = f"a move's number, from 1 to {len(question.candidates)}"
    if question.draft_limit:
        keys = (
            f'one key: either "draft", with your own text of at most {question.draft_limit} characters, '
            f'or "pick", with {numbers}'
        )
    elif question.may_word_reason:
        keys = f'two keys: "pick", with {numbers}, and "reason", with one short sentence'
    else:
        keys = f'one key: "pick", with {numbers}'
    return "\n".join([*lines, "", f"Answer with only a JSON object that has {keys}."])


def final_object(said: str) -> Json | None:
    """The last JSON object that picks or drafts, outside any thinking; none if a broken one follows it."""
    # Some servers drop the opening tag, and a thought that never ends leaves no answer.
    final = _THOUGHT_START.split(_THOUGHT_END.split(said)[-1])[0]
    if number := _ONLY_A_NUMBER.fullmatch(final.strip()):
        return {"pick": number[1]}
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
            found = fields if "pick" in fields or "draft" in fields else found
    return found


def answer_from(fields: Json, question: Question) -> Answer:
    draft, reason = (
        text if isinstance(text := fields.get(name), str) else "" for name in ("draft", "reason")
    )
    return Answer(_position(fields.get("pick"), question.candidates), draft, reason)


def _position(pick: object, candidates: tuple[str, ...]) -> int | None:
    """A model names a move by its number or by its text."""
    wanted = str(pick).strip().casefold() if isinstance(pick, int | str) else None
    numbers = [str(number) for number in range(1, len(candidates) + 1)]
    for names in (numbers, [candidate.strip().casefold() for candidate in candidates]):
        if wanted in names:
            return names.index(wanted)
    return None
