import re
from pathlib import Path

import pytest

from ruleplay import load_pack, play_game
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.loading.files import shipped_packs
from ruleplay.offline.playing import line_up
from workbench.short_listings import check_new_packs_are_short_and_work, uncommented


@pytest.mark.parametrize("game", game_names())
def test_a_new_pack_is_short_and_passes_check_and_test_and_so_do_its_commented_lines(run, game):
    check_new_packs_are_short_and_work(run, game)


def test_it_is_named_after_its_game(run):
    run("new", "cah")
    assert run("check", "my-cah.yaml").out == "my-cah.yaml: ok\n"


@pytest.mark.parametrize("game", game_names())
def test_it_is_short_and_sound_over_any_shipped_pack(run, write, game):
    for base in shipped_packs(game):
        run("new", game, base.name, "--extends", base.stem)
        assert len(Path(base.name).read_text(encoding="utf-8").splitlines()) <= 40
        assert run("check", write(uncommented(base.name))).code == run("test", base.name).code == 0


@pytest.mark.parametrize("game", game_names())
def test_it_names_the_command_that_lists_what_it_inherits_and_plays_the_same(run, game):
    base = load_pack(get_game(game).published)
    run("new", game, "mine", "--extends", base.name)
    command = re.search(r"`ruleplay (facts \w+ --pack .*?)`", Path("mine.yaml").read_text(encoding="utf-8"))
    listed = run(*command[1].split()).out.split()
    ids = [rule.id for stage in base.decisions.values() for rule in stage.rulebook.rules]
    assert [name for name in (*base.params, *ids) if name not in listed] == []
    assert run("test", "mine.yaml").out == "mine.yaml: 1 of 1 examples pass\n"
    assert play_game(line_up([load_pack("mine.yaml")]), 1) == play_game(line_up([base]), 1)


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("name", ["", "champion"])
def test_a_pack_named_after_its_game_or_its_base_owns_no_shipped_file(write, game, name):
    path = write(f"extends: {game}/champion", f"{name or game}.yaml")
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
def test_a_blank_pack_inherits_nothing(run, game):
    assert run("new", game, "blank", "--blank").code == 0
    assert len(load_pack("blank.yaml").source.files) == 1
    assert run("new", game, "other", "--blank", "--extends", "champion").code == 2


def test_it_keeps_each_explanation_of_a_param(run, write):
    params = (
        "  # How common\n  # each is\n  prior:\n    fair: 1  # Wants half\n  w: {value: 1, about: A weight}\n"
    )
    write(f"game: cah\nparams:\n{params}decide: {{judge: {{rules: [{{id: a, score: w * prior.fair}}]}}}}")
    run("new", "cah", "child", "--extends", "mine.yaml")
    lines = [" ".join(line.split()) for line in Path("child.yaml").read_text(encoding="utf-8").splitlines()]
    start = lines.index("params:") + 1
    assert lines[start : start + 2] == ["# w: 1 # A weight", ""]
    shown = run("facts", "cah", "--pack", "child.yaml", "prior").out
    assert "How common each is" in shown and "Wants half" in shown
