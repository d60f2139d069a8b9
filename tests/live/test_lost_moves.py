"""A move that the server did not play is warned of, and never shown as played."""

import json
from pathlib import Path

import pytest

from live.rig import records, submit_request
from report.logs import words
from ruleplay import AuditLog, Seat, load_pack
from ruleplay.live.session import PackChoice, Session
from ruleplay.report.page import report_page

SCRIPT = {"claim": "B", "confidence": 60, "message": "No reports yet."}


def welcome(slot=3):
    return {"type": "welcome", "protocol": "rumor.player.v2", "slot": slot, "name": "Bolt", "role": "Honest"}


def state(now, sent, slot=3, **more):
    body = {"type": "state", "slot": slot, "name": "Bolt", "clue": "LIT", "optionA": "LIT", "optionB": "DARK"}
    sent = [{"round": number, **each} for number, each in enumerate(sent)]
    return body | {"neighbours": ["Rivet"], "round": now, "rounds": 3, "sent": sent, **more}


def rumor(seat, lost=(), slot=3):
    """Plays a server that takes the seat's moves, but for those of the rounds in `lost`."""
    sent = []
    seat.receive(welcome(slot))
    for now in range(4):
        (reply,) = seat.receive({"type": "observation", "id": now + 1, "observation": state(now, sent, slot)})
        if now < 3:
            sent.append(SCRIPT if now in lost else {name: reply["action"][name] for name in SCRIPT})
    over = state(3, sent, slot, done=True, phase="done")
    votes = ["B" if 3 in lost else reply["action"]["vote"]] * 10
    for frame in (over, {"type": "final", "slot": slot, "votes": votes, "done": True}, over):
        seat.receive(frame)


def nomic(seat, lost):
    seat.receive({"type": "lobby", "seat": 2})
    seat.receive({"type": "turn_start", "turn": 1, "proposer": 0, "state": {"players": [{"points": 9}] * 3}})
    seat.receive({"type": "proposal_made", "turn": 1, "proposer": 0, "text": "Hello."})
    (reply,) = seat.receive({"type": "vote_request", "turn": 1, "rid": 1, "proposal": "Hello."})
    shown = ({"aye", "nay"} - {reply["vote"]}).pop() if lost else reply["vote"]
    seat.receive({"type": "vote_reveal", "turn": 1, "votes": [{"seat": 2, "vote": shown}, {"seat": 0}]})
    seat.receive({"type": "final", "scores": [9, 9, 9]})


def cah(seat, lost):
    seat.receive({"type": "hello"})
    (reply,) = seat.receive(request := submit_request(round=1))
    card = request["hand"][reply["card_indices"][0] - bool(lost)]
    entries = [{"entry": 0, "seat": 1, "cards": [card]}, {"entry": 1, "seat": 2, "cards": ["Bees."]}]
    seat.receive({"type": "round_result", "round": 1, "winner_entry": 1, "entries": entries})
    seat.receive({"type": "final", "scores": [0, 0, 1, 0]})


def logged(pack, *games):
    warnings = []
    with AuditLog.create("log.jsonl") as log:
        seat = Seat(load_pack(pack), log=log.seat(), warn=warnings.append)
        for game in games:
            game(seat)
    return warnings


GAMES = [
    (
        "rumor/immutable-clue",
        rumor,
        [1],
        2,
        3,
        "our `talk` of turn 1 was not played; the server played claim DARK",
    ),
    (
        "rumor/immutable-clue",
        rumor,
        [3],
        4,
        3,
        "our `ballot` of turn 3 was not played; the server played vote DARK",
    ),
    ("nomic/scribe", nomic, [1], 1, 2, "our `vote` of turn 1 was not played; the server played vote "),
    ("cah/stock", cah, [1], 1, 1, "our `submit` of turn 1 was not played; the server played answer "),
]


@pytest.mark.parametrize(("pack", "game", "lost", "number", "slot", "warning"), GAMES)
def test_a_lost_move_is_told_everywhere(run, pack, game, lost, number, slot, warning):
    (warned,) = logged(pack, lambda seat: game(seat, lost))
    assert warned.startswith(warning)
    told = run("why", "log.jsonl", str(number)).out
    assert f"in seat {slot}\nNot played. Really played: " in told and "Chose" not in told
    lines = run("why", "log.jsonl", "--list", "--seat", str(slot)).out.splitlines()
    assert [at for at, line in enumerate(lines, 1) if "[not played; really" in line] == [number]
    assert json.loads(run("why", "log.jsonl", str(number), "--json").out)["played"]["was"]
    page = words(report_page(Path("log.jsonl")))
    assert "1 of the pack's moves was not played" in page and page.count("Not played. Really played") == 1
    assert run("replay", "log.jsonl").code == 0


@pytest.mark.parametrize(("pack", "game"), [each[:2] for each in GAMES[1:]])
def test_a_move_that_was_played_raises_no_alarm(run, pack, game):
    assert logged(pack, lambda seat: game(seat, ())) == []
    assert (
        "not played" not in (run("why", "log.jsonl", "--list").out + report_page(Path("log.jsonl"))).lower()
    )


def test_a_seat_with_no_log_is_warned_too_and_of_turns_that_it_was_never_asked():
    warnings = []
    seat = Seat(load_pack("rumor/gossip"), warn=warnings.append)
    cut_off = {"claim": "none", "confidence": 50, "message": ""}
    over = state(1, [SCRIPT, cut_off], done=True, phase="done", reason="deadline")
    for frame in (welcome(), state(0, []), state(1, [SCRIPT]), over, {"type": "final", "votes": ["A"] * 10}):
        seat.receive(frame)
    assert [each.partition(", and the server played ")[::2] for each in warnings] == [
        (
            "no request reached us for our `talk` of turn 0",
            'claim DARK, confidence 60, message "No reports yet."',
        ),
        ("no request reached us for our `ballot` of turn 3", "vote LIT"),
    ]


def test_each_episode_is_logged_in_the_slot_that_the_server_gave(run):
    logged("rumor/gossip", lambda seat: rumor(seat, slot=2), lambda seat: rumor(seat, slot=7))
    episodes = records(Path("log.jsonl").read_text(), "episode")
    assert [(each["episode"], each["seat"]) for each in episodes] == [(1, 2), (2, 7)]
    assert run("why", "log.jsonl").out.startswith("Decision 8: rumor ballot, by gossip in seat 7")
    assert run("why", "log.jsonl", "--seat", "2").out.startswith("Decision 4:")
    assert " of 8 decisions would change" in run("replay", "log.jsonl", "--pack", "herd").out


def test_register_goes_out_before_the_seat_does_anything_else(tmp_path):
    with AuditLog.create(tmp_path / "log") as log:
        replies = Session(PackChoice("rumor/gossip"), print, log).receive(welcome(), 0)
        assert (next(replies), log.episodes) == ({"type": "register", "control": "external"}, 0)
        assert (list(replies), log.episodes) == ([], 1)
