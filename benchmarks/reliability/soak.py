"""Runs seats for a long time, and under faults. Prints a JSON line a trial, and exits 1 if one fails."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, islice, takewhile
from queue import SimpleQueue
from tempfile import TemporaryFile
from time import monotonic, sleep

import psutil
from soak_faults import FAULTS, under_fault

from ruleplay import Seat, load_pack
from ruleplay.core.contract.game import Frame
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.contract.wire import encode_frame
from ruleplay.offline.playing import LocalTable, line_up, referee_options
from ruleplay.process.threads import in_background

MAX_MIB = 128
SETTLED_AFTER = 1000
FLAT_MIB = 2
MIB = 1 << 20


@dataclass
class Tape:
    """A seat's recorder that keeps only its frames."""

    frames: list[Frame] = field(default_factory=list)

    def frame(self, frame: Frame, slot: int | None) -> None:
        self.frames.append(frame)

    def episode(self, *_: object) -> None:
        pass

    observed = decision = restatement = ending = warning = episode


def episodes(name: str) -> Iterator[list[Frame]]:
    """What each seat hears in one seeded game after another, so that no episode comes twice."""
    game = get_game(name)
    lineup, options = line_up([load_pack(game.published, name)]), referee_options(game, {})
    for seed in count():
        tapes = [Tape() for _ in lineup]
        seats = {number: Seat(pack, log=tapes[number]) for number, pack in enumerate(lineup)}
        LocalTable(game.referee()(seed, options), seats).play()
        yield from (tape.frames for tape in tapes)


def request_id(frame: Frame) -> object:
    return frame.get("rid", frame.get("id"))


def long_lived(game: str, pack: str, total: int, seconds: float) -> dict[str, object]:
    command = [sys.executable, "-m", "ruleplay", "decide", game, "--pack", pack, "--log", os.devnull]
    asked: SimpleQueue[list[object] | None] = SimpleQueue()
    deadline = monotonic() + seconds
    with (
        TemporaryFile() as warnings,
        psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=warnings) as seat,
    ):

        def feed() -> None:
            try:
                for frames in takewhile(lambda _: monotonic() < deadline, islice(episodes(game), total)):
                    asked.put([id_ for id_ in map(request_id, frames) if id_ is not None])
                    seat.stdin.write("".join(f"{encode_frame(frame)}\n" for frame in frames).encode())
                    seat.stdin.flush()
            finally:
                asked.put(None)

        feeding = in_background(feed)
        # A seat that leaves out a reply would leave us waiting.
        in_background(lambda: kill_at(seat, deadline + 30))
        replies = (id_ for line in seat.stdout if (id_ := request_id(json.loads(line))) is not None)
        requests = missed = 0
        memory = []
        for ids in iter(asked.get, None):
            requests += len(ids)
            missed += sum(id_ != next(replies, None) for id_ in ids)
            memory.append(seat.memory_info().rss / MIB)
        feeding.result()
        cpu = sum(seat.cpu_times()[:2])
        seat.stdin.close()
        code = seat.wait()
        warnings.seek(0)
        # The episodes were taped with another pack, so their frames show that one's moves.
        warned = sum(b"the server played" not in line for line in warnings)
    settled = memory[min(SETTLED_AFTER, len(memory)) - 1]
    is_small = max(memory) < MAX_MIB and memory[-1] - settled < FLAT_MIB
    return {
        "episodes": len(memory),
        "requests": requests,
        "missed": missed,
        "warnings": warned,
        "settled_mib": round(settled, 1),
        "last_mib": round(memory[-1], 1),
        "peak_mib": round(max(memory), 1),
        "cpu_seconds": round(cpu),
        "ok": len(memory) == total and is_small and not (missed or warned or code),
    }


def kill_at(process: psutil.Popen, deadline: float) -> None:
    while monotonic() < deadline:
        sleep(1)
    process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--pack", default="champion")
    parser.add_argument(
        "--episodes", type=int, default=10_000, help="through one `decide`; 0 leaves that out"
    )
    parser.add_argument("--minutes", type=float, default=30, help="the most that one `decide` may take")
    parser.add_argument("--repeats", type=int, default=5, help="games under each fault; 0 leaves them out")
    arguments = parser.parse_args()
    passed = True

    def report(game: str, trial: str, result: dict[str, object]) -> None:
        nonlocal passed
        passed = passed and bool(result["ok"])
        print(json.dumps({"game": game, "trial": trial, **result}), flush=True)

    for game in arguments.games:
        for fault in FAULTS if arguments.repeats else ():
            report(game, fault, under_fault(game, arguments.pack, fault, arguments.repeats))
        if arguments.episodes:
            report(
                game,
                "long-lived",
                long_lived(game, arguments.pack, arguments.episodes, 60 * arguments.minutes),
            )
    sys.exit(not passed)


if __name__ == "__main__":
    main()
