"""Hashes of all that a decision rests on, apart from its pack and frames."""

from functools import cache

from ruleplay.core.contract.game import Game, Json
from ruleplay.core.contract.game_files import Home, digest, digest_of_files, engine_code
from ruleplay.core.contract.plugins import game_home


def fingerprints(game: Game) -> Json:
    """The code has one too, as a clone's version number stays the same while its code changes."""
    home = game_home(game.name)
    code, data = _code_and_data(home)
    grammars = {name: digest([home.grammar(name).encode()]) for name in game.grammars} if home else {}
    return {"grammars": grammars, "data": data, "code": code}


@cache
def _code_and_data(home: Home | None) -> tuple[str, dict[str, str]]:
    """The engine's code counts with the game's. A game that is not installed has no files of its own."""
    engine = engine_code()
    if not home:
        return digest_of_files(engine), {}
    data = {
        path.relative_to(home.folder / "data").as_posix(): digest_of_files([path]) for path in home.data()
    }
    return digest_of_files([*engine, *home.code()]), data
