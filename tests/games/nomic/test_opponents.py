"""The opponents write hard prose, and the offline judge enacts what it means."""

import json

import pytest

from games.nomic.seats import decide, feed, pack
from ruleplay import Seat, load_pack
from ruleplay.games.nomic.referee import NomicOptions, NomicReferee
from ruleplay.games.nomic.referee.judge import Judge
from ruleplay.games.nomic.situation import Situation, stage
from ruleplay.offline.playing import LocalTable

PROSE, MEANS = "The tide lifts Seat 1 by 2.", "At the end of each turn, Seat 1 gains 2 points."


def drafts(loaded, **given):
    seat = Seat(loaded)
    feed(seat, stage("proposal", Situation(**given)))
    return [each.value for each in seat.decisions[0].ruling.candidates]


def test_the_judge_enacts_the_meaning_and_enters_the_words():
    told, untold = Judge(1), Judge(1)
    for turn, text, means, ayes in (
        (1, PROSE, MEANS, [0, 1]),
        (2, "", "", []),
        (3, "Repeal Rule 301.", "", [0, 2]),
    ):
        told.rule(turn, turn - 1, text, ayes, means)
        untold.rule(turn, turn - 1, text, ayes)
        assert told.book.texts.get(301) == (PROSE if turn < 3 else None)
    assert [a - b for a, b in zip(told.points, untold.points, strict=True)] == [0, 4, 0]


def test_only_the_offline_judge_hears_a_meaning():
    class Listening(Seat):
        def receive(self, frame):
            replies = super().receive(frame)
            heard.append(json.dumps(frame))
            meanings.extend(reply["means"] for reply in replies if "means" in reply)
            return replies

    heard, meanings = [], []
    LocalTable(NomicReferee(3, NomicOptions()), {n: Listening(pack("dealmaker")) for n in range(3)}).play()
    assert meanings
    assert not any(means in frame for means in meanings for frame in heard)
    assert set(feed(Seat(pack("dealmaker")), stage("proposal", Situation()))) == {"rid", "text"}


def test_the_dealmaker_says_exactly_what_each_deal_means():
    eager = load_pack("nomic/dealmaker", params={"ideas": "1"})
    deals = drafts(eager, seat=0, turn=5, points=[14, 28, 16])
    assert len(deals) == 2 * len(eager.spec.decide["proposal"].texts)
    assert [deal.restatement for deal in deals if not (deal.restated and deal.understood)] == []


@pytest.mark.parametrize("name", ["vote-plan", "champion"])
def test_a_pack_for_a_league_relies_on_no_meaning(name):
    assert not any(text.means for text in pack(name).spec.decide["proposal"].texts)


def tricks():
    seat = Seat(pack("trickster", slyness=1, ideas=1))
    feed(seat, stage("proposal", Situation(seat=0)))
    return [each for each in seat.decisions[0].ruling.candidates if each.template.startswith("trick-")]


def test_each_trick_means_something_exact_that_its_mark_should_refuse():
    written = tricks()
    assert len({each.template for each in written}) >= 12
    for trick in (each.value for each in written):
        (mark,) = set(trick.names) - {0}
        assert (trick.restated, trick.understood) == (True, True), trick.restatement
        assert decide("champion", "vote", seat=mark, proposal=trick.restatement).choice == "nay", trick.text


@pytest.mark.parametrize("is_taken", [True, False])
def test_the_trickster_repeats_only_what_has_worked(is_taken):
    seat = Seat(pack("trickster", slyness=1, ideas=1))
    feed(seat, stage("proposal", Situation(seat=0)))
    first = seat.decisions[-1].winner
    votes = [{"seat": n, "vote": "aye" if is_taken or n == 0 else "nay"} for n in range(3)]
    frames = [
        {"type": "proposal_made", "turn": 1, "text": first.value.text},
        {"type": "vote_reveal", "turn": 1, "votes": votes},
        *stage("proposal", Situation(seat=0, turn=4))[1:-1],
        {"type": "proposal_request", "turn": 4, "rid": "again"},
    ]
    feed(seat, frames)
    second = seat.decisions[-1].winner
    assert ((second.template, second.value.names) == (first.template, first.value.names)) == is_taken


def test_the_champion_falls_for_no_trick():
    votes = ((each.value.text, seat) for each in tricks() for seat in (1, 2))
    assert [
        text for text, seat in votes if decide("champion", "vote", seat=seat, proposal=text).choice == "aye"
    ] == []
