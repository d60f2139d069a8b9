"""Puts an offline referee on a loopback websocket. Any bot may take an open seat; packs fill the rest."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hmac import compare_digest
from http import HTTPStatus
from queue import Empty, Full, Queue
from secrets import token_urlsafe
from threading import Thread
from time import monotonic
from urllib.parse import parse_qsl, urlsplit

from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from ruleplay.core.contract.game import Frame
from ruleplay.core.contract.referee import Outcome
from ruleplay.core.contract.wire import decode_frame
from ruleplay.core.errors import UserError
from ruleplay.live.reconnecting_socket import (
    MAX_MESSAGE_BYTES,
    MAX_QUEUED_FRAMES,
    PATIENCE_SECONDS,
    SILENT,
    send_frame,
)
from ruleplay.offline.playing import LocalTable

HOST = "127.0.0.1"
_GLANCE_SECONDS = 0.02


@dataclass(frozen=True, slots=True)
class _Received:
    """A frame from a seat; or, with none, that it has come or gone."""

    seat: int
    connection: ServerConnection
    frame: Frame | None = None
    gone: bool = False


class _BareUnauthorized(Response):
    """As Rumor's real server writes it, with no reason phrase, which some clients can't read."""

    def serialize(self) -> bytes:
        return b"HTTP/1.1 401\r\nContent-Length: 0\r\n\r\n"


class Listener:
    """Lets in the holders of the open seats' tokens. Its threads only queue what they hear."""

    def __init__(self, seats: Collection[int], warn: Callable[[str], None]) -> None:
        self.tokens = {seat: token_urlsafe(18) for seat in seats}
        self.inbox: Queue[_Received] = Queue(MAX_QUEUED_FRAMES)
        self.port = 0
        self._warn = warn

    def url(self, seat: int) -> str:
        return f"ws://{HOST}:{self.port}/player?slot={seat}&token={self.tokens[seat]}"

    @contextmanager
    def opened(self, port: int = 0) -> Iterator[None]:
        try:
            server = serve(
                self._listen,
                HOST,
                port,
                process_request=self._check,
                compression=None,
                ping_timeout=None,
                close_timeout=1,
                max_size=MAX_MESSAGE_BYTES,
                logger=SILENT,
            )
        except OSError as error:
            raise UserError(f"can't listen on port {port}: {error.strerror}") from None
        self.port = server.socket.getsockname()[1]
        Thread(target=server.serve_forever, daemon=True).start()
        with server:
            yield

    def _seat_of(self, request: Request | None) -> int | None:
        query = dict(parse_qsl(urlsplit(request.path).query)) if request else {}
        given = query.get("token", "").encode()
        for seat, token in self.tokens.items():
            if compare_digest(given, token.encode()) and query.get("slot") == str(seat):
                return seat
        return None

    def _check(self, connection: ServerConnection, request: Request) -> Response | None:
        # Some client libraries name the server itself as their origin. No page can have that one.
        if set(request.headers.get_all("Origin")) - {f"http://{HOST}:{self.port}"}:
            return connection.respond(HTTPStatus.FORBIDDEN, "A web page may not take a seat.\n")
        if self._seat_of(request) is None:
            return _BareUnauthorized(HTTPStatus.UNAUTHORIZED, "", Headers())
        return None

    def _listen(self, connection: ServerConnection) -> None:
        seat = self._seat_of(connection.request)
        assert seat is not None
        # A queue that stays full means that the game is over.
        with suppress(Full):
            self.inbox.put(_Received(seat, connection), timeout=PATIENCE_SECONDS)
            with suppress(ConnectionClosed):
                for data in connection:
                    try:
                        self.inbox.put(
                            _Received(seat, connection, decode_frame(data)), timeout=PATIENCE_SECONDS
                        )
                    except ValueError as error:
                        self._warn(f"a frame from seat {seat} is skipped: {error}")
            self.inbox.put(_Received(seat, connection, gone=True), timeout=PATIENCE_SECONDS)


@dataclass(slots=True)
class SocketTable:
    """One episode. A seat that comes back gets the greeting, but no missed frames."""

    local: LocalTable
    listener: Listener
    window: float | None = None
    """The longest that any request stays open, in place of the game's own windows."""
    connections: dict[int, ServerConnection] = field(default_factory=dict)
    _left: dict[int, float] = field(default_factory=dict)
    _in_control: dict[int, bool] = field(default_factory=dict)
    _pause_end: float = 0.0
    _open: dict[int, Frame] = field(default_factory=dict)
    _replies: dict[int, Frame] = field(default_factory=dict)

    def play(self, pause: float | None = None) -> Outcome:
        """Wait for every open seat, leave them `pause` seconds or the game's own, and play."""
        self.local.greet()
        while len(self.connections) < len(self.listener.tokens):
            self._hear_until(monotonic() + 1, lambda: len(self.connections) == len(self.listener.tokens))
        start = monotonic() + (self.local.referee.start_seconds if pause is None else pause)
        self._hear_until(start)
        outcome = self.local.referee.run(self)
        for connection in self.connections.values():
            connection.close()
        return outcome

    def narrate(self, line: str) -> None:
        self.local.narrate(line)

    def tell(self, seat: int, frame: Frame) -> None:
        if seat in self.local.seats:
            self.local.tell(seat, frame)
            return
        self._catch_up()
        if frame["type"] == "final":
            self._pause()
            self._hear_until(math.inf, lambda: seat in self.connections or not self._expected(seat))
        self._send(seat, frame)

    def ask(self, requests: Mapping[int, Frame], seconds: float) -> dict[int, Frame]:
        self._catch_up()
        self._pause()
        shortened: Frame = {}
        if self.window and self.window < seconds:
            seconds, shortened = self.window, {"timeout_s": self.window}
        self._replies = {}
        for seat, request in requests.items():
            if seat not in self.local.seats and self._is_asked(seat):
                self._open[seat] = request | shortened
                self._send(seat, self._open[seat])
        near = {seat: request for seat, request in requests.items() if seat in self.local.seats}
        self._replies |= self.local.ask(near, seconds)
        # A pack may wait for a model, which must not use up the open seats' time.
        self._hear_until(monotonic() + seconds, lambda: not any(map(self._expected, self._open)))
        self._open, self._pause_end = {}, monotonic() + self.local.referee.turn_seconds
        return self._replies

    def _pause(self) -> None:
        seats = self.listener.tokens
        self._hear_until(
            self._pause_end, lambda: all(s in self.connections and self._is_asked(s) for s in seats)
        )

    def _is_asked(self, seat: int) -> bool:
        return self._in_control.get(seat, bool(self.local.referee.in_control(None)))

    def _expected(self, seat: int) -> bool:
        """A seat that has been away for long no longer holds up the others."""
        return seat in self.connections or monotonic() - self._left[seat] < self.local.referee.absence_seconds

    def _send(self, seat: int, frame: Frame) -> None:
        if seat in self.connections:
            send_frame(self.connections[seat], frame)

    def _catch_up(self) -> None:
        for _ in range(self.listener.inbox.qsize()):
            self._hear(self.listener.inbox.get())

    def _hear_until(self, deadline: float, done: Callable[[], bool] = lambda: False) -> None:
        while not done() and (left := deadline - monotonic()) > 0:
            with suppress(Empty):
                self._hear(self.listener.inbox.get(timeout=min(left, _GLANCE_SECONDS)))

    def _hear(self, received: _Received) -> None:
        seat, current, referee = received.seat, self.connections.get(received.seat), self.local.referee
        if received.frame is not None:
            if (in_control := referee.in_control(received.frame)) is not None:
                self._in_control[seat] = in_control
            if (
                seat in self._open
                and self._is_asked(seat)
                and referee.answers(self._open[seat], received.frame)
            ):
                self._replies[seat] = received.frame
                del self._open[seat]
        elif not received.gone:
            if current:
                Thread(target=current.close, daemon=True).start()
            self.connections[seat] = received.connection
            for frame in referee.greeting(seat):
                self._send(seat, frame)
            if referee.repeats_requests and seat in self._open:
                self._send(seat, self._open[seat])
        elif received.connection is current:
            del self.connections[seat]
            self._left[seat] = monotonic()
