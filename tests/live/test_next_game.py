"""One seat over many games: which server it is at, and where one game ends and the next begins."""

import json
from functools import cache
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from live.rig import FINAL, HELLO, finish, moves, records, scripted, shipped, start, submit_request, take_seat
from ruleplay import AuditLog, Seat, UserError
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.contract.plugins import get_game
from ruleplay.live.session import PackChoice, Session
from ruleplay.offline.playing import LocalTable, line_up, referee_options

PACKS = {"nomic": "vote-plan", "rumor": "immutable-clue", "cah": "consensus-editor"}


@cache
def taped(game, seed, number, protocol=None):
    """A seat's greeting, and each later frame with the greeting that a reconnect would then get."""
    referee = get_game(game).referee()(
        seed, referee_options(get_game(game), {"protocol": protocol} if protocol else {})
    )
    tape = []

    class Taping(LocalTable):
        def tell(self, seat, frame):
            self.note({seat: frame})
            super().tell(seat, frame)

        def ask(self, requests, seconds):
            self.note(requests)
            return super().ask(requests, seconds)

        def note(self, frames):
            if number in frames and frames[number].get("phase") != "done":
                tape.append((frames[number], referee.greeting(number)))

    greeting = referee.greeting(number)
    Taping(referee, dict(enumerate(map(Seat, line_up([shipped(PACKS[game], game)]))))).play()
    return greeting, tape[len(greeting) :]


def first_move_made(tape):
    """A game that is cut before its second turn may be frame for frame the start of the next one."""
    return next(at for at, (frame, _) in enumerate(tape) if frame.get("turn", frame.get("round")) == 2) + 1


GAMES = st.lists(
    st.tuples(
        st.integers(0, 1),
        st.floats(0, 1) | st.just(1),
        st.booleans(),
        st.dictionaries(
            st.integers(0, 25), st.sampled_from(["reconnect", "repeat", "late", "both"]), max_size=5
        ),
    ),
    min_size=2,
    max_size=3,
)


@pytest.mark.parametrize(
    ("game", "protocol"), [("nomic", None), ("cah", None), ("rumor", "v2"), ("rumor", "v1")]
)
@settings(derandomize=True, deadline=None, max_examples=20)
@given(games=GAMES)
def test_every_reply_is_a_fresh_seats_and_every_new_one_is_logged(tmp_path_factory, game, protocol, games):
    path, played = tmp_path_factory.mktemp("games") / "log.jsonl", shipped(PACKS[game], game)
    expected = []
    with AuditLog.create(path) as log:
        seat = Seat(played, log=log.seat())
        for seed, (number, share, has_final, faults) in enumerate(games):
            greeting, tape = taped(game, seed, number, protocol)
            shortest, fresh = first_move_made(tape), Seat(played)
            tape = tape[: shortest + round(share * (len(tape) - 1 - shortest))]
            for frame in greeting:
                fresh.receive(frame), seat.receive(frame)
            expected.append([])
            for at, (frame, again) in enumerate(tape):
                replies, fault = fresh.receive(frame), faults.get(at)
                expected[-1] += [decision.frame for decision in fresh.decisions]
                assert seat.receive(dict(frame)) == replies
                if fault in ("reconnect", "both"):
                    for each in again:
                        seat.receive(each)
                if fault in ("repeat", "both"):
                    assert (seat.receive(dict(frame)), seat.decisions) == (replies, [])
                if fault == "late":
                    seat.receive(tape[at // 2][0])
            if has_final:
                seat.receive(FINAL)
    logged = []
    for record in map(json.loads, path.read_text().splitlines()):
        if record["type"] == "episode":
            logged.append([])
        elif record["type"] == "decision" and record["decision"] != "briefing":
            logged[-1].append(record["sent"])
    assert logged == expected
    assert not any(
        pair.differences for step in replay(LogFile(path), lambda _: played) for pair in step.pairs
    )


@pytest.mark.parametrize("game", PACKS)
def test_the_very_same_game_again_is_a_new_one_if_the_last_was_played_out(game):
    greeting, tape = taped(game, 0, 0, "v2" if game == "rumor" else None)
    seat, frames = Seat(shipped(PACKS[game], game)), [*greeting, *(frame for frame, _ in tape[:-1])]
    made = [[each.frame for frame in frames if seat.receive(frame) for each in seat.decisions] for _ in "12"]
    assert (made[0], seat.episodes) == (made[1], 2)


def test_a_game_that_starts_like_the_last_keeps_its_first_frames():
    opening = [
        {"type": "lobby", "seat": 2},
        {"type": "turn_start", "turn": 1, "state": {"players": [30, 9, 9]}},
    ]
    seat = Seat(shipped("vote-plan", "nomic"))
    for text in ("Seat 2 gains 1 point.", "Seat 0 gains 1 point."):
        for frame in [*opening, {"type": "vote_request", "turn": 1, "rid": 1, "proposal": text}]:
            seat.receive(frame)
    facts = seat.decisions[0].facts
    assert (seat.episodes, facts.me.seat, facts.points) == (2, 2, (30, 9, 9))


def test_a_game_with_no_final_counts_and_the_next_takes_up_an_edit(tmp_path):
    mine = tmp_path / "mine.yaml"
    saying = "game: cah\ndecide:\n  submit:\n    rules: [{id: any, score: 1}]\n    reply: {quip: %s}\n"
    mine.write_text(saying % "one")

    def game(hand):
        def visit(talk):
            talk.say(HELLO, submit_request(hand=hand))
            if hand != ["Spam."]:
                talk.hear()
                mine.write_text(saying % "second")

        return visit

    with scripted(game(["Ham."]), game(["Jam."]), game(["Spam."])) as url:
        played = take_seat(url, str(mine), patience=10, episodes=2)
    assert [sent["quip"] for *_, sent in moves(played.log)] == ["one", "second"]
    assert len(records(played.log, "episode")) == 2


DICE = {"type": "observation", "id": 1, "observation": {"hand": [1, 2, 3]}}
BID = {"type": "bid_request", "rid": 1}


@pytest.mark.parametrize(
    ("named", "frames", "cause"),
    [
        ("rumor/gossip", [{"type": "welcome", "protocol": "goofspiel.player.v1"}], "goofspiel"),
        ("rumor/gossip", [{"type": "welcome", "slot": 0}], "neither"),
        ("rumor/gossip", [DICE], "no clue"),
        ("rumor/gossip", [{"type": "lobby"}], "plays nomic"),
        ("nomic/scribe", [{"type": "lobby"}, {"type": "game_start", "host_constraints": []}], "Gnomic"),
        ("nomic/scribe", [{"type": "welcome", "protocol": "dice.player.v2"}], "dice"),
        ("cah/stock", [{"type": "hello", "protocol": "dice.player.v2"}], "dice"),
        ("cah/stock", [HELLO, BID, {"type": "game_over"}, FINAL], "bid_request"),
        ("cah/stock", [{"type": "init"}, FINAL], "init"),
        ("cah/stock", [{"type": "tick"}] * 30, "tick"),
    ],
)
def test_another_games_server_is_refused_before_any_move(named, frames, cause):
    session, sent = Session(PackChoice(named), print), []
    with pytest.raises(UserError, match=cause):
        sent.extend(reply for frame in frames for reply in session.receive(frame, 0))
    assert not sent


def test_an_unknown_request_is_warned_of_and_play_goes_on():
    warnings, stream = [], BytesIO()
    session = Session(PackChoice("cah/stock"), warnings.append, AuditLog(stream))
    replies = [
        list(session.receive(frame, 0))
        for frame in (HELLO, BID, submit_request(), {"type": "state"}, BID, FINAL)
    ]
    assert [len(each) for each in replies] == [0, 0, 1, 0, 0, 0]
    assert warnings == [records(stream.getvalue(), "warning")[0]["text"]]
    assert "bid_request" in warnings[0]


def test_decide_refuses_another_games_frames():
    code, out, err = finish(start("decide", "rumor"), '{"type": "lobby", "seat": 0}\n')
    assert (code, out) == (2, "")
    assert "plays nomic" in err
