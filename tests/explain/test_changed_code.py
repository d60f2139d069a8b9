"""What `why` and `report` say of earlier logs, under a copy of ruleplay with one thing changed."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import ruleplay
from command import records
from explain.explanations import explanations
from report.logs import played

ROOT = Path(ruleplay.__file__).parents[2]
FORMAT_1 = Path(__file__).parent / "format1"
CHANGES = {
    "a grammar word": ("nomic", "grammars/nomic*.lark", r'"gain', '"gaim'),
    "a forecast constant": (
        "nomic",
        "engine/ruleplay/games/nomic/**/*.py",
        r"(?m)^(_DICE_SETS = )\d+",
        r"\g<1>108",
    ),
    "a lexicon entry": ("cah", "engine/ruleplay/games/cah/data/words.yaml", r"\bbooger\b", "bogle"),
    "a fact's name": ("rumor", "engine/ruleplay/games/rumor/**/*.py", r"\bopposite\b", "contrary"),
}


def explained_by(root, *logs):
    """In a new process, which imports the copy of ruleplay under `root`."""
    command = [sys.executable, Path(__file__).with_name("explanations.py"), *logs]
    environment = os.environ | {"PYTHONPATH": str(root / "engine")}
    return records(subprocess.check_output(command, env=environment, encoding="utf-8"))


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    """A game's log, and what the unchanged code says of it."""

    @cache
    def earlier(game):
        log = played(tmp_path_factory.mktemp(game) / "log", game)
        return log, json.loads(explanations(log))

    return earlier


@pytest.mark.parametrize("change", CHANGES)
def test_an_earlier_log_is_explained_as_before(tmp_path, earlier, change):
    game, files, old, new = CHANGES[change]
    for folder in ("engine", "grammars", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    edits = 0
    for path in tmp_path.glob(files):
        text, count = re.subn(old, new, path.read_text(encoding="utf-8"))
        # A file that is left alone keeps its bytecode.
        if count:
            path.write_text(text, encoding="utf-8")
        edits += count
    assert edits

    (log, before), released = earlier(game), FORMAT_1 / f"{game}-champion.jsonl"
    after, bare = explained_by(tmp_path, log, released)
    assert (after["why"], after["report"]) == (before["why"], before["report"])
    assert not before["all"]["worked_out_again"]
    assert after["all"]["worked_out_again"] or after["all"] == before["why"][-1]

    logged = [json.loads(line) for line in released.read_bytes().splitlines() if b'"type":"decision"' in line]
    for why, html, record in zip(bare["why"], bare["report"][:-1], logged, strict=True):
        assert (why["choice"], why["rule"]) == (record["choice"], record["rule"])
        assert why["worked_out_again"] or not (why["candidates"] or why["saw"] or why["because"])
        assert "worked out again" in html or "Candidates" not in html
