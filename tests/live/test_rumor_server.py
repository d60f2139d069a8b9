"""`serve rumor` is as strict as the real server, as a bot that shares no code with ours finds it."""

import json
from contextlib import contextmanager
from time import sleep

from websockets.sync.client import connect

from live.rig import LONG_ENOUGH, Talk
from ruleplay import Seat, load_pack
from ruleplay.games.rumor.referee import RumorOptions, RumorReferee
from ruleplay.live.server import Listener, SocketTable
from ruleplay.offline.playing import LocalTable
from ruleplay.process.threads import in_background

REGISTER = {"type": "register", "control": "external"}


@contextmanager
def served(waits=False, absence=0.02, turn=0.0):
    gossip, listener = load_pack("rumor/gossip"), Listener([0], print)
    referee = RumorReferee(1, RumorOptions(rounds=3))
    referee.absence_seconds, referee.turn_seconds = absence, turn
    table = SocketTable(LocalTable(referee, {seat: Seat(gossip) for seat in range(1, 10)}), listener)

    def play():
        table._hear_until(float("inf"), lambda: not waits or table._is_asked(0))
        return table.play(0)

    with listener.opened():
        yield listener.url(0), in_background(play)


def until(talk, kind):
    while (frame := talk.hear())["type"] != kind:
        pass
    return frame


def action(request, **fields):
    return {"type": "action", "id": request["id"], "action": fields}


def test_it_starts_without_waiting_and_asks_nothing_of_a_seat_that_has_not_registered():
    with served() as (url, outcome), connect(url, proxy=None) as connection:
        frames = [(each["type"], each.get("phase")) for each in map(json.loads, connection)]
        assert outcome.result(LONG_ENOUGH).defaults[0] == 4
    turns = [("state", phase) for phase in ("talk", "talk", "talk", "ballot", "done")]
    assert frames == [("welcome", None), *turns, ("final", None), ("state", "done")]


def test_it_waits_past_an_illegal_or_stale_action_and_a_prompt_ends_control():
    with served(waits=True) as (url, outcome), connect(url, proxy=None) as connection:
        (talk := Talk(connection)).say(REGISTER)
        first = until(talk, "observation")
        talk.say(action(first, claim="C"), action({"id": 9}, claim="A"))
        talk.say(action(first, claim=2, confidence="250", message=" a  b\nc "), action(first, claim="A"))
        second = until(talk, "observation")
        said = {"round": 0, "claim": "B", "confidence": 100, "message": "a  b c"}
        assert second["observation"]["sent"] == [said]
        talk.say({"type": "prompt", "prompt": "Win."}, action(second, claim="A", message="Unheard"))
        talk.say(REGISTER, action(second, message="Heard"))
        assert until(talk, "observation")["observation"]["sent"][1]["message"] == "Heard"
        connection.close()
        assert outcome.result(LONG_ENOUGH).defaults[0] == 2


def test_a_reconnect_gets_only_a_welcome_and_may_still_answer():
    with served(waits=True, absence=LONG_ENOUGH) as (url, _), connect(url, proxy=None) as connection:
        (talk := Talk(connection)).say(REGISTER)
        request = until(talk, "observation")
        with connect(url, proxy=None) as again:
            (talk := Talk(again)).say(action(request, message="Back"))
            assert talk.hear()["type"] == "welcome"
            assert talk.hear()["sent"][0]["message"] == "Back"


def test_a_slow_or_absent_seat_loses_one_turn_and_is_asked_for_the_next():
    with served(turn=LONG_ENOUGH) as (url, _):
        with connect(url, proxy=None) as connection:
            until(talk := Talk(connection), "state")
            assert until(talk, "state")["round"] == 1
            talk.say(REGISTER)
            assert talk.hear()["id"] == 2
        sleep(0.2)
        with connect(url, proxy=None) as connection:
            assert until(Talk(connection), "observation")["id"] == 3
