"""Plays a seat over a link, until its episodes are over or the server is gone."""

import math
from dataclasses import dataclass
from time import monotonic

from websockets.sync.connection import Connection

from ruleplay.core.contract.game import Frame
from ruleplay.core.errors import UserError
from ruleplay.live.reconnecting_socket import Arrival, Link, send_frame
from ruleplay.live.session import Session
from ruleplay.process.threads import in_background

REPEAT_SECONDS = 0.3
"""How long a server is given to repeat its request after a break, before the reply is sent again unasked."""


@dataclass(frozen=True, slots=True)
class _Sent:
    reply: Frame
    connection: Connection
    time: float


class Client:
    def __init__(self, link: Link, session: Session) -> None:
        self._link, self._session = link, session
        self._stopping = False
        self._in_doubt: _Sent | None = None
        """The latest reply to a request, until the server shows that the connection outlived it."""
        if session.advisor:
            session.advisor.needed_by = lambda: -math.inf if self._stopping else link.needed_by()

    def stop(self) -> None:
        """Leave once the frame in hand is answered. It takes no lock, so a signal handler may call it."""
        self._stopping = True

    def play(self, episodes: int = 1) -> None:
        self._link.episodes_left = self._session.games_left = episodes
        self._heed_game()
        self._session.finish_loading()
        reading = in_background(self._link.run)
        try:
            while self._session.games_left and not self._stopping:
                ended = reading.done()
                if arrival := self._link.next_arrival():
                    self._answer(arrival)
                elif ended:
                    self._give_up(reading.result(), episodes, self._session.games_left)
                    return
                else:
                    self._send_again()
        finally:
            self._link.close()

    def _answer(self, arrival: Arrival) -> None:
        sent = self._in_doubt
        if sent and arrival.connection is sent.connection and arrival.time > sent.time:
            self._in_doubt = None
        games_left = self._session.games_left
        for reply in map(
            self._link.secrets.hide_in_reply, self._session.receive(arrival.frame, arrival.time)
        ):
            send_frame(arrival.connection, reply)
            # Only a reply that names its request is safe to send twice.
            if "rid" in reply or "id" in reply:
                self._in_doubt = _Sent(reply, arrival.connection, monotonic())
        if self._session.games_left < games_left:
            # The link counts only the games that end with `final`.
            self._link.episodes_left -= arrival.frame.get("type") != "final"
            if self._in_doubt is sent:
                self._in_doubt = None
        self._heed_game()

    def _send_again(self) -> None:
        sent, connection = self._in_doubt, self._link.connection
        if not sent or not connection or connection is sent.connection:
            return
        if monotonic() - self._link.opened > REPEAT_SECONDS:
            self._in_doubt = _Sent(sent.reply, connection, monotonic())
            send_frame(connection, sent.reply)

    def _heed_game(self) -> None:
        if game := self._session.game:
            self._link.longest_silence = game.longest_silence

    def _give_up(self, cause: str, asked: int, unfinished: int) -> None:
        if not self._session.began:
            raise UserError(f"can't reach a game at {self._link.server}: {cause}")
        # After a game, a server may still greet each caller. That is not another game.
        cut_short = unfinished == asked or self._session.has_moved
        if cut_short:
            self._session.warn(
                f"the server left without a `final` frame ({cause}), so the game is taken as over"
            )
        if unplayed := unfinished - cut_short:
            self._session.warn(f"{unplayed} of {asked} games went unplayed, as the server is gone ({cause})")
