"""A form for any game's situation, made from its JSON schema."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from nicegui import ui

from ruleplay.core.contract.game import Json
from ruleplay.core.shortening import cut
from ruleplay.studio.page.controls import box, boxed, button, named

Put = Callable[[Any], None]
_TYPES: dict[str, Any] = {
    "string": str,
    "boolean": bool,
    "integer": int,
    "number": (int, float),
    "array": list,
    "object": dict,
}
_BLANKS: Json = {"string": "", "boolean": False, "integer": 0, "number": 0, "array": [], "object": {}}


class SituationForm:
    """A field is put only once it is touched, so that a kept example stays short."""

    def __init__(self, schema: Json, given: Json, put: Put) -> None:
        self._definitions = schema.get("$defs", {})
        given = deepcopy(given)
        fields = sorted(schema["properties"], key=lambda name: not isinstance(given.get(name), str))
        first = [name for name in fields if name in given] or fields
        self._record(schema, first, given, put)
        if rest := [name for name in fields if name not in first]:
            self._folded(f"More: {', '.join(rest)}", partial(self._record, schema, rest, given, put))

    def _shape(self, schema: Json, value: Any) -> Json:
        """Of several, the one that the value has."""
        if "$ref" in schema:
            return self._shape(self._definitions[schema["$ref"].rpartition("/")[2]], value)
        shapes = [self._shape(each, value) for each in schema.get("anyOf", ()) if each.get("type") != "null"]
        fitting = (each for each in shapes if isinstance(value, _TYPES.get(each.get("type", ""), ())))
        return next(fitting, shapes[0]) if shapes else schema

    def _field(self, name: str, schema: Json, value: Any, put: Put) -> None:
        shape, meaning = self._shape(schema, value), schema.get("description", "")
        kind = shape.get("type")
        if kind in ("array", "object"):
            value = deepcopy(value or _BLANKS[kind])
            if "properties" in shape:
                title = cut(" · ".join([name, *map(str, value.values())]), 110)
                self._folded(title, partial(self._record, shape, list(shape["properties"]), value, put))
            else:
                self._collection(name, meaning, shape, value, put)
            return
        field: ui.element
        if "enum" in shape:
            field = boxed(ui.select(shape["enum"], label=name, value=value, on_change=lambda e: put(e.value)))
        elif kind == "boolean":
            field = ui.switch(name, value=bool(value), on_change=lambda event: put(event.value))
        elif kind in ("integer", "number"):
            field = boxed(ui.number(name, value=value, on_change=lambda event: put(_number(event.value))))
        else:
            field = boxed(ui.textarea(name, value=value or "", on_change=lambda event: put(event.value)))
            field.props("autogrow").classes("words")
        if meaning:
            field.props["data-meaning"] = meaning

    def _record(self, shape: Json, names: list[str], value: Json, put: Put) -> None:
        with box("fields"):
            for name in names:
                schema = shape["properties"][name]
                self._field(name, schema, value.get(name, schema.get("default")), _putting(value, name, put))

    def _collection(self, name: str, meaning: str, shape: Json, items: Any, put: Put) -> None:
        is_map, inner = isinstance(items, dict), shape.get("items") or shape.get("additionalProperties")
        inner = inner if isinstance(inner, dict) else {}
        group = named(box("collection"), name).props("role=group")

        def change(edit: Callable[[], object]) -> None:
            edit()
            put(items)
            draw()

        def add(key: ui.input | None) -> None:
            blank = deepcopy(_BLANKS.get(self._shape(inner, None).get("type", "string")))
            change(lambda: items.setdefault((key.value or "").strip(), blank) if key else items.append(blank))

        def draw() -> None:
            with group.clear():
                ui.label(f"{name}: {meaning}" if meaning else name).classes("quiet legend")
                for key in list(items) if is_map else range(len(items)):
                    with box("item"):
                        self._field(f"{name} {key}", inner, items[key], _putting(items, key, put))
                        if len(items) > shape.get("minItems", 0):
                            named(
                                button("×", partial(change, partial(items.pop, key)), "bare"), f"Remove {key}"
                            )
                if len(items) < shape.get("maxItems", len(items) + 1):
                    with box("item"):
                        new_key = boxed(ui.input("Number or name")) if is_map else None
                        named(button("Add", partial(add, new_key)), f"Add to {name}")

        draw()

    def _folded(self, title: str, draw: Callable[[], None]) -> None:
        """Drawn when it is opened, as a long game has hundreds of fields."""

        def opened() -> None:
            if not fold.default_slot.children:
                with fold:
                    draw()

        fold = ui.expansion(title, on_value_change=opened).props("dense").classes("fold")


def _putting(owner: Any, key: str | int, put: Put) -> Put:
    def put_part(value: Any) -> None:
        owner[key] = value
        put(owner)

    return put_part


def _number(value: float | None) -> float | None:
    return int(value) if value is not None and float(value).is_integer() else value
