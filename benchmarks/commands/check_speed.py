"""Times `ruleplay check` on a pack of 3,000 rules, and on each hostile pack of the tests.

Each is a whole process, start-up included. It exits 1 if one misses its target.
"""

import runpy
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from processes import Cost, cost_of

RULES = 3000
CHECK_SECONDS, REFUSAL_SECONDS, REFUSAL_MIB = 3, 2, 256


def long_pack() -> str:
    """No two rules are alike. Each has three conditions and a reason, and one in twenty is a veto."""
    lines = ["extends: vote-plan", "decide:", "  vote:", "    rules:"]
    for n in range(RULES):
        lines += [
            f"      - id: rule-{n}",
            f'        when: option == "aye" and turn > {n % 40} and me.lead < {n // 40 + 1}',
            f"        score: {n} * proposal.gains[me.seat] / 1000" if n % 20 else "        forbid: true",
            f"        because: Rule {n} holds on turn {{turn}}",
        ]
    return "\n".join(lines)


def cost_of_check(files: Mapping[str, str]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        return cost_of(["check", next(iter(files))], folder)


def line(name: str, cost: Cost) -> str:
    return f"{name:36} {cost.seconds:5.2f} s {cost.mib:5.0f} MiB  exit {cost.code}"


def main() -> None:
    median = sorted(cost_of_check({"long.yaml": long_pack()}) for _ in range(3))[1]
    print(line(f"{RULES:,} rules, median of 3", median), flush=True)
    hostile = runpy.run_path(str(Path(__file__).parents[2] / "tests/workbench/hostile.py"))["HOSTILE"]
    costs = {name: cost_of_check(files) for name, (files, _) in hostile.items()}
    refused = [
        cost.code == 2 and cost.seconds < REFUSAL_SECONDS and cost.mib < REFUSAL_MIB
        for cost in costs.values()
    ]
    print(f"{sum(refused)} of {len(costs)} hostile packs refused within the limits. The costliest:")
    slowest = sorted(costs, key=costs.__getitem__, reverse=True)[:5]
    for name in dict.fromkeys([*slowest, max(costs, key=lambda name: costs[name].mib)]):
        print(line(name, costs[name]))
    sys.exit(not (all(refused) and median.code == 0 and median.seconds < CHECK_SECONDS))


if __name__ == "__main__":
    main()
