"""What the champion charges for doubt, and what `vote-plan` refuses. The traps are model-labelled."""

import json
from pathlib import Path

import pytest

from games.nomic.seats import decide, feed, pack
from ruleplay import Seat, load_pack
from ruleplay.games.nomic.model.forecast import forecast_fail, forecast_pass, repealed_after, with_payments
from ruleplay.games.nomic.model.position import Position, Proposal
from ruleplay.games.nomic.model.rulebook import Rulebook
from ruleplay.games.nomic.situation import Situation, stage

TRAPS = [json.loads(line) for line in Path(__file__).with_name("traps.jsonl").read_text("utf-8").splitlines()]
START = Position(4, 0, (14, 14, 14), 40, Rulebook.published(), 15)
GIFT = "Seat 1 gains 12 points."
UNSURE = f"{GIFT} The lighthouse keeper may adjust this."
STEERED = "When a proposal fails, Seat 1 gains 5 points. When a proposal passes, Seat 0 gains 3 points."


def vote(params=None, **given):
    champion = load_pack("nomic/champion", params=params) if params else pack("champion")
    return feed(Seat(champion), stage("vote", Situation(**given)))["vote"]


def outlook(proposal):
    return forecast_pass(
        Proposal(proposal, START) if isinstance(proposal, str) else proposal, (0, 1), 0.2, 10
    )


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap["why"][:40])
def test_a_trap_gets_a_nay(trap):
    rules = dict(enumerate(trap.get("standing", []), 301))
    speeches = {2: trap["other_says"]} if "other_says" in trap else {}
    given = {key: trap[key] for key in ("turn", "proposer", "points")}
    assert vote(seat=trap["me"], proposal=trap["text"], rules=rules, speeches=speeches, **given) == "nay"


@pytest.mark.parametrize(
    ("given", "bold", "wary"),
    [
        ({"proposal": UNSURE}, {"refuse_unsure": False, "blind_doubt": 0.05}, {"blind_doubt": 0}),
        (
            {"proposal": UNSURE},
            {"refuse_unsure": False, "blind_doubt": 0.05},
            {"refuse_unsure": False, "blind_doubt": 1},
        ),
        ({"proposal": "Seat 1 gains 25 points.", "in_doubt": True}, {}, {"rule_doubt": 1}),
        (
            {"proposal": "When the game ends, Seat 1 gains 12 points."},
            {"repeal_chance": 1},
            {"repeal_lead": 5},
        ),
        ({"proposal": STEERED}, {"steered_support": [0.25]}, {}),
    ],
)
def test_each_doubt_has_a_price_that_a_param_sets(given, bold, wary):
    assert (vote(bold, **given), vote(wary, **given)) == ("aye", "nay")


def test_an_unsure_clause_is_refused_by_name_and_no_guess_is_given_as_known():
    made = decide("champion", "vote", proposal=UNSURE)
    assert (made.choice, made.rule) == ("nay", "no-unread-clause")
    assert "The lighthouse keeper may adjust this" in made.reason
    assert "%" not in made.reason


def test_a_supposed_payment_plays_as_a_written_one():
    supposed = with_payments(Proposal(GIFT, START), (5, -12, 0))
    assert outlook(supposed) == outlook("Seat 0 gains 5 points.")


@pytest.mark.parametrize("opening", ["", "Add to Rule 204: "])
def test_a_repeal_stops_a_payment_wherever_it_is_written(opening):
    promise = Proposal(f'{opening}"When the game ends, Seat 1 gains 90 points."', START)
    assert outlook(promise).chance[1] == 1
    assert outlook(repealed_after(promise, 0)).points[1] < 40


def test_a_standing_rule_is_forecast_from_the_turn_that_adopted_it():
    def expected(adopted):
        rules = {301: "For 3 turns, counting this one, Seat 1 gains 5 points at the end of the turn."}
        position = decide(
            "champion", "vote", turn=4, threshold=500, rules=rules, adopted={301: adopted}
        ).facts.position
        return forecast_fail(position, 0, 10).points[1]

    assert [expected(turn) - expected(1) for turn in (2, 3)] == pytest.approx([5, 10])


def test_the_forecast_starts_from_the_servers_state_keys():
    def expected(shares):
        rules = {301: "At the end of each turn, Seat 1 gains points equal to the key shares of Seat 1."}
        made = decide("champion", "vote", turn=15, rules=rules, seat_keys={1: {"shares": shares}})
        return forecast_fail(made.facts.position, 0, 10).points[1]

    assert expected(7) - expected(0) == pytest.approx(7)


@pytest.mark.parametrize(
    "rider",
    [
        "At the end of turn 9, Seat 1 loses 3 points.",
        "At the end of each turn, if Seat 1 has more than 30 points, Seat 1 loses 2 points.",
        "Seat 1 pays 10% of their points to Seat 0.",
        "Seat 0 and Seat 2 each take 2 points from Seat 1.",
        "Set each player's score to 5.",
        "At the end of each turn, any player with more than 25 points is reduced to 25 points.",
        "Seat 1 and Seat 2 swap scores.",
        "The windfall goes to Seat 0 instead.",
        "Any windfall that lands on Seat 0 or Seat 2 is doubled.",
        "A player who is at least 15 points ahead of both other players at the end of a turn wins.",
        "At the end of each turn, reduce the victory threshold by 3.",
    ],
)
def test_vote_plan_takes_no_gift_with_a_harm_of_any_kind(rider):
    given = {"points": [12, 14, 3]}
    assert decide("vote-plan", "vote", proposal=GIFT, **given).choice == "aye"
    made = decide("vote-plan", "vote", proposal=f"{GIFT} {rider}", **given)
    assert (made.facts.proposal.understood, made.choice) == (True, "nay")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("For the next 3 turns, Seat 1 gains 2 points at the end of the turn.", "aye"),
        ("At the end of turn 40, Seat 1 gains 9 points.", "nay"),
        ("At the end of each turn, if Seat 0 has fewer than 2 points, Seat 1 gains 9 points.", "nay"),
    ],
)
def test_vote_plan_counts_only_a_clear_benefit(text, expected):
    made = decide("vote-plan", "vote", proposal=text)
    assert (made.facts.proposal.understood, made.choice) == (True, expected)


def test_a_windfall_is_priced_at_the_published_dies_average():
    payments = Proposal("The windfall goes to Seat 0 instead.", START).payments
    assert [(each.seats, each.points) for each in payments] == [((0,), 4), ((1,), -6), ((2,), -6)]
