import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from report.logs import FRAMES, heard, played
from ruleplay.explain.logged import explain_logged
from ruleplay.report.page import report_page

PICTURES = {"nomic": "The score race", "rumor": "The network", "cah": "Jokes by score"}


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser):
    """Opens a log's report. Afterwards the page must have asked for nothing, and have broken no policy."""
    page, events = browser.new_page(), []
    for kind in ("request", "console", "dialog", "pageerror"):
        page.on(kind, lambda event: events.append(getattr(event, "url", event)))

    def opened(log):
        log.with_suffix(".html").write_text(report_page(log), encoding="utf-8")
        page.goto(log.with_suffix(".html").as_uri())
        return page

    yield opened
    assert events == [page.url]
    page.close()


@pytest.mark.parametrize("game", PICTURES)
def test_a_decision_opens_on_a_click_and_the_page_fits_a_phone(opened, tmp_path, game):
    log = played(tmp_path / "game.jsonl", game)
    page = opened(log)
    assert page.get_by_role("img", name=PICTURES[game]).locator("svg").bounding_box()["width"] > 300
    decision = page.locator(".decision").first
    why = explain_logged(log, int(decision.get_attribute("id").removeprefix("decision-")))
    chosen = decision.locator(".chosen")
    assert not chosen.is_visible()
    decision.locator("summary").first.click()
    assert why.choice in chosen.inner_text()
    assert all(rule.id in chosen.inner_text() for rule in why.candidates[0].rules)

    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("game", FRAMES)
def test_a_players_text_stays_text(opened, tmp_path, game):
    page = opened(heard(tmp_path / "<b>.jsonl", game, FRAMES[game]))
    shown = page.locator("body").inner_text()
    assert '<script>alert(1)</script><img src="x.png"> $\\zap{$ [red]a[/red]' in shown
    assert "\x1b" not in shown
    assert (page.locator("script, img").count(), page.locator("svg").count()) == (0, 1)
