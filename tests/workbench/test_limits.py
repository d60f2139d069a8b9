import json
import re
from pathlib import Path

import pytest

from ruleplay import PackError, load_pack
from workbench.hostile import GAME, HOSTILE


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_pack_is_refused_with_its_file_named(run, write, name):
    files, refusal = HOSTILE[name]
    for file, text in files.items():
        write(text, file)
    result = run("check", "evil.yaml")
    assert result.code == 2
    assert re.match(r"(evil\d*|other)\.(yaml|lark)(:\d+)?: error: ", result.err)
    assert refusal in result.err
    assert len(result.err) < 100_000
    assert sorted(path.name for path in Path().iterdir()) == sorted(files)


@pytest.mark.parametrize("name", ["alias bomb", "oversized", "grammar import", "grammar optionals"])
def test_a_pack_out_of_a_log_meets_the_same_limits(run, write, name):
    run("play", "rumor", "gossip", "--log", "log.jsonl")
    files, refusal = HOSTILE[name]
    records = [json.loads(line) for line in Path("log.jsonl").read_text(encoding="utf-8").splitlines()]
    source = next(record for record in records if record["type"] == "pack")["source"]
    for key, suffix in (("files", ".yaml"), ("grammars", ".lark")):
        source[key] = [{"name": file, "text": text} for file, text in files.items() if file.endswith(suffix)]
    result = run("replay", write("".join(json.dumps(record) + "\n" for record in records), "log.jsonl"))
    assert result.code == 2
    assert "evil." in result.err and refusal in result.err


def test_a_link_does_not_lead_a_grammar_out_of_the_folder(write):
    Path(write(GAME + "grammar: my.lark", "pack/evil.yaml")).with_name("my.lark").symlink_to(
        "../outside.lark"
    )
    write("private", "outside.lark")
    with pytest.raises(PackError, match="own folder"):
        load_pack("pack/evil.yaml")


def test_a_pack_cannot_drive_the_terminal(run, write):
    result = run("check", write(GAME + '"\\e[2J[bold]": 1'))
    assert "\\x1b[2J[bold]" in result.err and "\x1b" not in result.err


def test_values_are_counted_over_all_the_files_of_a_pack(run, write, monkeypatch):
    monkeypatch.setattr("ruleplay.core.loading.yaml_reader.MAX_VALUES_IN_ALL", 12)
    write("game: cah\nparams: {a: 1, b: 2}", "base.yaml")
    error = run("check", write("extends: base.yaml\nparams: {a: 2}")).err
    assert error.startswith("base.yaml:2") and "at most 12 values" in error
