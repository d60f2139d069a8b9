"""Seats a pack in a recorded game, and sets its moves beside those that were really played."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import filterfalse

from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.game import Frame
from ruleplay.core.contract.recordings import Move, Witness
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.seat import Seat
from ruleplay.league.recording import Recording
from ruleplay.live.game_detection import GameDetector


@dataclass(frozen=True, slots=True)
class MovePair:
    n: int
    """The decision's number in the log."""
    decision: str
    episode: int
    turn: int | None
    rule: str
    now: Move | None
    was: Move | None = None
    """None if the recording does not show it."""

    @property
    def differing(self) -> list[str]:
        return [name for name, value in (self.was or {}).items() if self.now and self.now.get(name) != value]


class _NoWitness(Witness):
    """For a game that can't tell what was played. Its captures are imported all the same."""

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        return False

    def hear(self, frame: Frame) -> None:
        return None

    def move(self, *_: object) -> None:
        return None


def recorded_seat(recording: Recording, pack: Pack, wanted: int | None) -> int:
    """Checks the whole file and plays to its first decision, so that one of no use leaves no log behind."""
    seat, witness = Seat(pack), _witness(pack)()
    detector = GameDetector(pack.game, pack.name, lambda _: None)
    for frame in filterfalse(witness.is_reply, recording.frames()):
        try:
            detector.check(frame)
        except UserError as error:
            raise UserError(f"{recording.path}: {error}") from None
        if not seat.decisions:
            seat.receive(frame)
            with suppress(ValueError):
                witness.hear(frame)
        if seat.decisions:
            detector.confirm()
    if not seat.decisions:
        raise UserError(f"{recording.path} holds no frame that asks for a move in {pack.game.title}")
    if None not in (wanted, witness.seat) and wanted != witness.seat:
        raise UserError(f"{recording.path} holds seat {witness.seat}'s frames; leave out --seat")
    return witness.seat or wanted or 0


def seat_pack(
    recording: Recording, pack: Pack, number: int, log: AuditLog, warn: Callable[[str], None]
) -> Iterator[MovePair]:
    seat, new_witness = Seat(pack, log=log.seat(number), warn=warn), _witness(pack)
    witness, episode = new_witness(), 1
    made: list[MovePair] = []
    for frame in recording.frames():
        decisions = []
        if not witness.is_reply(frame):
            seat.receive(frame)
            decisions = seat.decisions
        if seat.episodes > episode:
            yield from _settled(made, witness)
            earlier, witness, episode, made = witness, new_witness(), seat.episodes, []
            # Where a game had no `final`, the next one's greeting has already gone by.
            witness.seat = earlier.seat
        with suppress(ValueError):
            witness.hear(frame)
        for n, each in enumerate(decisions, log.decisions - len(decisions) + 1):
            move = witness.move(each.kind, each.choice, each.reply, each.frame)
            made.append(MovePair(n, each.kind, episode, witness.turn, each.rule, move))
    yield from _settled(made, witness)


def _witness(pack: Pack) -> type[Witness]:
    return pack.game.witness() if pack.game.witness else _NoWitness


def _settled(made: list[MovePair], witness: Witness) -> Iterator[MovePair]:
    return (replace(each, was=each.now and witness.played.get((each.decision, each.turn))) for each in made)
