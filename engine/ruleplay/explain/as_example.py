"""Turns a decision into an example for a pack."""

from collections.abc import Mapping
from typing import Any

import yaml
from pydantic import BaseModel

from ruleplay.core.contract.game import Json
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision


class _PlainDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def as_example(name: str, seat: Seat, decision: Decision, situation: BaseModel) -> str:
    """YAML for the `examples` of a pack, which holds the decision as it was made."""
    readings = {each.text: each.reading for each in decision.restated if each.reading}
    example: Json = {
        "name": name,
        "decision": decision.kind,
        "given": situation.model_dump(mode="json", by_alias=True, exclude_defaults=True),
        "memory": {key: memory.rows(decision.values[key]) for key, memory in seat.pack.memories.items()},
        "beliefs": _opinions_of(decision),
        "set": dict(seat.pack.source.overrides),
        "advisor": {**_answer_of(decision), **({"readings": readings} if readings else {})},
        "expect": {"source": "fallback"}
        if decision.error
        else {"choice": decision.choice, "rule": decision.rule},
    }
    return example_yaml(example)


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
