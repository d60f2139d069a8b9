"""A loaded pack: its files merged, checked against the game, and compiled."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ruleplay.core.contract.game import Game, Player
from ruleplay.core.contract.ratings import NO_RATINGS, Ratings
from ruleplay.core.contract.restatements import RESTATE
from ruleplay.core.errors import (
    GivingUp,
    PackError,
    Place,
    Problem,
    UserError,
)
from ruleplay.core.language.code import Expr, Linker
from ruleplay.core.language.scopes import Shared
from ruleplay.core.language.syntax import bounded_parsing
from ruleplay.core.language.types import type_of_value
from ruleplay.core.loading.files import Gate, PackSource, check_limits, own_examples, read_pack_files
from ruleplay.core.loading.merging import merge, param_values
from ruleplay.core.loading.phrases import own_phrases
from ruleplay.core.loading.schema import PackSpec
from ruleplay.core.loading.validation import read_spec
from ruleplay.core.loading.yaml_reader import Text, ValueCount
from ruleplay.core.pack.compiling.belief_kinds import define_belief
from ruleplay.core.pack.compiling.memory import define_memory
from ruleplay.core.pack.compiling.never import mark_nevers, with_nevers
from ruleplay.core.pack.compiling.plans import PlanCompiler, known_kind
from ruleplay.core.pack.compiling.unused_names import vet_unused
from ruleplay.core.pack.fixed_words import FixedWords, fixed_words_of
from ruleplay.core.pack.mistakes import check_names, misspelt_overrides, pack_error
from ruleplay.core.pack.never_protection import forbidden_changes, protected_names, protected_rules
from ruleplay.core.pack.own_tables import own_tables
from ruleplay.core.pack.switches import check_switches, split_overrides, switch_off
from ruleplay.core.rules.beliefs.observations import Belief
from ruleplay.core.rules.matching import DEFAULT_MATCHER, MatcherName
from ruleplay.core.rules.memory import Memory
from ruleplay.core.rules.plans import DecisionPlan, EventPlan, RestatingPlan

Games = Callable[[str], Game]
"""Finds a game by name, or raises `UserError`."""
PlanName = tuple[str, str]
"""The section, `observe` or `decide`, and the name of an event or a decision."""


@dataclass(frozen=True, eq=False)
class Pack:
    source: PackSource
    game: Game
    spec: PackSpec
    params: Mapping[str, Any]
    memories: Mapping[str, Memory]
    beliefs: Mapping[str, Belief]
    events: Mapping[str, EventPlan]
    decisions: Mapping[str, DecisionPlan]
    linker: Linker
    used: frozenset[str]
    """The names and rulesets that some rule refers to."""
    used_by: Mapping[PlanName, frozenset[str]]
    """The same for each plan, however indirectly it does."""
    guarded: Mapping[str, DecisionPlan]
    """The decisions that a `never` binds, even those that the pack leaves out."""
    restating: RestatingPlan | None = None
    paths: Sequence[Path] = ()
    """The files that it was read from, if it was."""
    phrases: str = ""
    """The pack's own grammar."""
    ratings: Ratings = NO_RATINGS

    @property
    def name(self) -> str:
        return self.source.name

    @cached_property
    def fixed_words(self) -> FixedWords:
        return fixed_words_of(self.spec)

    @cached_property
    def protected(self) -> Mapping[str, str]:
        """For each id that may not be switched off, the `never` that it is, or that depends on it."""
        return protected_rules(self.spec, partial(_names_used, self.source, self.game))

    @cached_property
    def locked(self) -> tuple[set[str], set[str]]:
        """The names that an inherited `never` depends on, and the decisions whose lets it may read."""
        nevers = [each for each in self.spec.never if each.id.span.file != self.source.files[-1].name]
        names_used = partial(_names_used, replace(self.source, overrides=()), self.game)
        return protected_names(nevers, self.spec, names_used) if nevers else (set(), set())

    @property
    def unheeded(self) -> frozenset[str]:
        return frozenset(self.game.events.keys() - self.events.keys()) | (
            set() if self.restating else {RESTATE}
        )

    def new_player(self) -> Player:
        player = self.game.player(self.phrases)
        player.ratings = self.ratings
        return player


def read_pack(
    reference: str,
    games: Games,
    game: str | None = None,
    overrides: Iterable[tuple[str, str]] = (),
    matcher: MatcherName = DEFAULT_MATCHER,
    gate: Gate | None = None,
) -> Pack:
    files = read_pack_files(reference, game, gate)
    source = replace(files.source, overrides=tuple(overrides))
    pack = _compile(source, files.specs, files.problems, games, game, matcher)
    return replace(pack, paths=files.paths)


def build_pack(source: PackSource, games: Games, matcher: MatcherName = DEFAULT_MATCHER) -> Pack:
    """Compile a pack from texts that a log or another process holds. It reads no file."""
    check_limits(source)
    problems: list[Problem] = []
    count = ValueCount()
    specs = [read_spec(file.name, file.text, problems, count) for file in source.files]
    return _compile(source, specs, problems, games, None, matcher)


def with_spec(pack: Pack, spec: PackSpec, linker: Linker | None = None) -> Pack:
    """Compile a changed copy of a pack's merged spec."""
    shared = Shared(pack.game.functions, linker or Linker())
    variant = _assemble(pack.source, spec, pack.game, shared, DEFAULT_MATCHER)
    if not variant or shared.problems:
        raise PackError(*shared.problems)
    return replace(variant, phrases=pack.phrases, ratings=pack.ratings)


def _compile(
    source: PackSource,
    specs: Sequence[PackSpec],
    problems: list[Problem],
    games: Games,
    asked: str | None,
    matcher: MatcherName,
) -> Pack:
    spec = merge(specs, problems)
    spec.examples = own_examples(source, specs)
    game = _game_of(spec, games, asked, Place(source.files[-1].name, 1), problems)
    shared, phrases, ratings = Shared(game.functions, problems=problems), "", NO_RATINGS
    pack = _assemble(source, spec, game, shared, matcher)
    if pack:
        # A rule with a mistake is not read to its end, so then a name may be in use without being noted.
        # An inherited let may also have lost its only use to a later file's `off`.
        files = source.files if problems else source.files[:-1]
        words = Counter[str]()
        for file in files:
            words.update(re.findall(r"\w+", file.text))
        problems += misspelt_overrides(specs, pack.used | {word for word in words if words[word] > 1})
    if pack and not problems:
        settings, off = split_overrides(spec, source.overrides)
        fields = game.rated_cards.fields if game.rated_cards else {}
        problems += forbidden_changes(specs, spec, settings, partial(_names_used, source, game), fields)
        if off:
            check_switches(spec, off, pack.protected)
    try:
        phrases = own_phrases(source.grammars, game)
        ratings = own_tables(source, game)
    except PackError as error:
        problems += error.problems
    if not pack or problems:
        raise pack_error(problems, spec, specs[-1], game)
    return replace(pack, phrases=phrases, ratings=ratings)


def _names_used(source: PackSource, game: Game, spec: PackSpec) -> frozenset[str]:
    shared = Shared(game.functions)
    _assemble(source, spec, game, shared, "python", vets_unused=False)
    return frozenset(shared.used)


def _assemble(
    source: PackSource,
    spec: PackSpec,
    game: Game,
    shared: Shared,
    matcher: MatcherName,
    *,
    vets_unused: bool = True,
) -> Pack | None:
    """None if there were too many mistakes, or too deep ones, to go on. They are noted in `shared`."""
    settings, off = split_overrides(spec, source.overrides)
    params = param_values(spec.params, settings)
    check_names(spec, source.files[-1].name, shared)
    memories: dict[str, Memory] = {}
    beliefs: dict[str, Belief] = {}
    constants: dict[str, Expr] = {}
    events, decisions, guarded, restating = {}, {}, {}, None
    used_by: dict[PlanName, frozenset[str]] = {}

    @contextmanager
    def compiling(stage: str, name: str) -> Iterator[None]:
        before, shared.used = shared.used, set()
        try:
            with shared.collecting():
                yield
        finally:
            used_by[stage, str(name)] = frozenset(shared.used)
            shared.used |= before

    def compiler(facts: type) -> PlanCompiler:
        return PlanCompiler(spec, shared, memories, constants, matcher, facts, beliefs)

    try:
        for name, memory in spec.memory.items():
            with shared.collecting():
                memories[str(name)] = define_memory(name, memory, params)
            shared.used.update((memory.keep or "").split()[1:])
        for name in spec.params:
            with shared.collecting():
                constants[str(name)] = _constant(name, params[name], shared.linker)
        for name, belief in spec.beliefs.items():
            with shared.collecting():
                beliefs[str(name)] = define_belief(name, belief, params)
        if len(memories) + len(constants) + len(beliefs) < len(spec.memory) + len(spec.params) + len(
            spec.beliefs
        ):
            return None
        with bounded_parsing():
            for name, rules in spec.observe.items():
                with compiling("observe", name):
                    event = known_kind(name, game.events, "event", game)
                    events[str(name)] = compiler(event.facts).event(rules)
            for name, decision in with_nevers(spec, game).items():
                with compiling("decide", name):
                    kind = known_kind(name, game.decisions, "decision", game)
                    plan = compiler(kind.facts).decision(name, decision, kind)
                    if name in spec.decide:
                        decisions[str(name)] = plan
                    if mark_nevers(plan, spec):
                        guarded[str(name)] = plan
            with shared.collecting():
                restating = _restating(spec, game, compiler)
        if vets_unused:
            vet_unused(spec, shared)
    except RecursionError:
        message = "the lets or rulesets used here are nested too deep"
        shared.problems.append(name.problem(message, "use fewer that build on one another"))
        return None
    except GivingUp as stop:
        shared.problems += stop.args
        return None
    used = frozenset(shared.used)
    pack = Pack(
        source,
        game,
        spec,
        params,
        memories,
        beliefs,
        events,
        decisions,
        shared.linker,
        used,
        used_by,
        guarded,
        restating,
    )
    if off:
        switch_off(pack, off)
    return pack


def _restating(spec: PackSpec, game: Game, compiler: Callable[[type], PlanCompiler]) -> RestatingPlan | None:
    if not (spec.restate and spec.game):
        return None
    at = next(iter(spec.restate.when), spec.game)
    if not game.restating:
        raise at.error(f"{game.name} has no texts to restate", "remove `restate`")
    return compiler(game.restating.facts).restating(spec.restate, game.restating, at)


def _game_of(spec: PackSpec, games: Games, asked: str | None, start: Place, problems: list[Problem]) -> Game:
    if not spec.game:
        raise PackError(
            *problems, Problem(start, "this pack does not say which game it plays", "add a `game:` line")
        )
    try:
        game = games(spec.game)
    except UserError as error:
        raise PackError(*problems, spec.game.problem(str(error))) from None
    if asked and game.name != asked:
        raise PackError(
            *problems,
            spec.game.problem(f"this pack plays {game.name}, not {asked}", f"name {game.name} as the game"),
        )
    return game


def _constant(name: Text, value: Any, linker: Linker) -> Expr:
    if (type_ := type_of_value(value)) is None:
        raise name.error(f"the list `{name}` mixes kinds of value", "quote the ones that are text")
    return linker.constant(value, type_)
