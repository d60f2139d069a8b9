"""How often a paired difference's 95% interval holds the truth, how wide it is, and how keen its verdict is.

Name any of `exact`, `sparse`, `keenness` and `more` to run just those. No game is played.
"""

import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, median

import numpy as np
from scipy.stats import binom

from ruleplay.stats.intervals import Difference, Measure

Pair = tuple[tuple[float, float], tuple[float, float]]
Change = Callable[[Random], Pair]
SIZES, RUNS = (50, 200, 1000), 1000
SHARES = (0.01, 0.02, 0.035, 0.05, 0.1)
SCORES, RATE = (0, 100), (0, 1)


def score(draw: Callable[[Random], float]) -> Change:
    return lambda rng: ((draw(rng), 1), (0, 1))


def wins(gains: float) -> Change:
    return score(lambda rng: 1 if rng.random() < gains else -1)


def rounds(*changes: tuple[int, int]) -> Change:
    """The baseline hits 3 times in 8 tries."""
    return lambda rng: (rng.choice(changes), (3, 8))


# What happens in a game that differs, and the range of results.
CHANGES = {
    "wins, all gains": (wins(1), RATE),
    "wins, 4 gains to 1 loss": (wins(0.8), RATE),
    "wins, no true gap": (wins(0.5), RATE),
    "score +1 to +3": (score(lambda rng: rng.randint(1, 3)), SCORES),
    "score +0 to +60": (score(lambda rng: rng.uniform(0, 60)), SCORES),
    "score +3, give or take 5": (score(lambda rng: rng.gauss(3, 5)), SCORES),
    "score +3, exponential": (score(lambda rng: rng.expovariate(1 / 3)), SCORES),
    "score +1, +5 or +20": (score(lambda rng: rng.choice((1, 5, 20))), SCORES),
    "score +2 or -30": (score(lambda rng: rng.choice((2, -30))), SCORES),
    "score +1, but 1 in 5 is -10": (score(lambda rng: rng.choice((1, 1, 1, 1, -10))), SCORES),
    "8 tries, 1 to 3 more hits": (rounds((4, 8), (4, 8), (5, 8), (6, 8)), RATE),
    "8 tries, tries change too": (rounds((3, 6), (5, 9), (2, 8), (6, 10)), RATE),
}


@cache
def _alike(episodes: int, result: tuple[float, float]) -> bytes:
    measure = Measure()
    for _ in range(episodes):
        measure.add(result, result)
    return pickle.dumps(measure)


def measured(episodes: int, changes: list[Pair], usual: tuple[float, float] = (0, 1)) -> Measure:
    measure: Measure = pickle.loads(_alike(episodes - len(changes), usual))
    for pair in changes:
        measure.add(*pair)
    return measure


def gap_of(measure: Measure, seen: tuple[float, float], comparisons: int = 1) -> Difference:
    gap = measure.difference(seen, comparisons)
    assert gap
    return gap


def drawn(rng: Random, change: Change, share: float, episodes: int) -> list[Pair]:
    return [change(rng) for _ in range(episodes) if rng.random() < share]


def runs(name: str, share: float, episodes: int, count: int = RUNS) -> Iterator[Difference]:
    (change, seen), rng = CHANGES[name], Random(f"{name} {share} {episodes}")
    usual = change(rng)[1]
    for _ in range(count):
        yield gap_of(measured(episodes, drawn(rng, change, share, episodes), usual), seen)


def truth(name: str, share: float) -> float:
    rng = Random(0)
    own, (usual, *_) = zip(*(CHANGES[name][0](rng) for _ in range(50_000)), strict=True)
    hits, tries = share * np.mean(own, axis=0) + (1 - share) * np.array(usual)
    return float(hits / tries - usual[0] / usual[1])


def is_clear(gap: Difference) -> bool:
    return gap.verdict in ("better", "worse")


def row(title: str, cells: Iterable[object]) -> None:
    print(f"{title:42}", *(f"{cell:>16}" for cell in cells), flush=True)


def exact() -> None:
    """Sums the chance of every count of gains and losses. Counts too rare to list are taken as misses."""
    row("Win rate, 1% to 10% of games differ", ["least coverage", "games differing", "gains among them"])
    for episodes in SIZES:
        most = int(binom.isf(1e-5, episodes, 0.1))
        counts = [(gains, total) for total in range(most + 1) for gains in range(total + 1)]
        changes = (
            [((1, 1), (0, 1))] * gains + [((0, 1), (1, 1))] * (total - gains) for gains, total in counts
        )
        low, high = np.array([gap_of(measured(episodes, each), RATE).ci95 for each in changes]).T
        gains, totals = np.array(counts).T
        splits = {split: binom.pmf(gains, totals, split) for split in np.linspace(0, 1, 101)}
        found = []
        for share in np.linspace(0.01, 0.1, 901):
            chances = binom.pmf(range(most + 1), episodes, share)[totals]
            for split, given_total in splits.items():
                gap = share * (2 * split - 1)
                found.append(((chances * given_total)[(low <= gap) & (gap <= high)].sum(), share, split))
        row(f"{episodes} episodes", (f"{each:.1%}" for each in min(found)))


def sparse() -> None:
    row(f"Least coverage in {RUNS} runs, 1% to 10%", (f"{size} episodes" for size in SIZES))
    for name in list(CHANGES)[3:]:
        truths = {share: truth(name, share) for share in SHARES}
        least = (
            min(
                fmean(
                    bool(gap.ci95 and gap.ci95[0] <= true <= gap.ci95[1]) for gap in runs(name, share, size)
                )
                for share, true in truths.items()
            )
            for size in SIZES
        )
        row(name, (f"{each:.1%}" for each in least))


def keenness() -> None:
    cases = ((200, 0.05), (200, 0.1), (200, 0.3), (50, 0.3), (50, 0.7), (50, 1))
    row("Median width, and verdicts given", (f"{share:.0%} of {size}" for size, share in cases))
    for name in list(CHANGES)[:7]:
        cells = []
        for size, share in cases:
            gaps = list(runs(name, share, size, RUNS // 2))
            width = median(gap.ci95[1] - gap.ci95[0] for gap in gaps if gap.ci95)
            cells.append(f"{width:.3f} {fmean(map(is_clear, gaps)):4.0%}")
        row(name, cells)


def more() -> None:
    """Goes on from an unclear run for as long as it asks, with episodes drawn from that run's own."""
    cases = ((200, 0.02, 1), (200, 0.02, 20), (200, 0.1, 20), (20, 0.5, 1), (50, 1, 20))
    row("Clear after the episodes asked for", (f"{share:.0%} of {n}, {many}x" for n, share, many in cases))
    rng, rates = Random(0), dict[str, list[str]]()
    names = ("wins, all gains", "wins, 4 gains to 1 loss", "wins, no true gap", "score +3, give or take 5")
    for name, (size, share, comparisons) in product(names, cases):
        (change, seen), shown = CHANGES[name], []
        for _ in range(RUNS // 3):
            first = drawn(rng, change, share, size)
            asked = gap_of(measure := measured(size, first), seen, comparisons).more_needed
            if asked and asked <= 1000:
                for pair in rng.choices(first + [((0, 1), (0, 1))] * (size - len(first)), k=asked):
                    measure.add(*pair)
                shown.append(is_clear(gap_of(measure, seen, comparisons)))
        rates.setdefault(name, []).append(f"{fmean(shown):.0%} of {len(shown)}" if len(shown) >= 50 else "-")
    for name, cells in rates.items():
        row(name, cells)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (exact, sparse, keenness, more)}
    for asked in sys.argv[1:] or parts:
        parts[asked]()
