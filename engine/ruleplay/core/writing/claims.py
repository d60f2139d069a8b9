"""Keeps a second writer away from a file. The system lifts a claim when its process ends, in any way."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from stat import S_ISREG

from ruleplay.core.contract.game_files import cache_folder

IN_USE = "it is in use by another process; wait for that to end, or choose another name"


def is_stream(path: Path) -> bool:
    """A device, a pipe, or an open file such as /dev/stdout. It is not replaced, and many may write to it."""
    try:
        mode = path.stat().st_mode
    except OSError:
        return False
    if not S_ISREG(mode) or os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
        return True
    return path.is_symlink() and is_stream(path.parent / path.readlink())


def name_digest(path: Path) -> str:
    """The same for every way to write one path."""
    return sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:24]


@contextmanager
def claim(path: Path, create: bool = False) -> Iterator[None]:
    """Raises `BlockingIOError` if another has it. Where there are no locks, every claim is granted."""
    with ExitStack() as held:
        if not is_stream(path):
            try:
                # A file that is not there yet, or will be replaced, can't hold the lock. One in the cache
                # stands for its name, so that a killed command leaves nothing in the user's folder.
                _lock_name(path, held)
                # The file's own lock is seen by other users and containers too.
                _lock(path, os.O_WRONLY | (os.O_CREAT if create else 0), held)
            except BlockingIOError:
                raise BlockingIOError(errno.EAGAIN, IN_USE, str(path)) from None
        yield


def _lock_name(path: Path, held: ExitStack) -> None:
    try:
        stand_in = cache_folder() / "locks" / name_digest(path)
        stand_in.parent.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return
    while (descriptor := _lock(stand_in, os.O_WRONLY | os.O_CREAT, held)) is not None:
        # The last holder may have removed it just as it was opened.
        with suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), stand_in.stat()):
                held.callback(remove, stand_in)
                return


def _lock(path: Path, flags: int, held: ExitStack) -> int | None:
    if sys.platform != "win32":
        import fcntl

        try:
            descriptor = os.open(path, flags, 0o666)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:
            # There is no such file yet, or its file system has no locks.
            return None
        return descriptor
    return None


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
