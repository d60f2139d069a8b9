"""How often the arena calls two equally strong packs different.

An exact copy plays the same games and is never called different, so these copies each toss their own coins.
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ruleplay import load_pack
from ruleplay.arena.contest import MEAN, WIN_RATE, Contest
from ruleplay.arena.standings import Standings

SIZES = (5, 20, 50)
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


def main() -> None:
    runs = int(sys.argv[1]) if sys.argv[1:] else 400
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "coin-tosser.yaml").write_text(COIN_TOSSER, encoding="utf-8")
        pack = load_pack(path)
    table = Contest.of([pack])
    alarms = {(size, measure): 0 for size in SIZES for measure in MEASURES}
    for seed in range(runs):
        copies = [replace(pack.source, overrides=(("coin", f"{seed}{copy}"),)) for copy in "ab"]
        contest, standings = replace(table, seed=seed), Standings(len(copies))
        for episode in range(max(SIZES)):
            standings.add(episode, [contest.play(copy, episode) for copy in copies])
            for measure in MEASURES if standings.episodes in SIZES else ():
                gap = standings.difference(1, measure)
                alarms[standings.episodes, measure] += bool(gap and gap.verdict in ("better", "worse"))
    print(f"Called different, of {runs} runs:")
    for size in SIZES:
        print(
            f"{size:>3} episodes:", ", ".join(f"{name} {alarms[size, name] / runs:.1%}" for name in MEASURES)
        )


if __name__ == "__main__":
    main()
