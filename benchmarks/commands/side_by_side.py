"""Games a second through `arena` on one worker, and the first move through `decide`, beside another version.

    python benchmarks/commands/side_by_side.py OTHER [--episodes 100 1000] [--rounds 3] [--seed N]

OTHER is that version's Python, or its `ruleplay` command. Each time is that of a whole process, start-up
included, in CPU seconds. The two versions run at the same moment, so a busy machine slows them alike, and
each keeps its best round. Both have their bytecode and their parsers' tables in place, as after a first run.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path

from processes import RULEPLAY

FIELDS = {
    "nomic": ("vote-plan", "--field rational"),
    "rumor": ("immutable-clue", "--field gossip"),
    "cah": ("consensus-editor", "--field consensus-editor --option czars=seats"),
}
PACKS = [(game, pack) for game, (published, _) in FIELDS.items() for pack in (published, "champion")]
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


def write_opening(game: str, pack: str) -> str:
    """A file of the frames that seat 0 hears, up to the one that asks for its first move."""
    log, opening = f"{game}-{pack}.jsonl", Path(f"{game}-{pack}.frames")
    subprocess.run([*RULEPLAY, "play", game, pack, "--log", log], check=True, capture_output=True)
    with Path(log).open(encoding="utf-8") as lines, opening.open("w", encoding="utf-8") as frames:
        for record in (record for record in map(json.loads, lines) if record.get("seat") == 0):
            if record["type"] == "decision":
                break
            if record["type"] == "frame":
                print(json.dumps(record["frame"]), file=frames)
    return str(opening)


def compare(commands: Sequence[Command], lengths: Sequence[int], rounds: int, seed: int) -> None:
    print(f"{'':<24}{'':>12}{'other':>9}{'this':>9}{'as fast':>9}")
    for game, pack in PACKS:
        arena = f"arena {game} {pack} {FIELDS[game][1]} --workers 1 --seed {seed} --json --episodes"
        best_seconds(commands, f"{arena} 2", 1)
        name, opening = f"{game}/{pack}", write_opening(game, pack)
        other, this = best_seconds(commands, f"decide {game} --pack {pack}", rounds + 1, opening)
        print(f"{name:<24}{'first move':>12}{other:>8.2f}s{this:>8.2f}s{other / this:>9.2f}", flush=True)
        for games in lengths:
            other, this = best_seconds(commands, f"{arena} {games}", rounds)
            rates = f"{games / other:>7.0f}/s{games / this:>7.0f}/s{other / this:>9.2f}"
            print(f"{'':<24}{f'{games:,} games':>12}{rates}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other", type=lambda path: Path(path).absolute())
    parser.add_argument("--episodes", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=7919)
    given = parser.parse_args()
    other = [str(given.other), *(RULEPLAY[1:] if given.other.name.startswith("python") else ())]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.setdefault("PYTHONPYCACHEPREFIX", folder)
        compare([other, RULEPLAY], given.episodes, given.rounds, given.seed)


if __name__ == "__main__":
    main()
