import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.toy import Rival, decided, toy_pack
from ruleplay import PackError

FACTS = {"n": 7, "x": 1.5, "word": "Bolt", "numbers": (3, 1, 2, 3), "prices": {"tea": 2, "jam": 5}}
HEADER = """
params: {weights: {wit: 2, bite: 0.5}, names: [Bolt, Rivet]}
let:
  twice(value): value + value
  doubled: twice(n)
"""


def evaluated(expression, **facts):
    pack = toy_pack(
        f"{HEADER}  it: {json.dumps(expression)}\ndecide:\n  pick:\n    reply:\n      text: '{{it}}'"
    )
    decision = decided(pack, **FACTS | facts)
    return decision.error or decision.frame["text"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("3 / 2", "1.5"),
        ("n // 2 + n % 2 * 10 - 2 ** 3", "5"),
        ("-x", "-1.5"),
        ("1 < n <= 7 and not flag", "true"),
        ("True and true", "true"),
        ('"big" if n > 5 else "small"', "big"),
        ("doubled", "14"),
        ('twice("ab")', "abab"),
        ('word in names and "ol" in word and word not in ["Gizmo"]', "true"),
        ("[k * 2 for k in numbers if k > 1]", "6, 4, 6"),
        ("count(1 for a in numbers for b in numbers if a < b)", "5"),
        (
            "[sum(numbers), mean(numbers), min(numbers), max(numbers), first(numbers), last(numbers)]",
            "9, 2.25, 1, 3, 3, 3",
        ),
        ("unique(numbers) + reversed(sorted(numbers))[:2]", "3, 1, 2, 3, 3"),
        ("[numbers[-2], numbers[n * 0]]", "2, 3"),
        ("[any(k > 2 for k in numbers), all(k > 2 for k in numbers)]", "true, false"),
        ("[best(prices), first(reversed(ranked(prices)))]", "jam, tea"),
        ('weights.wit + weights["bite"] + sum(values(weights))', "5"),
        ("{k: k + 1 for k in range(1, 6, 2)}", "1: 2, 3: 4, 5: 6"),
        ("record(cog=word, weight=n).weight", "7"),
        ('f"{word} has {x:.2f}, {n:+} or {x:.0%}"', "Bolt has 1.50, +7 or 150%"),
        ('join([upper(word), lower(word), word[1:3], word[0]], "/")', "BOLT/bolt/ol/B"),
        (
            "[clamp(n, 0, 5), abs(-2), round(2.567, 1), floor(x), ceil(x), sqrt(9), sigmoid(0), sign(-x)]",
            "5, 2, 2.6, 1, 2, 3, 0.5, -1",
        ),
        ("quote('say \"hi\"')", '"say \\"hi\\""'),
        ("repeat(word, 2 * 1)", "BoltBolt"),
        ("maybe + 1", "nothing"),
        ("rival.points", "nothing"),
        (
            "[maybe < 1, maybe >= 1, maybe == nothing, maybe != 1, not rival]",
            "false, false, true, true, true",
        ),
        (
            '[numbers[9], prices["gin"], first([k for k in numbers if k > 9]), abs(maybe)]',
            "nothing, nothing, nothing, nothing",
        ),
        ("[default(maybe, 4), default(0, 4), max(maybe, 2), sum([maybe, 1])]", "4, 0, 2, 1"),
        ("(numbers[0] - numbers[1]) * (numbers[2] + default(maybe, numbers[3]))", "10"),
        ("numbers[0]" + " * numbers[1]" * 36, "3"),
        ("[k + 1 for k in [numbers[j] * 2 for j in numbers[: numbers[2] + 0]]]", "7, 3"),
        ("sum(a * b for a in numbers[:2] for b in [default(maybe, a), numbers[9]])", "10"),
        ("maybe + 1 / (n - 7)", "toy0.yaml:6: division by zero"),
        ("1 / n if n > 9 else 0", "0"),
        ("1 / (n - 7)", "toy0.yaml:6: division by zero"),
    ],
)
def test_value(expression, expected):
    assert evaluated(expression) == expected


def test_a_field_of_a_record_that_is_there():
    assert evaluated("rival.points + 1", rival=Rival("Bolt", 2)) == "3"


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("n + word", "this is text, but number is needed"),
        ("n == word", "never equal"),
        ('role == "sabotuer"', "did you mean `saboteur`"),
        ('role in ["honest", "spy"]', '"spy" is a value that this never takes'),
        ('role == "honest" or "saboteur"', "not a condition"),
        ("not n", "not a condition"),
        ("rival.pionts", "did you mean `points`"),
        ("weights.witt", "did you mean `wit`"),
        ("count(k > 1 for k in numbers)", "count the false ones too"),
        ("len(numbers)", "`count`"),
        ("repeat(word)", "repeat(text, times)"),
        ("it + 1", "defined by itself"),
        ("word.__class__", "has no `__class__`"),
        ("word.upper()", "no methods"),
        ("__import__('os')", "no function `__import__`"),
        ("(lambda: 1)", "no such expression"),
        ("range(10 ** 9)", "at most"),
        ("sum(1 for a in range(999) for b in range(999) for c in range(999))", "steps"),
    ],
)
def test_refused_at_load(expression, message):
    with pytest.raises(PackError) as refusal:
        evaluated(expression)
    assert message in str(refusal.value)
    assert "toy0.yaml:6" in str(refusal.value)


@pytest.mark.parametrize(
    "expression",
    [
        "sum(1 for a in range(n * 99) for b in range(999) for c in range(999))",
        "twice(" * 14 + "word" + ")" * 14,
        "count(" + "twice(" * 30 + "numbers" + ")" * 31,
        "10 ** (n * 1000)",
    ],
)
def test_work_that_only_grows_in_play_ends_in_the_fallback(expression):
    assert evaluated(expression).startswith("toy0.yaml:")


def test_chance_is_fixed_by_the_situation_and_its_label():
    draws = [
        evaluated('chance("a")'),
        evaluated('chance("a")'),
        evaluated('chance("b")'),
        evaluated('chance("a")', n=8),
    ]
    assert draws[0] == draws[1]
    assert len(set(draws)) == 3


ARITHMETIC = st.recursive(
    st.sampled_from(["n", "x", "2", "0.5"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({} if {} < {} else {})".format, inner, inner, inner, inner)
        | st.builds("max({}, {})".format, inner, inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(ARITHMETIC)
def test_arithmetic_means_what_it_does_in_python(expression):
    assert float(evaluated(expression)) == pytest.approx(eval(expression, dict(FACTS)), abs=1e-3)
