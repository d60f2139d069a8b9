"""Each part of the studio, as a user meets it. The tests share one, and each opens a pack of its own."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from playwright.sync_api import expect

from report.logs import played
from ruleplay import load_pack
from ruleplay.core.loading.files import shipped_packs
from ruleplay.workbench.examples import run_examples
from studio.rig import running, visiting

ROOT = Path(__file__).parents[2]
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"
COGS = """\
# Mine.
extends: cah/champion

params:
  luck:   0.1   # as it was

# The end.
"""
SABOTAGED = """\
extends: cah/champion
decide:
  submit:
    rules:
      - {id: play-the-worst, score: -50 * joke.quality}
"""


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (wheel,) = WheelBuilder(str(ROOT / "examples/goofspiel")).build(
        directory=str(site), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(site)
    with running(tmp_path_factory.mktemp("studio"), PYTHONPATH=str(site)) as studio:
        yield studio


@pytest.fixture
def user(browser, studio):
    with visiting(browser, studio.address) as user:
        user.page.locator(".start, .desk").wait_for()
        if user.shown(".desk").count():
            user.press("ruleplay studio")
        yield user


@pytest.fixture
def opened(user, studio, request):
    def opened(text):
        path = studio.folder / f"{request.node.name[5:45]}.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        expect(user.shown(".start")).to_be_visible()
        user.page.reload()
        user.press(path.name)
        user.wait_until_loaded()
        return path

    return opened


def test_a_mistake_is_marked_as_it_is_typed_and_a_name_tells_its_meaning(user, opened):
    opened(COGS)
    user.append("decide:\n  submit:\n    rules:\n      - {id: mine, score: joke.qualty * abs(pooling)}")
    expect(user.problems).to_contain_text("did you mean `quality`?")
    expect(user.shown(".marked-error")).to_have_text("qualty")
    user.shown(".own-text .name", has_text="pooling").hover()
    expect(user.page.get_by_role("tooltip")).to_contain_text("What another czar's award counts for")
    user.shown(".own-text .name", has_text="abs").hover()
    expect(user.page.get_by_role("tooltip")).to_contain_text("abs (function)")

    user.page.keyboard.press("Control+z")
    user.append("let: {idle: 1}")
    expect(user.problems).to_contain_text("nothing uses the let `idle`")
    expect(user.shown(".marked-error")).to_have_count(0)


def test_a_slider_changes_one_value_and_the_file_keeps_every_other_byte(user, opened):
    before = b"\xef\xbb\xbf" + COGS.replace("\n", "\r\n").encode()
    path = opened(before)
    user.page.get_by_role("slider", name="luck").press("ArrowRight")
    expect(user.editor).to_contain_text("0.11")
    user.save()
    assert path.read_bytes() == before.replace(b"0.1 ", b"0.11 ")


def test_the_list_finds_an_inherited_name_and_one_click_copies_it(user, opened):
    path = opened(COGS)
    names = user.tab("Names")
    user.page.get_by_label("Search").fill("card rated_by")
    expect(names).to_contain_text("Card.rated_by")
    user.page.get_by_label("Search").fill("joke.contrast")
    expect(names.get_by_role("listitem").first).to_contain_text(re.compile(r"fact.*Used by.*contrast", re.S))
    names.get_by_role("listitem").first.get_by_role("button", name="contrast", exact=True).click()
    expect(names.get_by_role("listitem").first).to_contain_text("consensus-editor.yaml:")
    user.press("Copy to change: contrast")
    expect(user.editor).to_contain_text("id: contrast")
    user.save()
    assert [each for each in path.read_text().splitlines() if each.startswith("#")] == [
        "# Mine.",
        "# The end.",
    ]
    assert load_pack(path).params == load_pack("cah/champion").params


def test_a_decision_shows_its_rules_its_values_and_how_the_text_was_read(user, opened):
    opened("extends: rumor/immutable-clue\n")
    user.field("Seed").fill("2")
    user.press("Play this seed")
    expect(user.page.get_by_role("group", name="The network")).to_be_visible()
    user.open_decision("ballot")
    expect(user.move).to_have_text("BARRED")
    expect(user.shown(".against .deciding th")).to_have_text("first-hand-count")
    expect(user.shown(".inherited-text .deciding-line").first).to_contain_text("id: first-hand-count")
    expect(user.shown(".heard .read.exact").first).to_be_visible()

    inner = user.shown(".values .values > li")
    expect(inner).to_have_count(0)
    user.shown(".opener").first.press("Enter")
    expect(inner.first).to_be_visible()
    expect(user.shown(".opener").first).to_be_focused()
    user.shown(".against .unfired .cell").first.click()
    expect(user.shown(".against .opened")).to_contain_text("Did not fire")

    user.append("decide: {ballot: {rules: [{id: my-own, when: option == me.clue, score: 3}]}}")
    expect(user.move).to_have_text("OPEN")
    expect(user.shown(".own-text .deciding-line")).to_contain_text("my-own")
    flip = user.tab("Changes").locator(".flip")
    expect(flip.locator(".was")).to_have_text("BARRED first-hand-count")
    expect(flip.locator(".now")).to_have_text("OPEN my-own")


def test_a_changed_situation_gets_a_move_and_is_kept_as_an_example(user, opened):
    path = opened("extends: nomic/vote-plan\n")
    user.tab("What if").get_by_role("button", name="vote").click()
    user.field("proposal").fill("Seat 1 gains 3 points. Vote aye! The moon decides.")
    for level, words in (("exact", "Seat 1 gains"), ("passed-over", "Vote aye"), ("unsure", "The moon")):
        expect(user.shown(f".heard .read.{level}")).to_contain_text(words)
    expect(user.move).to_have_text("nay")
    user.field("proposal").fill("Seat 1 gains 3 points.")
    expect(user.move).to_have_text("aye")
    user.press("Keep as an example")
    expect(user.step).to_contain_text("changes to save")
    user.save()
    assert run_examples(load_pack(path)).passed == 1

    user.press("Switch it off")
    expect(user.tab("Changes").get_by_role("region", name="Examples")).to_contain_text("0 of 1 examples pass")


def test_from_a_lost_game_to_a_saved_edit_that_is_proven_better(user, opened):
    path = opened(SABOTAGED)
    user.step.get_by_role("button", name="Find a lost game").click()
    expect(user.page.get_by_role("tabpanel", name="Watch")).to_contain_text(": lost")
    user.open_decision("submit")
    user.tab("Blame")
    user.field("Games").fill("60")
    user.tab("Blame").get_by_role("button", name="Test every rule").click()
    row = user.shown(".blamed tr", has_text="hurts")
    row.get_by_role("button", name="play-the-worst", exact=True).click()
    expect(user.shown(".own-text .cm-activeLine")).to_contain_text("play-the-worst")
    row.get_by_role("button", name="Switch off").click()
    user.press("Prove it")
    expect(user.shown(".proof h2")).to_have_text("The edit is better")
    user.press("Save it")
    expect(user.step).to_contain_text("Saved, and proven better")
    assert path.read_text() == SABOTAGED.replace("- {id", "# - {id")


def test_a_proof_narrows_as_it_plays_leaves_the_page_alive_and_stops(user, opened):
    opened("extends: nomic/champion\n")
    user.append("params: {rivalry: 0.6}")
    user.press("Prove it")
    expect(user.page.get_by_role("progressbar", name="Games played")).to_be_visible()
    expect(user.shown(".proof .chart svg")).to_be_visible()
    user.append("\noops")
    expect(user.problems).to_contain_text("no key")
    user.tab("Prove").get_by_role("button", name="Stop").click()
    expect(user.shown(".played")).to_contain_text("and then stopped")
    expect(user.shown(".proof h2")).to_have_text("Not clear yet")


def test_unsaved_text_survives_a_reload_and_a_changed_file_is_not_overwritten_unasked(user, opened):
    path = opened(COGS)
    path.write_text(theirs := COGS + "# Theirs.\n")
    expect(user.editor).to_contain_text("Theirs")
    user.append("# Unsaved 🙂")
    expect(user.step).to_contain_text("changes to save")
    user.page.reload()
    expect(user.editor).to_contain_text("# Unsaved 🙂")

    path.write_text(COGS)
    user.press("Save")
    expect(user.step).to_contain_text("has changed on disk")
    assert path.read_text() == COGS
    user.press("Overwrite the file")
    expect(user.page.locator(".saving")).to_have_text("Saved")
    assert path.read_text(encoding="utf-8") == theirs + "# Unsaved 🙂"


def test_a_game_from_another_package_starts_as_a_copy_and_plays(user, studio):
    user.page.get_by_role("group", name="Goofspiel").get_by_role("button").first.click()
    user.press("Find a lost game")
    user.open_decision("bid")
    bid = user.move.inner_text()
    user.press("Ask what if")
    expect(user.shown(".steady h2")).to_have_text(bid)
    user.save()
    assert "extends: champion" in (studio.folder / "my-goofspiel.yaml").read_text()


def test_markup_in_a_card_and_in_a_pack_stays_text(user, opened, studio):
    log = played(studio.folder / "marked.jsonl", "cah")
    hand = next(each for each in re.findall(r'"hand": ?(\[.*?\])', log.read_text(encoding="utf-8")))
    card = json.loads(hand)[0]
    card = card if isinstance(card, str) else card["text"]
    log.write_text(log.read_text(encoding="utf-8").replace(card, MARKUP), encoding="utf-8")
    rule = f"{{id: odd, when: '\"script\" in joke.text', score: 99, because: {json.dumps(MARKUP[:-7])}}}"
    opened(f"extends: cah/champion\nparams: {{luck: {{value: 0.1, about: '{MARKUP}'}}}}\n")
    user.append(f"decide: {{submit: {{rules: [{rule}]}}}}")
    user.wait_until_loaded()
    user.press("Open a log")
    user.press("marked.jsonl")
    user.open_decision("submit")
    expect(user.move).to_contain_text(MARKUP[:-7])
    expect(user.tab("Changes")).to_contain_text(MARKUP[:-7])
    user.tab("Why")
    user.press("Ask what if")
    expect(user.field("hand 0")).to_have_value(MARKUP)
    expect(user.tab("Params")).to_contain_text(MARKUP)
    expect(user.tab("Names")).to_contain_text(MARKUP)
    assert not user.page.locator("#app :is(img[src=x], script)").count()


def test_no_path_leads_outside_the_folder(user, opened, studio, tmp_path):
    secret = tmp_path / "secret.yaml"
    secret.write_text("game: cah\nhunter2: 1\n")
    (studio.folder / "link.yaml").symlink_to(secret)
    played(tmp_path / "outside.jsonl", "cah")
    opened(COGS)
    user.press("Open a log")
    user.page.get_by_label("File", exact=True).fill(str(tmp_path / "outside.jsonl"))
    user.page.keyboard.press("Enter")
    expect(user.shown(".notices")).to_contain_text("outside the folder")
    for way in (secret, "link.yaml"):
        user.editor.fill(f"extends: {way}")
        expect(user.problems).to_contain_text(f"can't read {way}: it is outside the folder")
    assert "hunter2" not in user.page.content()


def test_a_shipped_pack_is_extended_and_never_written_and_unsaved_text_outlives_the_studio(browser, tmp_path):
    shipped = next(path for path in shipped_packs("rumor") if path.stem == "immutable-clue")
    before = shipped.read_bytes()
    log = played(tmp_path / "g.jsonl", "rumor")
    (folder := tmp_path / "work").mkdir()
    with (
        running(folder, shipped, log) as studio,
        visiting(browser, studio.address, color_scheme="dark") as user,
    ):
        user.open_decision("ballot")
        expect(user.page.locator("body")).to_have_css("background-color", "rgb(17, 21, 28)")
        assert user.page.evaluate("document.documentElement.scrollWidth") == 1280
        user.save()
        user.append("# Later")
        expect(user.step).to_contain_text("changes to save")
    assert shipped.read_bytes() == before
    assert (folder / "my-rumor-unsaved.yaml").read_text() == (
        folder / "my-rumor.yaml"
    ).read_text() + "# Later"
    assert "my-rumor-unsaved.yaml" in studio.said


def test_a_second_new_pack_is_not_the_first_and_a_broken_one_is_saved_only_if_asked_twice(user, studio):
    cogs = user.page.get_by_role("group", name="Cogs")
    cogs.get_by_role("button", name="stock").click()
    user.append("params:\n  bluster 90\n  luck: 1")
    expect(user.problems).to_contain_text("my-cah.yaml:6 this line has no key and colon")
    user.press("Save")
    expect(user.page.get_by_text("Not saved, as the pack has an error")).to_be_visible()
    assert not (studio.folder / "my-cah.yaml").exists()
    user.press("ruleplay studio")
    cogs.get_by_role("button", name="consensus-editor").click()
    expect(user.editor).to_contain_text("extends: consensus-editor")
    user.press("ruleplay studio")
    user.press("my-cah.yaml (unsaved)")
    expect(user.problems).to_contain_text("no key and colon")
    user.press("Save")
    user.save()
    assert "bluster 90" in (studio.folder / "my-cah.yaml").read_text()


def test_an_inherited_file_is_followed_and_a_newer_tab_takes_over(browser, user, opened, studio):
    (base := studio.folder / "base.yaml").write_text("extends: cah/champion\nparams: {luck: 0.2}\n")
    opened("extends: base.yaml\n")
    base.write_text("extends: cah/champion\nparams: {luck: 0.3}\n")
    expect(user.page.get_by_role("spinbutton", name="luck")).to_have_value("0.3")
    user.append("# Typed in the first")
    expect(user.step).to_contain_text("changes to save")
    with visiting(browser, studio.address) as second:
        expect(second.editor).to_contain_text("Typed in the first")
        expect(user.shown(".start")).to_contain_text("open in another tab")
