"""The pack in the editor: its text, its mistakes, and the last version of it that loads."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from ruleplay.core.errors import Problem, UserError
from ruleplay.studio.document import Document
from ruleplay.studio.folder import Folder
from ruleplay.studio.jobs.changes import Review, review
from ruleplay.studio.jobs.checking import Checked, Contents, EntryEdit, check, edit_entry
from ruleplay.studio.jobs.draft import Draft
from ruleplay.studio.lanes import Answer, Lanes
from ruleplay.workbench.entries import Entry


class Editing:
    def __init__(
        self,
        folder: Folder,
        document: Document,
        lanes: Lanes,
        changed: Callable[[], None],
        loaded: Callable[[], None],
    ) -> None:
        self.folder, self.document = folder, document
        self.checked: Answer[Checked] = Answer(lanes.checking, self._take_check)
        self.review: Answer[Review] = Answer(lanes.reviewing, changed)
        self.contents: Contents | None = None
        self.has_conflict = False
        """The file changed on disk, and so did the text here."""
        self._lanes, self._changed, self._loaded = lanes, changed, loaded
        self._revision = 0
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self.check()

    @property
    def draft(self) -> Draft:
        return Draft(self.folder, self.document.path, self.document.text, self._revision)

    @property
    def is_loaded(self) -> bool:
        """The text loads as it stands."""
        return bool(self.contents and self.contents.draft == self.draft)

    def sound_draft(self) -> Draft:
        if self.errors and not self.checked.is_busy:
            raise UserError("the pack has an error; fix that first")
        return self.draft

    @property
    def errors(self) -> list[Problem]:
        return list(self.checked.value.errors) if self.checked.value else []

    @property
    def problems(self) -> list[Problem]:
        found = self.review.value
        return self.errors or (found.warnings if found and found.draft == self.draft else [])

    def set_text(self, text: str) -> None:
        if text != self.document.text:
            self.document.text = text
            self.check()

    def check(self) -> None:
        self.checked.ask(partial(check, self.draft))
        self.review.stop()
        self._changed()

    async def edit_entry(self, edit: EntryEdit, entry: Entry) -> int:
        """Gives the line of the change."""
        draft = self.sound_draft()
        text, line = await self._lanes.checking.call(partial(edit_entry, draft, edit, entry))
        if draft != self.draft:
            raise UserError("the text changed meanwhile; try again")
        self.set_text(text)
        return line

    def entry_at(self, place: str) -> Entry | None:
        """The smallest that holds this `FILE:LINE`."""
        file, _, number = place.rpartition(":")
        entries, line = (
            self.contents.entries if self.contents else [],
            int(number) if number.isdecimal() else 0,
        )
        around = (each for each in entries if each.file == file and each.line <= line <= each.last_line)
        return min(around, key=lambda each: (each.last_line - each.line, -len(each.path)), default=None)

    def look_at_disk(self) -> None:
        # A file that can't be read just now is reported when it is saved.
        with suppress(UserError):
            if self.document.has_changed_on_disk() and not (self.document.is_edited or self.document.is_new):
                self.document.reload()
                self.check()
            if self.has_conflict != self.document.has_changed_on_disk():
                self.has_conflict = not self.has_conflict
                self._changed()
        if any(_stamp(path) != stamp for path, stamp in self._stamps.items()):
            self._stamps = {path: _stamp(path) for path in self._stamps}
            self._revision += 1
            self.check()

    def _take_check(self) -> None:
        if (checked := self.checked.value) and checked.contents and checked.contents is not self.contents:
            self.contents = checked.contents
            self.review.ask(partial(review, checked.draft))
            self._loaded()
        others = {*(self.contents.paths[1:] if self.contents else ())}
        others |= {Path(each.place.file) for each in self.errors} - {self.document.path}
        self._stamps = {path: self._stamps.get(path) or _stamp(path) for path in others}
        self._changed()


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
