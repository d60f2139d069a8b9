"""Times the loading and checking of a pack after an edit, in a process that has loaded it before.

The figures are medians of CPU time.
"""

import re
import tempfile
import time
from pathlib import Path
from statistics import median

from ruleplay import load_pack
from ruleplay.core.loading.files import shipped_packs
from ruleplay.process.garbage_collector import collect_seldom
from ruleplay.workbench.checking import check_pack

EDITS = 15


def seconds(text: str, path: Path) -> tuple[float, float]:
    """To load it, and to load and check it, as its first score changes."""
    loads, checks = [], []
    for edit in range(EDITS):
        path.write_text(re.sub(r"(?m)^ +score: .+", rf"\g<0> + {edit}", text, count=1), encoding="utf-8")
        start = time.process_time()
        pack = load_pack(path)
        loads.append(time.process_time() - start)
        check_pack(pack)
        checks.append(time.process_time() - start)
    return median(loads), median(checks)


def main() -> None:
    collect_seldom()
    with tempfile.TemporaryDirectory() as folder:
        for champion in (path for path in shipped_packs() if path.stem == "champion"):
            game = champion.parent.name
            decision = next(iter(load_pack(game=game).decisions))
            rule = f"decide:\n {decision}:\n  rules:\n  - id: mine\n    score: 1"
            texts = {"extends": f"extends: {game}/champion\n{rule}", "copy": champion.read_text("utf-8")}
            for kind, text in texts.items():
                load, check = seconds(text, Path(folder, "mine.yaml"))
                print(f"{game:6} {kind:8} load {load:.3f} s, with check {check:.3f} s")


if __name__ == "__main__":
    main()
