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


def blame_command(results: EntrantResults) -> BlameCommand:
    entrant, folder = results.entrant, results.latest.log.path.parent
    game, overrides = get_game(entrant.game), dict(entrant.pack.overrides)
    if not game.referee:
        return BlameCommand("", f"{game.title} has no referee, so what a rule costs can't be measured.")
    if not (pack := _reference(entrant.pack, game, folder, overrides)):
        file = entrant.pack.files[-1].name
        return BlameCommand("", f"To see what each rule costs, make this page where {file} is, and loads.")
    arguments: list[object] = ["blame", game.name, pack, *_pairs("--set", overrides)]
    lacking = []
    field = {source: _reference(source, game, folder, {}) for source in _opponents(results)}
    if all(name and "," not in str(name) for name in field.values()):
        names = ",".join(str(field[source]) for source in _opponents(results))
        arguments += ["--field", names] if names else []
    else:
        lacking.append("opponents")
    try:
        arguments += _pairs("--option", _options(results, game))
    except (UserError, ValueError):
        lacking.append("options")
    if (setup := results.latest.setup) and (run := setup.arena):
        arguments += ["--as", run.side] * bool(run.side) + ["--seed", str(run.seed)] * bool(run.seed)
    caveat = "" if setup else "It plays the game's usual opponents, and not those of these games."
    if lacking:
        caveat = f"It uses the usual {' and '.join(lacking)}, as the files of these games' are not here."
    elif entrant.advisor:
        caveat = "It asks no model, unless you add your advisor's options."
    return BlameCommand(command_line(*arguments), caveat)


def _opponents(results: EntrantResults) -> tuple[PackSource, ...]:
    span = results.latest
    if results.entrant.field or not span.setup:
        return results.entrant.field
    others = (number for seat, number in enumerate(span.setup.packs) if seat not in span.seats)
    return tuple(dict.fromkeys(span.log.packs[each].source for each in others if each in span.log.packs))


def _reference(source: PackSource, game: Game, folder: Path, overrides: dict[str, str]) -> Path | str | None:
    """The pack as a command names it. A file may be where it was named from, or beside the log."""
    file = source.files[-1].name
    shipped = [path.stem for path in shipped_packs(game.name) if file == f"rules/{game.name}/{path.name}"]
    if shipped and not overrides:
        return shipped[0]
    paths = (Path(file), folder / file, folder / Path(file).name) if file.lower().endswith(SUFFIXES) else ()
    for reference in shipped or paths:
        try:
            load_pack(str(reference), game.name, overrides)
        except UserError:
            continue
        return reference
    return None


def _options(results: EntrantResults, game: Game) -> dict[str, str]:
    """Those that differ from the arena's own."""
    referee = game.referee_class()
    if results.latest.options is None:
        return {}
    logged = referee.restored_options(results.latest.options).model_dump(mode="json")
    usual = referee_options(game, referee.arena_options).model_dump(mode="json")
    options = {name: str(value) for name, value in logged.items() if value not in (None, usual.get(name))}
    referee_options(game, {**referee.arena_options, **options})
    return options


def _pairs(option: str, values: dict[str, str]) -> Iterator[str]:
    for name, value in values.items():
        yield from (option, f"{name}={value}")
