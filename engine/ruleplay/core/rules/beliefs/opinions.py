"""Bayes' rule: from the priors and the observations to the chance of each kind, in numbers and in words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import exp, fsum, inf, log
from typing import Any

from ruleplay.core.errors import describe
from ruleplay.core.language.runtime import Compiled, OverBudgetError, Values, spend
from ruleplay.core.rules.beliefs.observations import BySubject, Observations, Subject

STEPS_PER_KIND = 40
# The least gain in a kind's chance that is worth a mention.
NOTABLE = 0.02


@dataclass(frozen=True, slots=True)
class OpinionExplanation:
    """An opinion as `why` tells it."""

    belief: str
    kind: str
    """The kind that the evidence in `text` speaks for."""
    text: str
    because: str = ""
    """What that kind is like."""
    chances: Mapping[str, float] = field(default_factory=dict)
    """Every kind, likeliest first. The log does not keep these."""


@dataclass(slots=True, eq=False)
class BeliefPlan:
    """A belief as one decision or event sees it. Each function also takes the parts of a subject."""

    name: str
    variables: tuple[str, ...]
    subjects: Compiled
    priors: Mapping[str, Callable[..., float]]
    called: Callable[..., str]
    kinds_called: Mapping[str, Callable[..., str]]
    reasons: Mapping[str, str]
    alike: Compiled
    pooling: Compiled

    def opinions(self, facts: object, request: Values) -> "Opinions":
        """They stay with the request, for `why`."""
        if (key := ("#belief", self.name)) not in request:
            request[key] = Opinions(self, facts, request)
        opinions: Opinions = request[key]
        return opinions


@dataclass(slots=True, eq=False)
class Opinions:
    """A belief's value in expressions. An opinion is formed when it is first asked for."""

    plan: BeliefPlan
    facts: object
    request: Values
    formed: dict[Subject, "Opinion"] = field(default_factory=dict)

    def get(self, key: Any) -> "Opinion":
        subject = key if isinstance(key, tuple) else (key,)
        if subject not in self.formed:
            self.formed[subject] = Opinion(self, subject)
        return self.formed[subject]

    def run(self, function: Callable[..., Any], subject: Subject = ()) -> Any:
        return function(self.facts, self.request, {}, *subject)

    @property
    def rows(self) -> list["Opinion"]:
        return list(map(self.get, self.run(self.plan.subjects)))

    def __iter__(self) -> Iterator["Opinion"]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.run(self.plan.subjects))

    def __contains__(self, key: Any) -> bool:
        return (key if isinstance(key, tuple) else (key,)) in self.run(self.plan.subjects)


class Opinion:
    """What is believed of one subject. Expressions read `chance`, `likeliest` and `seen`."""

    def __init__(self, among: Opinions, subject: Subject) -> None:
        plan = among.plan
        observed: BySubject = among.request[plan.name]
        self.among, self.subject, self.observations = among, subject, observed.get(subject) or Observations()
        spend(among.request, STEPS_PER_KIND * len(plan.priors) + 5 * len(observed))
        self.alike, self.pooling = among.run(plan.alike) or 0, among.run(plan.pooling) or 0
        self.peers = {
            other: observations
            for other, observations in (observed.items() if self.alike or self.pooling else ())
            if other[1:] == subject[1:] and other != subject
        }
        spend(among.request, STEPS_PER_KIND * len(plan.priors) * len(self.peers))
        priors = {kind: among.run(prior, subject) or 0 for kind, prior in plan.priors.items()}
        if not (total := fsum(priors.values())):
            raise ValueError(f"every kind of `{plan.name}` has a prior of 0")
        self.prior = {kind: prior / total for kind, prior in priors.items()}
        self.chance = dict.fromkeys(priors, 0.0) | dict(self.observations.planted or self._posterior())
        self.likeliest = max(self.chance, key=self.chance.__getitem__)
        self.seen = self.observations.seen

    def _posterior(self) -> dict[str, float]:
        # In logs, as a long game's evidence would underflow.
        priors = {kind: log(prior) for kind, prior in self.prior.items() if prior}
        peers = [peer.log_chances for peer in self.peers.values() if peer.seen]
        own, shared = (
            self.observations.log_chances,
            {kind: fsum([peer[kind] for peer in peers]) for kind in priors},
        )
        odds = {
            kind: prior + own.get(kind, 0) + self.pooling * shared[kind] for kind, prior in priors.items()
        }
        if self.alike and peers:
            if_unlike = fsum(_log_sum(priors[kind] + peer[kind] for kind in priors) for peer in peers)
            for kind in odds:
                odds[kind] += _log_sum([_log(1 - self.alike), log(self.alike) + shared[kind] - if_unlike])
        total = _log_sum(odds.values())
        return {kind: exp(each - total) for kind, each in odds.items()}

    @property
    def shift(self) -> float:
        """The most that the evidence has added to any kind's chance."""
        return max(self.chance[kind] - prior for kind, prior in self.prior.items())

    def explained(self, request: Values) -> OpinionExplanation:
        """The words are paid for from `request`."""
        plan, kind = self.among.plan, self.likeliest

        def words(template: Callable[..., str], subject: Subject = self.subject) -> str:
            return template(self.among.facts, request, {}, *subject)

        def with_chance(kind: str) -> str:
            return f"{words(plan.kinds_called[kind])} ({min(self.chance[kind], 0.99):.0%})"

        verb = "is probably" if self.chance[kind] > 0.5 else "may be"
        text = f"{words(plan.called)} {verb} {with_chance(kind)}"
        if self.chance[kind] - self.prior[kind] < NOTABLE <= self.shift:
            kind = max(self.chance, key=lambda each: self.chance[each] - self.prior[each])
            text += f", or else {with_chance(kind)}"
        if self.observations.planted:
            text += ", as the example says"
        elif clue := self._most_telling(kind):
            subject, seen = clue
            text += f", going by {words(plan.called, subject)}" if subject != self.subject else ""
            text += f": {seen}"
        else:
            text += ", as the priors have it"
        ranked = dict(sorted(self.chance.items(), key=lambda item: -item[1]))
        return OpinionExplanation(plan.name, kind, text, plan.reasons[kind], ranked)

    def _most_telling(self, kind: str) -> tuple[Subject, str] | None:
        says = {self.subject: 1.0} | dict.fromkeys(self.peers, max(self.alike, self.pooling))
        observed = {self.subject: self.observations, **self.peers}
        clues = {
            subject: observations.telling[kind]
            for subject, observations in observed.items()
            if kind in observations.telling
        }
        if not clues:
            return None
        subject = max(clues, key=lambda each: says[each] * clues[each][0])
        return subject, clues[subject][1]

    def __str__(self) -> str:
        return explain_opinions([self], self.among.request)[0].text


def explain_opinions(opinions: Iterable[Opinion], request: Values) -> list[OpinionExplanation]:
    """For explaining, so a `called` that fails is told, and not raised."""
    explained = []
    for each in opinions:
        try:
            explained.append(each.explained(request))
        except (ArithmeticError, ValueError, OverBudgetError) as error:
            name = each.among.plan.name
            explained.append(
                OpinionExplanation(name, each.likeliest, f"(a `called` of {name} fails: {describe(error)})")
            )
    return explained


def mean_trait(
    facts: object,
    request: Values,
    candidate: Values,
    opinion: Opinion,
    by_kind: Mapping[str, Callable[..., float]],
    skip_under: float,
) -> float:
    return fsum(
        chance * by_kind[kind](facts, request, candidate, *opinion.subject)
        for kind, chance in opinion.chance.items()
        if chance > skip_under
    )


def opinions_used(names: Iterable[str], request: Values) -> list[Opinion]:
    """Those that the rules asked for, with the ones that the evidence has moved most first."""
    used = [request["#belief", name] for name in names if ("#belief", name) in request]
    return sorted((each for belief in used for each in belief.formed.values()), key=lambda each: -each.shift)


def _log(number: float) -> float:
    return log(number) if number else -inf


def _log_sum(logs: Iterable[float]) -> float:
    top = max(logs := list(logs))
    return top + log(fsum(exp(each - top) for each in logs))
