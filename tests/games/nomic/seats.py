"""Puts a pack in a staged situation."""

from functools import cache

from ruleplay import Seat, load_pack
from ruleplay.games.nomic.situation import Situation, stage


@cache
def pack(name, **params):
    return load_pack(name, "nomic", params)


def feed(seat, frames):
    """The last reply."""
    return [reply for frame in frames for reply in seat.receive(frame)][-1]


def decide(name, decision, advisor=None, **given):
    seat = Seat(pack(name), advisor=advisor)
    feed(seat, stage(decision, Situation(**given)))
    return seat.decisions[-1]
