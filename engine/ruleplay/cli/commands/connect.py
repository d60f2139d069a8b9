import os
import signal
from typing import Annotated

import typer

from ruleplay.cli.advisor_options import OneSeatModelOptions, configured_advisor
from ruleplay.cli.options import LogOption, OverwriteOption, PackOption, SetOption, assignments, opened_log
from ruleplay.cli.outputs import check_log
from ruleplay.cli.terminal import warn
from ruleplay.core.errors import UserError
from ruleplay.live.client import Client
from ruleplay.live.log_upload import uploaded_log
from ruleplay.live.reconnecting_socket import LONGEST_INVITATION, PATIENCE_SECONDS, Link
from ruleplay.live.secrets import Secrets
from ruleplay.live.session import PackChoice, Session


def connect(
    *,
    # A list, as Typer would print a surplus argument, token and all.
    urls: Annotated[
        list[str] | None,
        typer.Argument(metavar="[URL]", help="The seat's websocket", show_default="COWORLD_PLAYER_WS_URL"),
    ] = None,
    pack: PackOption = None,
    params: SetOption = None,
    log: LogOption = None,
    overwrite: OverwriteOption = False,
    model: OneSeatModelOptions,
    episodes: Annotated[int, typer.Option(min=1, help="How many games to play before leaving")] = 1,
    patience: Annotated[
        float | None,
        typer.Option(
            min=0,
            metavar="SECONDS",
            help="How long to keep trying a server that is away",
            show_default=f"{PATIENCE_SECONDS:g}, or up to {LONGEST_INVITATION:g} if it names a time",
        ),
    ] = None,
) -> None:
    """Play a live seat. The server's first frame tells the game."""
    url, *surplus = urls or [os.environ.get("COWORLD_PLAYER_WS_URL", "")]
    if surplus:
        raise UserError("connect takes one URL and no game; name a pack with --pack")
    if not url:
        raise UserError("give the server's URL, or set COWORLD_PLAYER_WS_URL")
    secrets, upload_url = Secrets(), os.environ.get("COWORLD_PLAYER_ARTIFACT_UPLOAD_URL", "").strip()
    secrets.add_url(upload_url)
    link = Link(url.strip(), secrets, warn, patience)
    timed = configured_advisor(model, secrets)
    choice = PackChoice(pack, None, assignments(params))
    check_log(log, overwrite, [choice.pack])
    logging = (
        uploaded_log(upload_url, log, overwrite, warn)
        if upload_url
        else opened_log(log, overwrite, once_played=True)
    )
    with logging as audit, secrets.guarding(audit):
        client = Client(link, Session(choice, secrets.hiding(warn), audit, timed))
        signal.signal(signal.SIGTERM, lambda *_: client.stop())
        client.play(episodes)
