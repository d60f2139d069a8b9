"""Loads packs for the shipped games."""

import os
from collections.abc import Mapping

from ruleplay.core.errors import UserError
from ruleplay.core.files import PackSource, shipped_packs
from ruleplay.core.pack import Pack, build_pack, read_pack
from ruleplay.games import get_game


def load_pack(
    pack: str | os.PathLike[str] | None = None,
    game: str | None = None,
    params: Mapping[str, object] | None = None,
) -> Pack:
    """Load a pack by its shipped name, `GAME/NAME` or path, or else the game's default. `params` is `--set`."""
    game = game and get_game(game).name
    if pack is None:
        if not game:
            raise UserError("name a pack or a game")
        pack = (
            "champion"
            if any(path.stem == "champion" for path in shipped_packs(game))
            else get_game(game).published
        )
    overrides = [(name, _as_text(value)) for name, value in (params or {}).items()]
    return read_pack(os.fspath(pack), get_game, game, overrides)


def rebuild_pack(source: PackSource) -> Pack:
    """The pack that a log or another process holds as text."""
    return build_pack(source, get_game)


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
