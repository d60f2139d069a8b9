"""Reads an audit log as a stream, so that its size doesn't matter. It may be inside the platform's zip."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import file_digest
from io import BufferedReader, BytesIO, RawIOBase
from itertools import islice, takewhile
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast
from zipfile import BadZipFile, ZipFile, is_zipfile

from pydantic import ValidationError

from ruleplay.core.audit.log.format1 import Format1
from ruleplay.core.audit.log.records import (
    DecisionRecord,
    EpisodeRecord,
    Format,
    Header,
    Headline,
    OutcomeRecord,
    PackRecord,
    Record,
)
from ruleplay.core.audit.log.writer import LOG_FORMAT
from ruleplay.core.contract.wire import bounded_lines
from ruleplay.core.errors import UserError

MAX_RECORD_BYTES = 16 << 20
MAX_UNZIPPED_BYTES = 4 << 30
_BUFFER_BYTES = 1 << 20
_DECISION_START = re.compile(rb'{"type":"decision","seat":(\d{1,9}),"n":(\d{1,18}),')
_HEADER = re.compile(rb'\W*{[^\n]*"type"\s*:\s*"log"')
OnWarning = Callable[[str], None]


class Bookmark(NamedTuple):
    offset: int = 0
    line: int = 1


class LogEntry(NamedTuple):
    """A logged decision, which is only parsed if its `record` is asked for."""

    log: "LogFile"
    seat: int
    n: int
    line: bytes
    line_number: int
    pack: PackRecord
    start: Bookmark
    """Of its episode."""
    episode: int

    @property
    def headline(self) -> Headline:
        try:
            return self.log.format.headline.model_validate_json(self.line)
        except ValidationError:
            # The whole reader takes half a surrogate pair, and says where a log is damaged.
            return Headline.model_construct(**self.record.model_dump(include=set(Headline.model_fields)))

    @property
    def record(self) -> DecisionRecord:
        record = self.log.parsed(self.line, self.line_number)
        if not isinstance(record, DecisionRecord):
            raise self.log.damaged(self.line_number, "this line is not a decision")
        return record


@dataclass(slots=True)
class LogFile:
    path: Path
    warn: OnWarning | None = None
    header: Header | None = None
    packs: dict[int, PackRecord] = field(default_factory=dict)
    """Those that have been read so far."""
    format: Format = field(default_factory=Format)
    _cut_is_known: bool = False

    def records(
        self, start: Bookmark | None = None, *, frames: bool = True
    ) -> Iterator[tuple[Bookmark, Record]]:
        """Each record, up to the cut if the file ends in mid-line."""
        for offset, number, line in self._lines(start or Bookmark(), frames):
            if record := self.parsed(line, number):
                yield Bookmark(offset, number), record

    def entries(self, start: Bookmark | None = None, only_seat: int | None = None) -> Iterator[LogEntry]:
        episodes: dict[int, tuple[PackRecord, Bookmark, int]] = {}
        for offset, number, line in self._lines(start or Bookmark(), frames=False):
            if line.endswith(b"\n") and (found := _DECISION_START.match(line)):
                seat, n = int(found[1]), int(found[2])
            elif isinstance(record := self.parsed(line, number), DecisionRecord):
                seat, n = record.seat, record.n
            else:
                if isinstance(record, EpisodeRecord):
                    episodes[record.seat] = self.packs[record.pack], Bookmark(offset, number), record.episode
                continue
            if only_seat in (None, seat):
                if seat not in episodes:
                    raise self.damaged(number, "this decision's episode is missing")
                yield LogEntry(self, seat, n, line, number, *episodes[seat])

    def milestones(
        self, start: Bookmark | None = None
    ) -> Iterator[tuple[Bookmark, EpisodeRecord | OutcomeRecord]]:
        """Where each seat's episodes start and end. It is quick, as it parses no frame and no decision."""
        for offset, number, line in self._lines(start or Bookmark(), frames=False):
            if line.startswith(b'{"type":"decision"'):
                continue
            if isinstance(record := self.parsed(line, number), EpisodeRecord | OutcomeRecord):
                yield Bookmark(offset, number), record

    def outcome_of(self, entry: LogEntry) -> OutcomeRecord | None:
        """That of the decision's episode, if the log goes so far."""
        own = (record for _, record in self.milestones(entry.start) if record.seat == entry.seat)
        return next((each for each in islice(own, 1, 2) if isinstance(each, OutcomeRecord)), None)

    def is_arenas(self) -> bool:
        """Then its seats are all those of the pack under test."""
        episodes = (record for _, record in self.milestones() if isinstance(record, EpisodeRecord))
        if not ((first := next(episodes, None)) and first.setup):
            return False
        if "arena" in first.setup.model_fields_set:
            return first.setup.arena is not None
        logged = {first.seat, *(each.seat for each in takewhile(lambda each: not each.setup, episodes))}
        return len(logged) < len(first.setup.packs)

    def first_seat(self) -> int | None:
        """The seat of the pack that the user named first.

        None if it has them all: an arena moves a pack from seat to seat, and so does a league.
        """
        episodes = (record for _, record in self.milestones() if isinstance(record, EpisodeRecord))
        first, second = next(episodes, None), next(episodes, None)
        is_shared = first and second and first.episode == second.episode
        return first.seat if first and is_shared and not self.is_arenas() else None

    def size(self) -> int:
        """Once unzipped."""
        if not is_zipfile(self.path):
            return self.path.stat().st_size
        with ZipFile(self.path) as archive:
            return archive.getinfo(self._member(archive)).file_size

    def digest(self) -> bytes:
        with self._opened() as stream:
            return file_digest(cast(BufferedReader, stream), "sha256").digest()

    def looks_like_one(self) -> bool:
        try:
            with self._opened() as stream:
                return bool(_HEADER.match(stream.read(1000)))
        except UserError:
            return False

    def damaged(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.path}:{line}: the log is damaged: {cause}")

    def parsed(self, line: bytes, number: int) -> Record | None:
        try:
            record = self.format.record(line, number)
        except (ValueError, RecursionError):
            if len(line) > MAX_RECORD_BYTES:
                raise self.damaged(number, f"a line may be at most {MAX_RECORD_BYTES >> 20} MiB") from None
            if line.endswith(b"\n"):
                raise self.damaged(number, "this line is not a record") from None
            if self.warn and not self._cut_is_known:
                self.warn(f"{self.path} is cut off in line {number}; reading up to the cut")
            self._cut_is_known = True
            return None
        if record.type != "decision":
            self._check(record, number)
        return record

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb", buffering=_BUFFER_BYTES) as file:
                if not cast(BufferedReader, file).peek(2).startswith(b"PK"):
                    yield file
                    return
                with ZipFile(file) as archive, archive.open(self._member(archive)) as member:
                    yield BufferedReader(cast(RawIOBase, member), _BUFFER_BYTES)
        except OSError as error:
            raise UserError(f"can't read {self.path}: {error.strerror or error}") from None
        except (BadZipFile, EOFError, zlib.error, NotImplementedError, UnicodeDecodeError) as error:
            raise UserError(f"{self.path}: the zip is damaged: {error}") from None

    def _member(self, archive: ZipFile) -> str:
        # macOS adds a hidden twin of each file.
        logs = [each for each in archive.infolist() if re.search(r"(^|/)[^./][^/]*\.jsonl$", each.filename)]
        if len(logs) != 1:
            raise UserError(f"{self.path} holds {len(logs)} .jsonl files, where a seat's zip has one log")
        if logs[0].flag_bits & 1:
            raise UserError(f"{self.path} has a password; unzip it first")
        if logs[0].file_size > MAX_UNZIPPED_BYTES:
            raise UserError(f"{self.path} holds more than {MAX_UNZIPPED_BYTES >> 30} GiB; unzip it first")
        return logs[0].filename

    def _lines(self, start: Bookmark, frames: bool) -> Iterator[tuple[int, int, bytes]]:
        """Those after the header, each with its offset and its number."""
        offset, has_header = start.offset, start.offset > 0
        unwanted = () if frames else b'{"type":"frame"'
        with self._opened() as stream:
            stream.seek(offset)
            for number, line in enumerate(bounded_lines(stream, MAX_RECORD_BYTES), start.line):
                offset += len(line)
                if (has_header and line.startswith(unwanted) and line.endswith(b"\n")) or line.isspace():
                    continue
                if has_header:
                    yield offset - len(line), number, line
                else:
                    self.header, has_header = self._header_in(line, number), True
        if not has_header:
            raise UserError(f"{self.path} is empty")

    def _header_in(self, line: bytes, number: int) -> Header:
        try:
            header = self.format.record(line, number)
        except (ValueError, RecursionError):
            help = "which `--log FILE` writes, or the `import` command makes from a replay or a capture"
            raise UserError(f"{self.path}:{number}: this is not a ruleplay log, {help}") from None
        if not isinstance(header, Header):
            raise self.damaged(number, "its first line is missing")
        if header.format > LOG_FORMAT:
            raise UserError(f"{self.path} has log format {header.format}; upgrade ruleplay to open it")
        if header.format < LOG_FORMAT and not self.header:
            self.format = Format1()
        return header

    def _check(self, record: Record, number: int) -> None:
        if isinstance(record, Header):
            raise self.damaged(number, "a second log starts here; keep each in its own file")
        if isinstance(record, PackRecord):
            if not record.source.files:
                raise self.damaged(number, "this pack has no files")
            self.packs[record.pack] = record
        if isinstance(record, EpisodeRecord) and record.pack not in self.packs:
            raise self.damaged(number, "this episode's pack is missing")


@dataclass(slots=True)
class HeldLog(LogFile):
    """One that was never written to a file. Its `path` only names it."""

    data: bytes = b""

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        yield BytesIO(self.data)


def log_files(paths: Iterable[Path], warn: OnWarning | None = None) -> list[LogFile]:
    """The logs that were named, and those in or under any folder that was. Each comes once."""
    logs: dict[Path, LogFile] = {}
    for path in paths:
        found = _logs_under(path, warn) if path.is_dir() else [LogFile(path, warn)]
        logs |= {log.path.resolve(): log for log in found}
    return _without_copies(list(logs.values())) if len(logs) > 1 else list(logs.values())


def _without_copies(logs: list[LogFile]) -> list[LogFile]:
    """A log often lies beside its own zip. Only those of one size are read to compare them."""
    by_size: defaultdict[int, list[LogFile]] = defaultdict(list)
    for log in filter(LogFile.looks_like_one, logs):
        by_size[log.size()].append(log)
    copies = set()
    for alike in (each for each in by_size.values() if each[1:]):
        firsts: dict[bytes, LogFile] = {}
        copies |= {log.path for log in alike if firsts.setdefault(log.digest(), log) is not log}
    return [log for log in logs if log.path not in copies]


def one_log(path: Path, warn: OnWarning | None = None) -> LogFile:
    first, *more = log_files([path], warn)
    if more:
        raise UserError(f"{path} holds {len(more) + 1} logs; name one, such as {first.path}")
    return first


def _logs_under(folder: Path, warn: OnWarning | None) -> list[LogFile]:
    files = (path for path in folder.rglob("*") if path.suffix.lower() in (".jsonl", ".zip"))
    logs = []
    for path in sorted(filter(Path.is_file, files)):
        if (log := LogFile(path, warn)).looks_like_one():
            logs.append(log)
        elif warn:
            warn(f"{path} is skipped, as it is not a ruleplay log")
    if not logs:
        raise UserError(f"{folder} holds no log: no .jsonl file that `--log` wrote, and no seat's .zip")
    return logs
