import sys
from pathlib import Path
from time import monotonic, process_time

from ruleplay.cli.advisor_options import OneSeatModelOptions, configured_advisor
from ruleplay.cli.options import (
    GameArgument,
    LogOption,
    OverwriteOption,
    PackOption,
    SetOption,
    assignments,
    opened_log,
)
from ruleplay.cli.outputs import check_log
from ruleplay.cli.terminal import warn
from ruleplay.core.contract.wire import bounded_lines, decode_frame, encode_frame
from ruleplay.live.secrets import Secrets
from ruleplay.live.session import PackChoice, Session

# A line that takes longer than this to read was not there yet.
_READ_SECONDS = 0.05


def decide(
    *,
    game: GameArgument,
    pack: PackOption = None,
    params: SetOption = None,
    log: LogOption = None,
    overwrite: OverwriteOption = False,
    model: OneSeatModelOptions,
) -> None:
    """Read server frames as JSON Lines on stdin, and write the replies."""
    started, secrets = monotonic() - process_time(), Secrets()
    timed = configured_advisor(model, secrets)
    choice = PackChoice(pack, game, assignments(params))
    check_log(log, overwrite, [choice.pack], Path("/dev/stdin") if log and log.is_file() else None)
    with opened_log(log, overwrite) as audit, secrets.guarding(audit):
        _answer_lines(Session(choice, secrets.hiding(warn), audit, timed), secrets, started)


def _answer_lines(session: Session, secrets: Secrets, arrived: float) -> None:
    """A line that was already waiting is timed from the last reply, or from the start of the process."""
    ready = monotonic()
    for number, line in enumerate(bounded_lines(sys.stdin.buffer), 1):
        if (now := monotonic()) - ready > _READ_SECONDS:
            arrived = now
        try:
            frame = None if line.isspace() else decode_frame(line)
        except ValueError as error:
            warn(f"line {number} is skipped: {error}")
            frame = None
        has_replied = False
        for reply in () if frame is None else session.receive(frame, arrived):
            print(encode_frame(secrets.hide_in_reply(reply)), flush=True)
            has_replied = True
        ready = monotonic()
        if has_replied:
            arrived = ready
