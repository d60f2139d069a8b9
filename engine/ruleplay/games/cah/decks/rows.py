"""What every layout of deck is read into, and the names that people give to colours and columns."""

import re
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

BLACK, WHITE = "black", "white"
COLOURS = {
    "black": BLACK, "b": BLACK, "prompt": BLACK, "question": BLACK, "q": BLACK, "call": BLACK,
    "white": WHITE, "w": WHITE, "response": WHITE, "answer": WHITE, "a": WHITE,
}  # fmt: skip
# Where a card has two names for one field, the earlier here is meant.
FIELDS = {
    "type": "colour", "color": "colour", "colour": "colour", "kind": "colour",
    "text": "text", "content": "text", "card": "text",
    "pick": "pick", "num answer": "pick", "num response": "pick", "special": "pick",
}  # fmt: skip
NOTE = re.compile(r"(?<=\S)(\s*[(\n]|\s+\[|\s[-–—]\s|:\s).*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class CardRow:
    place: str
    colour: str
    text: str
    pick: object = None


@lru_cache(maxsize=1024)
def label(name: str) -> str:
    """A name less its note, case, marks, plural and the word "card": `Black Cards (80):` is `black`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", NOTE.sub("", normalize("NFKC", name.strip()[:80])))
    words = [word.removesuffix("s") for word in re.findall(r"[^\W_]+", spaced.lower())]
    return " ".join(filter(None, (word.removeprefix("card").removesuffix("card") for word in words))) or (
        "card" if words else ""
    )


def colour_of(name: str) -> str:
    """The colour that a name stands for, or "". `Black / Prompt` says it twice."""
    colours = {COLOURS.get(word, "") for word in label(name).removesuffix(" text").split()}
    return colours.pop() if len(colours) == 1 else ""


def fields_among(names: list[str]) -> dict[str, int]:
    """Which of these names is a card's `colour`, its `text` and its `pick`."""
    labels = list(map(label, names))
    return {field: labels.index(name) for name, field in reversed(FIELDS.items()) if name in labels}


def sample(text: str) -> str:
    """Enough of a text to find it by, safe to print."""
    return repr(text if len(text) <= 50 else text[:50] + "…")
