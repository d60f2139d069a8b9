"""The statements of one message, which later words may amend, and what stands once all of it is read."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from ruleplay.games.rumor.reader.statements import Statement, StatementKind

CLUES = ("own_clue", "report")
Worth = Literal["plain", "unsure", "guess", "either", "view"]
"""A `guess` yields to what else is said of the same cog. `either` is a guess among clues, or else a view."""


class Entries:
    def __init__(self, speaker: str) -> None:
        self._speaker = speaker
        self._made: list[Statement] = []
        self._weak: dict[int, Worth] = {}
        self._alike: list[tuple[str, str]] = []
        # Where the statements of the last clause, of this sentence and of the one before it start.
        self._clause = self._sentence = self._sentence_before = 0

    @property
    def last(self) -> Statement | None:
        return self._made[-1] if self._made else None

    @property
    def ends_in_clue(self) -> bool:
        return bool(self._made) and self._made[-1].kind in CLUES

    @property
    def sentence_is_sure(self) -> bool:
        return all(each.sure for each in self._made[self._sentence :])

    def open_sentence(self) -> None:
        self._sentence_before, self._sentence = self._sentence, len(self._made)

    def add(self, statements: list[Statement], worth: Worth = "plain") -> None:
        self._clause = len(self._made)
        self._made += statements
        if worth in ("guess", "either"):
            self._weak |= dict.fromkeys(range(self._clause, len(self._made)), worth)

    def liken(self, cogs: list[str], models: list[str]) -> None:
        """These have the same clue, which the message may give elsewhere."""
        self._alike += [pair for cog in cogs for model in models for pair in ((cog, model), (model, cog))]

    def take_back(self) -> bool:
        """The last clause's clues become conflicts. What others said of the speaker stays as it is."""
        latest = self._made[self._clause :]
        self._made[self._clause :] = [
            _as(each, "conflict") if self._counts(each) else each for each in latest
        ]
        return bool(latest)

    def recast(self) -> bool:
        """The clues just listed were only views."""
        first = self._sentence if self._sentence < len(self._made) else self._sentence_before
        self._made[first:] = [each if each.form else _as(each, "position") for each in self._made[first:]]
        return first < len(self._made)

    def correct(self, side: str) -> bool:
        if is_one := len(self._made) == self._clause + 1:
            self._made[-1] = replace(self._made[-1], side=side, corrected=True, sure=False)
        return is_one

    def complete(self, side: str) -> bool:
        """The script gives its answer after its count: "…and so do 3 of the 4 reports I have. DRY"."""
        if not self.last or self.last.kind != "backing" or self.last.side:
            return False
        self._made[-1] = replace(self.last, side=side)
        return True

    def statements(self, speaks_of_clues: bool) -> tuple[Statement, ...]:
        made = list(self._weighed(speaks_of_clues)) if self._weak else list(self._made)
        clues = [each for each in made if self._counts(each)]
        given = {each.about: each.side for each in clues}
        for cog, model in self._alike:
            if cog not in given and model in given:
                given[cog] = given[model]
                made.append(guessed_clue(cog, given[model], self._speaker))
        if torn := {each.about for each in clues if given[each.about] != each.side}:
            return tuple(_untangled(each, clues) if each.about in torn else each for each in made)
        return tuple(made)

    def _weighed(self, speaks_of_clues: bool) -> Iterator[Statement]:
        firm = (each for place, each in enumerate(self._made) if place not in self._weak)
        plain = {each.about: each.side for each in firm if self._counts(each)}
        # Cogs on both sides are more likely a ledger than a camp.
        speaks_of_clues = speaks_of_clues or len({self._made[place].side for place in self._weak}) > 1
        for place, each in enumerate(self._made):
            if self._weak.get(place) == "either":
                is_a_clue = (plain or speaks_of_clues) and each.about not in plain
                yield replace(each, sure=False) if is_a_clue else _as(each, "position")
            elif place not in self._weak or plain.get(each.about, each.side) == each.side:
                yield each

    def _counts(self, each: Statement) -> bool:
        """What others say of the speaker's clue puts no doubt on the speaker's own word."""
        return each.about != self._speaker if each.kind == "report" else each.kind in ("own_clue", "conflict")


def guessed_clue(cog: str, side: str | None, speaker: str) -> Statement:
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
