"""The studio as a whole: the packs that have been opened, and the one that is shown."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ruleplay.core.command_line import numbered_names
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import MAX_BYTES, SUFFIXES
from ruleplay.studio.document import Document
from ruleplay.studio.folder import Folder, real
from ruleplay.studio.lanes import Lanes
from ruleplay.studio.state.workspace import GivenLogs, Workspace
from ruleplay.workbench.starter import short_pack

_PACK_KEY = re.compile(rb"^\W*(game|extends)\W*:", re.MULTILINE)


class Session:
    def __init__(self, folder: Folder, logs: GivenLogs) -> None:
        self.folder, self._logs, self._lanes = folder, logs, Lanes()
        self.workspaces: list[Workspace] = []
        self.shown: Workspace | None = None
        self.redraw: Callable[[], None] = lambda: None
        self._is_due = False

    @property
    def unsaved(self) -> dict[Path, Workspace]:
        documents = ((work.editing.document, work) for work in self.workspaces)
        return {document.path: work for document, work in documents if document.is_edited}

    def new_document(self, game: str, base: str) -> Document:
        """A pack that extends a shipped one. It has no file until it is saved."""
        names = chain([first := Path(f"my-{game}.yaml")], numbered_names(first))
        path = next(each for each in names if not each.exists() and each not in self.unsaved)
        return Document(self.folder, path, short_pack(game, base))

    def open(self, document: Document) -> None:
        """One with unsaved text is shown again as it was left."""
        self.workspaces = list(self.unsaved.values())
        same = (each for each in self.workspaces if real(each.editing.document.path) == real(document.path))
        if not (work := next(same, None)):
            work = Workspace(self.folder, document, self._lanes, self.changed, self._logs)
            self.workspaces.append(work)
        self.show(work)

    def show(self, work: Workspace | None) -> None:
        if self.shown:
            self.shown.stop()
        self.shown = work
        self.changed()

    def stop(self) -> None:
        """A lane may be deep in a job that no one wants any more."""
        self._lanes.stop()

    def changed(self) -> None:
        """Many changes in a row are drawn once."""
        if not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_soon(self._draw)

    def _draw(self) -> None:
        self._is_due = False
        self.redraw()

    def own_packs(self) -> Iterator[Path]:
        for path in self.folder.listed(SUFFIXES):
            with suppress(OSError):
                if (
                    path.is_file()
                    and path.stat().st_size <= MAX_BYTES
                    and _PACK_KEY.search(path.read_bytes())
                ):
                    yield path

    def keep_unsaved(self) -> Iterator[str]:
        """Writes each unsaved text to a file of its own, and says what became of it."""
        for document in (each.editing.document for each in self.unsaved.values()):
            name = document.path
            try:
                document.save_copy()
                yield f"Your unsaved changes to {name} are in {document.path}."
            except UserError as error:
                yield f"Your unsaved text of {name} follows, as {error}.\n{document.text}"
