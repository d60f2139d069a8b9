"""The searchable lists: params as sliders, and every name that the pack has, inherits or can see."""

from collections.abc import Callable, Sequence
from functools import partial
from math import floor, log10
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from ruleplay.studio.page.controls import attempt, box, boxed, named, region
from ruleplay.studio.rendering import rendered
from ruleplay.studio.state.workspace import Workspace
from ruleplay.workbench.entries import Entry

MOST_LISTED = 80


def matching(entries: Sequence[Entry], search: str) -> list[Entry]:
    """Those that hold every word. The very name comes first, and then names that hold it."""
    wanted = search.strip().casefold()
    found = [
        each
        for each in entries
        if all(
            word in f"{each.name} {each.kind} {each.scope} {each.within} {each.about}".casefold()
            for word in wanted.split()
        )
    ]
    return sorted(
        found, key=lambda each: (each.name.casefold() != wanted, wanted not in each.name.casefold())
    )


class Names:
    def __init__(self, work: Workspace) -> None:
        self._work, self._list = work, region()

    def refresh(self) -> None:
        contents = self._work.editing.contents
        found = matching(contents.entries if contents else (), self._work.view.search)
        self._list.content = rendered(
            "names.html", entries=found[:MOST_LISTED], total=len(found), is_loaded=bool(contents)
        )


class Params:
    def __init__(self, work: Workspace, set_param: Callable[[str, Any], None]) -> None:
        self._work, self._set_param = work, set_param
        self._list = box("params")
        self._drawn: object = None
        self._controls: dict[str, list[ValueElement[Any]]] = {}
        self._depths: dict[str, int] = {}
        self._is_following = False

    def refresh(self) -> None:
        editing = self._work.editing
        if not (contents := editing.contents):
            return
        entries, used, files = contents.entries, contents.used, list(contents.inherited)
        params = [each for each in entries if isinstance(each.value, int | float) and each.path[1] in used]
        # A pack's nearest files matter most. A param that is set keeps its place, as it may be mid-drag.
        for each in params:
            self._depths.setdefault(each.name, files.index(each.file) if each.file in files else -1)
        params.sort(key=lambda each: self._depths[each.name])
        found = matching(params, self._work.view.search)
        shape = [(each.name, each.range, each.step, isinstance(each.value, bool)) for each in found]
        if shape != self._drawn:
            self._drawn, self._controls = shape, {}
            with self._list.clear():
                for entry in found[:MOST_LISTED]:
                    self._row(entry)
                if len(found) > MOST_LISTED or not found:
                    ui.label(f"{len(found[MOST_LISTED:]) or 'No'} more params match.").classes("quiet")
        # Until the text has loaded, the values are older than a slider that is being dragged.
        if editing.is_loaded:
            self._follow({each.name: each.value for each in found})

    def _row(self, entry: Entry) -> None:
        controls: list[ValueElement[Any]] = []
        with box("param"):
            with box("what"):
                ui.label(entry.name).classes("code")
                ui.label(entry.about or f"Used by {', '.join(entry.used_by[:4])}").classes("quiet")
            if isinstance(entry.value, bool):
                controls.append(ui.switch(value=entry.value))
            else:
                step = entry.step
                if entry.range and (width := entry.range[1] - entry.range[0]) > 0:
                    step = step or 10.0 ** floor(log10(width / 20))
                    controls.append(
                        ui.slider(min=entry.range[0], max=entry.range[1], step=step, value=entry.value)
                    )
                controls.append(boxed(ui.number(value=entry.value, step=step)).props("debounce=400"))
        for control in controls:
            named(control, entry.name).on_value_change(partial(self._moved, entry.name))
        self._controls[entry.name] = controls

    def _moved(self, name: str, event: Any) -> Any:
        if self._is_following or event.value is None:
            return None
        self._follow({name: event.value})
        return attempt(self._set_param, name, event.value)

    def _follow(self, values: dict[str, Any]) -> None:
        self._is_following = True
        for name, value in values.items():
            for control in self._controls.get(name, ()):
                control.value = value
        self._is_following = False
