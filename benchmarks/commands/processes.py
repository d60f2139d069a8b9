"""Runs `ruleplay` as its own process, and measures it.

A child's peak memory starts from its parent's, so a script that uses this imports nothing heavy.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

RULEPLAY = [sys.executable, "-m", "ruleplay"]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mib: float
    code: int


def cost_of(arguments: list[str], folder: str | Path, stdin: str | Path = os.devnull) -> Cost:
    with Path(folder, stdin).open("rb") as source:
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen(
            [*RULEPLAY, *arguments], cwd=folder, stdin=source, stdout=quiet, stderr=quiet
        )
        _, status, usage = os.wait4(process.pid, 0)
    mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, mib, os.waitstatus_to_exitcode(status)
    )
