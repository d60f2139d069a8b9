"""The `ruleplay` command. Each of `COMMANDS` is the function of that name in `commands.NAME`."""

import io
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Annotated

import typer

from ruleplay.cli.option_groups import with_groups_expanded
from ruleplay.cli.terminal import complain, say, warn
from ruleplay.core.contract.plugins import name_clashes
from ruleplay.core.errors import PackError, UserError
from ruleplay.core.version import __version__
from ruleplay.process.garbage_collector import collect_seldom

COMMANDS = {
    "Play": ("demo", "play", "decide", "connect", "serve"),
    "Understand": ("why", "report", "replay", "parse", "facts"),
    "Learn from a league": ("import", "unread"),
    "Write": ("studio", "new", "check", "test", "verify", "schema"),
    "Improve": ("arena", "blame", "tune", "fit", "rate"),
}


def _print_version(is_asked: bool) -> None:
    if is_asked:
        say(f"ruleplay {__version__}")
        raise typer.Exit


def _own_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version")
    ] = False,
) -> None:
    """Those that come before any command. Each acts through its callback."""


def build_app(arguments: list[str]) -> typer.Typer:
    """Only the command that is asked for is imported, as a hosted seat has little time to start."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Game bots whose whole strategy is YAML.")(_own_options)
    if arguments[:1] == ["--version"]:
        return app
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [name for name in arguments[:1] if name in panels] or panels:
        module = f"{name}_" if iskeyword(name) else name
        command = getattr(import_module(f"{__name__}.commands.{module}"), module)
        app.command(name, rich_help_panel=panels[name])(with_groups_expanded(command))
    return app


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for clash in name_clashes():
        warn(clash)
    try:
        build_app(sys.argv[1:])(prog_name="ruleplay")
    except UserError as error:
        complain(str(error) if isinstance(error, PackError) else f"error: {error}")
        sys.exit(2)
    except OSError as error:
        # Files and sockets are dealt with where they are opened. This is mostly a full stdout.
        complain(f"error: {error.strerror or error}")
        sys.exit(1)
