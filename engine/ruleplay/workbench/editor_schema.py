"""`ruleplay schema`: the JSON Schema from which editors complete and check a pack."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from ruleplay.core.contract.game import Game, Json
from ruleplay.core.contract.plugins import game_names
from ruleplay.core.language.types import fact_in
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.loading.schema import PackSpec

_SCALARS = ["string", "number", "boolean"]


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def get_default_value(self, schema: Any) -> Any:
        return schema.get("default") or None

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return {key: value for key, value in super().default_schema(schema).items() if value is not None}


def pack_schema(game: Game | None = None) -> str:
    """With a game, it also knows that game's packs, events, decisions, reply fields and situations."""
    schema = PackSpec.model_json_schema(schema_generator=_Generator)
    fields, definitions = schema["properties"], schema["$defs"]
    fields["game"] = _described(fields["game"], enum=[game.name] if game else list(game_names()))
    names = sorted({path.stem for path in shipped_packs(game.name if game else None)})
    fields["extends"] = _described(fields["extends"], anyOf=[{"enum": names}, {"type": "string"}])
    _allow_shorthands(definitions)
    if game:
        _specialise(schema, game)
    _allow_empty(schema)
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A ruleplay pack"}
    return json.dumps(head | schema | head, indent=1, ensure_ascii=False) + "\n"


def _described(field: Json, **shape: Any) -> Json:
    return {"description": field["description"], **shape}


def _allow_shorthands(definitions: Json) -> None:
    """A param may be a bare value or a map, a part of a template its text, and a form an expression."""
    full = definitions["ParamSpec"]
    del full["properties"]["parts"]
    parts = {"type": "object", "additionalProperties": {"$ref": "#/$defs/ParamSpec"}}
    definitions["ParamSpec"] = {"anyOf": [{"type": [*_SCALARS, "array"]}, full, parts]}
    for name, inner in (("KindSpec", ["numbers", "formulas"]), ("OpinionSpec", ["subject"])):
        own = {key: field for key, field in definitions[name]["properties"].items() if key not in inner}
        definitions[name] |= {"properties": own, "additionalProperties": True}
    definitions["KindSpec"]["properties"]["prior"] = {
        "description": "How common it is beside the other kinds"
    }
    definitions["Part"] = {"anyOf": [{"type": _SCALARS}, definitions["Part"]]}
    for name in ("Form", "Case"):
        del definitions[name]["properties"]["written"]
    # An editor reads `[x for x in xs]` as a list, and `{c: 1 for c in cogs}` as a mapping.
    a_map = {"type": "object", "not": {"anyOf": [{"required": [key]} for key in ("about", "from", "cases")]}}
    definitions["Form"] = {"anyOf": [definitions["Form"], {"type": [*_SCALARS, "array"]}, a_map]}


def _specialise(schema: Json, game: Game) -> None:
    fields, definitions = schema["properties"], schema["$defs"]
    rules = fields["observe"]["additionalProperties"]
    fields["observe"] |= _only(
        {name: rules | {"description": event.about} for name, event in game.events.items()}
    )
    evidence = definitions["EvidenceSpec"]["properties"]
    evidence["event"] = _described(evidence["event"], enum=list(game.events))
    decisions = {}
    for name, kind in game.decisions.items():
        keys = dict(definitions["DecisionSpec"]["properties"])
        reply = {
            key: {"description": getattr(fact_in(hint), "meaning", key)} for key, hint in kind.reply.items()
        }
        keys["reply"] = keys["reply"] | _only(reply)
        if not kind.text_limit:
            del keys["texts"]
        decisions[name] = {"description": kind.about, **_only(keys)}
    fields["decide"] |= _only(decisions)
    names = {"enum": list(game.decisions)}
    never = definitions["NeverSpec"]["properties"]
    never["decision"] = _described(never["decision"], anyOf=[names, {"type": "array", "items": names}])
    situation = game.situation.model_json_schema(
        schema_generator=_Generator, ref_template="#/$defs/Given{model}"
    )
    definitions |= {f"Given{name}": model for name, model in situation.pop("$defs", {}).items()}
    example = definitions["ExampleSpec"]["properties"]
    example["decision"] = {"enum": list(game.decisions)}
    example["given"] = situation | _described(example["given"])


def _only(properties: Json) -> Json:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _allow_empty(schema: Any) -> None:
    """A key with everything under it commented out is no mistake."""
    if isinstance(schema, dict) and schema.get("type") in ("object", "array") and "required" not in schema:
        schema["type"] = [schema["type"], "null"]
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        _allow_empty(inner)
