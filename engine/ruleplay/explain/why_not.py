"""Why a rule did not fire, and why a candidate was not chosen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ruleplay.core.audit.explanation import account_of, by_status, evidence_of
from ruleplay.core.audit.inspection import Evidence, Obstacle
from ruleplay.core.audit.log.decision_record import MOST_BELIEFS
from ruleplay.core.contract.game import Event
from ruleplay.core.errors import UserError, suggest
from ruleplay.core.language.conditions import Conditions
from ruleplay.core.language.runtime import Values, show
from ruleplay.core.pack import Pack
from ruleplay.core.rules.beliefs.opinions import hunches_of
from ruleplay.core.rules.plans import DecisionPlan
from ruleplay.core.rules.rulebook import EPSILON, Candidate, Rule, RuleKind, Ruling
from ruleplay.core.seat.decision import Decision
from ruleplay.explain.values import facts_seen, wrapped
from ruleplay.explain.words import believed, citing, comparison, named, signed, standing

Observations = Sequence[tuple[Event, Values, list[Rule]]]
_MOST_CASES = 3
_FACTS = 4


def why_not_rule(
    rule_id: str, decision: Decision, pack: Pack, observed: Observations, choice: str | None = None
) -> list[str]:
    """`observed` holds the episode's events up to the decision. `choice` narrows it to one candidate."""
    if lines := _within_decision(rule_id, decision, evidence_of(decision, pack), choice):
        return lines
    for kind, event in pack.events.items():
        if rule := _find(event.rulebook.rules, rule_id):
            return list(_on_events(rule, kind, pack, observed))
    homes = [name for name, other in pack.decisions.items() if rule_id in rule_ids(other)]
    if decision.kind in homes:
        return [f"{rule_id} was not tried: {decision.error}"]
    if homes:
        return [f"{rule_id} is a rule of {' and '.join(homes)}, and this decision is a {decision.kind}."]
    known = [name for other in pack.decisions.values() for name in rule_ids(other)]
    known += [rule.id for event in pack.events.values() for rule in event.rulebook.rules]
    raise UserError(f"{pack.name} has no rule `{rule_id}`; {suggest(rule_id, known)}")


def _within_decision(rule_id: str, decision: Decision, evidence: Evidence, choice: str | None) -> list[str]:
    """Empty if the decision has no rule, table rule or text with this id."""
    plan, ruling = decision.plan, decision.ruling
    if not (plan and ruling):
        return []

    def among(rule: Rule, rows: Ruling) -> list[str]:
        ordered = list(chain(*by_status(rows, decision.winner if rows is ruling else None).values()))
        return list(_on_candidates(rule, [_candidate(choice, ordered)] if choice else ordered, evidence))

    if rule := _find(plan.rulebook.rules, rule_id):
        return among(rule, ruling)
    for name, table in plan.tables.items():
        if rule := _find(table.rulebook.rules, rule_id):
            if name in decision.tables:
                evidence.scope = name
                return among(rule, decision.tables[name])
            return [f"{rule.id} ({rule.place}) is in the table {name}, which was not needed here."]
    for text in plan.texts:
        if text.id == rule_id:
            count = sum(each.template == rule_id for each in ruling.candidates)
            heading = f"{text.id} ({text.place}) wrote {count} of the candidates."
            return [heading, *_blocked(text.conditions, evidence)]
    return []


def rule_ids(plan: DecisionPlan) -> list[str]:
    rulebooks = [plan.rulebook, *(table.rulebook for table in plan.tables.values())]
    return [
        *(rule.id for rulebook in rulebooks for rule in rulebook.rules),
        *(text.id for text in plan.texts),
    ]


def why_not_choice(choice: str, decision: Decision, pack: Pack) -> list[str]:
    if not decision.ruling:
        return [f"No candidate was weighed: {decision.error}"]
    evidence = evidence_of(decision, pack)
    groups = by_status(decision.ruling, decision.winner)
    candidate = _candidate(choice, list(chain(*groups.values())))
    status = next(status for status, group in groups.items() if candidate in group)
    account, name = account_of(candidate, status, evidence), named(str(candidate), 200)
    if candidate.veto and account.veto:
        saw = evidence.seen_by(candidate.veto, candidate)
        return [*wrapped(f"{name} was vetoed by {citing(account.veto)}"), *facts_seen(saw, _FACTS)]
    if not decision.winner:
        return [f"{name} was allowed, but the fallback was played: {decision.error}"]
    if status == "chosen":
        return wrapped(f"{name} was chosen.")
    chosen = account_of(decision.winner, "chosen", evidence)
    if status == "not required":
        held = decision.ruling.allowed[0].fired
        rule = next(rule for rule in held if rule.effect is RuleKind.REQUIRE and rule not in candidate.fired)
        lines = wrapped(f"{name} is not what {rule.id} ({rule.place}) requires.")
        return [*lines, *_blocked(rule.conditions, evidence, candidate.values)]
    hunches = hunches_of(decision.opinions[:MOST_BELIEFS], evidence.request)
    cause = ", but the advisor swapped it" if decision.source == "advisor" else ""
    if abs(chosen.score - account.score) <= EPSILON:
        lines = wrapped(f"{name} tied with {named(chosen.name)}{cause or ', which came first'}.")
    else:
        lines = wrapped(f"{name} was allowed, and {standing(chosen, account)} {named(chosen.name)}{cause}.")
    return [*lines, *comparison(chosen, account, "this one"), *believed(hunches)]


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


def _blocked(conditions: Conditions, evidence: Evidence, candidate: Values | None = None) -> list[str]:
    obstacle = evidence.obstacle(conditions, candidate or {})
    return _obstacle_lines("", obstacle) if obstacle else []


def _obstacle_lines(lead: str, obstacle: Obstacle) -> list[str]:
    return [*wrapped(lead + obstacle.text, "  "), *facts_seen(obstacle.sight, _FACTS)]


def _on_candidates(rule: Rule, candidates: Sequence[Candidate], evidence: Evidence) -> Iterator[str]:
    fired = [each for each in candidates if rule in each.fired]
    yield f"{rule.id} ({rule.place}) " + (
        f"fired on {len(fired)} of {len(candidates)}." if fired else "did not fire."
    )
    for candidate in fired[: _MOST_CASES - 1]:
        effect = signed(candidate.fired[rule]) if rule.effect is RuleKind.SCORE else rule.effect.value
        yield from wrapped(
            f"On {named(show(candidate.value))}: {effect}. {evidence.reason(rule, candidate)}", "  "
        )
        yield from facts_seen(evidence.seen_by(rule, candidate), _FACTS)
    # One case for each condition that fails, with the nearest miss first.
    misses: dict[int, tuple[Candidate, Obstacle]] = {}
    for candidate in candidates:
        if rule not in candidate.fired and (obstacle := evidence.obstacle(rule.conditions, candidate.values)):
            misses.setdefault(obstacle.passed, (candidate, obstacle))
    for passed in sorted(misses, reverse=True)[: max(1, _MOST_CASES - len(fired))]:
        candidate, obstacle = misses[passed]
        yield from _obstacle_lines(f"Not on {named(show(candidate.value))}: ", obstacle)


def _on_events(rule: Rule, kind: str, pack: Pack, observed: Observations) -> Iterator[str]:
    events = [(event, values, fired) for event, values, fired in observed if event.kind == kind]
    count = sum(rule in fired for _, _, fired in events)
    yield f"{rule.id} ({rule.place}) fired on {count} of the {len(events)} `{kind}` events so far."
    misses = [
        Evidence(pack.linker, event.facts, values, wording=pack.fixed_words)
        for event, values, fired in events
        if rule not in fired
    ]
    obstacles = [obstacle for miss in reversed(misses) if (obstacle := miss.obstacle(rule.conditions, {}))]
    if obstacles:
        yield from _obstacle_lines("Its nearest miss: ", max(obstacles, key=lambda obstacle: obstacle.passed))
