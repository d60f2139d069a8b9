"""Decks of one card a line. Any file has lines, so this also tells a deck from what is not one."""

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise
from typing import NamedTuple

from ruleplay.games.cah.decks.rows import BLACK, WHITE, CardRow, colour_of, sample
from ruleplay.games.cah.reader.cards import read_black
from ruleplay.kit import UserError

SAMPLED = 2000
MOST_TITLE_LINES = 20
RULE = re.compile(r"[-=*~]{3,}")
BULLET = re.compile(r"([-*+•]|\d{1,5}[.)])\s+")
SURE_HEADING = re.compile(r"\[|#+\s")
# What a file is taken for, if more than this share of its lines have this look.
NOT_CARDS = (
    ("source code or data", 0.1, re.compile(
        r"""[{\[(]$|^[}\])]+[,;]?$|["'}\])][,;]$|^(//|/\*|```|<[?!])|^[\w.\[\]"']+ ?[+:]?= ?[^\s_]"""
        r"""|^(- )?"?[a-z][a-z_-]*"?:( |$)|^(def|class|import|from) [\w.]+(\(|:|$| import )|^\{.*\}$"""
    )),
    ("markup", 0.3, re.compile(r"^</?(?!(?:i|b|u|em|strong|br|blank)\b)[a-zA-Z][^<>]*>|\]\(\S+\)|^\|.*\|$")),
    ("a log", 0.5, re.compile(r"^\[?(\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d|(INFO|DEBUG|WARN|WARNING|ERROR)\b)")),
    ("a table with no header that names its columns", 0.6, re.compile(r"\S\t+\S|\||[^\s,][,;][^\s,]")),
)  # fmt: skip


class Line(NamedTuple):
    number: int
    text: str


def _lines(text: str) -> Iterator[Line]:
    """The lines that say something. In Markdown, a closing backslash carries a card on to the next."""
    lines = [*map(str.strip, text.split("\n")), ""]
    # On most lines, it only keeps the cards apart.
    if sum(line.endswith("\\") for line in lines) > sum(map(bool, lines)) / 3:
        lines = [line.removesuffix("\\").rstrip() for line in lines]
    carried: list[str] = []
    for number, line in enumerate(lines, start=1):
        if line.endswith("\\"):
            carried.append(line[:-1].rstrip())
            continue
        if (whole := " ".join([*carried, line]).strip()) and not RULE.fullmatch(whole):
            yield Line(number - len(carried), whole)
        carried = []


def _looks_black(text: str) -> bool:
    if "___" in text or text.endswith(("?", "？", "؟")):
        return True
    return not set("_＿[{<").isdisjoint(text) and bool(read_black(text[:1000]).slots)


def _named_colour(text: str) -> str:
    return colour_of(text) if 1 < len(text) < 80 and text[-1] not in ".?!" and not BULLET.match(text) else ""


def has_headings(text: str) -> bool:
    marked = re.findall(r"(?m)^[ \t]*(\[[^\n,;|\t]{1,30}\])[ \t]*$", text)
    return {BLACK, WHITE} <= set(map(colour_of, marked))


def _headings(lines: list[Line]) -> dict[int, str]:
    """Each heading's colour, by its place in `lines`. One that could be a card has to act as a heading."""
    named = {at: colour for at, line in enumerate(lines) if (colour := _named_colour(line.text))}
    sure = {at: colour for at, colour in named.items() if SURE_HEADING.match(lines[at].text)}
    settled = set(sure.values())
    headings: dict[int, str] = {}
    current = ""
    for at, colour in named.items():
        if at in sure or (colour not in settled and colour != current and _heads(lines, at, colour, current)):
            headings[at] = current = colour
    return headings if len(set(headings.values())) == 2 else sure or _opening(headings)


def _opening(headings: dict[int, str]) -> dict[int, str]:
    return {0: BLACK} if headings.get(0) == BLACK else {}


def _heads(lines: list[Line], at: int, colour: str, current: str) -> bool:
    """Whether cards of its colour follow a line, and, if it would be the first heading, none come before."""
    if not current and (at > MOST_TITLE_LINES or any(_looks_black(line.text) for line in lines[:at])):
        return False
    following = [_looks_black(line.text) for line in lines[at + 1 : at + 4]]
    if colour == WHITE:
        return not all(following)
    return any(following) if not current else following[:1] == [True] or sum(following) > 1


def _refuse_other_files(lines: list[Line], *, headed: bool) -> None:
    found = [
        (kind, share, [line for line in lines if look.search(line.text[:300])])
        for kind, share, look in NOT_CARDS[: 1 if headed else None]
    ]
    if not headed:
        run_on = [
            line
            for line, after in pairwise(lines)
            if len(line.text) > 55 and line.text[-1] not in ".?!_" and after.text[0].islower()
        ]
        found.append(("running prose", 0.2, run_on))
    for kind, share, matches in found:
        if len(matches) > max(2, share * len(lines)):
            raise UserError(
                f"it looks like {kind}, as at line {matches[0].number}, {sample(matches[0].text)}; "
                "a deck is JSON, CSV, or one card a line under `[black]` and `[white]`"
            )


def _typed_rows(lines: list[Line]) -> list[CardRow]:
    """The cards of a file whose lines each open with their colour, as `Q: Why?` does, below any title."""
    split = [(line.number, *line.text.partition(":")[::2]) for line in lines]
    rows = [
        CardRow(f"line {number}", colour_of(kind[:12]) if card else "", card) for number, kind, card in split
    ]
    cards = list(dropwhile(lambda row: not row.colour, rows))
    return cards if len(cards) > len(rows) / 2 and all(row.colour for row in cards) else []


def text_rows(text: str) -> Iterator[CardRow]:
    lines = list(_lines(text))
    if ":" in "".join(line.text for line in lines[-1:]) and (typed := _typed_rows(lines)):
        yield from typed
        return
    headings = _headings(lines)
    headed = len(set(headings.values())) == 2
    first = min(headings) if headed else 0
    cards = {
        at: line
        for at, line in enumerate(lines)
        if at >= first and at not in headings and not re.match(r"#+\s", line.text)
    }
    if not has_headings(text):
        _refuse_other_files(list(cards.values())[:SAMPLED], headed=headed)
    if sum(not line.text.startswith("#") for line in lines[:first]) > MOST_TITLE_LINES:
        raise UserError(f"the lines above line {lines[first].number} are under no heading; give them one")
    listed = sum(bool(BULLET.match(line.text)) for line in cards.values()) > 0.8 * len(cards)
    colour = ""
    for at, line in enumerate(lines):
        colour = headings.get(at, colour)
        if at in cards:
            card = line.text[bullet.end() :] if listed and (bullet := BULLET.match(line.text)) else line.text
            yield CardRow(
                f"line {line.number}", colour if headed else BLACK if _looks_black(card) else WHITE, card
            )
