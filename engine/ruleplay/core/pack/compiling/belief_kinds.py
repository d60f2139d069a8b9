"""Checks that a merged belief is whole, apart from any game: its kinds, and what each of them says."""

from collections.abc import Iterator, Mapping
from typing import Any

from ruleplay.core.errors import MAX_PROBLEMS, PackError, Problem, suggest
from ruleplay.core.loading.schema.beliefs import BeliefSpec
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.rules.beliefs.observations import Belief

PRIOR = "prior"
MAX_KINDS = 100
MAX_TRAITS = 20
OWN_NAMES = ("chance", "likeliest", "seen", "kind")


def define_belief(name: Text, spec: BeliefSpec, params: Mapping[str, Any]) -> Belief:
    if not 2 <= len(spec.kinds) <= MAX_KINDS:
        message = f"`{name}` needs from 2 to {MAX_KINDS} kinds to choose among, and has {len(spec.kinds)}"
        raise name.error(message, "list them under `kinds`, each with a `prior`")
    if len(traits_of(spec)) > MAX_TRAITS:
        raise name.error(f"`{name}` has more than {MAX_TRAITS} traits")
    if problems := list(_gaps(name, spec, params)):
        raise PackError(*problems[:MAX_PROBLEMS])
    return Belief(str(name), tuple(map(str, spec.kinds)))


def traits_of(spec: BeliefSpec) -> list[Text]:
    written = (trait for kind in spec.kinds.values() for trait in (*kind.numbers, *kind.formulas))
    return [trait for trait in dict.fromkeys([*spec.traits, *written]) if trait != PRIOR]


def value_of(spec: BeliefSpec, kind: Text, trait: Any, params: Mapping[str, Any]) -> float | Form | None:
    """A kind's number, or else its expression, or else the trait's default."""
    numbers: Mapping[str, float] = params.get(spec.param_names.get(trait, ""), {})
    if kind in numbers:
        return numbers[kind]
    return spec.kinds[kind].formulas.get(trait) or (
        spec.traits[trait].default if trait in spec.traits else None
    )


def _gaps(name: Text, spec: BeliefSpec, params: Mapping[str, Any]) -> Iterator[Problem]:
    for kind in spec.kinds:
        if (prior := value_of(spec, kind, PRIOR, params)) is None:
            help = "say how common it is beside the other kinds, as in `prior: 1`"
            yield kind.problem(f"`{kind}` has no `prior`", help)
        elif not isinstance(prior, Form) and prior < 0:
            yield kind.problem(f"the prior of `{kind}` is {prior:g}", "make it 0 or more")
    traits = traits_of(spec)
    for trait in traits:
        lacking = [kind for kind in spec.kinds if value_of(spec, kind, trait, params) is None]
        if trait in OWN_NAMES:
            yield trait.problem(f"every belief has a `{trait}` of its own", "rename this trait")
        elif trait not in spec.traits and 2 * len(lacking) >= len(spec.kinds):
            near = suggest(trait, [each for each in (PRIOR, "because", "called", *traits) if each != trait])
            help = near if near.startswith("did") else "give it to every kind, or a `default` under `traits`"
            yield trait.problem(f"other kinds of `{name}` have no `{trait}`", help)
        else:
            about = spec.traits[trait].about if trait in spec.traits else ""
            for kind in lacking:
                yield kind.problem(f"`{kind}` has no `{trait}`", f"add it{about and ': '}{about}")
