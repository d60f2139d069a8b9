"""The games. Each is imported only when it is played."""

from importlib import import_module

from ruleplay.core.errors import UserError, suggest
from ruleplay.core.game import Game

GAME_NAMES = ("nomic", "rumor", "cah")


def get_game(name: str) -> Game:
    if name.lower() not in GAME_NAMES:
        raise UserError(f"there is no game `{name}`; {suggest(name, GAME_NAMES)}")
    game: Game = import_module(f"{__name__}.{name.lower()}").GAME
    return game
