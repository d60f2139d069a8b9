import socket
from contextlib import contextmanager, suppress
from email.utils import formatdate
from threading import Thread
from time import monotonic, time

import pytest

from live.rig import FINAL, HELLO, scripted, take_seat
from ruleplay import UserError
from ruleplay.live import reconnecting_socket


@contextmanager
def answering(*pieces):
    """A server that writes these bytes to every caller, and hangs up. Gives its URL, and each call's time."""
    calls = []

    def serve(server):
        with suppress(OSError):
            while True:
                with server.accept()[0] as caller:
                    caller.recv(4096)
                    calls.append(monotonic())
                    for piece in pieces:
                        caller.sendall(piece)

    with socket.create_server(("127.0.0.1", 0)) as server:
        Thread(target=serve, args=(server,), daemon=True).start()
        yield f"ws://127.0.0.1:{server.getsockname()[1]}/player?slot=0&token=wrong-token-1234", calls
        server.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ([b"HTTP/1.1 401\r\nContent-Length: 0\r\n\r\n"], r"refused the token \(HTTP 401\)"),
        ([b"HTTP/1.", b"1 40", b"3\r", b"\n\r\n"], r"refused the token \(HTTP 403\)"),
        ([b"HTTP/1.0 401 No\r\n\r\nslot 0 has\r\n another token"], "401: slot 0 has another token"),
        ([b"HTTP/1.1 401\nServer: x\n\n"], "refused the token"),
        ([b"HTTP/1.1 401\r\n\r\nwrong-token-1234 is unknown"], r"401: \[hidden\] is unknown"),
        ([b"HTTP/1.1 404\r\n\r\n<html>Not here</html>"], "HTTP 404; check the URL$"),
        ([b"HTTP/1.1 410\r\n\r\n\x1b[2J"], "HTTP 410; check the URL$"),
        ([b"HTTP/1.1 503\r\nRetry-After: 120\r\n\r\n"], "HTTP 503, and to come back in 120 s"),
    ],
)
def test_a_refusal_in_any_form_is_named_at_the_first_try(pieces, cause):
    with answering(*pieces) as (url, calls), pytest.raises(UserError, match=cause):
        take_seat(url, "stock", patience=None)
    assert len(calls) == 1


def test_a_date_to_come_back_on_is_read_and_the_users_patience_bounds_it():
    answer = f"HTTP/1.1 429\r\nRetry-After: {formatdate(time() + 30, usegmt=True)}\r\n\r\n".encode()
    with answering(answer) as (url, _), pytest.raises(UserError, match=r"back in \d\d s, .* --patience"):
        take_seat(url, "stock", patience=5)


def test_it_comes_back_when_it_was_told_to_though_that_is_past_its_usual_patience(monkeypatch):
    monkeypatch.setattr(reconnecting_socket, "PATIENCE_SECONDS", 0.1)
    calls = []

    def busy_at_first(connection, request):
        calls.append(monotonic())
        if len(calls) > 1:
            return None
        response = connection.respond(503, "Starting up")
        response.headers["Retry-After"] = "0.3"
        return response

    with scripted(lambda talk: talk.say(HELLO, FINAL), process_request=busy_at_first) as url:
        take_seat(url, "stock", patience=None)
    assert len(calls) == 2 and calls[1] - calls[0] >= 0.3
