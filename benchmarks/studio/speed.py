"""Times the studio in a browser, from the last keystroke to the answer on the page.

Keys are typed 60 ms apart, so the answers to earlier keys are still being worked out.
"""

from statistics import median

from browser import press, studio_page
from playwright.sync_api import Page

from ruleplay.core.contract.plugins import get_game

TRIES, KEY_GAP_MS = 10, 60
# A decision, and the field of its situation that is typed in.
GAMES = {"cah": ("submit", "black"), "nomic": ("vote", "proposal"), "rumor": ("ballot", "says")}
RULE = """decide:
  {decision}:
    rules:
      - id: mine
        forbid: true
        because: Mine
        when: chance("mine", {candidate}) < 0.5"""
WATCH = """([selector, words]) => {
  window.waited = new Promise((done, fail) => {
    setTimeout(() => fail(`${words} never showed in ${selector}`), 10_000)
    let pressed
    addEventListener("keydown", () => pressed = performance.now(), true)
    new MutationObserver((_, observer) => {
      if (![...document.querySelectorAll(selector)].some(each => each.textContent.includes(words))) return
      observer.disconnect()
      requestAnimationFrame(() => done((performance.now() - pressed) / 1000))
    }).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true})
  })
}"""


def seconds(page: Page, keys: str, selector: str, words: str) -> float:
    page.evaluate(WATCH, [selector, words])
    page.keyboard.type(keys, delay=KEY_GAP_MS)
    waited = float(page.evaluate("waited"))
    page.wait_for_timeout(500)
    return waited


def erase(page: Page, keys: str) -> None:
    for _ in keys:
        page.keyboard.press("Backspace")
    page.wait_for_timeout(500)


def measured(page: Page, game: str) -> dict[str, list[float]]:
    decision, field = GAMES[game]
    found: dict[str, list[float]] = {"error": [], "flips": [], "what if": []}
    # The game with the most decisions of the first few, as it takes longest to make them again.
    lengths = {}
    for seed in [*range(1, 6), None]:
        page.get_by_label("Seed").fill(str(seed or max(lengths, key=lambda each: lengths[each])))
        press(page, "Play this seed")
        page.wait_for_timeout(2000)
        lengths[seed or 0] = page.locator("a.move").count()
    page.locator("a.move", has_text=decision).last.click()
    press(page, "Ask what if")
    if game == "rumor":
        page.locator(".situation .item .fold").last.click()
    page.get_by_label(field, exact=True).last.click()
    page.keyboard.press("Control+End")
    for n in range(TRIES):
        found["what if"].append(seconds(page, f" Zed{n}x", ".steady h2, .heard", f"Zed{n}x"))

    page.get_by_role("tab", name="Changes").click()
    page.get_by_role("textbox", name="Your pack").focus()
    page.keyboard.press("Control+End")
    candidate = get_game(game).decisions[decision].candidate
    page.keyboard.insert_text(RULE.format(decision=decision, candidate=candidate))
    for n in range(TRIES):
        found["error"].append(seconds(page, keys := f" + oops{n}x", ".problems", f"oops{n}x"))
        erase(page, keys)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("End")
    for n in range(TRIES):
        found["flips"].append(seconds(page, keys := f" take{n}x", ".flip", f"take{n}x"))
        erase(page, keys)
    return found


def main() -> None:
    for game in GAMES:
        with studio_page({"mine.yaml": f"extends: {game}/champion\n"}) as page:
            figures = measured(page, game).items()
        print(f"{game:6}", *(f"{name} {median(s):.2f} s, worst {max(s):.2f}  " for name, s in figures))


if __name__ == "__main__":
    main()
