"""Plays the game under test, and keeps what each seat heard and said."""

import json
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.referee import Outcome
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.seat import Seat
from ruleplay.offline.playing import LocalTable, line_up, referee_options


class Exchange(NamedTuple):
    frame: Frame
    replies: list[Frame]
    decisions: list[str]
    """The kinds of move that the frame asked for."""


class TapedSeat(Seat):
    """Its frames go through JSON both ways, as on a socket."""

    def __init__(self, pack: Pack) -> None:
        self.tape: list[Exchange] = []
        self.warnings: list[str] = []
        super().__init__(pack, warn=self.warnings.append)

    def receive(self, frame: Frame) -> list[Frame]:
        if self.is_afterword(frame := over_the_wire(frame)):
            return []
        replies: list[Frame] = over_the_wire(super().receive(frame))
        self.tape.append(Exchange(frame, replies, [decision.kind for decision in self.decisions]))
        return replies


class TapedGame(NamedTuple):
    seats: list[TapedSeat]
    outcome: Outcome | None
    """None in a game with no referee."""

    def transcript(self) -> list[str]:
        """Each frame with its replies, in a form that two processes can compare."""
        return [
            json.dumps({"seat": number, "heard": each.frame, "said": each.replies}, sort_keys=True)
            for number, seat in enumerate(self.seats)
            for each in seat.tape
        ]


@dataclass(frozen=True)
class Sample:
    """One seeded game, with the pack in seat 0 and the game's usual opponents."""

    pack: Pack
    seed: int
    options: Mapping[str, object]

    @property
    def game(self) -> Game:
        return self.pack.game

    @cached_property
    def played(self) -> TapedGame:
        return self.play()

    @cached_property
    def _lineup(self) -> list[Pack]:
        return line_up([self.pack], self.options)

    def play(self, seated: Callable[[Pack], TapedSeat] = TapedSeat) -> TapedGame:
        if not self.game.has_referee:
            return TapedGame(list(self._staged(seated)), None)
        seats = [seated(self.pack), *map(TapedSeat, self._lineup[1:])]
        referee = self.game.referee_class()(self.seed, referee_options(self.game, self.options))
        return TapedGame(seats, LocalTable(referee, dict(enumerate(seats))).play())

    def _staged(self, seated: Callable[[Pack], TapedSeat]) -> Iterator[TapedSeat]:
        """With no referee, a seat for each decision hears the frames that lead to it."""
        for decision in self.game.decisions:
            seat = seated(self.pack)
            for frame in self.game.stage(decision, self.game.situation()):
                seat.receive(frame)
            yield seat


def over_the_wire(value: object) -> Any:
    return json.loads(json.dumps(value, allow_nan=False))


def transcribe() -> None:
    """In a process with another hash seed: plays the sample that the suite sends, and prints it."""
    source, seed, options = pickle.load(sys.stdin.buffer)
    print("\n".join(Sample(rebuild_pack(source), seed, options).played.transcript()))
