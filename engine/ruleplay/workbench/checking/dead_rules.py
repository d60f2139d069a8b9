"""Finds rules that change no move: those that never fire, always lose to a veto, or fire on all alike."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from ruleplay.core.errors import Place, Problem
from ruleplay.core.language.code import Level, Linker
from ruleplay.core.language.conditions import Test
from ruleplay.core.language.scopes import lets_of
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack
from ruleplay.core.rules.plans import ScoreTable
from ruleplay.core.rules.rulebook import VETOES, Rule, RuleKind
from ruleplay.workbench.checking.logic import ANYTHING, MAX_CLAIMS, Cases, Reasoner, both

MAX_PAIRS = 2000
_Verdicts = list[tuple[Rule, Problem | None]]


def dead_rules(pack: Pack) -> list[Problem]:
    verdicts: _Verdicts = []
    fixed = _fixed_params(pack)
    for rules, own_lets in _rule_lists(pack):
        lets = lets_of({**pack.spec.let, **own_lets})
        constants = {name: value for name, value in fixed.items() if name not in lets}
        switches = pack.params.keys() - fixed.keys()
        verdicts += _judged(rules, Reasoner(lets, constants), pack.linker, switches)
    return _wherever_used(verdicts)


def even_handed_rules(pack: Pack, dead: set[str]) -> list[Problem]:
    """Those that never look at the candidate."""
    verdicts: _Verdicts = []
    for stage in pack.decisions.values():
        for rule in stage.rulebook.rules:
            parts = [rule.result, *(test.expr for test in rule.conditions.tests)]
            parts += [expr for _, expr in rule.conditions.loop.clauses]
            is_shown = rule.effect is RuleKind.SCORE and "score" in stage.outcome_used
            is_sound = is_shown or rule.id in dead or any(part.level is Level.CANDIDATE for part in parts)
            name = stage.kind.candidate
            outcome = "forbids every move" if rule.effect in VETOES else "favours no move over another"
            message = f"`{rule.id}` never looks at `{name}`, so it {outcome}"
            problem = Problem(rule.place, message, f"say in its `when` which `{name}` it is about", "warning")
            verdicts.append((rule, None if is_sound else problem))
    return _wherever_used(verdicts)


def _wherever_used(verdicts: _Verdicts) -> list[Problem]:
    """A shared rule counts only if it has a problem in every list that it stands in."""
    by_place: dict[Place, list[Problem | None]] = {}
    for rule, problem in verdicts:
        by_place.setdefault(rule.place, []).append(problem)
    return [found[0] for found in by_place.values() if found[0] and all(found)]


def _fixed_params(pack: Pack) -> dict[str, Any]:
    """A boolean or a tunable number is there to be changed, so a rule may well wait for that."""
    return {
        name: value
        for name, value in pack.params.items()
        if not (isinstance(value, bool | dict) or pack.spec.params[name].range)  # type: ignore[index]
        and not (isinstance(value, tuple) and len(value) > MAX_CLAIMS)
    }


def _rule_lists(pack: Pack) -> Iterator[tuple[Sequence[Rule], Mapping[Text, Form]]]:
    spec = pack.spec
    tables: dict[str, ScoreTable] = {}
    for name, decision in spec.decide.items():
        yield pack.decisions[name].rulebook.rules, decision.let
        tables |= dict(pack.decisions[name].tables)
    for event in pack.events.values():
        yield event.rulebook.rules, {}
        tables |= dict(event.tables)
    for name, table in spec.tables.items():
        if name in tables:
            yield tables[name].rulebook.rules, table.let


def _judged(
    rules: Sequence[Rule], reasoner: Reasoner, linker: Linker, switches: set[str]
) -> Iterator[tuple[Rule, Problem | None]]:
    problems: dict[Rule, Problem] = {}
    cases: dict[Rule, Cases] = {}
    for rule in rules:
        cases[rule] = ANYTHING
        for test in _tests(rule, reasoner):
            own = [] if _is_false(test, linker, switches) else reasoner.cases(test.node)
            cases[rule] = own and both(cases[rule], own)
            if not cases[rule]:
                problems[rule] = _never_fires(rule, test, alone=not own)
                break
    live = [rule for rule in rules if rule not in problems]
    required = [rule for rule in live if rule.effect is RuleKind.REQUIRE]
    vetoes = [rule for rule in live if rule.effect in VETOES and not rule.conditions.loop.clauses]
    escapes: dict[Rule, Cases] = {}
    for rule, veto in islice(product(required, vetoes), MAX_PAIRS):
        if veto not in escapes:
            escapes[veto] = [
                case for test in veto.conditions.tests for case in reasoner.cases(test.node, False)
            ]
        if not both(cases[rule], escapes[veto]):
            message = (
                f"`{rule.id}` can never hold, as `{veto.id}` ({veto.place}) forbids all that it requires"
            )
            help = f"`{veto.effect.value}` beats `require`: narrow the veto's `when`"
            problems.setdefault(rule, Problem(rule.place, message, help, "warning"))
    return ((rule, problems.get(rule)) for rule in rules)


def _tests(rule: Rule, reasoner: Reasoner) -> Iterator[Test]:
    """Leaves out those where a loop's name hides a let or a param, which the reasoner would take it for."""
    for test in rule.conditions.tests:
        if not any(name in reasoner.lets or name in reasoner.constants for name in test.expr.loops):
            yield test


def _is_false(test: Test, linker: Linker, switches: set[str]) -> bool:
    """Whether it can be worked out at load, from no switch. A let could hide one."""
    expr = test.expr
    if expr.level is not Level.PACK or expr.loops:
        return False
    if any(read.inner or re.split(r"\W", read.label)[0] in switches for read in expr.reads):
        return False
    return linker.fold(replace(expr), test.snippet.place(test.node)).value is False


def _never_fires(rule: Rule, test: Test, alone: bool) -> Problem:
    cause = "is never true" if alone else "contradicts the conditions before it"
    help = "correct it, or remove the rule" if alone else "did you mean `or`? If not, correct one of them"
    message = f"`{rule.id}` can never fire: `{test.label}` {cause}"
    return Problem(test.snippet.place(test.node), message, help, "warning")
