import json

import pytest

from ruleplay import load_pack
from ruleplay.core.contract.plugins import game_names, get_game
from ruleplay.core.language.calls import function_names
from ruleplay.core.language.types import fields_of
from ruleplay.workbench.catalogue.glossary import FUNCTIONS
from ruleplay.workbench.examples import run_examples
from workbench.short_listings import check_each_fact_is_one_printed_step_away, check_facts_are_short, rows_of


def listed(run, *arguments):
    sections = json.loads(run("facts", *arguments, "--json").out)
    return {(each["kind"], each["name"]): {e["name"]: e for e in each["entries"]} for each in sections}


@pytest.mark.parametrize("name", game_names())
def test_it_lists_all_that_the_engine_knows_with_a_meaning(run, name):
    game, sections = get_game(name), listed(run, name)
    for event, kind in game.events.items():
        assert sections["event", event].keys() == fields_of(kind.facts).keys()
    for decision, kind in game.decisions.items():
        assert sections["decision", decision].keys() >= {kind.candidate, *fields_of(kind.facts)}
        assert sections.get(("reply", decision), {}).keys() == kind.reply.keys()
    assert sections["functions", name].keys() == game.functions.keys()
    assert sections["given", ""].keys() == game.situation.model_fields.keys()
    assert sections["options", ""]
    entries = [(kind, entry) for (kind, _), entries in sections.items() for entry in entries.values()]
    assert [entry["name"] for _, entry in entries if not entry["meaning"]] == []
    plain = [
        e for kind, e in entries if kind in ("event", "record") and e["type"] in ("number", "text", "boolean")
    ]
    assert [entry["name"] for entry in plain if not entry["example"]] == []


def test_every_general_function_has_an_example_that_holds(write):
    assert FUNCTIONS.keys() == set(function_names())
    rules = [{"id": name, "when": example, "score": 1} for name, (_, example) in FUNCTIONS.items()]
    example = {"name": "all", "decision": "ballot", "expect": {"fired": list(FUNCTIONS)}}
    pack = {"game": "rumor", "decide": {"ballot": {"rules": rules}}, "examples": [example]}
    assert run_examples(load_pack(write(json.dumps(pack)))).failures == []


def test_a_topic_narrows_it(run):
    assert {("decision", "ballot"), ("reply", "ballot"), ("record", "Me")} <= listed(
        run, "rumor", "ballot"
    ).keys()
    assert ("decision", "talk") not in listed(run, "rumor", "ballot")
    assert listed(run, "rumor", "me.crew")["record", "Me"].keys() == {"crew"}
    missed = run("facts", "rumor", "balot")
    assert missed.code == 2 and "did you mean `ballot`?" in missed.err


@pytest.mark.parametrize("game", game_names())
def test_it_is_short_and_each_fact_is_findable(run, monkeypatch, game):
    monkeypatch.setenv("COLUMNS", "110")
    check_facts_are_short(run, game)
    check_each_fact_is_one_printed_step_away(run, game)


def test_a_topic_is_shown_whole_and_its_records_are_named(run):
    vote = rows_of(run("facts", "nomic", "vote").out)
    assert list(vote) == ["DECISION vote", "MORE"]
    assert vote["DECISION vote"].keys() == listed(run, "nomic")["decision", "vote"].keys()
    assert "Proposal" in vote["MORE"]["records"]
    assert list(rows_of(run("facts", "nomic", "Proposal").out)) == ["RECORD Proposal", "MORE"]
    assert run("facts", "nomic", "turns_to_wait").out.count("How many turns lie between") == 1


def test_it_fits_the_terminal(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    lines = run("facts", "rumor").out.splitlines()
    assert max(map(len, lines)) <= 80
    assert '  role               "honest" | "saboteur". Our side. Example: "honest"' in lines


def test_alone_it_lists_the_games_and_their_packs(run):
    packs = json.loads(run("facts", "--json").out)
    assert packs.keys() == set(game_names()) and "vote-plan" in packs["nomic"]
    assert "immutable-clue" in run("facts").out


@pytest.mark.parametrize("game", game_names())
def test_it_lists_a_champion(run, game):
    words = set(run("facts", game, "--pack", "champion").out.split())
    entries = json.loads(run("facts", game, "--pack", "champion", "--json").out)
    assert {each["name"] for each in entries} <= words and words >= load_pack(game=game).spec.tables.keys()


def test_a_name_in_a_pack_is_shown_in_full_and_as_text(run, write):
    write('extends: vote-plan\nparams:\n  catch_up_points: {value: 3, about: "Red \\e[31m"}\n')
    assert "3, at mine.yaml:3. Used by catch-up" in run("facts", "--pack", "mine.yaml").out
    own, inherited, fact, missed = (
        run("facts", "nomic", "--pack", "mine.yaml", name)
        for name in ("catch_up_points", "our_gain", "me.seat", "our_gian")
    )
    assert "Value: 3, from 1 to 6" in own.out and "Defined at mine.yaml:3" in own.out
    assert "Red" in own.out and "\x1b" not in own.out
    assert "Inherited from rules/nomic/vote-plan.yaml:" in inherited.out and "|   our_gain:" in inherited.out
    assert fact.out.count("FACT me.seat") == 1 and "our_gain" in fact.out
    assert missed.code == 2 and "did you mean `our_gain`?" in missed.err
