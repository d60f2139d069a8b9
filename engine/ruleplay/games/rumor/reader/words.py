"""Cuts a message into words, and marks its names, its answers, their short forms and what it quotes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ruleplay.games.rumor.protocol.frames import COGS, LETTERS
from ruleplay.kit import Reader, Word

SPELLINGS = ("legend", "ordinary", "set_off", "capital_letter", "small_letter")
"""The rules that tell an answer from another word."""
_END = Word("", frozenset({"PAUSE"}), 0, 0)
_NAME, _ANSWER = frozenset({"COG"}), frozenset({"SIDE"})
NAME_OR_ANSWER = _NAME | _ANSWER
_LETTER = _ANSWER | {"LETTER"}
_SHORTEST_NAME = 3
_LONGEST_SHORT_FORM = 4


def classes_of(words: Iterable[Word]) -> frozenset[str]:
    return frozenset().union(*{word.classes for word in words})


class Cutter:
    """The grammar's words, with one question's answers and any further names."""

    def __init__(self, reader: Reader, options: tuple[str, str], names: tuple[str, ...]) -> None:
        self._reader, self._options = reader, options
        self._names = {name.lower(): name for name in (*COGS, *names)}
        self.names_and_answers = frozenset([*self._names.values(), *options])
        self._answers = {each.lower(): each for each in options}
        self._letters = dict(zip(map(str.lower, LETTERS), options, strict=True))
        # The grammar would cut these in two.
        self._whole = [each for each in (*options, *names) if not each.isalpha()]
        self._meaning = lru_cache(maxsize=4096)(self._new_meaning)

    def cut(self, text: str) -> list[Word]:
        found = self._reader.vocabulary.matches(text, self._whole)
        words = [tuple.__new__(Word, self._meaning(each[0]) + each.span()) for each in found]
        if len(words) > 1 and "CUT" in words[-1].classes and _may_be_cut_off(words[-2], text):
            words[-2] = words[-2]._replace(classes=frozenset())
        present = classes_of(words)
        if "QUOTE" in present:
            words = _unquoted(words, text)
        if "SHORT" in present:
            self._expand_short_forms(words, text)
        if "DOUBTFUL" in present:
            self._settle_doubtful(words, text)
        return words

    def _new_meaning(self, written: str) -> tuple[str, frozenset[str]]:
        """A name or an answer as the game spells it, and the word's classes."""
        lower = written.lower()
        if name := self._names.get(lower):
            return name, _NAME
        if (answer := self._answers.get(lower)) and written in (answer, written.upper()):
            return answer, _ANSWER
        if written.isupper() and (answer := self._letters.get(lower)):
            return answer, _LETTER | ({"DOUBTFUL"} if "ARTICLE" in self._ordinary(lower) else set())
        if answer := answer or self._letters.get(lower):
            return answer, (_LETTER if len(lower) == 1 else _ANSWER) | {"DOUBTFUL"}
        classes = self._ordinary(written)
        is_unknown = classes <= {"PLAIN", "LOOSE"}
        may_be_a_name = is_unknown and len(lower) >= _SHORTEST_NAME and not written.islower()
        if may_be_a_name and (name := _only_one_starting(self._names.values(), lower)):
            return name, _NAME
        is_initials = is_unknown and written.isupper() and len(written) <= _LONGEST_SHORT_FORM
        return written, classes | {"SHORT"} if is_initials else classes

    def _ordinary(self, written: str) -> frozenset[str]:
        """NEVER_X takes a word out of the class X."""
        classes = self._reader.vocabulary.classes_of(written)
        return frozenset(name for name in classes if f"NEVER_{name}" not in classes)

    def _expand_short_forms(self, words: list[Word], text: str) -> None:
        """What the message defines, and any capitals that begin only one of the answers."""
        meanings = {
            word.value: answer
            for word in words
            if "SHORT" in word.classes and (answer := _only_one_starting(self._options, word.value))
        }
        if any(len(short) == 1 for short in meanings):
            # Beside S for SOUND, B is BROKEN and not the second answer.
            meanings |= {each: full for each in LETTERS if (full := _only_one_starting(self._options, each))}
        defining: set[int] = set()
        for place, word in enumerate(words):
            if word.classes & {"SHORT", "SIDE"} and (span := self._reader.longest(words, ["legend"], place)):
                ends = words[span.start : span.end]
                short, side = (next(w for w in ends if name in w.classes) for name in ("SHORT", "SIDE"))
                if span.start not in defining:
                    meanings.setdefault(short.value, side.value)
                    defining.update(range(span.start, span.end) if "CLOSE" not in ends[-1].classes else ())
        for place, word in enumerate(words):
            if place in defining:
                words[place] = word._replace(classes=_END.classes)
            elif answer := meanings.get(text[word.start : word.end]):
                words[place] = Word(answer, _ANSWER, word.start, word.end)

    def _settle_doubtful(self, words: list[Word], text: str) -> None:
        """Tells "Bolt: dry" from "a dry remark", and the letter A from the article."""
        answers = [word for word in words if "SIDE" in word.classes]
        shouts = any("DOUBTFUL" not in word.classes and word.end - word.start > 1 for word in answers)
        for place, word in enumerate(words):
            if "DOUBTFUL" not in word.classes:
                continue
            written = text[word.start : word.end]
            if len(written) > 1:
                is_answer = (
                    self._is(words, place, "set_off") if shouts else not self._is(words, place, "ordinary")
                )
            else:
                is_answer = self._is(words, place, "small_letter" if written.islower() else "capital_letter")
            if not is_answer:
                words[place] = Word(written, self._ordinary(written) | (word.classes & {"QUOTED"}), *word[2:])
            elif len(written) == 1 or sum(each.end - each.start > 1 for each in answers) > 1:
                words[place] = word._replace(classes=word.classes - {"DOUBTFUL"})

    def _is(self, words: Sequence[Word], place: int, rule: str) -> bool:
        """Whether the rule fits from this word, or from the one before."""
        near = [*words[max(0, place - 1) : place + 3], _END]
        return any(self._reader.longest(near, [rule], start) for start in {0, min(1, place)})


def _only_one_starting(words: Iterable[str], start: str) -> str | None:
    found = [word for word in words if word.lower().startswith(start.lower())]
    return found[0] if len(found) == 1 else None


def _may_be_cut_off(word: Word, text: str) -> bool:
    """Before a final "…" only a whole answer counts: "B…" may be BROKEN, and "Bolt…" may start an entry."""
    written = text[word.start : word.end]
    return written.isalpha() and (written != word.value or "SIDE" not in word.classes)


def _unquoted(words: list[Word], text: str) -> list[Word]:
    """Drops the quotation marks, and marks what stands inside them if it is a whole clause."""
    kept: list[Word] = []
    opened = None
    for word in words:
        if "QUOTE" not in word.classes:
            kept.append(word)
        elif opened is not None:
            _mark_quoted(kept, opened)
            opened = None
        # After a letter it is an apostrophe: "the neighbours' clues".
        elif not text[word.start - 1 : word.start].isalnum():
            opened = len(kept)
    if opened is not None:
        _mark_quoted(kept, opened)
    return kept


def _mark_quoted(words: list[Word], start: int) -> None:
    inside = classes_of(words[start:])
    if "SIDE" in inside and inside & {"COG", "FIRST_PERSON", "CLUE"}:
        words[start:] = [word.also("QUOTED") for word in words[start:]]
