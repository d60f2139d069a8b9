import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from command import ruleplay
from ruleplay import UserError, load_pack, play_game
from ruleplay.arena.contest import MAX_EPISODES, Contest
from ruleplay.arena.standings import Standings
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.records import FrameRecord
from ruleplay.core.loading.files import shipped_packs

NOMIC = "arena nomic scribe templater --field scribe,templater --workers 1"


def test_every_seat_meets_every_order_of_the_field_equally_often():
    contest = Contest.of([load_pack("vote-plan")], [load_pack("scribe"), load_pack("templater")])
    tables = Counter(
        tuple(sorted((seat, pack.name) for seat, pack in contest.opponents(episode, [""] * 3).items()))
        for episode in range(1, 13)
    )
    assert list(tables.values()) == [2] * 6


def test_seeds_share_no_game():
    contest = Contest.of([load_pack("scribe")])
    assert contest.game_seed(3 * MAX_EPISODES) < replace(contest, seed=1).game_seed(1)
    assert replace(contest, seed=-1).game_seed(3 * MAX_EPISODES) < contest.game_seed(1)


def test_results_are_those_of_the_games_themselves(run):
    (result,) = run("arena nomic scribe --field scribe --episodes 6 --workers 1 --json")["results"]
    games = [play_game([load_pack("scribe")] * 2, seed) for seed in range(6)]
    assert result["mean"] == pytest.approx(sum(game.scores[at % 3] for at, game in enumerate(games)) / 6)
    assert result["win_rate"] == pytest.approx(sum(game.wins[at % 3] for at, game in enumerate(games)) / 6)
    assert result["ci95"][0] < result["mean"] < result["ci95"][1]
    assert (result["pack"], result["defaults"], result["fallbacks"]) == ("scribe", 0, 0)


def test_a_result_does_not_depend_on_the_other_packs_under_test(run):
    first, second, copy = run("arena nomic templater scribe templater --episodes 6 --workers 1 --json")[
        "results"
    ]
    (alone,) = run("arena nomic scribe --episodes 6 --workers 1 --json")["results"]
    assert (second["pack"], second["mean"], second["ci95"]) == ("scribe", alone["mean"], alone["ci95"])
    assert (copy["mean"], copy["verdict"]) == (first["mean"], "same")


def test_a_side_is_seated_whole_and_both_sides_see_one_accuracy(run):
    honest, saboteur = (
        run(f"arena rumor gossip --field gossip --as {side} --episodes 3 --workers 1 --json")["results"][0]
        for side in ("honest", "Saboteur")
    )
    assert honest["rates"]["accuracy"] == saboteur["rates"]["accuracy"]
    assert honest["mean"] == pytest.approx(2 * honest["rates"]["accuracy"]["value"] - 1)
    contest = Contest.of([load_pack("herd")], side="saboteur")
    assert list(contest.opponents(1, ["honest", "saboteur", "honest", "saboteur"])) == [0, 2]


def test_a_saboteur_is_better_for_leaving_less_accuracy():
    for side, sign in (("honest", 1), ("saboteur", -1)):
        contest, standings = Contest.of([load_pack("herd")], side=side), Standings(2)
        played = contest.play(contest.packs[0], 1)
        for episode in range(8):
            standings.add(
                episode,
                [replace(played, measures=played.measures | {"accuracy": (hits, 1)}) for hits in (0, 1)],
            )
        assert standings.difference(1, "accuracy").verdict == {1: "better", -1: "worse"}[sign]
        assert standings.merit(1, "accuracy") == sign


def test_options_are_laid_over_the_arenas_own(run):
    assert "czars=model" in run("arena cah stock --field stock --episodes 1").stdout
    assert "czars=seats" in run("arena cah stock --field stock --episodes 1 --option czars=seats").stdout


def test_set_reaches_the_packs_that_have_the_param_and_a_suffix_only_its_own(run):
    Path("mine.yaml").write_text("game: nomic\nextends: scribe\nparams: {mood: 1}", encoding="utf-8")
    results = run("arena nomic scribe mine.yaml mine.yaml:mood=3 --set mood=2 --episodes 1 --json")["results"]
    assert [result["set"] for result in results] == [{}, {"mood": "2"}, {"mood": "3"}]


def test_fallbacks_are_counted_and_explained(run):
    Path("mute.yaml").write_text("game: nomic", encoding="utf-8")
    assert run("arena nomic mute.yaml --episodes 1 --json")["results"][0]["fallbacks"] > 0
    assert "episode 1: played the fallback" in run("arena nomic mute.yaml --episodes 1").stderr
    assert "flatters" in run("arena nomic scribe --field mute.yaml --episodes 1").stderr


def test_the_log_holds_the_worst_loss_or_any_episode(run):
    def final_scores(path):
        return [each for _, each in LogFile(Path(path)).records() if isinstance(each, FrameRecord)][-1].frame[
            "scores"
        ]

    contest = Contest.of([load_pack("templater")], [load_pack("scribe"), load_pack("templater")])
    played = [contest.play(contest.packs[0], episode).measures for episode in range(1, 7)]
    worst = run(f"{NOMIC} --episodes 6 --log worst.jsonl --json")["results"][1]["worst_episode"]
    assert final_scores("worst.jsonl")[(worst - 1) % 3] == min(
        each["mean"][0] for each in played if not each["win_rate"][0]
    )
    run(f"{NOMIC} --episodes 1 --log four.jsonl --log-episode 5")
    assert final_scores("four.jsonl")[4 % 3] == played[4]["mean"][0]


def test_the_plot_names_each_pack_as_written(run):
    Path("$x^$.yaml").write_text("game: nomic\nextends: scribe", encoding="utf-8")
    run("arena nomic templater $x^$.yaml --episodes 3 --plot plot.SVG")
    assert {"templater", "$x^$.yaml"} <= set(ElementTree.parse("plot.SVG").getroot().itertext())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{NOMIC} --as honest", "nomic has no side `honest`"),
        ("arena rumor gossip --as honets", "did you mean `honest`"),
        (f"{NOMIC} --metric winrate", "did you mean `win_rate`"),
        (f"{NOMIC} --option unreliable=2", "less than or equal to 1"),
        (f"{NOMIC} --set nonsense=2", "no pack under test has this param"),
        ("arena nomic scribe --field rumor/gossip", "plays rumor, not nomic"),
        ("arena nomic scribe --field ,", "--field names nothing"),
        ("arena nomic scribe --scheduler nonsense://127.0.0.1", "can't reach a Dask scheduler"),
        (f"{NOMIC} --plot plot.gif", "end the name in .svg"),
        (f"{NOMIC} --log-episode 2", "needs --log"),
        (f"{NOMIC} --log kept.jsonl", "already exists"),
        (f"{NOMIC} --log nowhere/log.jsonl", "there is no folder"),
        ("arena nomic mine.yaml --log mine.yaml --overwrite", "a file that this command needs"),
    ],
)
def test_a_mistake_is_found_before_play(run, line, message):
    Path("kept.jsonl").write_text("mine", encoding="utf-8")
    Path("mine.yaml").write_text("game: nomic\nextends: scribe", encoding="utf-8")
    with pytest.raises(UserError, match=message):
        run(f"{line} --episodes {MAX_EPISODES}")


@pytest.mark.parametrize(
    ("module", "line", "extra"),
    [
        ("optuna", "tune cah", "tune"),
        ("distributed", "arena cah stock --scheduler 127.0.0.1:1", "cluster"),
        ("matplotlib", f"arena cah stock --episodes {MAX_EPISODES} --plot a.svg", "plot"),
    ],
)
def test_a_missing_extra_says_how_to_install_it(run, monkeypatch, module, line, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UserError, match=f'`{extra}` extra.* "{module}>=[0-9.]+"$'):
        run(line)


def test_field_all_gives_each_opponents_own_figures_worst_first(run):
    table = "arena cah stock --episodes 4 --workers 1 --json --field"
    fields = run(f"{table} all")["fields"]
    names, means = [each["field"][0] for each in fields], [each["results"][0]["mean"] for each in fields]
    assert sorted(names) == sorted({path.stem for path in shipped_packs("cah")} - {"model"})
    assert means == sorted(means) and means[0] < means[-1]
    assert run(f"{table} {names[0]}") == fields[0]


def test_an_unclear_verdict_says_how_many_more_games_it_needs(run):
    table = "arena rumor gossip ledger-keeper --episodes 20 --workers 1"
    more = run(f"{table} --json")["results"][1]["differences"]["mean"]["more_episodes_needed"]
    assert f"about {more:,} more episodes should show it" in run(table).stdout


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
def test_a_log_that_could_not_be_written_is_not_announced():
    result = ruleplay(*f"{NOMIC} --episodes 2 --log /dev/full --log-every game".split())
    assert result.returncode == 1 and "Logged" not in result.stderr
