"""The wait for `arena`'s verdict on one worker, and for `decide`'s first move, beside another version.

    python benchmarks/commands/side_by_side.py OTHER [GAME...] [--episodes 200] [--rounds 3] [--seed N]

OTHER is that version's Python, or its `ruleplay` command. Each game's champion plays its default field, first
alone and then beside each one-rule edit in edits/.

Each time is that of a whole process, start-up included, in CPU seconds. The two versions run at once
on one core, so a busy machine slows them alike, and each keeps its best round. Both have their bytecode and
their parsers' tables in place, as after a first run. It needs Linux.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from shutil import copy

from processes import RULEPLAY

EDITS = Path(__file__).resolve().with_name("edits")
Command = Sequence[str]


def best_seconds(commands: Sequence[Command], line: str, rounds: int, stdin: str = os.devnull) -> list[float]:
    def one_round() -> list[float]:
        started = []
        for command in commands:
            with Path(stdin).open("rb") as source:
                quiet = subprocess.DEVNULL
                started.append(subprocess.Popen([*command, *line.split()], stdin=source, stdout=quiet))
        ends = [os.wait4(process.pid, 0) for process in started]
        if any(status for _, status, _ in ends):
            raise SystemExit(f"`{line}` failed")
        return [usage.ru_utime + usage.ru_stime for _, _, usage in ends]

    return [min(times) for times in zip(*(one_round() for _ in range(rounds)), strict=True)]


def write_opening(game: str) -> str:
    """A file of the frames that seat 0 hears, up to the one that asks for its first move."""
    log, opening = f"{game}.jsonl", Path(f"{game}.frames")
    subprocess.run([*RULEPLAY, "play", game, "--log", log], check=True, capture_output=True)
    with Path(log).open(encoding="utf-8") as lines, opening.open("w", encoding="utf-8") as frames:
        for record in (record for record in map(json.loads, lines) if record.get("seat") == 0):
            if record["type"] == "decision":
                break
            if record["type"] == "frame":
                print(json.dumps(record["frame"]), file=frames)
    return str(opening)


def compare(commands: Sequence[Command], game: str, episodes: int, rounds: int, seed: int) -> None:
    def show(name: str, other: float, this: float) -> None:
        print(f"{game:<7}{name:<24}{other:>8.2f}s{this:>8.2f}s{other / this:>9.2f}", flush=True)

    options = f"--workers 1 --seed {seed} --json --episodes"
    best_seconds(commands, f"arena {game} champion {options} 2", 1)
    show("first move", *best_seconds(commands, f"decide {game}", rounds + 1, write_opening(game)))
    show("alone", *best_seconds(commands, f"arena {game} champion {options} {episodes}", rounds))
    for edit in sorted(EDITS.glob(f"{game}-*.yaml")):
        line = f"arena {game} champion {copy(edit, edit.name)} {options} {episodes}"
        show(f"beside {edit.stem}", *best_seconds(commands, line, rounds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other", type=lambda path: Path(path).absolute())
    parser.add_argument("games", nargs="*", default=["nomic", "rumor", "cah"])
    parser.add_argument("--episodes", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=7919)
    given = parser.parse_args()
    other = [str(given.other), *(RULEPLAY[1:] if given.other.name.startswith("python") else ())]
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", folder)
        print(f"{f'{given.episodes:,} episodes':<31}{'other':>9}{'this':>9}{'as fast':>9}")
        for game in given.games:
            compare([other, RULEPLAY], game, given.episodes, given.rounds, given.seed)


if __name__ == "__main__":
    main()
