"""Real decisions, and then generated rules, through ruleplay and other rule engines, side by side.

The last line printed is JSON. It is of the generated rules: `speedup` is the fastest peer's time over ours.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence

import real_decisions
from contenders import OURS, PEERS, REFERENCES, Contender
from workload import Facts, Rule, make_facts, make_rules

SECONDS_A_ROUND = 0.15
ROUNDS = 9


def check_agreement(name: str, contender: Contender, rules: Sequence[Rule], facts: Sequence[Facts]) -> None:
    for each in facts:
        expected = {rule.name for rule in rules if rule.holds(each)}
        if (fired := set(contender.names(contender.decide(contender.prepare(each))))) != expected:
            raise SystemExit(f"{name} fired {sorted(fired)} on {each}, not {sorted(expected)}")


def microseconds(contender: Contender, facts: Sequence[Facts]) -> float:
    inputs, decide = [contender.prepare(each) for each in facts], contender.decide
    start = time.thread_time()
    for each in inputs:
        decide(each)
    return (time.thread_time() - start) / len(inputs) * 1e6


def compare(count: int, rng: random.Random) -> dict[str, float]:
    """Each one's best round. Rounds take turns, and every decision is on freshly drawn facts."""
    rules = make_rules(count, rng)
    makers: dict[str, Callable[[Sequence[Rule]], Contender]] = OURS | PEERS | REFERENCES
    contenders, cold, sizes, checked = {}, {}, {}, make_facts(100, rng)
    for name, make in makers.items():
        contenders[name] = make(rules)
        cold[name] = microseconds(contenders[name], checked)
        check_agreement(name, contenders[name], rules, checked)
        sizes[name] = min(
            20_000, max(20, int(SECONDS_A_ROUND * 1e6 / microseconds(contenders[name], checked[:20])))
        )
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(ROUNDS):
        facts = make_facts(max(sizes.values()), rng)
        for name, contender in contenders.items():
            best[name] = min(best[name], microseconds(contender, facts[: sizes[name]]))
    fired = sum(rule.holds(each) for rule in rules for each in checked) / len(checked)
    print(f"{count} rules, of which {fired:.1f} fire on average:")
    for name, took in sorted(best.items(), key=lambda item: item[1]):
        print(f"  {name:<26}{took:>10.1f} µs a decision; {cold[name]:.0f} µs over its first {len(checked)}")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", type=int, nargs="+", default=[30, 300, 3000])
    arguments = parser.parse_args()
    real_decisions.main()
    results = []
    for count in arguments.rules:
        times = compare(count, random.Random(f"{arguments.seed} {count}"))
        peer = min((name for name in PEERS if name in times), key=times.__getitem__)
        speedup = round(times[peer] / times["ruleplay"], 2)
        rounded = {name: round(took, 1) for name, took in times.items()}
        results.append({"rules": count, "speedup": speedup, "fastest_peer": peer, "microseconds": rounded})
    print(json.dumps(results))


if __name__ == "__main__":
    main()
