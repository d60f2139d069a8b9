"""Loads the costliest shapes of pack, each as long as the limits allow, in a seat that then makes a move.

Each is a whole `ruleplay decide` process. It exits 1 if one is refused, or takes 256 MiB.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path

from processes import cost_of

SEAT_MIB = 256
# Just under a pack's 1 MiB, and its 150,000 values, which take two files.
MOST_BYTES, MOST_VALUES = (1 << 20) - 2000, 74_000
RULES = "decide:\n ballot:\n  rules:\n"
CASES = ",".join(["{when: cogs,value: 1}"] * 20)
SEEN = {
    "name": "Bolt",
    "role": "Honest",
    "clue": "DRY",
    "optionA": "WET",
    "optionB": "DRY",
    "phase": "ballot",
}
BALLOT = {"type": "observation", "id": 1, "observation": SEEN}


def repeated(piece: str, times: int, between: str) -> str:
    return between.join([piece] * times)


def name_of(n: int) -> str:
    """Each file has its own alphabet, as a name near an inherited one is taken for a misspelling."""
    return f"n{n}" if n >= 0 else str(n).translate(str.maketrans("-0123456789", "ZABCDEFGHJK"))


def rule(body: Callable[[int], str]) -> Callable[[int], str]:
    return lambda n: f"  - {{id: r{n},{body(n)}}}\n"


# The head of a file, its nth entry, and the YAML values in one entry.
SHAPES: dict[str, tuple[str, Callable[[int], str], int]] = {
    "everyday rules": (
        RULES,
        rule(
            lambda n: (
                f"when: option == me.clue and round > {n % 40} and rounds < {n},"
                f"score: {n} * round / 1000,because: 'Rule {n} holds in round {{round}}'"
            )
        ),
        9,
    ),
    "tiny rules": (RULES, rule(lambda n: "score: round"), 5),
    "one comparison a rule": (RULES, rule(lambda n: f"when: round>{n},score: 1"), 7),
    "long conditions": (
        RULES,
        rule(lambda n: f"score: 1,when: {' and '.join(f'round<{n * 140 + k}' for k in range(120))}"),
        7,
    ),
    "lists of conditions": (RULES, rule(lambda n: f"score: 1,when: [{repeated('cogs', 500, ',')}]"), 507),
    "long lists": (
        "let: {a: round}\n" + RULES,
        rule(lambda n: f"score: 'sum([{repeated('a', 990, ',')}])'"),
        5,
    ),
    "long templates": (RULES, rule(lambda n: f"score: 1,because: '{'{round}' * 2800}'"), 7),
    "parts of templates": (
        RULES,
        rule(lambda n: f"score: 1,because: [say: a,{repeated('a', 500, ',')}]"),
        510,
    ),
    "lists put together": (
        "let: {xs: [1]}\nmemory: {m: {fields: {a: list of number}}}\nobserve:\n message:\n",
        rule(lambda n: f"remember: {{m: {{a: {{together: [{repeated('xs', 100, ',')}]}}}}}}"),
        311,
    ),
    "cases": ("let:\n", lambda n: f" {name_of(n)}: {{cases: [{CASES}]}}\n", 104),
    "conditions and lists": (
        "let: {a: round, b: cogs}\n" + RULES,
        rule(lambda n: f"score: 'sum([{repeated('a', 990, ',')}])',when: [{repeated('b', 390, ',')}]"),
        397,
    ),
    "params": ("params:\n", lambda n: f" {name_of(n)}: 1\n", 2),
    "lets": ("let:\n", lambda n: f" {name_of(n)}: round\n", 2),
    "memories": ("memory:\n", lambda n: f" {name_of(n)}: {{fields: {{a: text}}}}\n", 6),
    "examples": ("examples:\n", lambda n: "- {name: a,decision: talk,expect: {}}\n", 7),
}


def write_pack(folder: Path, head: str, entry: Callable[[int], str], values: int) -> tuple[str, int]:
    """Files that extend one another, until there is no room. Gives the last, and the count of entries."""
    entries, left, parent = 0, MOST_BYTES, "game: rumor"
    for file, numbers in enumerate([count(), count(-1, -1)]):
        lines = [f"{parent}\n{head}"]
        while len(lines) * values < MOST_VALUES and (left := left - len(line := entry(next(numbers)))) > 0:
            lines.append(line)
        (folder / f"{file}.yaml").write_text("".join(lines), encoding="utf-8")
        entries += len(lines) - 1
        parent = f"extends: {file}.yaml"
        if left <= 0:
            break
    return f"{file}.yaml", entries


def main() -> None:
    fits = True
    for name in sys.argv[1:] or SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            pack, entries = write_pack(Path(folder), *SHAPES[name])
            Path(folder, "frames").write_text(json.dumps(BALLOT), encoding="utf-8")
            cost = cost_of(["decide", "rumor", "--pack", pack], folder, "frames")
        print(
            f"{name:24} {entries:7,} {cost.cpu_seconds:5.1f} s {cost.mib:5.0f} MiB  exit {cost.code}",
            flush=True,
        )
        fits &= cost.code == 0 and cost.mib < SEAT_MIB
    sys.exit(not fits)


if __name__ == "__main__":
    main()
