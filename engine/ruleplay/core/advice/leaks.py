"""Keeps what a pack tells its advisor out of the words that the advisor writes for the other players."""

import re
from collections.abc import Iterator, Sequence

RUN, TELLING_WORDS = 7, 4
_QUOTATION = re.compile(r'"(?:[^"\\]|\\.)*"')
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_FIGURE = re.compile(r"(\d+(?:\.\d+)?)( ?%| ?per ?cent)?")


def leak(text: str, prompt: str, candidates: Sequence[str], *, is_move: bool) -> str:
    """What the text gives away of the prompt's own words and figures, or "".

    The candidates are no secret, nor is what only a quotation holds. A move's whole numbers are its terms.
    """
    private = _QUOTATION.sub(" ", prompt)
    offered = " ".join(candidates)
    told, harmless = set(_runs(private)), set(_words(offered))
    if any(run in told and len(set(run) - harmless) >= TELLING_WORDS for run in _runs(text)):
        return "it copies its prompt"
    # A player could get every figure quoted by listing them, so a quotation excuses none.
    if _figures(text, is_move) & _figures(private, is_move) - _figures(offered, is_move):
        return "it gives away a figure from its prompt"
    return ""


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _runs(text: str) -> Iterator[tuple[str, ...]]:
    words = _words(text)
    return (tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1))


def _figures(text: str, is_move: bool) -> set[str]:
    """A lone digit is too common to give anything away: it is as often a seat or a count."""
    found = _FIGURE.findall(text.casefold())
    return {
        number for number, percent in found if percent or "." in number or (len(number) > 1 and not is_move)
    }
