"""Reads a recorded game, a replay or a capture, as the frames of one seat."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ruleplay.core.command_line import command_line
from ruleplay.core.contract.game import Frame, Game, Json
from ruleplay.core.contract.plugins import installed_games, recognise
from ruleplay.core.contract.wire import decode_frame
from ruleplay.core.errors import UserError, describe
from ruleplay.league.unpacking import recorded_text

MAX_SKIPPED_LINES = 1000
_LINES_WARNED_OF = 5
_OPENING_FRAMES = 20


@dataclass(frozen=True, slots=True)
class Recording:
    path: Path
    game: str | None
    """None if the frames do not tell."""
    frames: Callable[[], Iterator[Frame]]
    """What the seat was sent, with any replies that were recorded."""


def read_recording(path: Path, seat: int | None, warn: Callable[[str], None]) -> Recording:
    text = recorded_text(path)
    games = list(installed_games())
    if not text.strip():
        raise UserError(f"{path} is empty")
    cause = ""
    try:
        whole = decode_frame(text)
    except ValueError as error:
        cause = str(error)
    else:
        if "type" not in whole:
            return _from_replay(path, whole, seat, games)
    opening = list(islice(_captured(path, text, lambda _: None), _OPENING_FRAMES))
    if not opening:
        raise UserError(f"{path} is neither a replay nor a capture with one frame a line: {cause}")
    if opening[0].get("type") == "log" and "format" in opening[0]:
        command = command_line("replay", path, "--pack", "PACK")
        raise UserError(f"{path} is already a log; `{command}` seats a pack in it")
    if len(opening) == 1 and "type" not in opening[0] and "protocol" in opening[0]:
        (replay,) = _captured(path, text, warn)
        return _from_replay(path, replay, seat, games)
    known = {game.name: sum(map(game.sends, opening)) for game in games}
    told = [name for name, count in known.items() if count == max(known.values()) > 0]
    # Games that share their frame types still tell their own servers apart.
    if (
        len(told) > 1
        and (opener := next(filter(None, map(recognise, opening)), None))
        and opener.name in told
    ):
        told = [opener.name]
    return Recording(path, told[0] if len(told) == 1 else None, lambda: _captured(path, text, warn))


def _from_replay(path: Path, replay: Json, seat: int | None, games: list[Game]) -> Recording:
    readers = {protocol: (game, reader) for game in games[::-1] for protocol, reader in game.replays.items()}
    protocol = str(replay.get("protocol", "not given"))
    if protocol not in readers:
        raise UserError(
            f"{path} is not a replay that can be read: its `protocol` is {protocol[:60]}, not "
            f"{' or '.join(readers)}. For other games, import a capture of one seat's frames"
        )
    game, reader = readers[protocol]
    try:
        frames = reader(replay, seat)
    except (ValueError, UserError) as error:
        cause = str(error) if isinstance(error, UserError) else f"the replay is damaged: {describe(error)}"
        raise UserError(f"{path}: {cause}") from None
    return Recording(path, game.name, lambda: iter(frames))


def _captured(path: Path, text: str, warn: Callable[[str], None]) -> Iterator[Frame]:
    skipped = 0
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.isspace():
            continue
        try:
            frame = decode_frame(line)
        except ValueError as error:
            skipped += 1
            if skipped > MAX_SKIPPED_LINES:
                raise UserError(
                    f"{path} is not a capture: over {MAX_SKIPPED_LINES} lines are not frames"
                ) from None
            if skipped <= _LINES_WARNED_OF:
                warn(f"{path}:{number} is skipped: {error}")
        else:
            yield frame
    if skipped > _LINES_WARNED_OF:
        warn(f"{path}: {skipped} lines in all were skipped")
