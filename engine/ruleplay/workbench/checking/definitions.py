"""Finds what a pack defines and never uses, or needs and lacks."""

from collections.abc import Iterator

from ruleplay.core.errors import Place, Problem
from ruleplay.core.language.types import fields_of
from ruleplay.core.pack import Pack
from ruleplay.core.pack.compiling.unused_names import every_let


def definition_problems(pack: Pack) -> list[Problem]:
    return [*_unused(pack), *_memories(pack), *_params(pack), *_hidden(pack), *_lacking(pack)]


def _unused(pack: Pack) -> Iterator[Problem]:
    spec = pack.spec
    for kind, names in (("param", spec.params), ("table", spec.tables), ("belief", spec.beliefs)):
        for name in names:
            if name not in pack.used:
                yield name.problem(
                    f"nothing uses the {kind} `{name}`", "use it in a rule, or remove it", "warning"
                )
    for plain, let in every_let(spec):
        if plain not in pack.used:
            yield let.name.problem(
                f"nothing uses the let `{plain}`", "use it in a rule, or remove it", "warning"
            )
    for name in spec.rulesets:
        if name not in pack.used:
            message = f"nothing uses the ruleset `{name}`, so its rules can never fire"
            yield name.problem(message, f"add `- use: {name}` to the rules of a decision", "warning")


def _memories(pack: Pack) -> Iterator[Problem]:
    spec = pack.spec
    written = {name for rules in spec.observe.values() for rule in rules for name in rule.remember}
    written |= {name for decision in spec.decide.values() for name in decision.remember}
    for name in spec.memory:
        if name not in written:
            help = "add a `remember` for it, in an `observe` rule or a decision"
            yield name.problem(f"nothing writes the memory `{name}`, so it is always empty", help, "warning")
        elif name not in pack.used:
            yield name.problem(
                f"nothing reads the memory `{name}`", "use it in a rule, or remove it", "warning"
            )


def _params(pack: Pack) -> Iterator[Problem]:
    for name, param in pack.spec.params.items():
        for key, part in param.parts.items() or [(name, param)]:
            if part.range and not part.range[0] <= part.value <= part.range[1]:
                message = (
                    f"`{key}` is {part.value:g}, outside its range of {part.range[0]:g} to {part.range[1]:g}"
                )
                yield key.problem(
                    message, "if you mean it, write `{value: ..., range: [low, high]}`", "warning"
                )


def _hidden(pack: Pack) -> Iterator[Problem]:
    spec, game = pack.spec, pack.game
    classes = [game.decisions[name].facts for name in pack.decisions]
    classes += [game.events[name].facts for name in pack.events]
    facts = {name for each in classes for name in fields_of(each)}
    facts |= {game.decisions[name].candidate for name in pack.decisions}
    for name in (*spec.params, *spec.memory, *spec.beliefs, *spec.let, *spec.tables):
        if name in facts:
            yield name.problem(
                f"`{name}` is also the name of one of the game's facts", "rename it", "warning"
            )


def _lacking(pack: Pack) -> Iterator[Problem]:
    start = Place(pack.source.files[-1].name, 1)
    for name in pack.game.decisions:
        if name not in pack.decisions:
            message = f"this pack has no `{name}` decision, so the game's fallback is played there"
            help = f"add `{name}` under `decide`, or extend a pack that has it"
            yield Problem(start, message, help, "warning")
