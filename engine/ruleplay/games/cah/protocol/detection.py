"""Tells the servers of Cogs Against Humanity from other games', and one game of it from the next."""

from ruleplay.kit import Frame, Landmark, other_protocol, whole_number

_GREETINGS = ("hello", "snapshot")
# The field that a frame of each type has alike, however often it is sent in one round.
_SAYS = {
    "round_start": "black_card",
    "submit_request": "hand",
    "czar_request": "entries",
    "round_result": "entries",
    "game_over": "type",
}
FRAME_TYPES = frozenset({*_SAYS, "hand_update"})


def foreign(frame: Frame, opened: bool) -> str:
    if frame.get("type") not in _GREETINGS:
        return ""
    if not opened and "turn" in frame and "round" not in frame:
        return f"its `{frame['type']}` counts turns, not rounds"
    return other_protocol(frame, "cah", "humanity")


def landmark(frame: Frame) -> Landmark | None:
    kind, turn = str(frame.get("type")), whole_number(frame.get("round"))
    if kind in _GREETINGS:
        seat = whole_number(frame.get("seat"))
        return Landmark(turn or None, {} if seat is None else {"seat": seat}, greeting=True)
    if kind not in _SAYS:
        return None
    # A frame that names no round may be a later round's, unless it is a request with a known rid.
    says = frame.get(_SAYS[kind])
    topic = kind if turn is not None else (kind, hash(str(frame.get("rid", says))))
    opens = kind == "round_start" and turn == 1
    return Landmark(turn, topic=topic, says=says, opens=opens, closes=kind == "game_over")
