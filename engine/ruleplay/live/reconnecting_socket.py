"""Keeps a websocket to a server open in a thread of its own, and queues each frame as it arrives."""

import logging
import math
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from queue import Empty, Full, Queue
from threading import Event
from time import monotonic
from typing import Any, cast
from zlib import crc32

from websockets.exceptions import ConnectionClosed, InvalidURI, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import connect
from websockets.sync.connection import Connection
from websockets.uri import parse_uri

from ruleplay.advising import last_moment, stated_window
from ruleplay.core.contract.game import LONGEST_SILENCE, Frame
from ruleplay.core.contract.wire import MAX_FRAME_BYTES, decode_frame, encode_frame
from ruleplay.core.errors import UserError
from ruleplay.core.shortening import clipped
from ruleplay.live.handshake import Handshake, Refusal
from ruleplay.live.secrets import Secrets

PATIENCE_SECONDS = 10.0
"""How long a server may stay out of reach. The platform allows 30 s from a game's end to the artifact."""
LONGEST_INVITATION = 60.0
"""How long a server may put us off with `Retry-After`, unless the user has set a patience."""
SHORTEST_PAUSE, LONGEST_PAUSE = 0.05, 1.0
OPEN_SECONDS = 5.0
SILENCE_MARGIN = 1.05
"""A server whose windows all run out still needs a moment to send its next frame."""
MAX_CONNECTIONS = 500
MAX_QUEUED_FRAMES = 256
GLANCE_SECONDS = 0.05
_TRY_LATER = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.TOO_MANY_REQUESTS)
# What web servers and proxies answer to plain HTTP, when they take only TLS.
_WANTS_TLS = (301, 302, 307, 308, 400, 426)

# The library's log lines quote addresses and close reasons, which may hold a token.
SILENT = logging.Logger("websockets", logging.CRITICAL + 1)
# A frame somewhat past our limit is skipped with a warning; only a far longer one costs the connection.
MAX_MESSAGE_BYTES = 8 * MAX_FRAME_BYTES


def send_frame(connection: Connection, frame: Frame) -> None:
    """Whoever reads the connection finds out that it has closed."""
    with suppress(ConnectionClosed):
        connection.send(encode_frame(frame))


def _cause(error: Exception) -> str:
    if isinstance(error, ssl.SSLError):
        return "the TLS handshake failed"
    if isinstance(error, OSError):
        return error.strerror or "it did not answer in time"
    return "it gave no websocket handshake"


@dataclass(frozen=True, slots=True)
class Arrival:
    frame: Frame
    time: float
    connection: Connection

    @property
    def needed_by(self) -> float:
        """When a wait for an earlier frame's advisor must end, for this one to be dealt with in time."""
        if self.frame.get("type") == "final":
            return self.time
        return last_moment(self.time, stated_window(self.frame))


class Link:
    def __init__(
        self, url: str, secrets: Secrets, warn: Callable[[str], None], patience: float | None = None
    ) -> None:
        try:
            self._address = parse_uri(url)
        except (InvalidURI, ValueError):
            raise UserError("the server's URL is not of the form ws://HOST:PORT/PATH or wss://...") from None
        secrets.add_url(url)
        self.connection: Connection | None = None
        self.opened = 0.0
        self.episodes_left = 1
        self.longest_silence = LONGEST_SILENCE
        self.secrets = secrets
        self._url, self._warn = url, warn
        self._patience = PATIENCE_SECONDS if patience is None else patience
        self._longest_wait = LONGEST_INVITATION if patience is None else patience
        self._come_back: float | None = None
        """The seconds that the latest refusal asked us to wait."""
        self._arrivals: Queue[Arrival] = Queue(MAX_QUEUED_FRAMES)
        self._closing = Event()
        self._heard = False
        self._longest_window = 0.0
        self._latest: object = None
        """The type of the latest frame."""
        self._connections = self._checksum = 0

    @property
    def server(self) -> str:
        """How messages name it, as the rest of its URL holds the token."""
        return f"{self._address.host}:{self._address.port}"

    @property
    def _game_is_over(self) -> bool:
        return self._latest == "game_over" and self.episodes_left == 1

    def next_arrival(self) -> Arrival | None:
        """None if nothing comes at a glance."""
        try:
            return self._arrivals.get(timeout=GLANCE_SECONDS)
        except Empty:
            return None

    def needed_by(self) -> float:
        if self._arrivals.full():
            return -math.inf
        with self._arrivals.mutex:
            return min((each.needed_by for each in self._arrivals.queue), default=math.inf)

    def close(self) -> None:
        self._closing.set()
        if connection := self.connection:
            connection.close()

    def run(self) -> str:
        """Keep connecting until the game or the server is gone. Gives the cause of the last break."""
        pause, last_sign = SHORTEST_PAUSE, monotonic()
        cause = ""
        while not self._closing.is_set():
            before, start, was_admitted = self._checksum, monotonic(), self._heard
            self._come_back = None
            try:
                cause = self._visit()
            except UserError:
                # A token that worked may be refused until the server notices that the old socket is dead.
                if not was_admitted or monotonic() > last_sign + self._patience:
                    raise
                self._closing.wait(LONGEST_PAUSE / 4)
                continue
            # A finished server may greet every caller in the same words and hang up. That is no sign of life.
            lasted = self.opened > start and monotonic() - self.opened > self._patience / 2
            if self._checksum != before or lasted:
                pause, last_sign = SHORTEST_PAUSE, monotonic()
            away, asked = monotonic() - last_sign, self._come_back
            if asked is not None and away + asked > self._longest_wait:
                cause += f", and to come back in {asked:.0f} s, which is past the seat's --patience"
                break
            spent = (asked is None and away > self._patience) or self._connections >= MAX_CONNECTIONS
            if spent or self._game_is_over:
                break
            # A server may not wait for an absent seat, so a socket that lasted is replaced at once.
            self._closing.wait(max(asked or 0, start + pause - monotonic()))
            pause = min(2 * pause, LONGEST_PAUSE)
        return self.secrets.hide(cause)

    def _visit(self) -> str:
        try:
            # With a socket of our own, the library follows no redirect and uses no proxy.
            plain = socket.create_connection((self._address.host, self._address.port), OPEN_SECONDS)
        except (OSError, ValueError) as error:
            return _cause(error)
        handshake = Handshake()
        try:
            plain.settimeout(None)
            with connect(
                self._url,
                sock=plain,
                proxy=None,
                compression=None,
                open_timeout=OPEN_SECONDS,
                ping_timeout=None,
                close_timeout=1,
                max_size=MAX_MESSAGE_BYTES,
                max_queue=4,
                logger=SILENT,
                create_connection=cast(Any, handshake.connection),
            ) as connection:
                return self._read(connection)
        except ConnectionClosed as closed:
            if refusal := handshake.refusal():
                return self._turned_away(refusal)
            if not closed.rcvd:
                return "the connection dropped" + self._scheme_hint
            how = f"close code {closed.rcvd.code}" + (f": {closed.rcvd.reason}" if closed.rcvd.reason else "")
            if closed.rcvd.code == CloseCode.POLICY_VIOLATION and not self._game_is_over:
                raise self._refusal(how) from None
            return f"it hung up with {how}"
        except (OSError, WebSocketException, ValueError) as error:
            if refusal := handshake.refusal():
                return self._turned_away(refusal)
            if isinstance(error, ssl.SSLCertVerificationError):
                return f"its certificate is not trusted: {error.verify_message}"
            return _cause(error) + self._scheme_hint

    @property
    def _scheme_hint(self) -> str:
        """A port that expects the other scheme may hang up, stay mute or answer with anything."""
        if self.opened:
            return ""
        if self._address.secure:
            return "; if it does not use TLS, write ws://"
        return "; if it uses TLS, write wss://"

    def _turned_away(self, refusal: Refusal) -> str:
        status, self._come_back = refusal.status, refusal.retry_after
        how = f"HTTP {status}" + f": {clipped(self.secrets.hide(refusal.words), 160)}" * bool(refusal.words)
        is_later = self._come_back is not None or status in _TRY_LATER
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN) and not is_later:
            raise self._refusal(how)
        cause = f"it answered {how}" + (", and a redirect is never followed" * (status // 100 == 3))
        if self._heard or is_later or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            return cause
        hint = self._scheme_hint if status in _WANTS_TLS and not self._address.secure else ""
        raise UserError(f"can't join a game at {self.server}: {cause}; check the URL{hint}")

    def _refusal(self, how: str) -> UserError:
        return UserError(self.secrets.hide(f"the server at {self.server} refused the token ({how})"))

    @property
    def _allowed_silence(self) -> float:
        return max(self.longest_silence, self._longest_window) * SILENCE_MARGIN

    def _next_message(self, connection: Connection) -> bytes | None:
        """None after too long a silence. Pings can't tell that, as some live servers never answer them."""
        start = monotonic()
        # The limit is read afresh, as the seat may learn the game while this waits.
        while (left := start + self._allowed_silence - monotonic()) > 0:
            with suppress(TimeoutError):
                return connection.recv(min(left, LONGEST_PAUSE), decode=False)
        return None

    def _read(self, connection: Connection) -> str:
        self.opened, self.connection = monotonic(), connection
        self._connections += 1
        checksum = 0
        while not self._closing.is_set():
            if (data := self._next_message(connection)) is None:
                cause = f"it sent nothing for {self._allowed_silence:.0f} s"
                self._warn(f"dropping the connection to {self.server}, as {cause}")
                return cause
            now, self._heard = monotonic(), True
            self._checksum = checksum = crc32(data, checksum)
            try:
                frame = decode_frame(data)
            except ValueError as error:
                self._warn(f"a frame is skipped: {error}")
                continue
            if (window := stated_window(frame)) < math.inf:
                self._longest_window = max(self._longest_window, window)
            before, self._latest = self._latest, frame.get("type")
            if self._latest == "final":
                if before == "final":
                    continue
                self.episodes_left -= 1
                self._connections = 0
            self._queue(Arrival(frame, now, connection))
            if not self.episodes_left:
                # The replies to any frames that still queue need the connection.
                self._closing.wait()
        return "the seat left"

    def _queue(self, arrival: Arrival) -> None:
        while not self._closing.is_set():
            with suppress(Full):
                return self._arrivals.put(arrival, timeout=GLANCE_SECONDS)
        return None
