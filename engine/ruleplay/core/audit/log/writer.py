"""Writes the audit log: JSON Lines that explain every decision, and hold enough to make it again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Protocol, Self

from pydantic import BaseModel

from ruleplay.core.advice import Answer
from ruleplay.core.advice.restating import Restatement
from ruleplay.core.audit.log.arena_episode import ArenaEpisode
from ruleplay.core.audit.log.fingerprints import fingerprints
from ruleplay.core.audit.log.output_file import ClaimedFile
from ruleplay.core.audit.log.stored_explanation import bare_record, explanation_record, memories_followed
from ruleplay.core.contract.game import Ending, Frame, Json
from ruleplay.core.contract.wire import encode_frame
from ruleplay.core.errors import describe
from ruleplay.core.language.runtime import Values
from ruleplay.core.pack import Pack
from ruleplay.core.pack.rule_list import Outline, by_id, outline_of
from ruleplay.core.rules.plans import tables_used
from ruleplay.core.rules.rulebook import Rule, Ruling, fired_on
from ruleplay.core.seat.decision import Decision
from ruleplay.core.seat.played_moves import MOST_COMPARED, MovePair, PlayedBy
from ruleplay.core.version import __version__

LOG_FORMAT = 2
MAX_HELD_BYTES = 16 << 20
MAX_OPTIONS_CHARACTERS = 3 << 20
MOST_UNSEATED_RECORDS = 100
MOST_SEATS = 1000


class Stream(Protocol):
    def write(self, data: bytes, /) -> object: ...

    def flush(self) -> None: ...

    def close(self) -> None: ...


class LoggedPack(NamedTuple):
    number: int
    pack: Pack
    fixed_reasons: dict[str, dict[str, str]]
    """For each decision, by id, the reasons that are in the outline."""


class _PackRecord(NamedTuple):
    """All but its number, which it gets when it is first used."""

    encoded: str
    fixed_reasons: dict[str, dict[str, str]]


class AuditLog:
    """One file, which several seats may share. If it can't be written it says so once, and play goes on.

    With `once_played`, nothing is written unless a decision is made.
    """

    def __init__(
        self, stream: Stream | None, warn: Callable[[str], None] | None = None, *, once_played: bool = False
    ) -> None:
        self.decisions = self.episodes = 0
        self.episode = 0
        """The number of the latest episode."""
        self.has_failed = False
        self.imported: list[MovePair] | None = None
        """A list gets each imported game's moves as it ends."""
        self.hide: Callable[[Json], Json] = lambda record: record
        """Takes the secrets out of each record."""
        self._stream, self._warn = stream, warn
        self._held = bytearray() if once_played else None
        self._packs: dict[object, LoggedPack] = {}
        self._prepared: dict[object, _PackRecord] = {}
        self._seats: dict[int | None, SeatLog] = {}
        self._seated: set[int] = set()
        self._coming: tuple[int, BaseModel, Sequence[Pack], ArenaEpisode | None] | None = None
        self._options: BaseModel | None = None
        self.write({"type": "log", "format": LOG_FORMAT, "version": __version__}, flush=True)

    @classmethod
    def create(
        cls,
        path: str | Path,
        *,
        overwrite: bool = False,
        warn: Callable[[str], None] | None = None,
        once_played: bool = False,
    ) -> Self:
        return cls(ClaimedFile(Path(path), overwrite), warn, once_played=once_played)

    def seat(self, number: int | None = None) -> "SeatLog":
        """With no number, the log's only seat. In each episode that is the server's slot, or else 0."""
        return self._seats.setdefault(number, SeatLog(self, number))

    def write(self, record: Json, *, flush: bool = False) -> None:
        if self._stream:
            self._write_line(encode_frame(self.hide(record)), flush)

    def _write_line(self, line: str, flush: bool = False) -> None:
        if not self._stream:
            return
        data = f"{line}\n".encode()
        if self._held is not None:
            self._held += data
            if not self.decisions and len(self._held) < MAX_HELD_BYTES:
                return
            data, self._held = bytes(self._held), None
        try:
            self._stream.write(data)
            if flush:
                self._stream.flush()
        except OSError as error:
            self.has_failed = True
            self._shut()
            if self._warn:
                self._warn(f"the log can't be written ({error.strerror}); playing on without it")

    def offline(
        self, seed: int, options: BaseModel, packs: Sequence[Pack], arena: ArenaEpisode | None = None
    ) -> None:
        """The next game is a local referee's, with these packs by seat, so it can be played again."""
        self._coming = seed, options, packs, arena

    def prepare(self, pack: Pack) -> _PackRecord:
        """Work out a pack's record ahead of its first game, so that no reply waits for that."""
        if pack.source not in self._prepared:
            outline = outline_of(pack.spec)
            record = {"game": pack.game.name, "source": asdict(pack.source), "params": pack.params}
            record |= fingerprints(pack.game) | {"rules": outline, "wording": asdict(pack.fixed_words)}
            self._prepared[pack.source] = _PackRecord(encode_frame(record), _fixed_reasons(outline))
        return self._prepared[pack.source]

    def begin(self, seat: int, pack: Pack, *, is_alone: bool = False) -> LoggedPack:
        """Start a seat's episode."""
        logged = self._logged(pack)
        if is_alone or seat in self._seated or not self._seated or self._coming:
            self.episodes, self._seated = self.episodes + 1, set()
            arena = self._coming and self._coming[-1]
            self.episode = arena.number if arena else self.episodes
        self._seated.add(seat)
        record = {"type": "episode", "seat": seat, "pack": logged.number, "episode": self.episode}
        if self._coming:
            record["setup"], self._coming = self._setup(*self._coming), None
        self.write(record)
        return logged

    def _setup(
        self, seed: int, options: BaseModel, packs: Sequence[Pack], arena: ArenaEpisode | None
    ) -> Json:
        setup: Json = {"seed": seed, "packs": [self._logged(pack).number for pack in packs], "arena": None}
        if arena:
            setup["arena"] = {
                "seed": arena.seed,
                "field": [self._logged(pack).number for pack in arena.field],
            }
            setup["arena"] |= {"side": arena.side, "advisor": arena.advisor, "kept": arena.kept}
        # Options may hold a whole deck, so they are written only when they change.
        if options != self._options:
            saved = packs[0].game.referee_class().saved_options(options)
            self._options = options
            setup["options"] = saved if len(encode_frame(saved)) <= MAX_OPTIONS_CHARACTERS else None
        return setup

    def _logged(self, pack: Pack) -> LoggedPack:
        """A pack is written out the first time that it is used."""
        if pack.source not in self._packs:
            number, (encoded, fixed_reasons) = len(self._packs), self.prepare(pack)
            del self._prepared[pack.source]
            self._packs[pack.source] = LoggedPack(number, pack, fixed_reasons)
            self._write_line(f'{{"type":"pack","pack":{number},{encoded[1:]}')
        return self._packs[pack.source]._replace(pack=pack)

    def close(self) -> None:
        for seat in self._seats.values():
            seat.ending(None)
        self._shut()

    def _shut(self) -> None:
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


class SeatLog:
    def __init__(self, log: AuditLog, seat: int | None) -> None:
        self.log, self.seat = log, seat or 0
        self._is_alone = seat is None
        self._pack: Pack | None = None
        self._playing: LoggedPack | None = None
        self._unseated: list[tuple[str, Json]] = []
        """The episode's first records, until a frame tells which seat they are of."""
        self._episode = 0
        self._moves: list[tuple[MovePair, PlayedBy]] = []
        self._writers: dict[str, int] = {}
        """The decision that last changed each memory, unless an event has changed it since."""
        self._fired: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )

    def episode(self, pack: Pack) -> None:
        self.ending(None)
        self._pack = pack
        if not self._is_alone:
            self._seated(self.seat)

    def frame(self, frame: Frame, slot: int | None) -> None:
        if slot is not None and 0 <= slot < MOST_SEATS:
            self._seated(slot)
        self._write("frame", {"frame": frame})

    def _seated(self, slot: int = 0) -> LoggedPack:
        assert self._pack
        if not self._playing:
            self._playing = self.log.begin(slot, self._pack, is_alone=self._is_alone)
            self.seat, self._episode = slot, self.log.episode
            while self._unseated:
                self._write(*self._unseated.pop(0))
        return self._playing

    def _write(self, kind: str, fields: Json, *, flush: bool = False) -> None:
        if self._playing or len(self._unseated) >= MOST_UNSEATED_RECORDS:
            self._seated()
            self.log.write({"type": kind, "seat": self.seat, **fields}, flush=flush)
        else:
            self._unseated.append((kind, fields))

    def observed(self, kind: str, values: Values, fired: Sequence[Rule], changed: Iterable[str]) -> None:
        assert self._pack
        for name in changed:
            self._writers.pop(name, None)
        self._fired["observe"][kind].update(["", *(rule.id for rule in fired)])
        self._count(tables_used(self._pack.events[kind].tables, values))

    def decision(self, decision: Decision, changed: Iterable[str]) -> None:
        playing = self._seated()
        number = self.log.decisions = self.log.decisions + 1
        record = {"n": number, "episode": self._episode, "turn": decision.turn, **bare_record(decision)}
        if decision.played_by != "pack":
            record["played_by"] = decision.played_by
        if (move := decision.move) and len(self._moves) < MOST_COMPARED:
            move.n, move.episode = number, self._episode
            self._moves.append((move, decision.played_by))
        try:
            record |= explanation_record(decision, playing.pack, playing.fixed_reasons.get(decision.kind, {}))
        except Exception as error:
            # The reply is waiting, and matters more.
            self.warning(f"decision {number} could not be explained: {describe(error)}")
        if follows := self._follows(decision):
            record["follows"] = follows
        self._count(decision.tables)
        self._writers |= dict.fromkeys(changed, number)
        self._write("decision", record, flush=True)

    def restatement(self, restatement: Restatement, answer: Answer) -> None:
        asked = {"prompt": answer.asked, "said": answer.said, "put_off": answer.put_off}
        self._write("restatement", asdict(restatement) | asked)

    def ending(self, ending: Ending | None) -> None:
        """An episode that breaks off has no scores, but what its rules did is still kept."""
        if self._pack:
            self._seated()
            record = {"episode": self._episode, **(asdict(ending) if ending else {}), "fired": self._fired}
            self._write("outcome", record | self._played(), flush=True)
        self._pack, self._playing, self._moves, self._writers = None, None, [], {}
        self._fired = defaultdict(self._fired.default_factory)

    def warning(self, text: str) -> None:
        self._write("warning", {"text": text})

    def _played(self) -> Json:
        """A move is known only once the server shows it, which is after its decision has been written."""
        shown = [move for move, by in self._moves if move.was and (by != "pack" or move.differing)]
        if self.log.imported is not None:
            self.log.imported += shown
        return (
            {"played": {str(each.n): {"was": each.was, "now": each.now} for each in shown}} if shown else {}
        )

    def _count(self, tables: Mapping[str, Ruling]) -> None:
        for name, table in tables.items():
            self._fired["table"][name].update(["", *fired_on(table.candidates)])

    def _follows(self, decision: Decision) -> dict[str, int]:
        followed = memories_followed(decision.deciding.rule) if self._writers and decision.deciding else ()
        return {name: number for name, number in self._writers.items() if name in followed}


def _fixed_reasons(outline: Outline) -> dict[str, dict[str, str]]:
    return {
        name: {each.id: each.because for each in by_id(rules).values() if each.because}
        for name, rules in outline["decide"].items()
    }
