"""The judge is a model, and may write the state and the rules in other shapes. These read the plain ones."""

import math
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from ruleplay.games.nomic.model.effects import SEATS, key_name
from ruleplay.games.nomic.model.evaluation import KeyName

MOST_POINTS = 10**15
_MOST_KEYS = 100
_NOT_ADDED = ("seat", "points", "score", "victory_points")
_LABELLED = re.compile(r"[a-zA-Z_ #-]{0,10}([0-9]{1,9})")
_NUMBERED_TEXT = re.compile(r"(?:rule )?([0-9]{1,9})[.:)] (.*)", re.IGNORECASE | re.DOTALL)


def label_number(label: object) -> int | None:
    """301, "301", "R301" and "Rule 301" are one rule, and 0, "0" and "seat_0" one seat."""
    if isinstance(label, str):
        return int(match[1]) if (match := _LABELLED.fullmatch(label.strip())) else None
    number = whole(label, math.floor)
    return number if number == label else None


def whole(amount: Any, rounded: Callable[[float], int]) -> int | None:
    try:
        number = rounded(float(amount))
    except (TypeError, ValueError, OverflowError):
        return None
    return number if abs(number) <= MOST_POINTS and not isinstance(amount, bool) else None


def _labelled(players: object) -> list[tuple[object, Any]]:
    if isinstance(players, dict):
        return list(players.items())
    return list(enumerate(players)) if isinstance(players, list) else []


def other_keys(players: object, common: object) -> list[tuple[KeyName, int]]:
    """The numbers that passed rules have added to the state, also as the reader spells their names."""
    owners = [
        (label_number(each.get("seat", label)), each)
        for label, each in _labelled(players)
        if isinstance(each, dict)
    ]
    owners = [(seat, each) for seat, each in owners if seat in SEATS]
    return [
        ((spelling, seat), number)
        for seat, keys in ([(None, common)] if isinstance(common, dict) else []) + owners
        for name, value in islice(keys.items(), _MOST_KEYS)
        if name not in _NOT_ADDED and (number := whole(value, math.floor)) is not None
        for spelling in dict.fromkeys((str(name), key_name(str(name))))
    ]


def points_by_seat(players: object) -> tuple[list[int | None], bool]:
    """Each seat's points, rounded down, and whether the players are just our three, all read."""
    pairs = _labelled(players)
    points: dict[int | None, int | None] = {}
    for label, player in pairs:
        fields = player if isinstance(player, dict) else {"points": player}
        amount = fields.get("points", fields.get("score"))
        points[label_number(fields.get("seat", label))] = whole(amount, math.floor)
    if len(points) < len(pairs) or (0 not in points and len(SEATS) in points):
        # Two players have one seat, or they may be counted from 1.
        points = {}
    read = [points.get(seat) for seat in SEATS]
    return read, len(pairs) == len(SEATS) and None not in read


def listed_rules(rules: object) -> list[dict[str, Any]]:
    """Rules as a list of objects, from a map by id or from texts that start with their number."""
    if isinstance(rules, dict):
        return [
            {"id": label, **rule} if isinstance(rule, dict) else {"id": label, "text": rule}
            for label, rule in rules.items()
        ]
    if isinstance(rules, list):
        return [rule if isinstance(rule, dict) else _numbered(rule) for rule in rules]
    return [] if rules is None else [{}]


def _numbered(text: object) -> dict[str, Any]:
    match = _NUMBERED_TEXT.fullmatch(text) if isinstance(text, str) else None
    return {"id": match[1], "text": match[2]} if match else {}
