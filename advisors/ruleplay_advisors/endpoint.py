"""One HTTP call to a model's server, bounded in time and size."""

import re
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from time import monotonic
from typing import Any

import httpx2

from ruleplay.advising import LATE
from ruleplay.core.contract.game import Json
from ruleplay.core.contract.wire import MAX_FRAME_BYTES
from ruleplay_advisors.address import Address
from ruleplay_advisors.proxy import proxy_for
from ruleplay_advisors.refusals import parsed

CONNECT_SECONDS = 5
_NOT_TLS = re.compile("WRONG_VERSION_NUMBER|RECORD_LAYER_FAILURE", re.IGNORECASE)


class NoAnswerError(Exception):
    """Its text is the cause, and is safe to show."""


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: Any
    """A JSON value, or else the text."""
    headers: Mapping[str, str]


class Endpoint:
    def __init__(self, address: Address, key: str) -> None:
        self._address, self._proxy = address, proxy_for(address.chat)
        self._http: httpx2.Client | None = None
        self.unusable = ""
        """Why no call can be made."""
        try:
            # With a transport of our own, the library reads no proxy variable.
            transport = httpx2.HTTPTransport(
                proxy=self._proxy.checked_url() if self._proxy else None,
                trust_env=address.secure,
                # Reading the certificates is slow, and plain HTTP needs none. An empty context trusts nobody.
                verify=True if address.secure or self._proxy else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                # A connection that idles between moves may be closed just as the next call takes it.
                limits=httpx2.Limits(max_keepalive_connections=0),
            )
        except OSError:
            self.unusable = "the certificates that SSL_CERT_FILE names can't be read"
        except (ValueError, ImportError, httpx2.InvalidURL):
            if not self._proxy:
                raise
            self.unusable = (
                f"{self._proxy.variable} can't be used; set it to a proxy of the form http://HOST:PORT, "
                "or list the model's server in NO_PROXY"
            )
        else:
            # A compressed body could swell past the limit in a single chunk.
            headers = {"User-Agent": "ruleplay", "Accept": "application/json", "Accept-Encoding": "identity"}
            self._http = httpx2.Client(
                headers=headers | address.key_headers(key), follow_redirects=False, transport=transport
            )

    def post(self, call: Json, deadline: float) -> Response:
        """`deadline` is a time of the monotonic clock."""
        if not self._http:
            raise NoAnswerError(self.unusable)
        if (seconds := deadline - monotonic()) <= 0:
            raise NoAnswerError(LATE)
        timeout = httpx2.Timeout(seconds, connect=min(seconds, CONNECT_SECONDS))
        try:
            with self._http.stream("POST", self._address.chat, json=call, timeout=timeout) as response:
                text = _content(response, deadline).decode("utf-8-sig", errors="replace")
        except httpx2.HTTPError as error:
            unreached = isinstance(error, httpx2.ConnectTimeout) and seconds > CONNECT_SECONDS
            late = isinstance(error, httpx2.TimeoutException) and not unreached
            raise NoAnswerError(LATE if late else self._cause(error)) from None
        return Response(response.status_code, parsed(text), response.headers)

    def _cause(self, error: httpx2.HTTPError) -> str:
        """In our own words, as the library's may quote what was sent."""
        unreached = isinstance(error, httpx2.ConnectTimeout | httpx2.ConnectError | httpx2.ProxyError)
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return "the certificate of the model's server is not trusted"
        if self._proxy:
            trouble = "can't be reached" if unreached else "broke off"
            return f"the model's server {trouble} through the proxy in {self._proxy.variable}"
        if _NOT_TLS.search(str(error)):
            return "the model's server does not speak TLS; try the URL with http://"
        if isinstance(error, httpx2.ConnectTimeout) and self._address.secure:
            # llama.cpp meets a TLS greeting with silence.
            return "the model's server does not take the call; if it does not speak TLS, try the URL with http://"
        if unreached:
            return (
                "the model's server can't be reached; check that it is running, and the URL's host and port"
            )
        hint = "" if self._address.secure else "; if it speaks TLS, try the URL with https://"
        return f"the model's server broke off{hint}"


def _content(response: httpx2.Response, deadline: float) -> bytearray:
    """The library's timeout starts again with every byte, and it would read a body of any size."""
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if monotonic() > deadline:
            raise NoAnswerError(LATE)
        if len(content) > MAX_FRAME_BYTES:
            raise NoAnswerError(f"the server's response is longer than {MAX_FRAME_BYTES >> 20} MiB")
    return content
