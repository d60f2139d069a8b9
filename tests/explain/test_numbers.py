"""One number is shown the same wherever it stands, from a log or from a decision that is made again."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from command import records
from report.logs import heard
from ruleplay.core.audit.number_format import as_shown, decimals_for_scores, faithful, shortened_scores

BALLOT = {
    "type": "observation",
    "id": 7,
    "observation": {"name": "Bolt", "clue": "DRY", "optionA": "WET", "optionB": "DRY", "phase": "ballot"},
}
PACK = """
game: rumor
tables:
  odds:
    each: side in options
    rules:
      - {id: lean, score: 'DRY_SCORE if side == "DRY" else WET_SCORE'}
decide:
  ballot:
    rules:
      - {id: likelier, score: "odds[option]"}
"""
# Rounding goes wrong beside a half, so these cluster there, at every scale.
NEAR_A_HALF = st.builds(
    lambda halves, places, off, digits: halves * 0.5 * 10**-places + off * 10**-digits,
    st.integers(-4000, 4000),
    st.integers(2, 5),
    st.integers(-9, 9),
    st.integers(4, 12),
)


def logged(write, dry, wet):
    pack = write(PACK.replace("DRY_SCORE", str(dry)).replace("WET_SCORE", str(wet)))
    return str(heard(Path("log"), "rumor", [BALLOT], pack))


@pytest.mark.parametrize(
    ("dry", "wet", "shown"),
    [
        (0.89653, 0.10347, ("0.897", "0.103", "0.794")),
        (0.89747, 0.10253, ("0.897", "0.103", "0.794")),
        (0.30046, 0.12, ("0.3005", "0.12", "0.1805")),
    ],
)
def test_a_score_reads_the_same_as_a_rule_a_total_and_a_row(run, write, dry, wet, shown):
    log, (dry, wet, gap) = logged(write, dry, wet), shown
    for options in ([], ["--choice", "WET"]):
        said = " ".join(run("why", log, *options).out.split())
        assert f"likelier +{dry} +{wet} total {dry} {wet}" in said and f"{gap} behind" in said
    assert f"Table odds: DRY {dry}, WET {wet}" in run("why", log).out
    for options in (["--all"], ["--table", "odds"], ["--rule", "likelier"]):
        assert set(re.findall(r"\d\.\d+", run("why", log, *options).out)) == {dry, wet}


@settings(derandomize=True, deadline=None, max_examples=1000)
@given(NEAR_A_HALF, NEAR_A_HALF)
@example(0.0, 0.00196)
def test_what_a_log_keeps_is_shown_as_the_exact_number_is(score, gap):
    exact = [score, score - gap]
    kept, decimals = shortened_scores(exact), decimals_for_scores(exact)
    assert decimals_for_scores(kept) == decimals
    for number, total in zip(exact, kept, strict=True):
        points = as_shown(number, decimals)
        assert faithful(total, decimals) == faithful(points, decimals) == faithful(number, decimals)


@pytest.mark.parametrize(("score", "row", "code"), [(0.8965, 0.9, 0), (0.8966, 0.9, 1), (0.8965, 0.89, 1)])
def test_a_log_with_fewer_digits_reproduces_but_one_with_other_numbers_does_not(run, write, score, row, code):
    lines = records(Path(logged(write, 0.89653, 0.1)).read_text(encoding="utf-8"))
    (decision,) = (each for each in lines if each["type"] == "decision")
    decision["candidates"][0]["score"], decision["tables"]["odds"]["DRY"] = score, row
    write("".join(json.dumps(each) + "\n" for each in lines), "old.jsonl")
    assert run("replay", "old.jsonl").code == code
    assert run("why", "old.jsonl", "--rule", "likelier").code == 2 * code
