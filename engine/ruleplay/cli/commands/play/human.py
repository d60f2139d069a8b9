"""`play` with a person in one seat."""

import io
import shutil
import sys
import textwrap
from collections.abc import Mapping
from contextlib import suppress

import typer

from ruleplay.cli.terminal import INTERRUPTED, complain, printable, say, say_line
from ruleplay.core.contract.game import Game
from ruleplay.core.contract.referee import Referee
from ruleplay.core.seat import Seat
from ruleplay.offline.person import Person, TableWithPerson

HUMAN = "human"
_NARROWEST = 30


def play_with_person(game: Game, referee: Referee, seats: Mapping[int, Seat], place: int) -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        # Importing it gives `input` arrow keys and a history. Windows has none.
        with suppress(ImportError):
            import readline  # noqa: F401
    complain("No clock runs. Leave with Ctrl-C or Ctrl-D.")
    try:
        TableWithPerson(referee, seats, person=Person(game, _show, _read), place=place).play()
    except (EOFError, KeyboardInterrupt) as leaving:
        say()
        complain("You left the game.")
        raise typer.Exit(INTERRUPTED if isinstance(leaving, KeyboardInterrupt) else 0) from None


def _show(line: str) -> None:
    """A long line goes on under an indent, so that no player's words can start one."""
    line = printable(line.replace("\n", " "))
    width = max(_NARROWEST, shutil.get_terminal_size().columns - 1)
    say(textwrap.fill(line, width, subsequent_indent=" " * 6) if sys.stdout.isatty() else line)


def _read(prompt: str) -> str:
    if not sys.stdin:
        raise EOFError
    typed = input(printable(prompt)).lstrip("\ufeff")
    if not sys.stdin.isatty():
        say_line(typed)
    return typed
