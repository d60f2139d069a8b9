"""The page. It only draws the session, so a reload loses nothing."""

from collections.abc import Callable

from nicegui import Client, ui

from ruleplay.studio.page.desk import Desk
from ruleplay.studio.page.start import start_page
from ruleplay.studio.rendering import rendered
from ruleplay.studio.state.session import Session
from ruleplay.studio.state.workspace import Workspace


class Window:
    """One browser tab at a time, as two editors of one text would undo each other."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._root: ui.element | None = None
        self._work: Workspace | None = None
        self._refresh: Callable[[], None] = lambda: None
        session.redraw = self._redraw

    def open(self, client: Client) -> None:
        if self._root and not self._root.is_deleted:
            with self._root.clear():
                ui.label("The studio is open in another tab. Reload to go on here.").classes("start")
        ui.add_css(rendered("studio.css"))
        ui.add_head_html(f"<script>{rendered('studio.js')}</script>")
        client.content.classes("whole")
        self._root = ui.element().classes("studio")
        self._build(self._root)

    def _redraw(self) -> None:
        if not self._root or self._root.is_deleted:
            return
        if self._session.shown is not self._work:
            self._build(self._root)
        with self._root:
            self._refresh()

    def _build(self, root: ui.element) -> None:
        self._work = self._session.shown
        with root.clear():
            if self._work:
                self._refresh = Desk(self._session, self._work).refresh
                self._refresh()
            else:
                self._refresh = lambda: None
                start_page(self._session)
