"""Lays a pack over the one that it extends, and `--set` over both."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ruleplay.core.errors import Problem, UserError, suggest
from ruleplay.core.schema import Entry, MemorySpec, PackSpec, ParamSpec, Spec, scalar

E = TypeVar("E", bound=Entry)


def merge(specs: Sequence[PackSpec], problems: list[Problem]) -> PackSpec:
    merged = PackSpec()
    for spec in specs:
        if merged.game and spec.game and merged.game.lower() != spec.game.lower():
            problems.append(Problem(spec.game.span.place, f"the pack that this extends plays {merged.game}"))
        merged = _overlay(merged, spec, problems)
    merged.examples = specs[-1].examples
    return merged


def _overlay(old: Any, new: Any, problems: list[Problem]) -> Any:
    if isinstance(new, list) and (entries := new or old) and isinstance(entries[0], Entry):
        return _overlay_entries(old or [], new, problems)
    if isinstance(new, dict):
        # A formula may change its arguments, and a key keeps the place where it was last written.
        merged = {key.partition("(")[0]: (key, value) for key, value in (old or {}).items()}
        for key, value in new.items():
            name = key.partition("(")[0]
            merged[name] = key, _overlay(merged.get(name, (key, None))[1], value, problems)
        return dict(merged.values())
    if isinstance(new, Spec) and not isinstance(new, MemorySpec):
        changes = {
            name: _overlay(getattr(old, name, None), value, problems)
            for name, value in new
            if name in new.model_fields_set
        }
        same_shape = old and not (isinstance(new, ParamSpec) and bool(new.parts) != bool(old.parts))
        return (old if same_shape else new).model_copy(update=changes)
    return new


def _overlay_entries(old: list[E], new: list[E], problems: list[Problem]) -> list[E]:
    merged = {entry.id: entry for entry in old}
    written: dict[str, E] = {}
    for entry in new:
        if (twin := written.setdefault(entry.id, entry)) is not entry:
            problems.append(duplicate_id(twin, entry))
        elif entry.off and entry.id not in merged:
            help = f"{suggest(entry.id, merged)}; a ruleset's rule is switched off under `rulesets`".lstrip(
                "; "
            )
            problems.append(
                Problem(entry.id.span.place, f"there is no `{entry.id}` here to switch off", help)
            )
        elif entry.off:
            del merged[entry.id]
        elif not entry.before:
            merged[entry.id] = entry
        elif entry.before in merged and entry.before != entry.id:
            others = [other for other in merged.values() if other.id != entry.id]
            others.insert([other.id for other in others].index(entry.before), entry)
            merged = {other.id: other for other in others}
        else:
            message = f"there is no earlier `{entry.before}` here to go before"
            problems.append(Problem(entry.before.span.place, message, suggest(entry.before, merged)))
    return list(merged.values())


def duplicate_id(first: Entry, second: Entry) -> Problem:
    one, other = first.id.span.place, second.id.span.place
    where = f"on lines {one.line} and {other.line}" if one.file == other.file else f"at {one} and {other}"
    return Problem(other, f"the id `{second.id}` is used twice, {where}", "rename one of them")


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
    if isinstance(value, str) or isinstance(value, bool) != isinstance(old, bool):
        wanted = "true or false" if isinstance(old, bool) else "a number, such as 0.5"
        raise UserError(f"--set {name}={text}: this param is {wanted}")
    return value
