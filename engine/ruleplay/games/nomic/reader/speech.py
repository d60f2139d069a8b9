"""Reads a debate speech: strictly for the vote that it announces, and warily for any that it hints at."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal

from ruleplay.core.reading.reader import LONGEST_CLAUSE
from ruleplay.kit import Reader, Stretch, Word

Option = Literal["aye", "nay"]
OPTIONS: tuple[Option, ...] = ("aye", "nay")
LONGEST_SPEECH = 4000
_PHRASES = {
    "nomic_speech": (
        *("plea", "proviso", *OPTIONS, "outcome", "condition"),
        *("reason", "hearsay", "other_time", "contrast", "pause"),
    ),
    "nomic_hints": ("nay", "neutral", "aye", "negation"),
}
_VOTE_WORD = re.compile(r"(?<![a-z])(aye|nay|yea)s?(?![a-z])|\bvote\W+(yes|no)\b", re.IGNORECASE)
_BEGIN, _END = (Word("", frozenset({name}), 0, 0) for name in ("BEGIN", "END"))


@cache
def _reader(grammar: str) -> Reader:
    return Reader("ruleplay.games.nomic", [grammar], _PHRASES[grammar])


def prepare_speeches() -> None:
    _reader("nomic_speech")


def _plain(text: str) -> str:
    """Accents and invisible characters must not hide a vote."""
    letters = unicodedata.normalize("NFKD", text)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


def _clauses(
    grammar: str, text: str, speaker: int | None = None
) -> Iterator[tuple[Sequence[Word], list[Stretch]]]:
    reader, names = _reader(grammar), {} if speaker is None else {f"seat {speaker}": ("I", "ME")}
    for words in reader.clauses(reader.vocabulary.words(_plain(text), names)):
        yield words, reader.search([_BEGIN, *words, _END], _PHRASES[grammar])


def announced_vote(text: str, speaker: int | None = None) -> Option | None:
    """The speaker's own vote on this proposal, if it is given with no condition and no other is."""
    return None if len(text) > LONGEST_SPEECH else _announced_vote(text, speaker)


@lru_cache(maxsize=256)
def _announced_vote(text: str, speaker: int | None) -> Option | None:
    votes: set[str] = set()
    for words, spans in _clauses("nomic_speech", text, speaker):
        kinds = [span.kind for span in spans]
        if "proviso" in kinds or len(words) + 2 > LONGEST_CLAUSE:
            return None
        for _, part in groupby(kinds, "reason".__eq__):
            votes.update(_pledged(list(part)))
    return next((option for option in OPTIONS if votes == {option}), None)


def _pledged(kinds: Sequence[str]) -> Iterator[str]:
    if "condition" in kinds:
        return
    is_remote = False
    for kind, following in zip(kinds, [*kinds[1:], ""], strict=True):
        if kind in OPTIONS and not is_remote and following != "other_time":
            yield kind
        is_remote = kind in ("hearsay", "other_time") or (is_remote and kind != "contrast")


def hinted_votes(text: str) -> frozenset[str]:
    """Every vote that the speech could be read as announcing or urging. When in doubt, both."""
    if len(text) > LONGEST_SPEECH:
        return frozenset(OPTIONS)
    bare = text.translate(str.maketrans("_\n", " ;", "*`~"))
    votes: set[str] = set(filter(None, [announced_vote(text)]))
    for words, spans in _clauses("nomic_hints", bare):
        kinds = [span.kind for span in spans]
        named = [kind for kind in kinds if kind in OPTIONS]
        # "Refuse to block it" turns a vote round as surely as "not" does.
        if (named and "negation" in kinds) or named.count("nay") > 1 or len(words) + 2 > LONGEST_CLAUSE:
            return frozenset(OPTIONS)
        votes.update(named)
        if "negation" in kinds and sum(word.value.isalpha() for word in words) < 3:
            votes.add("nay")
    return frozenset(votes)


def excerpt(text: str, most: float) -> str:
    """The start of a text on one line, of at most so many characters, to quote in a speech. It stops short
    of any vote, and is empty if no part is safe to quote."""
    limit = max(0, min(int(most), LONGEST_SPEECH))
    printed = "".join(each if each.isprintable() else " " for each in _plain(text[:LONGEST_SPEECH]))
    line = re.sub(r"^[\W_]+", "", " ".join(re.sub(r'["“”\\]', "'", printed).split()))
    end = vote.start() if (vote := _VOTE_WORD.search(line)) else len(line)
    if end < len(line) or end > limit:
        kept = line[: min(end, max(0, limit - 2))].rpartition(" ")[0]
        line = kept and f"{kept}..."
    is_safe = all(announced_vote(f'VOTE {option}. It says "{line}".') == option for option in OPTIONS)
    return line if is_safe else ""
