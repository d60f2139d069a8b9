"""Each plain form means what the expression that it replaces means."""

import json
import random
from textwrap import dedent, indent

import pytest

from core.toy import decided, toy_pack
from ruleplay import Seat
from ruleplay.core.errors import PackError

SHOW = "decide:\n  pick:\n    reply:\n      text: '<{it}>'\n"
FROM = "from: k in numbers\n"


def pack_of(form):
    return toy_pack("let:\n  it:\n" + indent(dedent(form).strip(), "    ") + "\n" + SHOW)


def shown(pack, **facts):
    decision = decided(pack, **facts)
    assert not decision.error
    return decision.frame["text"][1:-1]


@pytest.mark.parametrize(
    ("form", "expression"),
    [
        ("about: Twice\nvalue: 2 * n", "2 * n"),
        (
            "cases: [{when: n > 3, value: 1}, {when: [n > 1, flag], value: 2}, {value: 3}]",
            "1 if n > 3 else 2 if n > 1 and flag else 3",
        ),
        ("cases: [{when: flag, text: aye}]", '"aye" if flag else nothing'),
        ('cases: [{when: flag, value: "aye"}, {text: "nay, {n}"}]', '"aye" if flag else f"nay, {n}"'),
        (FROM + "where: [k > 1, n > 0, k / n < 2]", "[k for k in numbers if k > 1 and n > 0 and k / n < 2]"),
        (FROM + "distinct: k % 3\nselect: k % 3", "unique([k % 3 for k in numbers])"),
        (FROM + "distinct: k\nwhere: k > n\ncount: true", "count(unique([k for k in numbers if k > n]))"),
        (FROM + "key: k\nselect: k + n", "{k: k + n for k in numbers}"),
        (FROM + "select: {record: {a: k, b: n}}", "[record(a=k, b=n) for k in numbers]"),
        (
            FROM + "sum: {cases: [{when: k > n, value: 1}, {value: -1}]}",
            "sum(1 if k > n else -1 for k in numbers)",
        ),
        *(
            (f"{FROM}{name}: k * 2", f"{name}(k * 2 for k in numbers)")
            for name in ("mean", "min", "max", "first", "last")
        ),
        (FROM + "best: -abs(k - n)", "best({k: -abs(k - n) for k in numbers})"),
        (FROM + "any: k == n", "any(k == n for k in numbers)"),
        (FROM + "all: [k > 0, k != n]", "all(k > 0 and k != n for k in numbers)"),
        ("any: [flag, n > 2]", "flag or n > 2"),
        ("from: [a in numbers, b in numbers]\nsum: a * b", "sum(a * b for a in numbers for b in numbers)"),
        (
            FROM + "select: {from: j in numbers, distinct: j, where: j < k, count: true}\ndistinct: k",
            "[count(unique([j for j in numbers if j < k])) for k in unique(numbers)]",
        ),
        ("together:\n  - numbers\n  - {from: k in numbers, select: -k}", "numbers + [-k for k in numbers]"),
    ],
)
def test_a_form_equals_its_expression(form, expression):
    plain, clever, dice = pack_of(form), pack_of(json.dumps(expression)), random.Random(1)
    for _ in range(30):
        numbers = tuple(dice.choices(range(6), k=dice.randrange(6)))
        facts = {"n": dice.randrange(6), "flag": dice.random() < 0.5, "numbers": numbers}
        assert shown(plain, **facts) == shown(clever, **facts)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('"prose"', "prose"),
        ('"It is our own proposal"', "It is our own proposal"),
        ("{text: word}", "word"),
        ('"word"', "spoken"),
        ("'\"word\"'", "word"),
        ("{n: 1}", "0: 1"),
        ("{text: 1 for text in range(2)}", "0: 1, 1: 1"),
        ("{key: 1 for key in range(2)}", "0: 1, 1: 1"),
    ],
)
def test_quoted_words_are_a_text_unless_they_are_a_name(value, expected):
    assert shown(pack_of(value), word="spoken") == expected


def test_a_map_whose_keys_are_the_packs_own_names_is_still_a_map():
    assert shown(toy_pack("params: {text: a, value: b}\nlet:\n  it: {text: 1}\n" + SHOW)) == "a: 1"
    assert shown(toy_pack("let:\n  pair(key, value): {key: value}\n  it: pair(1, 2)\n" + SHOW)) == "1: 2"


@pytest.mark.parametrize(
    ("form", "line", "words"),
    [
        ("about: Nothing", 4, "has no value"),
        (FROM + "wher: k > 1", 5, "did you mean `where`"),
        (FROM + "when: k > 1", 5, "did you mean `where`"),
        (FROM + "where:\n  - k > 1\n  - k > nn", 7, "there is no `nn`"),
        ("where: n > 1", 3, "add `from"),
        (FROM + "sum: k\ncount: true", 3, "both"),
        (FROM + "sum: word", 5, "number is needed"),
        (FROM + "distinct: numbers", 5, "can't be a key"),
        ("from: [a in numbers, b in numbers]", 4, "add `select: a`"),
        ("cases:\n  - value: 1\n  - {when: flag, value: 2}", 3, "hides the cases after it"),
        ("cases:\n  - {when: flag, value: 2}\n  - value: word", 6, "an earlier one gives number"),
        ("cases:\n  - {when: flag}\n  - value: 1", 5, "has no value"),
        ("together:\n  - numbers\n  - n", 6, "a list is needed"),
        ("- flag\n- n > 1", 3, "under `all:` or `any:`"),
        ('"wrod"', 4, "did you mean `word`"),
        ('"flag AND n"', 4, "lower case"),
    ],
)
def test_a_mistake_is_shown_on_its_line(form, line, words):
    with pytest.raises(PackError) as error:
        pack_of(form)
    assert words in str(error.value)
    assert error.value.problems[0].place.line == line


def test_a_later_pack_replaces_a_value_whole_or_only_its_about():
    base = "let:\n  it: {about: The big ones, from: k in numbers, where: k > 1}\n" + SHOW
    replaced = toy_pack(base, "let:\n  it: {from: k in numbers, count: true}")
    assert (shown(replaced, numbers=(1, 2, 3)), replaced.spec.let["it"].about) == ("3", "The big ones")
    reworded = toy_pack(base, "let:\n  it: {about: Over one}")
    assert (shown(reworded, numbers=(1, 2, 3)), reworded.spec.let["it"].about) == ("2, 3", "Over one")


@pytest.mark.parametrize("each", ["k in numbers", '[k in numbers, "j in [1]"]'])
def test_a_decision_remembers_each_item_and_a_param_says_how_many_are_kept(each):
    text = f"""
    params: {{span: 3}}
    memory:
      seen: {{fields: {{k: number, kind: text}}, keep: last span}}
    decide:
      pick:
        reply: {{text: "<{{[s.k for s in seen]}}>"}}
        remember:
          seen:
            each: {each}
            when: k != 4
            k: k
            kind: "plain"
    """
    for span, expected in (("3", "2, 3, 5"), ("2", "3, 5")):
        seat = Seat(toy_pack(text, span=span))
        decided(seat, numbers=(1, 2, 3, 4, 5))
        assert shown(seat) == expected
    with pytest.raises(PackError, match="whole number of rows"):
        toy_pack(text, span="2.5")
