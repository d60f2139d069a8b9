"""Whole games on a server that echoes the seat's token in ids, URLs and the other players' texts."""

import json
import signal
from functools import cache
from io import BytesIO

import pytest
from typer.testing import CliRunner

from live.rig import FINAL, HELLO, records, scripted, shipped, submit_request, web_server
from ruleplay import AuditLog, Seat, play_game
from ruleplay.cli import build_app

LONG = "tok-9fQ2abX7Lm40zz"
TOKENS = [LONG, "correcthorsebattery", "k3Y9z", "player"]
TEXTS = {"text", "proposal", "message", "hand", "cards"}


@pytest.fixture(autouse=True)
def _leave_signals_alone(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)


def run(*arguments):
    return CliRunner().invoke(build_app(list(arguments[:1])), list(map(str, arguments)))


def echoed(value, token, name=""):
    if isinstance(value, dict):
        return {key: echoed(item, token, key) for key, item in value.items()}
    if isinstance(value, list):
        return [echoed(item, token, name) for item in value]
    if name == "rid":
        return f"{token}:{value}"
    return f"{value} {token} ws://h/?token={token}" if name in TEXTS and isinstance(value, str) else value


def connected(frames, counts, token, *arguments):
    """The replies and stderr of `connect`. `counts` says how many replies each frame gets."""
    replies = []

    def visit(talk):
        for frame, count in zip(frames, counts, strict=True):
            talk.say(frame)
            replies.extend(talk.hear() for _ in range(count))

    with scripted(visit) as url:
        result = run("connect", f"{url.partition('?')[0]}?token={token}", *arguments)
    assert result.exit_code == 0, result.output
    return replies, result.output


def leaks(text, token):
    return token[:12] in text if len(token) >= 12 else f"token={token}" in text or f'"token":"{token}' in text


def moves_of(reply):
    reply = reply | reply.get("action", {})
    return [reply.get(name) for name in ("rid", "id", "vote", "claim", "card_indices", "winner_entry")]


@cache
def heard_in(game):
    """The frames that the champion gets in one game."""
    pack, stream = shipped(game=game), BytesIO()
    play_game([pack, shipped(pack.game.published, game)], 1, log=AuditLog(stream))
    return [each["frame"] for each in records(stream.getvalue(), "frame") if each["seat"] == 0]


@pytest.mark.parametrize("token", TOKENS)
@pytest.mark.parametrize("game", ["nomic", "rumor", "cah"])
def test_an_echoed_token_neither_leaks_nor_changes_a_move_and_the_log_replays(game, token, tmp_path):
    log = tmp_path / "game.jsonl"
    frames = [echoed(frame, token) | {"token": token} for frame in heard_in(game)]
    unaware = Seat(shipped(game=game))
    expected = [unaware.receive(frame) for frame in frames]

    replies, errors = connected(frames, map(len, expected), token, "--pack", f"{game}/champion", "--log", log)

    assert list(map(moves_of, replies)) == [moves_of(reply) for each in expected for reply in each]
    free_text = json.dumps([reply | {"rid": None} for reply in replies])
    assert not leaks(log.read_text() + errors + free_text, token)
    replayed = run("replay", log)
    assert (replayed.exit_code, "decisions reproduce" in replayed.output) == (0, True), replayed.output


@pytest.mark.parametrize("token", TOKENS)
def test_a_token_passes_neither_to_a_model_nor_from_it(token, tmp_path):
    pack, log, echo = tmp_path / "open.yaml", tmp_path / "game.jsonl", f"/?token={token}"
    pack.write_text(
        "game: cah\ndecide:\n  submit:\n    rules: [{id: any, score: 1}]\n"
        "    reply: {quip: '{reason} {prompt.text}'}\n"
        "    advisor: {within: 1, draft: true, prompt: 'Fill {quote(prompt.text)}'}\n"
    )
    # The quip's limit cuts the black card's token short.
    request = submit_request(black_card={"text": f"{echo} ____ " * 30}, hand=[echo, "Soup."])
    with web_server(lambda call: call.say(json.dumps({"pick": 2, "reason": echo}))) as model:
        options = ["--pack", pack, "--log", log, "--advisor", model.url, "--model", "m"]
        (reply,), errors = connected([HELLO, request, FINAL], [0, 1, 0], token, *options)
    assert reply["card_indices"] == [1]
    prompts = "".join(call.body.decode() for call in model.calls)
    assert not leaks(log.read_text() + errors + prompts + reply["quip"], token)
    assert run("replay", log).exit_code == 0


def test_replay_allows_for_a_move_that_hung_on_the_hidden_letters_and_for_no_other(tmp_path):
    log = tmp_path / "game.jsonl"
    plain = submit_request(token=LONG)
    echoes = [submit_request(rid, black_card={"text": f"{LONG} {rid} ____."}) for rid in range(2, 8)]
    connected([HELLO, plain, *echoes, FINAL], [0, *[1] * 7, 0], LONG, "--pack", "stock", "--log", log)
    replayed = run("replay", log)
    assert (replayed.exit_code, "can't be checked" in replayed.output) == (0, True)
    log.write_text(log.read_text().replace('"card_indices":[', '"card_indices":[9,', 1))
    assert run("replay", log).exit_code == 1
