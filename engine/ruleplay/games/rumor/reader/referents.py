"""Whom a clause is about when it names nobody, and which loose name goes with which loose answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ruleplay.games.rumor.reader.passages import Holder, Passage
from ruleplay.kit import Word

# Beside one of these, an answer is more likely a view or a count than the clue of a cog nearby.
OF_THE_TABLE = frozenset({"STANCE", "SOURCES", "CROWD", "NUMBER", "SCORE", "SHARE", "CONFIDENCE"})
_CHANGES_TOPIC = OF_THE_TABLE | {"AGAINST", "CLUES", "SIDE", "YOU", "OPTION", "OPPOSITE"}
_OF_ANOTHER = frozenset({"CROWD", "NUMBER", "THEIRS", "HEARSAY", "EVERYONE", "POINTING"})
_FARTHEST = 7
"""In words, between a loose name and its answer."""


@dataclass(slots=True)
class Topic:
    """Cogs that have been brought up, with no answer yet."""

    cogs: list[str]
    by: Literal["clue", "thing", "name", "self"]
    """What was brought up: "Bolt's clue", "Bolt's gauge", "Bolt", or "me"."""
    end: int
    is_old: bool = False
    is_cut_off: bool = False
    """Whether a "but" or a stop has come since."""


class Referents:
    def __init__(self, speaker: str) -> None:
        self._speaker = speaker
        self._words: Sequence[Word] = ()
        self._addressees: list[str] = []
        self.subjects: list[str] = []
        """The last other cogs that a clause was about."""
        self._subject_is_near = self._was_only_names = False
        self.topic: Topic | None = None
        self._loose_answer: Passage | None = None

    def open_sentence(self, words: Sequence[Word], parts: Sequence[Passage]) -> None:
        self._words, self._subject_is_near, self._loose_answer = words, False, None
        if topic := self.topic:
            # "Bolt… DRY."
            topic.by = "clue" if self._was_only_names and topic.cogs != self._addressees else topic.by
            self.topic = topic if topic.by in ("clue", "thing") and not topic.is_old else None
            topic.is_old = True
        self._was_only_names = parts[0].kind == "mention" and len(parts) == 2 and "CUT" in parts[1].classes
        if parts[0].kind == "mention" and len(parts) > 1 and "COMMA" in parts[1].classes:
            names = [words[each.place].value for each in parts[0].holders if each.terminals == {"COG"}]
            self._addressees = names or self._addressees

    def cogs(self, holder: Holder) -> list[str]:
        word = self._words[holder.place]
        if holder.person == "named":
            # "Bolt (me)" from another cog is nobody's entry.
            return [] if "ME" in holder.terminals and word.value != self._speaker else [word.value]
        if holder.person == "first":
            return self.subjects[:1] if "QUOTED" in word.classes else [self._speaker]
        return self._addressees if holder.person == "second" else self.subjects

    def implied_by(self, part: Passage, cues: frozenset[str], after_a_clue: bool) -> list[str]:
        """The holders of a clause that names none. `cues` are the classes of the words just before it."""
        if part.kind in ("own_clue", "roster"):
            return self.subjects[:1] if "QUOTED" in part.classes else [self._speaker]
        if part.kind == "unowned":
            return self._owner(part, cues, after_a_clue)
        if not cues.isdisjoint(("MODAL", "CROWD", "VIA")) or part.next & (
            OF_THE_TABLE | {"IS", "MODAL", "OPTION"}
        ):
            return []
        if self.topic and self._completes(self.topic, part, cues):
            return self.topic.cogs
        if part.kind == "lone_answer" or cues or not part.terminals.isdisjoint(("IS", "IT", "THAT")):
            return []
        if self._subject_is_near:
            # "Bolt, say DRY" is an order.
            return self.subjects if self.subjects != self._addressees else []
        return [self._speaker] if part.terminals & {"HAS", "CLUE"} and not self.subjects else []

    def _completes(self, topic: Topic, part: Passage, cues: frozenset[str]) -> bool:
        has_verb, says_it = part.kind == "predicate", "IT" in part.terminals | cues
        if topic.is_old or topic.is_cut_off:
            stands_alone = not cues and not has_verb and not part.next and topic.is_old
            return ((says_it and has_verb) or stands_alone) and (
                topic.by == "clue" or "SHOWS" in part.classes
            )
        if topic.by == "clue":
            return True
        if topic.by == "name" and {"IS", "ON"} <= cues:
            # "Bolt is sold on DRY."
            return False
        if topic.by == "thing":
            return (
                "SHOWS" in part.classes | cues
                or "CLUE" in part.terminals
                or (part.start == topic.end and not has_verb)
            )
        if (
            topic.by == "self"
            or (cues and "COG" not in cues and not has_verb)
            or (topic.cogs == self._addressees and (has_verb or part.next))
        ):
            return False
        return (
            part.start - topic.end <= _FARTHEST
            and not says_it
            and "RELAYS" not in cues
            and "COG" not in part.following
        )

    def _owner(self, part: Passage, cues: frozenset[str], after_a_clue: bool) -> list[str]:
        if self.topic and self.topic.by == "clue" and not self.topic.is_old:
            return self.topic.cogs
        if (
            "SELFSAME" in part.classes
            and not self.subjects
            and "CLUES" not in part.classes
            and "YOUR" not in cues
        ):
            return [self._speaker]
        if self._subject_is_near and "THAT" in cues:
            return self.subjects
        if "CLUES" in part.classes or not cues.isdisjoint(_OF_ANOTHER):
            return []
        is_own = "SELFSAME" in part.classes and (after_a_clue or not self._subject_is_near)
        if self._subject_is_near and not is_own:
            return self.subjects if self.subjects != self._addressees else [self._speaker]
        return (
            [self._speaker] if not self.subjects or is_own or (self.topic and self.topic.by == "self") else []
        )

    def answer_for(self, mention: Passage, cues: frozenset[str]) -> str | None:
        """The loose answer before some loose names: "three DRY clues came in: Bolt's, Rivet's and mine"."""
        answer = self._loose_answer
        if not answer or not answer.sides or not mention.holders or mention.start - answer.end > _FARTHEST:
            return None
        if mention.next & {"IS", "HAS", "SAYS", "MODAL", "NOT", "STANCE"}:
            return None
        are_clues = all(each.is_a_clue or "THEIRS" in each.terminals for each in mention.holders)
        is_listed = len(mention.holders) > 1 and not mention.next
        if mention.label != "thing" and (
            are_clues or "BELONGS" in cues or (is_listed and "CLUE" in answer.classes)
        ):
            return self._words[answer.sides[0]].value
        return None

    def name(self, cogs: list[str]) -> None:
        if self._speaker in cogs:
            self._subject_is_near = False
        elif cogs:
            self.subjects, self._subject_is_near = cogs, True

    def stated(self, cogs: list[str]) -> None:
        self.name(cogs)
        self.topic = self._loose_answer = None

    def pause(self, marks: frozenset[str]) -> None:
        if "TURN" in marks:
            self._loose_answer = None
            if self.topic:
                self.topic.is_cut_off = True

    def note(self, part: Passage, cues: frozenset[str]) -> None:
        """Takes in a part that made no statement."""
        cogs = [cog for holder in part.holders for cog in self.cogs(holder)]
        if part.kind == "address":
            words = self._words[part.start : part.end]
            self._addressees = [word.value for word in words if "COG" in word.classes][:1]
        elif part.sides and not cogs and ("NOT" in part.terminals or "SUPPOSING" in cues):
            # "It wasn't DRY" leaves the question open.
            return
        elif (
            cogs
            and part.label != "opposite"
            and (part.kind in ("mention", "echo") or (part.kind == "no_answer" and part.holders[0].is_a_clue))
        ):
            self._bring_up(part, cogs, cues)
        elif not part.classes.isdisjoint(_CHANGES_TOPIC) or "COG" in part.classes:
            self.topic = None
        elif self.topic and "CLUE" in part.classes and "COG" in cues:
            self.topic.by = "clue"
        if part.kind in ("lone_answer", "predicate"):
            is_one_of_two = self._loose_answer is not None or "STANCE" in cues
            self._loose_answer = None if is_one_of_two else part
        elif not part.classes.isdisjoint(("STANCE", "AGAINST", "DENYING", "SUPPOSING", "COG", "SIDE")):
            self._loose_answer = None
        self.name(cogs)

    def _bring_up(self, part: Passage, cogs: list[str], cues: frozenset[str]) -> None:
        if part.label == "thing" and "CLUE" not in cues:
            self.topic = Topic(cogs, "thing", part.end)
        elif all(each.is_a_clue for each in part.holders) or (
            "CLUE" in cues and cues.isdisjoint(("CLUES", "SIDE"))
        ):
            self.topic = Topic(cogs, "clue", part.end)
        elif cogs != [self._speaker] or "COG" in part.terminals:
            is_object = not cues.isdisjoint(("AGAINST", "STANCE", "LIAR")) or "THEY" in part.terminals
            self.topic = None if is_object else Topic(cogs, "name", part.end)
        elif not self.topic or self.topic.by == "name":
            self.topic = Topic(cogs, "self", part.end)
