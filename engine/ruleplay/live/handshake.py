"""Reads a server's answer to a websocket handshake, in the loose forms that real servers send."""

import re
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException, HTTPResponse, IncompleteRead
from io import BytesIO
from socket import socket
from typing import Any, cast

from websockets.client import ClientProtocol
from websockets.sync.client import ClientConnection

from ruleplay.process.retry_after import seconds_to_wait

MOST_KEPT = 16 << 10
_NO_REASON = re.compile(rb"\A(HTTP/1\.1 \d{3})(?=\r\n)")


@dataclass(frozen=True, slots=True)
class Refusal:
    status: int
    words: str
    """Its body, if that is plain text or JSON."""
    retry_after: float | None


class Handshake:
    """`websockets` takes a status line with no reason phrase, such as Rumor's 401, for no HTTP at all."""

    def __init__(self) -> None:
        self._answer = b""

    def connection(self, sock: socket, protocol: ClientProtocol, **settings: Any) -> ClientConnection:
        """For `connect`'s `create_connection`. It keeps the first bytes, and gives a bare status a reason."""
        receive = protocol.receive_data

        def listen(data: bytes | bytearray) -> None:
            has_status = b"\n" in self._answer or len(self._answer) >= MOST_KEPT
            if len(self._answer) < MOST_KEPT:
                self._answer += data
            if has_status:
                receive(data)
            elif b"\n" in data or not self._answer.startswith(b"HTTP/"[: len(self._answer)]):
                receive(_NO_REASON.sub(rb"\1 -", self._answer))

        protocol.receive_data = listen  # type: ignore[method-assign]
        return ClientConnection(sock, protocol, **settings)

    def makefile(self, _: str) -> BytesIO:
        """All that `HTTPResponse` asks of a socket."""
        return BytesIO(self._answer)

    def refusal(self) -> Refusal | None:
        """None if the answer was no HTTP, or let us in."""
        response, body = HTTPResponse(cast(socket, self)), b""
        try:
            response.begin()
        except HTTPException:
            return None
        with suppress(IncompleteRead, ValueError):
            body = response.read(MOST_KEPT)
        words = " ".join(body.decode(errors="replace").split())
        is_text = words.isprintable() and not words.startswith("<")
        wait = seconds_to_wait(response.getheader("Retry-After", ""))
        return None if response.status == 101 else Refusal(response.status, words * is_text, wait)
