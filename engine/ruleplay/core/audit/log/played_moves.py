"""Sets a pack's moves beside those that were really played, where someone else played its seat."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.recordings import Move, Witness
from ruleplay.core.seat.decision import Decision

PlayedBy = Literal["pack", "recording", "server"]
"""`recording` is the player of an imported game, and `server` one that takes the pack's move as advice."""


@dataclass(frozen=True, slots=True)
class PlayedMove:
    was: Move
    now: Move
    """What the pack would have played."""

    @property
    def differing(self) -> list[str]:
        return [name for name, value in self.was.items() if self.now.get(name) != value]


def count_differing(moves: Iterable[PlayedMove]) -> int:
    return sum(bool(each.differing) for each in moves)


@dataclass(frozen=True, slots=True)
class MovePair:
    n: int
    """The decision's number in the log."""
    decision: str
    episode: int
    turn: int | None
    rule: str
    now: Move
    was: Move | None = None
    """None if the frames do not show it."""


class _NoWitness(Witness):
    """For a game that can't tell what was played."""

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        return False

    def hear(self, frame: Frame) -> None:
        return None

    def move(self, *_: object) -> None:
        return None


def witness_of(game: Game) -> Witness:
    return game.witness()() if game.witness else _NoWitness()


class PlayedMoves:
    """Of one seat, in one episode."""

    def __init__(self, game: Game, episode: int) -> None:
        self._witness, self._episode = witness_of(game), episode
        self._made: list[MovePair] = []

    def hear(self, frame: Frame) -> None:
        with suppress(ValueError):
            self._witness.hear(frame)

    def note(self, number: int, made: Decision) -> bool:
        """Whether the decision is a move, unlike a briefing."""
        move = self._witness.move(made.kind, made.choice, made.reply, made.frame)
        if move is not None:
            self._made.append(MovePair(number, made.kind, self._episode, self._witness.turn, made.rule, move))
        return move is not None

    def pairs(self) -> list[MovePair]:
        played = self._witness.played
        return [replace(each, was=played.get((each.decision, each.turn))) for each in self._made]
