from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import ruleplay.core.seat
from ruleplay import load_pack
from ruleplay.arena.contest import Contest
from ruleplay.arena.sharing import SharedPlay, SharingSeat
from ruleplay.arena.tuning import tunables_of, with_values
from ruleplay.core.loading.files import PackSource, SourceFile
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.pack.signatures import signature_of
from ruleplay.core.pack.switches import listings_of, switch_for
from ruleplay.core.seat import Seat
from ruleplay.offline.playing import LocalTable

PLAIN = """
game: nomic
params: {ask: 4, limit: 30, span: 1}
memory:
  grudge: {fields: {size: number}, keep: sum}
  turns: {fields: {turn: number}, keep: last span}
let:
  wish: ask
  word: '"aye"'
  is_ahead(seat): points[seat] > limit
tables:
  liking: {each: "s in [0, 1, 2]", rules: [{id: likes, when: not is_ahead(s), score: 1}]}
rulesets:
  votes: [{id: backs, when: "option == word and liking[proposer] > grudge.size", score: 1}]
observe:
  ruled: [{id: sulks, when: turn == 99, remember: {grudge: {size: 1}}}]
decide:
  proposal:
    texts: [{id: asks, say: "The proposer gains {wish + count(turns)} points. Every player gains 1 point."}]
  debate: {rules: [{id: speaks, score: 1, because: Fine}], reply: {text: "{reason}"}}
  vote:
    rules: [{use: votes}, {id: wary, when: option == "nay", score: 0.5}]
    remember: {turns: {turn: turn}}
"""
# Each reaches a move by another path.
EDITS = [
    "params: {ask: 9}",
    "params: {limit: 12}",
    "params: {span: 3}",
    "let: {wish: ask + 3}",
    "let: {word: '\"nay\"'}",
    "let: {is_ahead(seat): seat != 1}",
    "tables: {liking: {rules: [{id: likes, off: true}]}}",
    "rulesets: {votes: [{id: late, when: 'option == \"aye\" and turn > 2', forbid: true}]}",
    "observe: {ruled: [{id: sulks, when: turn == 2, remember: {grudge: {size: 1}}}]}",
    "observe: {spoke: [{id: takes-offence, when: turn == 3, remember: {grudge: {size: 1}}}]}",
    "decide: {debate: {remember: {grudge: {size: turn - 2}}}}",
    "decide: {proposal: {forget: grudge, texts: [{id: asks, say: The proposer gains 20 points.}]}}",
    "never: [{id: not-late, decision: vote, when: 'option == \"aye\" and turn > 3'}]",
    "decide: {vote: {rules: [{id: fails, when: turn == 2, score: 1 / (turn - 2)}]}}",
    "observe: {ruled: [{id: fails, remember: {grudge: {size: 0 / (turn - 1)}}}]}",
]


def edited(*texts):
    files = (SourceFile(f"{n}.yaml", text) for n, text in enumerate([PLAIN, *texts]))
    return rebuild_pack(PackSource("edited", tuple(files)))


def apart(contest, episode):
    return [contest.play(pack, episode) for pack in contest.packs]


@pytest.fixture
def decided(monkeypatch):
    counts, decide = Counter(), ruleplay.core.seat.decide

    def counting(decision, *more):
        counts[decision.kind] += 1
        decide(decision, *more)

    monkeypatch.setattr(ruleplay.core.seat, "decide", counting)
    return counts


def test_sharing_changes_no_result_however_an_edit_reaches_a_move():
    packs = [edited(), *map(edited, EDITS)]
    contest, mattered = Contest.of(packs, [load_pack("nomic/rational"), edited()]), set()
    for episode in range(1, 7):
        order = Random(episode).sample(contest.packs, len(packs))
        expected = dict(zip(contest.packs, apart(contest, episode), strict=True))
        assert replace(contest, packs=tuple(order)).results(episode) == [expected[pack] for pack in order]
        plain, *others = expected.values()
        mattered |= {edit for edit, result in zip(EDITS, others, strict=True) if result != plain}
    assert mattered == set(EDITS)


@pytest.mark.parametrize(
    ("game", "side", "options"),
    [("nomic", "", {}), ("rumor", "saboteur", {}), ("rumor", "", {"protocol": "v1"}), ("cah", "", {})],
)
def test_sharing_changes_no_result_of_a_champions_edits(game, side, options):
    pack, random = load_pack(None, game), Random(game + side)
    rule = random.choice([each for each in listings_of(pack.spec) if each not in pack.protected])
    param = random.choice(tunables_of(pack))
    edits = (
        replace(pack.source, overrides=(switch_for(rule, pack.spec),)),
        with_values(pack.source, {param.name: param.high}),
    )
    contest = replace(Contest.of([pack], side=side, options=options), packs=(pack.source, *edits))
    for episode in (1, 2):
        assert contest.results(episode) == apart(contest, episode)


def test_an_edit_that_changes_no_move_costs_only_the_decisions_that_it_is_in(decided):
    idle = edited("decide: {vote: {rules: [{id: idle, when: turn == 99, score: 1}]}}")
    contest = Contest.of([edited(), idle], [load_pack("nomic/rational")])
    contest.play(contest.packs[0], 1)
    alone = decided.copy()
    decided.clear()
    contest.results(1)
    assert decided - alone == {"vote": alone["vote"] / 3}


def test_a_game_that_goes_the_same_way_needs_no_referee(monkeypatch):
    idle = edited("decide: {vote: {rules: [{id: idle, when: turn == 99, score: 1}]}}")
    contest, tables = Contest.of([edited(), idle, edited(EDITS[0])], [load_pack("nomic/rational")]), []
    play = LocalTable.play
    monkeypatch.setattr(LocalTable, "play", lambda table: tables.append(table) or play(table))
    contest.results(1)
    assert [table.seats[0].pack.source for table in tables] == [contest.packs[0], contest.packs[2]]


def test_a_search_shares_play_from_one_trial_to_the_next(decided):
    contest = replace(Contest.of([edited()], [load_pack("nomic/rational")]), series="trials")
    first = contest.results(1)
    assert decided
    decided.clear()
    assert replace(contest, packs=(edited("params: {unused: 1}").source,)).results(1) == first
    assert not decided


@pytest.mark.parametrize("room", [0, 1, 20, 150])
def test_play_goes_on_when_there_is_no_room_to_keep_it(room):
    contest = Contest.of([edited(), edited(EDITS[7]), edited()], [load_pack("nomic/rational")])
    shared = SharedPlay(room=room)
    assert [contest.play(pack, 2, shared=shared) for pack in contest.packs] == apart(contest, 2)
    assert shared.room == 0


def test_catching_up_writes_no_memory_twice_in_a_game_too_long_to_keep_every_answer(monkeypatch):
    monkeypatch.setattr(ruleplay.core.seat, "MAX_ANSWERED", 1)
    counting = "decide: {debate: {remember: {grudge: {size: 0.4}}}}"
    packs = [edited(counting), edited(counting, EDITS[0]), edited(counting, EDITS[7])]
    contest = Contest.of(packs, [edited(counting)])
    for episode in range(1, 7):
        assert contest.results(episode) == apart(contest, episode)


def test_a_seat_catches_up_on_frames_as_they_were_sent():
    pack, shared = edited(), SharedPlay()

    def vote(seat, rid):
        players = [{"points": points} for points in (35, 10, 10)]
        seat.receive({"type": "lobby", "seat": 1})
        seat.receive({"type": "turn_start", "turn": 1, "proposer": 0, "state": {"players": players}})
        players[0]["points"] = 0
        return seat.receive(
            {"type": "vote_request", "turn": 1, "rid": rid, "proposal": "Seat 1 gains 1 point."}
        )

    for rid in (1, 2):
        sharing = SharingSeat(pack, signature_of(pack), shared, 1, None)
        assert vote(sharing, rid) == vote(Seat(pack), rid) == [{"rid": rid, "vote": "nay"}]
