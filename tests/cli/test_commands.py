import json
from pathlib import Path

import pytest

from command import records, ruleplay
from ruleplay import load_pack, play_game
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.pack import build_pack
from ruleplay.core.version import __version__

BAD_LINES = ["{oops", "[]", "", '{"type": "weather"}', '{"type": ["x"]}', "{}", "[" * 5000]


def test_demo_plays_every_game_and_explains_a_decision():
    result = ruleplay("demo")
    assert (result.returncode, result.stderr) == (0, "")
    assert all(get_game(game).title in result.stdout for game in game_names())
    assert result.stdout.count("Deciding rule:") == 3


@pytest.mark.parametrize("game", game_names())
def test_play_is_the_same_under_any_hash_seed_and_decide_sends_the_same_frames(game, tmp_path):
    log = tmp_path / "log.jsonl"
    first = ruleplay("play", game, "--seed", 5, "--log", log, PYTHONHASHSEED="1")
    second = ruleplay(
        "play", game, "--seed", 5, PYTHONHASHSEED="2", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0"
    )
    assert first.stdout == second.stdout != ""

    mine = [record for record in records(log.read_text()) if record.get("seat") == 0]
    frames = [json.dumps(record["frame"]) for record in mine if record["type"] == "frame"]
    result = ruleplay("decide", game, stdin="\n".join([*frames, *BAD_LINES, *frames]))
    sent = [record["sent"] for record in mine if record["type"] == "decision"]
    replies = [reply for reply in records(result.stdout) if reply.get("type") not in ("prompt", "register")]
    assert (result.returncode, replies) == (0, sent * 2)
    assert f"line {len(frames) + 1} is skipped: it is not JSON" in result.stderr


@pytest.mark.parametrize("game", game_names())
def test_the_python_matcher_plays_the_same_game(game, tmp_path):
    pack = load_pack(game=game)
    for name, played in (("default", pack), ("python", build_pack(pack.source, get_game, "python"))):
        with AuditLog.create(tmp_path / name) as log:
            play_game([played, played], seed=2, log=log)
    assert (tmp_path / "default").read_text() == (tmp_path / "python").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "rumour"], "did you mean `rumor`"),
        (["play", "nomic", "vote-pan"], "did you mean `vote-plan`"),
        (["play", "nomic", "rumor/gossip"], "plays rumor, not nomic"),
        (["play", "nomic", "vote-plan", "--set", "catch_up_points=many"], "this param is a number"),
        (["play", "rumor", "--as", "sabotuer"], "did you mean `saboteur`"),
        (["play", "nomic", "--as", "saboteur"], "leave out --as"),
        (["play", "rumor", "gossip", "--option", "graph=blob"], "option graph"),
        (["why", "absent.jsonl"], "can't read absent.jsonl"),
    ],
)
def test_a_mistake_exits_2_with_a_short_message(run, arguments, message):
    result = run(*arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
    assert "Traceback" not in result.err


def test_a_log_is_not_overwritten_unasked(tmp_path):
    (log := tmp_path / "log.jsonl").write_text("precious")
    assert ruleplay("play", "nomic", "scribe", "--log", log).returncode == 2
    assert log.read_text() == "precious"


@pytest.mark.parametrize("command", [["play", "nomic"], ["serve", "nomic"], ["decide", "nomic", "--pack"]])
def test_a_log_never_replaces_the_pack_that_plays(run, write, command):
    pack = write("extends: vote-plan")
    result = run(*command, pack, "--log", pack, "--overwrite")
    assert (result.code, Path(pack).read_text()) == (2, "extends: vote-plan")
    assert "a file that this command needs" in result.err


def test_parse_answers_each_line_in_step():
    result = ruleplay(
        "parse", "nomic", "--jsonl", stdin='{"text": "Repeal Rule 204."}\nnope\n{"text": "?"}\n'
    )
    first, bad, last = records(result.stdout)
    assert (first["touches"], "not JSON" in bad["error"], last["understood"]) == ([204], True, False)


def test_the_version_is_printed(run):
    result = run("--version")
    assert (result.code, result.out) == (0, f"ruleplay {__version__}\n")
