"""The explanation of one decision, as plain data. `why`, its JSON and the report all show this."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ruleplay.core.advice.restating import Restatement
from ruleplay.core.audit.inspection import Inspector, parts_of
from ruleplay.core.audit.value_layout import Grid
from ruleplay.core.contract.game import Frame
from ruleplay.core.language.runtime import show
from ruleplay.core.pack import Pack
from ruleplay.core.rules.beliefs.opinions import OpinionExplanation, explain_opinions
from ruleplay.core.rules.rulebook import Candidate, Rule, Ruling
from ruleplay.core.seat.decision import Decision
from ruleplay.core.seat.played_moves import PlayedBy, PlayedMove

Status = Literal["chosen", "allowed", "not required", "vetoed"]


@dataclass(frozen=True, slots=True)
class RuleExplanation:
    id: str
    place: str
    effect: str
    points: float = 0
    because: str = ""


@dataclass(frozen=True, slots=True)
class CandidateExplanation:
    name: str
    status: Status
    score: float
    template: str
    rules: list[RuleExplanation]
    """Those that fired on it."""

    @property
    def veto(self) -> RuleExplanation | None:
        return next((rule for rule in self.rules if rule.effect in ("never", "forbid")), None)


@dataclass(frozen=True, slots=True)
class AdvisorExplanation:
    verdict: str
    rules_choice: str
    detail: str
    reason: str
    prompt: str
    answer: str


@dataclass(frozen=True, slots=True)
class PlanExplanation:
    """An earlier decision, which last wrote a memory that the deciding rule went by."""

    memory: str
    n: int
    decision: str
    rule: str
    because: str


@dataclass(frozen=True, slots=True)
class Explanation:
    decision: str
    choice: str
    rule: str
    source: str
    sent: Frame
    place: str = ""
    """The file and line of the deciding rule or template."""
    because: str = ""
    about: str = ""
    """The rival that the deciding rule held back, if its reason is about that one and not the choice."""
    saw: dict[str, str] = field(default_factory=dict)
    grids: dict[str, Grid] = field(default_factory=dict)
    """A table for each value of `saw` that is too large for a line."""
    meanings: dict[str, str] = field(default_factory=dict)
    """The author's `about` for each value of `saw`, and for each table."""
    candidates: list[CandidateExplanation] = field(default_factory=list)
    """The choice, then the allowed, best first, then the rest. Each kind is cut at `most`."""
    counts: dict[Status, int] = field(default_factory=dict)
    overruled: list[RuleExplanation] = field(default_factory=list)
    """`require` rules that fired and lost."""
    tables: dict[str, list[CandidateExplanation]] = field(default_factory=dict)
    beliefs: list[OpinionExplanation] = field(default_factory=list)
    table_sizes: dict[str, int] = field(default_factory=dict)
    advisor: AdvisorExplanation | None = None
    restated: list[Restatement] = field(default_factory=list)
    error: str = ""
    follows: list[PlanExplanation] = field(default_factory=list)
    fired: list[str] = field(default_factory=list)
    vetoes: list[str] = field(default_factory=list)
    """With `fired`, the bare ids that a record with no explanation holds in place of candidates."""
    played_by: PlayedBy = "pack"
    played: PlayedMove | None = None
    """What someone else played in the pack's place, if the log shows it."""
    worked_out_again: bool = False
    """It does not come from the log alone, and the log is another version's."""

    @property
    def is_played(self) -> bool:
        """The move was the pack's to make, and the log shows no other in its place."""
        return self.played_by == "pack" and not self.played


def explain(decision: Decision, pack: Pack, *, most: int = 12, depth: int = 2) -> Explanation:
    """`depth` is how far `saw` follows lets down to the facts that they are made from."""
    if not (ruling := decision.ruling):
        return _move(decision)
    inspector, groups = Inspector.of(decision, pack), by_status(ruling, decision.winner)
    choice = explain_choice(decision, inspector, depth)
    return replace(
        choice,
        meanings=pack.fixed_words.meanings([*choice.saw, *decision.tables], decision.kind),
        candidates=_candidates(groups, inspector, most),
        counts={status: len(group) for status, group in groups.items()},
        overruled=[RuleExplanation(rule.id, str(rule.place), rule.effect.value) for rule in ruling.overruled],
        tables={
            name: _candidates(by_status(rows, None), inspector, max(most, 12))
            for name, rows in decision.tables.items()
        },
        beliefs=explain_opinions(decision.opinions[: max(most, 30)], inspector.request),
        table_sizes={name: len(rows.candidates) for name, rows in decision.tables.items()},
        advisor=_advisor(decision),
        restated=list(decision.restated),
    )


def explain_choice(
    decision: Decision, inspector: Inspector, depth: int = 2, most: int | None = None
) -> Explanation:
    """Only what speaks for the choice: the deciding rule's place, its reason and what it saw."""
    if not (decision.plan and decision.winner) or decision.is_swapped:
        return _move(decision)
    place, because, parts, subject = "", "", [], decision.winner
    if support := decision.support:
        rule, subject = support.rule, support.subject
        because, parts = inspector.reason(rule, subject), parts_of(rule)
        if decision.deciding:
            place = str(rule.place)
        else:
            because = f"{because} ({rule.id})".lstrip()
    if not place and (text := next((each for each in decision.plan.texts if each.id == decision.rule), None)):
        place, own = str(text.place), inspector.reason(text, subject)
        because = ". ".join(filter(None, [own.rstrip(".") if because else own, because])) or text.unexplained
        parts += [*(test.expr for test in text.conditions.tests), text.say]
    inspector, values = inspector.behind(support.rule, subject) if support else (inspector, subject.values)
    saw, grids = inspector.seen(parts, values, depth, most)
    about = "" if subject is decision.winner else str(subject)
    return _move(decision, place=place, because=because, about=about, saw=saw, grids=grids)


def _move(decision: Decision, **more: Any) -> Explanation:
    move = decision.kind, decision.choice, decision.rule, decision.source, decision.frame
    return Explanation(*move, error=decision.error, **more)


def by_status(ruling: Ruling, winner: Candidate | None) -> dict[Status, list[Candidate]]:
    allowed = set(ruling.allowed)
    out = sorted((each for each in ruling.candidates if each not in allowed), key=lambda each: -each.score)
    return {
        "chosen": [winner] if winner else [],
        "allowed": [each for each in ruling.allowed if each is not winner],
        "not required": [each for each in out if not each.veto],
        "vetoed": [each for each in out if each.veto],
    }


def _candidates(
    groups: dict[Status, list[Candidate]], inspector: Inspector, most: int
) -> list[CandidateExplanation]:
    return [
        explain_candidate(each, status, inspector)
        for status, group in groups.items()
        for each in group[:most]
    ]


def explain_candidate(candidate: Candidate, status: Status, inspector: Inspector) -> CandidateExplanation:
    def fired(rule: Rule, points: float) -> RuleExplanation:
        return RuleExplanation(
            rule.id, str(rule.place), rule.effect.value, points, inspector.reason(rule, candidate)
        )

    rules = [fired(rule, points) for rule, points in candidate.fired.items()]
    return CandidateExplanation(show(candidate.value), status, candidate.score, candidate.template, rules)


def _advisor(decision: Decision) -> AdvisorExplanation | None:
    if not (advice := decision.advice):
        return None
    answer = advice.answer
    return AdvisorExplanation(
        advice.verdict, advice.question.candidates[0], advice.detail, advice.reason, answer.asked, answer.said
    )
