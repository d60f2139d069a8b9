"""Real loopback servers for the live and advisor tests, and a seat that plays on them in this process."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Event, Thread
from time import monotonic

from websockets.sync.server import serve

from ruleplay import AuditLog, Seat, load_pack
from ruleplay.core.contract.plugins import get_game
from ruleplay.live.client import Client
from ruleplay.live.reconnecting_socket import SILENT, Link
from ruleplay.live.secrets import Secrets
from ruleplay.live.server import Listener, SocketTable
from ruleplay.live.session import PackChoice, Session
from ruleplay.offline.playing import LocalTable, line_up, referee_options
from ruleplay.process.threads import in_background

TOKEN = "seat-T0ken/+ü"
QUOTED_TOKEN = "seat-T0ken%2F%2B%C3%BC"
LONG_ENOUGH = 60
shipped = cache(load_pack)


def records(log, kind):
    return [record for line in log.splitlines() if (record := json.loads(line))["type"] == kind]


def moves(log, seat=None):
    """Of that seat, or else of the log's first."""
    seat = records(log, "episode")[0]["seat"] if seat is None else seat
    return [
        (each["decision"], each["choice"], each["rule"], each["source"], each["sent"])
        for each in records(log, "decision")
        if each["seat"] == seat
    ]


@dataclass
class Played:
    log: bytes = b""
    warnings: list = field(default_factory=list)


def take_seat(url, pack=None, advisor=None, patience=0.3, episodes=1):
    played, stream = Played(), BytesIO()
    session = Session(PackChoice(pack), played.warnings.append, AuditLog(stream), advisor)
    Client(Link(url, Secrets(), played.warnings.append, patience), session).play(episodes)
    played.log = stream.getvalue()
    return played


@contextmanager
def refereed(game, seed=1, options=None, window=None, table=SocketTable):
    """The URL of seat 0, and the outcome to come."""
    lineup = line_up([shipped(get_game(game).published, game)])
    referee = get_game(game).referee()(seed, referee_options(get_game(game), options or {}))
    others = {number: Seat(pack) for number, pack in enumerate(lineup) if number}
    listener = Listener([0], print)
    served = table(LocalTable(referee, others), listener, window)

    def play():
        # A seat in this process shares its interpreter with the table, and can't register in time.
        served._hear_until(monotonic() + LONG_ENOUGH, lambda: served._is_asked(0))
        return served.play(0)

    with listener.opened():
        yield listener.url(0), in_background(play)


@contextmanager
def scripted(*visits, **settings):
    """A server that shares no code with ours. Each connection gets the next function; the last repeats."""
    waiting, failures = list(visits), []

    def handle(connection):
        try:
            (waiting.pop(0) if len(waiting) > 1 else waiting[0])(Talk(connection))
        except AssertionError as failure:
            failures.append(failure)

    with serve(handle, "127.0.0.1", 0, logger=SILENT, close_timeout=1, **settings) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/player?slot=0&token={QUOTED_TOKEN}"
    assert not failures


@dataclass
class Talk:
    connection: object

    def say(self, *frames):
        for frame in frames:
            self.connection.send(json.dumps(frame))

    def hear(self):
        return json.loads(self.connection.recv(LONG_ENOUGH))


HELLO, FINAL = {"type": "hello", "seat": 1}, {"type": "final"}


def submit_request(rid=1, seconds=60, **fields):
    hand = ["A goose.", "Soup.", "A haunted printer.", "Taxes."]
    black = {"id": "b1", "text": "What is in the box? ____."}
    request = {"type": "submit_request", "rid": rid, "timeout_s": seconds, "pick": 1, "seat": 1}
    return request | {"hand": hand, "black_card": black} | fields


def open_minded(folder):
    """A Cogs pack that plays its first card, and lets an advisor pick any."""
    path = folder / "open.yaml"
    path.write_text(
        "game: cah\ndecide:\n  submit:\n    rules: [{id: any, score: 1}]\n"
        "    advisor: {within: 1, prompt: 'Fill {quote(prompt.text)}'}\n"
    )
    return str(path)


class Caller(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        if b'"Say OK."' in self.body and not self.server.sees_warm_ups:
            self.say("OK")
            return
        self.server.calls.append(self)
        self.server.behave(self)

    do_PUT = do_GET = do_POST

    def respond(self, status, body=None, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def say(self, text, finish="stop"):
        self.respond(200, {"choices": [{"message": {"content": text}, "finish_reason": finish}]})

    def hang(self):
        self.server.closing.wait()

    def trickle(self):
        self.respond(200, b"", {"Content-Length": 10**6})
        while not self.server.closing.wait(0.05):
            self.wfile.write(b" ")

    def log_message(self, *_):
        pass


@contextmanager
def web_server(behave, sees_warm_ups=False):
    """`behave` answers each call but an advisor's warm-up. The server has its `url` and its `calls`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Caller) as server:
        server.behave, server.calls, server.closing = behave, [], Event()
        server.sees_warm_ups = sees_warm_ups
        server.url, server.handle_error = f"http://127.0.0.1:{server.server_port}", lambda *_: None
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


def start(*arguments, **environment):
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("COWORLD", "RULEPLAY"))
    }
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "ruleplay", *map(str, arguments)]
    return subprocess.Popen(command, env=inherited | environment, encoding="utf-8", **pipes)


def finish(process, stdin=None):
    """The exit code, stdout and stderr."""
    try:
        output = process.communicate(stdin, timeout=LONG_ENOUGH)
    finally:
        process.kill()
    return process.returncode, *output
