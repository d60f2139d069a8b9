"""Files that a command writes. Each is checked before the work starts, and none is replaced unasked."""

import os
from collections.abc import Iterable
from pathlib import Path

from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import SUFFIXES, is_shipped
from ruleplay.core.pack import Pack


def check_output(path: Path, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    try:
        if path.resolve() in (each.resolve() for each in inputs):
            raise UserError(f"{path} is a file that this command needs; choose another name")
        if path.is_dir():
            raise UserError(f"{path} is a folder; name a file")
        if not path.parent.is_dir():
            raise UserError(f"can't write {path}: there is no folder {path.parent}")
        if not overwrite and path.is_file() and path.stat().st_size:
            raise UserError(f"{path} already exists; choose another name, or pass --overwrite")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise UserError(f"can't write {path}: permission denied")
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None


def check_log(path: Path | None, overwrite: bool, packs: Iterable[Pack | None], *others: Path | None) -> None:
    if path:
        inputs = [each for pack in packs if pack for each in pack.paths]
        check_output(path, overwrite, [*inputs, *filter(None, others)])


def check_pack_output(path: Path, overwrite: bool, inputs: Iterable[Path]) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"--out {path}: a pack's name ends in .yaml")
    check_output(path, overwrite, inputs)


def write_output(path: Path, content: str | bytes, overwrite: bool) -> None:
    check_output(path, overwrite)
    try:
        path.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    except OSError as error:
        raise UserError(f"can't write {path}: {error.strerror}") from None


def extends_reference(pack: Pack, written: Path) -> str:
    """What a pack at `written` puts after `extends:` to build on `pack`."""
    path = pack.paths[0].resolve()
    if is_shipped(path):
        return pack.name
    return Path(os.path.relpath(path, written.parent.resolve())).as_posix()
