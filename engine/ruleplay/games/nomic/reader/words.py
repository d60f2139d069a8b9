"""Prepares a proposal's words for the grammar: hyphens, list markers, line breaks and quotations."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from ruleplay.kit import Reader, UserError, Word

FILES = (
    *("nomic", "nomic_players", "nomic_amounts", "nomic_timing", "nomic_asides"),
    *("nomic_remarks", "nomic_harmless", "nomic_doubt", "nomic_implied", "nomic_words"),
)
ORDERS = ("payment", "adjustment", "other_order", "rule_change")
REMARKS = ("address", "comment", "reason", "purpose", "title")
EXACT = ("link", "aside", "setting", "assurance", "qualifier", "definition", *ORDERS)
"""What a sentence is made of, besides remarks. Of two readings that do equally well, the earlier wins."""
_KINDS = (
    *EXACT,
    *REMARKS,
    "slippery",
    "implied",
    "speech_duty",
    "rule_named",
    "stake",
    "figure",
    "drastic",
    "not_drastic",
)
_QUOTED = r'"((?:[^"\\]|\\.)+)"'
_BULLET, _SEAT = frozenset({"FILLER", "BULLET"}), frozenset({"SEAT_NUMBER"})


@lru_cache(maxsize=8)
def reader_for(phrases: str) -> Reader:
    own = "\n".join(map(_loosened, phrases.splitlines()))
    return Reader("ruleplay.games.nomic", FILES, _KINDS, own)


def _loosened(line: str) -> str:
    """A pack's phrase without its fillers, and with each word standing for its synonyms too."""
    classes_of = reader_for("").vocabulary.classes_of

    def loose(quoted: re.Match[str]) -> str:
        if " " in quoted[1]:
            return " ".join(re.sub(_QUOTED, loose, f'"{word}"') for word in quoted[1].split())
        classes = classes_of(quoted[1])
        synonyms = [
            name for name in ("EACH", "PLAYER", "POINT", "MOTION", "BE", "GAINING") if name in classes
        ]
        return "" if "FILLER" in classes else synonyms[0] if synonyms else quoted[0].lower()

    loosened = re.sub(_QUOTED, loose, line)
    if loosened.rstrip().endswith(":"):
        raise UserError(f'a phrase needs more than "the" and such small words: {line}')
    return loosened


def has(words: Sequence[Word], word_class: str) -> bool:
    return any(word_class in word.classes for word in words)


def seats_in(words: Sequence[Word]) -> tuple[int, ...]:
    """The seats that the words name, leaving out numbers that could be amounts."""
    sure = (word for word in words if "SEAT_NUMBER" in word.classes and "DIGITS" not in word.classes)
    return tuple(sorted({int(word.value) for word in sure}))


def words_of(text: str, reader: Reader) -> list[Word]:
    words = [_classed(word, text) for word in reader.vocabulary.words(text)]
    for place, (value, classes, start, end) in enumerate(words):
        if "SEAT_NUMBER" in classes and place and _names_a_seat(words, place):
            words[place] = Word(value, _SEAT, start, end)
    words = _with_swaps_whole(list(_with_bullets(words)), text)
    return list(_unwrapped(words)) if "\n" in text else words


def _names_a_seat(words: Sequence[Word], place: int) -> bool:
    """The 2 of "Player 2" is no amount, but that of "give each player 2 points" is."""
    before, counts_points = words[place - 1], has(words[place + 1 : place + 2], "POINT")
    if before.value == "[" or (not counts_points and _lists_seats(words, place)):
        return True
    return (
        "PLAYER" in before.classes
        and not (counts_points and before.value.islower())
        and not has(words[max(0, place - 2) : place - 1], "SINGLING")
    )


def _lists_seats(words: Sequence[Word], place: int) -> bool:
    """Whether this number is one of the two in "Seats 0 and 1"."""
    for first in (place, place - 2):
        listed = words[first : first + 3] if first > 0 and "SEVERAL" in words[first - 1].classes else ()
        if len(listed) == 3 and "JOINING" in listed[1].classes and listed[0].value != listed[2].value:
            return all("SEAT_NUMBER" in word.classes for word in listed[::2])
    return False


def _classed(word: Word, text: str) -> Word:
    value, classes, start, end = word
    if not value[0].isalnum() and (own := _of_a_mark(word, text)):
        return Word(value, frozenset(own), start, end)
    if "INFLECTED" in classes and not classes.isdisjoint(("FILLER", "OPENING", "EDGE")):
        # "Each turn starting now" says nothing of a turn's start.
        verbs = () if _before(word, text).endswith(("the", "at", "'s")) else ("OPENING", "EDGE")
        classes -= {"FILLER", *verbs}
    if not value.isascii():
        if "NUMERAL" in classes:
            classes = frozenset({"NUMERAL"})
        elif _before(word, text)[-1:].isdigit() and "QUOTE" not in classes:
            # A picture after a number could be another currency.
            classes -= {"FILLER"}
    # The game's own keys are read by their own rules.
    if "NAME" in classes and not classes.isdisjoint(("TALLY", "WINNING", "VICTORY_POINTS")):
        classes -= {"NAME"}
    return word if classes is word.classes else Word(value, classes, start, end)


def _before(word: Word, text: str) -> str:
    return text[max(0, word.start - 8) : word.start].rstrip().lower()


def _of_a_mark(word: Word, text: str) -> set[str] | None:
    """The only classes that a mark has, if the characters beside it decide them."""
    before, after = text[word.start - 1 : word.start], text[word.end : word.end + 1]
    if word.value in "-–—−":
        # The mark in "seat-1" and "2-3" joins, but that in "gains-3" could be a sign.
        names_one = re.search(r"(?i)(\d|seat|player|rule|turn)$", text[max(0, word.start - 6) : word.start])
        if (word.value == "-" and before.isalnum() and after.isalpha()) or (names_one and after.isdigit()):
            return {"HYPHEN", "FILLER"}
        is_a_sign = after.isdigit() and word.value != "—"
        return {"MINUS"} if is_a_sign else {"DASH", "BREAK"}
    if word.value == "." and after.islower():
        return {"OWNS", "FILLER"}
    # A lone "#" further on could mark a line of code as switched off.
    is_heading = word.value[0] == "#" and (len(word.value) > 1 or not word.start or after.isdigit())
    return {"FILLER"} if is_heading or (word.value == ">" and before in "\n") else None


def _with_bullets(words: Sequence[Word]) -> Iterator[Word]:
    """At the start of a line or a sentence, "-", "*", "2.", "b)" and "(c)" only mark an item of a list."""
    place, opens = 0, True
    while place < len(words):
        word = words[place]
        size = _marker_size(words[place : place + 4]) if opens else 0
        if size and place and "COLON" in words[place - 1].classes and word.value not in "(1a•":
            size = 0
        if size:
            is_a_sign = "DASH" in word.classes and has(words[place + 1 : place + 2], "DIGITS")
            yield Word(
                word.value, frozenset() if is_a_sign else _BULLET, word.start, words[place + size - 1].end
            )
        else:
            yield word
        ends = not word.classes.isdisjoint(("STOP", "SEMICOLON", "COLON"))
        opens = not size and (ends or (opens and "FILLER" in word.classes))
        place += size or 1


def _marker_size(words: Sequence[Word]) -> int:
    first, *rest = words
    if (
        "DASH" in first.classes
        or first.value == "•"
        or (first.value == "*" and rest[:1] > [] and rest[0].start > first.end)
    ):
        return 1
    if first.value.isalnum() and not _is_a_label(first):
        return 0
    marks = " ".join("n" if _is_a_label(word) else word.value for word in words[:-1])
    found = re.match(r"\( n \)|§ n( \.)?|n [.)]", marks)
    return len(found[0].split()) if found else 0


def _is_a_label(word: Word) -> bool:
    return word.value.isalnum() and (len(word.value) == 1 or "ROMAN" in word.classes)


def quotations(words: Sequence[Word], text: str) -> Iterator[tuple[int, int]]:
    """The places of each opening quotation mark, and of the mark that closes it."""
    opened = None
    for place, word in enumerate(words):
        if "QUOTE" not in word.classes:
            continue
        if opened is None:
            opened = None if text[word.start - 1 : word.start].isalnum() else place
        elif word.value == words[opened].value and not text[word.end : word.end + 1].isalnum():
            yield opened, place
            opened = None


def _with_swaps_whole(words: list[Word], text: str) -> list[Word]:
    """In `replace "old words" with "new words"`, each quotation becomes one word."""
    whole: list[tuple[int, int]] = []
    for old, new in pairwise(quotations(words, text)):
        between = [word for word in words[old[1] + 1 : new[0]] if word.value.isalnum()]
        if (
            0 < len(between) < 3
            and "SWAP_LINK" in between[-1].classes
            and not (whole and whole[-1][1] >= old[0])
        ):
            whole += [old, new]
    for first, last in reversed(whole):
        inside = text[words[first].end : words[last].start]
        words[first : last + 1] = [Word(inside, frozenset({"QUOTED"}), words[first].start, words[last].end)]
    return words


def _unwrapped(words: Sequence[Word]) -> Iterator[Word]:
    """Drops the line breaks that end no sentence: in a wrapped line, after a colon, or in a swap."""
    last: Word | None = None
    for place, word in enumerate(words):
        if word.value == "\n" and last and place + 1 < len(words):
            following = words[place + 1]
            wrapped = (
                following.value[:1].islower()
                and following.classes.isdisjoint({"BULLET", "PLAYER"})
                and following.start == word.end
                and last.value.isalnum()
            )
            carries_on = "COLON" in last.classes or last.value == "," or "OPEN_ENDED" in last.classes
            if (
                wrapped
                or carries_on
                or ("QUOTED" in last.classes and has(words[place : place + 8], "QUOTED"))
            ):
                continue
        yield word
        last = last if "FILLER" in word.classes else word
