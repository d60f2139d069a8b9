"""Installs the example into a folder that only one child process sees, and tests it there."""

import ast
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/goofspiel"
SOURCES = sorted((EXAMPLE / "ruleplay_goofspiel").glob("*.py"))


def test_once_installed_it_passes_its_own_tests_and_every_command_works(tmp_path):
    (wheel,) = WheelBuilder(str(EXAMPLE)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(site := tmp_path / "site")
    tests = [EXAMPLE / "tests", Path(__file__).with_name("once_installed.py")]
    paths = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": paths, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_it_imports_only_the_public_module():
    nodes = [node for path in SOURCES for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert {name for name in modules if name.split(".")[0] == "ruleplay"} == {"ruleplay.kit"}


def test_the_page_quotes_the_example_as_it_is():
    page = (ROOT / "docs/reference/adding-a-game.md").read_text(encoding="utf-8")
    files = [*SOURCES, *EXAMPLE.glob("*.toml"), *EXAMPLE.glob("tests/*.py"), *EXAMPLE.rglob("*.yaml")]
    example = " ".join(" ".join(path.read_text(encoding="utf-8") for path in files).split())
    quotes = re.findall(r"(?ms)^```(?:py|toml|yaml)\n(.*?)^```", page)
    assert quotes
    for quote in quotes:
        for piece in re.split(r"(?m)^ *\.\.\.$", quote):
            assert " ".join(piece.split()) in example
