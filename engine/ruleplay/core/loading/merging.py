"""Lays a pack over the one that it extends, and `--set` over both."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from ruleplay.core.errors import MAX_PROBLEMS, PackError, Problem, UserError, suggest
from ruleplay.core.loading.belief_params import BeliefExpander
from ruleplay.core.loading.schema import MemorySpec, NeverSpec, PackSpec
from ruleplay.core.loading.schema.entries import NO_VALUE, UNFIT_RANGE, ListedSpec, ParamSpec
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.schema.values import Spec, scalar
from ruleplay.core.loading.syntax_hints import LIST_HINT
from ruleplay.core.loading.yaml_reader import Text

E = TypeVar("E", bound=ListedSpec)
_UNDER_RULESETS = "a ruleset's rule is changed under `rulesets` and that ruleset's name"


def merge(specs: Sequence[PackSpec], problems: list[Problem]) -> PackSpec:
    merged, beliefs = PackSpec(), BeliefExpander(problems)
    for spec in specs:
        if merged.game and spec.game and merged.game.lower() != spec.game.lower():
            message = f"the pack that this extends plays {merged.game}"
            raise PackError(*problems, spec.game.problem(message, f"write `game: {merged.game}`"))
        merged = _overlay(merged, spec, problems)
        beliefs.expand(merged, spec)
        if unfinished := list(_unfinished(merged))[:MAX_PROBLEMS]:
            raise PackError(*problems, *unfinished)
    merged.never = _every_never(specs, problems)
    return merged


def _unfinished(merged: PackSpec) -> Iterator[Problem]:
    """What gives only some of its keys, and had nothing to inherit the rest from."""
    for name, memory in merged.memory.items():
        if "fields" not in memory.model_fields_set:
            near = suggest(name, [key for key, each in merged.memory.items() if each.fields])
            help = near if near.startswith("did") else "add them, as in `fields: {cog: text}`"
            yield name.problem(f"the new memory `{name}` has no `fields`", help)
    for params in (merged.params, *(param.parts for param in merged.params.values())):
        for name, param in params.items():
            if param.is_amendment:
                near = suggest(name, [key for key, each in params.items() if not each.is_amendment])
                yield name.problem(NO_VALUE[0], near if near.startswith("did") else NO_VALUE[1])


def _every_never(specs: Sequence[PackSpec], problems: list[Problem]) -> list[NeverSpec]:
    nevers: dict[str, NeverSpec] = {}
    for never in (never for spec in specs for never in spec.never):
        if first := nevers.get(never.id):
            message = f"the never `{never.id}` is already at {first.id.span.place}, and can't be replaced"
            problems.append(never.id.problem(message, "give this one another id; both will hold"))
        else:
            nevers[never.id] = never
    return list(nevers.values())


def _overlay(old: Any, new: Any, problems: list[Problem]) -> Any:
    if isinstance(new, list) and (entries := new or old) and isinstance(entries[0], ListedSpec):
        return _overlay_entries(old or [], new, problems)
    if isinstance(new, dict):
        # A formula may change its arguments, and a key keeps the place where it was last written.
        merged = {key.partition("(")[0]: (key, value) for key, value in (old or {}).items()}
        for key, value in new.items():
            name = key.partition("(")[0]
            inherited = merged.get(name, (key, None))[1]
            if isinstance(inherited, ParamSpec) and not inherited.parts:
                value = _as_step(value)
            if isinstance(inherited, ParamSpec) and (problem := _unlike(key, inherited, value)):
                problems.append(problem)
            else:
                merged[name] = key, _overlay(inherited, value, problems)
        return dict(merged.values())
    if isinstance(new, Form):
        # A value is replaced whole, but it and its `about` may each be changed without the other.
        kept = old if old and new.is_empty else new
        return kept.model_copy(update={"about": new.about or old.about}) if old else new
    if isinstance(new, MemorySpec) and "fields" in new.model_fields_set:
        # The old `key` and `default` may name fields that are gone.
        return new
    if isinstance(old, MemorySpec) and new.keep not in (None, "sum"):
        # Only a sum has a start.
        old = old.model_copy(update={"default": {}})
    if isinstance(new, Spec):
        changes = {
            name: _overlay(getattr(old, name, None), getattr(new, name), problems)
            for name in type(new).model_fields
            if name in new.model_fields_set
        }
        return (old or new).model_copy(update=changes)
    return new


def _as_step(param: ParamSpec) -> ParamSpec:
    """On its own, `{step: 1}` reads as a map of numbers."""
    step = next(iter(param.parts.values())).value if list(param.parts) == ["step"] else None
    return ParamSpec.model_construct(step=step) if step and step > 0 else param


def _unlike(name: Text, old: ParamSpec, new: ParamSpec) -> Problem | None:
    """The inherited rules rely on a param's kind, and a near miss in a map would change nothing."""
    if new.is_amendment:
        return name.problem(*UNFIT_RANGE) if new.range and type(old.value) not in (int, float) else None
    if (wanted := _kind(old.parts or old.value)) != _kind(new.parts or new.value):
        message = f"`{name}` is {wanted} in the pack that this extends"
        help = "write it in that way, with no quotes round a number"
        return name.problem(message, f"use brackets, or {LIST_HINT}" if "list" in wanted else help)
    for key in [key for key in new.parts if key not in old.parts][:MAX_PROBLEMS]:
        if (help := suggest(key, [each for each in old.parts if each not in new.parts])).startswith("did"):
            return key.problem(f"`{name}` has no `{key}` in the pack that this extends", help)
    return None


def _kind(value: object) -> str:
    kinds = {bool: "true or false", str: "a text", tuple: "a list such as [a, b]", dict: "a map of numbers"}
    return kinds.get(type(value), "a number such as 0.5")


def _overlay_entries(old: list[E], new: list[E], problems: list[Problem]) -> list[E]:
    merged = {entry.id: entry for entry in old}
    order = list(merged)
    written: dict[str, E] = {}
    for entry in new:
        if len(problems) > MAX_PROBLEMS:
            break
        if (twin := written.setdefault(entry.id, entry)) is not entry:
            problems.append(duplicate_id(twin, entry))
        elif entry.off and entry.id not in merged:
            problems.append(_not_here(entry.id, "to switch off", merged))
        elif entry.off:
            del merged[entry.id]
        elif entry.before and (entry.before not in merged or entry.before == entry.id):
            problems.append(_not_here(entry.before, "to go before", merged))
        elif entry.before:
            if entry.id in merged:
                order.remove(entry.id)
            order.insert(order.index(entry.before), entry.id)
            merged[entry.id] = entry
        else:
            order += [] if entry.id in merged else [entry.id]
            merged[entry.id] = entry
    return [merged[name] for name in order if name in merged]


def _not_here(name: Text, purpose: str, known: Iterable[str]) -> Problem:
    help = "; ".join(filter(None, [_UNDER_RULESETS, suggest(name, known)]))
    return name.problem(f"there is no earlier `{name}` in this list {purpose}", help)


def duplicate_id(first: ListedSpec, second: ListedSpec) -> Problem:
    one, other = first.id.span.place, second.id.span.place
    if one.file == other.file:
        where, help = f"on lines {one.line} and {other.line}", "rename one of them"
    else:
        where, help = f"at {one} and {other}", f"rename yours, or replace the other: {_UNDER_RULESETS}"
    return Problem(other, f"the id `{second.id}` is used twice, {where}", help)


def settable(params: dict[Any, ParamSpec]) -> dict[str, ParamSpec]:
    """Each single value under the name that `--set` takes."""
    flat: dict[str, ParamSpec] = {}
    for name, param in params.items():
        flat |= {f"{name}.{key}": part for key, part in param.parts.items()} or {str(name): param}
    return flat


def param_values(params: dict[Any, ParamSpec], overrides: Iterable[tuple[str, str]]) -> dict[str, Any]:
    flat = {name: param.value for name, param in settable(params).items()}
    for name, text in overrides:
        if name not in flat:
            raise UserError(
                f"--set {name}: the pack has no such param; {suggest(name, flat) or 'it has none'}"
            )
        flat[name] = _like(flat[name], text, name)
    return {
        str(name): {str(key): flat[f"{name}.{key}"] for key in param.parts} or flat[name]
        for name, param in params.items()
    }


def _like(old: Any, text: str, name: str) -> Any:
    """Read an override as the same kind of value as the one that it replaces."""
    text = text.strip()
    if isinstance(old, tuple):
        items = [item.strip().strip("\"'") for item in text.strip("[]").split(",") if item.strip()]
        return tuple(_like(old[0], item, name) if old else scalar(item) for item in items)
    if isinstance(old, str):
        return text
    value = scalar(text)
    if _kind(value) != _kind(old):
        raise UserError(f"--set {name}={text}: this param is {_kind(old)}")
    return value
