import json
import zipfile
from pathlib import Path

import pytest

from league.recorded import league_game, lines, say, table_of
from ruleplay.games.rumor.protocol.server_deal import server_deal
from ruleplay.league.unread import shape_of

FORMAT_1 = Path(__file__).parents[1] / "explain" / "format1"
ODD = "The moon decides who gets 7 biscuits"


@pytest.fixture
def unread(run):
    return lambda *arguments: json.loads(run("unread", *arguments, "--json").out)


@pytest.fixture
def rumor_logs(run, write):
    """Three seats' logs of one game, in which a hub twice says its clue in words of its own."""
    replay, _ = league_game()
    dealt = server_deal(7, "hub", 2)
    hub = max(range(10), key=lambda seat: len(dealt.neighbours[seat]))
    say(replay, 0, hub)["text"] = "Zounds and gadzooks."
    say(replay, 2, hub)["text"] = f"My chit plainly shows {dealt.options[0]}."
    say(replay, 4, hub)["text"] = f"my chit plainly shows {dealt.options[1]}"
    write(json.dumps(replay), "game.replay")
    Path("logs").mkdir()
    for name, seat in zip(("a", "b", "own"), (*dealt.neighbours[hub][:2], hub), strict=True):
        run("import", "game.replay", "--seat", str(seat), "--pack", "herd", "--out", f"logs/{name}.jsonl")


def test_wording_is_grouped_counted_once_an_episode_and_traced_to_decisions(rumor_logs, unread, run):
    chit, zounds = unread("logs")
    assert (chit["wording"], chit["count"], zounds["count"]) == ("my chit plainly shows ANSWER", 2, 1)
    assert chit["example"] in chit["text"] and chit["text"].startswith("My chit")
    assert chit["decisions"] == [{"log": f"logs/{log}.jsonl", "n": n} for log in "ab" for n in (4, 5, 6)]
    printed = run("unread", "logs", "--top", "1").out
    assert "logs/a.jsonl: decisions 4, 5, 6" in printed and "the first 1 of 2" in printed
    assert run("unread", "logs/own.jsonl").out == "No wording went unread.\n"


def test_a_packs_phrases_leave_less(rumor_logs, unread, write, run):
    write('%extend my_clue_says: "my" "chit" "plainly" "shows"\n', "my.lark")
    write("extends: rumor/herd\ngrammar: my.lark\n")
    assert [each["wording"] for each in unread("logs", "--pack", "mine.yaml")] == ["zounds and gadzooks"]
    assert run("unread", "logs", "--pack", "nomic/scribe").code == 2
    seat = str(json.loads(Path("logs/a.jsonl").read_text().splitlines()[-1])["seat"])
    run("import", "game.replay", "--seat", seat, "--pack", "mine.yaml", "--out", "mine.jsonl")
    assert len(unread("mine.jsonl")) == 1


def test_a_seats_zip_reads_as_its_log(rumor_logs, unread):
    with zipfile.ZipFile("seat.zip", "w") as archive:
        archive.write("logs/a.jsonl", "audit.jsonl")
    assert unread("seat.zip")[0]["decisions"] == [{"log": "seat.zip", "n": n} for n in (4, 5, 6)]


def nomic_turn(seat, proposer):
    rules = [{"id": 301, "text": f"{ODD}.", "mutable": True}, {"id": 302, "text": "Bards sing of 2 pies."}]
    return [
        {"type": "lobby", "seat": seat},
        {"type": "game_start", "you": {"seat": seat}},
        {"type": "turn_start", "turn": 1, "proposer": proposer},
        {"type": "proposal_made", "turn": 1, "proposer": proposer, "text": f"{ODD}."},
        {"type": "vote_request", "turn": 1, "rid": 1, "proposal": f"{ODD}."},
        {"type": "turn_start", "turn": 2, "proposer": (proposer + 1) % 3, "rules": rules},
        {"type": "vote_request", "turn": 2, "rid": 2, "proposal": "Seat 1 gains 2 points."},
        {"type": "final", "scores": [10, 10, 10]},
    ]


def test_nomic_counts_others_proposals_and_the_judges_own_wording(run, write, unread):
    def logged(name, *episodes):
        write(lines(frame for episode in episodes for frame in episode), "bot.jsonl")
        assert run("import", "bot.jsonl", "--pack", "scribe", "--out", name).code == 0
        return name

    twice = logged("twice.jsonl", nomic_turn(0, 1), nomic_turn(0, 1))
    found = {each["wording"]: each for each in unread(twice, logged("other.jsonl", nomic_turn(2, 1)))}
    moon, bards = found["the moon decides who gets N biscuits"], found["bards sing of N pies"]
    assert (moon["count"], bards["count"]) == (2, 2)
    assert [each["n"] for each in moon["decisions"]] == [1, 2, 3, 4, 1, 2]
    assert [each["n"] for each in bards["decisions"]] == [2, 4, 2]
    assert unread(logged("own.jsonl", nomic_turn(1, 1))) == []


def test_logs_of_format_1_are_read_beside_other_games(run, write, unread):
    write(lines(table_of("cah", "stock")[0].got), "bot.jsonl")
    run("import", "bot.jsonl", "--pack", "stock", "--out", "cah.jsonl")
    old = (FORMAT_1 / "rumor.jsonl").read_text(encoding="utf-8")
    write(old.replace('"message":"', '"message":"Zounds and gadzooks. '), "old.jsonl")
    (found,) = unread("cah.jsonl", "old.jsonl", str(FORMAT_1))
    assert found["wording"] == "zounds and gadzooks"
    assert run("why", found["decisions"][0]["log"], str(found["decisions"][0]["n"])).code == 0


def test_a_shape_ignores_names_numbers_case_and_end_marks():
    assert shape_of(" Bolt’s  2.5 BOLTS, round 3!", {"Bolt": "COG"}) == "COG's N bolts, round N"
    assert shape_of("???", {}) == "???"
