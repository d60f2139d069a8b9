"""Tells Rumor's servers from other games', and one game of Rumor from the next."""

from ruleplay.kit import Frame, Landmark, remembering, whole_number

_OWN_FIELDS = frozenset({"clue", "optionA", "optionB", "neighbours"})
_LASTING_WORDS = ("name", "role", "clue", "question", "optionA", "optionB")
_LASTING = ("slot", "neighbours", *_LASTING_WORDS)


def foreign(frame: Frame, opened: bool) -> str:
    if frame.get("type") == "welcome":
        if protocol := str(frame.get("protocol") or "")[:80]:
            return "" if protocol.lower().startswith("rumor.") else f"its protocol is `{protocol}`"
        has_role = str(frame.get("role")).strip().lower() in ("honest", "saboteur")
        return "" if opened or has_role else "its `welcome` has neither Rumor's protocol nor a Rumor role"
    body = frame.get("observation", frame)
    if opened or not (body and isinstance(body, dict)) or body.get("done") or _OWN_FIELDS & body.keys():
        return ""
    return f"its `{frame.get('type')}` has no clue, answers or neighbours"


@remembering
def _lasting(values: list[object]) -> dict[str, object]:
    slot, neighbours, *words = values
    lasting: dict[str, object] = {
        name: word.strip().lower()
        for name, word in zip(_LASTING_WORDS, words, strict=True)
        if type(word) is str and word
    }
    if type(slot) is int:
        lasting["slot"] = slot
    if type(neighbours) is list and neighbours:
        lasting["neighbours"] = frozenset(map(str, neighbours))
    return lasting


def landmark(frame: Frame) -> Landmark | None:
    kind, body = frame.get("type"), frame.get("observation", frame)
    if kind not in ("welcome", "state", "observation") or not isinstance(body, dict) or body.get("done"):
        return None
    lasting = _lasting(list(map(body.get, _LASTING)))
    if kind == "welcome":
        return Landmark(
            lasting={name: lasting[name] for name in lasting if name != "neighbours"}, greeting=True
        )
    turn = whole_number(body.get("round"))
    if turn is None:
        return Landmark(lasting=lasting, topic=hash(str(body.get("inbox"))))
    is_ballot = body.get("phase") == "ballot" or turn == body.get("rounds")
    return Landmark(turn, lasting, says=body.get("inbox") or None, opens=turn == 0, closes=is_ballot)
