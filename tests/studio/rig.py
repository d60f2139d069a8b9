"""A real studio, and a user's hands on its page."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

PATIENCE_MS = 40_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def running(folder, *arguments, **environment):
    """Afterwards, `said` holds the rest of what it printed. It must have complained of nothing."""
    command = [sys.executable, "-m", "ruleplay", "studio", *map(str, arguments), "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, cwd=folder, env=os.environ | environment, encoding="utf-8", **pipes)
    studio = SimpleNamespace(address=process.stdout.readline().strip(), folder=folder)
    try:
        yield studio
    finally:
        process.send_signal(signal.SIGINT)
        studio.said, complaints = process.communicate(timeout=30)
    assert (process.returncode, complaints) == (0, ""), f"{process.returncode}: {complaints}"


@contextmanager
def visiting(browser, address, **options):
    """The page must ask no other host for anything, and run into no error."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}, **options), []
    own = (address.partition("?")[0], "data:")
    page.set_default_timeout(PATIENCE_MS)
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    page.on("console", lambda message: message.type != "error" or faults.append(message.text))
    for kind in ("dialog", "pageerror"):
        page.on(kind, lambda event: faults.append(event))
    page.goto(address)
    try:
        yield User(page)
    finally:
        page.close()
    assert not faults, faults


class User:
    def __init__(self, page):
        self.page = page
        self.editor = page.get_by_role("textbox", name="Your pack")
        self.step = page.locator(".step")
        self.problems = page.get_by_role("list", name="Problems")
        self.move = self.shown(".verdict h2")

    def shown(self, selector, **filters):
        return self.page.locator(f"{selector} >> visible=true", **filters)

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def field(self, name):
        return self.shown(".panel").get_by_label(name, exact=True).locator("visible=true")

    def wait_until_loaded(self):
        expect(self.problems).to_contain_text("No errors")

    def append(self, text):
        self.editor.focus()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.insert_text(text)

    def save(self):
        self.page.keyboard.press("Control+s")
        expect(self.page.locator(".saving")).to_have_text("Saved")

    def open_decision(self, kind):
        self.tab("Watch").locator("a.move", has_text=kind).first.click()
        expect(self.move).to_be_visible()
