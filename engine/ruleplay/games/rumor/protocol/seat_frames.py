"""The frames that show a seat its part of a game, whether the referee runs it or a replay recorded it."""

from collections.abc import Sequence

from ruleplay.games.rumor.model.deal import SEATS, Deal
from ruleplay.games.rumor.protocol.frames import letter_of
from ruleplay.kit import Frame


def role_of(dealt: Deal, seat: int) -> str:
    return "Saboteur" if seat in dealt.saboteurs else "Honest"


def welcome(dealt: Deal, seat: int, protocol: str, rounds: int) -> Frame:
    return {
        "type": "welcome",
        "protocol": protocol,
        "slot": seat,
        "name": dealt.names[seat],
        "role": role_of(dealt, seat),
        "rounds": rounds,
    }


def state(
    dealt: Deal, seat: int, said: Sequence[Sequence[Frame]], now: int, rounds: int, notes: str
) -> Frame:
    """`said` holds each earlier round's claim, confidence and message, by seat."""
    near = dealt.neighbours[seat]
    crew = dealt.saboteurs if seat in dealt.saboteurs else ()
    return {
        "type": "state",
        "slot": seat,
        "name": dealt.names[seat],
        "role": role_of(dealt, seat),
        "clue": dealt.clues[seat],
        "question": dealt.question,
        "optionA": dealt.options[0],
        "optionB": dealt.options[1],
        "neighbours": [dealt.names[other] for other in near],
        "degree": len(near),
        "edgeCount": dealt.links,
        "inbox": [
            {"from": dealt.names[other], **last[other]}
            for last in said[-1:]
            for other in near
            if last[other]["message"] or last[other]["claim"] != "none"
        ],
        "sent": [{"round": number, **each[seat]} for number, each in enumerate(said)],
        "crew": [dealt.names[other] for other in crew if other != seat],
        "notes": notes,
        "round": now,
        "rounds": rounds,
        "phase": "talk" if now < rounds else "ballot",
        "started": True,
        "done": False,
        "reason": "",
    }


def last_state(shown: Frame, reason: str) -> Frame:
    return shown | {"phase": "done", "done": True, "reason": reason}


def observation(shown: Frame) -> Frame:
    return {"type": "observation", "id": shown["round"] + 1, "observation": shown}


def final(
    dealt: Deal, scores: Sequence[float], votes: Sequence[str | None], accuracy: float, reason: str
) -> Frame:
    return {
        "type": "final",
        "done": True,
        "scores": list(scores),
        "roles": [role_of(dealt, seat) for seat in SEATS],
        "names": list(dealt.names),
        "votes": [letter_of(vote, dealt.options) for vote in votes],
        "clues": [letter_of(clue, dealt.options) for clue in dealt.clues],
        "truth": letter_of(dealt.truth, dealt.options),
        "accuracy": accuracy,
        "reason": reason,
    }
