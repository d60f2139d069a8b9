"""The beliefs that an example plants, and those that it expects the decision to have reached."""

from collections.abc import Iterator, Mapping, Sequence

from ruleplay.core.errors import suggest
from ruleplay.core.language.runtime import MAX_STEPS, STEPS
from ruleplay.core.loading.schema.beliefs import OpinionSpec
from ruleplay.core.loading.schema.values import scalar
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack
from ruleplay.core.rules.beliefs.observations import BySubject, Observations, Subject
from ruleplay.core.rules.beliefs.opinions import BeliefPlan
from ruleplay.core.seat.decision import Decision

Opinions = Mapping[Text, Sequence[OpinionSpec]]
TOLERANCE = 0.01


def planted_beliefs(pack: Pack, decision: str, opinions: Opinions) -> dict[str, BySubject]:
    planted: dict[str, BySubject] = {}
    for name, rows in opinions.items():
        plan = _plan(pack, decision, name)
        planted[plan.name] = {
            _subject(plan, name, row): Observations(planted=_shares(name, row)) for row in rows
        }
    return planted


def unreached_beliefs(pack: Pack, decision: Decision, opinions: Opinions) -> Iterator[tuple[Text, str, str]]:
    decision.values[STEPS] = MAX_STEPS
    for name, rows in opinions.items():
        plan = _plan(pack, decision.kind, name)
        for row in rows:
            held = plan.opinions(decision.facts, decision.values).get(_subject(plan, name, row))
            if row.kind and row.kind != held.likeliest:
                yield row.kind, f"expected `{row.kind}`, but got `{held.likeliest}`", str(held)
            for kind, chance in row.chance.items():
                if abs(held.chance[kind] - chance) > TOLERANCE:
                    yield (
                        kind,
                        f"expected {chance:g} for `{kind}`, but got {held.chance[kind]:.2f}",
                        str(held),
                    )


def _plan(pack: Pack, decision: str, name: Text) -> BeliefPlan:
    if name not in pack.beliefs:
        raise name.error(f"there is no belief `{name}`", suggest(name, pack.beliefs))
    if decision not in pack.decisions or name not in pack.decisions[decision].beliefs:
        raise name.error(f"no rule of `{decision}` reads `{name}`", "remove it")
    return pack.decisions[decision].beliefs[name]


def _subject(plan: BeliefPlan, name: Text, row: OpinionSpec) -> Subject:
    for kind in filter(None, (row.kind, *row.chance)):
        if kind not in plan.priors:
            raise kind.error(f"`{name}` has no kind `{kind}`", suggest(kind, plan.priors))
    given = {str(key): scalar(value) for key, value in row.subject.items()}
    if given.keys() != set(plan.variables):
        keys = ", ".join(f"`{each}`" for each in (*plan.variables, "kind"))
        raise name.error(f"each opinion under `{name}` has {keys} or `chance`")
    return tuple(given[variable] for variable in plan.variables)


def _shares(name: Text, row: OpinionSpec) -> dict[str, float]:
    chances = {str(kind): chance for kind, chance in row.chance.items()} or {str(row.kind): 1}
    if not (total := sum(chances.values())):
        raise name.error(f"these chances of `{name}` are all 0")
    return {kind: chance / total for kind, chance in chances.items()}
