"""Tells which plans two packs have in common, so that a comparison need run those only once."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import BaseModel

from ruleplay.core.contract.game_files import digest
from ruleplay.core.language.scopes import lets_of
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack, PlanName
from ruleplay.core.pack.compiling.never import with_nevers
from ruleplay.core.rules.plans import DecisionPlan, EventPlan


@dataclass(frozen=True, slots=True)
class Signature:
    """Given the same frames and memory, packs with one `basis` do the same in each plan that is equal."""

    basis: str
    """What shapes a seat's facts and memory."""
    plans: Mapping[PlanName, Hashable]


def signature_of(pack: Pack) -> Signature:
    """It holds for the rules that are switched on just now."""
    basis, written = _digests(pack)
    stages: dict[str, Mapping[str, EventPlan | DecisionPlan]] = {
        "observe": pack.events,
        "decide": pack.decisions,
    }
    plans: dict[PlanName, Hashable] = {
        (stage, name): (written[stage, name], _switched_on(plan))
        for stage, plans in stages.items()
        for name, plan in plans.items()
    }
    return Signature(basis, plans)


def _switched_on(plan: EventPlan | DecisionPlan) -> tuple[str, ...]:
    rulebooks = [plan.rulebook, *[table.rulebook for table in plan.tables.values()]]
    texts = plan.texts if isinstance(plan, DecisionPlan) else ()
    return *[rule.id for each in rulebooks for rule in each.rules], *[text.id for text in texts]


@lru_cache(maxsize=64)
def _digests(pack: Pack) -> tuple[str, dict[PlanName, str]]:
    spec, source = pack.spec, pack.source
    lets = {name: (let.name, let.body) for name, let in lets_of(spec.let).items()}
    stages: dict[str, Mapping[Text, object]] = {
        "observe": spec.observe,
        "decide": with_nevers(spec, pack.game),
    }
    definitions: list[Mapping[Any, object]] = [lets, pack.params, spec.tables, spec.rulesets]
    plans = {
        (stage, str(name)): _digest(
            plan, [(used, [each.get(used) for each in definitions]) for used in sorted(names)]
        )
        for stage, written in stages.items()
        for name, plan in written.items()
        if (names := pack.used_by.get((stage, name))) is not None
    }
    tables = [[file.text for file in files] for files in (source.ratings, source.labels)]
    lengths = [memory.most for memory in pack.memories.values()]
    return _digest(sorted(pack.unheeded), pack.phrases, tables, spec.memory, lengths, spec.beliefs), plans


def _digest(*parts: object) -> str:
    return digest([ascii(_as_written(parts)).encode()])


def _as_written(part: object) -> object:
    """All that the compiler can see of a part of a pack, but for where it stands."""
    if isinstance(part, Text):
        return str(part), part.quoted and part.span.written[0][:1]
    if isinstance(part, BaseModel):
        return sorted(part.model_fields_set), [_as_written(value) for _, value in part]
    if isinstance(part, Mapping):
        return [_as_written(item) for item in part.items()]
    return list(map(_as_written, part)) if isinstance(part, list | tuple) else part
