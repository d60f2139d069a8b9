from typing import Annotated

import typer

from ruleplay.cli.terminal import say
from ruleplay.core.contract.plugins import get_game
from ruleplay.workbench.editor_schema import pack_schema


def schema(
    game: Annotated[
        str | None, typer.Argument(help="Also complete this game's decisions, events and situations")
    ] = None,
) -> None:
    """Print the JSON Schema of a pack, for an editor."""
    say(pack_schema(get_game(game) if game else None).rstrip())
