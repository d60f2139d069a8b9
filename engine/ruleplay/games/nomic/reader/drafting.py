"""Gives each order its timing. Where a timing could belong to more than one order, the sentence is unsure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ruleplay.games.nomic.model.effects import (
    Action,
    Adjust,
    Amend,
    Condition,
    Score,
    Swap,
    VoteResult,
    parts_of,
)
from ruleplay.games.nomic.reader import groups
from ruleplay.games.nomic.reader.amounts import THRESHOLD
from ruleplay.games.nomic.reader.parts import Mentioned, Parts, Unresolved
from ruleplay.games.nomic.reader.qualifiers import Draft, qualify
from ruleplay.games.nomic.reader.reading import Premise
from ruleplay.games.nomic.reader.remarks import Check
from ruleplay.games.nomic.reader.sentences import Sentence
from ruleplay.games.nomic.reader.setting import UNSET, Setting
from ruleplay.games.nomic.reader.statements import Part, statement_of
from ruleplay.games.nomic.reader.words import has

# "Seat 0 gains 3 and Seat 1 gains 2 each turn" pays both each turn. With 9 for the 3, it may well not.
_MOST_APART = 2


@dataclass(frozen=True, slots=True)
class RuleChange:
    parts: Parts
    sentence: int
    start: int
    end: int


class Drafter:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.changes: list[RuleChange] = []
        self.premises: list[Premise] = []
        self.checks: list[tuple[Sentence, Check]] = []
        self.mentioned = Mentioned()
        self._scene = UNSET
        """A timing that came ahead of its orders, as the heading of a list does."""
        self._scene_is_a_list = False
        self._last = UNSET

    def add(self, number: int, sentence: Sentence) -> None:
        said = statement_of(sentence.parse, sentence.doubtful, self._scene, self.mentioned)
        sentence.doubtful |= said.doubtful
        self.premises += [Premise(sentence.text, each, sentence.place) for each in said.premises]
        self.checks += [(sentence, check) for check in said.checks]
        for parts, own in said.changes:
            place = sentence.in_text(own)
            self.changes.append(RuleChange(parts, number, place.start, place.stop))
        if said.rest is None:
            return
        try:
            if said.parts:
                self._draft(number, sentence, said.parts, said.rest)
            elif any(span.kind == "rule_change" for span in sentence.parse.spans):
                sentence.doubtful |= bool(said.qualifiers) or said.rest.is_put_off
            else:
                self._stand_alone(sentence, said.rest, said.qualifiers)
        except Unresolved:
            sentence.doubtful = True

    def _stand_alone(self, sentence: Sentence, setting: Setting, qualifiers: list[Parts]) -> None:
        """A sentence with no order speaks of those before it, or else sets the scene for the first."""
        for each in qualifiers:
            qualify(self.drafts, each)
        if replace(setting, then=False, needs_moment=False) == UNSET:
            return
        if qualifiers or (setting.recurs and any(span.kind == "assurance" for span in sentence.parse.spans)):
            raise Unresolved
        rolls = any(span.outline.label in ("rolls", "flips") for span in sentence.parse.spans)
        if not self.drafts and self.changes:
            sentence.doubtful |= setting.is_put_off
        elif not self.drafts:
            self._scene |= setting
        elif rolls or (
            setting.provisos and not any(s.outline.label == "of_the_text" for s in sentence.parse.spans)
        ):
            raise Unresolved
        else:
            # "It ends after 2 turns" could speak of the last sentence alone.
            limited = _restrict(self.drafts, setting)
            is_whole = has(sentence.parse.words, "WHOLE") or not (
                setting.is_later or setting.is_spread or setting.provisos
            )
            sentence.doubtful |= len({each.sentence for each in limited}) > 1 and not is_whole

    def _draft(self, number: int, sentence: Sentence, parts: list[Part], tail: Setting) -> None:
        earlier = len(self.drafts)
        for part, setting in zip(parts, self._settings(sentence, parts), strict=True):
            self._last, action = setting, part.order.action
            sets_scores = isinstance(action, Swap) or (
                isinstance(action, Adjust) and isinstance(action.target, Score)
            )
            # "Seat 0 gains 9, and Seat 1's score is set to Seat 0's" may mean the old score.
            reads = parts_of(action.amount) if isinstance(action, Adjust) else ()
            copies = sets_scores and any(isinstance(each, Score) and each != Score() for each in reads)
            sentence.doubtful |= copies and bool(self.drafts) and not setting.then
            if sets_scores and self.drafts:
                setting = replace(setting, then=True)
            start = sentence.start + part.start
            self.drafts.append(
                Draft(action, number, start, part.order.extra, setting, bool(part.before.moment))
            )
            for each in part.qualifiers:
                qualify(self.drafts, each)
        new = self.drafts[earlier:]
        if tail != UNSET:
            limited = _restrict(new, tail)
            is_joint = all(_shares(a, b, tail) for a, b in pairwise(parts))
            sentence.doubtful |= len({each.start for each in limited}) > 1 and not is_joint
        provisos = parts[-1].own.provisos + tail.provisos
        if len(parts) > 1 and provisos and not parts[0].own.provisos and not parts[-1].before.moment:
            # In "A and B if C", the condition may hold for B alone.
            sentence.doubtful |= not (tail.provisos and groups.speaks_of_self(provisos))
        if earlier and any(
            _could_go_on(draft.action, draft.setting, self.drafts[earlier - 1].setting) for draft in new
        ):
            sentence.doubtful = True

    def _settings(self, sentence: Sentence, parts: list[Part]) -> Iterator[Setting]:
        """A timing that opens a sentence holds for its orders, until another opens a clause."""
        opening = self._opening(sentence, parts[0])
        for place, part in enumerate(parts):
            before, own = part.before, part.own
            if before.otherwise:
                before = replace(before, otherwise=False, provisos=(self._unmet(), *before.provisos))
            if own.otherwise:
                raise Unresolved
            if place and (before.moment or (own.moment and opening.is_later and not _sharpens(own, opening))):
                # What the earlier timing said of turns or conditions may or may not still hold.
                carries = opening.provisos or (opening.is_spread and (before.recurs or own.recurs))
                sentence.doubtful |= bool(carries and "semicolon" not in part.links and not before.is_spread)
                sentence.doubtful |= not before.moment and opening.recurs and not own.lasting
                opening = UNSET
            elif before.provisos:
                results = any(isinstance(each, VoteResult) for each in before.provisos)
                triggers = tuple(
                    each for each in opening.triggers if not (results and isinstance(each, VoteResult))
                )
                sentence.doubtful |= (
                    bool(place and opening.provisos) and parts[place - 1].links == ["pause"] == part.links
                )
                opening = replace(opening, provisos=() if place else opening.provisos, triggers=triggers)
            elif place and "semicolon" in part.links and (opening.is_later or opening.provisos):
                sentence.doubtful |= not has(sentence.parse.words, "BULLET")
            opening = (replace(opening, then=False) if opening.then else opening) | before
            setting = opening | own
            timed = next((each for each in parts[place + 1 :] if each.before.moment or each.own.moment), None)
            if timed and _sharpens(timed.own, setting):
                setting |= timed.own
            elif not setting.moment and not setting.once and timed and not timed.before.moment:
                sentence.doubtful |= timed.own.is_later and not _shares(part, timed, timed.own)
                setting |= replace(timed.own, provisos=())
            elif place and (_sharpens(parts[0].own, setting) or (not setting.moment and opening.is_spread)):
                setting |= replace(parts[0].own, provisos=())
            elif not setting.moment and not setting.once and place:
                sentence.doubtful |= self._last.is_later and _could_go_on(
                    part.order.action, setting, self._last
                )
            yield setting

    def _unmet(self) -> Condition:
        if (condition := groups.all_of(self._last.provisos)) is None:
            raise Unresolved
        return groups.negation(condition)

    def _opening(self, sentence: Sentence, first: Part) -> Setting:
        """The timing that earlier sentences leave for this one."""
        is_item = "BULLET" in sentence.parse.words[0].classes
        if self._scene_is_a_list and not is_item:
            self._scene, self._scene_is_a_list = UNSET, False
        if (
            self._scene == UNSET
            and "colon" in first.links
            and has(sentence.parse.words[1:], "BULLET")
            and not is_item
        ):
            self._scene, self._scene_is_a_list = first.before, True
            return UNSET
        if self._scene != UNSET:
            is_own = bool(self.drafts and (first.before.moment or first.own.moment))
            sentence.doubtful |= is_own and self._scene.is_later
            return self._scene
        before = first.before
        if not before.moment and (before.otherwise or (before.provisos and self._last.provisos)):
            return replace(self._last, provisos=(), then=False)
        return UNSET


def _restrict(drafts: list[Draft], setting: Setting) -> list[Draft]:
    """Adds a timing that follows these orders to those that it can be about, if they are timed alike."""
    untimed = [draft for draft in drafts if not draft.setting.moment]
    later = [draft for draft in drafts if draft.setting.is_later]
    if setting.provisos or not (untimed or later):
        meant = drafts
    elif setting.moment:
        meant = untimed or later
    else:
        meant = [draft for draft in later if draft.setting.recurs] or later or untimed
    timings = {
        replace(draft.setting, then=False, provisos=(), not_at=(), needs_moment=False, could_be_lent=False)
        for draft in meant
    }
    if replace(setting, then=False, lasting=False) == Setting(lapses=True):
        # "Then it expires" adds nothing to orders that have their own end.
        timings = set()
    moves = setting.is_later and any(draft.setting.moment == "adoption" for draft in meant)
    if len(timings) > 1 or moves or (setting.moment == "adoption" and meant == later):
        raise Unresolved
    for draft in meant:
        draft.setting |= replace(setting, then=False)
    return meant


def _sharpens(own: Setting, opening: Setting) -> bool:
    """ "At the end of the turn" only says when in the turn "for 3 turns" pays."""
    return (
        opening.firmness == 1
        and own.firmness == 3
        and not (own.lasting or own.is_spread or own.provisos)
        and own.recurs
    )


def _shares(first: Part, second: Part, timing: Setting) -> bool:
    """Whether a timing after the second order plainly holds for the first too."""
    one, other = (getattr(part.order.action, "amount", None) for part in (first, second))
    is_like = one == other or (isinstance(one, int) and isinstance(other, int) and one <= other + _MOST_APART)
    is_joined = second.links == ["conjunction"] or (
        not timing.moment and set(second.links) <= {"pause", "conjunction"}
    )
    return (
        (is_joined or (not timing.is_later and not timing.is_spread))
        and (is_like or not timing.recurs)
        and not first.own.moment
    )


def _could_go_on(action: Action, own: Setting, earlier: Setting) -> bool:
    """After "At the end of each turn, Seat 0 gains 2", "Seat 1 gains 3" may be paid each turn or once."""
    is_bare = not (own.moment or own.once) and not isinstance(action, Amend) and not _sets_threshold(action)
    return is_bare and (earlier.is_later or bool(earlier.provisos and not own.provisos))


def _sets_threshold(action: Action) -> bool:
    return isinstance(action, Adjust) and (action.target, action.how) == (THRESHOLD, "set")
