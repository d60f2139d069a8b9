"""`ruleplay facts`: all that a game's packs can name, from the definitions that they compile against."""

import builtins
import inspect
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from ruleplay.core.contract.facts import Fact
from ruleplay.core.contract.game import DecisionKind, Game
from ruleplay.core.language.calls import signature_of
from ruleplay.core.language.types import TEXT, Type, fact_in, fields_of, type_of
from ruleplay.core.pack.compiling.plans import OUTCOME
from ruleplay.workbench.catalogue.glossary import FUNCTIONS, OUTCOME_NAMES

_JSON_TYPES = {"string": "text", "integer": "whole number", "null": "nothing"}


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    type: str
    meaning: str
    example: str = ""
    records: tuple[builtins.type, ...] = ()
    """The records that its type names."""


@dataclass(frozen=True, slots=True)
class Section:
    kind: str
    name: str
    about: str
    entries: tuple[Definition, ...]


def named_sections(game: Game) -> list[Section]:
    """What an expression can name before a pack adds to it."""
    general = tuple(Definition(name, "", meaning, example) for name, (meaning, example) in FUNCTIONS.items())
    sections = [
        *(Section("event", name, event.about, facts_of(event.facts)) for name, event in game.events.items()),
        *(section for name, kind in game.decisions.items() for section in _decision(name, kind)),
        *(Section("restate", "", each.about, facts_of(each.facts)) for each in [game.restating] if each),
        Section("outcome", "", "What `reply`, `remember` and `advisor` also see", _outcome()),
        Section("functions", game.name, "", tuple(_game_functions(game))),
    ]
    return [*sections, *_records(sections), Section("functions", "general", "", general)]


def catalogue(game: Game) -> list[Section]:
    return [
        *named_sections(game),
        *_settings("given", "", "An example's situation", game.situation),
        *(
            _settings(
                "options",
                "",
                "What `--option NAME=VALUE` sets in an offline game",
                game.referee_class().Options,
            )
            if game.has_referee
            else ()
        ),
    ]


def matching(sections: Sequence[Section], topic: str) -> list[Section]:
    """The sections of that name or kind, or else the entries that mention it."""
    topic = topic.casefold()
    found = [each for each in sections if topic in (each.name.casefold(), each.kind, f"{each.kind}s")]
    word = topic.rpartition(".")[2]
    for text_of in (lambda entry: entry.name, lambda entry: f"{entry.type} {entry.meaning}"):
        if not found:
            hits = ((each, [e for e in each.entries if word in text_of(e).casefold()]) for each in sections)
            found = [replace(each, entries=tuple(entries)) for each, entries in hits if entries]
    return found


def records_of(sections: Sequence[Section]) -> list[Section]:
    """Those that their entries lead to, apart from any that are among them."""
    shown = {each.name for each in sections if each.kind == "record"}
    return [each for each in _records(sections) if each.name not in shown]


def _entry(name: str, type_: Type, fact: Fact | None, note: str = "") -> Definition:
    meaning = ". ".join(filter(None, [note, fact.meaning if fact else ""]))
    example = _written(fact.example) if fact and fact.example is not None else ""
    return Definition(name, str(type_), meaning, example, tuple(_records_in(type_)))


def _written(value: object) -> str:
    return json.dumps(to_jsonable_python(value, fallback=str), ensure_ascii=False)


def facts_of(record: type) -> tuple[Definition, ...]:
    return tuple(_entry(name, field.type, field.fact) for name, field in fields_of(record).items())


def _decision(name: str, kind: DecisionKind) -> Iterator[Section]:
    own = [
        _entry(kind.candidate, type_of(kind.candidate_type), fact_in(kind.candidate_type), "The candidate")
    ]
    about = kind.about
    if kind.text_limit:
        own.append(_entry("template", TEXT, Fact("The id of the text that made the candidate", "advisor")))
        about += f". Its candidates come from `texts`, of at most {kind.text_limit:,} characters"
    yield Section("decision", name, about, (*own, *facts_of(kind.facts)))
    reply = []
    for field, annotation in kind.reply.items():
        entry = _entry(field, type_of(annotation), fact_in(annotation))
        limit = kind.reply_limits.get(field)
        reply.append(replace(entry, type=f"{entry.type}, up to {limit:,} characters") if limit else entry)
    if reply:
        yield Section("reply", name, "The fields that its `reply` may set", tuple(reply))


def _outcome() -> tuple[Definition, ...]:
    choice = Definition("choice", "as the candidate", "The candidate that won")
    return (choice, *(_entry(name, type_, OUTCOME_NAMES[name]) for name, type_ in OUTCOME.items()))


def _game_functions(game: Game) -> Iterator[Definition]:
    for name, function in game.functions.items():
        signature, types = signature_of(function.call)
        arguments = ", ".join(f"{each}: {types[each]}" for each in signature.parameters)
        records = tuple(record for type_ in types.values() for record in _records_in(type_))
        meaning = " ".join((inspect.getdoc(function.call) or "").split())
        yield Definition(name, f"({arguments}) gives {types['return']}", meaning, records=records)


def _records_in(type_: Type) -> Iterator[type]:
    if isinstance(type_.record, type):
        yield type_.record
    for part in type_.parts:
        yield from _records_in(part)


def _records(sections: Iterable[Section]) -> list[Section]:
    found: dict[type, Section] = {}
    entries = [entry for section in sections for entry in section.entries]
    for entry in entries:
        for record in entry.records:
            if record not in found:
                found[record] = Section("record", record.__name__, f"As in `{entry.name}`", facts_of(record))
                entries += found[record].entries
    return list(found.values())


def _settings(kind: str, name: str, about: str, model: type[BaseModel]) -> Iterator[Section]:
    """A pydantic model's fields with their defaults, and then those of the models within it."""
    schema = model.model_json_schema()
    entries = []
    for key, field in model.model_fields.items():
        shape = schema["properties"].get(field.alias or key)
        if shape is not None:
            default = field.get_default(call_default_factory=True)
            has_default = not field.is_required() and default not in (None, "", [], {}, ())
            meaning = (field.description or "") + (
                f". Default: {_written(default)[:80]}" if has_default else ""
            )
            entries.append(Definition(field.alias or key, _shape(shape, schema.get("$defs", {})), meaning))
    yield Section(kind, name, about, tuple(entries))
    for key, field in model.model_fields.items():
        for inner in get_args(field.annotation):
            if isinstance(inner, type) and not get_args(inner) and issubclass(inner, BaseModel):
                yield from _settings(kind, inner.__name__, f"An item of `{key}`", inner)


def _shape(schema: dict[str, Any], definitions: dict[str, Any]) -> str:
    if "$ref" in schema:
        target = definitions[schema["$ref"].rpartition("/")[2]]
        return str(target["title"]) if "properties" in target else _shape(target, definitions)
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"]))
    if "anyOf" in schema:
        return " or ".join(dict.fromkeys(_shape(each, definitions) for each in schema["anyOf"]))
    if item := schema.get("items") or schema.get("prefixItems", [None])[0]:
        return f"list of {_shape(item, definitions)}"
    if isinstance(value := schema.get("additionalProperties"), dict):
        return f"map of {_shape(value, definitions)}"
    kind = str(schema.get("type", "text"))
    return _JSON_TYPES.get(kind, kind)
