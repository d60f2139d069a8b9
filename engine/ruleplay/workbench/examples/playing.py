"""Plays one example: its situation, with its params, its planted memory and its advisor's answer."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from ruleplay.core.advice import Advisor, Answer, Question
from ruleplay.core.errors import PackError, UserError, suggest
from ruleplay.core.language.types import Type
from ruleplay.core.loading.schema import ExampleAnswer, ExampleSpec
from ruleplay.core.loading.validation import problems_in
from ruleplay.core.loading.yaml_reader import Text, unlocated
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.rules.memory import Memory
from ruleplay.core.rules.rulebook import fired_on
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision
from ruleplay.explain.why_not import Observations
from ruleplay.workbench.examples.beliefs import planted_beliefs


@dataclass(slots=True)
class PlayedExample:
    """An example's situation, played."""

    pack: Pack
    decision: Decision
    fired: set[str]
    """The rules and texts that fired in its decision, and the observe rules on the way to it."""
    warnings: list[str]
    observed: Observations


def play_example(pack: Pack, example: ExampleSpec) -> PlayedExample:
    """Raises `PackError` if the example is not a situation of this game."""
    if example.decision not in pack.game.decisions:
        help = suggest(example.decision, pack.game.decisions)
        raise example.decision.error(f"there is no decision `{example.decision}`", help)
    pack = _with_params(pack, example)
    given = _validated(pack.game.situation, example.given, example.name)
    warnings: list[str] = []
    answer = example.advisor
    advisor = _scripted(answer, may_choose=False) if answer else None
    seat = Seat(pack, warn=warnings.append, advisor=advisor, host="referee")
    *earlier, request = pack.game.stage(str(example.decision), given)
    observed: Observations = []
    for frame in (*earlier, request):
        if frame is request:
            seat.planted = {str(name): _planted(pack, name, rows) for name, rows in example.memory.items()}
            seat.planted = {**seat.planted, **planted_beliefs(pack, example.decision, example.beliefs)}
            seat.advisor = _scripted(answer, may_choose=True) if answer else None
        seat.receive(frame)
        observed = [*observed, *seat.observed]
    decision = next((each for each in seat.decisions if each.kind == example.decision), None)
    if not decision:
        raise example.name.error(f"this situation asks for no {example.decision}", *warnings[:1])
    fired = {rule.id for _, _, rules in observed for rule in rules}
    return PlayedExample(pack, decision, fired | fired_in(decision), warnings, observed)


def fired_in(decision: Decision) -> set[str]:
    rows = (row for table in decision.tables.values() for row in table.candidates)
    return {*decision.fired_on_any, *fired_on(rows)}


def _with_params(pack: Pack, example: ExampleSpec) -> Pack:
    if not example.set:
        return pack
    overrides = (*pack.source.overrides, *((str(name), str(value)) for name, value in example.set.items()))
    try:
        return rebuild_pack(replace(pack.source, overrides=overrides))
    except PackError:
        raise
    except UserError as error:
        raise next(iter(example.set)).error(str(error).removeprefix("--set ")) from None


def _validated(model: type[BaseModel], data: Any, at: Text) -> Any:
    try:
        return model.model_validate(unlocated(data) or {})
    except ValidationError as error:
        raise PackError(*problems_in(error, model, data, at.span.place)) from None


def _planted(pack: Pack, name: Text, rows: Any) -> Any:
    if name not in pack.memories:
        raise name.error(f"there is no memory `{name}`", suggest(name, pack.memories))
    memory = pack.memories[name]
    model = _row_model(memory)
    listed = rows if isinstance(rows, list) else filter(None, [rows])
    return memory.holding(_validated(model, row, name).model_dump(by_alias=True) for row in listed)


def _row_model(memory: Memory) -> type[BaseModel]:
    def annotation(type_: Type) -> Any:
        if type_.kind == "list":
            return tuple[annotation(type_.item), ...]  # type: ignore[misc]
        return {"number": float, "text": str, "boolean": bool, "map": dict[str, float]}[type_.kind]

    fields: dict[str, Any] = {
        name: (annotation(each.type), memory.blank[name]) for name, each in memory.row.fields.items()
    }
    return create_model(memory.name, __config__=ConfigDict(extra="forbid", protected_namespaces=()), **fields)


def _scripted(answer: ExampleAnswer, *, may_choose: bool) -> Advisor:
    readings = {" ".join(text.split()): reading for text, reading in answer.readings.items()}

    def advise(question: Question) -> Answer:
        if question.reading_limit:
            text = " ".join(question.candidates[0].split())
            return Answer(reading=str(readings.get(text) or answer.reading or ""))
        if not may_choose:
            return Answer(error="the example's answer is for its own decision")
        pick = question.candidates.index(answer.pick) if answer.pick in question.candidates else None
        return Answer(pick=pick, draft=str(answer.draft or ""), reason=str(answer.reason or ""))

    return advise
