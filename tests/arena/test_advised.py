import json
import pickle
import signal
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from threading import Barrier
from types import SimpleNamespace

import pytest
from distributed import LocalCluster

from advisor.servers import PER_MINUTE, fails, says
from live.rig import LONG_ENOUGH, finish, start, web_server
from ruleplay import load_pack
from ruleplay.arena import cluster
from ruleplay.cli import main
from ruleplay.cli.advisor_options import ModelOptions
from ruleplay.cli.cached_advisor import cached_advisor
from ruleplay.core.advice import Question

KEY = "sk-a-key-that-must-stay-put"
COGS = "arena cah model --field stock --option czars=seats --episodes 2 --json"


def fickle():
    """It never answers alike twice, and it quotes its key."""
    rng = Random(0)

    def answer(call):
        fields = {
            "pick": rng.randint(1, 2),
            "draft": f"Seat 0 gains {rng.randrange(9)} points.",
            "reading": "",
        }
        call.say(f"{call.headers['Authorization']} {json.dumps(fields)}")

    return answer


@pytest.fixture
def run(write, monkeypatch, capsys):
    """The command as a user runs it, with a key, and with its usual cache in the working folder."""
    monkeypatch.setenv("RULEPLAY_ADVISOR_KEY", KEY)
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path.cwd()))
    monkeypatch.setattr("ruleplay_advisors.repeatable.RETRY_SECONDS", (0.01,))

    def run(line, server=None):
        advisor = f" --advisor {server.url}/v1?token={KEY}2 --model m" if server else ""
        monkeypatch.setattr("sys.argv", ["ruleplay", *(line + advisor).split()])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return run


def test_a_run_repeats_on_any_workers_without_asking_again_and_keeps_no_key(run):
    with web_server(fickle()) as server:
        first = run(f"{COGS} --workers 2", server)
        asked = len(server.calls)
        again = run(f"{COGS} --workers 1 --log all.jsonl --log-every game", server)
        assert (again.out, len(server.calls)) == (first.out, asked)
        assert run(f"{COGS} --advisor-cache other.sqlite", server).out != first.out
    advice = json.loads(first.out)["results"][0]["advice"]
    assert advice["asked"] == asked > advice["swapped"] > 0
    assert server.calls[0].headers["Authorization"] == f"Bearer {KEY}"
    assert run(COGS, server).out == first.out
    assert "reproduce" in run("replay all.jsonl").out
    for kept in ("all.jsonl", "ruleplay/answers.sqlite"):
        assert b"[hidden]" in Path(kept).read_bytes()
        assert KEY.encode() not in Path(kept).read_bytes()


def test_a_cluster_asks_through_this_machine_and_is_sent_no_address_or_key(run, monkeypatch):
    sent, load = [], cluster.Workers.load
    monkeypatch.setattr(
        cluster.Workers,
        "load",
        lambda self, contest: (sent.append(pickle.dumps(contest)), load(self, contest)),
    )
    dask = LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with dask, web_server(fickle()) as server:
        far = run(f"{COGS} --scheduler {dask.scheduler_address}", server)
        asked = len(server.calls)
        assert not any(secret.encode() in sent[0] for secret in (KEY, server.url))
        assert (run(COGS, server).out, len(server.calls)) == (far.out, asked)
    assert asked


def test_a_restatement_is_cached_and_no_two_games_share_an_answer(run):
    question = Question("restate", "Restate it.", ("Words.",), 0, False, 20, 20, episode=1, reading_limit=99)
    numbers = count()
    with web_server(lambda call: call.say(json.dumps({"reading": f"Number {next(numbers)}."}))) as server:
        advisor = cached_advisor(ModelOptions(server.url, "m"))
        readings = [advisor(replace(question, episode=game)).reading for game in (1, 2, 1)]
        assert replace(advisor, model="other")(question).reading == "Number 2."
    assert readings == ["Number 0.", "Number 1.", "Number 0."]


@pytest.mark.parametrize(
    ("seats", "audience", "is_asked"),
    [
        ("consensus-editor --field stock", "pack", True),
        ("stock --field consensus-editor", "pack", False),
        ("stock --field consensus-editor --advisor-for field", "field", True),
        ("stock --field model", "model", True),
    ],
)
def test_the_model_advises_the_seats_that_were_meant(run, seats, audience, is_asked):
    with web_server(fickle()) as server:
        done = run(f"arena cah {seats} --option czars=seats --episodes 1 --json", server)
    assert json.loads(done.out)["advisor"] == {"model": "m", "for": audience}
    assert bool(server.calls) == is_asked != ("never asked" in done.err)


def test_no_game_counts_without_the_model_and_a_passing_fault_is_waited_out(run):
    with web_server(fails(500, "Down.")) as server:
        broken = run(COGS, server)
        assert (broken.code, broken.out) == (1, "")
        assert "the model can't be asked" in broken.err
        faults = [fails(500, "Down."), fails(429, "Slow down.", {"Retry-After": 0.05})]
        server.behave = lambda call: (faults.pop() if faults else says('{"pick": 2}'))(call)
        assert json.loads(run(COGS, server).out)["results"][0]["advice"]["unanswered"] == 0


def test_an_unusable_answer_is_the_models_own_and_is_counted(run):
    with web_server(lambda call: call.say("No idea." if len(call.server.calls) % 2 else "1")) as server:
        first, asked = run(COGS, server), len(server.calls)
        assert (run(COGS, server).out, len(server.calls)) == (first.out, asked)
    assert (first.code, "no usable answer" in first.err) == (0, True)


@pytest.mark.parametrize(
    ("command", "behave", "cause"),
    [("arena", fails(400, "Over the context length."), "context length"), ("blame", says("Hm."), "no JSON")],
)
def test_a_model_that_never_answered_gets_no_verdict(run, command, behave, cause):
    with web_server(behave) as server:
        done = run(COGS.replace("arena", command), server)
    assert (done.code, done.out) == (1, "")
    assert cause in done.err.partition("there are no results")[2]


PICKING = Question("vote", "Choose.", ("nay", "aye"), 0, False, 20, 20)
SHORT_OF_ROOM = {
    "choices": [{"message": {"content": "Hm"}, "finish_reason": "length"}],
    "usage": {"completion_tokens": 90},
}


@pytest.mark.parametrize(
    ("fault", "stops_play"),
    [
        (fails(413, PER_MINUTE), True),
        (fails(503, "The moderation service is down."), True),
        (says(""), True),
        (fails(400, "Over the context length."), False),
        (says("I", "content_filter"), False),
        (lambda call: call.respond(200, SHORT_OF_ROOM), False),
    ],
)
def test_a_servers_fault_is_not_cached(run, fault, stops_play):
    with web_server(fault) as server:
        advisor = cached_advisor(ModelOptions(server.url, "m"))
        failed = advisor(PICKING)
        server.behave = says("2")
        assert (failed.pick, failed.put_off, advisor(PICKING).pick) == (None, stops_play, 1)


@pytest.mark.parametrize(
    ("kept", "pick"),
    [
        ({"fields": None, "error": "the model's server answered HTTP 413", "said": "", "whole": False}, 1),
        ({"fields": {"pick": 1}, "error": "", "said": '<|channel>thought {"pick": 1}', "whole": True}, 1),
        ({"fields": {"pick": 1}, "error": "", "said": '{"pick": 1}', "whole": True}, 0),
    ],
)
def test_a_fault_or_a_thought_that_an_earlier_release_cached_is_asked_again_once(run, kept, pick):
    with web_server(says("2")) as server:
        advisor = cached_advisor(ModelOptions(server.url, "m"))
        advisor(PICKING)
        with closing(sqlite3.connect(advisor.replies.path)) as database, database:
            database.execute(
                "UPDATE replies SET reply = ?", [json.dumps(kept | {"asked": "", "heard": True})]
            )
        assert [advisor(PICKING).pick for _ in range(2)] == [pick, pick]
    assert len(server.calls) == 1 + pick


def test_a_game_that_leads_to_no_question_is_warned_of(run):
    Path("shy.yaml").write_text(
        "game: cah\ndecide:\n  submit:\n    rules: [{id: any, score: 1}]\n"
        "    advisor: {when: 1 > 2, prompt: Pick.}\n"
    )
    with web_server(says("1")) as server:
        for line in ("play cah shy.yaml stock", COGS.replace("model", "shy.yaml")):
            assert "no move led to a question" in run(line, server).err


def test_ctrl_c_does_not_wait_for_a_model_that_hangs(run):
    both_asked = Barrier(3, timeout=LONG_ENOUGH)
    with web_server(lambda call: (both_asked.wait(), call.hang())) as server:
        arena = start(*f"{COGS} --workers 2 --advisor {server.url} --model m".split())
        both_asked.wait()
        arena.send_signal(signal.SIGINT)
        assert finish(arena)[0] == 130


def test_a_file_that_is_no_cache_is_left_alone(run):
    Path("mine.yaml").write_text("game: cah\n", encoding="utf-8")
    with closing(sqlite3.connect("theirs.db")) as database:
        database.execute("CREATE TABLE notes (text)")
    for name in ("mine.yaml", "theirs.db"):
        before = Path(name).read_bytes()
        with web_server(fickle()) as server:
            done = run(f"{COGS} --advisor-cache {name}", server)
        assert (done.code, Path(name).read_bytes()) == (2, before)


def test_blame_measures_the_advised_pack(run):
    with web_server(fickle()) as server:
        found = json.loads(run(COGS.replace("arena", "blame"), server).out)
        assert found["whole"]["mean"] == json.loads(run(COGS, server).out)["results"][0]["mean"]
    assert found["whole"]["advice"]["swapped"]


@pytest.mark.parametrize("game", ["nomic", "rumor", "cah"])
def test_a_model_pack_is_an_opponent_whose_every_move_is_the_models(run, game):
    with web_server(fickle()) as server:
        assert (
            run(f"play {game} {load_pack(None, game).game.published} model --log game.jsonl", server).code
            == 0
        )
    moves = [json.loads(line) for line in run("why game.jsonl --list --json").out.splitlines()]
    assert all(("advisor" in move) == (move["seat"] > 0) for move in moves)
    assert {move["advisor"]["verdict"] for move in moves if move["seat"]} == {"agreed", "swapped"}
    assert "no model to ask" in run(f"arena {game} model --episodes 1").err


def test_serve_lets_a_model_play_the_other_seats(run):
    with web_server(fickle()) as server:
        serving = start(
            *f"serve cah model --pause 0 --advisor {server.url} --model m --advisor-cache kept.sqlite".split()
        )
        assert run(f"connect {serving.stdout.readline().strip()} --pack cah/stock").code == 0
        code, out, _ = finish(serving)
    assert (code, json.loads(out)["defaults"]) == (0, [0] * 4)
    with closing(sqlite3.connect("kept.sqlite")) as database:
        assert database.execute("SELECT count(*) FROM replies").fetchone()[0] == len(server.calls) > 0
