"""Finds how far each amendment reaches, and what it does to the rule that it names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ruleplay.games.nomic.model.effects import (
    Amend,
    Amount,
    Combined,
    Dice,
    Except,
    Gauge,
    Pay,
    Redirect,
    Role,
    Term,
    Transfer,
)
from ruleplay.games.nomic.reader.drafting import RuleChange
from ruleplay.games.nomic.reader.groups import AYE_VOTERS, PROPOSER
from ruleplay.games.nomic.reader.qualifiers import Draft
from ruleplay.games.nomic.reader.reading import Edit
from ruleplay.games.nomic.reader.sentences import Sentence
from ruleplay.games.nomic.reader.timing import FAILED, PASSED
from ruleplay.games.nomic.reader.words import quotations
from ruleplay.kit import Word

_STARTING = (201, 202, 204)
_KINDS = {"reworded": "reword", "appended": "append", "amended": "adjust"}
_LEAD_IN, _QUOTES = " \t\r\n:,*>-–—", "\"'“”‘’"


@dataclass(slots=True)
class RuleChanges:
    text: str
    words: Sequence[Word]
    sentences: Sequence[Sentence]
    drafts: list[Draft]
    edits: list[Edit] = field(default_factory=list)
    amends: set[int] = field(default_factory=set)
    spans: list[tuple[int, int]] = field(default_factory=list)
    """The parts of the text that go into the rules that they change, and not into a new one."""
    _restating: list[tuple[int, int]] = field(default_factory=list)

    def read(self, changes: Sequence[RuleChange]) -> None:
        rule = None
        for change, following in zip(changes, [*changes[1:], None][: len(changes)], strict=True):
            named = [int(number) for number in change.parts.written("DIGITS", "RULE_NUMBER")]
            if change.parts.has("repealed"):
                self.edits += [Edit(number, "repeal") for number in named]
                self.spans.append((change.start, change.end))
            elif change.parts.has("words_swapped", "number_swapped"):
                self._swap(change, named[0] if named else rule)
            else:
                rule = named[0]
                self._amend(change, rule, following)
        for draft in list(self.drafts):
            if draft.replaces and not any(start <= draft.start < end for start, end in self._restating):
                self._restate(draft)
        if any(isinstance(draft.action, Amend) for draft in self.drafts):
            # Beside a change to Rule 202, a payment to the proposer may be that rule's new one.
            for draft in (each for each in self.drafts if not each.extra and each.setting.moment == "vote"):
                self.sentences[draft.sentence].doubtful |= getattr(draft.action, "to", None) == PROPOSER

    def _swap(self, change: RuleChange, rule: int | None) -> None:
        old, new = change.parts.written("QUOTED", "DIE") or map(str, change.parts.all(int))
        sentence = self.sentences[change.sentence]
        self.edits.append(Edit(rule, "swap", new.strip(), old.strip(), sentence.text))
        self.amends |= {rule} if rule else set()
        self.spans.append((change.start, change.end))
        sentence.doubtful = True
        # A payment in the same sentence may be the rule's new text, or a rule of its own.
        if any(draft.sentence == change.sentence for draft in self.drafts):
            self.edits[-1] = replace(self.edits[-1], pending="")

    def _amend(self, change: RuleChange, rule: int, following: RuleChange | None) -> None:
        self.amends.add(rule)
        start, end = self._reach(change, following.start if following else len(self.text))
        inside = [draft for draft in self.drafts if start <= draft.start < end]
        kind = next(kind for mark, kind in _KINDS.items() if change.parts.has(mark))
        if not inside:
            swaps = following and following.parts.has("words_swapped", "number_swapped")
            self.spans += [(change.start, change.end)] if swaps else []
            self.sentences[change.sentence].doubtful |= not swaps and not (following and rule in _STARTING)
            if swaps or kind == "adjust":
                return
        self._restating.append((start, end))
        # In a rule's new wording, "if the proposal passes" may speak of each later vote.
        for draft in (each for each in inside if isinstance(each.action, Pay | Transfer)):
            is_new_wording = kind != "adjust" or draft.sentence == change.sentence
            is_now = draft.setting.moment == "adoption" or (
                draft.setting.provisos and not draft.setting.moment
            )
            self.sentences[draft.sentence].doubtful |= bool(is_new_wording and is_now and not draft.replaces)
        if kind == "adjust" and rule in _STARTING:
            is_whole = any(draft.sentence == change.sentence for draft in inside)
            for draft in inside:
                is_apart = is_whole and draft.sentence != change.sentence and not draft.setting.moment
                self._restate(draft, None if is_apart else rule)
            return
        # "Amend Rule 302: the adoption bonus is 10" names one rule, and changes another.
        for draft in (each for each in inside if isinstance(each.action, Amend)):
            self.sentences[draft.sentence].doubtful |= rule not in _STARTING
        untimed = [draft for draft in inside if not draft.setting.moment and isinstance(draft.action, Pay)]
        pending = self.sentences[untimed[0].sentence].text if untimed else ""
        for draft in untimed:
            self.sentences[draft.sentence].doubtful = True
        new = self.text[start:end].lstrip(_LEAD_IN).rstrip()
        self.edits.append(Edit(rule, kind, new, pending=pending))  # type: ignore[arg-type]
        self.spans.append((change.start, end + (self.text[end : end + 1] in _QUOTES)))

    def _reach(self, change: RuleChange, limit: int) -> tuple[int, int]:
        """New wording runs to its closing quotation mark, or else to the next change."""
        words = [word for word in self.words if word.start >= change.end]
        for first, last in quotations(words, self.text):
            if not self.text[change.end : words[first].start].strip(_LEAD_IN):
                return words[first].end, words[last].start
            break
        return change.end, max(limit, change.end)

    def _restate(self, draft: Draft, rule: int | None = None) -> None:
        """ "The proposer gains 5 instead of 3" changes a number in Rule 202, and adds no payment."""
        action = draft.action
        is_a_figure = isinstance(action, Amend | Redirect) or isinstance(
            getattr(action, "target", None), Gauge
        )
        # In "Amend Rule 204 so that Seat 0 gains 3", the payment may take the rule's timing.
        is_untimed = not (draft.setting.moment or draft.setting.provisos)
        if not isinstance(action, Pay):
            self.sentences[draft.sentence].doubtful |= (bool(draft.replaces) and not is_a_figure) or (
                bool(rule) and is_untimed and not is_a_figure
            )
            return
        terms = list(_terms(action, draft)) if not draft.extra else []
        place = self.drafts.index(draft)
        if terms:
            setting = replace(draft.setting, triggers=())
            self.drafts[place : place + 1] = [
                replace(draft, action=Amend(term, "set", n), setting=setting) for term, n in terms
            ]
        # Other payments are added to the rule, but perhaps in place of what it pays now.
        takes_over = not draft.extra and (rule, draft.setting.moment) in ((202, "vote"), (204, "turn_end"))
        sure = (
            bool(terms)
            or not (draft.replaces or takes_over or action.to in (PROPOSER, AYE_VOTERS))
            or (draft.extra and not draft.replaces)
        )
        self.sentences[draft.sentence].doubtful |= not sure or bool(rule and is_untimed and not terms)


def _terms(pay: Pay, draft: Draft) -> Iterator[tuple[Term, int]]:
    triggers = {*draft.setting.triggers, *draft.setting.provisos}
    points, die = _points_and_die(pay.amount)
    if points is None and die is None:
        return
    if pay.to == Role("random") and die and points is None and not pay.loses:
        yield "windfall_die", die
    elif pay.to == PROPOSER and pay.loses and triggers == {FAILED} and points is not None and not die:
        yield "failure_cost", points
    elif pay.loses or not triggers <= {PASSED}:
        return
    elif pay.to in (AYE_VOTERS, Except(AYE_VOTERS, PROPOSER)) and points is not None and not die:
        yield "aye_points", points
    elif pay.to == PROPOSER:
        # Only what "instead of" names is replaced. With none, the new amount replaces all of the old.
        old_points, old_die = _points_and_die(draft.replaces.one(Amount)) if draft.replaces else (1, 1)
        if points is not None or old_points is not None:
            yield "proposer_points", points or 0
        if die is not None or old_die is not None:
            yield "proposer_die", die or 0


def _points_and_die(amount: Amount | None) -> tuple[int | None, int | None]:
    match amount:
        case int():
            return amount, None
        case Dice(1, sides):
            return None, sides
        case Combined(int(points), "plus", Dice(1, sides)) | Combined(Dice(1, sides), "plus", int(points)):
            return points, sides
    return None, None
