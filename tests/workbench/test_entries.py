import pytest

from ruleplay import load_pack
from ruleplay.core.language.types import fields_of
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.loading.merging import settable
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.pack.switches import listings_of
from ruleplay.workbench.catalogue import named_sections
from ruleplay.workbench.entries import entries_of

BASE = """\
game: rumor
params:
  # How long we wait
  patience: {value: 3, range: [0, 5], step: 1}
  weights: {own: 1.5, other: 1}
  limit: 4
let:
  late: round > patience
  over: round > limit
  twice(patience): 2 * patience
never:
  - {id: no-late-switch, decision: ballot, when: over and option != me.clue}
decide:
  ballot:
    rules:
      - id: own-clue
        when: late and me.role == "honest"
        score: twice(weights.own)
        because: It is ours
"""


def check_entries(pack):
    entries = entries_of(pack)
    texts = {file.name: file.text for file in (*pack.source.files, *pack.source.grammars)}
    written = [each for each in entries if each.file]
    names = {each.name for each in entries}
    assert names >= {*listings_of(pack.spec), *settable(pack.spec.params), *pack.game.functions}
    assert all(names >= fields_of(kind.facts).keys() for kind in pack.game.decisions.values())
    assert len({each.path for each in written}) == len(written)
    for each in written:
        lines = texts[each.file].split("\n")[each.line - 1 : each.last_line]
        assert any(word in "\n".join(lines) for word in each.name.split(".")), each
        assert each.is_own == (each.file == pack.source.files[-1].name)
    # The compiler knows which names are read, though not by whom.
    read = {each.path[-1] for each in written if each.used_by} | {
        each.within for each in written if each.used_by
    }
    values = {each.name for each in written if each.kind in ("param", "map", "let", "table", "ruleset")}
    assert values & pack.used <= read


@pytest.mark.parametrize("path", shipped_packs(), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_all_of_a_shipped_pack_is_listed_at_its_place(path):
    check_entries(load_pack(path))


@pytest.fixture
def mine(write):
    write(BASE, "base.yaml")
    write('%extend SAYS: "whispers"\n', "my.lark")
    return load_pack(write("extends: base.yaml\ngrammar: my.lark\nparams:\n  patience: 2\n"))


def test_a_new_value_keeps_the_inherited_range_and_words(mine):
    (entry,) = (each for each in entries_of(mine) if each.name == "patience")
    assert (entry.file, entry.line, entry.is_own, entry.can_copy) == ("mine.yaml", 4, True, False)
    assert (entry.value, entry.range, entry.step, entry.about) == (2, (0, 5), 1, "How long we wait")


def test_each_name_has_its_readers_and_an_argument_hides_one(mine):
    seen = (e for e in entries_of(mine) if e.file or (e.scope in ("", "ballot") and not e.within))
    used_by = {each.name: each.used_by for each in seen}
    assert used_by["patience"] == ("late",)
    assert used_by["weights.own"] == used_by["me.role"] == used_by["twice"] == ("own-clue",)
    assert used_by["weights.other"] == ()


@pytest.mark.parametrize("game", ["nomic", "rumor", "cah"])
def test_all_that_an_expression_can_name_is_listed(game):
    pack = load_pack("champion", game)
    names = {each.name for each in entries_of(pack)}
    for section in named_sections(pack.game):
        owner = f"{section.name}." if section.kind == "record" else ""
        assert section.kind == "reply" or names >= {owner + each.name for each in section.entries}


def test_a_name_with_two_meanings_has_the_readers_of_each(write):
    text = """\
game: rumor
params: {margin: 1}
let: {rounded: round(margin), late: round > 2}
decide:
  ballot:
    rules: [{id: own, when: late and option == me.clue, score: rounded}]
    reply: {reason: "{reason}, by {margin}"}
"""
    used_by = {(e.kind, e.name): e.used_by for e in entries_of(load_pack(write(text))) if e.used_by}
    assert (used_by["function", "round"], used_by["fact", "round"]) == (("rounded",), ("late",))
    assert used_by["outcome", "reason"] == ("reason",)
    assert used_by["param", "margin"] == ("rounded", "reason") and ("outcome", "margin") not in used_by


def test_evidence_that_calls_a_trait_uses_it():
    (backs,) = (
        each for each in entries_of(load_pack("nomic/champion")) if each.name == "backs" and each.within
    )
    assert "offers-mirror-the-maker" in backs.used_by


def test_what_a_never_depends_on_is_not_offered(mine):
    by_name = {each.name: each for each in entries_of(mine)}
    assert [by_name[name].can_copy for name in ("late", "over", "no-late-switch")] == [True, False, False]
    assert by_name["own-clue"].can_switch_off and not by_name["no-late-switch"].can_switch_off
    assert (by_name["SAYS"].file, by_name["SAYS"].is_own) == ("my.lark", True)


def test_a_pack_out_of_a_log_has_the_names_of_its_files(mine):
    files = {each.file for each in entries_of(rebuild_pack(mine.source))}
    assert files == {"", "base.yaml", "mine.yaml", "my.lark"}
