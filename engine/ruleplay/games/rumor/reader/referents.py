"""Whom "he", "you" and "it says DRY" are about. Where two cogs could be meant, nobody is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ruleplay.games.rumor.reader.passages import Holder, Passage
from ruleplay.kit import Word


@dataclass(slots=True)
class Topic:
    """Cogs that have been brought up, with no answer yet."""

    cogs: list[str]
    by: Literal["clue", "name"]
    """What was brought up: "Bolt's clue", or only "Bolt"."""
    is_old: bool = False
    """Whether that was in the sentence before."""


class Referents:
    def __init__(self, speaker: str) -> None:
        self._speaker = speaker
        self._words: Sequence[Word] = ()
        self._addressees: list[str] = []
        self._subjects: list[str] = []
        """The last other cogs to be named, or none if one before them could be meant as well."""
        self._named: set[str] = set()
        """The other cogs that this sentence has named since its last clue."""
        self._names_others = False
        """Whether this sentence has named any at all."""
        self.topic: Topic | None = None

    def open_sentence(self, words: Sequence[Word]) -> None:
        self._words, self._named, self._names_others = words, set(), False
        self.topic = self.topic if self.topic and not self.topic.is_old else None
        if self.topic:
            self.topic.is_old = True

    def cogs(self, holder: Holder) -> list[str]:
        word = self._words[holder.place]
        if "COG" in word.classes:
            # "Bolt (me)" from another cog is nobody's entry.
            return [] if holder.is_first_person and word.value != self._speaker else [word.value]
        if holder.is_first_person:
            return self._voice(word.classes)
        return self._addressees if "SECOND_PERSON" in word.classes else self._subjects

    def _voice(self, classes: frozenset[str]) -> list[str]:
        return self._subjects[:1] if "QUOTED" in classes else [self._speaker]

    def implied_by(self, part: Passage, cues: frozenset[str]) -> list[str]:
        """The holders of a clause that names none. `cues` are the classes of the words just before it."""
        if part.kind in ("own_clue", "roster"):
            return self._voice(part.classes)
        if "OF_THE_TABLE" in cues:
            return []
        if part.kind == "lone_answer" and (cues or part.next):
            return []
        if self.topic and self.topic.by == "clue" and part.label != "own":
            # "The first two had DRY" is not about all of them.
            return [] if cues and len(self.topic.cogs) > 1 else self.topic.cogs
        if part.kind != "unowned":
            return []
        if self._names_others:
            return self._subjects if self._named else []
        return (
            []
            if self.topic and part.label != "own" and self.topic.cogs != [self._speaker]
            else [self._speaker]
        )

    def note(self, part: Passage) -> None:
        """Takes in a part that gave no clue."""
        words = self._words
        named = [word.value for word in words[part.start : part.end] if "COG" in word.classes]
        if part.kind == "address":
            self._addressees = named[:1]
            return
        cogs = [cog for holder in part.holders for cog in self.cogs(holder)]
        if cogs and part.kind in ("mention", "no_answer", "echo"):
            if all(holder.is_a_clue for holder in part.holders):
                is_second = self.topic and self.topic.by == "clue" and not self.topic.is_old
                self.topic = None if is_second and self.topic != Topic(cogs, "clue") else Topic(cogs, "clue")
            elif named:
                self.topic = Topic(cogs, "name")
        elif named and part.kind != "credit":
            self.topic = None
        others = [cog for cog in named if cog != self._speaker]
        if others:
            self._named.update(others)
            self._names_others = True
            self._subjects = list(dict.fromkeys(others)) if len(self._named) == len(set(others)) else []

    def hail(self, part: Passage) -> None:
        """A name that stands alone between pauses, at either end of a sentence, is spoken to."""
        self._addressees = [self._words[part.holders[0].place].value]

    def gave(self, cogs: list[str]) -> None:
        """These cogs' clues were given, so what comes next is about others."""
        self._named, self.topic = set(), None
        self._subjects = [cog for cog in cogs if cog != self._speaker]
        self._names_others = self._names_others or bool(self._subjects)

    def quote(self, tellers: list[str]) -> None:
        """In "Bolt says he drew DRY", the one who says it is meant."""
        self._subjects = tellers
