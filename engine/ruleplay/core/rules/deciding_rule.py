"""Names the rule that decided a ruling: one without which the choice would have been another."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ruleplay.core.rules.rulebook import EPSILON, VETOES, Candidate, Rule, Ruling, narrowed, rank_of


class DecidingRule(NamedTuple):
    rule: Rule
    witness: Candidate
    """The candidate on which it fired: the winner, or else a rival that it held back."""
    rival: Candidate | None = None

    @property
    def subject(self) -> Candidate:
        """The one that its reason is about. A penalty on both decides by costing the rival more."""
        if self.rival and self.rival.fired.get(self.rule, 0) < -abs(self.witness.fired.get(self.rule, 0)):
            return self.rival
        return self.witness


def deciding_rule_of(ruling: Ruling) -> DecidingRule | None:
    """None for a lone candidate or a tie. Where rules agree, so that any one could go, it is the first."""
    winner, plainest = ruling.allowed[0], _first_sufficient(ruling)
    held = (rule for rule in ruling.requirements if rule in winner.fired)
    tried = set()
    for rule in chain(held, plainest[:1] if plainest else (), _suspects(ruling)):
        if rule not in tried and (other := _winner_without(rule, ruling)) is not winner:
            return _decided_by(rule, winner, other)
        tried.add(rule)
    return plainest


def _suspects(ruling: Ruling) -> Iterator[Rule]:
    yield from (each.veto for each in ruling.candidates if each.veto)
    if (margin := ruling.margin) is not None and margin > EPSILON:
        winner, *rivals = ruling.allowed
        # Only a rule that gave the winner at least its whole lead over a rival can have mattered.
        for rival in rivals:
            lead = winner.score - rival.score - EPSILON
            yield from (rule for rule, gain in _gains(winner, rival) if gain >= lead)


def _gains(winner: Candidate, rival: Candidate) -> list[tuple[Rule, float]]:
    """What each rule gave the winner over a rival, most first."""
    ours, theirs = winner.fired, rival.fired
    gains = [(rule, ours.get(rule, 0) - theirs.get(rule, 0)) for rule in ours | theirs]
    return sorted(gains, key=lambda pair: -pair[1])


def _winner_without(rule: Rule, ruling: Ruling) -> Candidate:
    def stands(candidate: Candidate) -> bool:
        return not candidate.veto or all(other is rule for other in candidate.fired if other.effect in VETOES)

    requirements = (other for other in ruling.requirements if other is not rule)
    left = narrowed(list(filter(stands, ruling.candidates)), requirements)
    return min(left, key=lambda each: rank_of(each.score - each.fired.get(rule, 0)))


def _decided_by(rule: Rule, winner: Candidate, rival: Candidate) -> DecidingRule:
    return DecidingRule(rule, winner if rule in winner.fired else rival, rival)


def _first_sufficient(ruling: Ruling) -> DecidingRule | None:
    """What removed the best rival, if it would have won or no other was left; or else the largest gain."""
    winner, allowed = ruling.allowed[0], set(ruling.allowed)
    rivals = [each for each in ruling.candidates if each is not winner]
    if not rivals:
        return None
    best = min(rivals, key=lambda each: each.rank)
    if best not in allowed and (len(allowed) == 1 or best.score > winner.score - EPSILON):
        unmet = (rule for rule in ruling.requirements if rule in winner.fired and rule not in best.fired)
        return _decided_by(best.veto or next(unmet), winner, best)
    rival = ruling.allowed[1]
    if winner.score - rival.score <= EPSILON:
        return None
    return _decided_by(_gains(winner, rival)[0][0], winner, rival)
