"""Every command, on a game that ruleplay does not ship. test_plugin.py runs this with the game installed."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from command import records
from ruleplay import load_pack
from test_docs import ROOT, blocks_of, follow
from workbench import short_listings
from workbench.test_entries import check_entries

PACKS = ("champion", "match", "hoard", "random")
# Every field that the real server sends, in the order in which it sends the frames.
SEAT = {"slot": 1, "name": "Bolt", "mode": "goofspiel", "maxRounds": 4}
WELCOME = {"type": "welcome", "protocol": "gozu.player.v1", "seats": 2, **SEAT}
BETWEEN = {
    **{"type": "state", "round": -1, "roundsPlayed": 0, "position": -1, **SEAT},
    **{"started": True, "done": False, "reason": "", "ending": ""},
    "seat": {"score": 0.0, "points": 0.0, "spent": 0, "hand": [1, 2, 3, 4], "coins": 0},
}
OPEN = {
    **BETWEEN,
    "round": 1,
    "roundsPlayed": 1,
    "seat": {"score": 1.0, "points": 2.0, "spent": 3, "hand": [1, 2, 4], "coins": 0},
    "observation": {
        **{"round": 1, "mode": "goofspiel", "slot": 1, "names": ["Gizmo", "Bolt"], "legalBids": [1, 2, 4]},
        **{"prize": 3, "prizesLeft": [1, 4], "hands": [[1, 3, 4], [1, 2, 4]], "coins": [0, 0]},
        **{"points": [0.0, 2.0], "position": -1, "fieldCells": 0, "notes": ""},
        "history": [{"round": 0, "prize": 2, "bids": [2, 3], "points": [0.0, 2.0], "coinsAfter": [0, 0]}],
    },
}
FINAL = {
    **{"type": "final", "done": True, "scores": [-1.0, 1.0], "points": [0.0, 5.0], "slot": 1},
    **{"names": ["Gizmo", "Bolt"], "rounds": 2, "reason": "deadline", "ending": "wall-clock"},
}


@pytest.fixture
def decide(run, monkeypatch):
    def decide(*frames, game="goofspiel", pack="match"):
        lines = "".join(f"{json.dumps(frame)}\n" for frame in frames)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        return run("decide", game, "--pack", pack)

    return decide


@pytest.fixture
def ok(run):
    def ok(*arguments):
        result = run(*arguments)
        assert result.code == 0, result.err
        return result.out

    return ok


def test_the_page_can_be_followed(run):
    page = blocks_of(ROOT / "docs/reference/adding-a-game.md")
    sessions = [body for kind, _, body in page if kind == "ShellSession"]
    assert sessions
    for session in sessions:
        follow(session, run)


def test_a_game_is_played_explained_replayed_and_reported(ok):
    assert ok("play", "goofspiel", "--log", "game.jsonl").count("Prize") == 13
    assert "take-the-prize" in ok("why", "game.jsonl", "1")
    assert "All 52 decisions reproduce" in ok("replay", "game.jsonl")
    ok("report", "game.jsonl", "--out", "game.html")
    assert "take-the-prize" in Path("game.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("pack", PACKS)
def test_each_pack_checks_clean_and_passes_its_examples(run, pack):
    for command in ("check", "test"):
        result = run(command, f"goofspiel/{pack}")
        assert result.code == 0 and "warning" not in result.out + result.err, result


@pytest.mark.parametrize("pack", PACKS)
def test_each_pack_lists_its_entries(ok, pack):
    assert f"goofspiel/{pack}.yaml:" in ok("facts", "goofspiel", "--pack", pack)
    check_entries(load_pack(pack, "goofspiel"))


def test_its_facts_and_its_new_packs_are_short(run):
    short_listings.check_facts_are_short(run, "goofspiel")
    short_listings.check_each_fact_is_one_printed_step_away(run, "goofspiel")
    short_listings.check_new_packs_are_short_and_work(run, "goofspiel")


def test_the_arena_seats_as_many_as_the_option_says(ok):
    two_seats = ["--field", "match", "--option", "seats=2", "--episodes", "4", "--workers", "1", "--json"]
    assert '"defaults": 0' in ok("arena", "goofspiel", "champion", *two_seats)
    assert ok("play", "goofspiel", "--option", "seats=7").count(" points ") == 7


def test_a_tuned_pack_plays(ok):
    small = ["--trials", "2", "--episodes", "2", "--holdout", "2", "--option", "cards=5", "--workers", "1"]
    ok("tune", "goofspiel", *small, "--out", "tuned.yaml")
    assert "Seats: tuned" in ok("play", "goofspiel", "tuned.yaml")


def test_connect_recognises_the_game_that_serve_referees(ok):
    command = [sys.executable, "-m", "ruleplay", "serve", "goofspiel", "match", "--option", "seats=2"]
    with subprocess.Popen([*command, "--pause", "0"], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            ok("connect", server.stdout.readline().strip())
            result = json.loads(server.stdout.readline())
        finally:
            server.kill()
    assert result["defaults"] == [0, 0]
    assert result["scores"][0] > 0


def test_a_capture_compares_each_bid_and_a_lost_one_is_noticed(decide, ok, write):
    emptier = BETWEEN | {"round": 1, "seat": {"hand": OPEN["observation"]["legalBids"][1:]}}
    spent = OPEN["observation"]["legalBids"][0]
    assert f"our `bid` of turn 1 was not played; the server played bid {spent}" in decide(OPEN, emptier).err
    for after in (emptier, {"type": "bid", "round": 1, "bid": spent}):
        write("".join(json.dumps(frame) + "\n" for frame in (WELCOME, OPEN, after, FINAL)), "bot.jsonl")
        told = ok("import", "bot.jsonl", "--pack", "goofspiel/match", "--out", "log.jsonl", "--overwrite")
        assert f"bid was {spent}, now " in told and "1 of 1 moves differ" in told


def test_the_real_servers_frames_get_a_registration_and_one_bid(decide):
    result = decide(WELCOME, BETWEEN, OPEN, BETWEEN | {"round": 1}, FINAL, BETWEEN | {"done": True})
    assert result.code == 0
    assert (
        result.err == "warning: no request reached us for our `bid` of turn 0, and the server played bid 3\n"
    )
    assert records(result.out) == [
        {"type": "register", "control": "external"},
        {"type": "bid", "round": 1, "bid": 4, "say": "", "notes": ""},
    ]


@pytest.mark.parametrize("pack", PACKS)
def test_a_prize_and_the_legal_bids_are_enough(decide, pack):
    result = decide(
        {"type": "state", "round": 3, "observation": {"prize": 5, "legalBids": [4, 6]}}, pack=pack
    )
    assert result.err == ""
    assert [(reply["round"], reply["bid"] in (4, 6)) for reply in records(result.out)] == [(3, True)]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (WELCOME | {"mode": "oshizumo"}, "oshizumo"),
        (OPEN | {"mode": "oshizumo"}, "oshizumo"),
        ({"type": "welcome", "protocol": "rumor.player.v2", "role": "honest"}, "rumor"),
        ({"type": "welcome", "protocol": "babel.player.v1"}, "babel"),
    ],
)
def test_another_games_server_is_refused(decide, frame, cause):
    result = decide(frame)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_a_rumor_pack_is_told_that_the_server_plays_goofspiel(decide):
    assert "the server plays goofspiel" in decide(WELCOME, game="rumor", pack="gossip").err


def test_a_person_can_take_a_seat(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("4\n\n\n4\nten\n3\n\n\n2\n\n\n1\n\n\n"))
    done = run("play", "goofspiel", "human", "match", "--option", "cards=4", "--option", "seats=2")
    assert done.out.count("Type one of: 1, 2, 3.") == 2
    assert "The game is over" in done.out


def test_blame_and_the_turning_point(ok, write):
    rule = "{id: backwards, when: card + prize != 7, forbid: true}"
    write(f"game: goofspiel\nextends: match\ndecide:\n  bid:\n    rules: [{rule}]")
    game = [
        "--metric",
        "mean",
        "--field",
        "random",
        "--option",
        "cards=6",
        "--option",
        "seats=2",
        "--log",
        "lost.jsonl",
    ]
    found = json.loads(
        ok("blame", "goofspiel", "mine.yaml", "--episodes", "30", "--workers", "1", "--json", *game)
    )
    assert (found["rules"][0]["id"], found["rules"][0]["verdict"]) == ("backwards", "hurts")
    point = json.loads(ok("why", "lost.jsonl", "--turning-point", "--replays", "8", "--json"))
    assert (point["method"], point["replays"]) == ("replayed", 8)
