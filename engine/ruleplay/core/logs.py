"""Reads an audit log as a stream, so that its size doesn't matter."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

from ruleplay.core.advice import Answer
from ruleplay.core.audit import LOG_FORMAT
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import PackSource
from ruleplay.core.wire import bounded_lines

MAX_RECORD_BYTES = 16 << 20


class PackRecord(BaseModel):
    type: Literal["pack"]
    pack: int
    game: str
    source: PackSource
    grammars: dict[str, str]


class EpisodeRecord(BaseModel):
    type: Literal["episode"]
    seat: int
    pack: int


class FrameRecord(BaseModel):
    type: Literal["frame"]
    seat: int
    frame: dict[str, Any]


class AdviceRecord(BaseModel):
    candidates: tuple[str, ...]
    prompt: str
    answer: Answer
    verdict: str
    detail: str


class DecisionRecord(BaseModel):
    type: Literal["decision"]
    seat: int
    n: int
    decision: str
    choice: str
    rule: str
    source: str
    fired: list[str]
    vetoes: list[str]
    sent: dict[str, Any]
    error: str = ""
    advisor: AdviceRecord | None = None


class WarningRecord(BaseModel):
    type: Literal["warning"]
    seat: int
    text: str


class Header(BaseModel):
    type: Literal["log"]
    format: int


Record = Header | PackRecord | EpisodeRecord | FrameRecord | DecisionRecord | WarningRecord
_RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="type")])


class Position(NamedTuple):
    offset: int = 0
    line: int = 1


class Entry(NamedTuple):
    """A logged decision, and where its episode starts."""

    record: DecisionRecord
    pack: PackRecord
    episode: Position


@dataclass(slots=True)
class LogFile:
    path: Path
    warn: Callable[[str], None] | None = None
    packs: dict[int, PackRecord] = field(default_factory=dict)
    """Those that have been read so far."""
    _cut_is_known: bool = False

    def records(
        self, start: Position | None = None, *, frames: bool = True
    ) -> Iterator[tuple[Position, Record]]:
        """Each record, up to the cut if the file ends in mid-line."""
        start = start or Position()
        offset, has_header = start.offset, start.offset > 0
        unwanted = () if frames else b'{"type":"frame"'
        try:
            with self.path.open("rb", buffering=1 << 20) as stream:
                stream.seek(offset)
                for number, line in enumerate(bounded_lines(stream, MAX_RECORD_BYTES), start.line):
                    offset += len(line)
                    if (line.startswith(unwanted) and line.endswith(b"\n")) or line.isspace():
                        continue
                    if record := self._parsed(line, number, has_header):
                        has_header = True
                        yield Position(offset - len(line), number), record
        except OSError as error:
            raise UserError(f"can't read {self.path}: {error.strerror}") from None
        if not has_header:
            raise UserError(f"{self.path} is empty")

    def entries(self) -> Iterator[Entry]:
        episodes: dict[int, tuple[PackRecord, Position]] = {}
        for position, record in self.records(frames=False):
            if type(record) is DecisionRecord:
                if record.seat not in episodes:
                    raise self.damaged(position.line, "this decision's episode is missing")
                yield Entry(record, *episodes[record.seat])
            elif type(record) is EpisodeRecord:
                episodes[record.seat] = self.packs[record.pack], position

    def first_seat(self) -> int:
        """The seat of the pack that the user named first."""
        episodes = (record for _, record in self.records(frames=False) if isinstance(record, EpisodeRecord))
        return next((episode.seat for episode in episodes), 0)

    def damaged(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.path}:{line}: the log is damaged: {cause}")

    def _parsed(self, line: bytes, number: int, has_header: bool) -> Record | None:
        try:
            # pydantic's own parser is twice as quick, but refuses a BOM and half a surrogate pair.
            is_plain = has_header and b"\\ud" not in line
            record = _RECORD.validate_json(line) if is_plain else _RECORD.validate_python(json.loads(line))
        except (ValueError, RecursionError):
            if not has_header:
                raise UserError(
                    f"{self.path}:{number}: this is not a ruleplay log, which `--log FILE` writes"
                ) from None
            if len(line) > MAX_RECORD_BYTES:
                raise self.damaged(number, f"a line may be at most {MAX_RECORD_BYTES >> 20} MiB") from None
            if line.endswith(b"\n"):
                raise self.damaged(number, "this line is not a record") from None
            if self.warn and not self._cut_is_known:
                self.warn(f"{self.path} is cut off in line {number}; reading up to the cut")
            self._cut_is_known = True
            return None
        if type(record) is not DecisionRecord or not has_header:
            self._check(record, number, has_header)
        return record

    def _check(self, record: Record, number: int, has_header: bool) -> None:
        if isinstance(record, Header) == has_header:
            cause = (
                "a second log starts here; keep each in its own file"
                if has_header
                else "its first line is missing"
            )
            raise self.damaged(number, cause)
        if isinstance(record, Header) and record.format > LOG_FORMAT:
            raise UserError(f"{self.path} has log format {record.format}; upgrade ruleplay to open it")
        if isinstance(record, PackRecord):
            if not record.source.files:
                raise self.damaged(number, "this pack has no files")
            self.packs[record.pack] = record
        if isinstance(record, EpisodeRecord) and record.pack not in self.packs:
            raise self.damaged(number, "this episode's pack is missing")
