"""All that the commands print goes through here, so that a player's text can't drive the terminal."""

import re
import sys
from contextlib import suppress

INTERRUPTED = 130
"""The exit code after Ctrl-C."""
# Control characters, and the marks that reorder or break a line.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def say_line(text: str) -> None:
    """For a text that is one line, whatever a player put in it."""
    say(text.replace("\n", " "))


def complain(text: str) -> None:
    with suppress(OSError):
        print(printable(text), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    complain("warning: " + text.replace("\n", " "))
