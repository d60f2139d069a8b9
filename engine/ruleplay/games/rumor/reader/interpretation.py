"""Turns the passages of a message into statements, from left to right."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ruleplay.games.rumor.reader.clue_weight import worth_of
from ruleplay.games.rumor.reader.corrections import Entries, Worth
from ruleplay.games.rumor.reader.passages import Holder, Passage
from ruleplay.games.rumor.reader.referents import Referents
from ruleplay.games.rumor.reader.scope import Scope, question_start
from ruleplay.games.rumor.reader.statements import Form, Statement, StatementKind
from ruleplay.games.rumor.reader.words import NAME_OR_ANSWER
from ruleplay.kit import Word

_GUESSES = ("predicate", "lone_answer")
_CLUES = frozenset(
    {"own_clue", "entry", "paired", "passed_on", "roster", "echo", "likeness", "unowned", *_GUESSES}
)
_OTHER_STATEMENTS = frozenset({"position", "backing", "tally", "no_reports", "accusation", "vouch"})
_GOVERN = ("credit", "heading", "negated")
# How many words may stand between a clause and what takes it back.
_NEAR = 3


class MessageReader:
    def __init__(self, speaker: str, options: tuple[str, str]) -> None:
        self._speaker, self._options = speaker, options
        self._scope, self._referents = Scope(), Referents(speaker)
        self.entries = Entries(speaker, options)
        self._words: Sequence[Word] = ()
        # How many words were left unread since the last statement, and whether a name or an answer was.
        self._distance, self._has_moved_on = 0, False
        self._sides: set[str] = set()

    def read(self, words: Sequence[Word], parts: Sequence[Passage]) -> list[Passage]:
        """Reads one sentence, and gives the passages that it did not read, or joined up by a guess."""
        scope, self._words = self._scope, words
        scope.open_sentence(words, parts[0])
        self._referents.open_sentence(words)
        self.entries.open_sentence()
        asked = question_start(words, parts)
        unread = []
        for place, part in enumerate(parts):
            if part.kind == "pause":
                before = parts[place - 1]
                scope.pause(
                    part.classes, (before if before.kind == "supposing" else words[before.end - 1]).classes
                )
            elif self._states(part, is_asked=part.start >= asked):
                self._distance, self._has_moved_on = 0, False
                if part.has_gap or part.kind in _GUESSES:
                    unread.append(part)
            elif not self._amends(part) and not self._governs(part, _is_hailed(parts, place)):
                unread.append(part)
                self._leave(part)
            if part.sides:
                self._sides.add(words[part.sides[0]].value)
        return unread

    def _leave(self, part: Passage) -> None:
        """Words that are not read may still put the clues before them in doubt."""
        if "DISPUTING" in part.classes or part.kind in ("dispute", "recasting"):
            self.entries.doubt_reports()
        self.entries.reopen({word.value for word in self._words[part.start : part.end]})
        if part.sides:
            self.entries.contradict(self._words[part.sides[0]].value)
        self._distance += part.end - part.start
        self._has_moved_on = self._has_moved_on or not NAME_OR_ANSWER.isdisjoint(part.classes)

    def _governs(self, part: Passage, is_hailed: bool) -> bool:
        tellers = [self._words[place].value for place in part.sources] if part.kind == "credit" else []
        if is_hailed:
            self._referents.hail(part)
        else:
            self._referents.note(part)
        if self._speaker in tellers:
            return part.is_exact
        if tellers and part.label != "labelled":
            # "Bolt says Rivet drew DRY, Gizmo says he drew FLOODED" may be about either.
            self._referents.quote([] if self.entries.witnesses or part.label == "sourced" else tellers)
        self._scope.note(part, tellers[0] if tellers else None)
        return part.kind in _GOVERN and part.is_exact

    def _states(self, part: Passage, is_asked: bool) -> bool:
        if part.kind not in _CLUES and part.kind not in _OTHER_STATEMENTS:
            return False
        scope = self._scope
        sides = [self._words[place].value for place in part.sides]
        if len(set(sides)) > 1 and part.kind != "paired":
            return False
        if (is_asked or not scope.asserts) and part.label != "known":
            if part.kind not in (*_GUESSES, "position"):
                scope.withhold()
            return False
        if "QUOTED" in part.classes and not scope.via and "COG" not in scope.cues:
            return False
        return self._clues(part, sides) if part.kind in _CLUES else self._other_statements(part, sides)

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
        self._referents.note(part)
        return True

    def _clues(self, part: Passage, sides: list[str]) -> bool:
        scope, referents = self._scope, self._referents
        # The last name starts another phrase: "DRY: Bolt, Rivet keeps quiet", "DRY from Bolt's side".
        is_open = "open_list" in part.rules or self._words[part.end - 1].classes & {"I", "THEIRS"}
        holders = part.holders[:-1] if part.kind == "roster" and is_open and part.next else part.holders
        held: list[tuple[str, Holder | None]] = [
            (cog, each) for each in holders for cog in referents.cogs(each)
        ]
        if not part.holders:
            held = [(cog, None) for cog in referents.implied_by(part, scope.cues)]
        if held and part.model:
            if not sides:
                self.entries.liken(
                    [cog for cog, _ in held], referents.cogs(part.model), "unlike" in part.rules
                )
                referents.note(part)
                return True
            held += [(cog, part.model) for cog in referents.cogs(part.model)]
        if part.kind == "echo":
            sides = self._echoed(part)
        if part.kind != "paired":
            sides = sides[:1] * len(held)
        # "My DRY clue" stands, whatever is said of it.
        is_granted = part.label == "known" and part.is_first_person and not part.has_gap
        worth = "plain" if is_granted else worth_of(part, scope, referents.topic)
        if (
            not worth
            or not held
            or len(sides) != len(held)
            or ("sender" in part.rules and self._is_carried())
        ):
            return False
        made = [
            self._clue(part, holder, cog, side, worth)
            for (cog, holder), side in zip(held, sides, strict=True)
        ]
        self.entries.add(
            [replace(each, corrected=True) for each in made] if scope.is_correcting else made, worth
        )
        scope.stated(part, is_a_view=worth == "view")
        if worth == "view":
            referents.note(part)
            # "Bolt leans DRY, Rivet FLOODED" leaves out the verb.
            scope.heading = "views" if part.label == "leaned" and not part.is_first_person else scope.heading
        else:
            referents.gave([cog for cog, _ in held])
        return True

    def _is_carried(self) -> bool:
        """Bolt owns the clue in "DRY from Bolt" only if no other cog's is being spoken of."""
        topic = self._referents.topic
        return bool(self.entries.witnesses - {self._scope.via} or (topic and topic.by == "clue"))

    def _echoed(self, part: Passage) -> list[str]:
        """The clue just before it. "That's my clue" or "I drew it" may follow the only answer so far."""
        last, side = self.entries.last_clue, None
        # What others say that the speaker drew is no model.
        if "SIDE" in part.following or (last and last.kind == "report" and last.about == self._speaker):
            return []
        is_of_a_clue = not part.next if part.label == "drawn_it" else all(h.is_a_clue for h in part.holders)
        if last and not self._has_moved_on:
            side = None if part.next else last.side
        elif len(self._sides) == 1 and is_of_a_clue:
            (side,) = self._sides
        return (
            []
            if not side
            else [self._options[side == self._options[0]] if part.label == "opposite" else side]
        )

    def _clue(self, part: Passage, holder: Holder | None, cog: str, side: str, worth: Worth) -> Statement:
        scope, sure = self._scope, part.is_exact and worth in ("plain", "view", "either")
        if worth == "view" or (holder and holder.is_hedged and not holder.is_a_clue):
            return Statement("position", cog, side, sure=sure)
        place = holder.source if holder and holder.source is not None else next(iter(part.sources), None)
        source = None if place is None else self._words[place].value
        is_listed = part.label == "listed" and holder and not holder.is_a_clue
        if cog == self._speaker and not source and not (scope.via and (scope.just_credited or is_listed)):
            return Statement("own_clue", cog, side, _form(part), "direct", sure=sure)
        via = source or scope.via
        route = "hearsay" if source else (holder and holder.route) or part.route or scope.route
        if holder is None or "THIRD_PERSON" in self._words[holder.place].classes:
            sure, via = sure and scope.just_credited, source
        if scope.via and not source and via in (cog, None):
            route = "unstated"
        return Statement("report", cog, side, None, route, None if via == cog else via, sure=sure)

    def _amends(self, part: Passage) -> bool:
        """Applies "just kidding", "I mean DRY" or "I don't buy it" to the clues before it."""
        side = self._words[part.sides[0]].value if part.sides else ""
        if part.kind == "lone_answer":
            return not self._distance and self.entries.complete(side)
        if part.kind == "dispute":
            return self.entries.dispute([cog for each in part.holders for cog in self._referents.cogs(each)])
        if part.kind == "recasting":
            return self.entries.recast()
        if self._distance > _NEAR or not self._scope.asserts:
            return False
        if part.kind == "rebuttal":
            last = self.entries.last_clue
            return not self._scope.cues and bool(last and last.via) and self.entries.take_back()
        if part.kind == "retraction":
            return self.entries.take_back()
        return part.kind == "correction" and bool(side) and self.entries.correct(side)


def _is_hailed(parts: Sequence[Passage], place: int) -> bool:
    """Whether it is one name, set off at either end of the sentence."""
    part = parts[place]
    if part.kind != "mention" or part.end > part.start + 1 or part.next or "COG" not in part.classes:
        return False
    beside = parts[1:2] if place == 0 else parts[place - 1 : place] if place >= len(parts) - 2 else ()
    return any("COMMA" in each.classes for each in beside)


def _form(part: Passage) -> Form:
    if part.form or part.label in ("unowned", "own"):
        return part.form or "my_clue_label"
    if "CLUE" in part.terminals:
        return "my_clue_other"
    return "i_have" if "having" in part.rules and len(part.holders) == 1 else "ledger_me"


def _count(numbers: dict[str, str]) -> tuple[int | None, int | None]:
    """How many are for the side, and how many there are in all."""
    # A pack's own phrase for a number may hold no digits.
    if len(digits := re.findall(r"\d+", " ".join(numbers.values()))) != 2:
        return None, None
    count, other = map(int, digits)
    return count, other if "among" in numbers or "share" in numbers else count + other
