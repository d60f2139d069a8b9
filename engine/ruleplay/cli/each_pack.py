"""What `check` and `test` share: they go through several packs, once or after every edit."""

import gc
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from ruleplay.cli.terminal import complain
from ruleplay.core.errors import PackError, UserError
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.loading.watching import FileWatch
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import load_pack

PacksArgument = Annotated[list[str], typer.Argument(metavar="PACK...", help="Shipped names or paths")]
WatchOption = Annotated[bool, typer.Option("--watch", help="Run again after every edit, until Ctrl-C")]
PackCheck = Callable[[Pack], int]
"""Prints what it finds in a pack, and gives the exit code."""
_POLL_SECONDS = 0.2


def judge_packs(
    references: Sequence[str], params: Mapping[str, str], judge: PackCheck, watch: bool
) -> NoReturn:
    # A long pack is many small objects and no garbage, and looking for some takes a quarter of the time.
    gc.set_threshold(200_000)
    files, code = FileWatch(), 0
    with suppress(*[KeyboardInterrupt] if watch else []):
        while True:
            # While a pack is broken, the fix may be a file that is not there yet.
            folders = FileWatch(Path(reference).parent for reference in references)
            code = max(_judge_one(each, params, judge, files) for each in _spelled_out(references))
            if not watch:
                break
            complain("Waiting for an edit. Ctrl-C stops.")
            while not (files.changed() or (code == 2 and folders.changed())):
                time.sleep(_POLL_SECONDS)
            # An editor may save in several steps.
            time.sleep(_POLL_SECONDS)
            files.changed()
            complain(f"\n--- {time.strftime('%H:%M:%S')}")
    raise typer.Exit(code)


def _spelled_out(references: Sequence[str]) -> Iterator[str]:
    """A name that several games have stands for them all."""
    for reference in references:
        shipped = [
            f"{path.parent.name}/{path.stem}" for path in shipped_packs() if path.stem == reference.lower()
        ]
        yield from shipped or [reference]


def _judge_one(reference: str, params: Mapping[str, str], judge: PackCheck, files: FileWatch) -> int:
    files.add([Path(reference)])
    try:
        pack = load_pack(reference, params=params)
        files.add(pack.paths)
        return judge(pack)
    except PackError as error:
        files.add(Path(problem.place.file) for problem in error.problems)
        complain(f"{error}\n{reference}: {counted(len(error.problems), 'error')}")
        return 2
    except UserError as error:
        complain(f"{reference}: error: {error}")
        return 2


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
