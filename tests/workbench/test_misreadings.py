"""Slips that YAML or the rule language would read as something else."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ruleplay import PackError, load_pack
from ruleplay.core.loading.dumping import PackDumper
from ruleplay.core.loading.validation import read_spec
from ruleplay.workbench.checking import check_pack

HEAD = "extends: immutable-clue\ndecide:\n"
TIE = "game: nomic\ndecide:\n  proposal: {texts: [{id: a, say: Seat 1 gains 1 point.}]}\n"
NAY = "{rules: [{id: a, when: option == 'nay' and turn > %d, score: 1}]}"


def rule(*lines, more=""):
    body = "".join(f"        {line}\n" for line in lines)
    return f"{HEAD}  ballot:\n    rules:\n      - id: mine\n{body}{more}"


def when(*lines, more=""):
    return rule("when:", *(f"  {line}" for line in lines), "score: length(option)", more=more)


def say(*lines):
    return f"{HEAD}  briefing:\n    texts:\n      - id: a\n        say:\n" + "".join(
        f"          {x}\n" for x in lines
    )


def problems_of(path):
    try:
        return check_pack(load_pack(path))
    except PackError as error:
        return error.problems


OLD = 'let: {old: "first_hand[me.name].side"}'
CHANGED = 'let: {changed: "first_hand[me.name].side != me.clue"}'
LISTED = "let:\n  n:\n    from: c in cogs\n    count: true\n    where:\n      %s"
NEVER = "extends: immutable-clue\nnever:\n  - id: late\n    when: round > 9\n    decision: "
# A pack, what is pointed at, and words of the last problem's message or help.
SLIPS = [
    (when("-round > 1", "-rounds > 2"), "-round > 1", "minus sign"),
    (when("-round > 1"), "-round > 1", "minus sign"),
    (when("- round > 1", "  - rounds > 2"), "- rounds > 2", "minus sign"),
    (when("round > 1", "- count(cogs) > 2"), "- count(cogs) > 2", "minus sign"),
    (rule("when: >", "  - round > 1", "  - rounds > 2", "score: 1"), "- round > 1", "minus sign"),
    (when("- round > 1", "  - saboteur"), "- saboteur", "minus sign"),
    (when("-option == me.clue", "-saboteur"), "-saboteur", "minus sign"),
    (when("- round > 1", "-rounds > 2"), "-", "a dash and a space"),
    (when("* round > 1", "* rounds > 2"), "*", "a dash and a space"),
    (when("round > 1", "rounds > 2"), "round > 1", "lines are read as one"),
    (rule("when: - round > 1", "score: 1"), "-", "line of its own"),
    (rule("when: round > 1", "  score: 1"), "score: 1", "indented too far"),
    (rule("when: round > 1", "- score: 1"), "-", "only the first line"),
    (say("-Be brief.", "-Be kind."), "-Be brief.", "part of the text"),
    (say("- Be brief.", "  - Be kind."), "- Be kind.", "part of the text"),
    (rule("score: length(option)", "because: My clue is me.clue"), "me.clue", "`{me.clue}`"),
    (when('first_hand["Bolt"].side != option'), 'first_hand["Bolt"].side != option', "no row"),
    (when("last(first_hand).side not in options"), "last(first_hand).side not in options", "no row"),
    (when("any(public[n].side != option for n in cogs)"), "public[n].side != option", "no row"),
    (when("old != option", more=OLD), "old != option", "no row"),
    (when("changed", more=CHANGED), "first_hand[me.name].side != me.clue", "no row"),
    (when("n > 1", more=LISTED % "-round > 1\n      -rounds > 2"), "-round > 1", "minus sign"),
    (when("n > 1", more=LISTED % "- public[c].side != option"), "public[c].side != option", "no row"),
    (when("n > 1", more=LISTED % '- public[c].side == "A"'), '"A"', "`options[0]`"),
    (when("n > 1", more="let: {n: {cases: [{if: round > 1, value: 1}]}}"), "if", "`when`"),
    (when("n > 1", more="let: {n: {cases: [{else: 1}]}}"), "else", "the last case"),
    (NEVER + "ballot\n    forbid: true", "late", "takes no effect"),
    (NEVER + "talk, ballot", "talk, ballot", "[talk, ballot]"),
    (NEVER + "ballot", "late", "forbids every move"),
    (when('option == "A"'), '"A"', "`options[0]`"),
    (when('me.clue in ["B"]'), '"B"', "`options[1]`"),
    (when('direct("A") > 1'), '"A"', "`options[0]`"),
    (when('first(cogs) == "me.name"'), '"me.name"', "write `me.name`, with no quotes"),
    (when('option != "{me.clue}"'), '"{me.clue}"', "write `me.clue`, with no quotes"),
    (when('option == "lie"'), '"lie"', "not the value of `lie`"),
    (when('option in ["DRY", "mine_"] and mine_', more="params: {mine_: WET}"), '"mine_"', "no quotes"),
    (when('me.name in "cogs"'), '"cogs"', "write `cogs`"),
    (when('any(first_hand["c"] for c in cogs)'), '"c"', "write `c`"),
    (when('direct("me.clue") > 1'), '"me.clue"', "no quotes"),
    (when('me.role == "option"'), '"option"', "for the value of `option`, write it with no quotes"),
    (when("any(c.side == c.side for c in first_hand)"), "c.side == c.side", "`c.side` with itself"),
    (when('round > 1 or "option" == "DRY"'), '"option"', "no quotes"),
    (when('round > 1 or "WET" == "DRY"'), '"WET" == "DRY"', "two constants"),
    (when("round > 1 or 2 > -1"), "2 > -1", "two constants"),
    (when('option != "WET" or option != "DRY"'), 'option != "DRY"', "write `and` for `or`"),
    (when("round == 1 or round == 1"), "round == 1", "here twice"),
    (when("count(first_hand) >= 0"), "count(first_hand) >= 0", "write `> 0`"),
    (when('lower(option) == "Dry"'), 'lower(option) == "Dry"', 'write "dry"'),
    (when('round > 1 and "dry" in upper(option)'), '"dry" in upper(option)', 'write "DRY"'),
    (when("abs(round - 0.3) < 1e-12"), "< 1e-12", "counts as 0"),
    (when('chance("x") < 30'), 'chance("x") < 30', "0.3"),
    (rule("score: length(option)", "because: we are #one"), "#one", "whole text in quotes"),
    (say("- Be brief,", "  and #kind."), "#kind.", "YAML drops"),
    (when("w", more="let: {w: very bold}"), "very bold", "`{text: very bold}`"),
    (when("w", more="let: {w: {cases: [{value: bold}]}}"), "bold", "`text:` in place of `value:`"),
    (when("w", more="let: {w: ronud}"), "ronud", "did you mean `round`?"),
    (rule("score: 1", more="params: {my-weight: 1}"), "my-weight", "write `my_weight`"),
    ("extends: vote-plan\nlet: {proposal: 1}", "proposal", "hides the game's fact"),
    (
        "extends: vote-plan\nnever: [{id: a, when: option == 'aye'}]",
        "option",
        "add `decision: [debate, vote]`",
    ),
    ("extends: vote-plan\nnever: [{id: a, when: me in all_seats}]", "me", "add `.seat`"),
    (when("round in [1-3]"), "[1-3]", "range(1, 4)"),
    (when("round in 1..3"), "1..3", "1 <= x <= 3"),
    (when("round > 1 and < 4"), "and <", "both sides"),
    (when('my role == "honest"'), "my role", "with a dot"),
    (rule("when: {round} > 1", "score: 1"), "{round}", "the name alone"),
    (rule("when: round > 1", "score: 1"), "mine", "favours no move"),
    (rule("when: round > 9", "forbid: true"), "mine", "forbids every move"),
    (TIE + f"  debate: {NAY % 0}\n  vote: {NAY % 30}", "vote", "a tie goes to aye"),
    (rule('when: "Bolt" in me.neighbors', "score: 1"), "neighbors", "`neighbours`"),
    (rule('when: "option == "DRY""', "score: 1"), '"option == "DRY""', """when: 'option == "DRY"'"""),
    (r'extends: "C:\Users\pat\base.yaml"', r'Users\pat\base.yaml"', "backslash"),
    (r'extends: "old\base.yaml"', r'"old\base.yaml"', "backslash"),
]  # fmt: skip
SOUND = [
    when('round > 1 and "lie" in option'),
    when('option == "round"'),
    when('option == "speaker"'),
    when('chance("me.name", option) < 0.5'),
    when('plan == "lie"', more="let: {plan: {cases: [{when: round > 1, text: lie}, {text: wait}]}}"),
    when('tactic == "lie" or round > 1', more="params: {tactic: lie}"),
    when('option != "WET" or me.clue != "DRY"'),
    when('lower(option) in "Wet or dry"'),
    when("abs(round - 0.3) < 1e-9"),
    rule("score: length(option) #long", "because: we are first # of all"),
    rule("score: length(option)", "because: 'we are #one' #really"),
    when("n > 1", more=LISTED % "[c in public, 'public[c].side != option']"),
    when("round > rounds", "- 2"),
    when("round > 1 and rounds", "- round > 2"),
    rule("score: >", "  length(option)", "  - (1 if round > 1 else 0)", "  - (1 if rounds > 2 else 0)"),
    say("- Be brief.", "- Be kind."),
    when('first_hand["Bolt"] and first_hand["Bolt"].side != option'),
    when('- me.name in first_hand', "- changed", more=CHANGED),
    when('first_hand["Bolt"].side != nothing'),
    when('not (first_hand["Bolt"].side == option)'),
    rule("each: c in first_hand", "when: c.side != option", "score: 1"),
    when('letter == "A"', more="""let: {letter: '"A" if option == options[0] else "B"'}"""),
    TIE + f"  debate: {NAY % 0}\n  vote: {NAY % 0}",
]  # fmt: skip


@pytest.mark.parametrize(("pack", "span", "words"), SLIPS, ids=[row[1] for row in SLIPS])
def test_a_slip_is_named_on_the_line_as_it_was_written(write, pack, span, words):
    *_, problem = problems = problems_of(write(pack))
    place = problem.place
    assert words in f"{problem.message} {problem.help}"
    assert place.text[place.column : place.column + place.width].endswith(span)
    assert all(each.place.text == pack.split("\n")[each.place.line - 1] for each in problems)


@pytest.mark.parametrize("pack", SOUND)
def test_what_only_looks_like_one_is_let_be(write, pack):
    assert problems_of(write(pack)) == []


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.text("01e.,%-+_ ~#:'\"\\\n\x85é", max_size=5) | st.sampled_from(["1e3", "tRue", "null", "50%", "1,5"])
)
def test_a_text_param_is_written_so_that_it_reads_back(text):
    written, problems = (
        yaml.dump({"params": {"a": text, "b": (text,)}}, Dumper=PackDumper, allow_unicode=True),
        [],
    )
    params = read_spec("tuned.yaml", written, problems).params
    assert (params["a"].value, params["b"].value, problems) == (text, (text,), [])
