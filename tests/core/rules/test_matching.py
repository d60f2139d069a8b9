import json
import operator
import random
from importlib.util import find_spec

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.toy import Facts, Rival, decided, picking

pytestmark = pytest.mark.skipif(not find_spec("durable_rules_engine"), reason="needs durable-rules")

# The values that durable-rules gets wrong when it is given them as they are.
NUMBERS = st.sampled_from([-3, 0, 1, 1.0, 1.5, 2, 1e-07, 2**31, 2**63, -(2**63) - 1, 1e30]) | st.integers(
    -4, 4
)
WORDS = st.sampled_from(["", "1", "true", "liquid", "costarring", 'a"b', "é", "a\\"])
ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
EQUALITY = {"==": operator.eq, "!=": operator.ne}
CONDITIONS = st.one_of(
    st.tuples(
        st.sampled_from(["n", "x", "maybe", "rival.points"]), st.sampled_from([*ORDER, *EQUALITY]), NUMBERS
    ),
    st.tuples(st.sampled_from(["word", "rival.name"]), st.sampled_from(list(EQUALITY)), WORDS),
    st.tuples(st.just("flag"), st.sampled_from(list(EQUALITY)), st.booleans()),
)
FACTS = st.fixed_dictionaries(
    {
        "n": NUMBERS,
        "x": NUMBERS,
        "maybe": st.none() | NUMBERS,
        "word": WORDS,
        "flag": st.booleans(),
        "rival": st.none() | st.builds(Rival, WORDS, NUMBERS),
    }
)


def holds(condition, facts):
    path, symbol, constant = condition
    value = Facts(**facts)
    for name in path.split("."):
        value = getattr(value, name, None)
    return not (value is None and symbol in ORDER) and (ORDER | EQUALITY)[symbol](value, constant)


def assert_both_fire_the_right_rules(rules, situations):
    whens = [
        " and ".join(f"{path} {symbol} {json.dumps(value)}" for path, symbol, value in rule) for rule in rules
    ]
    written = [json.dumps({"id": f"r{n}", "when": when, "score": 1}) for n, when in enumerate(whens)]
    packs = [picking(*written, matcher=matcher) for matcher in ("durable", "python")]
    for facts in situations:
        expected = [f"r{n}" for n, rule in enumerate(rules) if all(holds(each, facts) for each in rule)]
        assert [[rule.id for rule in decided(pack, **facts).winner.fired] for pack in packs] == [expected] * 2
    return len(expected)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    st.lists(st.lists(CONDITIONS, min_size=1, max_size=4), min_size=1, max_size=25),
    st.lists(FACTS, min_size=1, max_size=8),
)
def test_both_matchers_fire_the_same_rules(rules, situations):
    assert_both_fire_the_right_rules(rules, situations)


@pytest.mark.parametrize("seed", range(3))
def test_they_agree_when_hundreds_of_rules_match(seed):
    rng = random.Random(seed)

    def condition():
        return rng.choice(["n", "x", "maybe"]), rng.choice([*ORDER, "!=", "!="]), rng.randrange(-500, 500) / 2

    rules = [[condition() for _ in range(rng.randint(1, 2))] for _ in range(600)]
    situations = [{name: rng.randrange(-600, 600) / 2 for name in ("n", "x", "maybe")} for _ in range(20)]
    assert assert_both_fire_the_right_rules(rules, [{"maybe": None}, *situations]) > 64


def test_durable_rules_is_what_decides_a_comparison(monkeypatch):
    from ruleplay.core.rules import durable_matcher

    monkeypatch.setattr(durable_matcher, "_ranks_passed", durable_matcher._ranks_passed.__wrapped__)
    monkeypatch.setattr("durable_rules_engine.assert_fact", lambda handle, fact: (301, 0))
    assert not decided(picking("{id: r, when: n == 1, score: 1}", matcher="durable"), n=1).winner.fired
