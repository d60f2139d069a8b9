"""Keeps what a `never` depends on out of reach of the packs that extend its own, and of `--set`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from ruleplay.core.errors import Problem, UserError
from ruleplay.core.loading.belief_params import EvidenceRuleSpec
from ruleplay.core.loading.merging import merge, param_values, settable
from ruleplay.core.loading.schema import DecisionSpec, NeverSpec, ObserveSpec, PackSpec
from ruleplay.core.loading.schema.entries import ParamSpec
from ruleplay.core.loading.yaml_reader import Text

NamesUsed = Callable[[PackSpec], frozenset[str]]
"""Compiles a spec, and gives every name that its rules refer to, however indirectly."""
TableFields = Mapping[str, Collection[str]]
"""The fields that each kind of table about cards changes."""
_BY_STAGE = ("observe", "decide")


def forbidden_changes(
    specs: Sequence[PackSpec],
    whole: PackSpec,
    overrides: Sequence[tuple[str, str]],
    names_used: NamesUsed,
    fields: TableFields,
) -> Iterator[Problem]:
    """`specs` are the files of a pack that compiles, each extending the last. They merge to `whole`."""
    for count, own in enumerate(specs, 1):
        later = specs[count:]
        if not (own.never and (later or overrides)):
            continue
        base = merge(specs[:count], [])
        # Each look costs a compilation, so the rules are taken singly only to name the one at stake.
        if not any(_changes(own.never, base, whole, later, overrides, names_used, fields)):
            continue
        for never in own.never:
            for name in _changes([never], base, whole, later, overrides, names_used, fields):
                yield _problem(name, never, base, fields)
                return


def protected_rules(whole: PackSpec, names_used: NamesUsed) -> dict[str, str]:
    """For each id that may not be switched off, the `never` that it is, or that depends on it."""
    by_id: dict[str, str] = {}
    for never in whole.never:
        protected, _ = protected_names([never], whole, names_used)
        lists = [table.rules for name, table in whole.tables.items() if name in protected]
        lists += [rules for name, rules in whole.rulesets.items() if name in protected]
        writers = [rule for rule in chain(*whole.observe.values()) if protected & _written(rule)]
        by_id |= dict.fromkeys((str(rule.id) for rule in (*chain(*lists), *writers)), str(never.id))
    return by_id | {str(never.id): str(never.id) for never in whole.never}


def _problem(name: str, never: NeverSpec, base: PackSpec, fields: TableFields) -> Problem:
    message = f"the never `{never.id}` ({never.id.span.place}) depends on `{name}`"
    help = "use another name, or change it in the pack that has the never"
    if param := settable(base.params).get(name):
        bounds = "it must stay from {:g} to {:g}".format(*param.range) if param.range else "it is fixed"
        message, help = f"{message}, so {bounds}", "change it, or its `range`, in the pack that has the never"
    elif f".{name}" in chain(*fields.values()):
        message += ", so a pack that extends it can't bring a table that changes that"
        help = "name the table in the pack that has the never"
    else:
        message += ", so a pack that extends it can't change that"
    if not isinstance(name, Text):
        raise UserError(f"--set {name}: {message}; {help}")
    return name.problem(message, help)


def _changes(
    nevers: list[NeverSpec],
    base: PackSpec,
    whole: PackSpec,
    later: Sequence[PackSpec],
    overrides: Sequence[tuple[str, str]],
    names_used: NamesUsed,
    fields: TableFields,
) -> Iterator[str]:
    protected, decisions = protected_names(nevers, whole, names_used)
    for spec in later:
        for key, table in (("ratings", spec.ratings), ("labels", spec.labels)):
            if table and (read := protected.intersection(fields.get(key, ()))):
                yield Text.at(min(read).removeprefix("."), table.span)
        yield from (name for name in _defined(spec, decisions) if name.partition("(")[0] in protected)
        writing: list[ObserveSpec | DecisionSpec] = [*chain(*spec.observe.values()), *spec.decide.values()]
        for writer in writing:
            yield from (name for name in _written(writer) if name in protected)
        for event, rules in spec.observe.items():
            writers = {rule.id for rule in base.observe.get(event, ()) if protected & _written(rule)}
            yield from (rule.id for rule in rules if rule.id in writers)
        for name, decision in spec.decide.items():
            if "forget" in decision.model_fields_set and name in base.decide:
                yield from [name] if protected.intersection(base.decide[name].forget) else []
        for name, param in spec.params.items():
            if name in protected:
                yield from _out_of_bounds(name, base.params.get(name), param)
    values, params = param_values(whole.params, overrides), settable(base.params)
    for setting, _ in overrides:
        owner, _, part = setting.partition(".")
        if owner in protected and not _allows(
            params.get(setting), values[owner][part] if part else values[owner]
        ):
            yield str(setting)


def protected_names(
    nevers: list[NeverSpec], whole: PackSpec, names_used: NamesUsed
) -> tuple[set[str], set[str]]:
    """The names that they read and that the writers of those memories read, and the decisions involved."""
    protected: set[str] = set()
    while True:
        observe = {
            event: [rule for rule in rules if protected & _written(rule)]
            for event, rules in whole.observe.items()
        }
        decide = {
            name: DecisionSpec.model_construct(
                let=each.let,
                # Only the names of the texts, which `template` may be compared with.
                texts=[text.model_copy(update={"each": [], "when": [], "say": []}) for text in each.texts],
                remember={memory: row for memory, row in each.remember.items() if memory in protected},
            )
            for name, each in whole.decide.items()
        }
        # A `because` changes no move.
        bare = [never.model_copy(update={"because": []}) for never in nevers]
        used = names_used(
            whole.model_copy(update={"never": bare, "restate": None, "observe": observe, "decide": decide})
        )
        is_settled = not (used - protected).intersection([*whole.memory, *whole.beliefs])
        protected |= used
        if is_settled:
            return protected, {
                name for name, each in decide.items() if each.remember or any(n.covers(name) for n in nevers)
            }


def _written(writer: ObserveSpec | DecisionSpec) -> set[Text]:
    return {writer.belief} if isinstance(writer, EvidenceRuleSpec) else {*writer.remember, *writer.forget}


def _defined(spec: PackSpec, decisions: Iterable[str]) -> Iterator[Text]:
    """Every name that a file defines, other than its params."""
    for section, names in spec:
        if isinstance(names, dict) and section not in (*_BY_STAGE, "params"):
            yield from names
    for name, decision in spec.decide.items():
        yield from decision.let if name in decisions else ()


def _out_of_bounds(name: Text, old: ParamSpec | None, new: ParamSpec) -> Iterator[Text]:
    pairs = [(old.parts.get(key), part) for key, part in new.parts.items()] if old and old.parts else []
    if not all(_is_kept(before, after) for before, after in pairs or [(old, new)]):
        yield name


def _is_kept(old: ParamSpec | None, new: ParamSpec) -> bool:
    """A `range`, a `step` or an `about` alone leaves the value as it was."""
    return old is not None and (new.value is None or _allows(old, new.value))


def _allows(param: ParamSpec | None, value: Any) -> bool:
    if not param:
        return False
    return bool(value == param.value or (param.range and param.range[0] <= value <= param.range[1]))
