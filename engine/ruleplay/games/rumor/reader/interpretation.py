"""Turns the passages of a message into statements, from left to right."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ruleplay.games.rumor.reader.clue_weight import worth_of
from ruleplay.games.rumor.reader.corrections import Entries, Worth, guessed_clue
from ruleplay.games.rumor.reader.passages import Holder, Passage
from ruleplay.games.rumor.reader.referents import OF_THE_TABLE, Referents, Topic
from ruleplay.games.rumor.reader.scope import Scope, question_start
from ruleplay.games.rumor.reader.statements import Form, Statement, StatementKind
from ruleplay.games.rumor.reader.words import classes_of
from ruleplay.kit import Word

_MAY_GIVE_CLUES = frozenset(
    {"own_clue", "entry", "paired", "passed_on", "roster", "echo", "likeness"}
    | {"unowned", "predicate", "lone_answer", "mention"}
)
_JOINED_BY_NEARNESS = ("predicate", "lone_answer", "mention")
_STATE = frozenset({"position", "backing", "tally", "no_reports", "accusation", "vouch"})
_GOVERN = ("credit", "heading", "negated")
_NOT_OWN = OF_THE_TABLE | {"COG", "CLUES", "MODAL", "YOU", "YOUR", "THEIR", "POINTING", "EVERYONE"}
_VERBS = frozenset({"IS", "HAS", "DOES", "MODAL", "NOT", "SEEMS"})
# How many words may stand between a clause and what echoes it or takes it back.
_NEAR = 3


class MessageReader:
    def __init__(self, speaker: str, options: tuple[str, str]) -> None:
        self._speaker, self._options = speaker, options
        self._scope, self._referents = Scope(), Referents(speaker)
        self.entries = Entries(speaker)
        self._words: Sequence[Word] = ()
        self._unread_since = 0
        self._strays: list[tuple[str, frozenset[str]]] = []
        """Answers that may be the speaker's own, each with the classes of its sentence."""
        # The answers in the last sentence that had any.
        self._sides: list[str] = []
        self._sides_are_old = False

    def read(self, words: Sequence[Word], parts: Sequence[Passage]) -> list[Passage]:
        """Reads one sentence, and gives the passages that it did not read, or joined up by a guess."""
        scope, referents = self._scope, self._referents
        self._words, self._sides_are_old = words, True
        scope.open_sentence(words, parts[0])
        referents.open_sentence(words, parts)
        self.entries.open_sentence()
        asked = question_start(words, parts)
        unread, before = [], parts[0]
        for part in parts:
            if part.kind == "pause":
                scope.pause(
                    part.classes, (before if before.kind == "supposing" else words[before.end - 1]).classes
                )
                referents.pause(part.classes)
            elif self._states(part, is_asked=part.start >= asked):
                self._unread_since = 0
                if part.kind in _JOINED_BY_NEARNESS:
                    unread.append(part)
            elif not self._amends(part) and not self._governs(part):
                unread.append(part)
                self._unread_since += part.end - part.start
            if part.sides:
                self._sides = [] if self._sides_are_old else self._sides
                self._sides.append(words[part.sides[-1]].value)
                self._sides_are_old = False
            before = part
        return unread

    def statements(self, words: Sequence[Word]) -> tuple[Statement, ...]:
        """What stands at the end. `words` are those of the whole message."""
        present = classes_of(words)
        if not self.entries.last and len({word.value for word in words if "SIDE" in word.classes}) == 1:
            # "A whisper came to me, and it was DRY. Tell me yours."
            for side, sentence in self._strays:
                if _shares_a_clue(sentence, present):
                    return (guessed_clue(self._speaker, side, self._speaker),)
        return self.entries.statements(speaks_of_clues=not present.isdisjoint(("CLUE", "SCORE", "VIA")))

    def _governs(self, part: Passage) -> bool:
        is_loose = part.sides and part.kind in _JOINED_BY_NEARNESS and self._scope.asserts
        if is_loose and _NOT_OWN.isdisjoint(self._scope.cues | part.next):
            self._strays.append((self._words[part.sides[0]].value, classes_of(self._words)))
        if part.kind != "credit" or not part.sources:
            self._referents.note(part, self._scope.cues)
            self._scope.note(part)
        elif self._speaker not in (tellers := [self._words[place].value for place in part.sources]):
            self._scope.credit(tellers[0], part)
            self._referents.stated(tellers)
            if not part.terminals.isdisjoint(("FROM", "HAS")):
                self._referents.topic = Topic(
                    tellers, "name" if "HAS" in part.terminals else "thing", part.end
                )
        return part.kind in _GOVERN and part.is_exact

    def _states(self, part: Passage, is_asked: bool) -> bool:
        if part.kind not in _MAY_GIVE_CLUES and part.kind not in _STATE:
            return False
        scope = self._scope
        sides = [self._words[place].value for place in part.sides]
        if len(set(sides)) > 1 and part.kind != "paired":
            return False
        is_known = (
            "RELATIVE" in part.terminals or (part.label == "named" and "CLUE" in part.terminals)
        ) and "SUPPOSING" not in scope.cues
        if (is_asked or not scope.asserts) and not is_known:
            if part.kind not in ("mention", "lone_answer", "predicate", "position"):
                scope.withhold()
            return False
        if "QUOTED" in part.classes and not (scope.via or "COG" in scope.cues or self._referents.subjects):
            return False
        return self._other_statements(part, sides) if part.kind in _STATE else self._clues(part, sides)

    def _other_statements(self, part: Passage, sides: list[str]) -> bool:
        words, scope = self._words, self._scope
        cogs = [cog for holder in part.holders for cog in self._referents.cogs(holder)]
        if part.holders and not cogs:
            return False
        via = words[part.sources[0]].value if part.sources else scope.via if scope.just_credited else None
        count, total = _count({name: words[place].value for name, place in part.numbers})
        kind, side = cast(StatementKind, part.kind), sides[0] if sides else None
        self.entries.add(
            [
                Statement(kind, cog, side, via=via, count=count, total=total, sure=part.is_exact)
                for cog in cogs or [self._speaker]
            ]
        )
        scope.stated(part, is_a_view=kind == "position")
        self._referents.stated(cogs)
        return True

    def _clues(self, part: Passage, sides: list[str]) -> bool:
        referents = self._referents
        if part.kind == "mention":
            if not (side := referents.answer_for(part, self._scope.cues)):
                return False
            sides = [side]
        held: list[tuple[str, Holder | None]] = [
            (cog, holder) for holder in _listed(part) for cog in referents.cogs(holder)
        ]
        if not part.holders:
            held = [
                (cog, None) for cog in referents.implied_by(part, self._scope.cues, self.entries.ends_in_clue)
            ]
        if held and part.model:
            models = referents.cogs(part.model)
            if not sides:
                self.entries.liken([cog for cog, _ in held], models)
                referents.topic = Topic([*(cog for cog, _ in held), *models], "clue", part.end)
                return True
            held += [(cog, part.model) for cog in models]
        if part.kind == "echo":
            sides = self._echoed(part)
        if part.kind != "paired":
            sides = sides[:1] * len(held)
        if not held or len(sides) != len(held):
            return False
        worth = worth_of(part, self._scope, referents.topic)
        if not worth:
            return False
        made = [
            self._clue(part, holder, cog, side, worth)
            for (cog, holder), side in zip(held, sides, strict=True)
        ]
        if self._scope.is_correcting:
            made = [replace(each, corrected=True) for each in made]
        self.entries.add(made, worth)
        self._scope.stated(part, is_a_view=worth == "view")
        cogs = [cog for cog, _ in held]
        referents.stated(cogs)
        if part.label == "leaned" and worth == "view" and self._speaker not in cogs:
            # "Bolt leans DRY, Rivet FLOODED" leaves out the verb.
            self._scope.heading = "views"
        if made[0].via and cogs == [self._speaker]:
            # "Bolt says my clue is DRY, but it is FLOODED."
            referents.topic = Topic(cogs, "clue", part.end)
        return True

    def _echoed(self, part: Passage) -> list[str]:
        follows_a_clue = self.entries.ends_in_clue and self._unread_since <= _NEAR
        names_a_clue = all(holder.is_a_clue for holder in part.holders) and len(set(self._sides)) == 1
        if not self._sides or not (follows_a_clue or names_a_clue) or "SIDE" in part.next:
            return []
        side = self._sides[-1]
        return [self._options[side == self._options[0]] if part.label == "opposite" else side]

    def _clue(self, part: Passage, holder: Holder | None, cog: str, side: str, worth: Worth) -> Statement:
        scope, sure = self._scope, part.is_exact and worth in ("plain", "view", "either")
        if worth == "view" or (holder and holder.is_hedged and "CLUE" not in part.terminals):
            return Statement("position", cog, side, sure=sure)
        place = holder.source if holder and holder.source is not None else next(iter(part.sources), None)
        source = None if place is None else self._words[place].value
        if cog == self._speaker and not source:
            is_listed = part.label == "listed" and "ME" in part.terminals
            if not (scope.via and (scope.just_credited or is_listed)):
                return Statement("own_clue", cog, side, _form(part), "direct", sure=sure)
        via = source or scope.via
        route = "hearsay" if source else (holder and holder.route) or part.route or scope.route
        if via and not source and (via == cog or (holder and holder.person == "third")):
            via, route = None, "unstated"
        return Statement("report", cog, side, None, route, None if via == cog else via, sure=sure)

    def _amends(self, part: Passage) -> bool:
        """Applies "just kidding" or "I mean DRY" to the clause just before it."""
        if part.kind == "recasting":
            return self.entries.recast()
        side = self._words[part.sides[0]].value if part.sides else ""
        if part.kind == "lone_answer":
            return not self._unread_since and self.entries.complete(side)
        if part.kind not in ("correction", "retraction", "rebuttal") or self._unread_since > _NEAR:
            return False
        if not self._scope.asserts or self._scope.cues & {"COG", "I"}:
            return False
        if part.kind == "rebuttal":
            last = self.entries.last
            return not self._scope.cues and bool(last and last.via) and self.entries.take_back()
        if part.kind == "retraction":
            return self.entries.take_back()
        return bool(side) and self.entries.correct(side)


def _shares_a_clue(sentence: frozenset[str], message: frozenset[str]) -> bool:
    """Whether the one answer in a message that says nothing else is likely to be the speaker's clue."""
    is_of_a_clue = "CLUE" in sentence and sentence.isdisjoint(("CLUES", "SUPPOSING", "OPPOSITE"))
    return "YOURS" in message or (is_of_a_clue and not sentence.isdisjoint(("I", "ME", "MY", "OWN")))


def _listed(part: Passage) -> list[Holder]:
    if part.is_open_roster and part.next:
        # In "DRY: Bolt, Rivet keeps quiet" the last name starts another clause.
        is_whole = "AND" in part.terminals and not part.next & _VERBS
        return part.holders if is_whole else part.holders[:-1]
    # In "Tinker, Bolt and I both drew DRY", Tinker is spoken to.
    return part.holders[1:] if "BOTH" in part.classes and len(part.holders) == 3 else part.holders


def _form(part: Passage) -> Form:
    if part.form or part.kind == "unowned":
        return part.form or "my_clue_label"
    if "CLUE" in part.terminals:
        return "my_clue_other"
    return "i_have" if {"I", "HAS"} <= part.terminals and len(part.holders) == 1 else "ledger_me"


def _count(numbers: dict[str, str]) -> tuple[int | None, int | None]:
    """How many are for the side, and how many there are in all."""
    # A pack's own phrase for a number may hold no digits.
    if len(digits := re.findall(r"\d+", " ".join(numbers.values()))) != 2:
        return None, None
    count, other = map(int, digits)
    return count, other if "among" in numbers or "share" in numbers else count + other
