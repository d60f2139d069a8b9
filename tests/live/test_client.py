import socket
from dataclasses import replace
from time import sleep

import pytest

from live.rig import FINAL, HELLO, TOKEN, moves, records, scripted, submit_request, take_seat, web_server
from ruleplay import UserError
from ruleplay.core.contract.plugins import get_game
from ruleplay.live.session import Session


def one_round(talk):
    talk.say(HELLO, submit_request())
    assert talk.hear()["rid"] == 1
    talk.say(FINAL)


def answering(status, **headers):
    def process_request(connection, request):
        response = connection.respond(status, request.path)
        response.headers.update(headers)
        return response

    return {"process_request": process_request}


def test_junk_before_and_between_frames_is_skipped():
    def visit(talk):
        talk.say({"type": "motd"}, [1], HELLO, {"type": ["x"]}, {})
        for junk in ("{", b"\xff\xfe", "[" * 5000, " " * (2 << 20)):
            talk.connection.send(junk)
        one_round(talk)

    with scripted(visit) as url:
        played = take_seat(url)
    assert [source for *_, source, _ in moves(played.log)] == ["rules"]
    assert len([text for text in played.warnings if "a frame is skipped" in text]) == 5


def test_a_pack_for_another_game_is_named():
    with scripted(one_round) as url, pytest.raises(UserError, match=r"plays cah, .* gossip plays rumor"):
        take_seat(url, "gossip")


def test_a_name_that_several_games_have_waits_for_the_first_frame():
    with scripted(one_round) as url:
        assert records(take_seat(url, "champion").log, "pack")[0]["game"] == "cah"


def test_a_reply_lost_with_its_socket_is_sent_again_unasked():
    def back(talk):
        talk.say(HELLO)
        assert talk.hear()["rid"] == 7
        talk.say(FINAL)

    with scripted(lambda talk: talk.say(HELLO, submit_request(7)), back) as url:
        assert len(moves(take_seat(url, "stock", patience=10).log)) == 1


def test_an_old_reply_is_not_sent_once_the_server_asks_anew():
    with scripted(lambda talk: talk.say(HELLO, submit_request(7)), one_round) as url:
        assert len(moves(take_seat(url, "stock", patience=10).log)) == 2


@pytest.mark.parametrize("later", [lambda talk: None, lambda talk: talk.say(HELLO)])
def test_a_server_that_leaves_with_no_final_ends_the_game(later):
    with scripted(lambda talk: talk.say(HELLO, submit_request()), later) as url:
        assert "without a `final`" in take_seat(url, "stock").warnings[-1]


@pytest.mark.parametrize("pack", [None, "stock"])
def test_a_server_that_only_complains_never_began_a_game(pack):
    with (
        scripted(lambda talk: talk.say({"type": "error"})) as url,
        pytest.raises(UserError, match="can't reach"),
    ):
        take_seat(url, pack)


def test_after_game_over_a_closed_socket_is_not_opened_again():
    with scripted(lambda talk: talk.say(HELLO, {"type": "game_over"}), one_round) as url:
        assert not moves(take_seat(url, "stock", patience=10).log)


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (401, r"refused the token \(HTTP 401"),
        (403, "refused the token"),
        (404, r"404: /player\?slot=0&token=\[hidden\]; check"),
        (503, "HTTP 503"),
    ],
)
def test_a_refused_handshake_names_its_cause(status, cause):
    with scripted(one_round, **answering(status)) as url, pytest.raises(UserError, match=cause) as raised:
        take_seat(url, "stock")
    assert "T0ken" not in str(raised.value)


def test_close_code_1008_is_a_refused_token_and_its_echo_is_hidden():
    with (
        scripted(lambda talk: talk.connection.close(1008, f"bad token {TOKEN}")) as url,
        pytest.raises(UserError, match=r"refused the token \(close code 1008: bad token \[hidden\]\)"),
    ):
        take_seat(url, "stock")


def test_a_token_that_once_worked_is_tried_again_before_it_counts_as_refused():
    def greet(talk):
        talk.say(HELLO)

    def refuse(talk):
        talk.connection.close(1008)

    with scripted(greet, refuse, one_round) as url:
        assert len(moves(take_seat(url, "stock", patience=10).log)) == 1
    with scripted(greet, refuse) as url, pytest.raises(UserError, match="refused the token"):
        take_seat(url, "stock")


def test_a_server_that_is_never_reached_is_an_error():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match=r"can't reach a game at 127.0.0.1:\d+: .*refused"):
            take_seat(f"ws://127.0.0.1:{deaf.getsockname()[1]}/?token=abcdefgh", "stock")


@pytest.mark.parametrize("scheme", ["ws", "http"])
def test_neither_a_redirect_nor_a_proxy_gets_the_token(scheme, monkeypatch):
    visits = []
    with web_server(None) as other:
        other.verify_request = lambda *_: visits.append(1)
        for name in ("ws_proxy", "http_proxy", "https_proxy"):
            monkeypatch.setenv(name, other.url)
        monkeypatch.setenv("no_proxy", "")
        moved = answering(307, Location=other.url.replace("http", scheme))
        with (
            scripted(one_round, **moved) as url,
            pytest.raises(UserError, match="redirect is never followed"),
        ):
            take_seat(url, "stock")
    assert not visits


@pytest.mark.parametrize(
    "url", ["http://127.0.0.1/?token=T0ken1", "ws://[?token=T0ken1", "ws://127.0.0.1:T0ken"]
)
def test_a_mistaken_url_is_not_quoted(url):
    with pytest.raises(UserError, match="ws://HOST") as raised:
        take_seat(url, "stock")
    assert "T0ken" not in str(raised.value)


def test_an_edited_pack_is_taken_up_between_episodes_unless_it_is_broken(tmp_path):
    pack = tmp_path / "mine.yaml"
    saying = "game: cah\ndecide:\n  submit:\n    rules: [{id: any, score: 1}]\n    reply: {quip: %s}\n"
    pack.write_text(saying % "one")
    quips = []

    def episode(next_text, file=pack):
        def visit(talk):
            for rid in (1, 2):
                talk.say(HELLO, submit_request(rid))
                quips.append(talk.hear()["quip"])
                file.write_text(next_text)
            talk.say(FINAL, FINAL)

        return visit

    visits = [
        episode(saying % "second"),
        episode("extends: base.yaml\n"),
        episode("extends: base.yaml\n"),
        episode(saying % "third", tmp_path / "base.yaml"),
        episode(""),
    ]
    with scripted(*visits) as url:
        played = take_seat(url, str(pack), patience=10, episodes=5)
    assert quips == ["one"] * 2 + ["second"] * 6 + ["third"] * 2
    (warning,) = played.warnings
    assert "last good pack" in warning
    assert "mine.yaml:1" in warning
    assert len(records(played.log, "pack")) == 3


@pytest.fixture
def hasty_cogs(monkeypatch):
    hasty = replace(get_game("cah"), longest_silence=0.2)
    monkeypatch.setattr(Session, "game", hasty)


@pytest.mark.usefixtures("hasty_cogs")
def test_a_silent_socket_is_opened_again():
    def silent(talk):
        talk.say(HELLO)
        list(talk.connection)

    with scripted(silent, one_round) as url:
        played = take_seat(url, "stock")
    assert len(moves(played.log)) == 1
    assert "sent nothing" in played.warnings[0]


@pytest.mark.usefixtures("hasty_cogs")
def test_a_window_that_the_server_states_is_never_too_long_a_silence():
    def slow(talk):
        talk.say(HELLO, submit_request())
        talk.hear()
        sleep(0.4)
        talk.say(FINAL)

    with scripted(slow) as url:
        assert not take_seat(url, "stock").warnings


@pytest.mark.parametrize(
    ("later", "warnings"),
    [
        ([], ["2 of 3 games went unplayed"]),
        ([HELLO], ["2 of 3 games went unplayed"]),
        ([HELLO, submit_request(2)], ["without a `final`", "1 of 3 games went unplayed"]),
    ],
)
def test_games_that_went_unplayed_are_counted(later, warnings):
    with scripted(one_round, lambda talk: talk.say(*later)) as url:
        played = take_seat(url, "stock", episodes=3)
    assert all(part in text for part, text in zip(warnings, played.warnings, strict=True))


@pytest.mark.parametrize(
    "answer", [b"", b"\x15\x03\x01\x00\x02\x02\x46", b"HTTP/1.1 400 Bad Request\r\n\r\n"]
)
def test_a_port_that_wants_tls_gets_the_hint(answer):
    with web_server(None) as server:
        server.finish_request = lambda peer, _: (peer.recv(4096), peer.sendall(answer))
        with pytest.raises(UserError, match="write wss://"):
            take_seat(server.url.replace("http", "ws"), "stock", patience=0)


def test_a_port_without_tls_gets_the_other_hint():
    with scripted(one_round) as url, pytest.raises(UserError, match="write ws://"):
        take_seat(url.replace("ws:", "wss:"), "stock", patience=0)
