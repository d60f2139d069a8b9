"""How earlier words govern a clause: "Votes: ...", "If ...", "Via Bolt: ..."."""

from collections.abc import Sequence
from typing import Literal

from ruleplay.games.rumor.reader.passages import UNREAD, Passage
from ruleplay.games.rumor.reader.statements import Route
from ruleplay.kit import Word

Heading = Literal["clues", "unknown", "views", "struck"]
NOTHING: frozenset[str] = frozenset()
_LONGEST_TAG = 3
_UNASSERTING = frozenset({"DENYING", "GUESSING", "STRUCK"})
_NAMES_CLUES = frozenset({"TITLE", "SOURCES", "DIRECT", "HEARSAY", "CLUE"})


class Scope:
    """What is in force at one point of a message."""

    def __init__(self) -> None:
        self.heading: Heading = "clues"
        """What an entry with no verb is."""
        self.via: str | None = None
        self.route: Route = "unstated"
        self.just_credited = False
        self.last_view: Literal["noun", "verb"] | None = None
        """How the last statement gave a view, if it did: "my vote is", or "I lean"."""
        self.is_correcting = False
        self.cues = NOTHING
        """The classes of the words since the last pause that no statement took in."""
        self._supposing = self._supposes_on = self._heading_lasts = False

    @property
    def asserts(self) -> bool:
        return not self._supposing and _UNASSERTING.isdisjoint(self.cues)

    def open_sentence(self, words: Sequence[Word], first: Passage) -> None:
        self._supposing = "INVERTING" in words[0].classes and first.kind == UNREAD and first.end == 1
        self._supposes_on = False

    def withhold(self) -> None:
        """A clue was not asserted, and so neither is what is drawn from it or listed with it."""
        self._supposing = self._supposing or "GUESSING" in self.cues or {"STRUCK", "THAT"} <= self.cues
        self._supposes_on, self.heading = self._supposing, "struck"

    def stated(self, part: Passage, is_a_view: bool) -> None:
        self.last_view = None
        if is_a_view:
            self.last_view = "noun" if "VIEW" in part.terminals and part.holders else "verb"
            self._heading_lasts = self._heading_lasts or (part.label == "listed" and self.heading == "views")
        self.just_credited = self.is_correcting = False
        if self.cues:
            self.cues -= _NAMES_CLUES

    def credit(self, teller: str, part: Passage) -> None:
        self.via, self.route = teller, "hearsay"
        # "Bolt: my clue is DRY" speaks to Bolt.
        self.just_credited = not part.terminals <= {"COG", "COLON"}
        self.cues = NOTHING if "COLON" in part.terminals else self.cues | {"HEARSAY"}

    def note(self, part: Passage) -> None:
        """Takes in a part that made no statement."""
        if part.kind == "heading":
            self.cues |= part.classes & _NAMES_CLUES
            if part.route:
                self.via, self.route = None, part.route
        elif part.kind == "address":
            self.cues = NOTHING
        elif part.kind != "negated":
            self.cues |= part.classes
            self.is_correcting = self.is_correcting or "AMENDING" in part.classes
            self._supposing = self._supposing or "SUPPOSING" in part.classes

    def pause(self, marks: frozenset[str], before: frozenset[str]) -> None:
        """`before` are the classes of the word before the marks."""
        heads = not marks.isdisjoint(("LINK", "OPEN", "NEWLINE", "BAR"))
        if self.cues and heads and (heading := _heading(self.cues, marks, before)):
            self._head(heading, marks)
        elif ("STOP" in marks or ("TURN" in marks and self.heading != "views")) and not self._heading_lasts:
            self.heading = "clues"
        if ("STOP" in marks and "NEWLINE" not in marks) or ("TURN" in marks and "SEPARATOR" not in marks):
            self.via, self.route, self.just_credited = None, "unstated", False
        if self.cues and not before.isdisjoint(("SUPPOSING", "GUESSING")):
            # "Otherwise, Bolt has DRY."
            self._supposing = self._supposes_on = True
        elif "TURN" in marks or (not self._supposes_on and ("COMMA" in marks or heads)):
            # "If it helps, my clue is DRY" asserts it, but "If Bolt has DRY, Rivet has FLOODED" does not.
            self._supposing = False
        self.cues = NOTHING

    def _head(self, heading: Heading, marks: frozenset[str]) -> None:
        self.heading, self._heading_lasts = heading, "STOP" in marks
        if "COLON" in marks and self.cues.isdisjoint(("DIRECT", "HEARSAY")):
            self.via, self.route = None, "unstated"
        if heading == "struck" and self.cues & {"SAMPLING", "YOUR"}:
            self._supposing = self._supposes_on = True


def question_start(words: Sequence[Word], parts: Sequence[Passage]) -> int:
    """The place from which a sentence asks, and does not assert."""
    if "ASKED" not in words[-1].classes or parts[-1].kind != "pause":
        return len(words)
    pauses = [part for part in parts[:-1] if part.kind == "pause"]
    starts = [0, *(part.end for part in pauses)]
    last = words[starts[-1] : parts[-1].start]
    if 0 < len(last) <= _LONGEST_TAG and "TAG" in last[-1].classes:
        return 0
    last_clause = max((part.end for part in pauses if "AND" not in part.classes), default=0)
    return next((start for start in starts if "ASKING" in words[start].classes), last_clause)


def _heading(cues: frozenset[str], marks: frozenset[str], before: frozenset[str]) -> Heading | None:
    if "COLON" in marks and cues & {"SAMPLING", "YOUR"} and before & {"SAMPLING", "POINTING", "TO"}:
        return "struck"
    if "CLUE" in cues:
        return "clues"
    if "COLON" in marks and not cues.isdisjoint(("STRUCK", "GUESSING", "SUPPOSING")):
        return "struck"
    if not cues.isdisjoint(("STANCE", "DISTRUST")) and cues.isdisjoint(("SIDE", "DENYING")):
        return "views"
    if cues & _NAMES_CLUES:
        return "clues"
    return "unknown" if "COLON" in marks else None
