"""A studio in an empty folder, and a browser on it."""

import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright


@contextmanager
def studio_page(files: Mapping[str, str], height: int = 800) -> Iterator[Page]:
    """The first of the files is the pack."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-m", "ruleplay", "studio", next(iter(files)), "--no-open"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as studio:
            try:
                assert studio.stdout
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport={"width": 1280, "height": height})
                page.goto(studio.stdout.readline())
                page.locator(".param").first.wait_for(timeout=60_000)
                yield page
            finally:
                studio.send_signal(signal.SIGINT)
                studio.communicate()


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()
