"""A pack as it stands in the editor, and the table at which it plays."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import PackError
from ruleplay.core.loading.yaml_reader import read_yaml, unlocated
from ruleplay.core.pack import Pack, read_pack
from ruleplay.stats.results import WIN_RATE
from ruleplay.studio.folder import Folder, real


@dataclass(frozen=True, slots=True)
class Draft:
    folder: Folder
    path: Path
    text: str
    revision: int = 0
    """It goes up when a file that the pack builds on has changed."""

    @property
    def pack(self) -> Pack:
        return _loaded(self)

    def plays_like(self, text: str) -> bool:
        """Comments and examples win no games."""
        return _strategy(self.text) == _strategy(text)


@lru_cache(maxsize=4)
def _strategy(text: str) -> object:
    with suppress(PackError):
        if isinstance(keys := unlocated(read_yaml("", text, [])), dict):
            return {key: value for key, value in keys.items() if key not in ("about", "examples")}
    return text


@lru_cache(maxsize=2)
def _loaded(draft: Draft) -> Pack:
    def gate(path: Path) -> str | None:
        draft.folder.check_read(path)
        return draft.text if real(path) == real(draft.path) else None

    return read_pack(str(draft.path), get_game, gate=gate)


@dataclass(frozen=True, slots=True)
class Table:
    field: tuple[str, ...] = ()
    """With none, the game's usual opponents play."""
    side: str = ""
    metric: str = WIN_RATE

    def opponents(self, draft: Draft) -> list[Pack]:
        game = draft.pack.game
        names = self.field or game.opponents
        packs = {
            name: read_pack(name, get_game, game.name, gate=draft.folder.check_read) for name in set(names)
        }
        return [packs[name] for name in names]
