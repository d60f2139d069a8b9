"""The pack's own text, and the files that it inherits."""

from collections.abc import Callable
from contextlib import suppress

from nicegui import ui
from nicegui.events import CodeMirrorViewportChangeEventArguments

from ruleplay.core.contract.game import Json
from ruleplay.studio.page.controls import box, boxed, button, named
from ruleplay.studio.page.marks import Sheet
from ruleplay.studio.state.workspace import Workspace

_LINES_AROUND = 40


class Editor:
    """An update of the element would send its text again, over keys just typed. So only methods are run."""

    def __init__(self, work: Workspace, name: str, text: str, typed: Callable[[str], None] | None) -> None:
        self._work, self._lines = work, range(2 * _LINES_AROUND)
        self._drawn: object = None
        self._line_to_show, self._is_ready = 0, False
        self._code = ui.codemirror(
            text,
            language="YAML",
            indent="  ",
            line_wrapping=True,
            on_change=lambda event: typed and typed(event.value),
            on_viewport_change=self._scrolled,
        ).classes("own-text" if typed else "inherited-text")
        self._code.enabled = bool(typed)
        self._name = name
        ui.timer(0, self._start, once=True)

    async def _start(self) -> None:
        # The tab may have been closed meanwhile.
        with suppress(TimeoutError):
            await ui.run_javascript(f"studio.adopt({self._code.id}, {self._name!r})", timeout=30)
        self._is_ready = True
        self._work.changed()

    async def text_in_browser(self) -> str:
        return str(await ui.run_javascript(f"studio.textOf({self._code.id})", timeout=10))

    def show_line(self, line: int) -> None:
        self._line_to_show = line
        self._work.changed()

    def refresh(self, file: str, text: str) -> None:
        if self._code.value != text:
            self._code.value = text
        if self._is_ready and self._drawn != (drawn := (text, marks := self._marks(Sheet(file, text)))):
            self._drawn = drawn
            self._code.run_method("setDecorations", marks)
        if self._is_ready and self._line_to_show:
            self._code.client.run_javascript(f"studio.showLine({self._code.id}, {self._line_to_show})")
            self._line_to_show = 0

    def _scrolled(self, event: CodeMirrorViewportChangeEventArguments) -> None:
        self._lines = range(event.from_line - _LINES_AROUND, event.to_line + _LINES_AROUND)
        self._work.changed()

    def _marks(self, sheet: Sheet) -> list[Json]:
        editing, told = self._work.editing, self._work.inquiry.told.value
        marks = list(sheet.meanings(editing.contents.entries if editing.contents else (), self._lines))
        # An edit moves lines, so the own file is lit only while the answer is about its text.
        is_moved = sheet.file == str(editing.document.path) and (
            not editing.is_loaded or self._work.inquiry.told.is_busy
        )
        if told and not is_moved:
            for kind, places in (("fired-line", told.fired_at), ("deciding-line", [told.decided_at])):
                marks += sheet.lit(filter(None, map(editing.entry_at, places)), kind)
        return [*marks, *sheet.problems(editing.problems)]


class InheritedFiles:
    def __init__(self, work: Workspace, copy: Callable[[str], object]) -> None:
        self._work, self._place = work, ""
        with box("bar-of-controls"):
            self._files = boxed(ui.select([], on_change=lambda event: self._choose(event.value)))
            named(self._files, "Inherited file").classes("wide")
            self._copy = button("", lambda: copy(self._place))
        self._editor = Editor(work, "An inherited file", "", None)

    def show(self, place: str) -> None:
        file, _, line = place.rpartition(":")
        self._place, self._work.view.inherited_file = place, file
        self._editor.show_line(int(line))

    def _choose(self, file: str | None) -> None:
        if file and file != self._work.view.inherited_file:
            self.show(f"{file}:1")

    def refresh(self) -> None:
        editing, view = self._work.editing, self._work.view
        texts = editing.contents.inherited if editing.contents else {}
        file = view.inherited_file if view.inherited_file in texts else next(iter(texts), "")
        if self._files.options != list(texts) or self._files.value != (file or None):
            view.inherited_file = file
            self._files.set_options(list(texts), value=file or None)
        entry = editing.entry_at(self._place)
        self._copy.visible = bool(entry and entry.can_copy)
        self._copy.text = f"Copy {entry.name} to change it" if entry else ""
        self._editor.refresh(file, texts.get(file, "# This pack inherits nothing."))
