"""`why --turning-point`."""

import json
from dataclasses import asdict
from textwrap import fill

from ruleplay.cli.terminal import complain, say, say_line
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.command_line import command_line
from ruleplay.explain.turning_point import turning_point

_WIDTH = 110


def show_turning_point(
    log: LogFile, episode: int | None, seat: int | None, replays: int, as_json: bool
) -> None:
    # Imported late, as the rest of `why` starts sooner without it.
    from rich.console import Console

    with Console(stderr=True).status("Playing the game again"):
        point = turning_point(log, episode, seat, replays=replays)
    if as_json:
        say(json.dumps(asdict(point)))
        return
    say(f"Episode {point.episode}, seat {point.seat}" + f", decision {point.n}" * point.clear)
    say_line(point.headline)
    say(f"\n{fill(point.caveat, _WIDTH, break_on_hyphens=False)}")
    if point.clear:
        complain(f"\nMore: {command_line('why', log.path, point.n)}")
