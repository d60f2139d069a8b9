"""The statements of one message, which later words may amend, and what stands once all of it is read."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Literal

from ruleplay.games.rumor.reader.statements import Statement, StatementKind

CLUES = ("own_clue", "report")
Worth = Literal["plain", "unsure", "guess", "either", "view"]
"""A `guess` yields to what else is said of the same cog. `either` is a guess among clues, or else a view."""


class Entries:
    def __init__(self, speaker: str, options: tuple[str, str]) -> None:
        self._speaker, self._options = speaker, options
        self._made: list[Statement] = []
        self._weak: dict[int, Worth] = {}
        self._alike: list[tuple[str, str, bool]] = []
        self._doubts_reports = False
        # Where the statements of the last clause, of this sentence and of the last that had any start.
        self._clause = self._sentence = self._last_sentence = 0

    @property
    def last_clue(self) -> Statement | None:
        """The last statement, if it is a clue."""
        return self._made[-1] if self._made and self._made[-1].kind in CLUES else None

    @property
    def witnesses(self) -> set[str]:
        """The cogs that this sentence has credited with a statement."""
        return {each.via for each in self._made[self._sentence :] if each.via}

    def open_sentence(self) -> None:
        self._sentence = len(self._made)

    def __len__(self) -> int:
        return len(self._made)

    def add(self, statements: list[Statement], worth: Worth = "plain") -> None:
        self._clause, self._last_sentence = len(self._made), self._sentence
        self._made += statements
        if worth in ("guess", "either"):
            self._weak |= dict.fromkeys(range(self._clause, len(self._made)), worth)

    def liken(self, cogs: list[str], models: list[str], differ: bool) -> None:
        """These have the same clue, or opposite ones, which the message may give elsewhere."""
        for cog, model in product(cogs, models):
            self._alike += [(cog, model, differ), (model, cog, differ)]

    def doubt_reports(self) -> None:
        """The message disputes something, and that could be any clue that it passes on."""
        self._doubts_reports = True

    def contradict(self, side: str) -> None:
        """An answer with no owner follows in the same sentence, so it may be the true version of a report."""
        last = self.last_clue
        if last and last.kind == "report" and last.side != side and self._clause >= self._sentence:
            self._doubts_reports = True
            self._change(self._clause, "conflict", self._is_hearsay)

    def reopen(self, unread: set[str]) -> None:
        """Hearsay about a cog that unread words go on to name is often there only to be denied."""
        self._change(0, "conflict", lambda each: each.about in unread and self._is_hearsay(each))

    def take_back(self) -> bool:
        """The last clause's clues become conflicts. What others said of the speaker stays as it is."""
        self._change(self._clause, "conflict", self._counts)
        return bool(self._made)

    def dispute(self, cogs: list[str]) -> bool:
        """Sets aside the reports of these cogs, or else those just given: the hearsay, if there is any."""
        if cogs:
            return self._change(0, "conflict", lambda each: each.kind == "report" and each.about in cogs)
        start = self._last_sentence
        return self._change(start, "conflict", self._is_hearsay) or self._change(
            start, "conflict", lambda each: self._counts(each) and not (each.form and each.sure)
        )

    def recast(self) -> bool:
        """The clues just listed were only views."""
        return self._change(self._last_sentence, "position", lambda each: each.form in (None, "ledger_me"))

    def _change(self, start: int, kind: StatementKind, chosen: Callable[[Statement], bool]) -> bool:
        before = self._made[start:]
        self._made[start:] = [_as(each, kind) if chosen(each) else each for each in before]
        return self._made[start:] != before

    def correct(self, side: str) -> bool:
        if is_one := len(self._made) == self._clause + 1:
            self._made[-1] = replace(self._made[-1], side=side, corrected=True, sure=False)
        return is_one

    def complete(self, side: str) -> bool:
        """The script gives its answer after its count: "…and so do 3 of the 4 reports I have. DRY"."""
        if is_open := bool(self._made) and self._made[-1].kind == "backing" and not self._made[-1].side:
            self._made[-1] = replace(self._made[-1], side=side)
        return is_open

    def statements(self, speaks_of_clues: Callable[[], bool]) -> list[Statement | None]:
        """What stands of each entry, or None if it is dropped, and then what follows by likeness."""
        made = self._weighed(speaks_of_clues()) if self._weak else list[Statement | None](self._made)
        clues = [each for each in made if each and self._counts(each)]
        given = {each.about: each.side for each in clues}
        for cog, model, differ in self._alike:
            if cog not in given and model in given:
                given[cog] = self._options[(given[model] == self._options[1]) != differ]
                made.append(_guessed_clue(cog, given[cog], self._speaker))
        if torn := {each.about for each in clues if given[each.about] != each.side}:
            made = [_untangled(each, clues) if each and each.about in torn else each for each in made]
        if self._doubts_reports:
            made = [replace(each, sure=False) if each and each.kind == "report" else each for each in made]
        return made

    def _weighed(self, speaks_of_clues: bool) -> list[Statement | None]:
        firm = (each for place, each in enumerate(self._made) if place not in self._weak)
        plain = {each.about: each.side for each in firm if self._counts(each)}
        made = list[Statement | None](self._made)
        for place, worth in self._weak.items():
            each = self._made[place]
            if worth == "either":
                is_a_clue = (plain or speaks_of_clues) and each.about not in plain
                made[place] = replace(each, sure=False) if is_a_clue else _as(each, "position")
            elif plain.get(each.about, each.side) != each.side:
                made[place] = None
        return made

    def _is_hearsay(self, each: Statement) -> bool:
        return bool(each.via) and self._counts(each)

    def _counts(self, each: Statement) -> bool:
        """What others say of the speaker's clue puts no doubt on the speaker's own word."""
        return each.about != self._speaker if each.kind == "report" else each.kind in ("own_clue", "conflict")


def _guessed_clue(cog: str, side: str | None, speaker: str) -> Statement:
    if cog == speaker:
        return Statement("own_clue", cog, side, "my_clue_other", "direct", sure=False)
    return Statement("report", cog, side, sure=False)


def _untangled(each: Statement, clues: list[Statement]) -> Statement:
    """A cog has both answers. If the speaker gives only one in its own voice, that is the best guess."""
    own_voice = {other.side for other in clues if other.about == each.about and not other.via}
    return replace(each, sure=False) if own_voice == {each.side} and not each.via else _as(each, "conflict")


def _as(statement: Statement, kind: StatementKind) -> Statement:
    if statement.kind not in CLUES:
        return statement
    return replace(statement, kind=kind, form=statement.form if kind == "conflict" else None)
