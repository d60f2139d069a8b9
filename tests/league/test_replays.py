import copy
import gzip
import io
import json
import zipfile
import zlib
from functools import cache
from pathlib import Path

import pytest

from league.recorded import league_game, say
from ruleplay.games.rumor.protocol.replay_file import frames_of
from ruleplay.games.rumor.protocol.server_deal import NimRandom, server_deal
from ruleplay.league import unpacking

game = cache(league_game)
GRAPHS = {"ring": {13}, "smallworld": {20}, "clusters": {13}, "hub": set(range(10, 18))}


@pytest.fixture
def replay():
    return copy.deepcopy(game()[0])


@pytest.fixture
def imported(run, write):
    def imported(content, *options, seat=0):
        write(json.dumps(content) if isinstance(content, dict) else content, "game.replay")
        seated = () if seat is None else ("--seat", str(seat))
        return run("import", "game.replay", "--pack", "gossip", "--out", "out.jsonl", *seated, *options)

    return imported


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def shown(replay, seat):
    return [frame["observation"] for frame in frames_of(replay, seat) if frame["type"] == "observation"]


def test_the_generator_is_nims():
    assert NimRandom(2019).next() == 13223559681708962501


def test_a_seed_gives_the_deal_that_the_real_server_made():
    dealt = server_deal(1211173233, "hub", 2)
    assert (dealt.names[0], dealt.truth, dealt.saboteurs, dealt.links) == ("Gasket", "FLOODED", [5, 8], 14)
    assert dealt.neighbours[5] == [0, 1, 2, 3, 6, 7, 8, 9]
    assert [seat for seat, clue in enumerate(dealt.clues) if clue == "DRY"] == [2, 9]


@pytest.mark.parametrize("graph", GRAPHS)
def test_every_deal_is_connected_and_has_its_graphs_links(graph):
    for seed in range(-5, 60):
        dealt, reached = server_deal(seed, graph), {0}
        for _ in range(9):
            reached |= {other for seat in reached for other in dealt.neighbours[seat]}
        assert len(reached) == 10 and dealt.links in GRAPHS[graph]
        assert all(
            seat not in near and len(set(near)) == len(near) for seat, near in enumerate(dealt.neighbours)
        )


def test_settings_replace_their_draws_and_shift_no_other():
    for seed in range(20):
        drawn = server_deal(seed, "random", -1)
        assert server_deal(seed, drawn.graph, len(drawn.saboteurs)) == drawn


@pytest.mark.parametrize("graph", GRAPHS)
def test_each_seat_is_shown_what_it_got_in_the_game(graph):
    replay, seats = game(7, graph)
    for number, seat in seats.items():
        assert frames_of(replay, number) == [frame for frame in seat.got if frame["type"] != "state"]


def test_the_pack_that_played_differs_nowhere_and_its_log_is_ordinary(imported, replay, run):
    assert "0 of 6 moves differ" in imported(replay, seat=4).out
    assert "by gossip in seat 4" in run("why", "out.jsonl").out
    assert run("replay", "out.jsonl").code == 0


def test_a_seat_is_shown_what_was_really_sent_and_differences_are_listed(imported, replay):
    say(replay, 1, 0).update(text="Trust me.", notes="mine")
    change, summary = map(json.loads, imported(replay, "--json").out.splitlines())
    assert (change["n"], change["turn"], change["was"]["message"]) == (2, 1, "Trust me.")
    assert change["now"]["message"].startswith("My clue says")
    assert summary == {"game": "rumor", "seat": 0, "decisions": 6, "compared": 6, "changed": 1}
    assert (shown(replay, 0)[2]["sent"][1]["message"], shown(replay, 0)[2]["notes"]) == ("Trust me.", "mine")


def test_a_silent_neighbour_is_not_in_the_inbox(replay):
    near = server_deal(7, "hub", 2).neighbours[0]
    del say(replay, 0, near[0])["text"], say(replay, 0, near[0])["claim"]
    assert [len(each["inbox"]) for each in shown(replay, 0)[:3]] == [0, len(near) - 1, len(near)]


def test_a_deadline_cuts_the_rounds_short(imported, replay):
    replay["events"] = [each for each in replay["events"] if each.get("round") not in (2, 3, 4)]
    assert "holds 2 of the 5 rounds" in imported(replay).err
    replay["results"]["reason"] = "deadline"
    replay["events"].insert(-1, {"kind": "round", "round": 2})
    assert [each["phase"] for each in shown(replay, 0)] == ["talk", "talk"]
    assert "0 of 2 moves differ from what was played (talk 0 of 2).\nWrote" in imported(replay).out


def test_no_ballot_is_asked_for_once_the_deadline_has_passed(imported, replay):
    replay["results"]["reason"] = "deadline"
    assert "0 of 5 moves differ from what was played (talk 0 of 5).\nWrote" in imported(replay).out


@pytest.mark.parametrize(
    "packed",
    [
        gzip.compress,
        zlib.compress,
        lambda data: zipped({"manifest.json": "{}", "results.json": "{}", "replay": data}),
        lambda data: zipped({"a/game.json": gzip.compress(data), "__MACOSX/a/._game.json": "x"}),
        lambda data: json.dumps(json.loads(data), indent=1).replace("\n", "\r\n").encode("utf-8-sig"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: b"Replay of game 1\n" + data.replace(b'"notes": ""', b'"notes": null'),
    ],
)
def test_a_replay_opens_however_it_is_packed(imported, replay, packed):
    assert "0 of 6 moves differ" in imported(packed(json.dumps(replay).encode())).out


@pytest.mark.parametrize(
    ("part", "name", "value", "cause"),
    [
        ("config", "seed", 8, "doesn't match the file's names"),
        ("config", "saboteurs", 3, "doesn't match the file's roles"),
        ("config", "topology", "smallworld", "number of links"),
        ("config", "seed", "soon", "config.seed"),
        ("results", "clues", ["A"] * 10, "doesn't match the file's clues"),
        ("results", "truth", "C", "doesn't match the file's truth"),
        ("results", "optionA", "UP", "doesn't match the file's answers"),
        ("results", "votes", [], "results.votes"),
    ],
)
def test_a_deal_that_does_not_match_its_file_is_refused(imported, replay, part, name, value, cause):
    replay[part][name] = value
    result = imported(replay)
    assert result.code == 2 and cause in result.err and not Path("out.jsonl").exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"protocol": "rumor.replay.v1", "na', "neither a replay nor a capture"),
        (b'[\n{"local_path": \n"a.replay"}\n]', "neither a replay nor a capture"),
        (b'{"protocol": "dice.replay.v1"}', "dice.replay.v1, not rumor.replay.v1"),
        (gzip.compress(b"{}" * 99)[:-9], "can't be unpacked"),
        (zlib.compress(b"{}" * 99)[:-5], "can't be unpacked"),
        (b"PK\x03\x04", "can't be unpacked"),
        (zipped({"a.replay": "{}", "b.replay": "{}"}), "2 files that could be the game"),
        *((pack(b" " * 2**21), "more than 1 MiB") for pack in (bytes, gzip.compress, zlib.compress)),
        (zipped({"replay": b" " * 2**21}), "more than 1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_game_is_refused_with_the_cause(imported, monkeypatch, content, cause):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 2**20)
    result = imported(content)
    assert result.code == 2 and cause in result.err and not Path("out.jsonl").exists()


def test_a_tally_that_contradicts_the_deal_is_refused(imported, replay):
    replay["events"].append({"kind": "tally", "roles": [0] * 10})
    assert "doesn't match the file's roles" in imported(replay).err


@pytest.mark.parametrize("seat", [None, 10])
def test_a_replay_needs_a_seat_and_names_who_sat_where(imported, replay, seat):
    assert "--seat N: 0 bot-0, 1 bot-1" in imported(replay, seat=seat).err


def test_neither_a_log_nor_the_replay_is_replaced_unasked(imported, replay):
    assert [imported(replay).code, imported(replay).code, imported(replay, "--overwrite").code] == [0, 2, 0]
    assert "this command needs" in imported(replay, "--overwrite", "--out", "game.replay").err
