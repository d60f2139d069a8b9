import json
from dataclasses import replace
from email.utils import formatdate
from time import time

import pytest

from live.rig import web_server
from ruleplay import UserError
from ruleplay.advising import LATE
from ruleplay.cli.advisor_options import ModelOptions, configured_advisor
from ruleplay.cli.cached_advisor import cached_advisor
from ruleplay.core.advice import Question
from ruleplay.live.secrets import Secrets
from ruleplay_advisors.chat import ChatAdvisor
from ruleplay_advisors.client import ModelClient, object_schema, text_schema
from ruleplay_advisors.prompts import schema_for
from ruleplay_advisors.rate_limits import RateLimits
from ruleplay_advisors.refusals import Refusal

QUESTION = Question("vote", "Choose.", ("nay", "aye"), 0, False, 20, 45, 1, 240)


def picking(call):
    call.say('{"pick": 2}')


@pytest.mark.parametrize("key", ["", "my-own-key"])
def test_a_call_holds_plain_parameters_and_nothing_from_the_environment(key, monkeypatch):
    with web_server(picking) as model, web_server(picking) as other:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "foreign")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-A: foreign\nAuthorization: foreign\nAccept: foreign")
        for name in ("OPENAI_BASE_URL", "http_proxy", "all_proxy"):
            monkeypatch.setenv(name, other.url)
        monkeypatch.setenv("no_proxy", "")
        answer = ChatAdvisor(f"{model.url}/v1/", "small", key)(QUESTION)
    (call,) = model.calls
    messages = [{"role": "user", "content": answer.asked}]
    sent = json.loads(call.body)
    assert sent.pop("response_format")["json_schema"]["schema"] == schema_for(QUESTION)
    assert sent == {"model": "small", "messages": messages, "max_tokens": 8192, "stream": False}
    assert (call.path, answer.pick, answer.said) == ("/v1/chat/completions", 1, '{"pick": 2}')
    assert call.headers["Authorization"] == (f"Bearer {key}" if key else None)
    assert "foreign" not in str(call.headers)
    assert not other.calls


def test_the_client_gets_any_object_that_a_schema_names():
    with web_server(lambda call: call.say('{"pick": 1} {"Reading": "Seat 1 gains 2."}')) as model:
        reply = ModelClient(model.url, "m").ask("Restate.", object_schema(reading=text_schema(200)), 20)
    assert (reply.fields, reply.error) == ({"reading": "Seat 1 gains 2."}, "")


@pytest.mark.parametrize("behave", [lambda call: call.hang(), lambda call: call.trickle()])
def test_a_call_that_would_never_end_is_ended(behave):
    with web_server(behave) as model:
        assert ChatAdvisor(model.url, "m")(replace(QUESTION, seconds=0.2)).error == LATE


@pytest.mark.parametrize(
    ("key", "echo"),
    [
        ("sk-proj-Ab3dEf6hIj9lWxYz", "sk-proj-Ab3dEf6hIj9lWxYz"),
        ("sk-proj-Ab3dEf6hIj9lWxYz", "sk-proj-********WxYz."),
        ("sk-proj-Ab3dEf6hIj9lWxYz", "sk-...WxYz"),
        ("sk-proj-Ab3dEf6hIj9lWxYz", "key=sk-proj-Ab3d"),
        ("k3y", "k3y"),
    ],
)
def test_a_refusal_is_shown_without_the_part_of_the_key_that_it_quotes(key, echo):
    with web_server(lambda call: call.respond(401, {"error": f"Incorrect key: {echo} See us"})) as model:
        error = ChatAdvisor(model.url, "m", key)(QUESTION).error
    assert f"Incorrect key: {''.join(echo.rpartition('=')[:2])}[hidden] See us" in error


def test_a_seats_token_is_not_sent_to_the_model():
    secrets = Secrets()
    secrets.add("a-long-seat-token")
    with web_server(picking) as model:
        answer = ChatAdvisor(model.url, "m", secrets=secrets)(replace(QUESTION, prompt="a-long-seat-token"))
    assert answer.pick == 1
    assert "seat-token" not in answer.asked + model.calls[0].body.decode()


def test_https_to_a_plain_port_gets_a_hint(monkeypatch):
    monkeypatch.setattr("ruleplay_advisors.endpoint.CONNECT_SECONDS", 0.2)
    with web_server(picking) as model:
        assert "with http://" in ChatAdvisor(model.url.replace("http", "https"), "m")(QUESTION).error


@pytest.mark.parametrize(("header", "pause"), [("600", 600), ("date", 600), ("soon", 5), ("inf", 5)])
def test_a_pause_ends_when_the_server_said(header, pause):
    now = 0
    limits = RateLimits(clock=lambda: now)
    retry_after = formatdate(time() + pause, usegmt=True) if header == "date" else header
    limits.heed(Refusal(429, headers={"retry-after": retry_after}), "too fast")
    now = pause * 0.9
    assert limits.take()
    now = pause * 1.1
    assert not limits.take()


def test_no_minute_holds_more_calls_than_the_limit():
    now, calls = 0, []
    limits = RateLimits(30, lambda: now)
    for now in range(200):
        calls += [] if limits.take() else [now]
    assert calls[:31] == [*range(30), 61]
    assert min(later - earlier for earlier, later in zip(calls, calls[30:], strict=False)) > 60


def test_the_platforms_model_gets_30_calls_a_minute(monkeypatch):
    with web_server(picking) as model:
        monkeypatch.setenv("COWORLD_LLM_ENDPOINT", model.url + "/")
        advisor = configured_advisor(ModelOptions(None, "hosted"), Secrets())
        assert [advisor(QUESTION).pick for _ in range(32)] == [1] * 30 + [None] * 2


@pytest.mark.parametrize(
    ("find", "endpoint", "name", "cause"),
    [
        (configured_advisor, "", None, "COWORLD_LLM_ENDPOINT is not set"),
        (configured_advisor, "http://127.0.0.1:9", "other", "--model names another"),
        (configured_advisor, "http://127.0.0.1:9", None, ""),
        (lambda model, _: cached_advisor(model), "http://127.0.0.1:9", None, "only from --advisor"),
    ],
)
def test_a_platform_model_that_will_not_be_asked_is_warned_of(
    find, endpoint, name, cause, monkeypatch, capsys
):
    monkeypatch.setenv("COWORLD_LLM_ENDPOINT", endpoint)
    monkeypatch.setenv("COWORLD_LLM_MODEL", "a/b")
    find(ModelOptions(None, name), Secrets())
    told = capsys.readouterr().err
    assert (cause in told, "COWORLD_LLM_MODEL is not asked" in told) == (True, bool(cause))


def test_it_is_off_unless_configured(monkeypatch, capsys):
    monkeypatch.delenv("COWORLD_LLM_ENDPOINT", raising=False)
    monkeypatch.delenv("COWORLD_LLM_MODEL", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "foreign")
    assert configured_advisor(ModelOptions(), Secrets()) is None
    with pytest.raises(UserError, match="--model needs --advisor"):
        configured_advisor(ModelOptions(None, "m"), Secrets())
    monkeypatch.setenv("COWORLD_LLM_ENDPOINT", "nonsense")
    assert configured_advisor(ModelOptions(), Secrets()) is None
    assert "is not used" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("url", "model", "cause"),
    [
        ("localhost:11434", "m", "not of the form"),
        ("http://localhost:port/v1", "m", "not of the form"),
        ("http://me:word@localhost/v1", "m", "holds a login"),
        ("http://localhost/v1", None, "needs --model"),
    ],
)
def test_a_mistaken_option_is_named(url, model, cause):
    with pytest.raises(UserError, match=cause):
        configured_advisor(ModelOptions(url, model), Secrets())
