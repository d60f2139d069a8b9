from ruleplay import load_pack
from ruleplay.workbench.examples import run_examples

PACK = """\
extends: vote-plan
examples:
  - {name: passes, decision: vote, given: {proposal: Every player gains 2 points.}, expect: {choice: nay}}
  - {name: "asks \\e[31m", decision: vote, given: {proposal: Every player gains 2 points.}}
"""
FAILS = """\
  - name: fails
    decision: vote
    given: {proposal: Every player gains 2 points.}
    expect: {choice: %s, rule: tie, fired: [back-direct-benefit, note-ruling], not_fired: [no-penalty]}
"""


def test_an_example_with_no_expect_is_explained_and_not_counted(run, write):
    result = run("test", write(PACK))
    assert result.code == 0 and "Deciding rule: no-equal-gains" in result.out and "\x1b" not in result.out
    assert result.out.endswith("mine.yaml: 1 of 1 examples pass, and 1 with no `expect` is only explained\n")
    assert run("check", "mine.yaml").out == "mine.yaml: ok\n"


def test_a_failure_shows_the_values_behind_what_was_not_as_expected(run, write):
    results = run_examples(load_pack(write(PACK + FAILS % "aye")))
    assert [each.status for each in results.examples] == ["passed", "explained", "failed"]
    passed, _, failed = results.examples
    assert passed.account == "" and "no-penalty" not in failed.account
    for words in ("aye was vetoed by no-equal-gains", "singles_out(me.seat) = false", "`ruled` events"):
        assert words in failed.account
    result = run("test", "mine.yaml")
    assert result.code == 1 and "singles_out(me.seat) = false" in result.out


def test_an_expected_choice_may_be_no_candidate(write):
    assert (
        "`maybe` was not a candidate"
        in run_examples(load_pack(write(PACK + FAILS % "maybe"))).examples[2].account
    )


def test_an_example_that_cannot_be_played_fails_even_with_no_expect(write):
    results = run_examples(load_pack(write(PACK + "  - {name: odd, decision: veto}\n")))
    assert (results.passed, results.explained, len(results.failures)) == (1, 1, 1)
