"""Why a rule did not fire, and why a candidate was not chosen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ruleplay.core.audit.explanation import by_status, explain_candidate
from ruleplay.core.audit.inspection import Inspector, parts_of
from ruleplay.core.audit.log.stored_explanation import MOST_BELIEFS
from ruleplay.core.contract.game import Event
from ruleplay.core.errors import UserError, describe, suggest
from ruleplay.core.language.code import Expr
from ruleplay.core.language.conditions import Conditions
from ruleplay.core.language.expressions import Loop
from ruleplay.core.language.runtime import Values, show
from ruleplay.core.language.types import NUMBER
from ruleplay.core.pack import Pack
from ruleplay.core.rules.beliefs.opinions import explain_opinions
from ruleplay.core.rules.plans import DecisionPlan
from ruleplay.core.rules.rulebook import EPSILON, Candidate, Rule, RuleKind, Ruling
from ruleplay.core.seat.decision import Decision
from ruleplay.core.shortening import named
from ruleplay.explain.words import believed, citing, comparison, facts_seen, signed, standing, wrapped

Observations = Sequence[tuple[Event, Values, list[Rule]]]
_MOST_CASES = 3
_FACTS = 4


def why_not_rule(
    rule_id: str, decision: Decision, pack: Pack, observed: Observations, choice: str | None = None
) -> list[str]:
    """`observed` holds the episode's events up to the decision. `choice` narrows it to one candidate."""
    if lines := _within_decision(rule_id, decision, Inspector.of(decision, pack), choice):
        return lines
    for kind, event in pack.events.items():
        if rule := _find(event.rulebook.rules, rule_id):
            return list(_on_events(rule, kind, pack, observed))
    kinds = [name for name, other in pack.decisions.items() if rule_id in _rule_ids(other)]
    if decision.kind in kinds:
        return [f"{rule_id} was not tried: {decision.error}"]
    if kinds:
        return [f"{rule_id} is a rule of {' and '.join(kinds)}, and this decision is a {decision.kind}."]
    known = [name for other in pack.decisions.values() for name in _rule_ids(other)]
    known += [rule.id for event in pack.events.values() for rule in event.rulebook.rules]
    raise UserError(f"{pack.name} has no rule `{rule_id}`; {suggest(rule_id, known)}")


def _within_decision(rule_id: str, decision: Decision, inspector: Inspector, choice: str | None) -> list[str]:
    """Empty if the decision has no rule, table rule or text with this id."""
    plan, ruling = decision.plan, decision.ruling
    if not (plan and ruling):
        return []

    def among(rule: Rule, rows: Ruling) -> list[str]:
        ordered = list(chain(*by_status(rows, decision.winner if rows is ruling else None).values()))
        return list(_on_candidates(rule, [_candidate(choice, ordered)] if choice else ordered, inspector))

    if rule := _find(plan.rulebook.rules, rule_id):
        return among(rule, ruling)
    for name, table in plan.tables.items():
        if rule := _find(table.rulebook.rules, rule_id):
            if name in decision.tables:
                inspector.scope = name
                return among(rule, decision.tables[name])
            return [f"{rule.id} ({rule.place}) is in the table {name}, which was not needed here."]
    for text in plan.texts:
        if text.id == rule_id:
            count = sum(each.template == rule_id for each in ruling.candidates)
            heading = f"{text.id} ({text.place}) wrote {count} of the candidates."
            return [heading, *_blocked(text.conditions, inspector)]
    return []


def _rule_ids(plan: DecisionPlan) -> list[str]:
    rulebooks = [plan.rulebook, *(table.rulebook for table in plan.tables.values())]
    return [
        *(rule.id for rulebook in rulebooks for rule in rulebook.rules),
        *(text.id for text in plan.texts),
    ]


def why_not_choice(choice: str, decision: Decision, pack: Pack) -> list[str]:
    if not decision.ruling:
        return [f"No candidate was weighed: {decision.error}"]
    inspector = Inspector.of(decision, pack)
    groups = by_status(decision.ruling, decision.winner)
    candidate = _candidate(choice, list(chain(*groups.values())))
    status = next(status for status, group in groups.items() if candidate in group)
    other, name = explain_candidate(candidate, status, inspector), named(str(candidate), 200)
    if candidate.veto and other.veto:
        saw = _seen_by(candidate.veto, candidate, inspector)
        return [*wrapped(f"{name} was vetoed by {citing(other.veto)}"), *saw]
    if not decision.winner:
        return [f"{name} was allowed, but the fallback was played: {decision.error}"]
    if status == "chosen":
        return wrapped(f"{name} was chosen.")
    chosen = explain_candidate(decision.winner, "chosen", inspector)
    if status == "not required":
        held = decision.ruling.allowed[0].fired
        rule = next(rule for rule in held if rule.effect is RuleKind.REQUIRE and rule not in candidate.fired)
        lines = wrapped(f"{name} is not what {rule.id} ({rule.place}) requires.")
        return [*lines, *_blocked(rule.conditions, inspector, candidate.values)]
    opinions = explain_opinions(decision.opinions[:MOST_BELIEFS], inspector.request)
    cause = ", but the advisor swapped it" if decision.source == "advisor" else ""
    if abs(chosen.score - other.score) <= EPSILON:
        lines = wrapped(f"{name} tied with {named(chosen.name)}{cause or ', which came first'}.")
    else:
        lines = wrapped(f"{name} was allowed, and {standing(chosen, other)} {named(chosen.name)}{cause}.")
    return [*lines, *comparison(chosen, other, "this one"), *believed(opinions)]


def _find(rules: Iterable[Rule], rule_id: str) -> Rule | None:
    return next((rule for rule in rules if rule.id == rule_id), None)


def _candidate(wanted: str, candidates: Sequence[Candidate]) -> Candidate:
    """The one with this name, or else the best that holds these words or came from this template."""
    names = {each: " ".join(show(each.value).casefold().split()) for each in candidates}
    words = " ".join(wanted.casefold().split())
    found = [each for each in candidates if names[each] == words]
    found = found or [
        each
        for each in candidates
        if words == each.template or re.search(rf"(?<!\w){re.escape(words)}(?!\w)", names[each])
    ]
    if not found:
        help = suggest(wanted, [named(show(each.value), 60) for each in candidates[:8]])
        raise UserError(f"`{wanted}` was not a candidate; {help or 'there was none'}")
    return found[0]


def _seen(parts: Sequence[Expr], inspector: Inspector, candidate: Values) -> Iterator[str]:
    saw, grids = inspector.seen(parts, candidate)
    yield from facts_seen(saw, grids, inspector.fixed_words.meanings(saw, inspector.scope), _FACTS)


def _seen_by(rule: Rule, candidate: Candidate, inspector: Inspector) -> Iterator[str]:
    return _seen(parts_of(rule), *inspector.behind(rule, candidate))


class Miss(NamedTuple):
    """The first of a rule's conditions that fails."""

    passed: int
    """How many held before it."""
    words: str
    parts: Sequence[Expr]


def first_miss(conditions: Conditions, inspector: Inspector, candidate: Values) -> Miss | None:
    outside = [test for test in conditions.tests if not test.expr.loops]
    for passed, test in enumerate(outside):
        if (value := inspector.value(test.expr.code, candidate)) is not True:
            verdict = f"fails ({describe(value)})" if isinstance(value, Exception) else "is false"
            return Miss(passed, f"`{test.label}` {verdict}", [test.expr])
    clauses = conditions.loop.clauses
    for count, (variable, expr) in enumerate(clauses, 1):
        items = inspector.value(Loop(clauses[:count]).around(Expr("0", NUMBER), NUMBER).code, candidate)
        if not items or isinstance(items, Exception):
            labels = (f"`{test.label}`" for test in conditions.tests if test.expr is expr)
            label = next(labels, "the `if` of its `each`")
            text = f"there is no `{variable}` to try it on" if variable else f"no item passes {label}"
            return Miss(len(outside) + count, text, [each for _, each in clauses[:count]])
    return None


def _miss(
    conditions: Conditions, inspector: Inspector, candidate: Values, lead: str = ""
) -> dict[int, Iterator[str]]:
    """Lines about the first condition that fails, under how many held before it. Empty if they all hold."""
    if not (miss := first_miss(conditions, inspector, candidate)):
        return {}
    return {miss.passed: chain(wrapped(lead + miss.words, "  "), _seen(miss.parts, inspector, candidate))}


def _blocked(conditions: Conditions, inspector: Inspector, candidate: Values | None = None) -> Iterable[str]:
    return chain(*_miss(conditions, inspector, candidate or {}).values())


def _on_candidates(rule: Rule, candidates: Sequence[Candidate], inspector: Inspector) -> Iterator[str]:
    fired = [each for each in candidates if rule in each.fired]
    yield f"{rule.id} ({rule.place}) " + (
        f"fired on {len(fired)} of {len(candidates)}." if fired else "did not fire."
    )
    for candidate in fired[: _MOST_CASES - 1]:
        effect = signed(candidate.fired[rule]) if rule.effect is RuleKind.SCORE else rule.effect.value
        yield from wrapped(
            f"On {named(show(candidate.value))}: {effect}. {inspector.reason(rule, candidate)}", "  "
        )
        yield from _seen_by(rule, candidate, inspector)
    # One case for each condition that fails, with the nearest miss first.
    misses: dict[int, Iterator[str]] = {}
    for candidate in candidates:
        if rule not in candidate.fired:
            lead = f"Not on {named(show(candidate.value))}: "
            misses = _miss(rule.conditions, inspector, candidate.values, lead) | misses
    for passed in sorted(misses, reverse=True)[: max(1, _MOST_CASES - len(fired))]:
        yield from misses[passed]


def _on_events(rule: Rule, kind: str, pack: Pack, observed: Observations) -> Iterator[str]:
    events = [(event, values, fired) for event, values, fired in observed if event.kind == kind]
    count = sum(rule in fired for _, _, fired in events)
    yield f"{rule.id} ({rule.place}) fired on {count} of the {len(events)} `{kind}` events so far."
    misses: dict[int, Iterator[str]] = {}
    for event, values, fired in events:
        if rule not in fired:
            inspector = Inspector(pack.linker, event.facts, values, fixed_words=pack.fixed_words)
            misses |= _miss(rule.conditions, inspector, {}, "Its nearest miss: ")
    if misses:
        yield from misses[max(misses)]
