import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.arena.tuning import tuned_pack
from ruleplay.cli.options import JsonOption, LogsArgument, OverwriteOption, PackOption, out_option
from ruleplay.cli.outputs import Contents, check_pack_name, claimed, extends_reference
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.audit.log.reader import log_files
from ruleplay.core.audit.log.records import EpisodeRecord
from ruleplay.core.command_line import command_line
from ruleplay.core.contract.game import Game
from ruleplay.core.contract.plugins import get_game, installed_games
from ruleplay.core.errors import UserError
from ruleplay.core.loading.rating_tables import ratings_table
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack


def fit(
    logs: LogsArgument,
    pack: PackOption = None,
    out: Annotated[Path | None, out_option("The pack to write", "PACK-fitted.yaml")] = None,
    spread: Annotated[
        float, typer.Option(min=0.01, max=100, help="How far a weight is expected to be from the pack's")
    ] = 1.5,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Estimate params from your logs, such as Cogs czars' taste and ratings, and write them as a pack.

    In Cogs it finds the weights that best explain which jokes won, leaving out
    the rounds that you judged. It also rates each card that was played, in
    NAME-ratings.csv beside the pack, so don't give the pack the name of a deck
    that you have rated. The accuracy that it prints is on a fifth of the rounds,
    for a fit made without them.
    """
    original = _pack_to_fit(pack, logs)
    if not original.game.fit:
        raise _no_fit(original.game)
    out = out or Path(f"{original.name}-fitted.yaml")
    check_pack_name(out)
    paths = [out, _table_of(out)] if original.game.rated_cards else [out]
    with claimed(paths, overwrite, [*original.paths, *logs]) as outputs:
        fitted = original.game.fit()(log_files(logs, warn), original, spread)

        def files(name: Path) -> Contents:
            tables = {_table_of(name): ratings_table(fitted.ratings)} if fitted.ratings else {}
            extends, table = extends_reference(original, name), _table_of(name).name if tables else ""
            return {name: tuned_pack(original, fitted.params, extends, fitted.about, table), **tables}

        out = outputs.save(files)
        say(json.dumps(fitted.summary) if as_json else fitted.table)
        written = f"{out} and {_table_of(out)}" if fitted.ratings else out
        complain(f"Wrote {written}. Try it with: {command_line('play', original.game.name, out)}")


def _table_of(pack: Path) -> Path:
    return pack.with_name(f"{pack.stem}-ratings.csv")


def _pack_to_fit(reference: str | None, logs: list[Path]) -> Pack:
    """If its name does not tell the game, it is the first game in the logs that has a fit."""
    with suppress(UserError):
        return load_pack(reference)
    game = None
    for log in log_files(logs, None):
        for _, record in log.records():
            if isinstance(record, EpisodeRecord) and (game := get_game(log.packs[record.pack].game)).fit:
                return load_pack(reference, game.name)
    raise _no_fit(game) if game else UserError("the logs hold no game to fit to")


def _no_fit(game: Game) -> UserError:
    others = ", ".join(each.title for each in installed_games() if each.fit)
    return UserError(f"{game.title} has nothing to fit; `fit` is for {others}")
