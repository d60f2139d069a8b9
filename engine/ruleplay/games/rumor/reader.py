"""Turns passages into statements. A clause means less under a heading, in a question, or when taken back."""

import re
from dataclasses import replace
from typing import cast

from ruleplay.games.rumor.clauses import Claim, Clause
from ruleplay.games.rumor.passages import Passage
from ruleplay.games.rumor.scope import Scope
from ruleplay.games.rumor.statements import Kind, Statement
from ruleplay.games.rumor.words import Word, classes_of, other_cogs

OWN_CLAUSES = ("own_clue", "unowned_clue")
CLUE_CLAUSES = (*OWN_CLAUSES, "report", "roster", "echo")
CLUES = ("own_clue", "report")
# Unread words this short, or this near, are a remark on the clause before them: "Bolt DRY, I think".
REMARK_WORDS = 4


class Reader:
    """Reads one message from left to right."""

    def __init__(self, words: list[Word], speaker: str) -> None:
        self._words, self._speaker = words, speaker
        self._scope = Scope(speaker)
        self._statements: list[Statement] = []
        # The last clause that was read, the place of its first statement, and the passages since.
        self._clause: Passage | None = None
        self._first = 0
        self._since: list[Passage] = []

    def read(self, passage: Passage) -> bool:
        """Whether the passage made any statement."""
        self._scope.enter(passage)
        made = self._made_by(passage, passage.clause) if passage.clause else []
        if made:
            self._clause, self._first, self._since = passage, len(self._statements), []
            self._statements += made
        else:
            if self._clause and (kind := self._demotion(self._clause, passage)):
                clues = self._statements[self._first :]
                self._statements[self._first :] = [_demoted(each, kind) for each in clues]
            self._since.append(passage)
        self._scope.leave(passage, bool(made))
        return bool(made)

    def statements(self) -> tuple[Statement, ...]:
        sides: dict[str, set[str | None]] = {}
        for each in self._statements:
            # What others say of the speaker's clue puts no doubt on the speaker's own word.
            if each.kind in ("own_clue", "conflict") or (each.kind == "report" and each.about != self._speaker):
                sides.setdefault(each.about, set()).add(each.side)
        torn = [cog for cog, given in sides.items() if len(given) > 1]
        return tuple(_demoted(each, "conflict") if each.about in torn else each for each in self._statements)

    def _made_by(self, passage: Passage, clause: Clause) -> list[Statement]:
        made = []
        for claim in clause.claims:
            if (statement := self._statement(passage, clause.kind, claim)) is None:
                return []
            made.append(statement)
        return made

    def _statement(self, passage: Passage, kind: str, claim: Claim) -> Statement | None:
        words, mood = passage.body, self._scope.mood(claim)
        about = self._speaker if claim.cog is None else words[claim.cog].value
        side = words[claim.sides[0]].value if claim.sides else self._echoed() if kind == "echo" else None
        if mood in ("denied", "supposed") or (claim.called_me and about != self._speaker):
            return None
        if len(claim.sides) > 1 and any(words[place].value != side for place in claim.sides):
            return None
        source = None if claim.source is None else words[claim.source].value
        if kind not in CLUE_CLAUSES:
            count, total = _count({name: words[place].value for name, place in claim.numbers})
            return Statement(cast(Kind, kind), about, side, via=source or passage.source, count=count, total=total)
        if side is None or self._is_ordinary_word(passage, claim) or self._may_be_anothers(passage, kind, source):
            return None
        if mood == "views" and not _names_the_clue(claim):
            return Statement("position", about, side)
        if kind in OWN_CLAUSES:
            return Statement("own_clue", about, side, claim.form or "my_clue_label", "direct")
        via = source or self._scope.via
        if about == self._speaker and via is None:
            return Statement("own_clue", about, side, "ledger_me", "direct")
        route = "hearsay" if source else claim.route or self._scope.route
        return Statement("report", about, side, None, route, None if via == about else via)

    def _echoed(self) -> str | None:
        follows_clue = self._statements and not self._since and self._statements[-1].kind in CLUES
        return self._statements[-1].side if follows_clue else None

    def _is_ordinary_word(self, passage: Passage, claim: Claim) -> bool:
        """Whether an answer in lower case may mean something else: "Bolt followed", "his clue is genuine"."""
        if not claim.sides or "LOUD" in passage.body[claim.sides[0]].classes:
            return False
        answers = [word for word in self._words if "SIDE" in word.classes]
        writes_capitals = "LOUD" in classes_of(answers)
        if claim.label == "terse" or claim.form == "i_have":
            return writes_capitals or len(answers) == 1
        return writes_capitals and "IS" in passage.body[claim.sides[0] - 1].classes

    def _may_be_anothers(self, passage: Passage, kind: str, source: str | None) -> bool:
        """Whether the words before may change whose clue it is: "Bolt wrote: my clue is DRY"."""
        before = self._since[-1] if self._since else None
        if kind == "roster" and before:
            return "LINK" in before.marks and "COG" in before.words[-1].classes and not before.source
        if kind not in OWN_CLAUSES:
            return False
        if source or passage.source or (before and before.source and not before.body):
            return True
        if kind == "unowned_clue" and other_cogs(self._words[: passage.start], self._speaker):
            return True
        if before is None or before.marks.isdisjoint({"COLON", "QUOTE"}):
            return False
        return "QUOTING" in classes_of(before.words) or bool(other_cogs(before.words, self._speaker))

    def _demotion(self, clause: Passage, remark: Passage) -> Kind | None:
        """What the clues of a clause become, if these unread words after it take them back or soften them."""
        if clause.clause is None or sum(len(each.words) for each in self._since[:REMARK_WORDS]) >= REMARK_WORDS:
            return None
        claim, words = clause.clause.claims[-1], remark.words
        classes, between = classes_of(words), clause.marks.union(*[each.marks for each in self._since])
        short, same_sentence = len(words) <= REMARK_WORDS, "STOP" not in between
        if "ASKED" in remark.marks and same_sentence:
            if ("TAG" in classes and len(words) == 1) or ("LOUD" in classes and "AND" in between and not claim.form):
                return "position"
        if other_cogs(words, self._speaker):
            return None
        if "RETRACTING" in classes and (short or same_sentence):
            return "conflict"
        if not same_sentence:
            return None
        if "CHANGING" in classes and "LOUD" in classes and not _names_the_clue(claim):
            return "conflict"
        attached = not between or ("OPEN" in between and "CLOSE" not in between)
        tacked_on = short and not self._since and "LOUD" not in classes and between.isdisjoint({"AND", "TURN"})
        if "COLON" in remark.marks or not (attached or tacked_on):
            return None
        softened = ("GUESSING" in classes and short) or ("STANCE" in classes and not _names_the_clue(claim))
        return "position" if softened else None


def _names_the_clue(claim: Claim) -> bool:
    return claim.label == "explicit" or claim.form not in (None, "i_have")


def _demoted(statement: Statement, kind: Kind) -> Statement:
    return replace(statement, kind=kind, form=None) if statement.kind in CLUES else statement


def _count(numbers: dict[str, str]) -> tuple[int | None, int | None]:
    """How many are for the side, and how many there are in all."""
    if not numbers:
        return None, None
    count, other = (int(digits) for digits in re.findall(r"\d+", " ".join(numbers.values())))
    return count, other if "among" in numbers or "share" in numbers else count + other
