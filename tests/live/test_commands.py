import json
import subprocess
import sys
from io import BytesIO
from threading import Event
from zipfile import ZipFile

from live.rig import (
    FINAL,
    HELLO,
    LONG_ENOUGH,
    QUOTED_TOKEN,
    TOKEN,
    finish,
    moves,
    open_minded,
    records,
    scripted,
    start,
    submit_request,
    web_server,
)
from ruleplay import load_pack, play_game
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.pack.installed import rebuild_pack

KEY, UPLOAD_TOKEN = "sk-adviser-K3y", "upl0ad-secret"


def test_serve_and_connect_play_episodes_as_offline():
    server = start("serve", "cah", "stock", "--open", 2, "--seed", 4, "--episodes", 2, "--pause", 0)
    url = server.stdout.readline().strip()
    seat = finish(start("connect", "--pack", "stock", "--episodes", 2, COWORLD_PLAYER_WS_URL=url))
    code, results, _ = finish(server)
    assert (code, seat) == (0, (0, "", ""))
    assert [json.loads(line) for line in results.splitlines()] == [
        {"seed": seed, "scores": play_game([load_pack("stock")] * 2, seed).scores, "defaults": [0] * 4}
        for seed in (4, 5)
    ]


def test_a_refused_token_exits_2_and_a_surplus_url_is_not_quoted():
    with scripted(lambda talk: talk.connection.close(1008)) as url:
        for arguments, cause in (([url], "refused the token"), (["cah", url], "one URL")):
            code, _, errors = finish(start("connect", *arguments, "--pack", "stock"))
            assert code == 2
            assert cause in errors
            assert "T0ken" not in errors


def test_sigterm_in_a_model_call_sends_the_rules_move_and_uploads_the_log(tmp_path):
    asked, replies, zipped = Event(), [], tmp_path / "0.zip"

    def visit(talk):
        talk.say(HELLO, submit_request())
        replies.append(talk.hear())

    with scripted(visit) as url, web_server(lambda call: (asked.set(), call.hang())) as model:
        platform = {
            "COWORLD_LLM_ENDPOINT": model.url,
            "COWORLD_LLM_MODEL": "hosted",
            "RULEPLAY_ADVISOR_KEY": KEY,
        }
        platform["COWORLD_PLAYER_ARTIFACT_UPLOAD_URL"] = zipped.as_uri()
        seat = start("connect", url, "--pack", open_minded(tmp_path), **platform)
        assert asked.wait(LONG_ENOUGH)
        seat.terminate()
        assert finish(seat)[0] == 0
    assert [sent for *_, sent in moves(ZipFile(zipped).read("audit.jsonl"))] == replies
    (call,) = model.calls
    assert (call.path, json.loads(call.body)["model"]) == ("/v1/chat/completions", "hosted")
    assert "Authorization" not in call.headers


def test_no_secret_comes_out_though_every_server_echoes_them_all(tmp_path):
    echo, log = f"{TOKEN} {QUOTED_TOKEN} {KEY} {UPLOAD_TOKEN}", tmp_path / "game.jsonl"

    def visit(talk):
        talk.say(HELLO | {echo: echo})
        talk.connection.send(echo)
        for rid in (1, 2, 3):
            talk.say(submit_request(rid, black_card={"text": f"{echo} ____."}, hand=[echo, "Soup."]))
            talk.hear()
        talk.say(FINAL | {"reason": echo})

    answers = iter(
        [
            lambda call: call.say(f"{echo} " + json.dumps({"pick": 2, "reason": echo}, ensure_ascii=False)),
            lambda call: call.respond(500, {"error": {"message": "x" * 150 + echo}}, {"X-Echo": KEY}),
            lambda call: call.respond(401, {"error": {"message": f"bad key {KEY[:-1]}***"}}),
        ]
    )
    with (
        scripted(visit) as url,
        web_server(lambda call: next(answers)(call)) as model,
        web_server(lambda call: call.respond(403, echo)) as store,
    ):
        arguments = ["--pack", open_minded(tmp_path), "--log", log, "--advisor", model.url, "--model", "m"]
        upload = {"COWORLD_PLAYER_ARTIFACT_UPLOAD_URL": f"{store.url}/0?token={UPLOAD_TOKEN}"}
        seat = start("connect", url, *arguments, RULEPLAY_ADVISOR_KEY=KEY, OPENAI_LOG="debug", **upload)
        code, *outputs = finish(seat)
    assert code == 0
    assert ZipFile(BytesIO(store.calls[0].body)).read("audit.jsonl") == log.read_bytes()
    for text in (*outputs, log.read_text(), *(call.body.decode() for call in model.calls)):
        assert not [part for part in ("T0ken", "sk-adv", "upl0ad") if part in text]
    verdicts = [each["advisor"]["verdict"] for each in records(log.read_bytes(), "decision")]
    assert verdicts == ["swapped", "unanswered", "unanswered"]
    steps = replay(LogFile(log), lambda record: rebuild_pack(record.source))
    # A card that is a secret is masked as the joke spells it, so only the runner-up's name may differ.
    pairs = [pair for step in steps for pair in step.pairs]
    assert [pair.same_ruling and set(pair.differences) <= {"candidates"} for pair in pairs] == [True] * 3


def test_decide_skips_a_bad_line_and_takes_the_advisors_pick(tmp_path):
    lines = "\n".join(["\ufeff" + json.dumps(HELLO), "", "oops", json.dumps(submit_request())])
    with web_server(lambda call: call.say('{"pick": 3}')) as model:
        seat = start("decide", "cah", "--pack", open_minded(tmp_path), "--advisor", model.url, "--model", "m")
        code, replies, errors = finish(seat, lines)
    assert (code, json.loads(replies)["card_indices"]) == (0, [2])
    assert errors.startswith("warning: line 3 is skipped")


def test_without_an_advisor_play_opens_no_socket_and_imports_no_client():
    script = """
import sys
from ruleplay.cli import main
sockets = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and sockets.append(event))
try:
    main()
finally:
    print(sockets, sorted({"openai", "httpx2", "ruleplay_advisors", "websockets"} & set(sys.modules)))
"""
    command = [sys.executable, "-c", script, "play", "cah", "stock", "stock"]
    assert subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1] == b"[] []"
