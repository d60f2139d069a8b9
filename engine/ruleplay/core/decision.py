"""Makes one decision, from a game's request to the frame that answers it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ruleplay.core.advice import Advice
from ruleplay.core.compiling import ADVISOR_TEMPLATE
from ruleplay.core.game import Frame, Json, Request
from ruleplay.core.language.runtime import MAX_STEPS, STEPS, Values
from ruleplay.core.rulebook import ONLY_CANDIDATE, TIE, Candidate, Rule, Ruling, reason_of
from ruleplay.core.stages import DecisionStage, Write

Source = Literal["rules", "advisor", "fallback"]
FALLBACK = "fallback"


class NothingAllowedError(Exception):
    def __str__(self) -> str:
        return "the rules left no candidate"


@dataclass(slots=True)
class Decision:
    """One move and how it came about. The first five fields are the public ones."""

    kind: str
    choice: str = ""
    rule: str = FALLBACK
    """The id of the deciding rule."""
    source: Source = "fallback"
    frame: Frame = field(default_factory=dict)
    error: str = ""
    """Why the fallback was played."""
    stage: DecisionStage | None = None
    facts: object = None
    values: Values = field(default_factory=dict)
    """Memory as the rules saw it, and every let that they worked out."""
    ruling: Ruling | None = None
    winner: Candidate | None = None
    deciding: tuple[Rule, Candidate] | None = None
    advice: Advice | None = None
    reply: Json = field(default_factory=dict)
    writes: Sequence[Write] = ()

    @property
    def tables(self) -> dict[str, Ruling]:
        """Those that it needed, and how their rows came out."""
        names = self.stage.tables if self.stage else ()
        return {name: self.values["#table", name] for name in names if ("#table", name) in self.values}

    @property
    def reason(self) -> str:
        if self.advice and self.advice.reason:
            return self.advice.reason
        return reason_of(self.deciding[0], self.facts, self.values, self.deciding[1]) if self.deciding else ""


Consult = Callable[[Decision, Request], Advice | None]


def decide(decision: Decision, stage: DecisionStage, request: Request, consult: Consult | None) -> None:
    """Fill in `decision` step by step, so that one that fails still shows how far it got."""
    facts, values = request.facts, decision.values
    decision.stage, decision.facts = stage, facts
    if request.read:
        candidates = stage.written_candidates(facts, values, request.read)
    else:
        candidates = list(map(stage.candidate, request.candidates))
    ruling = decision.ruling = stage.rule_on(facts, values, candidates)
    if not ruling.allowed:
        raise NothingAllowedError
    winner = ruling.allowed[0]
    rule, witness = ruling.deciding()
    _settle(
        decision,
        winner,
        rule,
        witness,
        winner.template or (TIE if len(ruling.allowed) > 1 else ONLY_CANDIDATE),
    )
    source: Source = "rules"
    if consult and (advice := consult(decision, request)):
        decision.advice, values[STEPS] = advice, MAX_STEPS
        if advice.verdict == "swapped":
            source, winner = "advisor", advice.choice
            _settle(decision, winner, winner.strongest_rule, winner, ADVISOR_TEMPLATE)
    if stage.reply or stage.writes:
        outcome = outcome_of(decision)
        decision.reply = stage.reply_for(facts, values, outcome, request.skip)
        decision.writes = stage.writes(facts, values, outcome) if stage.writes else ()
    decision.frame = request.render(winner.value, decision.reply)
    decision.source = source


def _settle(
    decision: Decision, winner: Candidate, rule: Rule | None, witness: Candidate, otherwise: str
) -> None:
    decision.winner, decision.choice = winner, str(winner.value)
    decision.rule, decision.deciding = (rule.id, (rule, witness)) if rule else (otherwise, None)


def outcome_of(decision: Decision) -> Values:
    """The names that a reply, a write and an advisor's prompt see."""
    assert decision.winner and decision.ruling and decision.stage
    return {
        "choice": decision.winner.value,
        "score": decision.winner.score,
        "margin": decision.ruling.margin,
        "rule": decision.rule,
        "reason": decision.reason if decision.stage.uses_reason else "",
        **decision.winner.values,
    }
