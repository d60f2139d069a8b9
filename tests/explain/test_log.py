import json
import re
from itertools import pairwise
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command import records
from core.toy import decided, picking
from report.logs import heard, played
from ruleplay import AuditLog, Seat, UserError, load_pack
from ruleplay.explain import explain, in_words

BALLOT = {
    "type": "observation",
    "id": 7,
    "observation": {"name": "Bolt", "clue": "DRY", "optionA": "WET", "optionB": "DRY", "phase": "ballot"},
}


@pytest.fixture(scope="module")
def nomic(tmp_path_factory):
    return played(tmp_path_factory.mktemp("log") / "game.jsonl", "nomic", "vote-plan", "scribe", episodes=2)


def edited(log, change):
    lines = (change(record) for record in records(log.read_text(encoding="utf-8")))
    Path("edited.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines if line))
    return "edited.jsonl"


def test_a_log_holds_its_version_its_turns_and_its_outcomes(nomic):
    header, *logged = records(nomic.read_text(encoding="utf-8"))
    assert header["format"] == 2
    assert re.fullmatch(r"\d+\.\d+\.\d+", header["version"])
    ours = [each for each in logged if each.get("seat") == 0]
    decisions = [(each["episode"], each["turn"]) for each in ours if each["type"] == "decision"]
    assert decisions == sorted(decisions)
    assert (decisions[0], decisions[-1][0]) == ((1, 1), 2)
    finals = [each["frame"]["scores"] for each in ours if each.get("frame", {}).get("type") == "final"]
    outcomes = [(each["score"], each["win"] > 0) for each in ours if each["type"] == "outcome"]
    assert outcomes == [(scores[0], scores[0] == max(scores)) for scores in finals]


def test_why_and_the_report_need_neither_frames_nor_a_pack(run, nomic):
    def stripped(record):
        for file in record.get("source", {}).get("files", ()) if record["type"] == "pack" else ():
            file["text"] = "]["
        return record["type"] != "frame" and record

    log = edited(nomic, stripped)
    assert run("why", log).out == run("why", str(nomic)).out
    assert run("report", log).code == 0
    assert "Decided by <code>keep-the-plan" in Path("edited.html").read_text(encoding="utf-8")


def test_a_vote_that_follows_a_plan_points_to_the_decision_that_made_it(run, nomic):
    ours = records(run("why", str(nomic), "--list", "--json", "--seat", "0").out)
    debate, vote = next(pair for pair in pairwise(ours) if pair[0]["decision"] == "debate")
    said = " ".join(run("why", str(nomic), str(vote["n"])).out.split())
    assert f"It follows `plan`, last saved in decision {debate['n']} (debate), by {debate['rule']}" in said


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda record: record["type"] != "frame" and record, "now is not made"),
        (lambda record: record.get("n") != 3 and record, "that was not logged"),
        (
            lambda record: record | {"n": record["n"] + 5} if record.get("n", 0) > 8 else record,
            "9 to 13 are missing",
        ),
        (lambda record: record | {"fired": ["made-up"]} if "n" in record else record, "differs in: fired"),
        (lambda record: record | {"saw": {"x": "1"}} if "n" in record else record, "differs in: saw"),
        (lambda record: record | {"score": 99} if "score" in record else record, "An outcome of seat 0"),
    ],
)
def test_replay_fails_on_any_edit(run, nomic, change, said):
    result = run("replay", edited(nomic, change))
    assert result.code == 1
    assert said in result.out


def test_replay_fails_if_it_checked_nothing(run, nomic):
    assert run("replay", str(nomic), "--seat", "77").code == 2


def test_a_zip_and_a_folder_open_as_the_log_does(run, nomic):
    Path("games").mkdir()
    with ZipFile("games/one.zip", "w", ZIP_DEFLATED) as archive:
        archive.write(nomic, "audit.jsonl")
    for arguments in (["why", "--all"], ["why", "--list"], ["replay"]):
        expected = run(arguments[0], str(nomic), *arguments[1:]).out
        assert [run(arguments[0], path, *arguments[1:]).out for path in ("games/one.zip", "games")] == [
            expected
        ] * 2
    assert run("report", "games/one.zip").out == "games/one.html\n"

    Path("games/one.jsonl").write_bytes(nomic.read_bytes())
    other = json.loads(run("replay", str(played(Path("games/two.jsonl"), "nomic", "scribe")), "--json").out)
    Path("games/notes.jsonl").write_text("{}")
    both, once = run("replay", "games", "--json"), run("replay", str(nomic), "--json")
    assert json.loads(both.out)["decisions"] == json.loads(once.out)["decisions"] + other["decisions"]
    assert "notes.jsonl is skipped" in both.err
    assert "holds 2 logs; name one" in run("why", "games").err

    Path("cut.zip").write_bytes(Path("games/one.zip").read_bytes()[:500])
    assert "the zip is damaged" in run("why", "cut.zip").err
    with ZipFile(misnamed := Path("misnamed.zip"), "w") as archive:
        archive.writestr("é.jsonl", "{}")
    misnamed.write_bytes(misnamed.read_bytes().replace("é.jsonl".encode(), b"\xf3\xf3.jsonl"))
    assert "the zip is damaged" in run("why", "misnamed.zip").err


def test_a_log_in_use_is_refused_and_left_whole(tmp_path):
    with AuditLog.create(path := tmp_path / "log") as log:
        Seat(load_pack("gossip"), log=log.seat()).receive(BALLOT)
        before = path.read_bytes()
        with pytest.raises(UserError, match="in use"):
            AuditLog.create(path, overwrite=True)
        assert path.read_bytes() == before


@pytest.mark.parametrize("before", [None, "yesterday\n"])
def test_a_seat_that_plays_nothing_leaves_the_path_as_it_was(tmp_path, before):
    path, pack = tmp_path / "log", load_pack("vote-plan")
    if before:
        path.write_text(before)
    with AuditLog.create(path, overwrite=True, once_played=True) as log:
        Seat(pack, log=log.seat()).receive({"type": "lobby", "seat": 0})
    assert (path.read_text() if path.exists() else None) == before
    with AuditLog.create(path, overwrite=True, once_played=True) as log:
        Seat(pack, log=log.seat()).receive({"type": "vote_request", "rid": 1, "proposal": "No."})
        assert [each["type"] for each in records(path.read_text())][:4] == ["log", "pack", "episode", "frame"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(-3000, 3000), st.integers(1, 9), st.sampled_from([-1, 1]))
def test_a_number_has_the_digits_that_the_comparison_turned_on(thousandths, digits, side):
    limit = thousandths / 1000
    value, symbol = limit + side * 10**-digits, "<" if side < 0 else ">"
    pack = picking(f"""{{id: r, when: 'option == "b" and x {symbol} {limit}', score: 1}}""")
    shown = float(explain(decided(pack, x=value), pack).saw["x"])
    assert (shown - limit) * side > 0


def test_close_scores_are_told_apart(run, write):
    rules = [("a", "WET", "0.45001"), ("b", "DRY", "0.45004")]
    lines = "".join(
        f'      - {{id: {name}, when: option == "{side}", score: {n}}}\n' for name, side, n in rules
    )
    pack = write(f"game: rumor\ndecide:\n  ballot:\n    rules:\n{lines}")
    said = run("why", str(heard(Path("log"), "rumor", [BALLOT], pack))).out
    assert re.search(r"total +0\.45004 +0\.45001", said)
    assert "0.00003 behind" in said or "3e-05 behind" in said


def test_a_lone_candidate_is_no_rules_doing():
    pack = picking("{id: likes-all, score: 1, because: It is fine}")
    seat = Seat(pack)
    seat.receive({"type": "pick", "options": "a"})
    assert "It was the only candidate" in in_words(explain(seat.decisions[0], pack))
    assert seat.decisions[0].reason == "It is fine"
