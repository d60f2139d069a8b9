"""Prints a digest of every shipped pack's moves on the same seeds, to show that a change leaves play alone.

    python benchmarks/same_moves.py [GAME...] [--seeds 200] > before.txt

Run it on two checkouts, and compare the outputs. Each pack's time goes to stderr.
"""

import argparse
import json
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from ruleplay import AuditLog, load_pack, play_game
from ruleplay.core.loading.files import shipped_packs


def digest(name: str, seeds: int) -> str:
    pack, moves = load_pack(name), sha256()
    with TemporaryDirectory() as folder:
        with AuditLog.create(path := Path(folder, "log.jsonl")) as log:
            scores = [play_game([pack], seed=seed, log=log).scores for seed in range(seeds)]
        records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        for record in (each for each in records if each["type"] == "decision"):
            moves.update(json.dumps([record["choice"], record.get("sent")]).encode())
    moves.update(json.dumps(scores).encode())
    return moves.hexdigest()[:16]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("games", nargs="*", default=["cah", "nomic", "rumor"])
    options.add_argument("--seeds", type=int, default=200)
    args = options.parse_args()
    for name in (f"{game}/{path.stem}" for game in args.games for path in shipped_packs(game)):
        start = process_time()
        print(name, digest(name, args.seeds), flush=True)
        print(f"{name}: {process_time() - start:.1f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
