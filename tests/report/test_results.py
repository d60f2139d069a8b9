"""The page's figures are the arena's, and games are added up only where the arena would add them up."""

import json
import re
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from command import records
from report.logs import heard, words
from report.test_page import COUNTED, counts, submit
from ruleplay.core.advice import Answer
from ruleplay.report.page import report_page

TABLES = [
    "nomic scribe --field templater,scribe",
    "nomic templater --field scribe",
    "cah stock --field short-and-crude",
    "cah short-and-crude --field stock --option czars=seats",
    "rumor herd --field gossip",
    "rumor gossip --field herd --as honest",
    "rumor gossip --field herd --as saboteur",
    "rumor herd --field herd --option side=saboteur",
]


@pytest.fixture
def arena(run):
    def arena(table, episodes, log, keep="--log-every game"):
        Path(log).parent.mkdir(exist_ok=True)
        result = run(*f"arena {table} --episodes {episodes} --workers 1 --json --log {log} {keep}".split())
        assert result.code == 0, result.err
        return json.loads(result.out)["results"][0]

    return arena


def figures_on(page):
    """Each figure's name, then the figure and the ends of its interval as they are written."""
    found = re.findall(r'<li data-figure="(.*?)"><b>(.*?)</b>(.*?)</li>', page)
    return [(name, value, *re.findall(r"\(95%: (\S+) to (\S+)\)", rest)) for name, value, rest in found]


def figures_of(result):
    def percent(share):
        return "&lt;1%" if 0 < share < 0.01 else "&gt;99%" if 0.99 < share < 1 else f"{share:.0%}"

    roles = {f", {each['episodes']} as {role}": each for role, each in result["roles"].items()}
    return [
        (name + label, written(each[name]), *([tuple(map(written, each[ends]))] if each[ends] else []))
        for label, each in ({"": result} | (roles if len(roles) > 1 else {})).items()
        for name, ends, written in (("win_rate", "win_rate_ci95", percent), ("mean", "ci95", "{:.2f}".format))
    ]


def zipped(log, to):
    with ZipFile(to, "w") as archive:
        archive.write(log, "audit.jsonl")


@pytest.mark.parametrize("seed", range(16))
def test_the_pages_figures_are_the_arenas(arena, seed):
    rng = Random(seed)
    table, episodes = f"{TABLES[seed % len(TABLES)]} --seed {seed}", rng.randint(4, 9)
    expected, path = [arena(table, episodes, "logs/a.jsonl")], Path("logs")
    kinds = rng.sample(["zip", "shorter run", "losses", "worst", "other pack"], rng.randint(0, 3))
    if "zip" in kinds:
        zipped("logs/a.jsonl", "logs/a.zip")
    if "shorter run" in kinds:
        arena(table, episodes - 1, "logs/0.jsonl")
    if "losses" in kinds:
        arena(table, episodes, "logs/losses.jsonl", "--log-every loss")
    if "worst" in kinds:
        arena(table, episodes, "logs/worst.jsonl", "")
    if "other pack" in kinds:
        expected.append(arena("rumor immutable-clue --field herd", 3, "logs/b.jsonl"))
    assert figures_on(report_page(path)) == [figure for each in expected for figure in figures_of(each)]


@pytest.mark.parametrize("table", TABLES[::2])
def test_a_seats_figures_are_those_of_the_games_played_in_it(arena, table):
    whole = arena(table, 12, "log")
    outcomes = [each for each in records(Path("log").read_text()) if each["type"] == "outcome"]
    for seat in {each["seat"] for each in outcomes}:
        own, page = [each for each in outcomes if each["seat"] == seat], report_page(Path("log"), seat=seat)
        if len(own) > 1:
            wins, mean = (sum(each[name] for each in own) / len(own) for name in ("win", "score"))
            assert [each[1] for each in figures_on(page)[:2]] == [f"{wins:.0%}", f"{mean:.2f}"]
    if "--as" not in table:
        assert sum(each["score"] for each in outcomes) / 12 == pytest.approx(whole["mean"])


def test_versions_of_a_pack_and_games_stand_apart(arena, write):
    for number, change in enumerate(["", "about: Edited."]):
        write(f"extends: rumor/herd\n{change}")
        arena("rumor mine.yaml", 2 + number, f"logs/{number}.jsonl")
    arena("cah stock --field stock", 4, "logs/cogs.jsonl")
    headlines = re.findall(r"<h2>\s*(\S.*?) won \d+ of (\d+) games", report_page(Path("logs")))
    assert headlines == [("mine (version 1)", "2"), ("mine (version 2)", "3"), ("stock", "4")]


def test_a_log_of_losses_gives_no_rate_and_no_mean(arena):
    arena("rumor immutable-clue", 12, "logs/losses.jsonl", "--log-every loss")
    arena("rumor immutable-clue --seed 1", 12, "logs/more.jsonl", "--log-every loss")
    for path in ("logs/losses.jsonl", "logs"):
        page = report_page(Path(path))
        assert not figures_on(page) and "give no win rate and no mean score" in page


def test_an_episode_has_one_number_and_losses_come_worst_first(arena, run):
    worst = arena("rumor immutable-clue", 20, "all.jsonl")["worst_episode"]
    arena("rumor immutable-clue", 20, "losses.jsonl", "--log-every loss")
    arena("rumor immutable-clue", 20, "worst.jsonl", "")
    lists = {
        run("why", log, "--list", "--episode", str(worst)).out for log in map(str, Path().glob("*.jsonl"))
    }
    (listed,) = {re.sub(r"(?m)^ *\d+", "", each) for each in lists}
    assert f"episode {worst} " in listed and " lost " in listed
    losses = report_page(Path("all.jsonl")).partition('id="losses"')[2].partition("</section>")[0]
    scores = [float(each) for each in re.findall(r'data-label="Score">(.*?)<', losses)]
    assert (
        scores[1:] and scores == sorted(scores) and re.search(r"episode-\d+\">(\d+)", losses)[1] == str(worst)
    )


def test_the_side_option_deals_the_pack_that_side(arena):
    assert list(arena("rumor gossip --option side=saboteur", 10, "log")["roles"]) == ["saboteur"]


def test_an_advisor_that_never_answered_is_said_at_the_top(write):
    frames, pack = [submit(1, "Custard.", "A hat."), submit(2, "Tea.", "Rain.")], write(COUNTED)
    silent = heard(Path("silent"), "cah", frames, pack, lambda _: Answer(error="no route to it"))
    top = words(report_page(silent).partition("</header>")[0])
    assert "The advisor never answered, so the rules played alone. It was asked 2 times: no route" in top
    assert "never answered" not in report_page(
        heard(Path("log"), "cah", frames, pack, lambda _: Answer(pick=0))
    )


def test_every_veto_that_fired_acted(write):
    vetoes = [{"id": name, "when": '"hat" in joke.answer', "forbid": True} for name in ("first", "second")]
    pack = write(json.dumps({"game": "cah", "decide": {"submit": {"rules": vetoes}}}))
    game = [{"type": "hello", "seat": 0}, submit(1, "Tea.", "A hat."), {"type": "final", "scores": [1, 0]}]
    page = report_page(heard(Path("log"), "cah", game * 2, pack))
    assert counts(page, "first")[-1] == counts(page, "second")[-1] == "100%"


def test_the_page_and_why_tell_a_sides_game_from_the_same_seat(arena, run):
    arena("rumor immutable-clue --as honest --field forger", 8, "log")
    assert ">partly won<" in report_page(Path("log"))
    for episode in (None, 1, 5, 8):
        which = ["--episode", str(episode)] * bool(episode)
        point = json.loads(run("why", "log", "--turning-point", "--replays", "0", "--json", *which).out)
        page = report_page(Path("log"), episode=episode)
        command = f"--turning-point --episode {point['episode']} --seat {point['seat']}"
        assert (command in page) is (point["caveat"] != "This game was won.")
    listed = run("why", "log", "--list", "--seat", "3").out.splitlines()
    assert f"{len(listed)} decisions logged" in words(report_page(Path("log"), seat=3))


def test_cards_that_differ_only_in_their_options_name_them(run):
    Path("logs").mkdir()
    for side in ("honest", "saboteur"):
        run("play", "rumor", "herd", "--as", side, "--log", f"logs/{side}.jsonl")
    assert re.findall(
        r"side=(\w+)", "".join(re.findall(r'(?s)"eyebrow">.*?</p>', report_page(Path("logs"))))
    ) == ["honest", "saboteur"]
