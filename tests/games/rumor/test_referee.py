from collections import Counter
from statistics import fmean
from types import SimpleNamespace

import pytest

import ruleplay
from ruleplay.games.rumor.model.deal import GRAPHS, SEATS, deal
from ruleplay.games.rumor.referee import RumorOptions, RumorReferee
from ruleplay.offline.playing import LocalTable


@pytest.mark.parametrize("graph", GRAPHS)
def test_every_graph_is_connected_and_has_its_shape(graph):
    links = {"ring": [13], "smallworld": [20], "clusters": [13], "hub": range(10, 18)}[graph]
    for seed in range(200):
        dealt = deal(seed, graph)
        reached = {0}
        for _ in SEATS:
            reached |= {other for seat in reached for other in dealt.neighbours[seat]}
        assert len(reached) == 10
        assert dealt.links in links
        assert all(
            seat not in near and len(set(near)) == len(near) for seat, near in enumerate(dealt.neighbours)
        )


def test_deals_follow_the_rules_of_the_game():
    deals = [deal(seed) for seed in range(1000)]
    assert {dealt.clues.count(dealt.truth) for dealt in deals} == {6, 7, 8}
    assert {dealt.graph for dealt in deals} == set(GRAPHS)
    sizes = Counter(len(dealt.saboteurs) for dealt in deals)
    assert set(sizes) == {2, 3}
    assert sizes[2] == pytest.approx(500, abs=50)


def scripted_votes(dealt, script):
    """The server's two scripts, worked out from the deal alone. +1 is a vote for the truth."""
    clues = [1 if clue == dealt.truth else -1 for clue in dealt.clues]
    claims = [-clues[seat] if seat in dealt.saboteurs else clues[seat] for seat in SEATS]
    own_weight, turns = (0.405 / 0.241, 1) if script == "gossip" else (0.5, 5)
    for _ in range(turns):
        sums = [own_weight * clues[seat] + sum(claims[n] for n in dealt.neighbours[seat]) for seat in SEATS]
        claims = [claims[seat] if seat in dealt.saboteurs else 1 if sums[seat] > 0 else -1 for seat in SEATS]
    return claims


@pytest.mark.parametrize("script", ["gossip", "herd"])
def test_the_scripted_packs_vote_as_the_server_does(played, script):
    for seed in range(15):
        referee, _, histories = played(seed, script)
        final = histories[0][-1][0]
        assert [1 if vote == final["truth"] else -1 for vote in final["votes"]] == scripted_votes(
            referee.deal, script
        )


@pytest.mark.parametrize(("script", "published"), [("gossip", 0.69), ("herd", 0.63)])
def test_those_votes_have_the_published_accuracy(script, published):
    accuracy = fmean(
        fmean(
            vote > 0 for seat, vote in enumerate(scripted_votes(dealt, script)) if seat not in dealt.saboteurs
        )
        for dealt in map(deal, range(2000))
    )
    assert accuracy == pytest.approx(published, abs=0.02)


def test_scores_follow_the_formulas(played):
    for seed in range(10):
        referee, outcome, histories = played(seed, "gossip")
        dealt, final = referee.deal, histories[0][-1][0]
        right = {s: final["votes"][s] == final["truth"] for s in SEATS if s not in dealt.saboteurs}
        accuracy = fmean(right.values())
        for seat in SEATS:
            if seat in right:
                expected = 0.6 * (2 * accuracy - 1) + (0.4 if right[seat] else -0.4)
            else:
                wrong = fmean([not right[n] for n in dealt.neighbours[seat] if n in right] or [1 - accuracy])
                expected = 0.6 * (1 - 2 * accuracy) + 0.4 * (2 * wrong - 1)
            assert outcome.scores[seat] == pytest.approx(expected)
            assert outcome.wins[seat] == (expected > 1e-9)
            assert outcome.rates["accuracy"][seat] == (right.get(seat, 0), seat in right)


def test_a_message_reaches_only_neighbours_and_a_turn_later(played):
    referee, _, histories = played(1, "champion", rounds=3)
    names = referee.deal.names
    said = [
        [replies[0]["action"] for frame, replies, _ in h if frame["type"] == "observation"] for h in histories
    ]
    for seat, history in enumerate(histories):
        states = [frame for frame, _, _ in history if frame["type"] == "state"]
        assert [state["phase"] for state in states] == ["talk", "talk", "talk", "ballot"]
        assert states[0]["inbox"] == []
        assert bool(states[0]["crew"]) == (referee.roles[seat] == "saboteur")
        for last, state in enumerate(states[1:]):
            expected = [(names[n], said[n][last]["message"]) for n in referee.deal.neighbours[seat]]
            assert [(mail["from"], mail["message"]) for mail in state["inbox"]] == expected


class Unreliable:
    """Plays gossip, but gives a fixed action in some rounds."""

    def __init__(self, pack, action, rounds):
        self.seat, self.action, self.rounds, self.states = ruleplay.Seat(pack), action, rounds, []

    def receive(self, frame):
        replies = self.seat.receive(frame)
        if frame["type"] == "observation":
            self.states.append(frame["observation"])
            if frame["observation"]["round"] in self.rounds:
                return [] if self.action is None else [replies[0] | {"action": self.action}]
        return replies


def play_unreliable(pack, action, rounds):
    seats = {seat: Unreliable(pack("gossip"), action, rounds) for seat in SEATS}
    return LocalTable(RumorReferee(4, RumorOptions()), seats).play(), seats[0].states


@pytest.mark.parametrize("action", [None, "A", {}, {"claim": "C", "vote": "C", "message": 7}])
def test_a_missing_or_illegal_reply_is_played_as_gossip(pack, action):
    clean, clean_states = play_unreliable(pack, None, ())
    outcome, states = play_unreliable(pack, action, (2, 5))
    assert (outcome.scores, states) == (clean.scores, clean_states)
    assert (clean.defaults, outcome.defaults) == ([0] * 10, [2] * 10)


def test_a_long_message_is_cut_and_marked(pack):
    _, states = play_unreliable(pack, {"message": "word\n" * 100, "notes": "mine"}, (0,))
    assert states[1]["inbox"][0]["message"] == ("word " * 48)[:239] + "…"
    assert states[5]["notes"] == "mine"


def test_on_v1_gossip_plays_and_a_missing_prompt_is_no_default(played):
    silent = dict.fromkeys(SEATS, SimpleNamespace(receive=lambda _: []))
    outcome = LocalTable(RumorReferee(2, RumorOptions(protocol="v1")), silent).play()
    assert outcome == played(2, "gossip")[1] == played(2, "champion", protocol="v1")[1]
    assert outcome.defaults == [0] * 10


@pytest.mark.parametrize("side", ["honest", "saboteur"])
def test_choosing_a_side_changes_only_who_sits_in_seat_0(side):
    def cogs(referee):
        dealt = referee.deal
        return {
            dealt.names[seat]: (role, dealt.clues[seat], {dealt.names[n] for n in dealt.neighbours[seat]})
            for seat, role in enumerate(referee.roles)
        }

    for seed in range(30):
        chosen = RumorReferee(seed, RumorOptions(side=side))
        assert chosen.roles[0] == side
        assert cogs(chosen) == cogs(RumorReferee(seed, RumorOptions()))
