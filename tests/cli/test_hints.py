"""A command that is printed for the user runs as it stands."""

import re
import shlex

import pytest

NAME = "-Jo's game"


@pytest.fixture
def follow(run):
    def follow(result):
        (command,) = re.findall(r"(?:(?<=: )|(?<=`))ruleplay ([^`\n]+)", result.out + result.err)
        followed = run(*shlex.split(command.replace("PACK", "stock")))
        assert followed.code == 0, followed.err
        return followed.out

    return follow


def test_after_new(run, follow):
    assert follow(run("new", "--extends", "stock", "cah", f"./{NAME}")).endswith(f"{NAME}.yaml: ok\n")


def test_after_play_and_an_import_of_its_log(run, follow):
    assert "submit" in follow(run("play", "cah", "stock", "stock", f"--log={NAME}"))
    assert "0 of " in follow(run("import", f"./{NAME}", "--out", "other"))


def test_after_a_name_that_is_no_fact(run, write, follow):
    pack = write("extends: cah/stock\ndecide: {submit: {rules: [{id: r, score: zzzz}]}}")
    assert "DECISION submit" in follow(run("check", pack))
