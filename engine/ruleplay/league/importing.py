"""Seats a pack in a recorded game, once that is known to be one seat's view of one kind of game."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import filterfalse

from ruleplay.core.audit.log.writer import SeatLog
from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.plugins import installed_games
from ruleplay.core.contract.wire import encode_frame
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.seat import Seat
from ruleplay.core.seat.played_moves import MovePair, witness_of
from ruleplay.league.recording import Recording
from ruleplay.live.game_detection import GameDetector

_GREETING_FRAMES = 2
_TELLING_FINAL = 200
"""In characters. Two games may end in the same shorter one, such as bare scores."""


def recorded_seat(recording: Recording, pack: Pack, wanted: int | None) -> int | None:
    """The seat to log, or None if the frames tell it.

    It checks the whole file and plays to its first decision, so that one of no use leaves no log behind.
    """
    seat, witness, seats = Seat(pack), witness_of(pack.game), _SeatChanges()
    detector, first = GameDetector(pack.game, pack.name, lambda _: None), None
    for frame in filterfalse(witness.is_reply, recording.frames()):
        with suppress(ValueError):
            witness.hear(frame)
        try:
            detector.check(frame)
            _check_game(frame, pack.game)
            seats.follow(frame, witness.seat)
        except UserError as error:
            raise UserError(f"{recording.path}: {error}") from None
        if not seat.decisions:
            seat.receive(frame)
            first = witness.seat
        if seat.decisions:
            detector.confirm()
    if not seat.decisions:
        raise UserError(f"{recording.path} holds no frame that asks for a move in {pack.game.title}")
    if None not in (wanted, first) and wanted != first:
        raise UserError(f"{recording.path} holds seat {first}'s frames; leave out --seat")
    return wanted if first is None else None


def _check_game(frame: Frame, game: Game) -> None:
    for other in () if game.sends(frame) else installed_games():
        if other.opens_with(frame) or (other.sends(frame) and other.player("").fallback(frame)):
            raise UserError(f"it mixes frames of {game.name} and {other.name}; import each game on its own")


@dataclass(slots=True)
class _SeatChanges:
    """A bot may have another seat in each game, but not two in one."""

    seat: int | None = None
    heard: int = 0
    """The frames since the seat changed."""
    since_final: set[int] = field(default_factory=set)
    endings: dict[int, int | None] = field(default_factory=dict)
    """By the hash of how a game ended, the seat that saw it."""
    before: Frame = field(default_factory=dict)

    def follow(self, frame: Frame, seat: int | None) -> None:
        if seat != self.seat and seat is not None:
            if self.since_final and (seat in self.since_final or self.heard <= _GREETING_FRAMES):
                raise self._refusal(self.seat, seat)
            self.seat, self.heard = seat, 0
            self.since_final.add(seat)
        self.heard += 1
        if frame.get("type") == "final":
            ending = encode_frame({key: value for key, value in frame.items() if key not in ("seat", "slot")})
            if len(ending) < _TELLING_FINAL:
                ending += encode_frame(self.before)
            if (earlier := self.endings.setdefault(hash(ending), seat)) != seat:
                raise self._refusal(earlier, seat)
            self.since_final = set()
        self.before = frame

    @staticmethod
    def _refusal(one: int | None, other: int | None) -> UserError:
        return UserError(
            f"it mixes the frames of seats {one} and {other} in one game; keep those of one seat"
        )


def seat_pack(
    recording: Recording, pack: Pack, seat_log: SeatLog, warn: Callable[[str], None]
) -> Iterator[MovePair]:
    """Each of the pack's moves for which the recording shows the real one."""
    log, is_reply = seat_log.log, witness_of(pack.game).is_reply
    seat, log.imported = Seat(pack, log=seat_log, warn=warn, host="recording"), []
    for frame in recording.frames():
        if is_reply(frame):
            seat.hear_reply(frame)
        else:
            seat.receive(frame)
        yield from log.imported
        log.imported.clear()
    seat_log.ending(None)
    yield from log.imported
