"""The table that `rate` adds to. It is written whole each time, so any failure leaves one to go on from."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from ruleplay.cli.outputs import Outputs
from ruleplay.core.errors import PackError, UserError
from ruleplay.core.loading.files import MAX_RATINGS_BYTES, SourceFile, read_ratings_file
from ruleplay.core.loading.tables import Columns, Row
from ruleplay.core.writing.claims import is_stream

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class GrowingTable(Generic[K, V]):
    def __init__(
        self,
        path: Path,
        outputs: Outputs,
        names: Iterable[str],
        read: Callable[[SourceFile], tuple[Columns, dict[K, V]]],
        start_again: bool,
    ) -> None:
        self.known: dict[K, V] = {}
        """By key, what the table holds."""
        self._added: dict[K, tuple[V, Row]] = {}
        self._start = b""
        self._path, self._outputs, self._read = path, outputs, read
        self._blank = Columns.of(names, "\t" if path.suffix.lower() == ".tsv" else ",")
        # An old table is replaced only once there is something to put in its place.
        self._seen = self._on_disk()
        self._build_on(b"" if start_again else self._seen)

    def add(self, new: Mapping[K, tuple[V, Row]]) -> None:
        """Whatever the user has saved meanwhile stays, and gets the rows that it lacks."""
        self._added |= new
        if (found := self._on_disk()) != self._seen:
            try:
                self._build_on(found)
            except PackError:
                own = self._blank.table(row for _, row in self._added.values())
                cause = f"{self._path} was changed while this command ran, and can't be read as a table"
                self._outputs.save_aside(lambda name: {name: own}, cause)
                raise UserError(self._outputs.trouble) from None
            new = self._added
        new = {key: each for key, each in new.items() if key not in self.known}
        data = self._start + self._columns.written(row for _, row in new.values()).encode(errors="replace")
        if len(data) > MAX_RATINGS_BYTES:
            raise UserError(f"{self._path} is full: a table may be at most {MAX_RATINGS_BYTES >> 20} MiB")
        self._outputs.write({self._path: data})
        self.known |= {key: value for key, (value, _) in new.items()}
        # A pipe already has the earlier rows.
        self._start = self._seen = b"" if is_stream(self._path) else data

    def _on_disk(self) -> bytes:
        try:
            return self._path.read_bytes() if self._path.is_file() and not is_stream(self._path) else b""
        except OSError as error:
            raise UserError(f"can't read {self._path}: {error.strerror}") from None

    def _build_on(self, data: bytes) -> None:
        self._columns, self.known = self._read(read_ratings_file(self._path)) if data else (self._blank, {})
        self._start = data + b"\n" * (not data.endswith(b"\n")) if data else self._blank.table([]).encode()
