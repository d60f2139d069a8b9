from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.terminal import say
from ruleplay.core.contract.plugins import game_names
from ruleplay.core.errors import UserError
from ruleplay.core.loading.files import SUFFIXES, is_installed
from ruleplay.core.pack.installed import load_pack
from ruleplay.process.optional_libraries import require_extra
from ruleplay.studio.document import Document
from ruleplay.studio.folder import Folder


def studio(
    pack: Annotated[
        str | None,
        typer.Argument(
            metavar="[PACK]", help="Your own, or else a game or a shipped pack to extend", show_default=False
        ),
    ] = None,
    logs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[LOG]...", help="Logs, league files or folders of them", show_default=False),
    ] = None,
    seat: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Ours, in a file with several", show_default=False)
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On 127.0.0.1", show_default="any free one")
    ] = 0,
    no_open: Annotated[bool, typer.Option("--no-open", help="Start no browser")] = False,
) -> None:
    """Edit a pack in a local page, and see at once what each edit does.

    The first line printed is the page's address. It opens at most 50 games from
    one file and 100 in all, and works in one browser tab at a time.
    """
    require_extra("nicegui", "studio", "the studio")
    from ruleplay.studio.server import serve
    from ruleplay.studio.state.session import Session
    from ruleplay.studio.state.workspace import GivenLogs

    logs, own = list(logs or ()), []
    if pack and pack.lower().endswith(SUFFIXES):
        own = [] if is_installed(Path(pack)) else [Path(pack)]
    elif pack and pack.lower() not in game_names() and Path(pack).exists():
        logs, pack = [Path(pack), *logs], None
    if missing := next((each for each in logs if not each.exists()), None):
        raise UserError(f"there is no file {missing}")
    session, document = Session(Folder.here([*own, *logs]), GivenLogs(logs, seat)), None
    if own:
        document = Document(session.folder, own[0])
    elif pack:
        base = load_pack(game=pack) if pack.lower() in game_names() else load_pack(pack)
        document = session.new_document(base.game.name, base.name)
    with suppress(KeyboardInterrupt):
        serve(session, document, port, not no_open, say)
