"""CPU time to load the Nomic grammar, and to read texts that it has not seen, the worst among them."""

import json
import re
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from ruleplay.games.nomic.reader.proposals import prepare, read_proposal

CASES = Path(__file__).parents[2] / "tests/games/nomic/cases_meaning.jsonl"
LONGEST = 2_000
TEMPLATE = "Immediately, Seat 0 gains {} points and Seat 1 gains {} points. Set victory_points to {}."
REPEATED = (
    "1 ",
    "Seat 1 and ",
    "(",
    "it ",
    "gains 2 and ",
    "each of the ",
    "half of ",
    "a. ",
    "1d6+",
    "-1;",
    "if 1 is 2, ",
)


def milliseconds(text: str) -> float:
    start = process_time()
    read_proposal(text)
    return (process_time() - start) * 1e3


if __name__ == "__main__":
    start = process_time()
    prepare()
    print(f"load {(process_time() - start) * 1e3:.0f} ms")
    texts = [json.loads(line)["text"] for line in CASES.read_text("utf-8").splitlines()]
    times = [milliseconds(text) for text in texts]
    print(f"{len(texts)} proposals: median {median(times):.1f} ms, slowest {max(times):.0f} ms")
    rng, words = Random(0), " ".join(texts).split()
    candidates = {TEMPLATE.format(*rng.choices(range(5, 20), k=3)) for _ in range(500)}
    print(f"{len(candidates)} texts from one template: median {median(map(milliseconds, candidates)):.2f} ms")
    # The reader keeps the sentences that it has seen, so these get other numbers.
    texts = [re.sub(r"\b[3-9]\b", lambda _: str(rng.randrange(20, 99)), text) for text in texts]
    hard = {repr(each): each * LONGEST for each in REPEATED}
    hard |= {f"shuffled words {n}": " ".join(rng.choices(words, k=LONGEST)) for n in range(10)}
    hard |= {f"proposals in a row {n}": " ".join(rng.choices(texts, k=40)) for n in range(5)}
    slowest = sorted(((milliseconds(text[:LONGEST]), name) for name, text in hard.items()), reverse=True)
    for time, name in slowest[:4]:
        print(f"{LONGEST} characters of {name}: {time:.0f} ms")
