import json
from dataclasses import replace
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.servers import BEHAVIOURS, PER_MINUTE, PICK, RENAMED, caps, fails, refuses, says
from live.rig import HELLO, LONG_ENOUGH, finish, open_minded, start, submit_request, web_server
from ruleplay.advising import LATE
from ruleplay.cli.advisor_options import ModelOptions, configured_advisor
from ruleplay.core.advice import Question
from ruleplay.live.secrets import Secrets
from ruleplay_advisors.address import Address
from ruleplay_advisors.chat import ChatAdvisor
from ruleplay_advisors.completions import completion_in
from ruleplay_advisors.refusals import refusal_in

QUESTION = Question("vote", "Choose.", ("nay", "aye"), 0, False, 20, 45, 1, 240)


@pytest.mark.parametrize("row", BEHAVIOURS, ids=lambda row: row.name)
def test_a_server_is_heard_or_its_reason_is_shown(row):
    with web_server(row.serve) as server:
        advisor = ChatAdvisor(server.url + row.url, "m", "k3y", tokens=row.tokens, effort=row.effort)
        answers = [advisor(QUESTION) for _ in range(4)]
    for answer in answers:
        assert answer.pick == (None if row.shown else 1), answer.error
        assert row.shown.format(url=server.url) in answer.error
    assert len(server.calls) == row.calls


@pytest.mark.parametrize(
    ("url", "meant"),
    [
        ("https://openrouter.ai/v1", "https://openrouter.ai/api/v1"),
        ("https://mine.openai.azure.com/", "https://mine.openai.azure.com/openai/v1"),
        ("https://api.mistral.ai?key=k", "https://api.mistral.ai/v1"),
        ("http://localhost:1234/v1/v1", "http://localhost:1234/v1"),
    ],
)
def test_a_hint_names_the_services_own_base(url, meant):
    assert Address(url).hint() == f"try the URL {meant}"


NAMES = "error message choices content code detail metadata raw loc msg type text reasoning finish_reason"
bodies = st.recursive(
    st.sampled_from([None, True, 429, 1.5, "", "text", "429", PICK, "<html>"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(NAMES.split()), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.sampled_from([200, 302, 400, 500]), bodies)
def test_a_body_of_any_shape_is_read_and_a_bad_status_is_always_a_refusal(status, body):
    for shaped in (body, {"choices": [body]}, {"choices": [{"message": body}]}, {"error": body}):
        refusal, completion = refusal_in(status, shaped, {}), completion_in(shaped)
        assert isinstance(refusal.reason, str) if refusal else status == 200
        assert not completion or isinstance(completion.text, str)


def test_a_server_that_has_answered_is_given_up_only_after_three_rejections_in_a_row():
    def serve(call):
        (fails(400, "No") if b"Odd" in call.body else says(PICK))(call)

    with web_server(serve) as server:
        advisor = ChatAdvisor(server.url, "m")
        prompts = ["Even", "Odd", "Odd", "Even", "Odd", "Odd", "Odd", "Even"]
        picks = [advisor(replace(QUESTION, prompt=prompt)).pick for prompt in prompts]
    assert picks == [1, None, None, 1, None, None, None, None]
    assert b"response_format" in server.calls[9].body


def test_the_users_limit_outlives_a_change_of_its_name():
    with web_server(refuses("max_tokens", fails(400, RENAMED))) as server:
        ChatAdvisor(server.url, "m", tokens=500)(QUESTION)
    assert json.loads(server.calls[-1].body)["max_completion_tokens"] == 500


def test_our_limit_goes_down_as_far_as_it_must_and_up_again_after_an_answer_is_cut_off():
    with web_server(caps(3000, fails(413, PER_MINUTE))) as server:
        advisor = ChatAdvisor(server.url, "m")
        assert advisor(QUESTION).pick == 1
        server.behave = says("Hm", "length")
        assert "2048 tokens, the most that the server allowed" in advisor(QUESTION).error
        advisor(QUESTION)
    assert [json.loads(call.body)["max_tokens"] for call in server.calls] == [8192, 4096, 2048, 2048, 8192]


def test_an_effort_that_is_dropped_is_warned_of_once():
    warnings = []
    with web_server(refuses("reasoning_effort", fails(400, '"m" does not support thinking'))) as server:
        advisor = ChatAdvisor(server.url, "m", effort="low", warn=warnings.append)
        assert [advisor(QUESTION).pick for _ in range(2)] == [1, 1]
    assert ["--advisor-effort low" in each for each in warnings] == [True]


def test_a_load_begins_with_the_seat_outlasts_a_question_and_begins_again_after_a_rest():
    """Ollama stops a load when its caller leaves: github.com/ollama/ollama/pull/4638."""
    loading, loaded = Event(), Event()

    def serve(call):
        if json.loads(call.body)["max_tokens"] == 1:
            loading.set()
        loaded.wait(LONG_ENOUGH)
        call.say(PICK)

    with web_server(serve, sees_warm_ups=True) as server:
        advisor = configured_advisor(ModelOptions(server.url, "m"), Secrets()).warm_up().result()
        assert loading.wait(LONG_ENOUGH)
        for _ in range(2):
            assert advisor(replace(QUESTION, seconds=0.1)).error == LATE
            assert loading.wait(LONG_ENOUGH)
            warming = advisor.client.warm_up()
            assert not warming.done()
            loaded.set()
            assert (warming.result(LONG_ENOUGH), advisor(QUESTION).pick) == ("", 1)
            loading.clear(), loaded.clear()


def test_a_final_error_in_the_warm_up_ends_the_asking():
    with web_server(fails(404, "model 'm' not found"), sees_warm_ups=True) as server:
        advisor = ChatAdvisor(server.url, "m")
        cause = advisor.client.warm_up().result(LONG_ENOUGH)
        assert "'m' not found" in cause
        assert advisor(QUESTION).error == cause
    assert len(server.calls) == 1


def test_the_limit_and_the_effort_come_from_an_option_or_the_environment(tmp_path):
    with web_server(says(PICK)) as server:
        options = ["--pack", open_minded(tmp_path), "--advisor", server.url, "--model", "m"]
        seat = start("decide", "cah", *options, "--advisor-tokens", 77, RULEPLAY_ADVISOR_EFFORT="low")
        code, _, errors = finish(seat, f"{json.dumps(HELLO)}\n{json.dumps(submit_request())}")
    sent = json.loads(server.calls[0].body)
    assert (code, errors, sent["max_tokens"], sent["reasoning_effort"]) == (0, "", 77, "low")


@pytest.mark.parametrize("command", [("play", "cah", "stock"), ("decide", "cah", "--pack", "stock")])
def test_a_pack_with_no_bounds_is_warned_of(command):
    with web_server(says(PICK)) as server:
        code, _, errors = finish(start(*command, "--advisor", server.url, "--model", "m"), "")
    assert (code, errors.count("stock has `advisor:` bounds"), server.calls) == (0, 1, [])
