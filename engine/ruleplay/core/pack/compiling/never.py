"""Compiles a pack's `never` rules: as vetoes, which go ahead of the other rules of each decision."""

from ruleplay.core.contract.game import Game
from ruleplay.core.loading.schema import DecisionSpec, PackSpec
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.rules.never import make_never
from ruleplay.core.rules.plans import DecisionPlan


def with_nevers(spec: PackSpec, game: Game) -> dict[Text, DecisionSpec]:
    """Each decision that the pack has or binds, with its `never` rules as vetoes ahead of the others."""
    decisions = dict(spec.decide)
    for never in spec.never:
        for name in never.decision or [Text.at(name, never.id.span) for name in game.decisions]:
            decisions.setdefault(name, DecisionSpec())
    for name, decision in decisions.items():
        if vetoes := [never.as_veto() for never in spec.never if never.covers(name)]:
            decisions[name] = decision.model_copy(update={"rules": [*vetoes, *decision.rules]})
    return decisions


def mark_nevers(plan: DecisionPlan, spec: PackSpec) -> bool:
    """Turns those vetoes, once compiled, into `never` rules. False if the decision has none."""
    count = sum(never.covers(plan.name) for never in spec.never)
    for rule in plan.rulebook.rules[:count]:
        make_never(rule)
    return count > 0
