"""Writes a command for the user to run. It must work as it stands, in the folder where they are."""

import shlex
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path


def command_line(*arguments: object) -> str:
    return shlex.join(["ruleplay", *map(_written, arguments)])


def numbered_names(path: Path) -> Iterator[Path]:
    """NAME-2, NAME-3 and so on, for when the name is taken."""
    return (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused_name(name: str) -> Path:
    """For a file that the command will write, so that it is not refused."""
    path = Path(name)
    return next(each for each in chain([path], numbered_names(path)) if not each.exists())


def _written(argument: object) -> str:
    text = str(argument)
    return f"./{text}" if isinstance(argument, Path) and text.startswith("-") else text
