from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay import UserError, load_pack
from ruleplay.arena.contest import MAX_EPISODES, Contest
from ruleplay.arena.standings import Standings
from ruleplay.arena.tuning import Search, Tunable, tunables_of

# It starts out playing its longest joke to czars who like them short.
BACKWARDS = """
game: cah
params:
  weights: {economy: {value: -40, range: [-40, 60]}, fixed: 1}
  patience: {value: 2, range: [1, 8], step: 2}
  motto: plain
decide:
  submit:
    rules:
      - {id: short, score: weights.economy * joke.economy}
"""
TABLE = "--option czars=terse --metric award --workers 1"


@pytest.fixture
def backwards(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/backwards.yaml").write_text(BACKWARDS, encoding="utf-8")
    return tmp_path / "packs/backwards.yaml"


def test_tune_writes_a_pack_with_the_gain_that_it_reports(run, backwards, monkeypatch):
    Path("out").mkdir()
    line = f"tune cah packs/backwards.yaml --field packs/backwards.yaml {TABLE}"
    line += " --trials 6 --episodes 4 --set motto=no --out out/new.yaml"
    tuned = run(f"{line} --json")
    written = yaml.safe_load(Path("out/new.yaml").read_text(encoding="utf-8"))
    assert written["extends"] == "../packs/backwards.yaml"
    assert written["params"] == {
        "motto": "no",
        "weights": {"economy": tuned["params"]["weights.economy"]},
        "patience": tuned["params"]["patience"],
    }
    assert tuned["params"]["patience"] in (1, 3, 5, 7)
    assert tuned["results"][1]["verdict"] == "better"
    with pytest.raises(UserError, match="already exists"):
        run(line)
    assert run(f"{line} --overwrite --json") == tuned

    monkeypatch.chdir("packs")
    again = run(
        f"arena cah backwards.yaml ../out/new.yaml --field backwards.yaml {TABLE} --episodes 16 --json"
    )
    assert again["results"][1]["differences"] == tuned["results"][1]["differences"]


def test_the_search_plays_no_game_that_an_arena_does_and_keeps_its_best_if_stopped(backwards):
    pack, asked = load_pack(backwards), []

    def play(contest, episodes):
        asked.append(episodes)
        standings = Standings(len(contest.packs))
        for episode in episodes if len(asked) < 4 else ():
            standings.add(episode, [contest.play(each, episode) for each in contest.packs])
        return standings

    best = Search(Contest.of([pack], [pack]), tunables_of(pack, ["weights"]), "award", 1, play).best(9)
    assert list(best) == ["weights.economy"]
    assert min(episodes.start for episodes in asked) >= MAX_EPISODES


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("stock", "no param left to tune"),
        ("packs/backwards.yaml --only patiense", "did you mean `patience`"),
        ("packs/backwards.yaml --out tuned.txt", "ends in .yaml"),
        ("packs/backwards.yaml --out packs/backwards.yaml --overwrite", "a file that this command needs"),
    ],
)
def test_mistakes(run, backwards, arguments, message):
    with pytest.raises(UserError, match=message):
        run(f"tune cah {arguments}")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.integers(-50, 50), st.integers(0, 50), st.sampled_from([None, 0.1, 0.25, 1, 3]), st.floats(-100, 100)
)
def test_a_tried_value_is_in_range_and_on_a_step(low, width, step, value):
    param = Tunable("x", 0, low / 10, (low + width) / 10, step)
    tried = param.nearest(value)
    assert param.low <= tried <= param.high
    assert param.nearest(tried) == tried
    if step:
        assert (steps := (tried - param.low) / step) == pytest.approx(round(steps))
