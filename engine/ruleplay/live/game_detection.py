"""Works out which game a server plays, and refuses one that the seat can't play."""

from collections.abc import Callable

from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.plugins import game_names, installed_games, recognise
from ruleplay.core.contract.wire import asks_for_reply
from ruleplay.core.errors import UserError

MAX_STRANGE_FRAMES = 20


class GameDetector:
    def __init__(self, game: Game | None, pack: str | None, warn: Callable[[str], None]) -> None:
        self.game = game
        self._pack, self._warn = pack, warn
        self._opened = False
        self._is_sure = False
        """The server has asked for a move of our game. Its greeting is one that others may share."""
        self._strange: list[str] = []
        self._strange_request = False

    @property
    def passes(self) -> bool:
        """The server has opened as our game does, and nothing since speaks against it."""
        return self._is_sure or (self._opened and not self._strange_request)

    def check(self, frame: Frame) -> None:
        """Raises `UserError` if the frame shows that the server plays another game."""
        kind = str(frame.get("type"))[:40]
        self.game = self.game or recognise(frame)
        if self.game and self.game.sends(frame):
            if cause := self.game.foreign(frame, self._opened):
                raise self._refusal(frame, cause)
            self._opened = True
        elif kind == "final":
            if self._strange and not self.passes:
                raise self._refusal(frame, f"it sent `{self._strange[0]}`, and never asked for a known move")
        elif not self._is_sure:
            self._doubt(frame, kind)

    def _doubt(self, frame: Frame, kind: str) -> None:
        if not self._opened:
            for other in installed_games():
                if kind in other.openers:
                    raise self._refusal(frame, other.foreign(frame, False))
            if not self.game:
                self._warn(f"no game opens with `{kind}`, so it is skipped; --pack GAME/NAME names the game")
            elif not self._strange and not asks_for_reply(frame):
                self._warn(f"{self.game.title} has no frame of type `{kind}`, so it is skipped")
        self._strange_request |= asks_for_reply(frame)
        if not self.passes:
            self._strange.append(kind)
            if len(self._strange) > MAX_STRANGE_FRAMES:
                raise self._refusal(frame, f"it keeps sending frames such as `{kind}`")

    def confirm(self) -> None:
        """The seat has found a move to make."""
        self._is_sure = True

    def _refusal(self, frame: Frame, cause: str) -> UserError:
        if self.game and (other := recognise(frame)) and other is not self.game:
            ours = f"the pack {self._pack}" if self._pack else "this seat"
            return UserError(f"the server plays {other.name}, and {ours} plays {self.game.name}")
        known = self.game.title if self.game else f"a game that ruleplay knows ({', '.join(game_names())})"
        return UserError(f"the server does not play {known}: {cause}")
