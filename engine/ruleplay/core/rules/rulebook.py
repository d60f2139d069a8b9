"""Weighs candidates by a list of rules and picks one: forbid beats require, which beats the scores."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from math import fsum, isfinite
from operator import attrgetter
from typing import Any

from ruleplay.core.errors import Place
from ruleplay.core.language.code import Expr
from ruleplay.core.language.comparisons import Matcher
from ruleplay.core.language.conditions import Conditions
from ruleplay.core.language.runtime import Compiled, Values, spend

# Sums that differ by less are a tie, so that 0.1 + 0.2 does not beat 0.3.
EPSILON = 1e-9
_RANK = attrgetter("rank")
TIE, ONLY_CANDIDATE = "tie", "only-candidate"


class RuleKind(Enum):
    NEVER = "never"
    FORBID = "forbid"
    REQUIRE = "require"
    SCORE = "score"
    REMEMBER = "remember"


# Looking up a member of an enum is slow.
_SCORE, _REQUIRE = RuleKind.SCORE, RuleKind.REQUIRE
VETOES = (RuleKind.NEVER, RuleKind.FORBID)


@dataclass(slots=True, eq=False)
class Rule:
    id: str
    place: Place
    effect: RuleKind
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
    __slots__ = ("fired", "rank", "required", "score", "template", "value", "values", "veto")

    def __init__(self, name: str, value: Any, template: str = "") -> None:
        """Rules see the value under `name`."""
        self.value, self.template = value, template
        self.values: Values = {"template": template, name: value}
        self.fired: dict[Rule, float] = {}
        self.score: float = 0
        self.rank: float = 0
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


Firing = Callable[[Any, Values, Sequence[Candidate], Matcher], None]
"""From the facts and the request's values, it fills in each candidate's `fired`."""


@dataclass(slots=True)
class Ruling:
    """How a list of candidates came out."""

    candidates: Sequence[Candidate]
    allowed: Sequence[Candidate]
    """Best first."""
    requirements: Sequence[Rule] = ()
    """The `require` rules that fired, in the pack's order."""

    @property
    def margin(self) -> float | None:
        return self.allowed[0].score - self.allowed[1].score if len(self.allowed) > 1 else None

    @property
    def overruled(self) -> list[Rule]:
        """`require` rules that lost to an earlier one, or to a veto."""
        return [rule for rule in self.requirements if not (self.allowed and rule in self.allowed[0].fired)]


@dataclass(slots=True)
class Rulebook:
    """The rules of one decision, table or event."""

    rules: Sequence[Rule]
    match: Matcher
    steps: int
    """The most that they cost for one candidate, loops apart."""
    unrolled: Firing | None = None
    """A quicker way to fire the rules that it was made with."""
    _made_with: Sequence[Rule] = field(init=False)
    _only_scores: bool = field(init=False)
    _requiring: Sequence[Rule] = field(init=False)

    def __post_init__(self) -> None:
        self._made_with = self.rules
        self._only_scores = all(rule.effect is _SCORE for rule in self.rules)
        self._requiring = [rule for rule in self.rules if rule.effect is _REQUIRE]

    def _fire(self, facts: object, request: Values, candidates: Sequence[Candidate], match: Matcher) -> None:
        rules = self.rules
        for candidate in candidates:
            values, fired = candidate.values, candidate.fired
            for position in match(facts, values):
                rule = rules[position]
                if (run := rule.run) is None:
                    fired[rule] = rule.points
                elif (points := run(facts, request, values)) is not None:
                    fired[rule] = points

    def weigh(self, facts: object, request: Values, candidates: Sequence[Candidate]) -> None:
        spend(request, self.steps * len(candidates))
        fire = (self.rules is self._made_with and self.unrolled) or self._fire
        fire(facts, request, candidates, self.match)
        only_scores = self._only_scores
        for candidate in candidates:
            fired = candidate.fired
            if not only_scores:
                for rule in fired:
                    if rule.effect is _REQUIRE:
                        candidate.required = True
                    elif rule.effect is not _SCORE and candidate.veto is None:
                        candidate.veto = rule
            score = candidate.score = fsum(fired.values())
            if not isfinite(score):
                culprit = max(fired, key=lambda rule: not isfinite(fired[rule]))
                raise ArithmeticError(f"the score of {culprit.id} ({culprit.place}) is too large")
            candidate.rank = rank_of(score)

    def resolve(self, candidates: Sequence[Candidate]) -> Ruling:
        if self._only_scores:
            return Ruling(candidates, _best_first(list(candidates)))
        allowed, any_required = [], False
        for candidate in candidates:
            any_required |= candidate.required
            if candidate.veto is None:
                allowed.append(candidate)
        if not any_required:
            return Ruling(candidates, _best_first(allowed))
        requirements = []
        for rule in self._requiring:
            for candidate in candidates:
                if rule in candidate.fired:
                    requirements.append(rule)
                    break
        return Ruling(candidates, _best_first(narrowed(allowed, requirements)), requirements)


def narrowed(candidates: list[Candidate], requirements: Iterable[Rule]) -> list[Candidate]:
    for rule in requirements:
        candidates = [each for each in candidates if rule in each.fired] or candidates
    return candidates


def fired_on(candidates: Iterable[Candidate]) -> list[str]:
    return [rule.id for rule in dict.fromkeys(rule for each in candidates for rule in each.fired)]


def rank_of(score: float) -> float:
    """Lower is better, and scores that tie have one rank."""
    return (EPSILON / 2 - score) // EPSILON


def _best_first(candidates: list[Candidate]) -> list[Candidate]:
    if len(candidates) > 1:
        candidates.sort(key=_RANK)
    return candidates


def reason_of(rule: Rule, facts: object, request: Values, candidate: Candidate) -> str:
    """A rule's `because` for one candidate, with the weightiest items first."""
    reasons: Iterable[tuple[float | None, str]] = (
        rule.because(facts, request, candidate.values) if rule.because else ()
    )
    ordered = sorted(reasons, key=lambda item: -abs(item[0] or 0))
    return "; ".join(list(dict.fromkeys(reason for _, reason in ordered if reason))[:4])
