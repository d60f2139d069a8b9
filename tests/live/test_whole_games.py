import json
from functools import cache
from io import BytesIO
from time import monotonic

import pytest

from live.rig import LONG_ENOUGH, moves, records, refereed, take_seat
from ruleplay import AuditLog, load_pack, play_game
from ruleplay.live.server import SocketTable

PACKS = {"nomic": "nomic/vote-plan", "rumor": "rumor/immutable-clue", "cah": "cah/consensus-editor"}


@cache
def offline(pack, **options):
    stream = BytesIO()
    outcome = play_game([load_pack(pack)], 1, options=options, log=AuditLog(stream))
    return outcome, stream.getvalue()


@pytest.mark.parametrize("game", PACKS)
def test_a_game_over_a_socket_has_the_same_moves_as_offline(game):
    expected, log = offline(f"{game}/champion")
    with refereed(game) as (url, outcome):
        played = take_seat(url)
        assert outcome.result(LONG_ENOUGH) == expected
    assert moves(played.log) == moves(log)
    assert len(moves(log)) > 3
    assert not played.warnings


def test_on_rumor_v1_gossip_plays_and_each_prompt_carries_the_rules_move():
    heard = []

    class Listening(SocketTable):
        def _hear(self, news):
            heard.append(news.frame or {})
            super()._hear(news)

        def tell(self, seat, frame):
            # On a busy machine the last prompt may miss its 0.4 s.
            self._hear_until(monotonic() + 10, lambda: "move for the ballot" in str(heard))
            super().tell(seat, frame)

    with refereed("rumor", options={"protocol": "v1"}, table=Listening) as (url, outcome):
        played = take_seat(url, PACKS["rumor"])
        assert outcome.result(LONG_ENOUGH).scores == offline("rumor/gossip")[0].scores
    assert moves(played.log) == moves(offline(PACKS["rumor"], protocol="v1")[1])
    prompts = [frame["prompt"] for frame in heard if frame.get("type") == "prompt"][1:]
    decisions = records(played.log, "decision")[1:]
    assert len(prompts) == len(decisions) == 6
    for prompt, decision in zip(prompts[:-1], decisions, strict=False):
        assert json.dumps(decision["choice"]) in prompt
    assert '"vote": ' in prompts[-1]
    assert "only advice" in records(played.log, "warning")[0]["text"]


def dropping(side):
    """A table that hangs up on one side of the first two frames of each type."""
    dropped = []

    class Dropping(SocketTable):
        def _send(self, seat, frame):
            kind, connection = frame["type"], self.connections.get(seat)
            if not connection or dropped.count(kind) == 2 or kind in ("game_over", "final"):
                return super()._send(seat, frame)
            dropped.append(kind)
            if side == "after":
                super()._send(seat, frame)
            connection.close()
            self._hear_until(monotonic() + 10, lambda: self.connections.get(seat) not in (None, connection))
            return super()._send(seat, frame) if side == "before" else None

    return Dropping, dropped


@pytest.mark.parametrize("side", ["before", "after"])
@pytest.mark.parametrize(
    ("game", "phases"),
    [
        ("nomic", {"turn_start", "proposal_request", "debate_request", "vote_request", "judge_ruling"}),
        ("rumor", {"welcome", "state", "observation"}),
        ("cah", {"hello", "round_start", "submit_request", "czar_request", "round_result"}),
    ],
)
def test_a_socket_that_drops_at_each_phase_changes_no_move(game, phases, side, monkeypatch):
    monkeypatch.setattr("ruleplay.live.reconnecting_socket.SHORTEST_PAUSE", 0.005)
    table, dropped = dropping(side)
    expected, log = offline(PACKS[game])
    with refereed(game, table=table) as (url, outcome):
        played = take_seat(url, PACKS[game], patience=10)
        assert outcome.result(LONG_ENOUGH) == expected
    assert phases <= set(dropped)
    assert moves(played.log) == moves(log)
    if game == "nomic":
        assert "keep-the-plan" in [rule for _, _, rule, *_ in moves(played.log)]
