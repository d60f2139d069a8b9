from dataclasses import replace
from itertools import count
from threading import Event
from time import monotonic

import pytest

from live.rig import (
    FINAL,
    HELLO,
    LONG_ENOUGH,
    open_minded,
    records,
    refereed,
    scripted,
    submit_request,
    take_seat,
    web_server,
)
from ruleplay.advising import LATE, MAX_UNFINISHED_CALLS, TimedAdvisor
from ruleplay.core.advice import Answer, Question
from ruleplay_advisors.chat import ChatAdvisor

QUESTION = Question("vote", "Choose.", ("nay", "aye"), 0, False, 20, 45, 1, 240)
PUBLISHED = {"nomic": "vote-plan", "rumor": "immutable-clue", "cah": "consensus-editor"}


@pytest.fixture
def hang():
    released = Event()
    yield lambda *_: released.wait()
    released.set()


def ready(advisor):
    timed = TimedAdvisor(lambda: advisor)
    timed.warm_up().result()
    return timed


@pytest.mark.parametrize(
    ("limits", "longest"), [({}, 20), ({"window": 10}, 7.6), ({"episode_seconds": 5}, 5), ({"seconds": 3}, 3)]
)
def test_the_wait_is_the_shortest_of_the_packs_the_windows_and_the_episodes(limits, longest):
    given = []
    ready(lambda question: given.append(question.seconds) or Answer())(replace(QUESTION, **limits))
    assert longest - 1 < given[0] <= longest


def test_time_in_the_queue_counts_against_the_window():
    timed = ready(lambda _: Answer(pick=1))
    timed.time_from({}, monotonic() - QUESTION.window)
    assert "no time" in timed(QUESTION).error


def test_a_hanging_advisor_uses_up_one_episodes_budget_only(hang):
    timed, short = ready(hang), replace(QUESTION, episode_seconds=0.06)
    assert timed(short).error == LATE
    assert "used up" in timed(short).error
    assert timed(replace(short, episode=2)).error == LATE


def test_hung_calls_do_not_pile_up(hang):
    timed = ready(hang)
    errors = [timed(replace(QUESTION, seconds=0.02)).error for _ in range(100)]
    assert errors[:MAX_UNFINISHED_CALLS] == [LATE] * MAX_UNFINISHED_CALLS
    assert "not ended" in errors[-1]


def test_a_slow_import_holds_up_no_move(hang):
    assert "still loading" in TimedAdvisor(hang)(replace(QUESTION, window=0.6)).error


def test_a_failure_is_told_once_and_only_by_its_kind():
    warnings = []
    timed = TimedAdvisor(lambda: {}["my-key"], warnings.append)
    assert timed(QUESTION).error == timed(QUESTION).error == "the advisor failed with KeyError"
    assert len(warnings) == 1


@pytest.mark.parametrize("game", PUBLISHED)
def test_a_model_that_hangs_errs_and_rate_limits_costs_no_default_on_2_second_windows(game):
    calls = count()
    faults = [
        lambda call: call.trickle() if game == "nomic" else call.hang(),
        lambda call: call.respond(500),
        lambda call: call.respond(429, {}, {"Retry-After": 60}),
    ]
    with (
        web_server(lambda call: faults[next(calls)](call)) as model,
        refereed(game, window=2) as (url, outcome),
    ):
        timed = ready(ChatAdvisor(model.url, "m"))
        played = take_seat(url, PUBLISHED[game], timed)
        assert outcome.result(LONG_ENOUGH).defaults[0] == 0
    decisions = records(played.log, "decision")
    assert {each["source"] for each in decisions} == {"rules"}
    assert [each["advisor"]["detail"] for each in decisions if "advisor" in each][:1] == [LATE]
    assert len(model.calls) == 3


def test_a_short_request_behind_a_slow_call_is_answered_and_the_heartbeat_goes_on(tmp_path):
    asked = Event()

    def visit(talk):
        talk.say(HELLO, submit_request(1, seconds=600))
        assert asked.wait(LONG_ENOUGH)
        for _ in range(3):
            assert talk.connection.ping().wait(5)
        talk.say(submit_request(2, seconds=1))
        # The pack alone would wait 20 s for the first.
        assert [talk.connection.recv(5).count(f'"rid":{rid}') for rid in (1, 2)] == [1, 1]
        talk.say(FINAL)

    with web_server(lambda call: (asked.set(), call.hang())) as model, scripted(visit) as url:
        played = take_seat(url, open_minded(tmp_path), ready(ChatAdvisor(model.url, "m")))
    assert [each["source"] for each in records(played.log, "decision")] == ["rules", "rules"]
