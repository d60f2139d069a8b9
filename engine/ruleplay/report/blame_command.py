"""The `blame` command for a pack's games, made only of what can be found from the current folder."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ruleplay.core.command_line import command_line
from ruleplay.core.contract.game import Game
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import SUFFIXES, PackSource, shipped_packs
from ruleplay.core.pack.installed import load_pack
from ruleplay.offline.playing import referee_options
from ruleplay.report.results import EntrantResults


class BlameCommand(NamedTuple):
    command: str
    """Empty if there is none that would run."""
    caveat: str = ""


class _Found(NamedTuple):
    name: Path | str
    """The pack, as a command names it."""
    has_changed: bool


def blame_command(results: EntrantResults, options: dict[str, str] | None) -> BlameCommand:
    """`options` are the games' `unusual_options`."""
    entrant, folder = results.entrant, results.latest.log.path.parent
    game, overrides = get_game(entrant.game), dict(entrant.pack.overrides)
    if not game.referee:
        return BlameCommand("", f"{game.title} has no referee, so what a rule costs can't be measured.")
    if not (pack := _found(entrant.pack, game, folder, overrides)):
        file = entrant.pack.files[-1].name
        return BlameCommand("", f"To see what each rule costs, make this page where {file} is, and loads.")
    arguments: list[object] = ["blame", game.name, pack.name, *_pairs("--set", overrides)]
    lacking, opponents = [], _opponents(results)
    found = {source: _found(source, game, folder, {}) for source in opponents}
    field = [each for source in opponents if (each := found[source]) and "," not in str(each.name)]
    if len(field) < len(opponents):
        lacking, field = ["opponents"], []
    arguments += ["--field", ",".join(str(each.name) for each in field)] * bool(field)
    if options is None:
        lacking.append("options")
    arguments += _pairs("--option", options or {})
    if (setup := results.latest.setup) and (run := setup.arena):
        arguments += ["--as", run.side] * bool(run.side) + ["--seed", str(run.seed)] * bool(run.seed)
    changed = " and ".join(dict.fromkeys(str(each.name) for each in (pack, *field) if each.has_changed))
    caveats = {
        "It plays the game's usual opponents, and not those of these games.": not setup,
        f"It uses the usual {' and '.join(lacking)}, as those of these games are not here.": lacking,
        f"It uses today's {changed}, which is not the version that played these games.": changed,
        "It asks no model, unless you add your advisor's options.": entrant.advisor,
    }
    return BlameCommand(command_line(*arguments), " ".join(text for text, holds in caveats.items() if holds))


def _opponents(results: EntrantResults) -> tuple[PackSource, ...]:
    span = results.latest
    if results.entrant.field or not span.setup:
        return results.entrant.field
    others = (number for seat, number in enumerate(span.setup.packs) if seat not in span.seats)
    return tuple(dict.fromkeys(span.log.packs[each].source for each in others if each in span.log.packs))


def _found(source: PackSource, game: Game, folder: Path, overrides: dict[str, str]) -> _Found | None:
    """A file may be where it was named from, or beside the log."""
    file = source.files[-1].name
    shipped = [path.stem for path in shipped_packs(game.name) if file == f"rules/{game.name}/{path.name}"]
    paths = (Path(file), folder / file, folder / Path(file).name) if file.lower().endswith(SUFFIXES) else ()
    for reference in shipped or paths:
        try:
            today = load_pack(str(reference), game.name, overrides).source
        except UserError:
            continue
        return _Found(reference, _texts(today) != _texts(source))
    return None


def _texts(source: PackSource) -> list[str]:
    return [file.text for file in source.files]


def unusual_options(results: EntrantResults) -> dict[str, str] | None:
    """Those that differ from the arena's own. None if they can't be given again from here."""
    if results.latest.options is None:
        return {}
    try:
        referee = (game := get_game(results.entrant.game)).referee_class()
        logged = referee.restored_options(results.latest.options).model_dump(mode="json")
        usual = referee_options(game, referee.arena_options).model_dump(mode="json")
        options = {name: str(value) for name, value in logged.items() if value not in (None, usual.get(name))}
        referee_options(game, {**referee.arena_options, **options})
    except (UserError, ValueError):
        return None
    return options


def _pairs(option: str, values: dict[str, str]) -> Iterator[str]:
    for name, value in values.items():
        yield from (option, f"{name}={value}")
