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
from ruleplay.core.audit.log.played_moves import MovePair, PlayedMoves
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
from ruleplay.core.version import __version__

LOG_FORMAT = 2
MAX_HELD_BYTES = 16 << 20
MAX_OPTIONS_CHARACTERS = 3 << 20
MOST_COMPARED = 2_000


class Stream(Protocol):
    def write(self, data: bytes, /) -> object: ...

    def flush(self) -> None: ...

    def close(self) -> None: ...


class LoggedPack(NamedTuple):
    number: int
    pack: Pack
    fixed_reasons: dict[str, dict[str, str]]
    """For each decision, by id, the reasons that are in the outline."""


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
        """A list marks the games as imported, and gets each one's moves as it ends."""
        self.hide: Callable[[Json], Json] = lambda record: record
        """Takes the secrets out of each record."""
        self._stream, self._warn = stream, warn
        self._held = bytearray() if once_played else None
        self._packs: dict[object, LoggedPack] = {}
        self._seats: dict[int, SeatLog] = {}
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

    def seat(self, number: int = 0) -> "SeatLog":
        return self._seats.setdefault(number, SeatLog(self, number))

    def write(self, record: Json, *, flush: bool = False) -> None:
        if not self._stream:
            return
        data = f"{encode_frame(self.hide(record))}\n".encode()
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

    def begin(self, seat: int, pack: Pack) -> LoggedPack:
        """Start a seat's episode."""
        logged = self._logged(pack)
        if seat in self._seated or not self._seated or self._coming:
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
            number, outline = len(self._packs), outline_of(pack.spec)
            self._packs[pack.source] = LoggedPack(number, pack, _fixed_reasons(outline))
            record = {"type": "pack", "pack": number, "game": pack.game.name, "source": asdict(pack.source)}
            record |= {"params": pack.params, **fingerprints(pack.game)}
            self.write(record | {"rules": outline, "wording": asdict(pack.fixed_words)})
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
    def __init__(self, log: AuditLog, seat: int) -> None:
        self.log, self.seat = log, seat
        self._playing: LoggedPack | None = None
        self._episode = 0
        self._moves: PlayedMoves | None = None
        """Only where someone else makes the seat's moves."""
        self._latest_frame: Frame = {}
        self._writers: dict[str, int] = {}
        """The decision that last changed each memory, unless an event has changed it since."""
        self._fired: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )

    def episode(self, pack: Pack) -> None:
        self.ending(None)
        self._playing, self._episode = self.log.begin(self.seat, pack), self.log.episode
        if self.log.imported is not None:
            self._moves = PlayedMoves(pack.game, self._episode)

    def witness(self, frame: Frame) -> None:
        """Takes a frame that may show what was played, such as a recorded player's reply."""
        self._latest_frame = frame
        if self._moves:
            self._moves.hear(frame)

    def frame(self, frame: Frame) -> None:
        self.witness(frame)
        self.log.write({"type": "frame", "seat": self.seat, "frame": frame})

    def observed(self, kind: str, values: Values, fired: Sequence[Rule], changed: Iterable[str]) -> None:
        assert self._playing
        for name in changed:
            self._writers.pop(name, None)
        self._fired["observe"][kind].update(["", *(rule.id for rule in fired)])
        self._count(tables_used(self._playing.pack.events[kind].tables, values))

    def decision(self, decision: Decision, changed: Iterable[str]) -> None:
        assert self._playing
        number = self.log.decisions = self.log.decisions + 1
        record = {"type": "decision", "seat": self.seat, "n": number, "episode": self._episode}
        record |= {"turn": decision.turn, **bare_record(decision), **self._played_by(number, decision)}
        try:
            fixed = self._playing.fixed_reasons.get(decision.kind, {})
            record |= explanation_record(decision, self._playing.pack, fixed)
        except Exception as error:
            # The reply is waiting, and matters more.
            self.warning(f"decision {number} could not be explained: {describe(error)}")
        if follows := self._follows(decision):
            record["follows"] = follows
        self._count(decision.tables)
        self._writers |= dict.fromkeys(changed, number)
        self.log.write(record, flush=True)

    def restatement(self, restatement: Restatement, answer: Answer) -> None:
        record = {"type": "restatement", "seat": self.seat, **asdict(restatement), "prompt": answer.asked}
        self.log.write(record | {"said": answer.said, "put_off": answer.put_off})

    def ending(self, ending: Ending | None) -> None:
        """An episode that breaks off has no scores, but what its rules did is still kept."""
        if self._playing:
            record = {"type": "outcome", "seat": self.seat, "episode": self._episode}
            record |= (asdict(ending) if ending else {}) | {"fired": self._fired} | self._played()
            self.log.write(record, flush=True)
        self._playing, self._moves, self._writers = None, None, {}
        self._fired = defaultdict(self._fired.default_factory)

    def warning(self, text: str) -> None:
        self.log.write({"type": "warning", "seat": self.seat, "text": text})

    def _played_by(self, number: int, decision: Decision) -> Json:
        if decision.is_advice and self._playing and not self._moves:
            self._moves = PlayedMoves(self._playing.pack.game, self._episode)
            self._moves.hear(self._latest_frame)
        is_move = self._moves and self._moves.note(number, decision)
        if self.log.imported is not None:
            return {"played_by": "recording"}
        return {"played_by": "server"} if is_move and decision.is_advice else {}

    def _played(self) -> Json:
        """A move is known only once the server shows it, which is after its decision has been written."""
        if not self._moves:
            return {}
        shown = [each for each in self._moves.pairs() if each.was]
        if self.log.imported is not None:
            self.log.imported += shown
        return {"played": {str(each.n): {"was": each.was, "now": each.now} for each in shown[:MOST_COMPARED]}}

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
