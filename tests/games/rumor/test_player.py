import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ruleplay
from ruleplay.games.rumor import GAME

PACKS = ["gossip", "herd", "immutable-clue", "champion", "one-lie", "forger", "mimic", "accuser"]
PACKS += ["ledger-keeper"]
V1 = {"type": "welcome", "protocol": "rumor.player.v1", "name": "Widget", "role": "Honest", "rounds": 5}
V2 = V1 | {"protocol": "rumor.player.v2"}


def state(now=0, *messages, **fields):
    return {
        "type": "state",
        "name": "Widget",
        "role": "Honest",
        "clue": "LIT",
        "optionA": "LIT",
        "optionB": "DARK",
        "neighbours": ["Bolt", "Rivet"],
        "inbox": [{"from": cog, "claim": "B", "message": text} for cog, text in messages],
        "round": now,
        "rounds": 5,
        "phase": "talk" if now < 5 else "ballot",
    } | fields


def observation(body, id_=1):
    return {"type": "observation", "id": id_, "observation": body}


def kinds(frames):
    return [frame["type"] for frame in frames]


def assert_legal(action):
    assert 0 <= action["belief"] <= 100
    assert len(action["notes"]) <= 600
    if "vote" in action:
        assert action["vote"] in ("A", "B")
        assert len(action["reason"]) <= 200
    else:
        assert action["claim"] in ("A", "B", "none")
        assert 0 <= action["confidence"] <= 100
        assert len(action["message"]) <= 240
        assert action["message"] or action["claim"] != "none"


@pytest.fixture
def seat(pack):
    return ruleplay.Seat(pack("immutable-clue"))


def test_on_v2_it_opens_then_answers_only_observations(seat):
    assert seat.receive(V2) == [{"type": "register", "control": "external"}]
    assert seat.receive(state()) == []
    (reply,) = seat.receive(observation(state(), "first"))
    assert (reply["type"], reply["id"], reply["action"]["claim"]) == ("action", "first", "A")
    assert kinds(seat.receive(V2)) == ["register"]


def test_without_a_welcome_it_answers_and_never_prompts(seat):
    assert seat.receive(state()) == []
    assert kinds(seat.receive(observation(state()))) == ["action"]
    assert kinds(seat.receive(V2)) == ["register"]


def test_on_v1_each_state_gets_the_briefing_the_ledger_and_the_move(pack):
    warnings = []
    seat = ruleplay.Seat(pack("immutable-clue"), warn=warnings.append)
    standing, register = seat.receive(V1)
    assert (standing["type"], register["type"]) == ("prompt", "register")
    assert "only advice" in warnings[0]
    (update,) = seat.receive(state(1, ("Bolt", "My clue is DARK.")))
    assert update["prompt"].startswith(standing["prompt"])
    assert "First-hand: Bolt DARK" in update["prompt"]
    assert seat.receive(V1) == [update, register]
    assert seat.receive(state(0)) == []
    assert seat.receive(state(5, phase="done", done=True)) == []


@pytest.mark.parametrize("name", PACKS[:4])
def test_a_v1_prompt_ends_in_the_move_that_v2_would_send(pack, played, name):
    _, _, histories = played(6, name, protocol="v1")
    for history in histories[:4]:
        twin = ruleplay.Seat(pack(name))
        for frame, replies, _ in history[1:-1]:
            prompt = replies[0]["prompt"]
            assert len(prompt) <= 4000
            assert json.loads(prompt[prompt.index("{") :]) == twin.receive(observation(frame))[0]["action"]


def test_a_pack_with_no_prompts_still_opens_and_advises(tmp_path):
    path = tmp_path / "bare.yaml"
    path.write_text("game: rumor\ndecide:\n  talk:\n    texts: [{id: hello, say: Hello.}]\n")
    for welcome in (V2 | {"protocol": "rumor.player.v3"}, V1):
        seat = ruleplay.Seat(ruleplay.load_pack(path))
        opening = seat.receive(welcome)
        assert kinds(opening) == ["prompt", "register"]
        assert opening[0]["prompt"]
    assert '"message": "Hello."' in seat.receive(state())[0]["prompt"]


def test_a_resent_request_gets_the_same_move_under_its_new_id(seat):
    body = state(1, role="Saboteur")
    (first,) = seat.receive(observation(body, 1))
    assert seat.receive(observation(body, 2)) == [first | {"id": 2}]
    assert len(seat.memory["invented"].cogs) == 1


@pytest.mark.parametrize("name", ["gossip", "immutable-clue", "champion"])
def test_repeats_late_frames_and_reconnects_change_no_move(pack, played, name):
    _, _, histories = played(8, name)
    for history in histories:
        seat, frames = ruleplay.Seat(pack(name)), [frame for frame, _, _ in history]
        for position, (frame, replies, _) in enumerate(history[:-1]):
            assert seat.receive(frame) == replies
            for earlier in reversed(frames[: position + 1]):
                seat.receive(earlier)


def test_a_round_that_arrives_late_is_not_lost(seat):
    seat.receive(state(2, ("Rivet", "My clue says DARK.")))
    seat.receive(state(1, ("Bolt", "My clue says DARK.")))
    assert seat.receive(observation(state(5)))[0]["action"]["vote"] == "B"


def test_a_frame_may_leave_out_what_never_changes(seat):
    seat.receive(state(clue="dark"))
    assert seat.receive(observation({"phase": "ballot", "clue": None}))[0]["action"]["vote"] == "B"
    assert seat.decisions[0].source == "rules"


def test_the_state_that_follows_final_is_not_remembered(seat):
    seat.receive({"type": "final"})
    seat.receive(state(5, ("Bolt", "My clue says DARK."), phase="done", done=True))
    seat.receive(V2)
    assert seat.receive(observation(state()))[0]["action"]["message"] == "My clue says LIT."


def test_a_missing_round_is_told_from_what_we_have_sent(seat):
    seat.receive(observation(state(round=None)))
    (reply,) = seat.receive(observation(state(1, ("Bolt", "My clue says DARK."), round=None, sent=[{}])))
    assert reply["action"]["message"] == "My clue says LIT. First-hand: Bolt DARK."


def test_cogs_may_have_other_names(pack):
    body = state(1, ("Ada", "My clue says DARK."), name="Cog 11", neighbours=["Ada"])
    (reply,) = ruleplay.Seat(pack("champion")).receive(observation(body))
    assert "First-hand: Ada DARK" in reply["action"]["message"]


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["from", "message"]), inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.dictionaries(st.sampled_from([*state(), "crew", "edgeCount"]), JUNK, max_size=4),
    st.sampled_from(PACKS),
)
def test_any_observation_gets_a_legal_action(pack, broken, name):
    for now in (1, 5):
        body = state(now, ("Bolt", "My clue says DARK.")) | broken
        (reply,) = ruleplay.Seat(pack(name)).receive(observation(body))
        assert_legal(reply["action"])


@pytest.mark.parametrize("name", PACKS)
def test_seeded_games_have_no_illegal_move_default_or_fallback(played, name):
    for seed in range(4):
        _, outcome, histories = played(seed, name, rounds=3 + seed)
        assert not any(outcome.defaults)
        for decision in (each for history in histories for _, _, made in history for each in made):
            assert decision.source == "rules"
            assert_legal(decision.frame["action"])


def test_a_situation_stages_the_same_decision(pack, played):
    history = played(3, "champion")[2][0]
    seat = ruleplay.Seat(pack("champion"))
    for frame, _, _ in history[:-1]:
        seat.receive(frame)
        for decision in seat.decisions:
            twin = ruleplay.Seat(pack("champion"))
            for staged in GAME.stage(decision.kind, seat.player.situation()):
                twin.receive(staged)
            assert twin.decisions[0].facts == decision.facts


def test_a_round_past_the_last_still_has_a_situation(pack):
    seat = ruleplay.Seat(pack("gossip"))
    seat.receive({"type": "observation", "id": 1, "observation": state(9, ("Bolt", "My clue says DARK."))})
    assert seat.player.situation().model_dump()["heard"][0]["round"] == 8


@pytest.mark.parametrize("name", ["champion", "immutable-clue"])
def test_a_saboteurs_v1_prompt_has_its_goal_the_answer_in_words_and_a_plan_for_stale_advice(pack, name):
    seat = ruleplay.Seat(pack(name))
    seat.receive(V1 | {"role": "Saboteur"})
    (update,) = seat.receive(state(2, role="Saboteur", clue="LIT"))
    for words in ("a saboteur", "honest cogs", "earlier", "round 3 of 5 is to claim DARK"):
        assert words in update["prompt"]
