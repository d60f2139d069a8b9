"""Turns a decision into an example for a pack."""

from collections.abc import Mapping
from typing import Any

import yaml
from pydantic import BaseModel

from ruleplay.core.contract.game import Json
from ruleplay.core.pack import Pack
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision


class _PlainDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def as_example(name: str, seat: Seat, decision: Decision, situation: BaseModel) -> str:
    """YAML for the `examples` of a pack, which holds the decision as it was made."""
    return example_yaml(example_of(name, seat, decision, situation))


def example_of(name: str, seat: Seat, decision: Decision, situation: BaseModel) -> Json:
    readings = {each.text: each.reading for each in decision.restated if each.reading}
    return {
        "name": name,
        "decision": decision.kind,
        "given": situation.model_dump(mode="json", by_alias=True, exclude_defaults=True),
        **what_it_held(seat.pack, decision),
        "set": dict(seat.pack.source.overrides),
        "advisor": {**_answer_of(decision), **({"readings": readings} if readings else {})},
        "expect": expectation_of(decision),
    }


def what_it_held(pack: Pack, decision: Decision) -> dict[str, Json]:
    """The memory and the beliefs that the decision went by, as an example plants them."""
    memory = {key: memory.rows(decision.values[key]) for key, memory in pack.memories.items()}
    return {"memory": memory, "beliefs": _opinions_of(decision)}


def expectation_of(decision: Decision) -> Json:
    return {"source": "fallback"} if decision.error else {"choice": decision.choice, "rule": decision.rule}


def example_yaml(example: Json) -> str:
    filled = {key: value for key, value in example.items() if value}
    return yaml.dump(
        [filled], Dumper=_PlainDumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
    )


def _opinions_of(decision: Decision) -> dict[str, list[Json]]:
    beliefs: dict[str, list[Json]] = {}
    for each in decision.opinions:
        plan, chances = each.among.plan, {kind: float(f"{n:.9g}") for kind, n in each.chance.items() if n}
        whom = dict(zip(plan.variables, each.subject, strict=True))
        beliefs.setdefault(plan.name, []).append(whom | {"chance": chances})
    return beliefs


def _answer_of(decision: Decision) -> Mapping[str, str]:
    if decision.source != "advisor" or not decision.advice:
        return {}
    return {"draft" if decision.advice.draft else "pick": decision.choice}
