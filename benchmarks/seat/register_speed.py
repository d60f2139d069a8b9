"""How soon a new `connect` process answers Rumor's `welcome`, as a server on the loopback times it."""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory
from threading import Thread
from time import perf_counter, sleep

from websockets.sync.server import ServerConnection, serve

WELCOME = {"type": "welcome", "slot": 9, "name": "Bolt", "role": "Honest", "rounds": 5}
# The same server refuses its calls, but the advisor's client is loaded all the same.
ADVISED = ["--advisor", "http://127.0.0.1:{port}/v1", "--model", "none"]
CASES = {
    "a named pack": ["--pack", "rumor/champion"],
    "no pack named, with a log": ["--log", "{log}", "--overwrite"],
    "a log and an advisor": ["--pack", "rumor/champion", "--log", "{log}", "--overwrite", *ADVISED],
}


def first_replies(protocol: str, options: list[str], runs: int) -> tuple[str, list[float]]:
    heard: Queue[tuple[str, float]] = Queue()

    def greet(connection: ServerConnection) -> None:
        start = perf_counter()
        connection.send(json.dumps(WELCOME | {"protocol": f"rumor.player.{protocol}"}))
        reply = connection.recv()
        heard.put((json.loads(reply)["type"], 1000 * (perf_counter() - start)))
        sleep(0.05)
        connection.send('{"type": "final"}')

    with serve(greet, "127.0.0.1", 0) as server, TemporaryDirectory() as folder:
        Thread(target=server.serve_forever, daemon=True).start()
        port = server.socket.getsockname()[1]
        filled = [each.format(log=Path(folder, "log.jsonl"), port=port) for each in options]
        command = [sys.executable, "-m", "ruleplay", "connect", f"ws://127.0.0.1:{port}", *filled]
        for _ in range(runs):
            subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    kinds, times = zip(*(heard.get() for _ in range(runs)), strict=True)
    return "/".join(set(kinds)), list(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20)
    runs = parser.parse_args().runs
    for protocol in ("v2", "v1"):
        for case, options in CASES.items():
            kind, times = first_replies(protocol, options, runs)
            row = {"median_ms": round(statistics.median(times), 2), "worst_ms": round(max(times), 2)}
            print(json.dumps({"protocol": protocol, "case": case, "first": kind, **row}), flush=True)


if __name__ == "__main__":
    main()
