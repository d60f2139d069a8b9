"""The page of one open pack: its text on the left, and what it does on the right."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from ruleplay.core.errors import UserError
from ruleplay.studio.document import ChangedOnDiskError
from ruleplay.studio.jobs.checking import EntryEdit
from ruleplay.studio.page.controls import Tabs, attempt, box, boxed, named, region
from ruleplay.studio.page.editors import Editor, InheritedFiles
from ruleplay.studio.page.games import Blame, Changes, Prove, TableChoice, Watch
from ruleplay.studio.page.names import Names, Params
from ruleplay.studio.page.questions import WhatIf, Why
from ruleplay.studio.rendering import rendered
from ruleplay.studio.state.next_step import next_step
from ruleplay.studio.state.session import Session
from ruleplay.studio.state.workspace import Workspace
from ruleplay.workbench.editing import add_rule, copy_entry, set_param, switch_off

_AT_A_TABLE = ("Watch", "Prove", "Blame")
_CLICKED = "event => studio.clicked(event, emit)"


class Desk:
    def __init__(self, session: Session, work: Workspace) -> None:
        self._session, self._work, self._editing = session, work, work.editing
        self._followed: object = None
        self._refused = ""
        with box("desk") as desk:
            self._top = region()
            with ui.splitter(value=45, limits=(25, 75)).classes("halves") as halves:
                with halves.before:
                    self._build_left()
                with halves.after, box("stack views"):
                    self._build_right()
        actions = self._actions()

        async def act(event: GenericEventArguments) -> None:
            name, *arguments = event.args["act"]
            await attempt(actions[name], *arguments)

        desk.on("click", act, js_handler=_CLICKED)

    def _build_left(self) -> None:
        work, view = self._work, self._work.view
        with ui.splitter(horizontal=True, value=48, limits=(15, 90)) as parts:
            with parts.before, box("stack"):
                self._editor = Editor(work, "Your pack", self._editing.document.text, self._editing.set_text)
                self._problems = region()
            with parts.after, box("stack"):
                with box("shelf-head"):
                    self._shelves = Tabs(("Params", "Names", "Inherited"), self._open_shelf)
                    self._search = ui.input(placeholder="Search", value=view.search, on_change=self._searched)
                    named(boxed(self._search), "Search").props("clearable debounce=150")
                with self._shelves.panel("Params"):
                    params = Params(work, self._set_param)
                with self._shelves.panel("Names"):
                    names = Names(work)
                with self._shelves.panel("Inherited"):
                    self._inherited = InheritedFiles(work, partial(self._edit, copy_entry))
        self._shelf_views = {
            "Params": params.refresh,
            "Names": names.refresh,
            "Inherited": self._inherited.refresh,
        }

    def _build_right(self) -> None:
        session, work = self._session, self._work
        views: dict[str, Callable[[], Any]] = {
            "Watch": partial(Watch, session, work),
            "Why": partial(Why, work),
            "What if": partial(WhatIf, work, lambda: self._editor.show_line(work.keep_example())),
            "Changes": partial(Changes, work),
            "Prove": partial(Prove, work),
            "Blame": partial(Blame, work),
        }
        self._tabs, self._views = Tabs(list(views), work.go_to), {}
        with self._tabs.tabs["Changes"]:
            self._count = ui.badge().props("floating")
        self._table = TableChoice(session, work)
        for name, view in views.items():
            with self._tabs.panel(name):
                self._views[name] = view()

    def refresh(self) -> None:
        work, editing, view = self._work, self._editing, self._work.view
        self._follow_decision()
        self._top.content = rendered("top.html", work=work, editing=editing, step=next_step(work))
        self._editor.refresh(str(editing.document.path), editing.document.text)
        self._problems.content = rendered("problems.html", editing=editing)
        self._shelves.show(view.shelf)
        self._search.visible = view.shelf != "Inherited"
        self._shelf_views[view.shelf]()
        self._tabs.show(view.tab)
        self._table.bar.visible = view.tab in _AT_A_TABLE
        self._table.refresh()
        self._views[view.tab].refresh()
        examples = editing.review.value and editing.review.value.examples
        count = work.watching.flipped + (len(examples.failures) if examples else 0)
        self._count.text, self._count.visible = str(count), bool(count)

    def _actions(self) -> dict[str, Callable[..., Any]]:
        """What the templates' `act` may name."""
        work, editing = self._work, self._editing
        return {
            "packs": partial(self._session.show, None),
            "save": self._save,
            "overwrite": partial(self._save, overwrite=True),
            "save copy": partial(self._settle, editing.document.save_copy),
            "take disk": partial(self._settle, editing.document.reload),
            "undo": lambda: editing.set_text(editing.document.baseline),
            "show": self._show,
            "find": self._find,
            "copy": partial(self._edit, copy_entry),
            "switch off": partial(self._edit, switch_off),
            "add rule": self._add_rule,
            "set": self._set_param,
            "play": work.play,
            "why": work.ask_why,
            "what if": work.ask_what_if,
            "page": lambda page: work.inquiry.look_at(page=page),
            "cell": lambda rule, at: work.inquiry.look_at(rule=rule, candidate=at, values=frozenset()),
            "value": lambda way: work.inquiry.look_at(values=work.inquiry.look.values ^ {way}),
            "prove": work.start_proof,
            "blame": work.start_blame,
            "stop": work.stop,
        }

    def _follow_decision(self) -> None:
        """A decision that has just been opened brings its rule into view. An edit moves nothing."""
        subject, told = self._work.why.subject, self._work.why.told.value
        if told and told.decided_at and self._followed != subject:
            self._followed = subject
            self._show(told.decided_at)

    def _show(self, place: str) -> None:
        file, _, line = place.rpartition(":")
        if not line.isdecimal():
            return
        if file == str(self._editing.document.path):
            self._editor.show_line(int(line))
        else:
            self._inherited.show(place)
            self._open_shelf("Inherited")

    def _find(self, name: str) -> None:
        entries = self._editing.contents.entries if self._editing.contents else ()
        is_param = any(each.name == name and isinstance(each.value, int | float) for each in entries)
        self._search.value = name
        self._open_shelf("Params" if is_param else "Names")

    def _searched(self) -> None:
        self._work.view.search = self._search.value or ""
        self._work.changed()

    def _open_shelf(self, name: str) -> None:
        self._work.view.shelf = name
        self._work.changed()

    def _set_param(self, name: str, value: float) -> None:
        self._editing.set_text(set_param(self._editing.document.text, name, value))

    def _add_rule(self, decision: str) -> None:
        if (game := self._work.game) and (contents := self._editing.contents):
            taken = {each.name for each in contents.entries}
            candidate = game.decisions[decision].candidate
            text, line = add_rule(self._editing.document.text, decision, candidate, taken)
            self._editing.set_text(text)
            self._editor.show_line(line)

    async def _edit(self, edit: EntryEdit, place: str, path: list[str] | None = None) -> None:
        entries = self._editing.contents.entries if self._editing.contents else ()
        entry = next((each for each in entries if list(each.path) == path), self._editing.entry_at(place))
        if not entry:
            raise UserError(f"the pack has nothing at {place} any more")
        is_here = edit is copy_entry and entry.is_own
        self._editor.show_line(entry.line if is_here else await self._editing.edit_entry(edit, entry))

    async def _save(self, *, overwrite: bool = False) -> None:
        # Keys that were typed while a button changed the text could leave the two apart.
        self._editing.set_text(await self._editor.text_in_browser())
        text = self._editing.document.text
        if self._editing.errors and not (self._editing.checked.is_busy or overwrite or text == self._refused):
            self._refused = text
            raise UserError("Not saved, as the pack has an error. To save it as it is, save again.")
        try:
            self._settle(partial(self._editing.document.save, overwrite=overwrite))
        except ChangedOnDiskError:
            self._editing.look_at_disk()

    def _settle(self, action: Callable[[], None]) -> None:
        draft = self._editing.draft
        action()
        self._editing.look_at_disk()
        if self._editing.draft != draft:
            self._editing.check()
        self._work.changed()
