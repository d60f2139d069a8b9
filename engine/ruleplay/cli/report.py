from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.options import LogArgument, OverwriteOption
from ruleplay.cli.outputs import check_output, write_output
from ruleplay.cli.terminal import say, warn
from ruleplay.report.page import OPENING, report_page


def report(
    log: LogArgument,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="The page to write", show_default="beside the log"),
    ] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="The seat that it is about", show_default="the lowest")
    ] = None,
    episode: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this one, from 1")] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write a log as one HTML page that needs no network."""
    out = out or log.parent / f"{log.stem}.html"
    overwrite = overwrite or _is_report(out)
    check_output(out, overwrite, [log])
    write_output(out, report_page(log, seat=seat, episode=episode, warn=warn), overwrite)
    say(str(out))


def _is_report(path: Path) -> bool:
    """An earlier report can be made again, so it is replaced without asking."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as page:
                return page.read(len(OPENING)) == OPENING.encode()
    return False
