"""Runs a pack's own examples."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from ruleplay.core.advice import Advisor, Answer, Question
from ruleplay.core.errors import PackError, Problem, UserError, suggest
from ruleplay.core.language.runtime import show
from ruleplay.core.language.types import Type
from ruleplay.core.loading.entries import ListedSpec
from ruleplay.core.loading.schema import ExampleAnswer, ExampleSpec, Expectation
from ruleplay.core.loading.source import Text, unlocated
from ruleplay.core.loading.validation import problems_in
from ruleplay.core.loading.values import scalar
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.rules.memory import Memory
from ruleplay.core.rules.rulebook import fired_on
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision
from ruleplay.workbench.example_beliefs import planted_beliefs, unreached_beliefs


@dataclass(slots=True)
class Trial:
    """An example's situation, played."""

    pack: Pack
    decision: Decision
    fired: set[str]
    """The rules and texts that fired in its decision, and the observe rules on the way to it."""
    warnings: list[str]


@dataclass(slots=True)
class ExampleResults:
    passed: int = 0
    failures: list[Problem] = field(default_factory=list)
    unfired: list[Text] = field(default_factory=list)
    """The ids of the pack's own rules that no example fires."""


def run_examples(pack: Pack) -> ExampleResults:
    results, fired = ExampleResults(), set()
    ids = list(_ids(pack))
    for example in pack.spec.examples:
        try:
            trial = try_example(pack, example)
            disagreements = list(_disagreements(example, trial, ids))
        except PackError as error:
            results.failures += error.problems
            continue
        fired |= trial.fired
        failures = [
            Problem(text.span.place, f"{example.name}: {message}", help)
            for text, message, help in disagreements
        ]
        results.failures += failures
        results.passed += not failures
    own_files = pack.source.own_files
    results.unfired = [name for name in ids if name.span.file in own_files and name not in fired]
    return results


def try_example(pack: Pack, example: ExampleSpec) -> Trial:
    """Raises `PackError` if the example is not a situation of this game."""
    if example.decision not in pack.game.decisions:
        help = suggest(example.decision, pack.game.decisions)
        raise PackError(
            Problem(example.decision.span.place, f"there is no decision `{example.decision}`", help)
        )
    pack = _with_params(pack, example)
    given = _validated(pack.game.situation, example.given, example.name)
    warnings: list[str] = []
    answer = example.advisor
    seat = Seat(pack, warn=warnings.append, advisor=_scripted(answer, may_choose=False) if answer else None)
    *earlier, request = pack.game.stage(str(example.decision), given)
    fired: set[str] = set()
    for frame in (*earlier, request):
        if frame is request:
            seat.planted = {str(name): _planted(pack, name, rows) for name, rows in example.memory.items()}
            seat.planted = {**seat.planted, **planted_beliefs(pack, example.decision, example.beliefs)}
            seat.advisor = _scripted(answer, may_choose=True) if answer else None
        seat.receive(frame)
        fired.update(rule.id for _, _, rules in seat.observed for rule in rules)
    decision = next((each for each in seat.decisions if each.kind == example.decision), None)
    if not decision:
        raise PackError(
            Problem(example.name.span.place, f"this situation asks for no {example.decision}", *warnings[:1])
        )
    return Trial(pack, decision, fired | fired_in(decision), warnings)


def fired_in(decision: Decision) -> set[str]:
    rows = (row for table in decision.tables.values() for row in table.candidates)
    return {*decision.fired_on_any, *fired_on(rows)}


def _ids(pack: Pack) -> Iterator[Text]:
    spec = pack.spec
    lists: list[Sequence[ListedSpec]] = [
        *spec.observe.values(),
        *spec.rulesets.values(),
        *(table.rules for table in spec.tables.values()),
    ]
    lists += [entries for decision in spec.decide.values() for entries in (decision.texts, decision.rules)]
    yield from (never.id for never in spec.never)
    yield from (entry.id for entries in lists for entry in entries if not getattr(entry, "use", None))


def _with_params(pack: Pack, example: ExampleSpec) -> Pack:
    if not example.set:
        return pack
    overrides = (*pack.source.overrides, *((str(name), str(value)) for name, value in example.set.items()))
    try:
        return rebuild_pack(replace(pack.source, overrides=overrides))
    except PackError:
        raise
    except UserError as error:
        raise PackError(
            Problem(next(iter(example.set)).span.place, str(error).removeprefix("--set "))
        ) from None


def _validated(model: type[BaseModel], data: Any, at: Text) -> Any:
    try:
        return model.model_validate(unlocated(data) or {})
    except ValidationError as error:
        raise PackError(*problems_in(error, model, data, at.span.place)) from None


def _planted(pack: Pack, name: Text, rows: Any) -> Any:
    if name not in pack.memories:
        raise PackError(
            Problem(name.span.place, f"there is no memory `{name}`", suggest(name, pack.memories))
        )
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


def _disagreements(example: ExampleSpec, trial: Trial, ids: list[Text]) -> Iterator[tuple[Text, str, str]]:
    expect, decision = example.expect, trial.decision
    if decision.source == "fallback" and expect.source != "fallback":
        yield example.name, f"the fallback was played: {decision.error}", ""
        return
    actual = f"it chose `{decision.choice}` by {decision.rule}"
    for refused in (each for each in decision.restated if each.verdict == "refused"):
        actual += f"; the advisor's reading was refused, as {refused.detail}"
    for wanted, got in (
        (expect.choice, decision.choice),
        (expect.rule, decision.rule),
        (expect.source, decision.source),
    ):
        if wanted is not None and not _same(wanted, got):
            yield wanted, f"expected `{wanted}`, but got `{got}`", actual
    for name in (*expect.fired, *expect.not_fired):
        if name not in ids:
            yield name, f"there is no rule `{name}`", suggest(name, ids)
        elif (name in trial.fired) != (name in expect.fired):
            yield name, f"{name} {'fired' if name in trial.fired else 'did not fire'}", actual
    yield from unreached_beliefs(trial.pack, decision, expect.beliefs)
    yield from _reply_disagreements(expect, decision)


def _reply_disagreements(expect: Expectation, decision: Decision) -> Iterator[tuple[Text, str, str]]:
    sent = show(decision.frame)
    for words in (*expect.says, *expect.never_says):
        if (said := " ".join(words.split()) in " ".join(sent.split())) != (words in expect.says):
            yield words, f"the reply {'says' if said else 'does not say'} `{words}`", f"it sent {sent[:400]}"
    for name, wanted in expect.reply.items():
        if not _same(wanted, got := (decision.frame | decision.reply).get(name)):
            yield wanted, f"expected `{wanted}` as the {name}, but got `{show(got)}`", ""


def _same(wanted: Text, got: object) -> bool:
    if isinstance(got, int | float) and isinstance(number := scalar(wanted), int | float):
        return math.isclose(number, got, abs_tol=1e-3)
    if isinstance(got, list | tuple):
        got = f"[{show(got)}]" if wanted.startswith("[") else got
    return wanted.casefold().split() == show(got).casefold().split()
