"""Finds the installed games by their entry points. Each is imported only when it is needed.

A game that is broken fails only for those who ask for it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ruleplay.core.contract.game import Frame, Game
from ruleplay.core.contract.game_files import Home, home_of
from ruleplay.core.errors import UserError, describe, suggest

GROUP = "ruleplay.games"


@cache
def _entries() -> dict[str, list[EntryPoint]]:
    """Ruleplay's own come first, so that installing a game never changes what a name or a frame means."""
    found = defaultdict(list)
    for entry in sorted(
        entry_points(group=GROUP), key=lambda each: (not _is_own(each), each.name, each.value)
    ):
        found[entry.name.lower()].append(entry)
    return dict(found)


def _is_own(entry: EntryPoint) -> bool:
    return entry.value.startswith("ruleplay.games.")


def game_names() -> tuple[str, ...]:
    if not _entries():
        raise UserError("no game is installed; install ruleplay again, in a clone with `pip install -e .`")
    return tuple(_entries())


def name_clashes() -> Iterator[str]:
    for name, (used, *others) in _entries().items():
        for other in others:
            yield f"two games are named `{name}`: {used.value} is used, and {other.value} is not"


def get_game(name: str) -> Game:
    if name.lower() not in game_names():
        raise UserError(f"there is no game `{name}`; {suggest(name, game_names())}")
    game = _loaded(name.lower())
    if isinstance(game, str):
        raise UserError(f"the game `{name}` ({_entries()[name.lower()][0].value}) can't be loaded: {game}")
    return game


@cache
def _loaded(name: str) -> Game | str:
    """The game, or what is wrong with it. Python would run a module that failed again at each import."""
    try:
        game = _entries()[name][0].load()
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {describe(error) if isinstance(error, Exception) else error}"
    if not isinstance(game, Game):
        return "its entry point must name a `ruleplay.kit.Game`"
    return game if game.name == name else f"it calls itself `{game.name}`, and its entry point must too"


def installed_games(warn: Callable[[str], None] = lambda _: None) -> Iterator[Game]:
    """Those that load."""
    for name in game_names():
        try:
            yield get_game(name)
        except UserError as error:
            warn(str(error))


def recognise(frame: Frame) -> Game | None:
    """The game whose servers open with this frame."""
    for game in installed_games():
        with suppress(Exception):
            if game.opens_with(frame):
                return game
    return None


def game_home(name: str) -> Home | None:
    """None if no such game is installed. The game is not imported, as a seat has little time to start."""
    with suppress(Exception, SystemExit):
        return home_of(_entries()[name][0].module)
    return None
