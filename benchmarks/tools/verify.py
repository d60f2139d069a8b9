"""How long `ruleplay verify` takes to find each planted failure, and what it finds in the shipped packs."""

import argparse
import tempfile
import time
from pathlib import Path

import yaml

from ruleplay import load_pack
from ruleplay.core.loading.files import shipped_packs
from ruleplay.workbench.verifying.search import SECONDS, verify_pack

PLANTED = yaml.safe_load(Path(__file__).with_name("verify_planted.yaml").read_text("utf-8"))


def planted(name: str, text: str, seconds: float, seed: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "planted.yaml")).write_text(text, "utf-8")
        wall, cpu = time.monotonic(), time.process_time()
        result = verify_pack(load_pack(str(path)), seconds=seconds, seed=seed)
    is_found = any("planted" in each.flaw.culprit for each in result.failures)
    took = f"{time.monotonic() - wall:5.1f} s ({time.process_time() - cpu:4.1f} s of CPU)"
    print(f"{name:28} {'found ' if is_found else 'MISSED'} {took}, {result.tried} situations", flush=True)
    return is_found


def shipped(name: str, seconds: float, seed: int) -> bool:
    result = verify_pack(load_pack(name), seconds=seconds, seed=seed)
    print(f"{name:28} {len(result.failures)} failures in {result.tried} situations, {result.games} games")
    for each in result.failures:
        print(f"{each.flaw.culprit}: {each.flaw.detail}\n{each.example}", flush=True)
    return not result.failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help="tuning, harder, unseen or shipped; all by default")
    parser.add_argument("--only", default="", help="those with this in their name")
    parser.add_argument("--seconds", type=float, default=SECONDS)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    for group in given.sets or [*PLANTED, "shipped"]:
        if group == "shipped":
            names = [f"{path.parent.name}/{path.stem}" for path in shipped_packs()]
            good = [shipped(name, given.seconds, given.seed) for name in names if given.only in name]
        else:
            cases = [case for case in PLANTED[group].items() if given.only in case[0]]
            good = [planted(*case, given.seconds, given.seed) for case in cases]
        print(f"{group}: {sum(good)} of {len(good)} {'are clean' if group == 'shipped' else 'found'}\n")


if __name__ == "__main__":
    main()
