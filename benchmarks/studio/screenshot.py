"""Makes the README's picture of the studio, docs/studio.png."""

from pathlib import Path

from browser import press, studio_page

PACK = """\
# The published Rumor strategy, with a rule of my own.
extends: rumor/immutable-clue
"""
EDIT = """
decide:
  ballot:
    rules:
      - id: trust-my-own-clue
        when: option == me.clue
        score: 3
        because: My own clue is worth three more
"""

with studio_page({"mine.yaml": PACK}, height=860) as page:
    page.get_by_label("Seed").fill("2")
    press(page, "Play this seed")
    page.locator("a.move", has_text="ballot").click()
    page.locator(".inherited-text .deciding-line").first.wait_for()
    page.get_by_role("textbox", name="Your pack").focus()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(EDIT)
    page.locator(".own-text .deciding-line").first.wait_for()
    page.get_by_text("It changes 1 decision").wait_for()
    page.mouse.move(0, 0)
    page.screenshot(path=Path(__file__).parents[2] / "docs/studio.png")
