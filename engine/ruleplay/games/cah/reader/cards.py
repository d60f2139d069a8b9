"""Reads cards with grammars/cah.lark, and fills a black card's blanks as a reader would expect."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import cast
from unicodedata import normalize

from lark import Lark, Token

from ruleplay.games.cah.data_files import LISTS
from ruleplay.games.cah.reader.lexicon import WORD, is_function_word, is_gerund, look_up
from ruleplay.kit import build_parser

BLANK = "____"
NUMBERS = {"one": 1, "two": 2, "three": 3} | {str(number): number for number in range(10)}
CLOSERS = "\"'”’)®™©»」』）"
# The full stops of Latin, Chinese and Japanese, Devanagari, Urdu, Armenian, Ethiopic, Burmese and Khmer.
STOPS = ".。．｡।۔։።။។"
ENDS = STOPS + "!?…！？؟"
SENTENCE_START = re.compile(r"(^|(?<!\.\.)[.!?][\"”’)]* |[。！？] ?|[,:] (?=[\"“]))[\"“‘'(¿¡]*$")


@dataclass(frozen=True, slots=True)
class CardTemplate:
    """A black card: plain text around its blanks."""

    parts: tuple[str, ...]
    slots: tuple[int, ...]
    """For each blank, which card it takes."""
    noted_pick: int | None

    @property
    def pick(self) -> int:
        return self.noted_pick or max(self.slots, default=0) + 1

    def around(self, slot: int) -> tuple[str, str] | None:
        """The texts beside the first blank that takes this card, from 0."""
        at = self.slots.index(slot) if slot in self.slots else None
        return None if at is None else (self.parts[at], self.parts[at + 1])

    def __str__(self) -> str:
        return BLANK.join(self.parts)


@lru_cache(maxsize=8)
def parser(phrases: str) -> Lark:
    return build_parser("ruleplay.games.cah", "cah", phrases)


def _pieces(text: str, phrases: str) -> Iterator[tuple[str, str]]:
    """Each token's kind, and the plain text that it stands for."""
    emphasis = 0
    for token in cast(list[Token], parser(phrases).parse(text).children):
        plain = str(token)
        match token.type:
            case "TEXT":
                plain = html.unescape(plain)
            case "ESCAPED":
                plain = plain[1:]
            case "BLANK":
                plain = plain.replace("\\_", "_")
            case "STRESSED":
                plain = html.unescape(plain.strip("_"))
            case "BREAK":
                plain = " "
            case "TAG":
                plain = ""
            case "OPEN" | "CLOSE" if token.type == "OPEN" or emphasis:
                emphasis += 1 if token.type == "OPEN" else -1
                plain = ""
        yield token.type, plain


def read_white(text: str, phrases: str = "") -> str:
    """A white card without its markup."""
    return " ".join("".join(plain for _, plain in _pieces(text, phrases)).split())


def read_black(text: str, phrases: str = "") -> CardTemplate:
    parts: list[list[str]] = [[]]
    slots: list[int] = []
    pick = None
    for kind, plain in _pieces(text, phrases):
        if kind in ("BLANK", "AGAIN"):
            slots.append(slots[-1] + (kind == "BLANK") if slots else 0)
            parts.append([])
        elif kind == "NOTE":
            pick = _noted_pick(plain) or pick
        else:
            parts[-1].append(plain)
    texts = [re.sub(r"\s+", " ", "".join(part)) for part in parts]
    texts[0] = texts[0].lstrip()
    texts[-1] = texts[-1].rstrip()
    return CardTemplate(tuple(texts), tuple(slots), pick)


def _noted_pick(note: str) -> int | None:
    """The first number of a note that is not the number to draw. A note with none says to repeat one card."""
    words = re.findall(r"[a-z]+|\d", note.lower())
    numbers = [(verb, NUMBERS[word]) for verb, word in pairwise(words) if word in NUMBERS]
    return next((number for verb, number in numbers if verb != "draw"), None) if numbers else 1


def _without_stop(card: str) -> str:
    """A card less its closing full stop, unless that ends an ellipsis or an abbreviation."""
    body = card.rstrip(CLOSERS)
    if len(body) < 2 or body[-1] not in STOPS or body[-2] == body[-1]:
        return card
    last = body[:-1].rpartition(" ")[2]
    short = last.lower() in LISTS["abbreviations"] or re.fullmatch(r"([^\W\d_]{1,2}\.)+[^\W\d_]", last)
    if short and body[-1] == ".":
        return card
    return body[:-1] + card[len(body) :]


def _mid_sentence(card: str) -> str:
    """A card with its opening capital lowered, unless that is a name's, an acronym's, "I" or an outcry's."""
    first, second, *_ = [*WORD.findall(card)[:2], "", ""]
    exclaimed = card.endswith(("!", "?"))
    if not first or not card.startswith(first) or first[1:] != first[1:].lower() or exclaimed:
        return card
    if len(first) == 1 or first[:2] in ("I'", "I’"):
        ordinary = card.startswith("A ")
    elif is_function_word(first) or is_gerund(first):
        ordinary = True
    else:
        word = look_up(first)
        joint = ". " if first.lower() in LISTS["abbreviations"] else " "
        in_a_name = second[:1].isupper() and second != "I" and card.startswith(first + joint + second)
        ordinary = bool(word.part) and not word.name and not in_a_name
    return card[0].lower() + card[1:] if ordinary else card


@lru_cache(maxsize=4096)
def _in_a_blank(card: str) -> tuple[str, str]:
    """A card less its full stop: with its own capital, and as it reads in mid-sentence."""
    card = _without_stop(card)
    return card, _mid_sentence(card)


def _capitalised(card: str) -> str:
    first = card.partition(" ")[0]
    return card[0].upper() + card[1:] if first.islower() and len(card[0].upper()) == 1 else card


@lru_cache(maxsize=64)
def _opens_a_sentence(before: str) -> bool:
    abbreviated = before[-12:].rstrip(". ").rpartition(" ")[2].lower() in LISTS["abbreviations"]
    return bool(SENTENCE_START.search(before, max(0, len(before) - 12))) and not abbreviated


def _fitted(card: str, before: str, after: str) -> str:
    """A card and the text after it, with the case and the stops that its place calls for."""
    card, lowered = _in_a_blank(card)
    if _opens_a_sentence(before):
        card = _capitalised(card)
    elif not before[-1:].isalnum() and before[-1:] not in "#@":
        card = lowered
    end = card.rstrip('"”®™©»」』')[-1:]
    if end and end in ENDS:
        doubled = after[:1] in STOPS or normalize("NFKC", after[:1]) == normalize("NFKC", end)
        if doubled and not (after[:1] in STOPS and after[1:2] == after[:1]):
            after = after[1:]
    return card + after


def render(template: CardTemplate, cards: Sequence[str]) -> str:
    """The joke that plain white cards make. Spare cards follow it, and spare blanks use the cards again."""
    if not cards:
        return str(template)
    joke = template.parts[0]
    for slot, after in zip(template.slots, template.parts[1:], strict=True):
        joke += _fitted(cards[slot % len(cards)], joke, after)
    spare = cards[max(template.slots, default=-1) + 1 :]
    return " ".join(filter(None, [joke, *map(_capitalised, spare)]))
