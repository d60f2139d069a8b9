"""Reads a Rumor message with `grammars/rumor.lark`."""

import re
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from lark import Lark, UnexpectedInput

from ruleplay.core.grammar import build_parser
from ruleplay.games.rumor.statements import Message, Statement

__all__ = ["Message", "Statement", "parse_case", "prepare", "read_message"]


@lru_cache(maxsize=8)
def prepare(phrases: str = "") -> Lark:
    return build_parser("rumor", phrases)


@lru_cache(maxsize=1024)
def read_message(
    text: str, speaker: str, options: tuple[str, str], phrases: str = "", names: tuple[str, ...] = ()
) -> Message:
    statements, unread = [], []
    for clause in filter(str.strip, re.split("[.,:]", text)):
        try:
            tree: Any = prepare(phrases).parse(clause.lower())
        except UnexpectedInput:
            unread.append(clause.strip())
            continue
        first, side = tree.children[0], tree.children[1].upper()
        if side not in options:
            unread.append(clause.strip())
        elif tree.data == "own_clue":
            statements.append(Statement("own_clue", speaker, side, first.data))
        else:
            statements.append(Statement("report", first.title(), side))
    return Message(tuple(statements), tuple(unread))


def parse_case(case: dict[str, Any], phrases: str = "") -> dict[str, Any]:
    return asdict(read_message(case["text"], case["speaker"], tuple(case["options"]), phrases))
