"""Reads a proposal, clause by clause."""

from functools import lru_cache

from lark import Lark, LarkError, Tree

from ruleplay.core.errors import UserError
from ruleplay.core.game import Json
from ruleplay.core.grammar import build_parser
from ruleplay.games.nomic.reading import Effect, Reading


@lru_cache(maxsize=8)
def prepare(phrases: str = "") -> Lark:
    return build_parser("nomic", phrases)


@lru_cache(maxsize=4096)
def read_proposal(text: str, phrases: str = "") -> Reading:
    try:
        tree = prepare(phrases).parse(text.lower())
    except LarkError:
        return Reading(text, unread=(text,))
    effects, when = [], "now"
    for part in tree.children:
        assert isinstance(part, Tree)
        if part.data != "pay":
            when = str(part.data)
            continue
        who, sign, *amounts = part.children
        points = sum(int(a) for a in amounts if "d" not in a)
        dice, sides = next((map(int, a.split("d")) for a in amounts if "d" in a), (0, 0))
        signed = 1 if sign.data == "gain" else -1
        seat = int(who.children[0]) if who.children else None
        effects.append(Effect(when, str(who.data), signed * points, seat, signed * dice, sides, phrasing=when))
    return Reading(text, effects=tuple(effects), own_text=text)


def parse_case(case: Json, phrases: str = "") -> Json:
    if not isinstance(case.get("text"), str):
        raise UserError('a Nomic case needs "text"')
    return {"understood": read_proposal(case["text"], phrases).understood}
