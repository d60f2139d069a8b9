"""Writes files whole or not at all: each is made beside its place, and then renamed into it."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from stat import S_IMODE

from ruleplay.core.writing.claims import is_stream, name_digest, remove

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """All of these claimed files change, or none does. An `OSError` names the one that failed."""
    files = {path: data for path, data in contents.items() if not is_stream(path)}
    for path in (each for each in contents if each not in files):
        with _naming(path), path.open("ab") as stream:
            stream.write(contents[path])
    with _stops_put_off(), ExitStack() as litter, ExitStack() as undo:
        moves = []
        for number, (path, data) in enumerate(files.items(), 1):
            with _naming(path):
                target = Path(os.path.realpath(path))
                # A file is put back if a later one can't be renamed.
                is_kept = number < len(files) and target.exists()
                old = _draft(target, "old", target.read_bytes(), litter) if is_kept else None
                moves.append((path, target, _draft(target, "new", data, litter), old))
        for path, target, new, old in moves:
            with _naming(path):
                new.replace(target)
            if old:
                undo.callback(old.replace, target)
            else:
                undo.callback(remove, target)
        undo.pop_all()


def _draft(target: Path, kind: str, data: bytes, litter: ExitStack) -> Path:
    """Its name is always the same, so the next write clears away one that a power cut left."""
    draft = target.with_name(f".ruleplay-{name_digest(target)}.{kind}")
    remove(draft)
    litter.callback(remove, draft)
    before = target.stat() if target.exists() else None
    mode = S_IMODE(before.st_mode) if before else 0o666
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
        if before and sys.platform != "win32":
            # Only root may give a file away, and some file systems have no owners or modes.
            for owner, group in ((-1, before.st_gid), (before.st_uid, -1)):
                with suppress(OSError):
                    os.fchown(stream.fileno(), owner, group)
            with suppress(OSError):
                os.fchmod(stream.fileno(), mode)
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    return draft


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def _stops_put_off() -> Iterator[None]:
    """Ctrl-C and `kill` take effect when the block ends. Only the main thread can arrange that."""
    with ExitStack() as raising, ExitStack() as handlers:
        for stop in _STOPS if threading.current_thread() is threading.main_thread() else ():
            before = signal.signal(stop, lambda number, _: raising.callback(signal.raise_signal, number))
            handlers.callback(signal.signal, stop, before)
        yield
