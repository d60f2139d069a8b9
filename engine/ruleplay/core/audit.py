"""Writes the audit log: JSON Lines that hold enough to make every decision again."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self

from ruleplay.core.decision import Decision
from ruleplay.core.errors import UserError
from ruleplay.core.game import Frame, Json
from ruleplay.core.grammar import shipped_grammar
from ruleplay.core.pack import Pack
from ruleplay.core.wire import encode_frame

LOG_FORMAT = 1


class AuditLog:
    """One file, which several seats may share. If it can't be written it says so once, and play goes on."""

    def __init__(self, stream: BinaryIO, warn: Callable[[str], None] | None = None) -> None:
        self.decisions = 0
        self._stream: BinaryIO | None = stream
        self._warn = warn
        self._packs: dict[object, int] = {}
        self.write({"type": "log", "format": LOG_FORMAT}, flush=True)

    @classmethod
    def create(
        cls, path: str | Path, *, overwrite: bool = False, warn: Callable[[str], None] | None = None
    ) -> Self:
        path = Path(path)
        try:
            if not overwrite and path.is_file() and path.stat().st_size:
                raise UserError(f"{path} already exists; choose another name, or pass --overwrite")
            return cls(path.open("wb"), warn)
        except OSError as error:
            raise UserError(f"can't write {path}: {error.strerror}") from None

    def seat(self, number: int = 0) -> "SeatLog":
        return SeatLog(self, number)

    def write(self, record: Json, *, flush: bool = False) -> None:
        if not self._stream:
            return
        try:
            self._stream.write(f"{encode_frame(record)}\n".encode())
            if flush:
                self._stream.flush()
        except OSError as error:
            self.close()
            if self._warn:
                self._warn(f"the log can't be written ({error.strerror}); playing on without it")

    def pack_number(self, pack: Pack) -> int:
        """Write the pack out, the first time that it is used."""
        if pack.source not in self._packs:
            number = self._packs[pack.source] = len(self._packs)
            record = {"type": "pack", "pack": number, "game": pack.game.name, "source": asdict(pack.source)}
            self.write(record | {"params": pack.params, "grammars": grammar_hashes(pack)})
        return self._packs[pack.source]

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            with suppress(OSError):
                stream.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.close()


@dataclass(frozen=True, slots=True)
class SeatLog:
    log: AuditLog
    seat: int

    def episode(self, pack: Pack) -> None:
        self.log.write({"type": "episode", "seat": self.seat, "pack": self.log.pack_number(pack)})

    def frame(self, frame: Frame) -> None:
        self.log.write(
            {"type": "frame", "seat": self.seat, "frame": frame}, flush=frame.get("type") == "final"
        )

    def decision(self, decision: Decision) -> None:
        self.log.decisions += 1
        record = {"type": "decision", "seat": self.seat, "n": self.log.decisions, **decision_record(decision)}
        self.log.write(record, flush=True)

    def warning(self, text: str) -> None:
        self.log.write({"type": "warning", "seat": self.seat, "text": text})


def grammar_hashes(pack: Pack) -> dict[str, str]:
    return {
        name: hashlib.sha256(shipped_grammar(name).encode()).hexdigest()[:16] for name in pack.game.grammars
    }


def decision_record(decision: Decision) -> Json:
    candidates = decision.ruling.candidates if decision.ruling else ()
    record: Json = {
        "decision": decision.kind,
        "choice": decision.choice,
        "rule": decision.rule,
        "source": decision.source,
        "fired": [rule.id for rule in decision.winner.fired] if decision.winner else [],
        "vetoes": list(dict.fromkeys(each.veto.id for each in candidates if each.veto)),
        "sent": decision.frame,
    }
    if decision.error:
        record["error"] = decision.error
    if advice := decision.advice:
        record["advisor"] = {
            "candidates": list(advice.question.candidates),
            "prompt": advice.answer.asked or advice.question.prompt,
            "answer": {name: value for name, value in asdict(advice.answer).items() if name != "asked"},
            "verdict": advice.verdict,
            "detail": advice.detail,
        }
    return record
