import ast
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay import load_pack
from ruleplay.core.loading.files import shipped_packs
from ruleplay.workbench.checking import check_pack
from ruleplay.workbench.checking.logic import Reasoner

BASE = "extends: vote-plan\n"
EARLY = "rulesets: {early: [{id: mine, when: turn < 2, score: 1}]}"


def vote(*rules, more=""):
    """The first rule is on line 5."""
    text = BASE + "decide:\n  vote:\n    rules:\n" + "".join(f"      - {{{rule}}}\n" for rule in rules) + more
    return text.replace("score: 1", "score: length(option)")


def when(condition, more=""):
    return vote(f"id: mine, when: '{condition}', score: 1", more=more)


def text(*lines):
    return (
        BASE
        + "decide:\n  proposal:\n    texts:\n      - id: mine\n"
        + "".join(f"        {x}\n" for x in lines)
    )


WARNINGS = [
    (when("false"), 5, "`mine` can never fire: `false` is never true"),
    (when("1 + 1 > 2"), 5, "is never true"),
    (when("limit > 10", "params: {limit: 3}"), 5, "is never true"),
    (when("turn > 5 and turn < 3"), 5, "`turn < 3` contradicts"),
    (when("turn / 10 > 0.3 and turn / 10 < 0.3000000001"), 5, "contradicts"),
    (when("3 * a > b", "params: {a: 0.1, b: 0.3}"), 5, "is never true"),
    (when("5 < me.lead < 3"), 5, "is never true"),
    (when('option == "aye" and option == "nay"'), 5, "contradicts"),
    (when("trailing and not trailing"), 5, "contradicts"),
    (when("trailing and me.lead > 0"), 5, "contradicts"),
    (when("turn in [1, 2] and (turn == 3 or turn > 7)"), 5, "contradicts"),
    (when("me.points > threshold and threshold > me.points"), 5, "contradicts"),
    (vote("use: early, when: turn > 5", more=EARLY), 6, "contradicts"),
    (
        vote('id: yes, when: turn > 3 and option == "aye", require: true',
             'id: no, when: option != "nay", forbid: true'),
        5,
        "`no` (mine.yaml:6) forbids all that it requires",
    ),
    (BASE + "params: {spare: 1}", 2, "nothing uses the param `spare`"),
    (BASE + "let: {spare: turn}", 2, "nothing uses the let `spare`"),
    (BASE + "rulesets: {spare: [{id: a, score: 1}]}", 2, "its rules can never fire"),
    (BASE + "tables: {spare: {each: o in opponents}}", 2, "nothing uses the table"),
    (when("notes", "memory: {notes: {fields: {turn: number}}}"), 6, "nothing writes the memory `notes`"),
    (BASE + "memory: {m: {fields: {}}}\nobserve: {voted: [{id: a, remember: {m: {}}}]}", 2, "nothing reads"),
    (BASE + "params: {catch_up_points: 9}", 2, "outside its range of 1 to 6"),
    (BASE + "params: {turn: 9}", 2, "one of the game's facts"),
    ("game: cah\ndecide: {submit: }", 1, "no `judge` decision"),
    (text("say: Seat {me.seat} is showered with gold."), 5, 'can\'t read "Seat 1 is showered with gold."'),
    (text("when: turn > 30", "say: Seat {me.seat} is showered with gold."), 5, "can't read"),
    (vote("id: mine, score: 1 / (turn - 1)"), 5, "division by zero"),
    (BASE + "examples: [{name: a, decision: vote, given: {tunr: 1}, expect: {}}]", 2, "`tunr` is not a key"),
]  # fmt: skip
SOUND = [
    when("turn / 10 == 0.3 and turn / 10 in [0.30000000000000004]"),
    when("turn > 3 and turn < 5"),
    when("turn > 5 or turn < 3"),
    when("not first(proposal.winners) > 1 and not first(proposal.winners) <= 1"),
    when("keen", "params: {keen: false}"),
    when("weight > 0", "params: {weight: {value: 0, range: [0, 1]}}"),
    vote("id: mine, each: trailing in points, when: trailing > 0 and me.lead > 0, score: 1"),
    vote('id: yes, when: option == "aye", require: true',
         'id: no, when: turn > 30 and option == "aye", forbid: true'),
    vote("use: early, when: turn > 5", more="  debate: {rules: [use: early]}\n" + EARLY),
    text("when: turn > 30 and plan", "say: Seat {me.seat} gains {plan.turn} points."),
    # What a pack leaves unused in the one that it extends is no mistake.
    BASE + "decide: {proposal: {texts: [{id: catch-up, say: Seat 1 gains 1 point.}]}}",
]  # fmt: skip


@pytest.mark.parametrize(("pack", "line", "words"), WARNINGS, ids=[row[2] for row in WARNINGS])
def test_a_flaw_gets_one_warning(write, pack, line, words):
    (problem,) = check_pack(load_pack(write(pack)))
    assert (problem.severity, str(problem.place)) == ("warning", f"mine.yaml:{line}")
    assert words in problem.message and problem.help


@pytest.mark.parametrize("pack", SOUND)
def test_a_sound_pack_gets_none(write, pack):
    assert check_pack(load_pack(write(pack))) == []


@pytest.mark.parametrize("path", shipped_packs(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_shipped_pack_gets_none(path):
    assert check_pack(load_pack(path)) == []


def test_warnings_exit_0_and_a_broken_pack_hides_no_other(run, write):
    warned = run("check", write(when("false")))
    assert warned.code == 0 and warned.out.endswith("mine.yaml: ok, with 1 warning\n")
    mixed = run("check", "missing.yaml", "vote-plan")
    assert (mixed.code, mixed.out) == (2, "rules/nomic/vote-plan.yaml: ok\n")
    assert "there is no file missing.yaml" in mixed.err


def test_a_name_that_several_games_have_checks_them_all(run):
    assert run("check", "champion").out.splitlines() == [
        f"rules/{game}/champion.yaml: ok" for game in ("cah", "nomic", "rumor")
    ]


OPERANDS = st.sampled_from(["a", "b", "0", "1", "2"])
TESTS = st.builds("{} {} {}".format, OPERANDS, st.sampled_from(["<", "<=", "==", "!=", ">", ">="]), OPERANDS)
CONDITIONS = st.recursive(
    TESTS | st.sampled_from(["a in [0, 2]", "b not in [1]", "0 < a < 2"]),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or", "and not"]), inner),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(CONDITIONS)
def test_a_condition_that_can_hold_is_never_called_impossible(condition):
    values = [-1, 0, 0.3, 0.6, 1, 1.5, 2, 3]
    can_hold = any(eval(condition, {"a": a, "b": b}) for a, b in product(values, values))
    assert Reasoner({}, {}).cases(ast.parse(condition, mode="eval").body) or not can_hold
