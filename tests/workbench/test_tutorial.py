"""Follows the docs as a reader would: runs each command, makes each edit, and compares what is printed."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def edit(diff):
    path, lines = Path("mine.yaml"), diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    path.write_text(text.replace(old, new), encoding="utf-8")


def follow(session, run):
    for step in re.split(r"(?m)^\$ ", session)[1:]:
        line, _, shown = step.partition("\n")
        command, _, target = line.partition(" >> ")
        program, *arguments = shlex.split(command)
        result = run(*arguments)
        assert program == "ruleplay"
        assert result.code == (2 if " error" in shown else 1 if " 0 of " in shown else 0), result.err
        if target:
            with Path(target).open("a", encoding="utf-8") as file:
                file.write(result.out)
        pattern = re.escape(shown).replace(re.escape("...\n"), "...").replace(re.escape("..."), "...")
        assert re.match(pattern.replace("...", ".*?"), result.out + result.err, re.S), (line, result)


@pytest.mark.parametrize("page", ["tutorial.md", "workbench.md"])
def test_the_page_can_be_followed(run, write, page):
    blocks = re.findall(r"(?ms)^```(\w+) ?(.*?)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"))
    assert sum(kind == "console" for kind, _, _ in blocks) > 3
    for kind, file, body in blocks:
        if kind == "console":
            follow(body, run)
        elif kind == "diff":
            edit(body)
        elif file:
            write(body, file)
