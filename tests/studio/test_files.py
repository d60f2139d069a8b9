"""What the studio does to files, and the answers of its jobs, with no page."""

import json
from pathlib import Path
from random import Random

import pytest

from report.logs import played
from ruleplay import UserError
from ruleplay.core.loading.files import shipped_packs
from ruleplay.studio.document import ChangedOnDiskError, Document
from ruleplay.studio.folder import Folder
from ruleplay.studio.jobs.changes import flips_in
from ruleplay.studio.jobs.decisions import InGame, Look, situation_of, tell
from ruleplay.studio.jobs.draft import Draft, Table
from ruleplay.studio.jobs.games import open_files, play, story
from ruleplay.workbench.editing import add_rule


def champion_of(game):
    return Draft(Folder.here([]), Path("mine.yaml"), f"extends: {game}/champion\n")


def test_saving_changes_only_the_line_that_was_edited(write):
    rng = Random(1)
    for _ in range(50):
        ends = rng.choice([["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"]])
        lines = [f"# {n} é{' ' * rng.randrange(2)}{rng.choice(ends)}" for n in range(rng.randint(2, 9))]
        before = (rng.choice(["", "\ufeff"]) + "".join(lines) + rng.choice(["", "last"])).encode()
        document = Document(Folder.here([]), Path(write(before)))
        document.save()
        assert document.path.read_bytes() == before
        document.text = document.text.replace("# 1 é", "# one")
        document.save()
        pairs = zip(before.splitlines(True), document.path.read_bytes().splitlines(True), strict=True)
        assert [new.strip() for old, new in pairs if old != new] == [b"# one"]


def test_a_new_pack_does_not_replace_a_file_that_has_taken_its_name(write):
    document = Document(Folder.here([]), Path("mine.yaml"), "mine")
    write("theirs")
    with pytest.raises(ChangedOnDiskError):
        document.save()
    document.save_copy()
    assert [Path(name).read_text() for name in ("mine.yaml", "mine-unsaved.yaml")] == ["theirs", "mine"]


def test_a_link_leads_no_write_to_a_shipped_pack_or_out_of_the_folder(write, tmp_path_factory):
    shipped, outside = shipped_packs("cah")[0], tmp_path_factory.mktemp("outside") / "theirs.yaml"
    for name, target, words in (
        ("a.yaml", shipped, "never changed"),
        ("b.yaml", outside, "outside the folder"),
    ):
        Path(name).symlink_to(target)
        with pytest.raises(UserError, match=words):
            Document(Folder.here([shipped]), Path(name), "mine").save(overwrite=True)
    assert not outside.exists()


@pytest.mark.parametrize("game", ["cah", "nomic", "rumor"])
def test_an_unchanged_pack_flips_nothing_and_an_unchanged_situation_gets_the_same_move(write, game):
    draft = champion_of(game)
    *_, opened = play(draft, Table(), 1, until_lost=True)
    (lost,) = opened.games
    (told,) = story(lost)
    ((found,),) = flips_in(draft, [lost])
    assert (lost.span.is_lost, found.decisions, found.changes) == (True, len(told.decisions), [])
    for n in told.decisions:
        (in_game,) = tell(draft, InGame(lost, n), Look())
        (staged,) = tell(draft, json.dumps(situation_of(draft, InGame(lost, n))), Look())
        assert staged.expectation == in_game.expectation


def test_a_leagues_file_opens_and_one_of_another_game_is_named(write):
    records = map(json.loads, played(Path("log.jsonl"), "cah").read_text(encoding="utf-8").splitlines())
    frames = [each["frame"] for each in records if each["type"] == "frame" and not each.get("seat")]
    write("\n".join(map(json.dumps, frames)), "league/capture.jsonl")
    played(Path("league/other.jsonl"), "rumor")
    write("[1, 2", "league/broken.json")
    (opened,) = open_files(champion_of("cah"), [Path("league")], None)
    assert [each.span.played_by for each in opened.games] == ["recording"]
    assert any("other.jsonl holds a game of rumor" in each for each in opened.notices)
    assert any("broken.json" in each for each in opened.notices)


def test_a_rule_to_fill_in_changes_no_move(write):
    draft = champion_of("cah")
    *_, opened = play(draft, Table(), 1, until_lost=False)
    text, line = add_rule(draft.text, "submit", "joke", {"my-rule-1"})
    assert "my-rule-2" in text.splitlines()[line - 1]
    ((found,),) = flips_in(Draft(draft.folder, draft.path, text), opened.games)
    assert found.decisions and not found.changes
