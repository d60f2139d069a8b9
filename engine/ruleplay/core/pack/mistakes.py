"""Finds the mistakes that only show in a whole pack, and points each problem at the line to fix."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ruleplay.core.command_line import command_line
from ruleplay.core.contract.game import Game
from ruleplay.core.errors import (
    MAX_PROBLEMS,
    PackError,
    Place,
    Problem,
    in_file_order,
    suggest,
)
from ruleplay.core.language.scopes import Shared
from ruleplay.core.language.types import fields_of
from ruleplay.core.loading.schema import PackSpec
from ruleplay.core.loading.yaml_reader import Text


def check_names(spec: PackSpec, own_file: str, shared: Shared) -> None:
    seen: dict[str, Text] = {}
    for written in (*spec.params, *spec.memory, *spec.beliefs, *spec.tables, *spec.let):
        name = written.partition("(")[0]
        if (other := seen.setdefault(name, written)) is not written:
            first, second = (written, other) if other.span.file == own_file else (other, written)
            message = f"`{name}` is already defined at {first.span.place}"
            shared.problems.append(second.problem(message, "rename it, or define it in the same way"))


def misspelt_overrides(specs: Sequence[PackSpec], used: frozenset[str]) -> list[Problem]:
    """An unused param or let that nearly has an inherited name was meant to override it."""
    problems = []
    inherited: set[str] = set()
    for spec in specs:
        own = {name.partition("(")[0]: name for name in (*spec.params, *spec.let)}
        for name in sorted(own.keys() - inherited - used)[:20]:
            if (help := suggest(name, sorted(inherited))).startswith("did"):
                problems.append(own[name].problem(f"`{name}` overrides nothing, and nothing uses it", help))
        inherited |= own.keys()
    return problems


def pack_error(problems: Iterable[Problem], whole: PackSpec, own: PackSpec, game: Game) -> PackError:
    """In the order of the files. A let that several rules use is reported once."""
    names = {str(name): name for name in (*own.params, *own.let)}
    facts = {name for kind in game.decisions.values() for name in fields_of(kind.facts)}
    distinct: dict[tuple[Place, str], Problem] = {}
    for problem in (_naming_game(_with_never_hint(each, whole, game), game) for each in problems):
        place = problem.place
        owner = re.match(r"`(\w+)` has no `", problem.message)
        name = names.get(owner[1] if owner else place.text[place.column : place.column + place.width])
        if name and name.span.file != place.file and name in facts:
            message = f"`{name}` hides the game's fact of that name, which {place} needs"
            distinct.setdefault((name.span.place, ""), name.problem(message, "rename yours"))
        elif name and name.span.file != place.file:
            # An inherited rule trips over a value of the user's, which is where the fix goes.
            place = name.span.place
            distinct[place, problem.message] = replace(
                problem, place=place, message=f"{problem.message}, where {problem.place} uses it"
            )
        else:
            distinct[place, problem.message] = problem
    return PackError(*in_file_order(distinct.values())[:MAX_PROBLEMS])


def _naming_game(problem: Problem, game: Game) -> Problem:
    """An expression is compiled without knowing its game."""
    return replace(
        problem, help=problem.help.replace("ruleplay facts GAME", command_line("facts", game.name))
    )


def _with_never_hint(problem: Problem, spec: PackSpec, game: Game) -> Problem:
    """A `never` that names no decision is mostly meant for one, and lacks its names in the others."""
    for never in spec.never:
        lines = {(text.span.place.file, text.span.place.line) for text in (*never.each, *never.when)}
        is_ours = not never.decision and (problem.place.file, problem.place.line) in lines
        if is_ours and problem.message.endswith("` here"):
            name = problem.message.split("`")[1]
            having = [
                key
                for key, kind in game.decisions.items()
                if name == kind.candidate or name in fields_of(kind.facts)
            ]
            help = f"`{never.id}` binds every decision"
            if having:
                return replace(
                    problem, help=f"{help}; for those with `{name}`, add `decision: [{', '.join(having)}]`"
                )
            return replace(problem, help=f"{problem.help} ({help}, as it has no `decision`)")
    return problem
