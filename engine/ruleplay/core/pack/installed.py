"""Loads packs for the installed games."""

import os
from collections.abc import Mapping

from ruleplay.core.caching import SizedCache
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import PackSource
from ruleplay.core.pack import Pack, build_pack, read_pack

_PACK_SIZE = 1_000
_SHARED: SizedCache[Pack] = SizedCache(65 * _PACK_SIZE)


def load_pack(
    pack: str | os.PathLike[str] | None = None,
    game: str | None = None,
    params: Mapping[str, object] | None = None,
) -> Pack:
    """A pack by its shipped name, `GAME/NAME` or path, or else the game's champion. `params` is `--set`."""
    game = game and get_game(game).name
    if pack is None and not game:
        raise UserError("name a pack or a game")
    overrides = [(name, _as_text(value)) for name, value in (params or {}).items()]
    return read_pack("champion" if pack is None else os.fspath(pack), get_game, game, overrides)


def rebuild_pack(source: PackSource) -> Pack:
    """The pack that a log or another process holds as text."""
    return build_pack(source, get_game)


def shared_pack(source: PackSource) -> Pack:
    """As `rebuild_pack`, but compiled once for all its callers, so none may switch its rules off."""
    return _SHARED.get_or_make((source,), _PACK_SIZE, rebuild_pack)


def share_pack(pack: Pack) -> PackSource:
    """Spares `shared_pack` from compiling this one again."""
    _SHARED.put((pack.source,), pack, _PACK_SIZE)
    return pack.source


def _as_text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
