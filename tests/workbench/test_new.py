import re
from pathlib import Path

import pytest

from ruleplay import load_pack, play_game
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.loading.merging import settable
from ruleplay.offline.playing import line_up


def inherited_values(pack):
    """The sample kind of a belief brings numbers of its own."""
    return {name: each.value for name, each in settable(pack.spec.params).items() if "my_kind" not in name}


@pytest.mark.parametrize("game", game_names())
def test_a_new_pack_passes_check_and_test_and_so_do_its_commented_lines(run, write, game):
    assert run("new", game).code == 0
    name = f"my-{game}.yaml"
    assert run("check", name).out == f"{name}: ok\n"
    assert run("test", name).code == 0
    text = Path(name).read_text(encoding="utf-8")
    assert run("check", write(re.sub(r"(?m)^( +)# ", r"\1", text))).out == "mine.yaml: ok\n"
    assert inherited_values(load_pack("mine.yaml")) == inherited_values(load_pack(game=game))


@pytest.mark.parametrize("game", game_names())
def test_it_lists_what_it_inherits_and_plays_the_same(run, game):
    base = load_pack(get_game(game).published)
    run("new", game, "mine", "--extends", base.name)
    text = Path("mine.yaml").read_text(encoding="utf-8")
    ids = [rule.id for stage in base.decisions.values() for rule in stage.rulebook.rules]
    assert [name for name in (*base.params, *ids) if name not in text] == []
    assert run("test", "mine.yaml").out == "mine.yaml: 1 of 1 examples pass\n"
    assert play_game(line_up([load_pack("mine.yaml")]), 1) == play_game(line_up([base]), 1)


@pytest.mark.parametrize("game", game_names())
def test_a_pack_named_after_its_game_owns_no_shipped_file(write, game):
    path = write(f"extends: {game}/champion", f"{game}.yaml")
    assert load_pack(path).source.own_files == [str(path)]


def test_it_builds_on_a_pack_in_another_folder(run, write):
    write("extends: stock", "old/base.yaml")
    Path("new").mkdir()
    run("new", "cah", "new/mine.yaml", "--extends", "old/base.yaml")
    assert [file.name for file in load_pack("new/mine.yaml").source.files][1] == "new/../old/base.yaml"


@pytest.mark.parametrize("text", ["", "precious"])
def test_it_replaces_no_file(run, write, text):
    result = run("new", "cah", write(text))
    assert result.code == 2 and "already exists" in result.err
    run("new", "cah", "other.yaml", "--extends", "stock")
    write("precious", "ruleplay-cah.schema.json")
    assert run("new", "cah", "third.yaml", "--extends", "stock").code == 0
    assert [Path(name).read_text() for name in ("mine.yaml", "ruleplay-cah.schema.json")] == [
        text,
        "precious",
    ]


@pytest.mark.parametrize("game", game_names())
def test_a_blank_pack_inherits_nothing_and_passes_check(run, write, game):
    assert run("new", game, "blank", "--blank").code == 0
    assert len(load_pack("blank.yaml").source.files) == 1
    write(re.sub(r"(?m)^( +)# ", r"\1", Path("blank.yaml").read_text(encoding="utf-8")))
    assert run("check", "blank.yaml", "mine.yaml").out == "blank.yaml: ok\nmine.yaml: ok\n"
    assert run("new", game, "other", "--blank", "--extends", "champion").code == 2


def test_it_keeps_each_explanation_of_a_param(run, write):
    params = (
        "  # How common\n  # each is\n  prior:\n    fair: 1  # Wants half\n  w: {value: 1, about: A weight}\n"
    )
    write(f"game: cah\nparams:\n{params}decide: {{judge: {{rules: [{{id: a, score: w * prior.fair}}]}}}}")
    run("new", "cah", "child", "--extends", "mine.yaml")
    lines = [" ".join(line.split()) for line in Path("child.yaml").read_text(encoding="utf-8").splitlines()]
    start = lines.index("params:") + 1
    assert lines[start : start + 4] == [
        "## How common each is",
        "# prior:",
        "# fair: 1 # Wants half",
        "# w: 1 # A weight",
    ]
