import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.toy import decided, picking, toy_pack
from ruleplay import Seat


def rule(name, options, effect):
    return f"""{{id: {name}, when: 'option in "{options}"', {effect}}}"""


@pytest.mark.parametrize(
    ("rules", "choice", "deciding"),
    [
        ([rule("level", "abc", "score: 1")], "a", "tie"),
        ([rule("all", "abc", "score: 9"), rule("edge", "b", "score: 1")], "b", "edge"),
        ([rule("penalty", "ac", "score: -1")], "b", "penalty"),
        ([rule("rich", "a", "score: 9"), rule("must", "c", "require: true")], "c", "must"),
        (
            [
                rule("must", "c", "require: true"),
                rule("never", "c", "forbid: true"),
                rule("rich", "b", "score: 1"),
            ],
            "b",
            "rich",
        ),
        (
            [rule("rich", "c", "score: 9"), rule("never", "c", "forbid: true"), rule("ok", "b", "score: 1")],
            "b",
            "never",
        ),
        ([rule("never", "ab", "forbid: true"), rule("ok", "c", "score: 1")], "c", "never"),
        ([rule("first", "c", "require: true"), rule("second", "a", "require: true")], "c", "first"),
        ([rule("idle", "abc", "require: true"), rule("must", "b", "require: true")], "b", "must"),
        ([rule("idle", "bc", "require: true"), rule("rich", "c", "score: 1")], "c", "rich"),
        ([rule("idle", "c", "forbid: true"), rule("rich", "b", "score: 1")], "b", "rich"),
        ([rule("wide", "bc", "require: true"), rule("narrow", "ac", "require: true")], "c", "wide"),
        (
            [
                rule("whole", "a", "score: 0.3"),
                rule("one", "b", "score: 0.1"),
                rule("two", "b", "score: 0.2"),
            ],
            "a",
            "tie",
        ),
    ],
)
def test_resolution(rules, choice, deciding):
    decision = decided(picking(*rules))
    assert (decision.choice, decision.rule, decision.source) == (choice, deciding, "rules")


EFFECTS = st.sampled_from(["forbid: true", "require: true", "score: 5", "score: 3", "score: -2"])
RULES = st.lists(st.tuples(st.text("abc", min_size=1), EFFECTS), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(RULES)
def test_if_any_one_rule_changed_the_outcome_the_deciding_rule_did(rules):
    written = {f"r{n}": rule(f"r{n}", *each) for n, each in enumerate(rules)}
    decision = decided(picking(*written.values()))
    if decision.rule in written:
        idle = rule("idle", "x", "score: 1")
        without = {
            name: decided(picking(idle, *(text for other, text in written.items() if other != name))).choice
            for name in written
        }
        assert without[decision.rule] != decision.choice or set(without.values()) == {decision.choice}


@settings(derandomize=True, deadline=None, max_examples=100)
@given(RULES)
def test_a_forbidden_candidate_is_never_played(rules):
    decision = decided(picking(*(rule(f"r{n}", *each) for n, each in enumerate(rules))))
    forbidden = {option for options, effect in rules if "forbid" in effect for option in options}
    assert decision.frame["choice"] in (set("abc") - forbidden or {"safe"})


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("{id: veto, when: 1 / n > 0, forbid: true}", "toy0.yaml:5: division by zero"),
        ("{id: veto, forbid: true}", "the rules left no candidate"),
        (
            "{id: huge, score: (n + 1e99) * 1e99 * 1e99 * 1e99}",
            "the score of huge (toy0.yaml:5) is too large",
        ),
    ],
)
def test_a_rule_that_fails_plays_the_fallback_and_says_so(broken, cause):
    warnings = []
    decision = decided(Seat(picking(broken), warn=warnings.append))
    assert (decision.frame, decision.source, decision.error) == ({"choice": "safe"}, "fallback", cause)
    assert cause in warnings[0]


@pytest.mark.parametrize("others", [2, 60])
def test_a_failure_names_the_line_of_its_rule_in_a_short_list_or_a_long_one(others):
    sound = [f"{{id: sound{number}, score: x + {number}}}" for number in range(others)]
    pack = picking(*sound, "{id: broken, score: sum(1 / k for k in numbers)}", "{id: last, score: x}")
    assert decided(pack, numbers=(0,)).error == f"toy0.yaml:{5 + others}: division by zero"


def test_each_adds_up_a_score_and_gives_the_weightiest_reason_first():
    pack = picking(
        """{id: r, each: k in numbers, when: 'option == "b" and k > 1', score: k, because: 'saw {k}'}"""
    )
    decision = decided(pack, numbers=(1, 2, 4))
    assert (decision.choice, decision.winner.score, decision.reason) == ("b", 6, "saw 4; saw 2")


def test_a_ruleset_applies_only_under_its_guard():
    pack = toy_pack("""
        rulesets:
          guard: [{id: no-a, when: option == "a", forbid: true}]
        decide:
          pick:
            rules: [{use: guard, when: flag}]
    """)
    assert (decided(pack, flag=True).choice, decided(pack).choice) == ("b", "a")


def test_a_table_ranks_its_rows_by_ordinary_rules():
    pack = toy_pack("""
        tables:
          worth:
            each: k in numbers
            rules:
              - {id: size, score: k}
              - {id: not-nine, when: k == 9, forbid: true}
        decide:
          pick:
            reply:
              text: "{[k for k in worth]}; {worth[9]}"
              amount: worth[3] * 1.1
    """)
    assert decided(pack, numbers=(1, 9, 3)).reply == {"text": "3, 1; nothing", "amount": 3}


@pytest.mark.parametrize(
    ("numbers", "text"),
    [
        ((), "Hi. Bye."),
        ((1, 2), "Hi. Seen: n1, n2. Bye."),
        (tuple(range(20)), "Hi. Seen: n0, n1, n2, n3, n4."),
    ],
)
def test_whole_items_drop_from_the_end_to_fit(numbers, text):
    pack = toy_pack("""
        decide:
          speak:
            texts:
              - id: report
                say:
                  - Hi.
                  - {each: k in numbers, say: "n{k}", before: "Seen: ", between: ", ", after: .}
                  - Bye.
    """)
    decision = decided(pack, "speak", numbers=numbers)
    assert (decision.choice, decision.rule) == (text, "report")


def test_braces_in_a_players_text_are_not_a_template():
    pack = toy_pack("decide: {speak: {texts: [{id: echo, say: '{{{word}}}'}]}}")
    assert decided(pack, "speak", word="{n} {0}").choice == "{{n} {0}}"


def test_a_later_pack_overrides_replaces_and_switches_off():
    base = """
        params: {bonus: 1}
        decide:
          pick:
            rules:
              - {id: likes-b, when: option == "b", score: bonus}
              - {id: likes-c, when: option == "c", score: 2}
    """
    assert decided(toy_pack(base)).choice == "c"
    assert decided(toy_pack(base, bonus="3")).choice == "b"
    assert decided(toy_pack(base, "params: {bonus: 3}")).choice == "b"
    assert decided(toy_pack(base, "decide: {pick: {rules: [{id: likes-c, off: true}]}}")).choice == "b"
    replaced = decided(
        toy_pack(base, 'decide: {pick: {rules: [{id: likes-c, when: option == "a", score: 5}]}}')
    )
    assert (replaced.choice, replaced.deciding[0].place.file) == ("a", "toy1.yaml")
