"""How often the arena calls two equally strong packs different.

An exact copy plays the same games and is never called different, so these copies each toss their own coins.
Usage: arena_verdicts.py [RUNS] [MOST EPISODES]
"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ruleplay import load_pack
from ruleplay.arena.contest import Contest, Played
from ruleplay.arena.standings import Standings
from ruleplay.arena.until_clear import UntilClear
from ruleplay.stats.results import MEAN, WIN_RATE

SIZES = (5, 20, 50)
FIELD = ("scribe", "templater")
LONG_RUN = 1000
MEASURES = (MEAN, WIN_RATE)
COIN_TOSSER = """
game: nomic
extends: templater
params: {coin: heads}
decide:
  vote:
    rules:
      - id: coin
        when: option == "aye"
        score: 2 * chance(coin)
"""


def called_different(standings: Standings, measure: str) -> bool:
    gap = standings.difference(1, measure)
    return bool(gap and gap.verdict in ("better", "worse"))


def until_clear(pairs: Iterable[Sequence[Played]], measure: str) -> bool:
    standings, until = Standings(2, stoppable=True), UntilClear(measure)
    for episode, pair in enumerate(pairs):
        standings.add(episode, pair)
        if until.may_stop(standings):
            break
    return called_different(standings, measure)


def main() -> None:
    runs = int(sys.argv[1]) if sys.argv[1:] else 400
    most = int(sys.argv[2]) if sys.argv[2:] else max(SIZES)
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "coin-tosser.yaml").write_text(COIN_TOSSER, encoding="utf-8")
        pack = load_pack(path)
    table, rng = Contest.of([pack], [load_pack(name) for name in FIELD]), Random(0)
    alarms: Counter[tuple[str, str]] = Counter()
    pool = []
    print(f"Called different, of {runs} runs:")
    for seed in range(runs):
        copies = [replace(pack.source, overrides=(("coin", f"{seed}{copy}"),)) for copy in "ab"]
        contest, standings = replace(table, seed=seed, packs=tuple(copies)), Standings(len(copies))
        pool += (pairs := [contest.results(episode) for episode in range(1, most + 1)])
        peeked: set[str] = set()
        for episode, pair in enumerate(pairs):
            standings.add(episode, pair)
            peeked |= (called := {measure for measure in MEASURES if called_different(standings, measure)})
            for measure in MEASURES if standings.episodes in SIZES else ():
                alarms[f"{standings.episodes} episodes", measure] += measure in called
        for measure in MEASURES:
            alarms[f"stopping at the first fixed-size verdict, at most {most}", measure] += measure in peeked
            alarms[f"--until-clear, at most {most}", measure] += until_clear(pairs, measure)
    report(alarms, runs)
    alarms.clear()
    for _, measure in product(range(runs), MEASURES):
        # Long runs are drawn from the games already played, with the copies in either order.
        drawn = (rng.sample(rng.choice(pool), 2) for _ in range(LONG_RUN))
        alarms[f"--until-clear, at most {LONG_RUN}, resampled", measure] += until_clear(drawn, measure)
    report(alarms, runs)


def report(alarms: Counter[tuple[str, str]], runs: int) -> None:
    for row in dict.fromkeys(row for row, _ in alarms):
        print(f"{row}:", ", ".join(f"{name} {alarms[row, name] / runs:.1%}" for name in MEASURES), flush=True)


if __name__ == "__main__":
    main()
