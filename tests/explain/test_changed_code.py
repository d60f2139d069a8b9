"""What `why` and `report` say of earlier logs, under a copy of ruleplay with one thing changed."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ruleplay
from command import records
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
EXPLANATIONS = """
import dataclasses, json, pathlib, re, sys
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.explain.logged import Logged
from ruleplay.report.page import report_page

for log in map(pathlib.Path, sys.argv[1:]):
    logged = [Logged(entry) for entry in LogFile(log).entries(only_seat=0)]
    page = report_page(log)
    print(json.dumps({
        "why": [dataclasses.asdict(each.explanation()) for each in logged],
        "all": dataclasses.asdict(logged[-1].explanation(everything=True)),
        "report": re.findall(r'(?s)<details class="decision".*?--all</code>|<section id="rules">.*', page),
    }))
"""


def explanations(root, *logs):
    code = f"import sys; sys.path.insert(0, {str(root / 'engine')!r})\n{EXPLANATIONS}"
    return records(subprocess.check_output([sys.executable, "-c", code, *logs], encoding="utf-8"))


@pytest.mark.parametrize("change", CHANGES)
def test_an_earlier_log_is_explained_as_before(tmp_path, change):
    game, files, old, new = CHANGES[change]
    for folder in ("engine", "grammars", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    edits = 0
    for path in tmp_path.glob(files):
        text, count = re.subn(old, new, path.read_text(encoding="utf-8"))
        path.write_text(text, encoding="utf-8")
        edits += count
    assert edits

    log, released = played(tmp_path / "log", game), FORMAT_1 / f"{game}-champion.jsonl"
    (before,), (after, bare) = explanations(ROOT, log), explanations(tmp_path, log, released)
    assert (after["why"], after["report"]) == (before["why"], before["report"])
    assert not before["all"]["worked_out_again"]
    assert after["all"]["worked_out_again"] or after["all"] == before["why"][-1]

    logged = [json.loads(line) for line in released.read_bytes().splitlines() if b'"type":"decision"' in line]
    for why, html, record in zip(bare["why"], bare["report"][:-1], logged, strict=True):
        assert (why["choice"], why["rule"]) == (record["choice"], record["rule"])
        assert why["worked_out_again"] or not (why["candidates"] or why["saw"] or why["because"])
        assert "worked out again" in html or "Candidates" not in html
