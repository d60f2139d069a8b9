"""`never` holds on every path."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.toy import decided, toy_pack
from ruleplay import Seat
from ruleplay.core.advice import Answer
from ruleplay.core.errors import UserError

BASE = """
params:
  limit: {value: 3, range: [0, 5]}
  letter: a
  free: 1
memory:
  seen: {fields: {n: number}, keep: sum}
let:
  risky: banned and n + seen.n > limit and count(ranks) > 0
  banned: option == letter
  size: n
tables:
  ranks:
    each: k in [1]
    rules: [{use: ranking}]
rulesets:
  ranking: [{id: all, score: 1}]
observe:
  heard:
    - {id: tally, remember: {seen: {n: size}}}
never:
  - {id: no-risk, decision: pick, when: risky, because: "It is {free} too risky"}
decide:
  pick:
    rules: [{id: wanted, when: option == "a", require: true}]
"""


def test_it_beats_require_and_is_the_deciding_rule():
    decision = decided(toy_pack(BASE), n=9)
    assert (decision.choice, decision.rule, decision.reason) == ("b", "no-risk", "It is 1 too risky")
    assert decided(toy_pack(BASE), n=0).choice == "a"


@pytest.mark.parametrize(
    "change",
    [
        "never: [{id: no-risk, off: true}]",
        "never: [{id: no-risk, when: 'false'}]",
        "decide: {pick: {rules: [{id: no-risk, score: 1}]}}",
        "decide: {pick: {rules: [{id: no-risk, off: true}]}}",
        "let: {risky: 'false'}",
        "let: {banned: 'false'}",
        "decide: {pick: {let: {banned: 'false'}}}",
        "let: {count(x): 0}",
        "params: {n: 0}",
        "params: {limit: 100}",
        "params: {limit: {value: 100, range: [0, 100]}}",
        "params: {letter: z}",
        "tables: {ranks: {rules: [{id: none, forbid: true}]}}",
        "rulesets: {ranking: [{id: all, forbid: true}]}",
        "memory: {seen: {fields: {n: number}, keep: sum, default: {n: -99}}}",
        "observe: {heard: [{id: tally, off: true}]}",
        "observe: {heard: [{id: wipe, forget: seen}]}",
        "decide: {pick: {forget: seen}}",
        "let: {size: 0}",
    ],
)
def test_a_later_pack_cannot_get_round_it(change):
    with pytest.raises(UserError, match=r"toy1.yaml:2: .*(never|no-risk)"):
        toy_pack(BASE, change)


def test_a_param_moves_only_within_its_range():
    assert decided(toy_pack(BASE, "params: {limit: 5, free: 7}"), n=5).choice == "a"
    assert decided(toy_pack(BASE, limit="0"), n=1).choice == "b"
    with pytest.raises(UserError, match=r"--set limit: .*from 0 to 5"):
        toy_pack(BASE, limit="6")


def test_one_that_fails_fires_and_says_so():
    warnings = []
    pack = toy_pack("never: [{id: odd, decision: pick, when: option == 'a' and 1 / n > 5}]\ndecide: {pick: }")
    decision = decided(Seat(pack, warn=warnings.append), n=0)
    assert (decision.choice, decision.source) == ("b", "rules")
    assert "counts as firing" in decision.reason
    assert "the never `odd` failed" in warnings[0]


def test_with_no_move_left_the_games_fallback_goes_out():
    decision = decided(toy_pack("never: [{id: all, when: n == 0}]\ndecide: {pick: }"))
    assert decision.frame == {"choice": "safe"}
    assert "every move breaks a never" in decision.error


LETTERS = st.sampled_from("abc")
RULES = st.lists(
    st.tuples(
        LETTERS,
        st.sampled_from(["require: true", "forbid: true", "score: 5", "score: 1 / n"]),
        st.sampled_from(["true", "plan.move == MOVE"]),
    ),
    max_size=3,
)


def decision_of(kind, rules, amount, prefix):
    move = {"pick": "option", "speak": "speech"}[kind]
    listed = ", ".join(
        f"{{id: {prefix}{n}, when: [{move} == '{letter}', '{when.replace('MOVE', move)}'], {effect}}}"
        for n, (letter, effect, when) in enumerate(rules)
    )
    own = (
        "texts: [{id: t, each: 'w in words', say: '{w}'}]"
        if kind == "speak"
        else f"reply: {{amount: '{amount} + 0 * n'}}"
    )
    return (
        f"decide:\n  {kind}:\n    rules: [{listed}]\n    {own}\n    remember: {{plan: {{move: choice}}}}\n"
        "    advisor: {within: 99, draft: true}\n"
    )


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    kind=st.sampled_from(["pick", "speak"]),
    banned=st.sets(st.sampled_from(["a", "b", "safe"]), min_size=1),
    own=st.none() | RULES,
    later=st.none() | RULES,
    amount=st.sampled_from(["1", "1 / n"]),
    answers=st.lists(
        st.tuples(st.integers(-1, 3), st.sampled_from(["", "a", "b", "safe"])), min_size=4, max_size=4
    ),
    ns=st.lists(st.integers(0, 2), min_size=2, max_size=2),
)
def test_no_move_breaks_a_never(kind, banned, own, later, amount, answers, ns):
    """The first move is free, and is saved as a plan. `c` is always legal."""
    move = {"pick": "option", "speak": "speech"}[kind]
    if kind == "speak" and own is None and later is None:
        own = []
    base = (
        f"params: {{banned: {sorted(banned)}, words: [a, b, c]}}\n"
        f"memory: {{plan: {{fields: {{move: text}}}}}}\n"
        f"never: [{{id: no, decision: {kind}, when: flag and {move} in banned}}]\n"
    )
    files = [base + ("" if own is None else decision_of(kind, own, amount, "own"))]
    files += [] if later is None else [decision_of(kind, later, amount, "later")]
    replies = iter(answers)
    seat = Seat(toy_pack(*files), advisor=lambda _: Answer(*next(replies)))
    seat.receive({"type": kind, "facts": {"n": 1}})
    for number, n in enumerate(ns):
        frame = {
            "type": kind,
            "id": number,
            "options": ["a", "b", "safe", "c"],
            "facts": {"n": n, "flag": True},
        }
        (sent,) = seat.receive(frame)
        assert sent["choice"] not in banned
        assert seat.receive(frame) == [sent]


@pytest.mark.parametrize(
    ("never", "help"),
    [
        ("{id: x, when: option == 'a'}", "`x` binds every decision"),
        ("{id: x, when: flag, forbid: true}", "remove `forbid`"),
        ("{id: x, when: flag, decision: pik}", "did you mean `pick`"),
    ],
)
def test_a_slip_gets_its_fix(never, help):
    with pytest.raises(UserError, match=help):
        toy_pack(f"never: [{never}]")
