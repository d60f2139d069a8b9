"""Where the files are: a game's `rules/<game>/`, `grammars/` and `data/`, our code, and the user's cache."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
# A wheel holds the shipped games' `rules/` and `grammars/` in the package. A clone has them at its top.
_SHIPPED = _PACKAGE if (_PACKAGE / "rules").is_dir() else _PACKAGE.parents[1]


@dataclass(frozen=True, slots=True)
class Home:
    folder: Path
    lone_file: Path | None
    """Set for a game that is one module, in no package."""
    rules: Path
    grammars: Path

    def code(self) -> list[Path]:
        return [self.lone_file] if self.lone_file else sorted(self.folder.rglob("*.py"))

    def data(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("data/**/*") if path.is_file())

    def grammar(self, name: str) -> str:
        return (self.grammars / f"{name}.lark").read_text(encoding="utf-8")


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ruleplay"


def digest(contents: Iterable[bytes]) -> str:
    return sha256(b"".join(contents)).hexdigest()[:16]


def digest_of_files(paths: Iterable[Path]) -> str:
    """The same whichever line ends a checkout has."""
    return digest(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)


def engine_code() -> list[Path]:
    return sorted((_PACKAGE / "core").rglob("*.py"))


@cache
def home_of(module: str) -> Home:
    """The folders beside a module, which is not imported for it."""
    spec = find_spec(module)
    if not spec or not spec.origin:
        raise ModuleNotFoundError(f"there is no module {module}")
    folder = Path(spec.origin).parent
    top = _SHIPPED if folder.is_relative_to(_PACKAGE) else folder
    return Home(folder, None if spec.parent else Path(spec.origin), top / "rules", top / "grammars")
