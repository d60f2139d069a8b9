import gc
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from ruleplay.cli import main
from ruleplay.process.garbage_collector import collect_seldom

collect_seldom()
# Or each process that imports numpy spends a tenth of a second on threads that spin with nothing to do.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """Keeps the tests' parsers out of the user's cache. The workers of one run share theirs."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        yield


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty working folder."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="mine.yaml"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write


@pytest.fixture
def run(write, monkeypatch, capsys):
    """Runs the command in this process, which saves its start-up time."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ruleplay", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    thresholds = gc.get_threshold()
    yield run
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
