import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.options import OverwriteOption, out_option
from ruleplay.cli.outputs import claimed
from ruleplay.cli.terminal import say, warn
from ruleplay.core.audit.log.reader import log_files, one_log
from ruleplay.core.writing.claims import is_stream
from ruleplay.explain.turning_point import REPLAYS
from ruleplay.explain.turning_search import MAX_REPLAYS
from ruleplay.report.page import OPENING, report_page


def report(
    log: Annotated[
        Path, typer.Argument(metavar="LOG", help="A file that --log wrote, a seat's zip, or a folder of them")
    ],
    out: Annotated[Path | None, out_option("The page to write", "beside the log")] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="The seat that it is about", show_default="the lowest")
    ] = None,
    episode: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this one, from 1")] = None,
    overwrite: OverwriteOption = False,
    replays: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=MAX_REPLAYS,
            metavar="N",
            help="Games behind the turning point's figure",
            show_default=str(REPLAYS),
        ),
    ] = None,
) -> None:
    """Write a log, or a folder of logs, as one HTML page that needs no network.

    Each pack, version, field and set of options gets its own figures, and a game
    that is in two logs counts once. A log of picked games, as from `--log-every
    loss`, gives no win rate.

    A long log is abridged. The page lists the last 500 games and the worst 100
    losses, and shows 5 games in full, with up to 300 decisions of your seat. It
    has at most 12 packs, and 150 rules for each decision, table or event.

    Rumor's ledger shows what the pack counted, if its ballot reads a list with
    `cog` and `side` in each row.
    """
    paths = [each.path for each in log_files([log])]
    if len(paths) == 1:
        log = one_log(log, warn).path
    part = ("" if seat is None else f"-seat-{seat}") + ("" if episode is None else f"-episode-{episode}")
    out = out or (log / f"report{part}.html" if paths[1:] else log.parent / f"{log.stem}{part}.html")
    label = _label(log, out, part)
    with claimed(
        [out], overwrite, paths, are_own=_opens_with(out, OPENING.format(label).encode())
    ) as outputs:
        page = report_page(log, seat=seat, episode=episode, replays=replays, warn=warn, label=label)
        out = outputs.save(lambda name: {name: page})
    if not is_stream(out):
        say(str(out))


def _label(log: Path, page: Path, part: str) -> str:
    """The same while a page and its log move together. It is a hash, as a page gets passed around."""
    way = os.path.relpath(log.resolve(), Path(os.path.realpath(page)).parent)
    return sha256(os.fsencode(f"{way}\0{part}" if part else way)).hexdigest()[:16]


def _opens_with(path: Path, opening: bytes) -> bool:
    """The earlier page of this log, seat and episode can be made again, so it is replaced without asking."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as page:
                return page.read(len(opening)) == opening
    return False
