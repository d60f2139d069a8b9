import random
from dataclasses import replace

import pytest

from ruleplay import UserError, load_pack
from ruleplay.core.contract.plugins import game_names
from ruleplay.core.loading.files import SourceFile
from ruleplay.core.loading.merging import settable
from ruleplay.core.loading.schema.values import Spec
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.explain.as_example import example_yaml
from ruleplay.workbench.editing import add_example, copy_entry, set_param, switch_off
from ruleplay.workbench.entries import entries_of
from ruleplay.workbench.starter import short_pack, starter_pack

BASE = """\
game: rumor
params:
  patience: {value: 3, range: [0, 5], about: How long we wait}
  weights: {own: 1.5, other: 1}
  motto: hello
beliefs:
  nature:
    each: cog in me.neighbours
    kinds:
      honest: {prior: 3}
      liar:
        prior: {value: 1, range: [0.5, 2]}  # Few lie
never:
  - {id: not-late, decision: ballot, when: round > 99}
decide:
  ballot:
    rules:
      - {id: last, score: 1}
      # It goes first.
      - before: last
        id: first  # Really
        score: >
          2
          + 1
      - {id: second, score: 1, before: last}
      - id: third
        score: 1
        before: last
"""
EXTENDS = "extends: base.yaml\n"
RULES = ("decide", "ballot", "rules")


@pytest.fixture
def load(write):
    write(BASE, "base.yaml")
    return lambda text: load_pack(write(text))


def reloaded(pack, text):
    *inherited, own = pack.source.files
    return rebuild_pack(replace(pack.source, files=(*inherited, SourceFile(own.name, text))))


def meaning(node):
    """A merged pack, less where it is written. `before` has done its work by then."""
    if isinstance(node, Spec):
        return {key: meaning(value) for key, value in vars(node).items() if key not in ("written", "before")}
    if isinstance(node, dict):
        return [(key, meaning(value)) for key, value in node.items()]
    return list(map(meaning, node)) if isinstance(node, list) else node


def strategy(pack):
    # An event's rules all see memory as it was, so the order of its evidence is no matter.
    observe = {
        event: sorted(rules, key=lambda rule: rule.id if hasattr(rule, "belief") else "")
        for event, rules in pack.spec.observe.items()
    }
    return meaning(pack.spec.model_copy(update={"observe": observe, "examples": []}))


def survives(old, new):
    lines = iter(new.split("\n"))
    return all(line in lines for line in old.split("\n"))


def ids(pack):
    return [rule.id for rule in pack.spec.decide["ballot"].rules]


def own_pack(write, game, is_short):
    base = load_pack(game=game)
    text = short_pack(game, "champion") if is_short else starter_pack(base, "champion", "schema.json")
    return text, load_pack(write(text))


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("is_short", [True, False])
def test_all_that_is_inherited_can_be_copied_and_means_the_same(write, game, is_short):
    text, pack = own_pack(write, game, is_short)
    entries = [each for each in entries_of(pack) if each.can_copy]
    random.Random(is_short).shuffle(entries)
    # One of each kind, and some more.
    for entry in {
        each.path: each for each in [*{e.kind: e for e in entries}.values(), *entries[:25]]
    }.values():
        try:
            new, line = copy_entry(text, pack, entry.path)
        except UserError as error:
            assert entry.kind in ("kind", "param") and "already has" in str(error)
            continue
        first = next(each for each in new.split("\n")[line - 1 :] if not each.lstrip().startswith("#"))
        assert survives(text, new) and entry.path[-1] in first, entry
        text = new
    assert strategy(reloaded(pack, text)) == strategy(pack)


@pytest.mark.parametrize("game", game_names())
def test_any_param_can_be_set_in_a_champion_or_over_it(write, game):
    chance, champion = random.Random(game), load_pack(game=game)
    for text, pack in (own_pack(write, game, False), (champion.source.files[-1].text, champion)):
        params = settable(pack.spec.params)
        ranged = [name for name in params if params[name].range]
        values = {name: round(chance.uniform(*params[name].range)) for name in chance.sample(ranged, 8)}
        values = {name: max(value, params[name].range[0]) for name, value in values.items()}
        values = {name: min(value, params[name].range[1]) for name, value in values.items()}
        for name, value in values.items():
            old, text = text.split("\n"), set_param(text, name, value)
            assert len(set(old) - set(text.split("\n"))) <= 1
        wanted = {
            name: (values.get(name, each.value), each.range, each.about) for name, each in params.items()
        }
        got = settable(reloaded(pack, text).spec.params)
        assert {name: (each.value, each.range, each.about) for name, each in got.items()} == wanted


@pytest.mark.parametrize(
    ("old", "name", "new"),
    [
        ("params:\n  a:   1   # é\n", "a", "params:\n  a:   2   # é\n"),
        ("params:\n  a: 2.00\n", "a", "params:\n  a: 2.00\n"),
        ("params:\n  a:  # none\n", "a", "params:\n  a: 2  # none\n"),
        ("params: {é: 1, a: {range: [0, 3], value: 1}}", "a", "params: {é: 1, a: {range: [0, 3], value: 2}}"),
        ("params:\n  a:\n    value: 1\n    step: 1\n", "a", "params:\n  a:\n    value: 2\n    step: 1\n"),
        ("params:\n  a: {range: [0, 3]}\n", "a", "params:\n  a: {range: [0, 3], value: 2}\n"),
        ("params:\n    b: 1\n\n# Next\nlet:\n", "a", "params:\n    b: 1\n    a: 2\n\n# Next\nlet:\n"),
        ("params:\n  # a: 1\n", "a", "params:\n  a: 2\n  # a: 1\n"),
        ("params: {}  # none\n", "a", "params:  # none\n  a: 2\n"),
        ("params: ~\n", "a", "params:\n  a: 2\n"),
        ("params: {b: 1,}\n", "m.a", "params: {b: 1, m: {a: 2},}\n"),
        ("params:\n  m:\n    b: 1", "m.a", "params:\n  m:\n    b: 1\n    a: 2\n"),
        ("game: x\n\nexamples:\n", "m.a", "game: x\n\nparams:\n  m:\n    a: 2\n\nexamples:\n"),
        ('{"game":"x"}', "a", '{"game":"x", params: {a: 2}}'),
        ("# Empty", "a", "# Empty\nparams:\n  a: 2\n"),
        ("beliefs: {b: {kinds: {k: {prior: 1}}}}", "prior.k", "beliefs: {b: {kinds: {k: {prior: 2}}}}"),
        ("beliefs: {b: {kinds: {k: {prior: 1}}}}", "b_prior.k", "beliefs: {b: {kinds: {k: {prior: 2}}}}"),
    ],
)
def test_a_param_is_set_in_the_style_of_the_text(old, name, new):
    assert set_param(old, name, 2.0) == new


@pytest.mark.parametrize("value", ["", "no", "null", "1e3", "50%", "true", "a, b: #1}", 'it\'s\n"x"\u2028é '])
def test_any_text_is_read_back_as_it_was_set(load, value):
    for text in (EXTENDS, EXTENDS + "params: {motto: x}\n", EXTENDS + "params:\n  motto: |\n    x\n"):
        assert load(set_param(text, "motto", value)).params["motto"] == value


@pytest.mark.parametrize(
    ("text", "name", "value", "message"),
    [
        ("params: {m: {a: 1}}", "m", 1, "is a map"),
        ("params: {a: [1]}", "a", 1, "is a list"),
        ("params: {a: {value: 1}}", "a.b", 1, "not written as a map"),
        ("params: [a]", "a", 1, "must hold keys"),
        ("params: {a: 1", "a", 1, "the pack:1"),
        ("", "a: b", 1, "can't be a param's name"),
        ("", "a", float("nan"), "can't be nan"),
        ("", "a", None, "can't be None"),
        ("", "a", "\ud800", "can't be saved"),
        ("", "m.a", "x", "only numbers"),
    ],
)
def test_a_param_that_cannot_be_set_is_refused(text, name, value, message):
    with pytest.raises(UserError, match=message):
        set_param(text, name, value)


def test_a_copy_keeps_its_comments_and_its_place(load):
    text, line = copy_entry(EXTENDS, load(EXTENDS), (*RULES, "first"))
    assert text.split("\n")[line - 1 :][:3] == [
        "      # It goes first.",
        "      - id: first  # Really",
        "        score: >",
    ]
    for name in ("third", "second"):
        text, _ = copy_entry(text, load(text), (*RULES, name))
    assert ids(load(text)) == ["first", "second", "third", "last"]


def test_a_copied_kind_keeps_a_number_that_was_set(load):
    text = set_param(EXTENDS, "prior.liar", 2)
    text, _ = copy_entry(text, load(text), ("beliefs", "nature", "kinds", "liar"))
    assert load(text).params["prior"]["liar"] == 2 and "# Few lie" in text
    assert load(set_param(text, "prior.liar", 0.5)).params["prior"]["liar"] == 0.5


def test_brackets_are_opened_for_a_copy(load):
    old = EXTENDS + 'decide: {"ballot":{rules: [{id: mine, score: 1}]}}  # Short\n'
    text, _ = copy_entry(old, load(old), (*RULES, "first"))
    assert "decide:  # Short\n" in text and strategy(load(text)) == strategy(load(old))


@pytest.mark.parametrize(
    ("edit", "more", "path", "message"),
    [
        (copy_entry, "", ("never", "not-late"), "it is a never"),
        (copy_entry, "", ("decide", "ballot"), "one of its members"),
        (copy_entry, "", (*RULES, "frist"), "did you mean `first`"),
        (copy_entry, "", (), "has nothing at"),
        (copy_entry, "params: {motto: x}", ("params", "motto"), "already has `motto`, on line 2"),
        (copy_entry, "decide: {\n  ballot: {}}", (*RULES, "last"), "line 2: `decide` is in brackets"),
        (switch_off, "", ("never", "not-late"), "it is a never"),
        (switch_off, "", ("params", "motto"), "not a rule"),
        (
            switch_off,
            "decide: {ballot: {rules: [{id: a, score: 1}, {id: b, score: 1, before: a}]}}",
            (*RULES, "a"),
            "without `a` the pack won't load",
        ),
    ],
)
def test_an_edit_that_cannot_be_made_is_refused(load, edit, more, path, message):
    with pytest.raises(UserError, match=message):
        edit(EXTENDS + more, load(EXTENDS + more), path)


@pytest.mark.parametrize(
    ("rules", "name", "changed"),
    [
        ("", "last", "      - {id: last, off: true}"),
        (" [{id: a, score: 1}]", "last", "    rules: [{id: a, score: 1}, {id: last, off: true}]"),
        ("\n    - {id: last, score: 5}", "last", "    - {id: last, score: 5, off: true}"),
        ("\n    - id: last\n      score: 5  # More", "last", "      off: true"),
        ("\n    - id: a\n      score: 5  # More", "a", "    # - id: a"),
        (" [{id: a, score: 1}, {id: b, score: 1}]", "a", "      # - {id: a, score: 1}"),
    ],
)
def test_a_rule_is_switched_off_and_its_words_stay(load, rules, name, changed):
    old = f"{EXTENDS}decide:\n  ballot:\n    rules:{rules}\n"
    before = load(old)
    text, line = switch_off(old, before, (*RULES, name))
    assert text.split("\n")[line - 1] == changed and ("# More" in text) == ("# More" in old)
    assert ids(load(text)) == [each for each in ids(before) if each != name]


@pytest.mark.parametrize(
    "section", ["", "examples:", "examples: []\n", "examples:\n- {name: x, decision: talk, expect: {}}\n"]
)
def test_examples_are_appended_under_names_of_their_own(load, section):
    given = {"heard": [{"cog": "Bolt", "says": "One.\n\n# Two\u2028- three " + "long " * 40}]}
    written = example_yaml({"name": "a: b", "decision": "ballot", "given": given, "expect": {"rule": "tie"}})
    text = EXTENDS + section
    for form in (written, f"examples:\n{written}", " " + written[1:]):
        text, line = add_example(text, form)
        assert text.split("\n")[line - 1].lstrip().startswith("- name: 'a: b")
    examples = load(text).spec.examples[-3:]
    assert [each.name for each in examples] == ["a: b", "a: b (2)", "a: b (3)"]
    assert all(each.given == given for each in examples)


@pytest.mark.parametrize("written", ["", "words", "- a\n- b", "- {name: x}", "- [", "- x", "examples:"])
def test_what_is_not_one_example_is_refused(written):
    with pytest.raises(UserError):
        add_example(EXTENDS, written)
