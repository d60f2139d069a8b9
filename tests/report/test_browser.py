import pytest

from report.logs import FRAMES, arena_log, heard, played
from ruleplay.explain.logged import explain_logged
from ruleplay.report.page import report_page

PICTURES = {"nomic": "The score race", "rumor": "The network", "cah": "Jokes by score"}
# Whatever is hidden past the edge of a table, a card or the screen.
CLIPPED = """() => {
  const wide = [...document.querySelectorAll('html, .rows, .tall, .card, th, td')]
    .filter(each => each.scrollWidth > each.clientWidth + 1 && each.clientWidth)
  const names = [...document.querySelectorAll('tbody td:first-child')].filter(each => {
    const box = each.getBoundingClientRect()
    return each.textContent && (box.left < 0 || box.right > innerWidth || box.width < 8)
  })
  return [...wide, ...names].map(each => each.outerHTML.slice(0, 200))
}"""
# The contrast of each kind of ink on a card, as WCAG defines it.
CONTRASTS = """names => {
  const light = name => {
    document.body.style.color = `var(--${name})`
    const parts = getComputedStyle(document.body).color.match(/\\d+/g)
    const [r, g, b] = parts.map(v => ((v / 255 + .055) / 1.055) ** 2.4)
    return .2126 * r + .7152 * g + .0722 * b + .05
  }
  return names.map(name => light(name) / light('card'))
}"""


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
    assert events == [page.url.partition("#")[0]]
    page.close()


@pytest.mark.parametrize("game", PICTURES)
def test_a_decision_opens_on_a_click_and_the_page_fits_any_screen(opened, tmp_path, game):
    log = played(tmp_path / "game.jsonl", game)
    page = opened(log)
    assert page.get_by_role("group", name=PICTURES[game]).locator("svg").bounding_box()["width"] > 300
    decision = page.locator(".decision").first
    why = explain_logged(
        log, int(decision.locator(".explanation").get_attribute("id").removeprefix("decision-"))
    )
    chosen = decision.locator(".chosen")
    assert not chosen.is_visible()
    decision.locator("summary").first.click()
    assert why.choice in chosen.inner_text()
    assert all(rule.id in chosen.inner_text() for rule in why.candidates[0].rules)

    assert_nothing_is_clipped(page)


def assert_nothing_is_clipped(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for width in (1280, 1010, 640, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(CLIPPED) == [], width


def test_many_games_fit_a_phone_and_links_land_on_an_opened_decision(opened, tmp_path):
    page = opened(arena_log(tmp_path / "many.jsonl", "vote-plan", 7))
    page.set_viewport_size({"width": 360, "height": 640})
    for link in (
        "#losses td a[href^='#decision']",
        "#episodes td a[href^='#decision']",
        ".episode[open] .panels td a[href]",
    ):
        target = page.locator(page.locator(link).first.get_attribute("href"))
        page.locator(link).first.click()
        assert target.locator(".chosen").first.is_visible()
        line, nav = target.locator("xpath=../summary").bounding_box(), page.locator("nav").bounding_box()
        assert nav["y"] + nav["height"] <= line["y"] < 400
    assert_nothing_is_clipped(page)

    page.emulate_media(color_scheme="dark")
    inks = ["ink", "muted", "blue", "orange", "green", "purple", "chart-orange"]
    assert min(page.evaluate(CONTRASTS, inks)) > 4.5
    assert all(1 < each < 3 for each in page.evaluate(CONTRASTS, ["axis", "grid", "line"]))


@pytest.mark.parametrize("game", FRAMES)
def test_a_players_text_stays_text(opened, tmp_path, game):
    page = opened(heard(tmp_path / "<b>.jsonl", game, FRAMES[game]))
    shown = page.locator("body").inner_text()
    assert '<script>alert(1)</script><img src="x.png"> $\\zap{$ [red]a[/red]' in shown
    assert "\x1b" not in shown
    assert (page.locator("script, img").count(), page.locator("svg").count()) == (0, 1)
