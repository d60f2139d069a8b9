"""The top of the page, many games, and what each game's picture tells."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest

from command import records
from report.logs import FRAMES, arena_log, heard, played, words
from report.test_page import counts, submit
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.explain.turning_point import turning_point
from ruleplay.report import timeline
from ruleplay.report.page import report_page

MINE = """
extends: cah/stock
decide:
  submit:
    rules:
      - {id: my-sleeper, when: round == 99, score: 1}
      - {id: my-custard, when: '"ustard" in joke.answer', score: 100}
"""


def links(page):
    """Those to decisions, none of which may lead nowhere."""
    found, anchors = re.findall(r'href="#(decision-\d+)"', page), re.findall(r'id="(decision-\d+)"', page)
    assert set(found) <= set(anchors) and len(set(anchors)) == len(anchors)
    return found


def cogs_game(card, scores):
    return [{"type": "hello", "seat": 0}, submit(1, card, "Tea."), {"type": "final", "scores": scores}]


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.yaml").write_text(MINE, encoding="utf-8")
    return tmp_path / "mine.yaml"


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    log = arena_log(tmp_path_factory.mktemp("arena") / "log", "vote-plan", 9)
    return log, records(log.read_text(encoding="utf-8"))


def test_results_and_rules_are_split_by_wins_and_losses(tmp_path, mine):
    games = [("Custard.", [0, 1])] * 18 + [("Rain.", [0, 1])] * 2 + [("Rain.", [1, 0])] * 14
    games += [("Custard.", [1, 0]), ("Rain.", [1, 1]), ("Rain.", None)]
    page = report_page(heard(tmp_path / "log", "cah", [f for each in games for f in cogs_game(*each)], mine))
    said = words(page)
    assert (
        "mine won 15 of 37 games It shared the win in 1, and lost 20. The log holds no result for 1." in said
    )
    assert "43% win rate" in said
    assert counts(page, "my-custard") == ["19", "19", "6%", "90%"]
    assert re.findall(r'data-rule="(.*?)"', page)[:2] == ["my-custard", "my-sleeper"]
    assert re.findall(r'id="episode-(\d+)"', page) == ["37", "36", "20", "2", "1"]
    assert "Why was episode 20 lost?" in said and "No turning point is shown." in said


def test_an_arenas_log_is_about_the_pack_in_whatever_seat(arena):
    log, logged = arena
    page, wins = report_page(log), [each["win"] for each in logged if each["type"] == "outcome"]
    assert len({each["seat"] for each in logged if each["type"] == "outcome"}) == 3
    assert f"vote-plan won {wins.count(1)} of 9 games" in page
    assert re.findall(r'data-label="Result">(won|shared|lost)', page.partition('id="episodes"')[2]) == [
        {1: "won", 0: "lost"}.get(win, "shared") for win in reversed(wins)
    ]
    proposals = [each for each in logged if each["type"] == "decision" and each["decision"] == "proposal"]
    texts = [each["candidates"][0]["template"] for each in proposals]
    assert all(counts(page, text)[1] == str(texts.count(text)) for text in texts)
    assert "of 3 games" in report_page(log, seat=1)


def test_the_turning_point_links_to_its_decision(tmp_path):
    log = played(tmp_path / "log", "rumor", "gossip", "gossip", episodes=6)
    point = turning_point(LogFile(log))
    page = report_page(log, episode=point.episode, replays=None)
    assert "<h1>gossip lost</h1>" in page and point.method == "replayed"
    assert point.headline in words(page) and links(page)[0] == f"decision-{point.n}"


def test_nothing_links_to_a_decision_that_had_no_room(arena, monkeypatch):
    whole = links(report_page(arena[0]))
    monkeypatch.setattr(timeline, "Room", lambda room=timeline.Room: room(decisions=2))
    assert 0 < len(links(report_page(arena[0]))) < len(whole)


def test_a_folder_of_zips_is_one_page(run, mine):
    Path("league").mkdir()
    for name, scores in {"a": [1, 0], "b": [0, 1], "c": [2, 0]}.items():
        with ZipFile(f"league/{name}.zip", "w") as archive:
            archive.write(heard(Path(f"{name}.jsonl"), "cah", cogs_game("Custard.", scores), mine))
    assert [run("report", "league").out for _ in range(2)] == ["league/report.html\n"] * 2
    page = Path("league/report.html").read_text(encoding="utf-8")
    assert "mine won 2 of 3 games" in page and counts(page, "my-custard") == ["3", "3", "100%", "100%"]
    assert "ruleplay why league/b.zip --turning-point --episode 1" in page
    assert len(set(links(page))) == 3
    heard(Path("league/d.jsonl"), "nomic", FRAMES["nomic"], "scribe")
    both = words(report_page(Path("league")))
    assert "mine won 2 of 3 games" in both and "scribe played a game" in both


def test_nomic_shows_who_voted_how_and_a_shared_win(tmp_path):
    votes = [
        {"seat": 0, "vote": "nay"},
        {"seat": 1, "vote": "aye"},
        {"seat": 2, "vote": "nay", "default": True},
    ]
    frames = [
        *FRAMES["nomic"],
        {"type": "vote_reveal", "turn": 2, "votes": votes, "passed": False},
        {"type": "game_over", "winner": None, "scores": [20, 10, 20]},
        {"type": "final", "scores": [20, 10, 20]},
    ]
    page = report_page(heard(tmp_path / "log", "nomic", frames, "scribe"))
    assert "scribe shared the win 1 of the pack's moves was not played" in words(page)
    assert "We were seat 0. We and Seat 2 shared the win on turn 2." in words(page)
    assert "nay aye nay (default) failed" in words(page) and links(page) == ["decision-1"]


def test_cogs_shows_the_winning_joke_in_full(tmp_path):
    entries = [{"entry": 0, "cards": ["Tea."]}, {"entry": 1, "cards": [f"A {'very ' * 70}long hat."]}]
    result = {"type": "round_result", "round": 1, "czar": 1, "winner_entry": 1, "entries": entries}
    page = report_page(heard(tmp_path / "log", "cah", [submit(1, "Tea."), result], "stock"))
    assert page.count(f"Why a {'very ' * 70}long hat?") == 2
    assert links(page) == ["decision-1"] * 3
