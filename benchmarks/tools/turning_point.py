"""How often a lost game's turning point is named, in what time, and whether the page names the same.

Give a pack, how many of its losses to try, and any opponents: `turning_point.py nomic/champion 6`.
"""

import json
import resource
import subprocess
import sys
from html import unescape
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from ruleplay import load_pack, play_game
from ruleplay.core.audit.log.writer import AuditLog
from ruleplay.core.pack import Pack

FIRST_SEED = 200


def run(*arguments: object) -> tuple[str, float]:
    """What the command printed, and its seconds of processor time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "ruleplay", *map(str, arguments)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def is_lost(packs: list[Pack], seed: int, path: Path) -> bool:
    with AuditLog.create(path, overwrite=True) as log:
        return not play_game(packs, seed, log=log).wins[0]


def main(name: str = "nomic/champion", losses: str = "6", *field: str) -> None:
    packs = [load_pack(each) for each in (name, *field)]
    with TemporaryDirectory() as folder:
        log = Path(folder, "lost.jsonl")
        for seed in islice((each for each in count(FIRST_SEED) if is_lost(packs, each, log)), int(losses)):
            page, seconds = run("report", log)
            point = json.loads(run("why", log, "--turning-point", "--json")[0])
            shown = unescape(Path(page.strip()).read_text(encoding="utf-8"))
            agrees = "agrees" if point["headline"] in shown and point["caveat"] in shown else "DIFFERS"
            finding = point["headline"] if point["clear"] else point["caveat"]
            print(f"seed {seed}: the page took {seconds:.1f} s, and {agrees}. {finding}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
