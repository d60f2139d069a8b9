"""The file that a log is written to. It is claimed at once, but not changed before the first write."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG

from ruleplay.core.errors import UserError


class ClaimedFile:
    def __init__(self, path: Path, overwrite: bool) -> None:
        self._path, self._is_new, self._is_untouched = path, not os.path.lexists(path), True
        try:
            self._stream = path.open("ab")
        except OSError as error:
            raise UserError(f"can't write {path}: {error.strerror}") from None
        # Many processes may write to a device or a pipe.
        self._is_regular = S_ISREG(os.fstat(self._stream.fileno()).st_mode)
        if refusal := self._is_regular and self._refusal(overwrite):
            self._stream.close()
            raise UserError(f"{path} {refusal}")

    def write(self, data: bytes, /) -> int:
        if self._is_untouched and self._is_regular:
            self._stream.truncate(0)
        self._is_untouched = False
        return self._stream.write(data)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        with self._stream:
            if self._is_untouched and self._is_new:
                self._path.unlink(missing_ok=True)

    def _refusal(self, overwrite: bool) -> str:
        if sys.platform != "win32":
            import fcntl

            # Some network file systems have no locks.
            with suppress(OSError):
                try:
                    fcntl.flock(self._stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    return "is in use as another process's log; choose another name"
        if not overwrite and os.fstat(self._stream.fileno()).st_size:
            return "already exists; choose another name, or pass --overwrite"
        return ""
