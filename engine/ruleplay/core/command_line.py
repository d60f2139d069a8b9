"""Writes a command for the user to run. It must work as it stands, in the folder where they are."""

import shlex
from itertools import count
from pathlib import Path


def command_line(*arguments: object) -> str:
    return shlex.join(["ruleplay", *map(_written, arguments)])


def unused_name(name: str) -> Path:
    """For a file that the command will write, so that it is not refused."""
    path = Path(name)
    others = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in others if not each.exists()) if path.exists() else path


def _written(argument: object) -> str:
    text = str(argument)
    return f"./{text}" if isinstance(argument, Path) and text.startswith("-") else text
