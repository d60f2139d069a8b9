"""Every command on a page runs as it stands, in the folder where the page was made."""

from pathlib import Path

import pytest

from league.recorded import lines, table_of
from report.logs import commands_on, words
from ruleplay.report.page import report_page

LOG = "Jo's logs/-a game.jsonl"
MAKERS = {
    "a side": ["arena", "rumor", "my pack.yaml", "--as", "saboteur", "--field", "herd", "--seed", "3"],
    "options": ["arena", "rumor", "my pack.yaml:mood=2", "--field", "my pack.yaml", "--option", "graph=hub"],
    "nomic": ["arena", "nomic", "templater", "--field", "scribe"],
    "play": ["play", "cah", "stock", "short-and-crude"],
    "an import": ["import", "capture", "--pack", "my pack.yaml"],
}


@pytest.mark.parametrize("about", [LOG, "Jo's logs"])
@pytest.mark.parametrize("kind", MAKERS)
def test_every_command_on_a_page_runs(run, write, kind, about):
    write("extends: rumor/herd\nparams: {mood: 1}", "my pack.yaml")
    write(lines(table_of("rumor", "gossip")[0].got), "capture")
    Path(LOG).parent.mkdir()
    more = {"arena": ["--episodes", "2", "--workers", "1", "--log-every", "game", "--log"], "play": ["--log"]}
    assert run(*MAKERS[kind], *more.get(MAKERS[kind][0], ["--out"]), LOG).code == 0
    if about != LOG:
        assert run("play", "rumor", "herd", "--log", f"{about}/other.jsonl").code == 0
    assert run("report", about, "--replays", "2", "--out", "page.html").code == 0
    commands = commands_on(Path("page.html").read_text(encoding="utf-8"))
    assert {"why", "blame"} == {each[0] for each in commands}
    for command in commands:
        # Only the number of games is cut, to keep the test short.
        result = run(*command, *["--episodes", "2", "--workers", "1"] * (command[0] == "blame"))
        assert result.code == 0, (command, result.err)


def test_the_blame_command_plays_the_logged_games(run, write):
    write("extends: rumor/herd\nparams: {mood: 1}", "my pack.yaml")
    short = ["--episodes", "4", "--workers", "1"]
    logged = run(*MAKERS["options"], "--seed", "5", *short, "--log", "log", "--log-every", "game").out
    run("report", "log", "--replays", "0")
    (blame,) = (each for each in commands_on(Path("log.html").read_text()) if each[0] == "blame")
    mean = logged.partition("mean score")[2].partition("\n")[0].strip()
    assert f"mean score {mean}" in run(*blame, *short).out

    Path("my pack.yaml").unlink()
    run("report", "log", "--replays", "0")
    page = Path("log.html").read_text()
    assert "ruleplay blame" not in page and "make this page where my pack.yaml is" in words(page)


def test_the_page_says_when_a_pack_has_changed_since_its_games(run, write):
    write("extends: rumor/herd")
    run("arena", "rumor", "mine.yaml", "--episodes", "2", "--log", "log")
    assert "today's" not in words(report_page(Path("log")))
    write("extends: rumor/gossip")
    assert "today's mine.yaml, which is not the version that played" in words(report_page(Path("log")))
