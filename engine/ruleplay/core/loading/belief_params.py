"""Expands a belief as packs merge: its kinds' plain numbers become params, and its evidence observe rules.

So `--set`, `tune`, `off`, `why --rule` and the report treat them as they do any other.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ruleplay.core.errors import Problem, suggest
from ruleplay.core.loading.schema import ObserveSpec, PackSpec
from ruleplay.core.loading.schema.beliefs import BeliefSpec, EvidenceSpec, KindSpec
from ruleplay.core.loading.schema.entries import ParamSpec
from ruleplay.core.loading.schema.values import Name
from ruleplay.core.loading.yaml_reader import Text


class EvidenceRuleSpec(ObserveSpec):
    """A belief's evidence, among the observe rules of its event."""

    belief: Name
    evidence: EvidenceSpec


@dataclass(slots=True)
class BeliefExpander:
    problems: list[Problem]
    _kinds: set[tuple[str, str]] = field(default_factory=set)
    """Each belief and kind that an earlier file gave."""

    def expand(self, merged: PackSpec, own: PackSpec) -> None:
        """Call it once `own`, a single file, has been laid over `merged`."""
        for name, written in own.beliefs.items():
            belief = merged.beliefs[name]
            if belief == BeliefSpec():
                # A heading with nothing under it says nothing, as with a table or a ruleset.
                del merged.beliefs[name]
            for kind, spec in written.kinds.items():
                self._kind(merged, name, kind, spec)
            if written.evidence:
                self._evidence(merged, name, belief, {each.id for each in written.evidence})
        for name, belief in merged.beliefs.items():
            self.problems += _strays(own, name, belief)

    def _kind(self, merged: PackSpec, name: Text, kind: Text, written: KindSpec) -> None:
        belief = merged.beliefs[name]
        if written.off:
            if (name, kind) not in self._kinds:
                help = suggest(kind, [each for each in belief.kinds if each != kind])
                self.problems.append(kind.problem(f"`{name}` has no kind `{kind}`", help))
            self._kinds.discard((name, kind))
            del belief.kinds[kind]
        else:
            self._kinds.add((name, kind))
        for trait, param in belief.param_names.items():
            if (written.off or trait in written.formulas) and param in merged.params:
                _put(merged, param, kind, None)
        for trait, number in () if written.off else written.numbers.items():
            if trait not in belief.param_names:
                taken = trait in {*merged.params, *merged.let, *merged.memory, *merged.tables}
                param = Text.at(f"{name}_{trait}", trait.span) if taken else trait
                belief.param_names = {**belief.param_names, trait: param}
            _put(merged, belief.param_names[trait], kind, number)

    def _evidence(self, merged: PackSpec, name: Text, belief: BeliefSpec, written: set[Text]) -> None:
        observe = {
            event: [
                rule
                for rule in rules
                if not (isinstance(rule, EvidenceRuleSpec) and rule.belief == name and rule.id in written)
            ]
            for event, rules in merged.observe.items()
        }
        for evidence in belief.evidence:
            if evidence.id in written and evidence.event:
                rules = observe.setdefault(evidence.event, [])
                if twin := next((rule for rule in rules if rule.id == evidence.id), None):
                    message = f"the id `{evidence.id}` is already used at {twin.id.span.place}"
                    self.problems.append(evidence.id.problem(message, "rename one of them"))
                rules.append(EvidenceRuleSpec.model_construct(id=evidence.id, belief=name, evidence=evidence))
        merged.observe = observe


def _put(merged: PackSpec, name: Text, kind: Text, number: ParamSpec | None) -> None:
    """Set or remove one kind's number. A new value keeps the range of the old."""
    parts = dict(merged.params[name].parts) if name in merged.params else {}
    if number is None:
        parts.pop(kind, None)
    else:
        changes = {key: getattr(number, key) for key in number.model_fields_set}
        parts[kind] = parts.get(kind, number).model_copy(update=changes)
    merged.params = {**merged.params, name: ParamSpec.model_construct(parts=parts)}
    if not parts:
        del merged.params[name]


def _strays(own: PackSpec, name: Text, belief: BeliefSpec) -> Iterator[Problem]:
    """A number under `params` for a kind that there isn't would change nothing."""
    for param in belief.param_names.values():
        for kind in own.params[param].parts if param in own.params else ():
            if kind not in belief.kinds:
                help = f"a new kind goes under `beliefs`, `{name}`, `kinds`"
                yield kind.problem(f"`{name}` has no kind `{kind}`", help)
