"""Serves the studio on this machine alone, until Ctrl-C."""

import asyncio
import logging
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import uvicorn
from fastapi import FastAPI
from nicegui import Client, app, ui

from ruleplay.core.errors import UserError
from ruleplay.studio.document import Document
from ruleplay.studio.guard import HOST, Guard
from ruleplay.studio.page import Window
from ruleplay.studio.state.session import Session

_SECONDS_A_LOOK = 0.5


def serve(
    session: Session, document: Document | None, port: int, opens_browser: bool, say: Callable[[str], None]
) -> None:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise UserError(f"can't listen on port {port}: {error.strerror}") from None

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        say(guard.address)
        say("The studio is at that address. Ctrl-C stops it.")
        if document:
            session.open(document)
        if opens_browser:
            threading.Thread(target=webbrowser.open, args=[guard.launch_address()], daemon=True).start()
        watch = asyncio.create_task(_watch_disk(session))
        try:
            yield
        finally:
            watch.cancel()
            farewell = list(session.keep_unsaved())
            session.stop()
            # NiceGUI only cancels these loops, and Python 3.11's `wait_for` can lose a cancellation.
            for client in Client.instances.values():
                client.outbox.stop()
            with suppress(OSError):
                for words in farewell:
                    say(words)

    token = secrets.token_urlsafe()
    site = FastAPI(openapi_url=None, lifespan=lifespan)
    guard = Guard(site, listener.getsockname()[1], token)
    # It warns of each mark that an edit has outrun.
    logging.getLogger("nicegui").setLevel(logging.ERROR)
    app.config.socket_io_js_transports = ["websocket"]
    ui.run_with(
        site,
        root=Window(session).open,
        mount_path=f"/{token}",
        title="ruleplay studio",
        favicon="♟️",
        language="en-US",
        dark=None,
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=30,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    config = uvicorn.Config(guard, log_level="error", proxy_headers=False, timeout_graceful_shutdown=2)
    server = uvicorn.Server(config)
    # Closing the terminal must keep unsaved text too.
    for name in {"SIGHUP", "SIGTERM"} & signal.Signals.__members__.keys():
        signal.signal(signal.Signals[name], lambda *_: setattr(server, "should_exit", True))
    server.run([listener])


async def _watch_disk(session: Session) -> None:
    while True:
        await asyncio.sleep(_SECONDS_A_LOOK)
        if session.shown:
            session.shown.editing.look_at_disk()
