"""Turns passages into statements. A clause means less under a heading, in a question, or when taken back."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, cast

from ruleplay.games.rumor.clauses import Claim, Clause
from ruleplay.games.rumor.passages import Passage
from ruleplay.games.rumor.statements import Kind, Message, Route, Statement
from ruleplay.games.rumor.words import Word, Words

CLUE_CLAUSES = frozenset({"own_clue", "unowned_clue", "report", "roster", "echo"})
CLUES = ("own_clue", "report")
# Unread words this short can only be a remark on the clause before them: "Bolt DRY, I think".
REMARK_WORDS = 4

Mood = Literal["plain", "views", "denied", "supposed"]


def _classes(words: Sequence[Word]) -> frozenset[str]:
    return words[0].classes if len(words) == 1 else frozenset().union(*[word.classes for word in words])


class Reader:
    """Reads one message from left to right."""

    def __init__(self, text: str, cut: Words, speaker: str) -> None:
        self._text, self._words, self._spans, self._speaker = text, cut.words, cut.spans, speaker
        self._statements: list[Statement] = []
        self._unread: list[tuple[int, int]] = []
        self._mood: Mood = "plain"
        self._headed = False  # The mood was set by a heading, so it outlasts the sentence.
        self._carried = False  # It has done so, and now holds only for terse entries.
        self._via: str | None = None
        self._route: Route = "unstated"
        self._last: tuple[Passage, int] | None = None  # The clause just read, and its first statement.
        self._previous: Passage | None = None

    def read(self, passage: Passage) -> None:
        marks = _classes(self._words[passage.end : passage.after])
        if passage.start < passage.body:
            self._open(passage)
        first = len(self._statements)
        if passage.clause and self._state(passage, passage.clause):
            self._last = (passage, first)
            if passage.clause.kind == "position" and self._mood == "plain":
                # "Bolt leans DRY, Rivet FLOODED" leaves out the second verb.
                if not marks & {"LINK", "OPEN"} or self._starts_list(passage.after):
                    self._mood, self._headed, self._carried = "views", False, True
        else:
            self._pass_over(passage, marks)
        self._close(passage, marks)
        self._previous = passage

    def message(self) -> Message:
        sides: dict[str, set[str | None]] = {}
        for each in self._statements:
            if each.kind in (*CLUES, "conflict") and not self._claimed_of_speaker(each):
                sides.setdefault(each.about, set()).add(each.side)
        statements = tuple(
            replace(each, kind="conflict") if each.kind in CLUES and len(sides.get(each.about, ())) > 1 else each
            for each in self._statements
        )
        spans = self._spans
        return Message(statements, tuple(self._text[spans[a][0] : spans[b - 1][1]] for a, b in self._unread))

    def _claimed_of_speaker(self, statement: Statement) -> bool:
        return statement.kind == "report" and statement.about == self._speaker

    def _starts_list(self, place: int) -> bool:
        return "SIDE" not in _classes(self._words[place + 1 : place + 3])

    def _open(self, passage: Passage) -> None:
        """Opening words may credit a cog or mark a route: "via Bolt", "first-hand"."""
        classes = _classes(self._words[passage.start : passage.body])
        if passage.source and passage.source != self._speaker:
            self._via, self._route = passage.source, "hearsay"
        elif "DIRECT" in classes or "HEARSAY" in classes:
            self._via, self._route = None, "hearsay" if "HEARSAY" in classes else "direct"

    def _close(self, passage: Passage, marks: frozenset[str]) -> None:
        if "STOP" in marks:
            self._carried = True
            if not self._headed:
                self._mood = "plain"
            if passage.clause and "NEWLINE" not in marks:
                self._via, self._route = None, "unstated"
        elif "TURN" in marks and self._mood == "denied" and not self._headed:
            self._mood = "plain"

    def _state(self, passage: Passage, clause: Clause) -> bool:
        """Adds a clause's statements, unless its place in the message makes it unsafe to read."""
        made = []
        for claim in clause.claims:
            if (statement := self._statement(passage, clause.kind, claim)) is None:
                return False
            made.append(statement)
        self._statements += made
        return True

    def _statement(self, passage: Passage, kind: str, claim: Claim) -> Statement | None:
        words, body = self._words, passage.body
        mood = "plain" if self._carried and claim.label != "terse" else self._mood
        about = self._speaker if claim.cog is None else words[body + claim.cog].value
        side = words[body + claim.sides[0]].value if claim.sides else None
        if mood in ("denied", "supposed") or (claim.called_me and about != self._speaker):
            return None
        if len(claim.sides) > 1 and any(words[body + place].value != side for place in claim.sides):
            return None
        via = self._via if claim.source is None else words[body + claim.source].value
        if kind not in CLUE_CLAUSES:
            count, total = _count({name: words[body + place].value for name, place in claim.numbers})
            credited = via if passage.source or claim.source is not None else None
            return Statement(cast(Kind, kind), about, side, via=credited, count=count, total=total)
        if kind == "echo":
            side = self._echoed(passage)
        if side is None or self._ambiguous(passage, kind, claim):
            return None
        if kind in ("own_clue", "unowned_clue"):
            if mood == "views" and claim.form == "i_have":
                return Statement("position", about, side)
            return Statement("own_clue", about, side, claim.form or "my_clue_label", "direct")
        if mood == "views" and claim.label != "explicit":
            return Statement("position", about, side, via=via)
        if about == self._speaker and via is None:
            return Statement("own_clue", about, side, "ledger_me", "direct")
        route = "hearsay" if claim.source is not None else claim.route or self._route
        return Statement("report", about, side, None, route, None if via == about else via)

    def _echoed(self, passage: Passage) -> str | None:
        if self._last and self._last[0] is self._previous and self._statements[-1].kind in CLUES:
            return self._statements[-1].side
        return None

    def _ambiguous(self, passage: Passage, kind: str, claim: Claim) -> bool:
        """Whether the words before a clause may make it another cog's, or its answer is an ordinary word."""
        words = self._words
        if claim.label == "terse" or claim.form == "i_have":
            if "LOUD" not in words[passage.body + claim.sides[0]].classes and not self._all_lower_case():
                return True
        if kind == "report" or kind == "echo":
            return False
        if kind == "unowned_clue" and self._names_another(words[: passage.body]):
            return True
        if kind != "roster" and (claim.source is not None or passage.source not in (None, self._speaker)):
            return True
        before = self._previous
        if before is None or before.clause:
            return False
        marks, heading = _classes(words[before.end : before.after]), words[before.start : before.end]
        if kind == "roster":
            return "LINK" in marks and "COG" in heading[-1].classes and before.source is None
        if before.source not in (None, self._speaker) and before.body == before.end:
            return True
        return bool(marks & {"COLON", "QUOTE"}) and (self._names_another(heading) or "QUOTING" in _classes(heading))

    def _all_lower_case(self) -> bool:
        """Whether this is a ledger typed without capitals: "bolt dry, rivet flooded"."""
        answers = [word for word in self._words if "SIDE" in word.classes]
        return len(answers) > 1 and not any("LOUD" in word.classes for word in answers)

    def _names_another(self, words: Sequence[Word]) -> bool:
        return any("COG" in word.classes and word.value != self._speaker for word in words)

    def _pass_over(self, passage: Passage, marks: frozenset[str]) -> None:
        """Words that state nothing may still qualify the clause before them, or govern those after."""
        words = self._words[passage.start : passage.end]
        classes = _classes(words)
        heading = "COLON" in marks or (passage.body == passage.end and "LINK" in marks)
        if self._last:
            self._qualify(passage, self._last, words, classes, marks)
        self._govern(passage, words, classes, marks)
        if heading and not passage.source:
            others = [word.value for word in words if self._names_another([word])]
            self._route = "hearsay" if "HEARSAY" in classes or others else "direct" if "DIRECT" in classes else "unstated"
            self._via = others[0] if len(others) == 1 and "SIDE" not in classes else None
        elif passage.body < passage.end and passage.source:
            self._via, self._route = None, "unstated"
        if passage.body < passage.end or passage.clause:
            joined = bool(self._unread) and self._previous is not None and self._unread[-1][1] == self._previous.end
            self._unread.append((self._unread.pop()[0] if joined else passage.start, passage.end))

    def _govern(self, passage: Passage, words: Sequence[Word], classes: frozenset[str], marks: frozenset[str]) -> None:
        about_clues = "SIDE" in classes or "COG" in words[-1].classes
        heads = bool(marks & {"LINK", "NEWLINE", "OPEN"})
        mood: Mood | None = None
        if "SUPPOSING" in classes or ("ASKING" in words[0].classes and self._starts_clause(passage)):
            mood = "supposed"
        elif classes & {"DENYING", "GUESSING"} and (about_clues or heads):
            mood = "denied"
        elif "STANCE" in classes or (heads and "SUSPECTING" in classes):
            mood = "views"
        if self._mood == "supposed" and not self._carried:
            return
        if mood:
            self._mood = mood
            self._headed = "COLON" in marks or (heads and not about_clues)
            # "No change: my clue is DRY" denies nothing that is spelt out.
            self._carried = mood == "views" and not heads
            self._carried |= mood == "denied" and not about_clues and "QUOTING" not in classes and "COLON" not in marks
        elif "COLON" in marks and (classes & {"LEDGER", "DIRECT", "HEARSAY"} or passage.source or self._starts_sentence()):
            self._mood, self._headed = "plain", False

    def _starts_sentence(self) -> bool:
        before = self._previous
        return before is None or "STOP" in _classes(self._words[before.end : before.after])

    def _starts_clause(self, passage: Passage) -> bool:
        return passage.body < passage.end

    def _qualify(
        self,
        passage: Passage,
        last: tuple[Passage, int],
        words: Sequence[Word],
        classes: frozenset[str],
        marks: frozenset[str],
    ) -> None:
        clause, first = last
        between = _classes(self._words[clause.end : passage.start])
        short = len(words) <= REMARK_WORDS
        alone = not self._names_another(words)
        kind: Kind | None = None
        if passage.start - clause.end > REMARK_WORDS:
            return
        if "RETRACTING" in classes and alone and (short or "STOP" not in between):
            kind = "conflict"
        elif "STOP" in between:
            return
        elif "ASKED" in marks and ((len(words) == 1 and "TAG" in classes) or ("SIDE" in classes and "AND" in between)):
            kind = "position"
        elif "CHANGING" in classes and alone and "SIDE" in classes and "STANCE" not in classes - {"STANCE"}:
            kind = "conflict" if clause.clause and clause.clause.claims[0].label in ("terse", "spoken") else None
        elif alone and "COLON" not in marks and "TURN" not in between:
            remark = not between or "OPEN" in between or (short and "SIDE" not in classes)
            spelt_out = clause.clause and (
                clause.clause.claims[-1].label == "explicit" or clause.clause.claims[-1].form not in (None, "i_have")
            )
            if remark and (("GUESSING" in classes and short) or ("STANCE" in classes and not spelt_out)):
                kind = "position"
        if kind:
            self._statements[first:] = [
                replace(each, kind=kind, form=None) if each.kind in CLUES else each for each in self._statements[first:]
            ]


def _count(numbers: dict[str, str]) -> tuple[int | None, int | None]:
    """How many are for the side, and how many there are in all."""
    if not numbers:
        return None, None
    count, other = (int(digits) for digits in re.findall(r"\d+", " ".join(numbers.values())))
    return count, other if "among" in numbers or "share" in numbers else count + other
