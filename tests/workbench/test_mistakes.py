"""What people who write no Python get wrong. Each row gives the line, the span to point at, and the fix."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command import ruleplay
from ruleplay import PackError, load_pack
from ruleplay.core.loading.files import PackSource, SourceFile
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.workbench.examples import run_examples

RULES = "game: rumor\ndecide:\n  ballot:\n    rules:\n"
CHILD = "extends: immutable-clue\n"
CHILD_RULES = CHILD + "decide:\n  ballot:\n    rules: "


def rule(*lines):
    """Its id is on line 5, and these lines follow."""
    return RULES + "      - id: mine\n" + "".join(f"        {line}\n" for line in lines)


def when(condition):
    return rule(f"when: {condition}", "score: 1")


def param(line):
    return f"{CHILD}params:\n  {line}\n"


MISTAKES = [
    # Values that YAML would guess at
    ("extends: vote-plan\ndecide:\n  vote:\n    remember: {plan: {vote: no}}\n", 4, "no", "`{text: no}`"),
    (rule("on: ballot", "score: 1"), 6, "on", "`on` is not a key"),
    (when("round > 010"), 6, "010", "drop the leading zero"),
    (rule("score: 1:30"), 6, "1:30", "a plain number"),
    (when("yes"), 6, "yes", "`true` or `false`"),
    (when("keen") + "params: {keen: no}\n", 6, "keen", "`true` or `false`"),
    (rule("score: 0,5"), 6, "0,5", "as 0.5"),
    (rule("score: 50%"), 6, "50%", "0.5 for 50%"),
    (param("hearsay_weight: 0,5"), 3, "0,5", "as in 0.5"),
    (param("huge: 1e999"), 3, "1e999", "not quite a number"),
    (CHILD + "decide:\n  talk:\n    reply: {claim: me.clue}\n", 4, "me.clue", 'write "{me.clue}"'),
    # Twice
    (rule("when: round > 1", "when: round < 3", "score: 1"), 7, "when", "on lines 6 and 7"),
    (rule("score: 1") + "      - {id: mine, score: 2}\n", 7, "mine", "on lines 5 and 7"),
    (CHILD_RULES + "[{id: first-hand-count, score: 1}]", 4, "first-hand-count", "`rulesets`"),
    (param("saboteur: true"), 3, "saboteur", "already defined at rules/rumor/immutable-clue.yaml"),
    # Layout
    ("game: rumor\ndecide:\n\tballot:\n", 3, "\t", "use spaces"),
    ("game: rumor\ndecide:\n  ballot:\n\xa0 \xa0 rules:\n\xa0 - x\n", 4, "\xa0", "use spaces"),
    (RULES + "      -id: x\n       score: 1\n", 5, "-id", "write `- id: x`"),
    (RULES + "      -id: x\n", 5, "-id", "write `- id:`"),
    (rule("when:round > 1", "score: 1"), 6, "when:", "write `when: round > 1`"),
    (rule("score = 1"), 6, "score", "write `score: 1`"),
    (rule("score: 1", " because: x"), 7, "because: x", "same column"),
    (RULES + "      - id: x\n      score: 1\n", 6, "score: 1", "same column"),
    (RULES + "      id: x\n      score: 1\n", 4, "rules", "start each item with `- `"),
    (RULES + "      - {id: x, score: 1\n", 5, "{", "close it"),
    ("game: rumor\ndecide:\n  ballot:\n    - id: x\n", 3, "ballot", "put `rules:` above"),
    ("game: rumor\ndecide:\n  rules:\n    - id: x\n", 3, "rules", "name of a decision"),
    ("My pack\ngame: rumor\n", 1, "My pack", "start a comment with `#`"),
    ("```yaml\ngame: rumor\n", 1, "```yaml", "delete it"),
    ("game: rumor\n---\n", 2, "---", "remove this `---`"),
    ("game: rumor\nabout: a\x07b\n", 2, "\x07", "delete it"),
    (b"game: rumor\nabout: caf\xe9\n", 2, "", "save it as UTF-8"),
    ("", 1, "", "ruleplay new"),
    # Keys
    (rule("wehn: round > 1", "score: 1"), 6, "wehn", "did you mean `when`?"),
    (rule("Score: 1"), 6, "Score", "did you mean `score`?"),
    (rule("if: round > 1", "score: 1"), 6, "if", "did you mean `when`?"),
    (rule("then: forbid"), 6, "then", "`forbid: true`"),
    (rule("enabled: false"), 6, "enabled", "`off: true`"),
    ("game: rumor\nrules:\n  - {id: x, score: 1}\n", 2, "rules", "under `decide`"),
    (CHILD + "params:\nhearsay_weight: 1\n", 3, "hearsay_weight", "goes under `params`"),
    (rule("when: round > 1"), 5, "id: mine", "has no effect"),
    (rule("score: 1", "forbid: true"), 5, "id: mine", "more than one effect"),
    (rule("forbid: round > 1"), 6, "round > 1", "a condition goes under `when`"),
    (RULES + "      - {id: my rule, score: 1}\n", 5, "my rule", "`my-rule`"),
    ("game: rumor\ndecide:\n  balot:\n", 3, "balot", "did you mean `ballot`?"),
    ("format: 2\ngame: rumor\n", 1, "2", "reads format 1"),
    ("game: Rumour\n", 1, "Rumour", "did you mean `rumor`?"),
    # Names and values
    (when('me.rol == "honest"'), 6, "rol", "did you mean `role`?"),
    (when('me.role == "sabotuer"'), 6, '"sabotuer"', "did you mean `saboteur`?"),
    (when('role == "honest"'), 6, "role", "did you mean `me.role`?"),
    (when("me.role == honest"), 6, "honest", 'write "honest"'),
    (when("len(inbox) > 0"), 6, "len", "did you mean `count`?"),
    (when("inbox.length > 0"), 6, "length", "count(inbox)"),
    (when('me["role"] == "honest"'), 6, "me", "write `me.FIELD`"),
    (when('round > "1"'), 6, '"1"', "no quotes"),
    (when('round == "1"'), 6, '"1"', "no quotes"),
    (CHILD + "let:\n  lie: first(first-hand).side\n", 3, "first", "did you mean `first_hand`?"),
    (rule("score: 1", "because: it is {optoin}"), 7, "optoin", "did you mean `option`?"),
    ("game: rumor\nlet:\n  spare: round >\n", 3, ">", "a value on each side"),
    # Conditions that parse only in part
    (when('me.role = "honest"'), 6, "=", "write `==`"),
    (when("round > 1 AND round < 3"), 6, "AND", "lower case"),
    (when("round > 1 && round < 3"), 6, "&&", "write `and`"),
    (when("round > 1, round < 3"), 6, "round > 1, round < 3", "with `and`"),
    (when("round > 1 round < 3"), 6, "round > 1 round < 3", "with `and`"),
    (when('me.role == "honest" or "saboteur"'), 6, '"saboteur"', 'x == "a" or x == "b"'),
    (when("round => 1"), 6, "=>", ">="),
    (when("round ≥ 1"), 6, "≥", ">="),
    (when("round between 1 and 3"), 6, "between", "1 <= x <= 3"),
    (when('question contains "ship"'), 6, "contains", '"word" in text'),
    (when("if round > 1"), 6, "if", "needs no `if`"),
    (when("me.role == “honest”"), 6, "“", "straight quotes"),
    (when("(round > 1"), 6, "(round > 1", "close each bracket"),
    (when("!inbox"), 6, "!inbox", "write `not`"),
    (rule("each: cogs", "score: 1"), 6, "cogs", "`NAME in LIST`"),
    # Values that need quotes
    (when('question == "VOTE: AYE"'), 6, 'question == "VOTE: AYE"', "when: 'question == \"VOTE: AYE\"'"),
    (rule("score: 1", "because: {option} wins"), 7, "{option} wins", "because: '{option} wins'"),
    (rule("score: 1", "because: 'it's so'"), 7, "'it's so'", "because: 'it''s so'"),
    (rule("when:", '  - question == "VOTE: AYE"', "score: 1"), 7, 'question == "VOTE: AYE"', "single quotes"),
    (rule("score: 1", "because: rule #1 wins"), 7, "rule", "single quotes"),
    (RULES + "      - {id: x, score: max(1, 2)}\n", 5, "2)", "splits at every comma"),
    # Building on a pack
    ("extends: immutable_clue\n", 1, "immutable_clue", "did you mean `immutable-clue`?"),
    ("extends: champion\n", 1, "champion", "rumor/champion"),
    ("game: rumour\nextends: gossip\n", 1, "rumour", "write `game: rumor`"),
    ("game:\xa0rumor\n", 1, "\xa0", "use spaces"),
    ("game: nomic\nextends: gossip\n", 2, "gossip", "another game"),
    (param("hearsay_wieght: 0.5"), 3, "hearsay_wieght", "did you mean `hearsay_weight`?"),
    (param('hearsay_weight: "0.5"'), 3, "hearsay_weight", "is a number"),
    (param("clue_forms: my_clue_says"), 3, "clue_forms", "is a list"),
    (param("clue_forms: [my_clue_sayz]"), 3, "clue_forms", "did you mean `my_clue_says`?"),
    ("extends: consensus-editor\nparams:\n  likes: {suprise: 2}\n", 3, "suprise", "did you mean `surprise`?"),
    (CHILD_RULES + "[{id: first-hand-count, off: true}]", 4, "first-hand-count", "`rulesets`"),
]  # fmt: skip


def problems_of(path):
    with pytest.raises(PackError) as refusal:
        load_pack(path)
    return refusal.value.problems


@pytest.mark.parametrize(("text", "line", "span", "fix"), MISTAKES, ids=[row[3] for row in MISTAKES])
def test_a_mistake_is_one_error_with_its_place_and_fix(write, text, line, span, fix):
    (problem,) = problems_of(write(text))
    place = problem.place
    assert (place.file, place.line) == ("mine.yaml", line)
    assert place.text[place.column : place.column + place.width] == span
    assert fix in f"{problem.message} {problem.help}"


def test_mistakes_of_every_kind_are_reported_at_once(write):
    write('%extend SAYZ: "whispers"', "my.lark")
    text = rule("wehn: roudn > 1", "score = 1", "because: {option} wins")
    text += "      - {id: idle}\n"
    text += "      - id: other\n        when: round = 1\n        score: nope\ngrammar: my.lark\n"
    lines = [str(problem.place) for problem in problems_of(write(text))]
    assert lines == [*(f"mine.yaml:{line}" for line in (6, 6, 7, 8, 9, 11, 12)), "my.lark:1"]


def test_an_error_quotes_its_line_and_points_at_the_span(run, write):
    result = run("check", write(when('me.role == "sabotuer"')))
    assert (result.code, result.out) == (2, "")
    assert result.err.splitlines() == [
        'mine.yaml:6: error: "sabotuer" is a value that this never takes',
        '  |         when: me.role == "sabotuer"',
        "  |                          ^^^^^^^^^^",
        "  help: did you mean `saboteur`?",
        "mine.yaml: 1 error",
    ]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("no", "no"),
        ("on", "on"),
        ("010", 10),
        ("1:30", "1:30"),
        ("1e-3", 0.001),
        ("True", True),
        ('"1"', "1"),
    ],
)
def test_a_param_means_what_it_says(write, written, meant):
    value = load_pack(write(f"game: rumor\nparams:\n  on: {written}\n")).params["on"]
    assert (value, type(value)) == (meant, type(meant))


EXAMPLE = "examples: [{name: it, decision: ballot, given: {links: null}, expect: {%s}}]\n"
MEANINGS = [
    (when("true and True and not FALSE"), "fired: mine"),
    (rule("score: 1e-3 if option == me.opposite else 0"), "choice: DELAYED"),
    (rule("each: c in cogs if round > 0 else []", "score: 1"), "fired: mine"),
    # A fact with no value yet is neither above nor below anything.
    (when("links > 0 or links <= 0"), "not_fired: mine"),
    (when("links == nothing"), "fired: mine"),
]


@pytest.mark.parametrize(("text", "expect"), MEANINGS)
def test_all_of_a_condition_is_read(write, text, expect):
    results = run_examples(load_pack(write(text + EXAMPLE % expect)))
    assert (results.passed, results.failures) == (1, [])


def test_why_shows_a_fact_with_no_value_and_the_require_that_lost(run, write):
    text = RULES + (
        "      - {id: first, when: option == me.opposite, require: true}\n"
        "      - {id: second, when: option == me.clue, require: true}\n"
        "      - {id: empty, when: 'first(me.crew) == \"Nobody\" or past.round > 0', score: 1}\n"
        "memory: {past: {fields: {round: number}}}\n"
    )
    run("play", "rumor", write(text), "--log", "log.jsonl")
    number = run("why", "log.jsonl", "--list", "--rule", "first").out.split()[0]
    explanation = run("why", "log.jsonl", number).out
    assert explanation.index("first") < explanation.index("second")
    assert "past.round = nothing" in run("why", "log.jsonl", number, "--rule", "empty").out


def test_a_file_saved_on_windows_plays_the_same_in_any_locale(write):
    text = (
        rule("when: option == me.clue", "score: 1", "because: >", "  Café", "  crème")
        + "    reply: {reason: '{reason}'}\n"
    )
    text += EXAMPLE % "says: Café crème"
    write(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    result = ruleplay("test", "mine.yaml", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (result.returncode, result.stdout) == (0, "mine.yaml: 1 of 1 examples pass\n")


SOUND = """game: rumor
params: {w: {value: 1, range: [0, 2]}, m: {a: 1}}
memory:
  seen: {fields: {cog: text}, key: cog}
let:
  f(x): x + m.a
  spare: w
observe:
  message:
    - id: see
      remember: {seen: {cog: message.speaker}}
decide:
  talk:
    texts:
      - id: t
        say: ["Hi {me.name}", {each: c in seen, say: "{c.cog}"}]
    rules:
      - id: r
        when: round > 1
        score: f(w)
    advisor: {within: 1}
examples:
  - {name: e, decision: talk, expect: {rule: t}}
"""
PIECES = [*":-[]{}'\"#,\n\t =", "", "\n  ", "- ", ": ", "null", "value", "parts", "rules", "say", "\r", "é"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.tuples(st.integers(0, len(SOUND)), st.integers(0, 9), st.sampled_from(PIECES)), max_size=3)
)
def test_a_damaged_pack_loads_or_is_refused_but_never_crashes(edits):
    text = SOUND
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    try:
        assert rebuild_pack(PackSource("mine", (SourceFile("mine.yaml", text),))).game.name == "rumor"
    except PackError as error:
        assert edits and {problem.place.file for problem in error.problems} == {"mine.yaml"}


def test_an_inherited_let_may_lose_its_only_use_in_another_file(write):
    write("game: rumor\nparams: {doubt: 1}\n", "a.yaml")
    write("extends: a.yaml\nlet: {doubted: round > doubt}\n", "b.yaml")
    write("extends: b.yaml\ndecide: {ballot: {rules: [{id: r, when: doubted, score: 1}]}}\n", "c.yaml")
    assert load_pack(write("extends: c.yaml\ndecide: {ballot: {rules: [{id: r, off: true}]}}\n"))
