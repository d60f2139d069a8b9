"""Files that a command writes. Each is checked before the work starts, and none is replaced unasked."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ruleplay.core.command_line import numbered_names
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import SUFFIXES, is_shipped
from ruleplay.core.pack import Pack
from ruleplay.core.writing.claims import claim, is_stream
from ruleplay.core.writing.whole_files import write_whole

Contents = Mapping[Path, str | bytes]
Result = Callable[[Path], Contents]
"""A command's files, given the name of the main one."""


class Outputs:
    """The files that a command has claimed. The first is the main one."""

    def __init__(self, paths: Sequence[Path], overwrite: bool) -> None:
        self._paths = paths
        self._found = {} if overwrite else {path: _version(path) for path in paths}
        self.trouble = ""

    def write(self, contents: Contents) -> None:
        with _errors_in_words():
            write_whole(
                {
                    path: content.encode(errors="replace") if isinstance(content, str) else content
                    for path, content in contents.items()
                }
            )

    def save(self, result: Result) -> Path:
        """Gives the main file's name, which is a new one if a file has appeared or changed meanwhile."""
        contents = result(main := self._paths[0])
        changed = [
            path
            for path, found in self._found.items()
            if path in contents and _version(path) not in (found, None)
        ]
        if changed:
            return self.save_aside(result, f"something else wrote {_listed(changed)} while this command ran")
        self.write(contents)
        return main

    def save_aside(self, result: Result, cause: str) -> Path:
        """The command then fails as it ends, since a script would go on to use the wrong file."""
        names = numbered_names(self._paths[0])
        name = next(each for each in names if not any(map(os.path.lexists, result(each))))
        contents = result(name)
        with claimed(list(contents), overwrite=False) as others:
            others.write(contents)
        self.trouble = f"{cause}. Nothing was replaced, and the result is in {_listed(list(contents))}"
        return name


@contextmanager
def claimed(
    paths: Sequence[Path], overwrite: bool, inputs: Iterable[Path] = (), *, are_own: bool = False
) -> Iterator[Outputs]:
    """Keeps other writers away for the block. With `are_own`, the files as they are now may be replaced."""
    with ExitStack() as held:
        with _errors_in_words():
            for path in paths:
                held.enter_context(claim(path))
            _check(paths, overwrite or are_own, inputs)
            for path in paths:
                if not (is_stream(path) or os.access(folder := _real(path).parent, os.W_OK)):
                    raise UserError(f"can't write {path}: no file can be made in {folder}")
        yield (outputs := Outputs(paths, overwrite))
    if outputs.trouble:
        raise UserError(outputs.trouble)


def check_output(path: Path, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    with _errors_in_words(), claim(path):
        _check([path], overwrite, inputs)


def check_log(path: Path | None, overwrite: bool, packs: Iterable[Pack | None], *others: Path | None) -> None:
    if path:
        inputs = [each for pack in packs if pack for each in pack.paths]
        check_output(path, overwrite, [*inputs, *filter(None, others)])


def check_pack_name(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise UserError(f"--out {path}: a pack's name ends in .yaml")


def extends_reference(pack: Pack, written: Path) -> str:
    """What a pack at `written` puts after `extends:` to build on `pack`."""
    path = pack.paths[0].resolve()
    if is_shipped(path):
        return pack.name
    return Path(os.path.relpath(path, written.parent.resolve())).as_posix()


def _check(paths: Sequence[Path], overwrite: bool, inputs: Iterable[Path]) -> None:
    needed = set(map(_real, inputs))
    for path in paths:
        if _real(path) in needed:
            raise UserError(f"{path} is a file that this command needs; choose another name")
        if path.is_dir():
            raise UserError(f"{path} is a folder; name a file")
        if not path.parent.is_dir():
            raise UserError(f"can't write {path}: there is no folder {path.parent}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise UserError(f"can't write {path}: permission denied")
    if (taken := list(filter(_version, paths))) and not overwrite:
        exist = "exist" if taken[1:] else "exists"
        raise UserError(f"{_listed(taken)} already {exist}; choose another name, or pass --overwrite")


def _version(path: Path) -> tuple[int, int, int] | None:
    """It changes when the file does. None if writing there would destroy nothing."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return (found.st_ino, found.st_size, found.st_mtime_ns) if found.st_size and not is_stream(path) else None


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _listed(paths: Sequence[Path]) -> str:
    return " and ".join(map(str, paths))


@contextmanager
def _errors_in_words() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"can't write {error.filename}: {error.strerror}") from None
