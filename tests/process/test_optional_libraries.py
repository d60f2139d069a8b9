import shlex
import sys

import pytest

import command
from ruleplay.core.errors import UserError
from ruleplay.process.optional_libraries import require_extra


@pytest.mark.parametrize(
    ("installer", "expected"),
    [
        ("pip", ["/my tools/python", "-m", "pip", "install"]),
        ("uv", ["uv", "pip", "install", "--python", "/my tools/python"]),
        ("pipx", ["pipx", "inject", "ruleplay"]),
    ],
)
def test_the_hint_fits_the_installer(monkeypatch, tmp_path, installer, expected):
    (prefix := tmp_path / "ruleplay").mkdir()
    if installer == "pipx":
        (prefix / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(prefix))
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    monkeypatch.setattr("ruleplay.process.optional_libraries.find_spec", lambda name: name == installer)
    with pytest.raises(UserError, match="an advisor needs ruleplay's `advisor` extra") as raised:
        require_extra("httpx2", "advisor", "an advisor")
    *words, library = shlex.split(str(raised.value).partition("run: ")[2])
    assert (words, library.partition(">=")[0]) == (expected, "httpx2")


def test_a_game_its_report_and_the_arena_need_no_extra(tmp_path):
    absent = ["scipy", "matplotlib", "optuna", "distributed", "httpx2"]
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({absent}))")
    for line in (
        "play nomic scribe templater --log a.jsonl",
        "report a.jsonl",
        "arena nomic --episodes 3 --workers 1",
    ):
        done = command.ruleplay(*line.split(), cwd=tmp_path, PYTHONPATH=str(tmp_path))
        assert done.returncode == 0, done.stderr
