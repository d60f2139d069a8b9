import re
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from command import records
from report.logs import FRAMES, heard, played
from ruleplay import UserError
from ruleplay.cli.commands.report import report
from ruleplay.core.advice import Answer
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.records import FrameRecord
from ruleplay.report import survey, timeline
from ruleplay.report.page import report_page

COUNTED = """
game: cah
decide:
  submit:
    rules:
      - {id: likes-custard, when: '"ustard" in joke.answer', score: 2}
      - {id: only-on-losers, when: '"hat" in joke.answer', score: -1}
      - {id: sleeper, when: round == 99, forbid: true}
    advisor: {within: 9, prompt: Pick one.}
"""
RARE = (
    COUNTED.replace(
        "    advisor:",
        """      - {id: rare-loser, when: '"owl" in joke.answer', score: -9 * count(used)}\n    advisor:""",
    )
    + """
memory: {wins: {fields: {count: number}, keep: sum}}
observe: {result: [{id: once, remember: {wins: {count: 1}}}]}
rulesets: {spare: [{id: idle-set, score: 1}]}
tables:
  used: {each: n in range(2), rules: [{id: in-table, score: n}]}
  unused: {each: n in range(2), rules: [{id: idle-table, score: n}]}
"""
)
ENTRIES = [{"entry": 0, "cards": ["Tea."]}, {"entry": 1, "cards": ["Rain."]}]
RESULT = {"type": "round_result", "round": 1, "czar": 0, "winner_entry": 0, "entries": ENTRIES}


def submit(number, *hand):
    return {"type": "submit_request", "rid": number, "round": number, "black_card": "Why ____?", "hand": hand}


def counts(page, rule):
    """What the rule's row says under Fired and Decided."""
    row = re.search(rf'data-rule="{rule}">(.*?)</tr>', page, re.DOTALL)[1]
    return re.sub("<[^>]*>", " ", row.partition("</td>")[2]).split()


@pytest.fixture
def counted(tmp_path):
    (tmp_path / "counted.yaml").write_text(COUNTED, encoding="utf-8")
    return tmp_path / "counted.yaml"


def test_rules_are_counted_even_if_they_never_fire_or_fire_only_on_losers(tmp_path, counted):
    frames = [
        submit(1, "Custard.", "A hat."),
        submit(2, "Custard.", "Custard pie."),
        submit(3, "Tea.", "Custard."),
    ]
    page = report_page(heard(tmp_path / "log", "cah", frames, counted))
    assert counts(page, "likes-custard") == ["3", "2"]
    assert counts(page, "only-on-losers") == ["1", "0"]
    assert counts(page, "sleeper") == ["never", "0"]
    assert counts(page, "tie") == ["1"]


def test_every_decision_of_every_seat_is_there_and_the_page_is_repeatable(tmp_path):
    log = played(tmp_path / "log", "nomic", "scribe")
    page, notices = report_page(log), []
    numbers = Counter(map(int, re.findall(r'id="decision-(\d+)"', page)))
    assert numbers == Counter(entry.record.n for entry in LogFile(log).entries())
    assert (report_page(log, warn=notices.append), notices) == (page, [])
    assert "Seat 2 (us)" in report_page(log, seat=2)


def test_an_advisors_swap_and_a_fallback_are_explained(tmp_path, counted):
    frames = [submit(1, "Custard.", "A hat."), {"type": "czar_request", "rid": 2, "entries": [{"entry": 0}]}]
    log = heard(tmp_path / "log", "cah", frames, counted, lambda _: Answer(pick=1, said="Hats <win>"))
    page = report_page(log)
    assert "Hats &lt;win&gt;" in page
    assert (counts(page, "advisor"), counts(page, "likes-custard")) == (["1"], ["1", "0"])
    assert "fallback was played: the pack has no `judge`" in page


def test_a_long_log_gives_a_bounded_page_that_says_what_it_left_out(tmp_path, counted, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_DRAWN", 2)
    episode = [submit(1, "Custard.", "A hat."), {"type": "final"}]
    monkeypatch.setattr(survey, "MAX_EPISODES", 20)
    short, long = (heard(tmp_path / str(n), "cah", episode * n, counted) for n in (30, 600))
    page = report_page(long)
    assert len(page) < 1.01 * len(report_page(short))
    assert "shows 2 of 600 decisions, from 2 of 600 episodes" in page
    assert counts(page, "only-on-losers") == ["600", "0"]
    assert counts(page, "likes-custard") == ["600", "600"]
    assert re.findall(r'id="decision-(\d+)"', report_page(long, episode=7)) == ["7"]


def test_one_endless_episode_is_bounded_too(tmp_path, counted, monkeypatch):
    monkeypatch.setattr(timeline, "MAX_FRAMES", 20)
    log = heard(tmp_path / "log", "cah", [submit(n, "Custard.") for n in range(1, 40)], counted)
    assert "shows 10 of 39 decisions" in report_page(log)


def test_the_counts_of_450_episodes_are_those_of_the_log(tmp_path):
    (tmp_path / "rare.yaml").write_text(RARE, encoding="utf-8")
    rng, frames = Random(1), []
    for episode in range(450):
        hand = rng.sample(["Custard.", "A hat.", "Tea.", "Rain."], 2) + ["An owl."] * (episode == 3)
        frames += [submit(1, *hand), *[RESULT] * (episode == 5), {"type": "final"}]
    log = heard(tmp_path / "log", "cah", frames, tmp_path / "rare.yaml")
    page, logged = report_page(log), records(log.read_text(encoding="utf-8"))
    decisions = [each for each in logged if each["type"] == "decision"]
    for rule in ("likes-custard", "only-on-losers", "rare-loser"):
        fired = sum(rule in each["fired"] + each.get("also", []) for each in decisions)
        assert counts(page, rule) == [str(fired), str(sum(each["rule"] == rule for each in decisions))]
    assert [counts(page, rule) for rule in ("rare-loser", "once", "in-table", "idle-table", "idle-set")] == [
        ["1", "0"],
        ["1"],
        ["1"],
        ["never"],
        ["never"],
    ]


def test_a_cut_log_opens_and_says_so(tmp_path, counted):
    log = heard(tmp_path / "log", "cah", [submit(n, "Custard.", "Tea.") for n in (1, 2)], counted)
    log.write_bytes(log.read_bytes()[:-20])
    page = report_page(log)
    assert "is cut off in line" in page
    assert "Why custard?" in page


def test_only_the_same_logs_report_is_replaced_unasked(tmp_path):
    log, page = heard(tmp_path / "game.jsonl", "cah", FRAMES["cah"], "stock"), tmp_path / "game.html"
    report(log)
    report(log)
    assert "<svg" in page.read_text(encoding="utf-8")
    with pytest.raises(UserError, match="already exists"):
        report(heard(tmp_path / "other.jsonl", "cah", FRAMES["cah"], "stock"), page)
    page.write_text("mine", encoding="utf-8")
    for arguments, message in [
        ({}, "already exists"),
        ({"out": log, "overwrite": True}, "a file that this command needs"),
        ({"overwrite": True, "seat": 3}, "has no seat 3; choose from 0"),
        ({"overwrite": True, "episode": 2}, "has no episode 2; choose from 1"),
    ]:
        with pytest.raises(UserError, match=message):
            report(log, **arguments)
    assert page.read_text(encoding="utf-8") == "mine"


def test_the_page_of_a_part_and_the_page_of_the_whole_never_replace_each_other(tmp_path):
    log = heard(tmp_path / "game.jsonl", "cah", FRAMES["cah"], "stock")
    for part in [{}, {"episode": 1}, {"episode": 1}, {"seat": 0, "episode": 1}]:
        report(log, **part)
    whole, episode, both = (tmp_path / f"game{part}.html" for part in ("", "-episode-1", "-seat-0-episode-1"))
    assert set(tmp_path.glob("*.html")) == {whole, episode, both}
    for page, part in [(whole, {"episode": 1}), (whole, {"seat": 0}), (episode, {}), (both, {"episode": 1})]:
        with pytest.raises(UserError, match="already exists"):
            report(log, page, **part)


@pytest.fixture(
    scope="module", params=[("nomic", "scribe"), ("rumor", "gossip"), ("cah", "short-and-crude")], ids=str
)
def real_frames(request, tmp_path_factory):
    log = played(tmp_path_factory.mktemp("real") / "log", *request.param, request.param[1])
    frames = [each for _, each in LogFile(log).records() if isinstance(each, FrameRecord)]
    return *request.param, [each.frame for each in frames if each.seat == 0]


@settings(derandomize=True, deadline=None, max_examples=4, suppress_health_check=list(HealthCheck))
@given(st.randoms(use_true_random=True))
def test_frames_of_any_shape_still_give_a_page(real_frames, tmp_path_factory, rng):
    game, pack, frames = real_frames
    odd = [None, -1, 10**400, 1e308, "", "$x", [], [None], ["a"], {}, True]

    def spoilt(value):
        if rng.random() < 0.06:
            return rng.choice(odd)
        if isinstance(value, dict):
            return {key: spoilt(item) for key, item in value.items()}
        return list(map(spoilt, value)) if isinstance(value, list) else value

    frames = [{key: spoilt(item) for key, item in frame.items()} for frame in frames]
    log = heard(tmp_path_factory.mktemp("spoilt") / "log", game, frames, pack)
    assert 'class="decision"' in report_page(log)
