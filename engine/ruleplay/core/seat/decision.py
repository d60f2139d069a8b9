"""Makes one decision, from a game's request to the frame that answers it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ruleplay.core.advice import Advice
from ruleplay.core.advice.restating import Restatement
from ruleplay.core.contract.game import Frame, Json, Request
from ruleplay.core.language.runtime import MAX_STEPS, STEPS, Values
from ruleplay.core.rules.beliefs.opinions import Opinion, opinions_used
from ruleplay.core.rules.deciding_rule import DecidingRule, deciding_rule_of
from ruleplay.core.rules.never import veto_as_written
from ruleplay.core.rules.plans import ADVISOR_TEMPLATE, DecisionPlan, Write, tables_used
from ruleplay.core.rules.rulebook import ONLY_CANDIDATE, TIE, Candidate, Ruling, fired_on, reason_of
from ruleplay.core.seat.played_moves import MovePair, PlayedBy

Source = Literal["rules", "advisor", "fallback"]
FALLBACK = "fallback"


class NothingAllowedError(Exception):
    def __str__(self) -> str:
        return "the rules left no candidate"


@dataclass
class Decision:
    """One move and how it came about. The first four fields, `rule` and `reason` are the public ones."""

    kind: str
    choice: str = ""
    source: Source = "fallback"
    frame: Frame = field(default_factory=dict)
    error: str = ""
    """Why the fallback was played."""
    turn: int | None = None
    plan: DecisionPlan | None = None
    facts: object = None
    values: Values = field(default_factory=dict)
    """Memory as the rules saw it, and every let that they worked out."""
    ruling: Ruling | None = None
    winner: Candidate | None = None
    advice: Advice | None = None
    reply: Json = field(default_factory=dict)
    writes: Sequence[Write] = ()
    restated: Sequence[Restatement] = ()
    """What the advisor made of the texts that it rests on."""
    played_by: PlayedBy = "pack"
    move: MovePair | None = None
    """Set beside the real one, if the seat follows what is played."""

    @property
    def tables(self) -> dict[str, Ruling]:
        """Those that it needed, and how their rows came out."""
        return tables_used(self.plan.tables if self.plan else (), self.values)

    @property
    def opinions(self) -> list[Opinion]:
        """Those that its rules asked for, the most changed first."""
        return opinions_used(self.plan.beliefs if self.plan else (), self.values)

    @property
    def is_swapped(self) -> bool:
        return bool(self.advice and self.advice.verdict == "swapped")

    @property
    def deciding(self) -> DecidingRule | None:
        return self._deciding if self.winner and not self.is_swapped else None

    @cached_property
    def _deciding(self) -> DecidingRule | None:
        assert self.ruling
        return deciding_rule_of(self.ruling)

    @property
    def rule(self) -> str:
        """The id of the deciding rule, or else what stood in for one."""
        if not (self.winner and self.ruling):
            return FALLBACK
        if self.is_swapped:
            return ADVISOR_TEMPLATE
        if self.deciding:
            return self.deciding.rule.id
        return self.winner.template or (TIE if len(self.ruling.allowed) > 1 else ONLY_CANDIDATE)

    @property
    def support(self) -> DecidingRule | None:
        """The deciding rule, or where there is none, the rule that gave the choice most."""
        strongest = self.winner and self.winner.strongest_rule
        return self.deciding or (DecidingRule(strongest, self.winner) if strongest and self.winner else None)

    @property
    def reason(self) -> str:
        if self.advice and self.advice.reason:
            return self.advice.reason
        is_tie = not (self.deciding or self.is_swapped) and self.ruling and len(self.ruling.allowed) > 1
        if is_tie or not (support := self.support):
            return ""
        return reason_of(support.rule, self.facts, self.values, support.witness)

    @property
    def fired_on_any(self) -> list[str]:
        """The ids of the rules that fired on any candidate, and of the texts that wrote one."""
        candidates = [*(self.ruling.candidates if self.ruling else ())]
        if self.advice and self.advice.draft:
            candidates.append(self.advice.draft)
        templates = dict.fromkeys(each.template for each in candidates if each.template)
        return [*fired_on(candidates), *templates]


Consult = Callable[[Decision, Request], Advice | None]


def decide(decision: Decision, plan: DecisionPlan, request: Request, consult: Consult | None) -> None:
    """Fill in `decision` step by step, so that one that fails still shows how far it got."""
    facts, values = request.facts, decision.values
    decision.plan, decision.facts, decision.turn = plan, facts, request.turn
    if request.read:
        candidates = plan.written_candidates(facts, values, request.read)
    else:
        candidates = list(map(plan.candidate, request.candidates))
    veto_as_written(plan, request, values, candidates)
    ruling = decision.ruling = plan.rule_on(facts, values, candidates)
    if not ruling.allowed:
        raise NothingAllowedError
    winner = decision.winner = ruling.allowed[0]
    if consult and (advice := consult(decision, request)):
        decision.advice, values[STEPS] = advice, MAX_STEPS
        winner = decision.winner = advice.choice
    decision.choice = str(winner.value)
    if plan.reply or plan.writes:
        outcome = outcome_of(decision)
        decision.reply = plan.reply_for(facts, values, outcome, request.skip)
        decision.writes = plan.writes(facts, values, outcome) if plan.writes else ()
    decision.frame = request.render(winner.value, decision.reply)
    decision.source = "advisor" if decision.is_swapped else "rules"


def outcome_of(decision: Decision) -> Values:
    """The names that a reply, a write and an advisor's prompt see."""
    assert decision.winner and decision.ruling and decision.plan
    used = decision.plan.outcome_used
    return {
        "choice": decision.winner.value,
        "score": decision.winner.score,
        "margin": decision.ruling.margin,
        "rule": decision.rule if "rule" in used else "",
        "reason": decision.reason if "reason" in used else "",
        "advisor_reason": (decision.advice and decision.advice.reason) or "",
        **decision.winner.values,
    }
