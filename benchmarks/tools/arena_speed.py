"""The arena's speed on one worker and on two, and its peak memory at ten times the episodes.

Run it on an idle machine: `python benchmarks/tools/arena_speed.py [EPISODES]`.
Every seat is Rumor's champion.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from time import perf_counter


@dataclass(frozen=True)
class Run:
    results: object
    seconds: float
    cpu_seconds: float
    peak_mib: float
    """Of the largest process, be it the command or a worker."""


def arena(episodes: int, workers: int) -> Run:
    line = f"arena rumor champion --field champion --episodes {episodes} --workers {workers} --json"
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "ruleplay", *line.split()], stdout=subprocess.PIPE
    ) as command:
        assert command.stdout
        results = json.loads(command.stdout.read())["results"]
        usage = os.wait4(command.pid, 0)[2]
    peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    run = Run(results, perf_counter() - start, usage.ru_utime + usage.ru_stime, peak_mib)
    print(
        f"{episodes:>8,} {workers:>7} {run.seconds:>8.1f} {run.cpu_seconds:>8.1f} "
        f"{60 * episodes / run.seconds:>12,.0f} {run.peak_mib:>8.0f}",
        flush=True,
    )
    return run


def main() -> None:
    episodes = int(sys.argv[1]) if sys.argv[1:] else 1000
    print("episodes workers   wall s    CPU s games/minute peak MiB")
    short, two, one = arena(episodes // 10, 2), arena(episodes, 2), arena(episodes, 1)
    print(f"Two workers are {one.seconds / two.seconds:.2f} times as fast as one.")
    print(f"Their results are {'the same' if one.results == two.results else 'DIFFERENT'}.")
    print(f"Ten times the episodes take {two.peak_mib / short.peak_mib:.2f} times the memory.")
    if one.cpu_seconds < 0.9 * one.seconds:
        print("The machine was busy, so go by the CPU times.")


if __name__ == "__main__":
    main()
