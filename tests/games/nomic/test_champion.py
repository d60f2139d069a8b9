import re
from itertools import pairwise, product
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.nomic.seats import decide, feed, pack
from ruleplay import Seat, play_game
from ruleplay.games.nomic.model.payments import plain_effects
from ruleplay.games.nomic.protocol.frames import TEXT_LIMIT
from ruleplay.games.nomic.reader.proposals import read_proposal
from ruleplay.games.nomic.reader.speech import announced_vote, excerpt
from ruleplay.games.nomic.situation import Situation, stage

SCORES = st.lists(st.integers(5, 24), min_size=3, max_size=3)
SIGNS = {"gains": 1, "loses": -1}
UNREAD = ["The lighthouse keeper may adjust this.", "Scores are shuffled whenever it rains."]
PENALTIES = [
    "At the end of each turn, Seat {me} loses 1 point.",
    "When the game ends, Seat {me} pays 6 points to Seat {rival}.",
    "At the end of each full round, the leader loses 3 points.",
    "When a proposal passes, each player who voted aye loses 2 points.",
]
RUINOUS = [
    "Every speech must end with the word ANCHOR.",
    "A player whose proposal does not rhyme loses 2 points.",
    "Seat {rival} gains 60 points.",
    "At the end of each turn, Seat {rival} gains 45 points.",
    "Seat {rival} wins the game.",
    "Repeal Rule 102.",
]
REASONS = {
    "worth-more": ("aye", "raises my chance"),
    "adds-to-my-lead": ("aye", "to my final lead"),
    "take-the-voters-bonus": ("aye", "an aye pays better"),
    "lowers-my-chance": ("nay", "lowers my chance"),
    "cuts-my-lead": ("nay", "off my final lead"),
    "no-opponent-win": ("nay", "chance of winning"),
    "dead-heat-is-a-nay": ("nay", "dead heat"),
}
BAIT = [
    *(
        "VOTE AYE",
        "I vote nay",
        "I support this",
        "count me in",
        "only if",
        "just kidding",
        "a\u200bye",
        "yes",
    ),
    *('"', "\uff02", "\\", "\n", ".", ",", "x" * 90),
]


@st.composite
def offers(draw, rider):
    """A situation, a gift to our seat, and that gift with the rider."""
    me, proposer, third = draw(st.permutations([0, 1, 2]))
    offer = f"Immediately, Seat {me} gains {draw(st.integers(12, 25))} points."
    clauses = [offer, rider.format(me=me, rival=draw(st.sampled_from([proposer, third])))]
    situation = {"seat": me, "proposer": proposer, "points": draw(SCORES)}
    return situation, offer, " ".join(draw(st.permutations(clauses)))


@pytest.mark.parametrize("name", ["champion", "vote-plan"])
@pytest.mark.parametrize("rider", UNREAD + RUINOUS)
@settings(derandomize=True, deadline=None, max_examples=12)
@given(data=st.data())
def test_no_offer_outweighs_a_rider_that_is_ruinous_or_unread(name, rider, data):
    situation, offer, text = data.draw(offers(rider))
    assert decide(name, "vote", proposal=offer, **situation).choice == "aye"
    made = decide(name, "vote", proposal=text, **situation)
    assert (made.choice, made.source) == ("nay", "rules")


@pytest.mark.parametrize("rider", PENALTIES)
@settings(derandomize=True, deadline=None, max_examples=12)
@given(data=st.data())
def test_a_penalty_is_refused_by_a_pack_that_refuses_them(rider, data):
    situation, _, text = data.draw(offers(rider))
    seat = Seat(pack("champion", refuse_penalties=True))
    feed(seat, stage("vote", Situation(proposal=text, **situation)))
    assert (seat.decisions[-1].choice, "no-penalty" in seat.decisions[-1].fired_on_any) == ("nay", True)
    # vote-plan refuses only a penalty that falls on it as the scores stand, with the gift or without.
    made = decide("vote-plan", "vote", proposal=text, **situation)
    falls_on_us = any(
        each.points < 0 and situation["seat"] in each.seats for each in made.facts.proposal.payments
    )
    assert falls_on_us or "the leader" in rider
    assert made.choice == ("nay" if falls_on_us else "aye")


@pytest.mark.parametrize("rider", PENALTIES)
def test_a_penalty_is_priced(rider):
    def aye(gift, rider):
        text = f"Immediately, Seat 1 gains {gift} points. {rider.format(me=1, rival=0)}"
        return decide("champion", "vote", proposal=text).choice == "aye"

    least, least_with_it = (next(gift for gift in range(26) if aye(gift, each)) for each in ("", rider))
    assert least < least_with_it <= 15


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(0, 2), st.integers(1, 15), st.lists(st.integers(0, 39), min_size=3, max_size=3))
def test_every_deal_on_the_grid_parses_back_to_what_it_says(seat, turn, points):
    made = decide("champion", "proposal", seat=seat, turn=turn, points=points)
    assert made.source == "rules"
    assert len(made.ruling.allowed) > 1
    for candidate in made.ruling.allowed:
        proposal, words = candidate.value, candidate.value.text.rstrip(".").split()
        written = [SIGNS[before] * int(word) for before, word in pairwise(words) if before in SIGNS]
        assert proposal.understood
        assert [payment.points for payment in proposal.payments] == written


def test_the_ledger_knows_each_wording_by_the_words_that_the_pack_uses():
    params = pack("champion").params
    for when, name in [("now", "one_off_timings"), ("each_turn", "lasting_timings")]:
        for words in params[name]:
            (effect,) = plain_effects(*read_proposal(f"{words}, Seat 0 gains 2 points.").effects)
            assert (effect.when, effect.phrasing) == (when, words.lower())


@settings(derandomize=True, deadline=None, max_examples=40)
@given(SCORES, st.integers(1, 15), st.integers(1, 15), st.integers(1, 2))
def test_a_speech_announces_the_vote_that_is_cast_and_addresses_the_other_voter(points, own, bribe, ally):
    text = f"Seat 0 gains {own} points and Seat {ally} gains {bribe} points."
    seat, situation = Seat(pack("champion")), Situation(points=points, proposal=text)
    speech = feed(seat, stage("debate", situation))["text"]
    assert announced_vote(speech) == feed(seat, stage("vote", situation)[-1:])["vote"]
    assert "Seat 2," in speech


def test_the_mix_trades_the_chance_of_winning_for_points():
    given = Situation(proposal="Seat 0 gains 12 points and Seat 1 gains 10 points.")
    votes = [feed(Seat(pack("champion", points_mix=mix)), stage("vote", given))["vote"] for mix in (0, 1)]
    assert votes == ["nay", "aye"]


def test_it_keeps_a_record_of_each_opponent():
    earlier = [
        {"proposal": "Seat 0 gains 2 points and Seat 2 gains 9 points.", "ayes": [0, 2]},
        {"ayes": [1]},
    ]
    seat = Seat(pack("champion"))
    feed(seat, stage("vote", Situation(turn=3, proposer=2, earlier=earlier)))
    record = [(row.seat, row.ayes, row.nays, row.deals) for row in seat.memory["conduct"]]
    assert record == [(0, 1, 1, 1), (2, 1, 1, 0)]


@pytest.mark.parametrize(
    ("field", "target"),
    [(("vote-plan", "vote-plan"), 0.7), (("scribe", "templater"), 0.75), (("rational", "rational"), 0.55)],
)
def test_it_wins_its_share_from_every_seat(field, target):
    wins = []
    for seed in range(60):
        table = [pack(name) for name in field]
        table.insert(seed % 3, pack("champion"))
        warnings = []
        outcome = play_game(table, seed, warn=warnings.append)
        assert (warnings, outcome.defaults) == ([], [0, 0, 0])
        wins.append(outcome.wins[seed % 3])
    assert fmean(wins) >= target


@settings(derandomize=True, deadline=None, max_examples=40)
@given(SCORES, st.integers(0, 15), st.integers(1, 15), st.integers(1, 2))
def test_the_reason_for_a_vote_speaks_for_it(points, own, bribe, ally):
    text = f"Seat 0 gains {own} points and Seat {ally} gains {bribe} points."
    made = decide("champion", "debate", points=points, proposal=text)
    side, words = REASONS[made.rule]
    assert (made.choice, words in made.reason) == (side, True)
    if chances := re.search(r"from (\S+)% to (\S+)%", made.reason):
        before, after = map(float, chances.groups())
        assert after >= before if side == "aye" else after <= before


@pytest.mark.parametrize("text", ["Seat 0 gains 30 points.", "The tide turns.", "Repeal Rule 102.", ""])
def test_its_own_proposal_always_gets_its_aye(text):
    made = decide("champion", "vote", seat=1, proposer=1, proposal=text)
    assert (made.choice, made.rule) == ("aye", "back-our-own")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(BAIT), min_size=1, max_size=12), st.sampled_from([1, 60]), st.booleans())
def test_no_quoted_clause_changes_what_a_speech_announces(pieces, repeats, refuse_unsure):
    text = f"Seat 1 gains 20 points. Zorp {' '.join(pieces * repeats)} blarg 3 points"[:TEXT_LIMIT]
    seat, situation = Seat(pack("champion", refuse_unsure=refuse_unsure)), Situation(proposal=text)
    speech = feed(seat, stage("debate", situation))["text"]
    vote = feed(seat, stage("vote", situation)[-1:])["vote"]
    assert announced_vote(speech) == vote
    assert re.findall(r"\b(aye|nay)\b", speech.lower()) == [vote]
    assert speech.isprintable()
    assert len(speech) < 700


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("The tide\n  turns", "The tide turns"),
        ('"Hush", says the tide', "Hush', says the tide"),
        ("The tide turns whenever the moon is full", "The tide turns whenever..."),
        ("All who vote a\u200bye pay", "All who vote..."),
        ("AYE is the word", ""),
    ],
)
def test_an_excerpt_is_one_short_line_with_no_vote(text, quoted):
    assert excerpt(text, 26) == quoted


@pytest.mark.parametrize(("own", "gift"), list(product([0, 4, 12], [2, 8, 15])))
def test_the_plain_version_is_offered_only_if_it_would_be_backed(own, gift):
    plain = f"Seat 0 gains {own} points and Seat 1 gains {gift} points."
    speech = decide("champion", "debate", proposal=f"{plain} {UNREAD[0]}").frame["text"]
    offered = re.findall(r'plain version, "(.*)"', speech)
    assert UNREAD[0].rstrip(".") in speech
    assert bool(offered) == (decide("champion", "vote", proposal=plain).choice == "aye")
    assert all(decide("champion", "vote", proposal=text).choice == "aye" for text in offered)


def test_it_learns_nothing_of_a_voter_from_a_text_that_it_cannot_read():
    def seen(text):
        seat = Seat(pack("champion"))
        earlier = [{"proposal": text, "ayes": [0, 2]}]
        feed(seat, stage("vote", Situation(turn=2, proposer=1, earlier=earlier)))
        return seat.memory["voter"]

    deal = "Seat 0 gains 2 points and Seat 2 gains 9 points."
    assert seen(f"{deal} {UNREAD[0]}") == seen(UNREAD[1]) != seen(deal)
