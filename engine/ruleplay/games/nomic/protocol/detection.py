"""Tells Nomic Fable's servers from other games', and one game of it from the next."""

from ruleplay.kit import Frame, Landmark, other_protocol, whole_number

_GREETINGS = ("lobby", "game_start", "snapshot")
# The fields that a frame of each type has alike, however often it is sent in one turn.
_SAYS = {
    "turn_start": ("state",),
    "proposal_request": (),
    "proposal_made": ("text",),
    "debate_request": ("proposal",),
    "vote_request": ("proposal", "debates"),
    "vote_reveal": ("votes",),
    "judge_ruling": ("state",),
    "game_over": (),
}
FRAME_TYPES = frozenset({*_GREETINGS, *_SAYS, "debate_made"})


def foreign(frame: Frame, opened: bool) -> str:
    if frame.get("type") == "game_start" and "host_constraints" in frame:
        return "its `game_start` has `host_constraints`, as in Gnomic and the league `nomic`"
    return other_protocol(frame, "fable", "nomic") if frame.get("type") in _GREETINGS else ""


def landmark(frame: Frame) -> Landmark | None:
    kind, turn = str(frame.get("type")), whole_number(frame.get("turn"))
    if kind in _GREETINGS:
        return Landmark(turn, _table(frame), greeting=True)
    if kind not in _SAYS:
        return None
    opens = kind == "turn_start" and turn == 1
    says = [frame.get(name) for name in _SAYS[kind]]
    return Landmark(turn, topic=kind, says=says, opens=opens, generic=opens, closes=kind == "game_over")


def _table(greeting: Frame) -> dict[str, object]:
    """Our seat, and who sits in each."""
    you, session = greeting.get("you"), greeting.get("session")
    seats = session.get("seats") if isinstance(session, dict) else None
    table = {
        f"policy {each.get('seat')}": each.get("policy")
        for each in (seats[:3] if isinstance(seats, list) else ())
        if isinstance(each, dict)
    }
    table["seat"] = whole_number((you if isinstance(you, dict) else greeting).get("seat"))
    return {name: value for name, value in table.items() if value not in (None, "")}
