"""Feeds damaged input to everything that reads some, for a bounded time on each target.

A finding is anything but a `UserError`: another exception, a request with no reply, or a slow input.
Each is saved, and the seed and the case number make it again.
"""

import argparse
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from fuzz_files import FILE_TARGETS
from fuzz_targets import TEXT_TARGETS

from ruleplay import UserError

SLOW_SECONDS = 3
TARGETS = TEXT_TARGETS | FILE_TARGETS


class TooSlow(BaseException):
    """Not an `Exception`, so that a seat's own guard can't swallow it."""


def too_slow(*_: object) -> None:
    raise TooSlow


def fuzz(name: str, seconds: float, seed: int, folder: Path) -> int:
    target = TARGETS[name](folder)
    findings: set[tuple[str, str, int | None]] = set()
    cases = refused = 0
    end = time.process_time() + seconds
    while time.process_time() < end:
        cases += 1
        case = target.make(random.Random(f"{name} {seed} {cases}"))
        signal.setitimer(signal.ITIMER_PROF, SLOW_SECONDS)
        try:
            target.run(case)
        except UserError:
            refused += 1
        except (Exception, TooSlow) as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error).__name__, last.filename, last.lineno)) not in findings:
                findings.add(kind)
                saved = folder / f"{name}-{seed}-{cases}.txt"
                saved.write_text(
                    f"{traceback.format_exc()}\n{case}", encoding="utf-8", errors="backslashreplace"
                )
                print(f"  {error!r:.150} in {last.name}: see {saved}", flush=True)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    print(
        f"{name}: {cases:,} cases, {refused:,} refused with a message, {len(findings)} findings", flush=True
    )
    return len(findings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=20, help="CPU time for each target")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    signal.signal(signal.SIGPROF, too_slow)
    folder = Path(tempfile.mkdtemp(prefix="ruleplay-fuzz-"))
    findings = [
        fuzz(name, arguments.seconds, arguments.seed, folder) for name in arguments.targets or TARGETS
    ]
    sys.exit(any(findings))


if __name__ == "__main__":
    main()
