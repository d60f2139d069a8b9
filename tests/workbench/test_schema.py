import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from ruleplay.core.contract.plugins import game_names
from ruleplay.core.loading.files import shipped_packs


class EditorLoader(yaml.CSafeLoader):
    """Editors read YAML 1.2, in which `off` is a word."""


EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value, node.value)
)


def complaints(schema, text):
    Draft7Validator.check_schema(schema)
    return [error.message for error in Draft7Validator(schema).iter_errors(yaml.load(text, EditorLoader))]


@pytest.mark.parametrize("game", [None, *game_names()])
def test_it_accepts_every_shipped_pack(run, game):
    schema = json.loads(run("schema", *filter(None, [game])).out)
    for path in shipped_packs(game):
        assert complaints(schema, path.read_text(encoding="utf-8")) == [], path


@pytest.mark.parametrize(
    "text",
    [
        "game: nomic",
        "parms: {}",
        "decide: {vote: {}}",
        "observe: {ruled: []}",
        "decide: {ballot: {texts: []}}",
        "decide: {ballot: {reply: {claim: x}}}",
        "decide: {ballot: {rules: [{id: a, wehn: x}]}}",
        "examples: [{name: a, decision: vote, expect: {}}]",
    ],
)
def test_it_marks_what_the_game_lacks(run, text):
    assert len(complaints(json.loads(run("schema", "rumor").out), text)) == 1


def test_a_new_pack_points_at_a_schema_beside_it_that_needs_no_network(run):
    run("new", "nomic", "mine.yaml", "--extends", "vote-plan")
    text = Path("mine.yaml").read_text(encoding="utf-8")
    schema = Path(re.match(r"# yaml-language-server: \$schema=(\S+)", text)[1]).read_text(encoding="utf-8")
    assert complaints(json.loads(schema), text) == []
    assert set(re.findall(r'"\$ref": "(.)', schema)) == {"#"}
    assert "The turn's number" in schema
