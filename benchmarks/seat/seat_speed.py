"""Times each decision of the main packs through the Python API, with decoding, parsing and logging.

The frames come from seeded games that another process played, so no text has been read before.
A decision's time is that of the frame that asked for it.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ruleplay import AuditLog, Seat, load_pack, play_game
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.contract.wire import decode_frame, encode_frame


def recorded_frames(name: str, episodes: int) -> list[str]:
    """What seat 0 hears at a table of the game's champions and published bots."""
    pack = load_pack(name)
    rivals = [load_pack(rival, pack.game.name) for rival in (pack.game.published, "champion")]
    with tempfile.TemporaryDirectory() as folder:
        with AuditLog.create(path := Path(folder) / "log") as log:
            for seed in range(episodes):
                play_game([pack, *rivals], seed, log=log)
        with path.open(encoding="utf-8") as lines:
            mine = (line for line in lines if line.startswith('{"type":"frame","seat":0,'))
            return [encode_frame(json.loads(line)["frame"]) for line in mine]


def decision_times(name: str, frames: list[str]) -> tuple[dict[str, list[float]], int]:
    """By decision, and the size of the log in bytes."""
    times = defaultdict(list)
    with tempfile.TemporaryFile() as stream:
        seat = Seat(load_pack(name), log=AuditLog(stream).seat())
        for line in frames:
            start = time.perf_counter()
            for reply in seat.receive(decode_frame(line)):
                encode_frame(reply)
            for decision in seat.decisions:
                times[decision.kind].append((time.perf_counter() - start) * 1000)
        return times, stream.tell()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=40)
    episodes = parser.parse_args().episodes
    print(f"{'pack':<24}{'median ms':>10}{'p99 ms':>8}{'log bytes':>11}  median by decision")
    for name in (
        f"{game}/{pack}" for game in game_names() for pack in (get_game(game).published, "champion")
    ):
        with ProcessPoolExecutor(1) as pool:
            frames = pool.submit(recorded_frames, name, episodes).result()
        with ProcessPoolExecutor(1) as pool:
            times, size = pool.submit(decision_times, name, frames).result()
        every = [took for kind in times.values() for took in kind]
        kinds = ", ".join(f"{kind} {statistics.median(took):.2f}" for kind, took in times.items())
        median, slow = statistics.median(every), statistics.quantiles(every, n=100)[-1]
        print(f"{name:<24}{median:>10.2f}{slow:>8.1f}{size // len(every):>11,}  {kinds}")


if __name__ == "__main__":
    main()
