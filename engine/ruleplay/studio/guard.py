"""Lets in only the user's own browser. The page can write files, so no other page or user may reach it."""

import secrets
from urllib.parse import parse_qs

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HOST = "127.0.0.1"
_REFUSAL = "Open the address that `ruleplay studio` printed, with its token."
_HEADERS = {
    # Vue needs inline scripts and eval. Nothing may be fetched from elsewhere, or frame the page.
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """All that the page fetches lies under `/TOKEN/`. A cookie would also go to every other local port."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self._token = app, token
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
        self._site = f"http://{HOST}:{port}"
        self._launch_token = ""

    @property
    def address(self) -> str:
        return f"{self._site}/?token={self._token}"

    def launch_address(self) -> str:
        """It works once, as other users can see the command that starts a browser."""
        self._launch_token = secrets.token_urlsafe()
        return f"{self._site}/?token={self._launch_token}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await self._answer_to(scope)(scope, receive, send_with_headers)

    def _answer_to(self, scope: Scope) -> ASGIApp:
        if scope["type"] == "lifespan":
            return self.app
        is_socket = scope["type"] == "websocket"
        refusal = WebSocketClose() if is_socket else PlainTextResponse(_REFUSAL, 403)
        headers = Headers(scope=scope)
        host, origin = headers.get("host"), headers.get("origin")
        if host not in self._hosts or (origin != f"http://{host}" and (is_socket or origin is not None)):
            return refusal
        if scope["path"] != "/" or is_socket:
            return (
                self.app if _is(scope["path"].removeprefix("/").partition("/")[0], self._token) else refusal
            )
        given = parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])[0]
        if self._launch_token and _is(given, self._launch_token):
            self._launch_token = ""
            return RedirectResponse(self.address)
        scope.update(path=f"/{self._token}/", raw_path=f"/{self._token}/".encode())
        return self.app if _is(given, self._token) else refusal


def _is(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())
