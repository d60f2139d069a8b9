"""The table that `rate` adds to. It is written whole each time, so any failure leaves one to go on from."""

from collections.abc import Callable, Mapping
from pathlib import Path

from ruleplay.cli.outputs import Outputs
from ruleplay.core.errors import PackError, UserError
from ruleplay.core.loading.files import MAX_RATINGS_BYTES, read_ratings_file
from ruleplay.core.loading.rating_tables import HEADER, Columns, columns_of, read_ratings
from ruleplay.core.writing.claims import is_stream


class GrowingTable:
    def __init__(self, path: Path, outputs: Outputs, key: Callable[[str], str], start_again: bool) -> None:
        self.rated: dict[str, float] = {}
        """What this run has rated."""
        self.known: dict[str, float] = {}
        """By key, what the table held when it was last read."""
        self._start = b""
        self._path, self._outputs, self._key = path, outputs, key
        self._blank = Columns("\t" if path.suffix.lower() == ".tsv" else ",")
        self._header = HEADER.replace(",", self._blank.separator)
        # An old table is replaced only once there is something to put in its place.
        self._seen = self._on_disk()
        self._build_on(b"" if start_again else self._seen)

    def add(self, ratings: Mapping[str, float]) -> None:
        """Whatever the user has saved meanwhile stays, and gets the ratings that it lacks."""
        self.rated |= ratings
        if (found := self._on_disk()) != self._seen:
            try:
                self._build_on(found)
            except PackError:
                own = self._header + self._blank.rows(self.rated)
                cause = f"{self._path} was changed while this command ran, and can't be read as a table"
                self._outputs.save_aside(lambda name: {name: own}, cause)
                raise UserError(self._outputs.trouble) from None
            ratings = {card: each for card, each in self.rated.items() if self._key(card) not in self.known}
        data = self._start + self._columns.rows(ratings).encode(errors="replace")
        if len(data) > MAX_RATINGS_BYTES:
            raise UserError(f"{self._path} is full: a table may be at most {MAX_RATINGS_BYTES >> 20} MiB")
        self._outputs.write({self._path: data})
        # A pipe already has the earlier rows.
        self._start = self._seen = b"" if is_stream(self._path) else data

    def _on_disk(self) -> bytes:
        try:
            return self._path.read_bytes() if self._path.is_file() and not is_stream(self._path) else b""
        except OSError as error:
            raise UserError(f"can't read {self._path}: {error.strerror}") from None

    def _build_on(self, data: bytes) -> None:
        table = read_ratings_file(self._path) if data else None
        self._columns = columns_of(table) if table else self._blank
        self.known = read_ratings(table, self._key) if table else {}
        self._start = data + b"\n" * (not data.endswith(b"\n")) if data else self._header.encode()
