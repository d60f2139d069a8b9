"""Arguments that several commands share, and what they turn into."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from ruleplay.cli.terminal import warn
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.errors import UserError


def pack_option(about: str, default: str | bool = True) -> Any:
    return typer.Option("--pack", metavar="PACK", help=about, show_default=default)


def out_option(about: str, default: str) -> Any:
    return typer.Option("--out", "-o", metavar="FILE", help=about, show_default=default)


GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="nomic, rumor, cah, or another that is installed")
]
LogsArgument = Annotated[
    list[Path],
    typer.Argument(metavar="LOG...", help="Files that --log wrote, seats' zips, or folders of them"),
]
PackOption = Annotated[str | None, pack_option("A shipped pack's name or a path", "champion")]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Override a param, or RULE=off")
]
SeedOption = Annotated[int, typer.Option(help="The same seed gives the same game")]
LogOption = Annotated[Path | None, typer.Option("--log", metavar="FILE", help="Write an audit log")]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace the output file if it exists")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON")]
RefereeOption = Annotated[
    list[str] | None, typer.Option("--option", metavar="NAME=VALUE", help="Set an option of the referee")
]
DeckOption = Annotated[
    Path | None, typer.Option("--deck", metavar="FILE", help="Cogs: play with these cards")
]


def assignments(written: Iterable[str] | None) -> dict[str, str]:
    pairs = {}
    for text in written or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise UserError(f"`{text}` has no value; write NAME=VALUE")
        pairs[name.strip()] = value
    return pairs


def referee_settings(options: Iterable[str] | None, deck: Path | None) -> dict[str, str]:
    return assignments(options) | ({"deck": str(deck)} if deck else {})


def opened_log(
    path: Path | None, overwrite: bool, once_played: bool = False
) -> AbstractContextManager[AuditLog | None]:
    if not path:
        return nullcontext()
    return AuditLog.create(path, overwrite=overwrite, warn=warn, once_played=once_played)
