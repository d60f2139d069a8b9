"""The file that a log is written to. It is claimed at once, but not changed before the first write."""

import os
from contextlib import ExitStack
from pathlib import Path

from ruleplay.core.errors import UserError
from ruleplay.core.writing.claims import claim, is_stream


class ClaimedFile:
    def __init__(self, path: Path, overwrite: bool) -> None:
        self._path, self._is_new, self._is_untouched = path, not os.path.lexists(path), True
        self._is_regular = not is_stream(path)
        with ExitStack() as held:
            try:
                held.enter_context(claim(path, create=True))
                self._stream = held.enter_context(path.open("ab"))
            except OSError as error:
                raise UserError(f"can't write {path}: {error.strerror}") from None
            if self._is_regular and not overwrite and os.fstat(self._stream.fileno()).st_size:
                raise UserError(f"{path} already exists; choose another name, or pass --overwrite")
            self._held = held.pop_all()

    def write(self, data: bytes, /) -> int:
        if self._is_untouched and self._is_regular:
            self._stream.truncate(0)
        self._is_untouched = False
        return self._stream.write(data)

    def flush(self) -> None:
        self._stream.flush()

    def close(self) -> None:
        with self._held, self._stream:
            if self._is_untouched and self._is_new:
                self._path.unlink(missing_ok=True)
