from functools import cache

import pytest

import ruleplay
from ruleplay.games.rumor import GAME


@pytest.fixture(scope="session")
def pack():
    return cache(lambda name: ruleplay.load_pack(name, "rumor"))


@pytest.fixture(scope="session")
def staged(pack):
    """A seat that has just made a decision in a situation. Each message is (cog, text, round)."""

    def stage(name, decision, *messages, advisor=None, **given):
        heard = [
            dict(zip(("cog", "says", "round", "claim", "confidence"), m, strict=False)) for m in messages
        ]
        seat = ruleplay.Seat(pack(name), advisor=advisor)
        for frame in GAME.stage(decision, GAME.situation(heard=heard, **given)):
            seat.receive(frame)
        return seat

    return stage


@pytest.fixture(scope="session")
def played(pack):
    """A whole game: its referee, its outcome, and each seat's (frame, replies, decisions) in order."""

    def play(seed, honest, saboteur=None, first=None, **options):
        referee = GAME.referee()(seed, GAME.referee().Options(**options))
        names = [honest if role == "honest" else saboteur or honest for role in referee.roles]
        names[0] = first or names[0]
        seats = {number: RecordingSeat(pack(name)) for number, name in enumerate(names)}
        outcome = ruleplay.offline.playing.LocalTable(referee, seats).play()
        return referee, outcome, [seat.history for seat in seats.values()]

    return play


class RecordingSeat(ruleplay.Seat):
    def __init__(self, pack):
        super().__init__(pack, warn=self.note)
        self.history = []

    def note(self, warning):
        assert "only advice" in warning

    def receive(self, frame):
        replies = super().receive(frame)
        if frame.get("phase") != "done":
            self.history.append((frame, replies, self.decisions))
        return replies
