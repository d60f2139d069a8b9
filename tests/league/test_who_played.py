"""What was played is never mixed with what the pack would have played."""

import json
from pathlib import Path

import pytest

from command import records
from league.recorded import lines, table_of
from report.logs import heard, words
from ruleplay.report.page import report_page

PACKS = {"nomic": ("templater", "scribe"), "rumor": ("herd", "gossip"), "cah": ("short-and-crude", "stock")}


@pytest.mark.parametrize("game", PACKS)
def test_an_import_shows_both_moves_and_credits_the_recorded_player(run, write, game):
    real, ours = PACKS[game]
    write(lines(table_of(game, real)[0].got), "capture")
    *changes, total = records(
        run("import", "capture", "--pack", f"{game}/{ours}", "--out", "log", "--json").out
    )
    count = f"{total['changed']} of {total['compared']} moves differ from what the pack would have played"
    page = report_page(Path("log"), replays=None)
    assert "<h1>The recorded player " in page and count in words(page.partition("</header>")[0])
    assert words(page).count("Not played. Really played:") == len(changes) > 0
    assert "was lost</h2>" not in page
    for change in changes[:3]:
        said = " ".join(run("why", "log", str(change["n"])).out.split())
        assert count in said and "Really played:" in said and "The pack would have played" in said
        why = json.loads(run("why", "log", str(change["n"]), "--json").out)
        assert (why["played_by"], why["played"]["was"]) == ("recording", change["was"])
    assert run("why", "log", "--list").out.count("[not played; really ") == len(changes)
    assert json.loads(run("why", "log", "--turning-point", "--json").out)["n"] is None
    assert run("replay", "log").code == 0


def test_on_v1_a_move_is_only_advice(run):
    log = heard(Path("log"), "rumor", table_of("rumor", "gossip", protocol="v1")[0].got, "herd")
    decisions = [each for each in records(log.read_text()) if each["type"] == "decision"]
    assert [each.get("played_by") for each in decisions] == [None, *["server"] * 6]
    assert "The pack only gave advice" in run("why", "log").out
    assert "Not played. Really played:" in run("why", "log", "2").out
    assert "The pack only gave advice" in report_page(log).partition("</header>")[0]


def test_a_move_that_the_pack_played_has_no_such_note(run):
    heard(Path("log"), "rumor", table_of("rumor", "gossip")[0].got, "gossip")
    assert "played" not in run("why", "log").out + run("why", "log", "--list").out


def test_a_capture_that_mixes_games_or_seats_is_refused(run, write):
    nomic, rumor, cogs = (table_of(game, packs[0]) for game, packs in PACKS.items())
    mixes = [
        (first[0].got + second[0].got, "mixes frames of") for first, second in [(nomic, rumor), (rumor, cogs)]
    ]
    for seats in nomic, rumor, cogs:
        in_turn = [frame for pair in zip(seats[0].got, seats[1].got, strict=False) for frame in pair]
        mixes += [(in_turn, "seats 0 and 1"), (seats[0].got + seats[1].got, "seats 0 and 1")]
    for frames, cause in mixes:
        result = run("import", write(lines(frames), "capture"), "--out", "log")
        assert (result.code, Path("log").exists()) == (2, False) and cause in result.err


def test_a_bot_may_have_another_seat_in_its_next_game(run, write):
    frames = table_of("nomic", "scribe")[0].got + table_of("nomic", "scribe", seed=2)[1].got
    assert run("import", write(lines(frames), "capture"), "--out", "log").code == 0


def test_several_imported_games_are_still_not_the_packs(run, write):
    frames = [frame for seed in range(4) for frame in table_of("rumor", "herd", seed)[0].got]
    run("import", write(lines(frames), "capture"), "--pack", "gossip", "--out", "log")
    said = words(report_page(Path("log")))
    assert "lost the recorded player in seat 0" in said and "gossip in seat" not in said
    assert " of 6 moves differ" in run("why", "log", "--list", "--episode", "2").err
    assert "(the pack's move, which was not played)" in run("replay", "log", "--pack", "herd").out
