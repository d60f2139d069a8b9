"""Numbers act as the decimals that were written, which `Fraction` works out exactly."""

import json
import math
import random
from fractions import Fraction
from importlib.util import find_spec

import pytest

from core.toy import decided, picking, toy_pack
from ruleplay.explain import explain
from ruleplay.workbench.verifying.probes import probed

MATCHERS = ["python", *["durable"] * bool(find_spec("durable_rules_engine"))]
SYMBOLS = ["<", "<=", "==", "!=", ">", ">="]
# A word stands for a decimal of that many tenths, so that floats and fractions can share one expression.
TENTHS = {"one": 1, "two": 2, "three": 3, "six": 6, "seven": 7}
TERMS = [
    "x",
    "maybe",
    "n",
    "three",
    "six",
    "3 * one",
    "one + two",
    "seven - one",
    "n * one",
    "x - three",
    "0",
]
TERMS += [
    "n / 10",
    "x / one",
    "x % one",
    "x // one",
    "-x // one",
    "x % -two",
    "floor(x / one)",
    "ceil(x / one)",
]
TERMS += ["round(x * 5)", "round(x / 2, 1)", "sign(x - three)", "count(range(0, x, one))", "mean([n, 0]) / 5"]
EXACT = {name: Fraction(tenths, 10) for name, tenths in TENTHS.items()} | {
    "floor": math.floor,
    "ceil": math.ceil,
    "sign": lambda x: (x > 0) - (x < 0),
    "count": len,
    "mean": lambda items: sum(items) / len(items),
    "range": lambda start, stop, step: range(math.ceil((stop - start) / step)),
}


def conditions(dice):
    yield from (
        f"{fact} {symbol} {limit}" for fact in TERMS[:3] for symbol in SYMBOLS for limit in TERMS[3:6]
    )
    for _ in range(60):
        a, b, c = dice.choices(TERMS, k=3)
        yield f"{a} {dice.choice(SYMBOLS)} {b}"
        yield dice.choice([f"{a} <= {b} < {c}", f"{a} in [{b}, {c}]", f"{a} not in [{b}]", f"[{a}] == [{b}]"])


@pytest.mark.parametrize(("seed", "matcher"), list(enumerate(MATCHERS)))
def test_rules_fire_as_exact_arithmetic_says(seed, matcher):
    whens = list(conditions(random.Random(seed)))
    params = {name: tenths / 10 for name, tenths in TENTHS.items()}
    rules = [{"id": f"r{n}", "when": when, "score": 1} for n, when in enumerate(whens)]
    pack = toy_pack(
        f"params: {json.dumps(params)}\ndecide: {{pick: {{rules: {json.dumps(rules)}}}}}", matcher=matcher
    )
    packs, tests = [pack, *[probed(pack)[0]] * (not seed)], [compile(when, "", "eval") for when in whens]
    for n in range(-3, 12):
        exact = EXACT | {"n": Fraction(n), "x": Fraction(n, 10), "maybe": Fraction(n, 10)}
        expected = [when for when, test in zip(whens, tests, strict=True) if eval(test, exact)]
        for x, maybe in ((n / 10, n * 0.1), (n * 0.1, 1.1 + n / 10 - 1.1), (4.1 + n / 10 - 4.1, n / 10)):
            for each in packs:
                fired = decided(each, n=n, x=x, maybe=maybe).winner.fired
                assert [whens[int(rule.id[1:])] for rule in fired] == expected


@pytest.mark.parametrize(
    "when",
    [
        "numbers[x / 0.1] == 9",
        "0.3 - 3 * 0.1 >= 0 and sqrt(x - 3 * 0.1) == (x - 3 * 0.1) ** 0.5",
        "abs(x - 3 * 0.1) < 1e-9 and x + 1e-9 > x",
        "round(2.675, 2) == 2.68 and round(1250, -2) == 1200",
        "maybe != x and maybe != 0.3 and maybe not in [x] and maybe in [x, nothing]",
    ],
)
def test_what_an_author_would_expect_holds(when):
    pack = picking(json.dumps({"id": "r", "when": when, "score": 1}))
    assert decided(pack, x=0.3, numbers=(0, 0, 0, 9)).winner.fired


def test_whole_numbers_and_texts_are_compared_as_they_are():
    pack = picking(
        """{id: r, when: 'n + 1 > count(numbers) and n % 2 in numbers and word == role', score: 1}"""
    )
    codes = "".join(test.expr.code for test in pack.decisions["pick"].rulebook.rules[0].conditions.tests)
    assert not [sign for sign in ("e-10", "among", "same", "remainder") if sign in codes]


@pytest.mark.parametrize(
    ("when", "x", "maybe", "shown"),
    [
        ("x <= maybe", 3 * 0.1, 0.3, ["0.3", "0.3"]),
        ("x == maybe", 3 * 0.1 - 0.3, 0.0, ["0", "0"]),
        ("x == maybe", 0.1235 + 1e-16, 0.1235 - 1e-16, ["0.123", "0.123"]),
        ("x > maybe", 0.3004, 0.3, ["0.3004", "0.3"]),
        ("x > maybe", 0.12342, 0.12341, ["0.12342", "0.12341"]),
        ("x > maybe", 0.300000001, 0.3, ["0.300000001", "0.3"]),
    ],
)
def test_why_shows_numbers_apart_only_if_they_differ(when, x, maybe, shown):
    pack = picking(f"""{{id: r, when: '{when} and option == "b"', score: 1, because: "{{x}} {{maybe}}"}}""")
    why = explain(decided(pack, x=x, maybe=maybe), pack)
    assert why.because.split() == [why.saw["x"], why.saw["maybe"]] == shown
