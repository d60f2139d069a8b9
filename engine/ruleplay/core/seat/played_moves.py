"""Sets a pack's moves beside those that were really played in its seat."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from ruleplay.core.contract.frames import whole_number
from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.recordings import Move, Witness
from ruleplay.core.shortening import named

PlayedBy = Literal["pack", "recording", "server"]
"""`recording` is the player of an imported game, and `server` one that takes the pack's move as advice."""
MOST_COMPARED = 2_000
_Turn = tuple[str, int | None]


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


def move_in_words(move: Move, names: Iterable[str], width: int) -> str:
    return ", ".join(f"{name} {named(str(move[name]), width)}" for name in names)


@dataclass(slots=True)
class MovePair:
    decision: str
    turn: int | None
    rule: str
    now: Move
    was: Move | None = None
    """None until a frame shows it."""
    n: int = 0
    """The decision's number, once it is logged."""
    episode: int = 0

    @property
    def differing(self) -> list[str]:
        return PlayedMove(self.was or {}, self.now).differing


class _NoWitness(Witness):
    """For a game that can't tell what was played. The platform's own word for a seat is `slot`."""

    @staticmethod
    def is_reply(frame: Frame) -> bool:
        return False

    def hear(self, frame: Frame) -> None:
        if (slot := whole_number(frame.get("slot"))) is not None:
            self.seat = slot

    def move(self, *_: object) -> None:
        return None


def witness_of(game: Game) -> Witness:
    return game.witness()() if game.witness else _NoWitness()


class PlayedMoves:
    """Of one seat, in one episode."""

    def __init__(self, game: Game) -> None:
        self.witness = witness_of(game)
        self._made: dict[_Turn, list[MovePair]] = {}
        self._shown: dict[_Turn, Move] = {}

    def note(
        self, decision: str, choice: str, rule: str, fields: Mapping[str, Any], sent: Frame
    ) -> MovePair | None:
        """None for a decision that is no move, such as a briefing."""
        move, key = self.witness.move(decision, choice, fields, sent), (decision, self.witness.turn)
        if move is None:
            return None
        pair = MovePair(*key, rule, move, self._shown.get(key))
        if len(self._made) < MOST_COMPARED:
            self._made.setdefault(key, []).append(pair)
        return pair

    def hear(self, frame: Frame) -> list[str]:
        """A warning for each move that this frame is the first to show as not the pack's."""
        with suppress(ValueError):
            self.witness.hear(frame)
        played = self.witness.played
        if played == self._shown or len(self._shown) >= MOST_COMPARED:
            return []
        news = {key: move for key, move in played.items() if self._shown.get(key) != move}
        self._shown |= news
        return [warning for key, move in news.items() for warning in self._compare(key, move)]

    def _compare(self, key: _Turn, was: Move) -> Iterator[str]:
        which = f"our `{key[0]}`" + f" of turn {key[1]}" * (key[1] is not None)
        for pair in self._made.get(key, ()):
            pair.was = was
        if key not in self._made:
            yield f"no request reached us for {which}, and the server played {move_in_words(was, was, 60)}"
        elif names := self._made[key][-1].differing:
            yield f"{which} was not played; the server played {move_in_words(was, names, 60)}"
