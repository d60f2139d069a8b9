"""How earlier words govern a clause: "Votes: ...", "If ...", "Via Bolt: ..."."""

from collections.abc import Sequence
from typing import Literal

from ruleplay.games.rumor.reader.passages import Passage
from ruleplay.games.rumor.reader.statements import Route
from ruleplay.kit import Word

Heading = Literal["clues", "unknown", "views", "struck"]
NOTHING: frozenset[str] = frozenset()
_LONGEST_TAG = 3
# The first of these classes that a heading has decides what it heads.
_HEADINGS: dict[str, Heading] = {
    "CLUE": "clues",
    "HEADS_NOTHING": "struck",
    "HEADS_VIEWS": "views",
    "HEADS_CLUES": "clues",
}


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
        self.asks = False
        """Whether the sentence ends in a question mark."""
        self.cues = NOTHING
        """The classes of the words since the last pause that no statement took in."""
        self.supposing = self._supposes_on = self._heading_lasts = False

    @property
    def asserts(self) -> bool:
        return not self.supposing and "UNASSERTING" not in self.cues

    def open_sentence(self, words: Sequence[Word], first: Passage) -> None:
        self.supposing = "INVERTING" in words[0].classes and first.end == 1
        self._supposes_on = False
        self.asks = "ASKED" in words[-1].classes

    def withhold(self) -> None:
        """A clue was not asserted, and so neither is what is drawn from it or listed with it."""
        self.supposing = self._supposes_on = self.supposing or "FAR_REACHING" in self.cues
        self.heading = "struck"

    def stated(self, part: Passage, is_a_view: bool) -> None:
        self.last_view = None
        if is_a_view:
            self.last_view = "noun" if "VIEW" in part.terminals and part.holders else "verb"
            self._heading_lasts = self._heading_lasts or (part.label == "listed" and self.heading == "views")
        self.just_credited = self.is_correcting = False

    def note(self, part: Passage, teller: str | None) -> None:
        """Takes in a part that made no statement."""
        if teller:
            # "Bolt: my clue is DRY" speaks to Bolt.
            self.via, self.route, self.just_credited = teller, "hearsay", part.label != "labelled"
            self.cues = NOTHING if "COLON" in part.terminals else self.cues | {"HEARSAY", "HEADS_CLUES"}
        elif part.kind == "heading":
            self.cues |= part.classes & {"CLUE", "HEADS_CLUES", "OF_THE_TABLE"}
            if part.route:
                self.via, self.route = None, part.route
                self.cues |= {"HEARSAY"}
        elif part.kind == "address":
            self.cues = NOTHING
        elif part.kind != "negated":
            self.cues |= part.classes
            self.just_credited = self.just_credited and part.end == part.start + 1
            self.is_correcting = self.is_correcting or "AMENDING" in part.classes
            self.supposing = self.supposing or "SUPPOSING" in part.classes

    def pause(self, marks: frozenset[str], before: frozenset[str]) -> None:
        """`before` are the classes of the word before the marks."""
        heads = "OPENS_A_LIST" in marks
        if self.cues and heads and (heading := _heading(self.cues, marks)):
            self.heading, self._heading_lasts = heading, "STOP" in marks
            if "COLON" in marks and "HEARSAY" not in self.cues:
                self.via, self.route = None, "unstated"
        elif ("STOP" in marks or ("TURN" in marks and self.heading != "views")) and not self._heading_lasts:
            self.heading = "clues"
        if "ENDS_A_CREDIT" in marks:
            self.via, self.route, self.just_credited = None, "unstated", False
        if self.cues and not before.isdisjoint(("SUPPOSING", "GUESSING")):
            # "Otherwise, Bolt has DRY."
            self.supposing = self._supposes_on = True
        elif "TURN" in marks or (not self._supposes_on and ("COMMA" in marks or heads)):
            # "If it helps, my clue is DRY" asserts it, but "If Bolt has DRY, Rivet has FLOODED" does not.
            self.supposing = False
        self.cues = NOTHING


def question_start(words: Sequence[Word], parts: Sequence[Passage]) -> int:
    """The place from which a sentence asks. With no word to show where, all of it does."""
    if "ASKED" not in words[-1].classes:
        return len(words)
    starts = [0, *(part.end for part in parts[:-1] if part.kind == "pause")]
    last = words[starts[-1] : parts[-1].start]
    if 0 < len(last) <= _LONGEST_TAG and "TAG" in last[-1].classes:
        return 0
    # In "Bolt DRY, Rivet?" the mark belongs to a clause.
    otherwise = 0 if parts[-1].kind == "pause" else len(words)
    return next((start for start in starts if "ASKING" in words[start].classes), otherwise)


def _heading(cues: frozenset[str], marks: frozenset[str]) -> Heading | None:
    heading: Heading = next((each for name, each in _HEADINGS.items() if name in cues), "unknown")
    return heading if "COLON" in marks or heading in ("clues", "views") else None
