"""One long-lived seat, as `decide` and `connect` run it: its pack, its log and its advisor's clock."""

import gc
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO

from ruleplay.advising import TimedAdvisor
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.plugins import game_names
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.loading.watching import FileWatch
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.seat import Seat
from ruleplay.live.game_detection import GameDetector
from ruleplay.process.garbage_collector import without_collecting

LONGEST_ADVISOR_LOAD = 5.0
_GAMES_PER_SWEEP = 50


@dataclass(slots=True)
class PackChoice:
    """The pack that the user named, as it now stands on disk."""

    reference: str | None = None
    game: str | None = None
    params: Mapping[str, str] = field(default_factory=dict)
    pack: Pack | None = field(init=False, default=None)
    """None until the game is known, if the name alone does not tell it."""
    _watch: FileWatch = field(init=False, default_factory=FileWatch)
    _fault: str = field(init=False, default="")
    _ready: dict[str | None, Pack] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        name = (self.reference or "").lower()
        if self.game or (name and sum(path.stem == name for path in shipped_packs()) < 2):
            self.load(self.game)
            return
        # A server waits for a seat to connect, but not for it to load. A failure shows when it matters.
        for game in game_names():
            with suppress(Exception):
                self._ready[game] = self._prepared(game)

    @without_collecting()
    def _prepared(self, game: str | None) -> Pack:
        pack = load_pack(self.reference, game, self.params)
        # This builds the parsers, so that no move waits for them.
        pack.new_player()
        return pack

    def load(self, game: str | None) -> Pack:
        pack = self._ready.get(game) or self._prepared(game)
        self.pack, self.game, self._ready = pack, pack.game.name, {}
        self._watch.add(pack.paths)
        return pack

    @property
    def candidates(self) -> list[Pack]:
        """The pack, or each one that the server's first frame may call for."""
        return [self.pack] if self.pack else list(self._ready.values())

    def refresh(self, warn: Callable[[str], None]) -> None:
        # A broken edit may name files that are not watched yet, so it is tried again each time.
        if not (self._watch.changed() or self._fault):
            return
        try:
            self.load(self.game)
            self._fault = ""
        except UserError as error:
            if (fault := str(error).partition("\n")[0]) != self._fault:
                warn(f"keeping the last good pack, as the edited one does not load: {fault}")
            self._fault = fault


class Session:
    def __init__(
        self,
        choice: PackChoice,
        warn: Callable[[str], None],
        log: AuditLog | None = None,
        advisor: TimedAdvisor | None = None,
    ) -> None:
        self.advisor, self.warn = advisor, warn
        self._choice, self._log = choice, log
        self._seat = self._seated(choice.pack) if choice.pack else None
        if advisor:
            advisor.warm_up()
        if log:
            for pack in choice.candidates:
                log.prepare(pack)
        self._detector = GameDetector(self.game, choice.reference, warn)
        self.games_left = sys.maxsize
        """A game ends with `final`, or as a new one begins. One too many gets no move."""
        self.has_moved = False
        """A move has been made in this game."""

    @property
    def game(self) -> Game | None:
        return self._choice.pack.game if self._choice.pack else None

    @property
    def began(self) -> bool:
        """A game has opened, or asked for a move."""
        return self._detector.passes

    def finish_loading(self) -> None:
        """A server waits for a seat to connect, and then for nothing, so all slow work comes first."""
        for pack in self._choice.candidates:
            _rehearse(pack)
        if self.advisor:
            wait([self.advisor.warm_up()], LONGEST_ADVISOR_LOAD)
        gc.freeze()

    def receive(self, frame: Frame, arrived: float) -> Iterator[Frame]:
        """The replies to a frame that came in at this time of the monotonic clock, each as it is ready."""
        self._detector.check(frame)
        early = self._detector.game.at_once(frame) if self._detector.game else ()
        yield from early
        yield from self._replies(frame, arrived)[len(early) :]
        if frame.get("type") == "final" and self._seat and not self._seat.episodes % _GAMES_PER_SWEEP:
            # Nobody is waiting now. Python's free lists creep up by megabytes, and only this empties them.
            gc.collect()

    def _replies(self, frame: Frame, arrived: float) -> list[Frame]:
        if not self._seat and self._detector.game:
            self._seat = self._seated(self._choice.load(self._detector.game.name))
        self.games_left -= frame.get("type") == "final"
        if not self._seat or self._seat.is_afterword(frame):
            return []
        if self._seat.ends_before(frame) and self.has_moved:
            self.warn("a new game has begun, so the last one is taken as over though it had no `final` frame")
            self.games_left, self.has_moved = self.games_left - 1, False
            if not self.games_left:
                return []
        if self._seat.idle:
            self._choice.refresh(self.warn)
            if (pack := self._choice.pack) and pack is not self._seat.pack:
                self._seat.pack = pack
                if self.advisor:
                    self.advisor.serves(pack)
        if self.advisor:
            self.advisor.time_from(frame, arrived)
        replies = self._seat.receive(frame)
        if self._seat.decisions:
            self._detector.confirm()
        self.has_moved = not self._seat.idle and (self.has_moved or bool(self._seat.decisions))
        return replies

    def _seated(self, pack: Pack) -> Seat:
        if self.advisor:
            self.advisor.serves(pack)
        log = self._log.seat() if self._log else None
        return Seat(pack, log=log, advisor=self.advisor, warn=self.warn)


def _rehearse(pack: Pack) -> None:
    """Code is several times slower the first time that it runs, so a spare seat makes each kind of move."""
    log = AuditLog(BytesIO())
    for decision in pack.game.decisions:
        seat = Seat(pack, log=log.seat())
        # A game's own staging may fail, which is no reason to stay away.
        with suppress(Exception):
            for frame in pack.game.stage(decision, pack.game.situation()):
                seat.receive(frame)
