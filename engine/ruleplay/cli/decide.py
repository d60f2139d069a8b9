import sys

from ruleplay.cli.options import (
    GameArgument,
    LogOption,
    OverwriteOption,
    PackOption,
    SetOption,
    assignments,
    opened_log,
)
from ruleplay.cli.terminal import warn
from ruleplay.core.seat import Seat
from ruleplay.core.wire import bounded_lines, decode_frame, encode_frame
from ruleplay.packs import load_pack


def decide(
    game: GameArgument,
    pack: PackOption = None,
    params: SetOption = None,
    log: LogOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Read server frames as JSON Lines on stdin, and write the replies."""
    loaded = load_pack(pack, game, assignments(params))
    with opened_log(log, overwrite) as audit:
        seat = Seat(loaded, log=audit and audit.seat(), warn=warn)
        for number, line in enumerate(bounded_lines(sys.stdin.buffer), 1):
            if line.isspace():
                continue
            try:
                frame = decode_frame(line)
            except ValueError as error:
                warn(f"line {number} is skipped: {error}")
                continue
            for reply in seat.receive(frame):
                print(encode_frame(reply), flush=True)
