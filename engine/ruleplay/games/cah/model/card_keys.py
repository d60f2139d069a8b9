"""How a table names a card."""

import re
from hashlib import sha256
from typing import Literal
from unicodedata import normalize

from ruleplay.games.cah.reader.cards import read_white

RatedBy = Literal["pack", "shipped", "estimate"]
SHORT_DIGEST = 6
"""Enough of a digest to tell the cards of one list from any other."""
_IGNORED = re.compile("[\"'`‘’‚“”„«»‹›「」*_\\\\™®©]")
_HTML = re.compile(r"<|&#?\w+;")


def card_key(text: str) -> str:
    """The same whatever its letter case, quotes, spacing, markup and final stop."""
    if ("<" in text or "&" in text) and _HTML.search(text):
        text = read_white(text)
    plain = normalize("NFKC", _IGNORED.sub("", text)).casefold()
    return " ".join(plain.split()).rstrip(".!。 ") or text.strip()


def digest(key: str) -> str:
    """Stands for a card whose words may not be shipped."""
    return sha256(key.encode(errors="replace")).hexdigest()[:12]
