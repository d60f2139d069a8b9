import pytest

from ruleplay.core.contract.game import Event, Request
from ruleplay.games.nomic import GAME
from ruleplay.games.nomic.model.forecast import forecast_fail
from ruleplay.games.nomic.situation import Situation, stage

OFFER = "Seat 1 gains 3 points."


def hear(frames, player=None):
    player = player or GAME.player("")
    return [step for frame in frames for step in player.hear(frame)]


def facts(decision="vote", **given):
    return hear(stage(decision, Situation(**given)))[-1].facts


def test_a_proposal_is_a_string_or_an_object():
    *opening, request = stage("vote", Situation(proposal=OFFER))
    as_object = hear([*opening, request | {"proposal": {"proposer": 2, "text": OFFER}}])[-1].facts
    assert (as_object.proposer, as_object.proposal.gains) == (2, (0, 3, 0))
    assert hear([*opening, request])[-1].facts.proposal.gains == (0, 3, 0)


def test_a_request_without_its_text_uses_the_announced_one():
    *opening, request = stage("vote", Situation())
    made = {"type": "proposal_made", "turn": 1, "proposer": 0, "text": OFFER}
    assert hear([*opening, made, request | {"proposal": 7}])[-1].facts.proposal.text == OFFER


def test_a_request_out_of_the_blue_assumes_the_published_game():
    warning, request = hear([{"type": "proposal_request", "turn": 2, "rid": "a"}])
    assert "seat" in warning.text
    assert (request.facts.me.seat, request.facts.points, request.facts.threshold) == (1, (10, 10, 10), 40)
    assert request.facts.position.adoption_bonus == 6.5


@pytest.mark.parametrize(
    ("wording", "adoption_bonus", "aye_bonus"),
    [
        ("Glory and a handful of luck go to whoever carries the motion.", 6.5, 1),
        ("", 6.5, 1),
        ("When a proposal passes, its proposer gains 5 points plus 1d6.", 8.5, 0),
        ("When a proposal passes, its proposer gains 5 points plus 1d6. So the moon has decreed.", 8.5, 0),
    ],
)
def test_the_live_rule_is_read_or_else_the_published_one_is_assumed(wording, adoption_bonus, aye_bonus):
    position = facts(rules={202: wording}).position
    assert (position.adoption_bonus, position.aye_bonus) == (adoption_bonus, aye_bonus)


def test_an_amendment_pays_the_difference():
    rules = {301: "At the end of each turn, Seat 1 gains 4 points."}
    assert facts(rules=rules, proposal='In Rule 301, replace "4" with "1".').proposal.gains == (0, -3, 0)
    assert facts(rules=rules, proposal="Repeal Rule 301.").proposal.gains == (0, -4, 0)


def test_a_rule_that_says_i_pays_the_seat_that_proposed_it():
    rule = {"id": 301, "text": "At the end of each turn, I gain 2 points."}
    frames = [
        {"type": "lobby", "seat": 0},
        {"type": "turn_start", "turn": 3, "proposer": 2},
        {"type": "judge_ruling", "turn": 3, "rules": [rule]},
        {"type": "vote_request", "turn": 4, "proposal": "Repeal Rule 301."},
    ]
    assert hear(frames)[-1].facts.proposal.gains == (0, 0, -2)


def test_the_key_of_a_request_is_its_turn_and_text_and_not_its_rid():
    *opening, request = stage("vote", Situation(proposal=OFFER))
    changes = [{}, {"rid": "new"}, {"turn": 2}, {"proposal": "Seat 1 loses 3 points."}]
    first, resent, later, reworded = hear([*opening, *(request | change for change in changes)])
    assert first.key == resent.key
    assert len({first.key, later.key, reworded.key}) == 3
    assert resent.render("aye", {}) == {"rid": "new", "vote": "aye"}


def test_repeated_and_late_frames_change_nothing():
    earlier = [{"proposal": OFFER, "ayes": [0, 1]}]
    frames = stage("vote", Situation(turn=2, proposer=1, points=[17, 19, 10], earlier=earlier))
    frames[0]["state"] = frames[1]["state"]
    steps = hear([*frames, *frames[:5], frames[-1]])
    assert [step.kind for step in steps if isinstance(step, Event)] == ["proposed", "voted", "ruled"]
    assert [step.facts.points for step in steps if isinstance(step, Request)] == [(17, 19, 10)] * 2


def test_a_reconnect_brings_the_state_that_was_missed():
    greeting = {"type": "game_start", "you": {"seat": 1}, "state": {"players": [{"points": 30}, {}, {}]}}
    frames = stage("vote", Situation())
    frames += [greeting, {"type": "snapshot", "turn": 5}, frames[-1] | {"turn": 5}]
    now = hear(frames)[-1].facts
    assert (now.turn, now.proposer, now.points) == (5, 1, (30, 10, 10))


@pytest.mark.parametrize("junk", [None, 3.5, -1, "x", [], [None, 4], {"seat": "x"}, [{"id": []}], 10**30])
def test_no_shape_of_any_field_stops_a_request(junk):
    frames = stage("debate", Situation(proposal=OFFER, earlier=[{"proposal": OFFER}]))
    for index, frame in enumerate(frames):
        for field in frame.keys() - {"type"}:
            request = hear([*frames[:index], frame | {field: junk}, *frames[index + 1 :]])[-1]
            assert request.render("nay", {})["text"] == "VOTE NAY."


@pytest.mark.parametrize(
    ("after", "verdict"),
    [([15, 31, 19], "as_written"), ([15, 11, 19], "otherwise"), ([15, 51, 19], "otherwise")],
)
def test_a_ruling_is_checked_against_the_text(after, verdict):
    earlier = [{"proposal": "Immediately, Seat 1 gains 20 points.", "ayes": [0, 1]}]
    steps = hear(stage("vote", Situation(turn=2, proposer=1, points=after, earlier=earlier)))
    ruling = next(step.facts for step in steps if step.kind == "ruled")
    assert (ruling.predicted, ruling.verdict) == ((6.5, 21, 0), verdict)


def test_a_payment_that_the_dice_could_hide_proves_nothing():
    earlier = [{"proposal": "Seat 0 gains 1 point.", "ayes": [0, 1]}]
    steps = hear(stage("vote", Situation(turn=2, proposer=1, points=[17, 11, 15], earlier=earlier)))
    assert next(step.facts.verdict for step in steps if step.kind == "ruled") == "unclear"


def test_a_reason_that_announces_the_other_vote_contradicts_it():
    request = hear(stage("debate", Situation(proposal=OFFER)))[-1]
    assert request.contradicts("On reflection I vote nay.", "aye")
    assert not request.contradicts("It pays us both.", "aye")


def test_a_staged_situation_comes_back_unchanged():
    given = Situation(
        seat=2,
        turn=7,
        proposer=1,
        points=[3, 22, 18],
        threshold=35,
        rules={301: "Each turn, I gain 1 point."},
        authors={301: 0},
        repealed=[204],
        proposal=OFFER,
        speeches={0: "VOTE AYE."},
    )
    player = GAME.player("")
    hear(stage("vote", given), player)
    assert player.situation() == given


def after_start(**fields):
    steps = hear(
        [
            {"type": "lobby", "seat": 2},
            {"type": "turn_start", "turn": 1, **fields},
            {"type": "vote_request", "turn": 1, "proposal": OFFER},
        ]
    )
    return steps[-1].facts.position, steps[:-1]


@pytest.mark.parametrize(
    "players",
    [
        [{"points": 36.5}, {"points": "11"}, {"score": 10}],
        [36, 11, 10],
        {"2": 10, "0": {"points": 36}, "1": 11},
        {"Seat 0": 36, "seat_1": 11, "P2": 10},
        [{"seat": 2, "points": 10}, {"seat": 0, "points": 36}, {"seat": 1, "points": 11}],
    ],
)
def test_a_plain_variant_of_the_state_is_read(players):
    position, warnings = after_start(state={"players": players, "common": {"victory_points": "41"}})
    assert (position.points, position.threshold, position.in_doubt, warnings) == ((36, 11, 10), 41, False, [])


def test_a_fractional_threshold_is_rounded_up_with_a_warning():
    position, (warning,) = after_start(state={"players": [36, 11, 10], "common": {"victory_points": 40.5}})
    assert (position.threshold, position.in_doubt) == (41, False)
    assert "rounded up" in warning.text


@pytest.mark.parametrize(
    "rules",
    [
        [{"id": "R301", "text": OFFER, "mutable": "maybe"}],
        {"Rule 301": OFFER},
        {"301": {"text": OFFER}},
        [f"301. {OFFER}"],
    ],
)
def test_a_plain_variant_of_the_rules_is_read(rules):
    position, warnings = after_start(rules=rules)
    assert (position.book.texts, position.in_doubt, warnings) == ({301: OFFER}, False, [])


@pytest.mark.parametrize(
    "fields",
    [
        {"state": "Seat 0 leads"},
        {"state": {"players": [10, 10, 10, 36]}},
        {"state": {"players": {"1": 36, "2": 10, "3": 10}}},
        {"state": {"players": {"Ada": 36, "Bo": 10, "Cy": 10}}},
        {"state": {"players": ["many", True, float("inf")]}},
        {"state": {"players": [10, 10, 10], "common": {"victory_points": "half"}}},
        {"rules": [{"id": 301, "text": None}]},
        {"rules": [{"id": "301a", "text": OFFER}]},
        {"rules": "as before"},
    ],
)
def test_anything_else_is_warned_of_and_puts_the_position_in_doubt(fields):
    position, (warning,) = after_start(**fields)
    assert (position.points, position.in_doubt) == ((10, 10, 10), True)
    assert "in doubt" in warning.text


def test_doubt_lasts_until_that_part_is_read_and_teaches_nothing_of_the_judge():
    frames = stage("vote", Situation(turn=2, proposer=1, earlier=[{"proposal": OFFER, "ayes": [0, 1]}]))
    frames[4]["state"] = "lost"
    steps = hear([*frames[:5], frames[-1], *frames[5:]])
    assert [step.facts.position.in_doubt for step in steps if isinstance(step, Request)] == [True, False]
    assert [step.kind for step in steps if isinstance(step, Event)] == ["proposed", "voted"]
    assert facts(in_doubt=True).position.in_doubt


def test_a_short_variant_is_forecast_at_its_own_length():
    greeting = {
        "type": "game_start",
        "you": {"seat": 1},
        "session": {"limits": {"turns_min": 4, "turns_max": 6}},
    }
    position = hear([greeting, {"type": "vote_request", "turn": 4}])[-1].facts.position
    assert forecast_fail(position, 0, 10).going_on == pytest.approx((2 / 3, 1 / 3, 0), abs=0.02)


def test_a_reconnect_after_a_ruling_leaves_that_turn_as_it_was():
    *opening, request = stage("vote", Situation(proposal=OFFER))
    state = {"players": [17, 14, 10]}
    between = [
        {"type": "judge_ruling", "turn": 1, "state": state},
        {"type": "game_start", "state": state},
        {"type": "snapshot", "turn": 1},
    ]
    first, late = hear([*opening, request, *between, request])
    assert first.key == late.key
