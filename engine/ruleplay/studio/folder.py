"""The files that the studio may touch: those under its folder, and those that it was given."""

import errno
import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import is_installed

GAME_SUFFIXES = (".jsonl", ".json", ".replay", ".zip", ".gz")
MOST_LISTED = 200
_MOST_FOLDERS = 500
_OUTSIDE = "it is outside the folder that the studio was started in"


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


@dataclass(frozen=True, slots=True)
class Folder:
    roots: frozenset[Path]
    """The folder, and the files and folders that were given, with links followed."""

    @classmethod
    def here(cls, given: Collection[Path]) -> "Folder":
        return cls(frozenset(map(real, [Path(), *given])))

    def holds(self, path: Path) -> bool:
        return "\0" not in str(path) and any(map(real(path).is_relative_to, self.roots))

    def check_read(self, path: Path) -> None:
        if not (self.holds(path) or ("\0" not in str(path) and is_installed(path))):
            raise PermissionError(errno.EACCES, _OUTSIDE, str(path))

    def check_write(self, path: Path) -> None:
        if not self.holds(path):
            raise UserError(f"can't write {path}: {_OUTSIDE}")
        if is_installed(path):
            raise UserError(f"can't write {path}: a shipped pack is never changed")

    def listed(self, suffixes: Collection[str], under: Path = Path()) -> list[Path]:
        """The user's own files, nearest first. A home folder is not searched to its end."""
        found = (path for path in _files_under(under) if path.suffix.lower() in suffixes)
        return list(
            islice((path for path in found if self.holds(path) and not is_installed(path)), MOST_LISTED)
        )


def _files_under(top: Path) -> Iterator[Path]:
    folders = [top]
    for folder in islice(folders, _MOST_FOLDERS):
        _, inner, files = next(os.walk(folder), ("", [], []))
        visible = (folder / name for name in sorted(inner) if not name.startswith("."))
        folders += [each for each in visible if not (each.is_symlink() or (each / "pyvenv.cfg").exists())]
        yield from (folder / name for name in sorted(files) if not name.startswith("."))
