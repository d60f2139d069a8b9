"""A pack that is loaded again after an edit is just what a new process would make of it."""

import re
from random import Random

import pytest

from ruleplay import PackError, load_pack
from ruleplay.core.audit.explanation import explain
from ruleplay.core.caching import SizedCache
from ruleplay.core.loading.files import shipped_packs
from ruleplay.workbench.checking import check_pack
from ruleplay.workbench.examples.playing import play_example
from workbench.hostile import HOSTILE

SLIPS = ["", "nothing", "1 / 0", '"é"', "(", "not", "[1]", "x y"]


def edited(text, rng):
    lines = text.splitlines()
    at = rng.choice([number for number, line in enumerate(lines) if re.search(r"(when|score): \w", line)])
    key, _, value = lines[at].partition(": ")
    word = rng.choice(re.findall(r"\w+", value))
    lines[at] = rng.choice(
        [
            f"{key}:    {value}",
            f"# Every later line moves.\n{lines[at]}",
            re.sub(r"\b\d+\b", str(rng.randrange(9)), lines[at]),
            f"{key}: {value.replace(word, rng.choice(SLIPS), 1)}",
            f"{key}: {value.replace(word, rng.choice(re.findall(r'[a-z_]+', text)), 1)}",
            f"{key}s: {value}",
        ]
    )
    return "\n".join(lines)


def outcome(path):
    """Its errors, or else its warnings and the whole explanation of some moves."""
    try:
        pack = load_pack(path)
    except PackError as error:
        return error.problems
    played = [play_example(pack, example) for example in pack.spec.examples[:4]]
    return check_pack(pack), [(each.warnings, explain(each.decision, each.pack)) for each in played]


def assert_same_as_cold(path):
    warm = outcome(path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SizedCache, "get", lambda *_: None)
        patch.setattr(SizedCache, "put", lambda *_: None)
        assert outcome(path) == warm
    return warm


@pytest.mark.parametrize("game", ["cah", "nomic", "rumor"])
def test_random_edits_load_as_they_would_in_a_new_process(write, game):
    (champion,) = (path for path in shipped_packs(game) if path.stem == "champion")
    rng, text = Random(game), champion.read_text(encoding="utf-8")
    write(f"extends: base.yaml\n{text[text.index('examples:') :]}")
    outcome(write(text, "base.yaml"))
    for _ in range(6):
        write(edited(text, rng), "base.yaml")
        assert_same_as_cold(rng.choice(["base.yaml", "mine.yaml"]))


def test_a_failure_in_play_names_the_line_that_its_rule_has_moved_to(write):
    text = "game: cah\ndecide:\n  submit:\n    rules:\n      - {id: odd, score: 1 / (round - round)}"
    for moved in range(3):
        warnings, _ = assert_same_as_cold(write("\n" * moved + text))
        assert [each.place.line for each in warnings if "division by zero" in each.message] == [5 + moved]


def test_a_pack_leaves_no_mark_on_the_one_that_it_extends(write):
    write("game: cah\nparams: {a: 1}\ndecide: {submit: {rules: [{id: one, score: a}]}}", "base.yaml")
    before = load_pack("base.yaml").spec.model_copy(deep=True)
    load_pack(write("extends: base.yaml\nparams: {a: 2}\ndecide: {submit: {rules: [{id: one, off: true}]}}"))
    assert load_pack("base.yaml").spec == before


def test_a_cache_drops_what_was_used_longest_ago():
    cache = SizedCache(250)
    cache.put("a", 1, 100)
    cache.put("b", 2, 100)
    cache.get("a")
    cache.put("c", 3, 100)
    cache.put("too large", 4, 1000)
    assert [cache.get(key) for key in ("a", "b", "c", "too large")] == [1, None, 3, None]


def test_a_pack_that_makes_many_records_is_given_up_at_the_same_line_each_time(write):
    path = write(HOSTILE["doubling formulas"][0]["evil.yaml"])
    assert assert_same_as_cold(path) == outcome(path)
