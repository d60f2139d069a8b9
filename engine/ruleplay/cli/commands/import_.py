import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ruleplay.cli.options import JsonOption, OverwriteOption, PackOption, SetOption, assignments
from ruleplay.cli.outputs import check_log
from ruleplay.cli.terminal import say, say_line, warn
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.errors import UserError
from ruleplay.core.pack.installed import load_pack
from ruleplay.core.seat.played_moves import MovePair
from ruleplay.core.shortening import named
from ruleplay.league.importing import recorded_seat, seat_pack
from ruleplay.league.recording import read_recording
from ruleplay.offline.playing import without_repeats


def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A replay, or JSON Lines of the frames that a bot got")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="LOG", help="The log to write")],
    seat: Annotated[int | None, typer.Option(min=0, help="For a replay: the seat to take, from 0")] = None,
    pack: PackOption = None,
    params: SetOption = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
) -> None:
    """Seat a pack in a recorded game, write its log, and list where it would have played otherwise.

    With `--json`, each difference is a line with `n`, `decision`, `episode`,
    `turn`, `rule`, `was` and `now`. A last line has `game`, `seat`, `decisions`,
    `compared` and `changed`.
    """
    warn_once = without_repeats(warn)
    recording = read_recording(file, seat, warn_once)
    if not (recording.game or pack):
        raise UserError(f"the frames of {file} don't tell the game; name it, as in --pack GAME/champion")
    loaded = load_pack(pack, recording.game, assignments(params))
    check_log(out, overwrite, [loaded], file)
    number = recorded_seat(recording, loaded, seat)
    compared: Counter[str] = Counter()
    changed: Counter[str] = Counter()
    with AuditLog.create(out, overwrite=overwrite, warn=_fail) as log:
        seat_log = log.seat(number)
        for each in seat_pack(recording, loaded, seat_log, warn_once):
            compared[each.decision] += 1
            if names := each.differing:
                changed[each.decision] += 1
                for line in [json.dumps(asdict(each))] if as_json else _in_words(each, names):
                    say_line(line)
    total, number = log.decisions, seat_log.seat
    if as_json:
        counts = {"decisions": total, "compared": compared.total(), "changed": changed.total()}
        say(json.dumps({"game": loaded.game.name, "seat": number, **counts}))
        return
    if compared:
        kinds = ", ".join(f"{kind} {changed[kind]} of {count}" for kind, count in compared.items())
        say(f"{changed.total()} of {compared.total()} moves differ from what was played ({kinds}).")
    if unknown := total - compared.total():
        say(f"The file doesn't show what was played for {unknown} of the {total} decisions.")
    say_line(f"Wrote {out}: {loaded.name} in seat {number} of {loaded.game.title}.")


def _fail(cause: str) -> None:
    """A live seat plays on without its log, but here the log is the result."""
    raise UserError(cause.partition(";")[0])


def _in_words(each: MovePair, names: list[str]) -> Iterator[str]:
    assert each.was
    yield f"Decision {each.n}, {each.decision}, by {each.rule}:"
    for name in names:
        was, now = named(str(each.was[name]), 300), named(str(each.now.get(name)), 300)
        if len(was) + len(now) < 70:
            yield f"  {name} was {was}, now {now}"
        else:
            yield from (f"  {name} was {was}", f"  {' ' * len(name)} now {now}")
