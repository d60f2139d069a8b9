"""A loaded pack: its files merged, checked against the game, and compiled."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ruleplay.core.code import Expr, Linker
from ruleplay.core.compiling import StageCompiler, known_kind
from ruleplay.core.errors import PackError, Place, Problem, UserError, suggest
from ruleplay.core.files import PackSource, read_pack_files
from ruleplay.core.game import Game
from ruleplay.core.matching import DEFAULT_MATCHER, MatcherName
from ruleplay.core.memory import Memory, define_memory
from ruleplay.core.merging import merge, param_values
from ruleplay.core.schema import PackSpec
from ruleplay.core.scopes import Shared, lets_of
from ruleplay.core.source import Text
from ruleplay.core.stages import DecisionStage, EventStage
from ruleplay.core.types import type_of_value
from ruleplay.core.validation import read_spec

Games = Callable[[str], Game]
"""Finds a game by name, or raises `UserError`."""


@dataclass(frozen=True, slots=True, eq=False)
class Pack:
    source: PackSource
    game: Game
    spec: PackSpec
    params: Mapping[str, Any]
    phrases: str
    """The pack's own grammar."""
    memories: Mapping[str, Memory]
    events: Mapping[str, EventStage]
    decisions: Mapping[str, DecisionStage]
    linker: Linker
    used: frozenset[str]
    """The names and rulesets that some rule refers to."""
    paths: Sequence[Path] = ()
    """The files that it was read from, if it was."""

    @property
    def name(self) -> str:
        return self.source.name


def read_pack(
    reference: str,
    games: Games,
    game: str | None = None,
    overrides: Iterable[tuple[str, str]] = (),
    matcher: MatcherName = DEFAULT_MATCHER,
) -> Pack:
    reading = read_pack_files(reference, game)
    source = replace(reading.source, overrides=tuple(overrides))
    return replace(
        _compile(source, reading.specs, reading.problems, games, game, matcher), paths=reading.paths
    )


def build_pack(source: PackSource, games: Games, matcher: MatcherName = DEFAULT_MATCHER) -> Pack:
    """Compile a pack from texts that a log or another process holds. It reads no file."""
    problems: list[Problem] = []
    specs = [read_spec(file.name, file.text, problems) for file in source.files]
    return _compile(source, specs, problems, games, None, matcher)


def _compile(
    source: PackSource,
    specs: Sequence[PackSpec],
    problems: list[Problem],
    games: Games,
    asked: str | None,
    matcher: MatcherName,
) -> Pack:
    spec = merge(specs, problems)
    game = _game_of(spec, games, asked, Place(source.files[-1].name, 1), problems)
    shared = Shared(game.functions, problems=problems)
    params = param_values(spec.params, source.overrides)
    _check_names(spec, shared)
    memories, constants, events, decisions = {}, {}, {}, {}
    problems_so_far = len(problems)
    for name, memory in spec.memory.items():
        with shared.collecting():
            memories[str(name)] = define_memory(name, memory)
    for name in spec.params:
        with shared.collecting():
            constants[str(name)] = _constant(name, params[name], shared.linker)
    if len(problems) > problems_so_far:
        raise _failure(problems)

    def compiler(facts: type) -> StageCompiler:
        return StageCompiler(spec, shared, memories, constants, matcher, facts)

    try:
        for name, rules in spec.observe.items():
            with shared.collecting():
                events[str(name)] = compiler(known_kind(name, game.events, "event", game).facts).event(rules)
        for name, decision in spec.decide.items():
            with shared.collecting():
                kind = known_kind(name, game.decisions, "decision", game)
                decisions[str(name)] = compiler(kind.facts).decision(name, decision, kind)
    except RecursionError:
        problems.append(Problem(name.span.place, "the lets or rulesets used here are nested too deep"))
    problems += _misspelt_overrides(specs, shared.used)
    if problems:
        raise _failure(problems)
    phrases = "\n".join(grammar.text for grammar in source.grammars)
    return Pack(
        source,
        game,
        spec,
        params,
        phrases,
        memories,
        events,
        decisions,
        shared.linker,
        frozenset(shared.used),
    )


def _failure(problems: Iterable[Problem]) -> PackError:
    """A let that several rules use is reported once."""
    distinct = {(each.place, each.message): each for each in problems}
    return PackError(
        *sorted(distinct.values(), key=lambda each: (each.place.file, each.place.line, each.place.column))
    )


def _game_of(spec: PackSpec, games: Games, asked: str | None, start: Place, problems: list[Problem]) -> Game:
    if not spec.game:
        raise PackError(
            *problems, Problem(start, "this pack does not say which game it plays", "add a `game:` line")
        )
    try:
        game = games(spec.game)
    except UserError as error:
        raise PackError(*problems, Problem(spec.game.span.place, str(error))) from None
    if asked and game.name != asked:
        raise PackError(*problems, Problem(spec.game.span.place, f"this pack plays {game.name}, not {asked}"))
    return game


def _constant(name: Text, value: Any, linker: Linker) -> Expr:
    if (type_ := type_of_value(value)) is None:
        raise PackError(
            Problem(
                name.span.place, f"the list `{name}` mixes kinds of value", "quote the ones that are text"
            )
        )
    return linker.constant(value, type_)


def _check_names(spec: PackSpec, shared: Shared) -> None:
    lets = {name: let.name for name, let in lets_of(spec.let).items()}
    seen: dict[str, Text] = {}
    for name, written in [
        *((name, name) for name in (*spec.params, *spec.memory, *spec.tables)),
        *lets.items(),
    ]:
        if (first := seen.setdefault(name, written)) is not written:
            shared.problems.append(
                Problem(written.span.place, f"`{name}` is already defined at {first.span.place}")
            )


def _misspelt_overrides(specs: Sequence[PackSpec], used: set[str]) -> list[Problem]:
    """A new param or let that nothing uses, and that nearly has an inherited name, was meant to override it."""
    problems = []
    inherited: set[str] = set()
    for spec in specs:
        own = {name.partition("(")[0]: name for name in (*spec.params, *spec.let)}
        for name in sorted(own.keys() - inherited - used)[:20]:
            if (help := suggest(name, inherited)).startswith("did"):
                problems.append(
                    Problem(own[name].span.place, f"`{name}` overrides nothing, and nothing uses it", help)
                )
        inherited |= own.keys()
    return problems
