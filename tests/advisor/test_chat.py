import json
from dataclasses import replace
from email.utils import formatdate
from time import time

import pytest

from live.rig import web_server
from ruleplay import UserError
from ruleplay.advising import LATE
from ruleplay.cli.model import configured_advisor
from ruleplay.core.advice import Question
from ruleplay.live.secrets import Secrets
from ruleplay_advisors.allowance import Allowance
from ruleplay_advisors.chat import ChatAdvisor

QUESTION = Question("vote", "Choose.", ("nay", "aye"), 0, False, 20, 45, 1, 240)
CATEGORY = "X-Softmax-Llm-Error-Category"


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
    assert json.loads(call.body) == {"model": "small", "messages": messages, "max_tokens": 1024}
    assert (call.path, answer.pick, answer.said) == ("/v1/chat/completions", 1, '{"pick": 2}')
    assert call.headers["Authorization"] == (f"Bearer {key}" if key else None)
    assert "foreign" not in str(call.headers)
    assert not other.calls


@pytest.mark.parametrize(
    ("behave", "cause"),
    [
        (lambda call: call.respond(500, b"<html>"), "HTTP 500"),
        (lambda call: call.respond(404, {"error": "no such model"}), "HTTP 404: no such model"),
        (lambda call: call.respond(307, None, {"Location": "/elsewhere"}), "HTTP 307"),
        (lambda call: call.respond(200, b"<html>"), "not a chat completion"),
        (lambda call: call.respond(200, {"choices": []}), "not a chat completion"),
        (lambda call: call.say(None), "not a chat completion"),
        (lambda call: call.say(" " * (4 << 20)), "not a chat completion"),
        (lambda call: call.say('{"pick": 2} but on second', "length"), "cut off"),
        (lambda call: call.say("I can't help with that."), "no JSON object"),
        (lambda call: None, "broke off"),
    ],
)
def test_a_failure_is_named_and_never_retried(behave, cause):
    with web_server(behave) as model:
        assert cause in ChatAdvisor(model.url, "m")(QUESTION).error
    assert len(model.calls) == 1


@pytest.mark.parametrize("behave", [lambda call: call.hang(), lambda call: call.trickle()])
def test_a_call_that_would_never_end_is_ended(behave):
    with web_server(behave) as model:
        assert ChatAdvisor(model.url, "m")(replace(QUESTION, seconds=0.2)).error == LATE


@pytest.mark.parametrize(
    ("headers", "cause", "calls"),
    [
        ({CATEGORY: "spend_limit", "Retry-After": 0}, "spending limit", 1),
        ({CATEGORY: "request_rate_limit", "Retry-After": 60}, "pause", 1),
        ({CATEGORY: "request_rate_limit", "Retry-After": 0}, "HTTP 429", 2),
    ],
)
def test_both_kinds_of_429_are_honoured(headers, cause, calls):
    with web_server(lambda call: call.respond(429, {}, headers)) as model:
        advisor = ChatAdvisor(model.url, "m")
        assert "HTTP 429" in advisor(QUESTION).error
        assert cause in advisor(QUESTION).error
    assert len(model.calls) == calls


def test_a_server_that_refuses_max_tokens_is_not_sent_it_again():
    with web_server(
        lambda call: call.respond(400, {"error": {"message": "Unsupported: max_tokens"}})
    ) as model:
        advisor = ChatAdvisor(model.url, "m")
        advisor(QUESTION), advisor(QUESTION)
    assert ["max_tokens" in json.loads(call.body) for call in model.calls] == [True, False]


@pytest.mark.parametrize(("header", "pause"), [("600", 600), ("date", 600), ("soon", 5), ("inf", 5)])
def test_a_pause_ends_when_the_server_said(header, pause):
    now = 0
    allowance = Allowance(clock=lambda: now)
    allowance.heed(
        429, {"retry-after": formatdate(time() + pause, usegmt=True) if header == "date" else header}
    )
    now = pause * 0.9
    assert allowance.take()
    now = pause * 1.1
    assert not allowance.take()


def test_no_minute_holds_more_calls_than_the_limit():
    now, calls = 0, []
    allowance = Allowance(30, lambda: now)
    for now in range(200):
        calls += [] if allowance.take() else [now]
    assert calls[:31] == [*range(30), 61]
    assert min(later - earlier for earlier, later in zip(calls, calls[30:], strict=False)) > 60


def test_the_platforms_model_gets_30_calls_a_minute(monkeypatch):
    with web_server(picking) as model:
        monkeypatch.setenv("COWORLD_LLM_ENDPOINT", model.url + "/")
        advisor = configured_advisor(None, "hosted", Secrets())
        assert [advisor(QUESTION).pick for _ in range(32)] == [1] * 30 + [None] * 2


def test_it_is_off_unless_configured(monkeypatch, capsys):
    monkeypatch.delenv("COWORLD_LLM_ENDPOINT", raising=False)
    monkeypatch.delenv("COWORLD_LLM_MODEL", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "foreign")
    assert configured_advisor(None, None, Secrets()) is None
    with pytest.raises(UserError, match="--model needs --advisor"):
        configured_advisor(None, "m", Secrets())
    monkeypatch.setenv("COWORLD_LLM_ENDPOINT", "nonsense")
    assert configured_advisor(None, None, Secrets()) is None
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
        configured_advisor(url, model, Secrets())
