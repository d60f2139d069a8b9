"""Whether `blame` finds a planted bad rule, accuses no harmless one, and spares only games that are known.

Name any of `planted`, `harmless` and `exact` to run just those.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from ruleplay import load_pack
from ruleplay.arena.blame import Blame, RuleTally
from ruleplay.arena.contest import Contest
from ruleplay.arena.leave_one_out import LeaveOneOut
from ruleplay.arena.standings import Standings
from ruleplay.core.contract.plugins import get_game
from ruleplay.stats.results import MEAN, WIN_RATE

GAMES = ("nomic", "rumor", "cah")
PLANTED = [
    ("nomic", "scribe,templater", "debate", "rules", "when: option == 'aye', require: true"),
    ("nomic", "rational", "vote", "rules", "when: option == 'aye' and proposer == me.seat, forbid: true"),
    ("nomic", "dealmaker", "proposal", "texts", "before: catch-up, say: The proposer loses 5 points."),
    ("rumor", "", "ballot", "rules", "when: not saboteur and option != me.clue, score: 9"),
    ("cah", "", "submit", "rules", "score: -2 * joke.rating"),
]
# Every vote is a fair coin with or without any one of these, so each changes moves and none changes strength.
COIN = '{{id: coin-{0}, when: "chance(\'on\', {0}) < {1}", score: "chance({0}, option)"}}'
HOW_OFTEN = (1, 1, 0.5, 0.2, 0.1, 0.03)
HARMLESS_EPISODES, RUN_SIZES = 4000, (20, 50, 200)
EXACT_EPISODES = 4


def planted(folder: Path) -> None:
    print("game   planted in     rank  verdict  change  next best  seconds  CPU seconds  metric")
    for game, field, decision, section, rule in PLANTED:
        (path := folder / "planted.yaml").write_text(
            f"game: {game}\nextends: {get_game(game).published}\n"
            f"decide:\n  {decision}:\n    {section}:\n      - {{id: planted, {rule}}}\n",
            encoding="utf-8",
        )
        start, before = perf_counter(), os.times().children_user
        command = [sys.executable, "-m", "ruleplay", "blame", game, str(path), "--workers", "2", "--json"]
        command += ["--field", field] if field else []
        result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        rules = result["rules"]
        rank = [each["id"] for each in rules].index("planted")
        found, seconds, cpu = rules.pop(rank), perf_counter() - start, os.times().children_user - before
        print(
            f"{game:6} {decision:14} {rank + 1:4}  {found['verdict']:7} {found['change']:+7.2f} "
            f"{rules[0]['change']:+10.2f} {seconds:8.1f} {cpu:12.1f}  {result['metric']}"
        )


def harmless(folder: Path) -> None:
    coins = ", ".join(COIN.format(*each) for each in enumerate(HOW_OFTEN))
    (path := folder / "coins.yaml").write_text(
        "game: nomic\ndecide:\n"
        "  proposal: {texts: [{id: offer, say: The proposer gains 3 points and Seat 1 gains 2 points.}]}\n"
        "  debate: {rules: []}\n"
        f"  vote: {{rules: [{coins}]}}\n",
        encoding="utf-8",
    )
    pack = load_pack(path)
    every = LeaveOneOut.from_contest(Contest.of([pack], [load_pack("nomic/scribe")]), pack)
    # The text does make a difference, so it stays on.
    contest = replace(every, packs=(every.packs[0], *every.packs[2:]), rules=every.rules[1:])
    assert all(rule.startswith("coin") for rule in contest.rules)
    played = [contest.results(episode) for episode in range(1, HARMLESS_EPISODES + 1)]
    for size in RUN_SIZES:
        accused, runs = Counter[str](), range(0, HARMLESS_EPISODES, size)
        for first in runs:
            standings = Standings(len(contest.packs))
            for episode in range(first, first + size):
                standings.add(episode, played[episode])
            hurting = {}
            for metric in (MEAN, WIN_RATE):
                found = Blame(contest, pack, pack.name, standings, RuleTally(contest.rules, metric))
                hurting[metric] = any(each.verdict == "hurts" for each in found.ranked)
            accused.update(hurting | {"either": any(hurting.values())})
        shares = "; ".join(f"{name} {times / len(runs):.1%}" for name, times in accused.items())
        print(f"{len(runs)} runs of {size} episodes accuse a rule: {shares}")


def exact(_: Path) -> None:
    for game in GAMES:
        for name in (get_game(game).published, "champion"):
            pack = load_pack(name, game)
            contest = LeaveOneOut.from_contest(Contest.of([pack]), pack)
            start = process_time()
            spared = [contest.results(episode) for episode in range(1, EXACT_EPISODES + 1)]
            sparing, playing, wrong = process_time() - start, 0.0, 0
            for place, source in enumerate(contest.packs):
                contest.play(source, EXACT_EPISODES + 1)
                start = process_time()
                for episode, results in enumerate(spared, 1):
                    wrong += contest.play(source, episode).measures != results[place].measures
                playing += process_time() - start
            games = len(contest.packs) * EXACT_EPISODES
            print(f"{game} {name}: {wrong} of {games} games differ; {playing / sparing:.1f} times as fast")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (planted, harmless, exact)}
    with TemporaryDirectory() as scratch:
        for asked in sys.argv[1:] or parts:
            parts[asked](Path(scratch))
