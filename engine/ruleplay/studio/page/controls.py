"""The few kinds of control that the page is made of."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import isawaitable
from typing import Any, TypeVar

from nicegui import ui

from ruleplay.core.errors import PackError, UserError
from ruleplay.report.rendering import printable_page

E = TypeVar("E", bound=ui.element)


async def attempt(action: Callable[..., Any], *arguments: object) -> None:
    """A mistake is told, and changes nothing."""
    client = ui.context.client
    try:
        if isawaitable(result := action(*arguments)):
            await result
    except UserError as error:
        words = error.problems[0].message if isinstance(error, PackError) else str(error)
        with client:
            ui.notify(printable_page(words), type="warning", position="top", multi_line=True)


def button(words: str, action: Callable[[], Any], kind: str = "") -> ui.button:
    made = ui.button(words, color=None, on_click=lambda: attempt(action))
    return made.props("flat dense no-caps no-wrap :ripple=false").classes(f"button {kind}")


def boxed(field: E) -> E:
    return field.props("dense outlined stack-label")


def named(element: E, name: str) -> E:
    """For a screen reader. The name may be anyone's text, so it is not written into a string of props."""
    element.props["aria-label"] = name
    return element


def box(classes: str) -> ui.element:
    return ui.element().classes(classes)


def region(classes: str = "") -> ui.html:
    """For a rendered template. The browser also strips any script from it."""
    return ui.html("").classes(classes)


class Tabs:
    """Every panel stays on the page, so that each keeps its place and its editor."""

    def __init__(self, names: Sequence[str], choose: Callable[[str], None]) -> None:
        with ui.tabs(on_change=lambda event: choose(str(event.value))) as self._bar:
            self.tabs = {name: ui.tab(name) for name in names}
        self._bar.props("dense no-caps align=left")
        self._panels: dict[str, ui.element] = {}

    @contextmanager
    def panel(self, name: str) -> Iterator[None]:
        with named(box("panel"), name).props("role=tabpanel") as self._panels[name]:
            yield

    def show(self, name: str) -> None:
        self._bar.value = name
        for each, panel in self._panels.items():
            panel.visible = each == name
