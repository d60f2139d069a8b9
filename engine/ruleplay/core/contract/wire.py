"""Frames as JSON text, whether they come on stdin or on a socket."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from ruleplay.core.contract.game import Frame

MAX_FRAME_BYTES = 1 << 20
MAX_FRAME_NESTING = 100
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_decode = json.JSONDecoder(parse_constant=lambda _: None, strict=False).decode
encode_frame = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def decode_frame(data: bytes | str) -> Frame:
    """Raises `ValueError`, with the cause, for what is not a JSON object within the limits."""
    if len(data) > MAX_FRAME_BYTES:
        raise ValueError(f"it is longer than {MAX_FRAME_BYTES >> 20} MiB")
    text = data if isinstance(data, str) else data.decode("utf-8-sig", errors="replace")
    too_deep = f"it is nested more than {MAX_FRAME_NESTING} deep"
    try:
        frame = _decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error.msg} at column {error.colno})") from None
    except RecursionError:
        raise ValueError(too_deep) from None
    if not isinstance(frame, dict):
        raise ValueError("it is not a JSON object")
    if text.count("[") + text.count("{") > MAX_FRAME_NESTING and _too_deep(frame):
        raise ValueError(too_deep)
    if _SURROGATE_ESCAPE.search(text):
        # A server that cuts a message in mid-emoji leaves half a pair, which no text may hold.
        frame = _decode(json.dumps(frame, ensure_ascii=False).encode(errors="replace").decode())
    return dict(frame)


def asks_for_reply(frame: Frame) -> bool:
    """Whether a frame looks like a request, in whatever game."""
    return str(frame.get("type")).endswith("request") or ("rid" in frame and "timeout_s" in frame)


def other_protocol(frame: Frame, *names: str) -> str:
    """For `Game.foreign`: says so if the protocol is like `GAME.player.v1`, with none of these names."""
    protocol = str(frame.get("protocol"))[:80]
    game, dot, _ = protocol.lower().partition(".player.")
    is_other = dot and game != "coworld" and not any(name in game for name in names)
    return f"its protocol is `{protocol}`" if is_other else ""


def _too_deep(frame: Frame) -> bool:
    level: list[Any] = [frame]
    for _ in range(MAX_FRAME_NESTING):
        inner = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        if not (level := [item for item in inner if isinstance(item, dict | list)]):
            return False
    return True


def bounded_lines(stream: BinaryIO, limit: int = MAX_FRAME_BYTES) -> Iterator[bytes]:
    """Each line of a stream. One past the limit is cut just after it, so that it never fills the memory."""
    while line := stream.readline(limit + 1):
        rest = line
        while len(rest) > limit and not rest.endswith(b"\n"):
            rest = stream.readline(limit + 1)
        yield line
