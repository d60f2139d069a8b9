"""The faults of the soak: a real `connect` process plays on 2 s windows while something goes wrong."""

import resource
import signal
import socket
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from ruleplay import Seat, load_pack
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.contract.game import Frame
from ruleplay.core.contract.plugins import get_game
from ruleplay.live.server import Listener, SocketTable
from ruleplay.offline.playing import LocalTable, line_up, referee_options

SIGNALS = {"sigterm": signal.SIGTERM, "sigkill": signal.SIGKILL}
FAULTS = ("dropped", "duplicated", "reordered", "full-disk", "filling-disk", *SIGNALS)
SHARE = 0.15
"""Of the frames, that a fault of the socket strikes."""
WINDOW, LONGEST_WAIT = 2.0, 30
DISK_BYTES = 40_000


class SeatEndedError(Exception):
    pass


class FaultyTable(SocketTable):
    def __init__(
        self, local: LocalTable, listener: Listener, fault: str, seat: subprocess.Popen[str], seed: int
    ) -> None:
        super().__init__(local, listener, WINDOW)
        self.replies: list[Frame] = []
        self.tally: Counter[str] = Counter()
        self._fault, self._seat, self._random = fault, seat, Random(f"{fault} {seed}")
        self._held: list[Frame] = []
        self._last_request = self._random.randint(2, 4)

    def ask(self, requests: Any, seconds: float) -> dict[int, Frame]:
        self.tally["requests"] += 0 in requests
        replies = super().ask(requests, seconds)
        self.tally["late"] += 0 in requests and 0 not in replies
        return replies

    def _hear(self, news: Any) -> None:
        if news.frame and news.frame.keys() & {"rid", "id"}:
            self.replies.append(news.frame)
        super()._hear(news)

    def _send(self, seat: int, frame: Frame) -> None:
        is_last = frame["type"] == "final" or bool(frame.get("done"))
        fault = self._fault if self._random.random() < SHARE and seat in self.connections else ""
        # Rumor's server asks nothing of a seat until it has answered `welcome`.
        is_awaited = frame["type"] == "welcome" or frame is self._open.get(seat)
        if fault == "reordered" and not (is_last or is_awaited):
            self.tally["faults"] += 1
            self._held.append(frame)
            return
        held, self._held = self._held, []
        for each in [*held, frame] if is_last else [frame, *held]:
            super()._send(seat, each)
        if fault == "duplicated":
            self.tally["faults"] += 1
            super()._send(seat, frame)
        elif fault == "dropped" and not is_last:
            self._drop(seat)
        elif self._fault in SIGNALS and self.tally["requests"] == self._last_request and seat in self._open:
            self._end(seat)

    def _drop(self, seat: int) -> None:
        """With no closing handshake. Frames that are sent before the seat is back are lost."""
        self.tally["faults"] += 1
        connection = self.connections[seat]
        with suppress(OSError):
            connection.socket.shutdown(socket.SHUT_RDWR)
        self._hear_until(monotonic() + LONGEST_WAIT, lambda: self.connections.get(seat) is not connection)

    def _end(self, seat: int) -> None:
        """Somewhere about the moment of a decision."""
        self.tally.update(faults=1, requests=-1)
        self._hear_until(monotonic() + self._random.random() / 100)
        self._seat.send_signal(SIGNALS[self._fault])
        self._hear_until(monotonic() + LONGEST_WAIT, lambda: seat not in self.connections)
        raise SeatEndedError


def under_fault(game: str, pack: str, fault: str, repeats: int) -> dict[str, object]:
    """One process plays all the games, unless the fault ends it."""
    tally: Counter[str] = Counter()
    for seeds in [[seed] for seed in range(repeats)] if fault in SIGNALS else [list(range(repeats))]:
        with TemporaryDirectory() as folder:
            log = Path("/dev/full") if fault == "full-disk" else Path(folder, "audit.jsonl")
            tally.update(_one_process(game, pack, fault, seeds, log))
    failures = {name: tally[name] for name in ("late", "illegal", "not_in_log", "bad_exits", "cut_logs")}
    # Rumor's server plays at once for a seat whose socket is cut, so there a cut may cost that one move.
    excused = tally["faults"] * (fault == "dropped" and not get_game(game).referee_class().repeats_requests)
    is_ok = tally["faults"] > 0 and not any((failures | {"late": failures["late"] > excused}).values())
    return {"faults": tally["faults"], "requests": tally["requests"], **failures, "ok": is_ok}


def _one_process(name: str, pack: str, fault: str, seeds: list[int], log: Path) -> Counter[str]:
    game, listener = get_game(name), Listener([0], print)
    lineup = line_up([load_pack(game.published, name)])
    tally: Counter[str] = Counter()
    replies: list[Frame] = []
    options = ["--pack", pack, "--log", str(log), "--episodes", str(len(seeds))]
    with listener.opened():
        seat = subprocess.Popen(
            [sys.executable, "-m", "ruleplay", "connect", listener.url(0), *options],
            stderr=subprocess.PIPE,
            text=True,
        )
        if fault == "filling-disk":
            resource.prlimit(seat.pid, resource.RLIMIT_FSIZE, (DISK_BYTES, DISK_BYTES))
        try:
            for seed in seeds:
                others = {number: Seat(other) for number, other in enumerate(lineup) if number}
                local = LocalTable(game.referee()(seed, referee_options(game, {})), others)
                table = FaultyTable(local, listener, fault, seat, seed)
                with suppress(SeatEndedError):
                    tally["illegal"] += table.play(0.05).defaults[0] - table.tally["late"]
                tally.update(table.tally)
                replies += table.replies
            warnings = seat.communicate(timeout=LONGEST_WAIT)[1]
        finally:
            seat.kill()
    # A short game may end before its signal is due.
    tally["bad_exits"] += seat.returncode != (
        -signal.SIGKILL if fault == "sigkill" and tally["faults"] else 0
    )
    if fault.endswith("disk"):
        tally["faults"] += warnings.count("the log can't be written")
        return tally
    cuts: list[str] = []
    logged = [entry.record.sent for entry in LogFile(log, cuts.append).entries()]
    tally.update(not_in_log=sum(reply not in logged for reply in replies), cut_logs=len(cuts))
    return tally
