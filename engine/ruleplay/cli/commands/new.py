import os
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.options import GameArgument
from ruleplay.cli.outputs import claimed, extends_reference
from ruleplay.cli.terminal import complain, say
from ruleplay.core.command_line import command_line
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import SUFFIXES
from ruleplay.core.pack.installed import load_pack
from ruleplay.workbench.editor_schema import pack_schema
from ruleplay.workbench.starter import blank_pack, starter_pack


def new(
    game: GameArgument,
    file: Annotated[str | None, typer.Argument(help="The pack to write", show_default="my-GAME.yaml")] = None,
    base: Annotated[
        str | None,
        typer.Option(
            "--extends", "--from", metavar="PACK", help="The pack to build on", show_default="champion"
        ),
    ] = None,
    blank: Annotated[bool, typer.Option("--blank", help="Start from nothing")] = False,
) -> None:
    """Start a commented pack, which extends another or is blank. It never replaces a file."""
    if blank and base:
        raise UserError("a blank pack extends no other: give --blank or --extends")
    pack = None if blank else load_pack(base, game)
    played = pack.game if pack else get_game(game)
    file = file or f"my-{played.name}"
    path = Path(file if file.lower().endswith(SUFFIXES) else f"{file}.yaml")
    if os.path.lexists(path):
        raise UserError(f"{path} already exists; choose another name")
    schema = path.with_name(f"ruleplay-{played.name}.schema.json")
    link = f"./{schema.name}"
    text = starter_pack(pack, extends_reference(pack, path), link) if pack else blank_pack(played, link)
    files = {path: text} | ({} if os.path.lexists(schema) else {schema: pack_schema(played)})
    with claimed(list(files), overwrite=False) as outputs:
        outputs.write(files)
    origin = f"extends {pack.name}" if pack else "starts from nothing"
    say(f"Wrote {path}, which {origin}. Editors complete it from {schema}.")
    complain(f"Edit it, then run: {command_line('check', path)}")
