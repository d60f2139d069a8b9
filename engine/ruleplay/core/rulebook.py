"""Weighs candidates by a list of rules and picks one: forbid beats require, which beats the scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from math import fsum, isfinite
from typing import Any

from ruleplay.core.errors import Place
from ruleplay.core.language.code import Expr
from ruleplay.core.language.conditions import Conditions
from ruleplay.core.language.runtime import Compiled, Values, spend
from ruleplay.core.matching import Matcher

# Sums that differ by less are a tie, so that 0.1 + 0.2 does not beat 0.3.
EPSILON = 1e-9
TIE, ONLY_CANDIDATE = "tie", "only-candidate"


class Effect(Enum):
    FORBID = "forbid"
    REQUIRE = "require"
    SCORE = "score"
    REMEMBER = "remember"


@dataclass(slots=True, eq=False)
class Rule:
    id: str
    place: Place
    effect: Effect
    conditions: Conditions
    result: Expr
    """The score, or for an observe rule its writes."""
    run: Compiled | None
    """What is left once the matcher has passed it. It gives the result, or None if the rule does not fire."""
    because: Compiled | None
    """Gives a (score, reason) for each item that the rule fires on."""
    points: Any = 0
    """The score, if nothing is left to run."""


class Candidate:
    __slots__ = ("fired", "required", "score", "template", "value", "values", "veto")

    def __init__(self, value: Any, values: Values, template: str = "") -> None:
        self.value, self.values, self.template = value, values, template
        self.fired: dict[Rule, float] = {}
        self.score: float = 0
        self.veto: Rule | None = None
        self.required = False

    @property
    def strongest_rule(self) -> Rule | None:
        """The rule that gave it most points, if any gave it some."""
        return max(
            (rule for rule in self.fired if self.fired[rule] > 0), key=self.fired.__getitem__, default=None
        )

    def __str__(self) -> str:
        return str(self.value)


@dataclass(slots=True)
class Ruling:
    """How a list of candidates came out."""

    candidates: Sequence[Candidate]
    allowed: Sequence[Candidate]
    """Best first."""
    requirement: Rule | None = None
    overruled: Sequence[Rule] = ()
    """`require` rules that lost to an earlier one, or to a veto."""

    @property
    def margin(self) -> float | None:
        return self.allowed[0].score - self.allowed[1].score if len(self.allowed) > 1 else None

    def deciding(self) -> tuple[Rule | None, Candidate]:
        """The rule that settled it, and the candidate on which that rule fired."""
        winner, rival = self.allowed[0], self.allowed[1] if len(self.allowed) > 1 else None
        if self.requirement:
            return self.requirement, winner
        if len(self.allowed) < len(self.candidates):
            vetoed = max((each for each in self.candidates if each.veto), key=lambda each: each.score)
            if (
                not rival
                or _best_first([each for each in self.candidates if each in (vetoed, winner)])[0] is vetoed
            ):
                return vetoed.veto, vetoed
        against = rival.fired if rival else {}
        best, lead = None, EPSILON
        if not rival or winner.score - rival.score > EPSILON:
            for rule, points in winner.fired.items():
                if (gain := points - against.get(rule, 0)) > lead:
                    best, lead = rule, gain
            for rule, points in against.items():
                if -points > lead and rule not in winner.fired:
                    best, lead = rule, -points
        return best, (rival if rival and best and best not in winner.fired else winner)


@dataclass(slots=True)
class Rulebook:
    """The rules of one decision, table or event."""

    rules: Sequence[Rule]
    match: Matcher
    steps: int
    """The most that they cost for one candidate, loops apart."""

    def weigh(self, facts: object, request: Values, candidates: Sequence[Candidate]) -> None:
        spend(request, self.steps * len(candidates))
        rules, match, scoring = self.rules, self.match, Effect.SCORE
        for candidate in candidates:
            values, fired = candidate.values, candidate.fired
            for position in match(facts, values):
                rule = rules[position]
                if rule.run is None:
                    fired[rule] = rule.points
                elif (points := rule.run(facts, request, values)) is not None:
                    fired[rule] = points
                else:
                    continue
                if rule.effect is scoring:
                    continue
                if rule.effect is Effect.REQUIRE:
                    candidate.required = True
                elif candidate.veto is None:
                    candidate.veto = rule
            candidate.score = fsum(fired.values())
            if not isfinite(candidate.score):
                culprit = max(fired, key=lambda rule: not isfinite(fired[rule]))
                raise ArithmeticError(f"the score of {culprit.id} ({culprit.place}) is too large")

    def resolve(self, candidates: Sequence[Candidate]) -> Ruling:
        allowed = []
        any_required = False
        for candidate in candidates:
            any_required |= candidate.required
            if candidate.veto is None:
                allowed.append(candidate)
        if not any_required:
            return Ruling(candidates, _best_first(allowed))
        held, overruled = [], []
        fired = {
            rule
            for each in candidates
            if each.required
            for rule in each.fired
            if rule.effect is Effect.REQUIRE
        }
        for rule in (rule for rule in self.rules if rule in fired):
            if kept := [candidate for candidate in allowed if rule in candidate.fired]:
                allowed = kept
                held.append(rule)
            else:
                overruled.append(rule)
        return Ruling(candidates, _best_first(allowed), held[0] if held else None, overruled)


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    if len(candidates) > 1:
        candidates.sort(key=lambda candidate: (EPSILON / 2 - candidate.score) // EPSILON)
    return candidates


def reason_of(rule: Rule, facts: object, request: Values, candidate: Candidate) -> str:
    """A rule's `because` for one candidate, with the weightiest items first."""
    reasons: Iterable[tuple[float | None, str]] = (
        rule.because(facts, request, candidate.values) if rule.because else ()
    )
    ordered = sorted(reasons, key=lambda item: -abs(item[0] or 0))
    return "; ".join(list(dict.fromkeys(reason for _, reason in ordered if reason))[:4])
