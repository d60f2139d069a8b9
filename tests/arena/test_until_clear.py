import json
from pathlib import Path
from random import Random

import pytest

from ruleplay import UserError
from ruleplay.arena.contest import Played
from ruleplay.arena.standings import Standings
from ruleplay.arena.until_clear import UntilClear
from ruleplay.stats.intervals import Measure
from ruleplay.stats.sequential import critical

COGS = "arena cah stock short-and-crude consensus-editor --field stock --option czars=seats"


def played(score, span=1):
    return Played({"mean": (score, 1), "win_rate": (score > 0, 1)}, frozenset(), (0, span), 0, 0, "", 0)


def settled(until, *draws, most=2000):
    standings = Standings(len(draws), stoppable=True)
    while standings.episodes < most and not until.may_stop(standings):
        standings.add(standings.episodes, [played(draw()) for draw in draws])
    return [until.finding(standings, pack) for pack in range(1, len(draws))], standings.episodes


def test_the_bound_is_where_the_mixtures_likelihood_ratio_reaches_the_risk():
    for episodes in (20, 200, 10**6):
        t = critical(0.05, episodes)
        explained = episodes * t**2 / (episodes - 1 + t**2) / (episodes + 10)
        ratio = (10 / (episodes + 10)) ** 0.5 * (1 - explained) ** (-episodes / 2)
        assert ratio == pytest.approx(1 / (0.7 * 0.05), rel=1e-3)


@pytest.mark.parametrize("chance", [0.5, 0.05])
def test_an_interval_holds_at_every_look_where_a_fixed_one_does_not(chance):
    rng, misses = Random(1), {True: 0, False: 0}
    for _ in range(40):
        hits = [rng.random() < chance for _ in range(100)]
        for stoppable in misses:
            measure, missed = Measure(stoppable), False
            for episode, hit in enumerate(hits, 1):
                measure.add((hit, 1), (0, 1))
                if episode % 5 == 0 and episode >= 20:
                    found = measure.share(), measure.mean((0, 1)), measure.difference((0, 1))
                    missed |= any(not each.ci95[0] <= chance <= each.ci95[1] for each in found)
            misses[stoppable] += missed
    assert misses[True] <= 2 < misses[False]


def test_a_steady_small_gain_is_not_trusted_before_a_rare_loss_could_show():
    (finding,), episodes = settled(UntilClear(margin=0), lambda: 0.5, lambda: 0.55)
    assert finding == "better"
    assert 0.95**episodes < 0.01


def test_every_pack_is_settled_as_different_alike_or_the_same():
    rng = Random(2)
    draws = lambda: 0.5, lambda: rng.uniform(0, 0.6), lambda: rng.uniform(0.4, 0.6), lambda: 0.5
    assert settled(UntilClear(margin=0.1), *draws)[0] == ["worse", "alike", "same"]
    assert settled(UntilClear(margin=0.001), lambda: 0.5, rng.random, most=100) == ([None], 100)


def test_it_stops_at_the_same_episode_on_one_worker_and_on_two(run):
    line = "arena cah stock stock --field stock --until-clear --metric award --margin 0.6 --json --workers"
    one = run(f"{line} 1")
    assert one == run(f"{line} 2")
    assert one["complete"]
    assert one["until_clear"] == {"settled": True, "margin": 0.6}
    assert one["episodes"] < 60


def test_an_open_verdict_says_that_the_most_were_played(run):
    text = run(f"{COGS} --until-clear --episodes 2").stdout
    assert "(the most allowed)" in text
    assert "better" not in text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("arena cah stock --until-clear", "two packs or more"),
        (f"{COGS} --margin 1", "needs --until-clear"),
        (f"{COGS} --until-clear --margin inf", "finite"),
        (f"{COGS} --log-every loss", "needs --log"),
        (f"{COGS} --log-every loss --log-episode 1 --log a.jsonl", "choose one"),
    ],
)
def test_a_mistake_is_named(run, line, message):
    with pytest.raises(UserError, match=message):
        run(line)


def test_every_game_or_loss_is_logged_and_found_again(run):
    def listed(line):
        return [json.loads(each) for each in run(f"why {line} --list --json", raw=True).stdout.splitlines()]

    arena = "arena nomic scribe --field scribe --episodes 6 --workers 1"
    (result,) = run(f"{arena} --log all.jsonl --log-every game --json")["results"]
    run(f"{arena} --log lost.jsonl --log-every loss")
    every, lost = listed("all.jsonl"), listed("lost.jsonl")
    outcomes = {each["episode"]: each["outcome"] for each in every}
    assert list(outcomes) == [1, 2, 3, 4, 5, 6]
    assert 0 < list(outcomes.values()).count("won") <= 6 * result["win_rate"] + 1e-9
    assert [each["sent"] for each in lost] == [each["sent"] for each in listed("all.jsonl --outcome lost")]
    assert {each["outcome"] for each in lost} == {"lost"}

    found = [each for each in every if (each["episode"], each["turn"]) == (5, 2)]
    assert listed("all.jsonl --episode 5 --turn 2") == found
    assert run("why all.jsonl --episode 5 --turn 2 --json")["n"] == found[-1]["n"]
    assert run("why all.jsonl --json")["n"] == every[-1]["n"]
    line = run("why all.jsonl --list --episode 5 --turn 2").stdout.split()
    assert line[1:8] == ["episode", "5", outcomes[5], "turn", "2", "seat", "1"]
    assert "no such decision" in run("why all.jsonl --list --episode 7").stderr
    assert f"0 of {len(every)} decisions" in run("replay all.jsonl --pack scribe").stdout


def test_a_game_that_broke_off_has_no_outcome(run):
    run("play cah stock --log whole.jsonl")
    lines = Path("whole.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
    Path("cut.jsonl").write_text("".join(lines[: len(lines) // 2]), encoding="utf-8")
    assert {line.split()[3] for line in run("why cut.jsonl --list").stdout.splitlines()} == {"unknown"}
