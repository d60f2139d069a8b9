"""Enforces a pack's `never` rules: on every reading of a text, when one fails, and on the fallback."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from ruleplay.core.contract.game import Frame, Request
from ruleplay.core.errors import describe
from ruleplay.core.language.runtime import MAX_STEPS, STEPS, Compiled, Values
from ruleplay.core.rules.plans import MEANT, WRITTEN, DecisionPlan
from ruleplay.core.rules.rulebook import Candidate, Rule, Rulebook, RuleKind, Ruling, reason_of

FAILED = "#never failed"
"""In a request's values and in a candidate's: the error of each `never` that could not be worked out."""
_UNTOUCHED, _AS_WRITTEN = "#untouched", "#as written"


class AsWritten(NamedTuple):
    """A candidate and its request as the grammar alone reads them, with no restatement or `means`."""

    facts: object
    request: Values
    candidate: Candidate


def make_never(rule: Rule) -> None:
    """One that fails has not shown the candidate to be safe, so it fires."""
    run, because = rule.run, rule.because

    def failing_safe(compiled: Compiled) -> Compiled:
        def fires(facts: object, request: Values, candidate: Values) -> object:
            try:
                return compiled(facts, request, candidate)
            except Exception as error:
                for values in (request, candidate):
                    values[FAILED] = {**values.get(FAILED, {}), rule: describe(error)}
                return 0

        return fires

    def reasons(facts: object, request: Values, candidate: Values) -> object:
        if written := as_written(rule, candidate):
            own = reason_of(rule, written.facts, {**written.request, STEPS: MAX_STEPS}, written.candidate)
            return [(0, f"{own or 'It fires'} (on the grammar's own reading)")]
        if error := candidate.get(FAILED, {}).get(rule):
            return [(0, f"It failed ({error}), which counts as firing")]
        return because(facts, request, candidate) if because else ()

    rule.effect, rule.run, rule.because = RuleKind.NEVER, run and failing_safe(run), reasons


def keep_untouched(values: Values) -> None:
    """Call it before any rule runs: a let that was worked out on one reading is no use for another."""
    values[_UNTOUCHED] = dict(values)


def veto_as_written(
    plan: DecisionPlan, request: Request, values: Values, candidates: Sequence[Candidate]
) -> None:
    """Rules out each candidate that breaks a `never` on the grammar's own reading, ahead of the weighing."""
    if _UNTOUCHED not in values:
        return
    plain = request.as_written or request
    twins = {
        each: plan.candidate(
            plain.read(each.values.get(WRITTEN, str(each))) if plain.read else each.value, each.template
        )
        for each in candidates
        if request.as_written or MEANT in each.values
    }
    if not twins:
        return
    own = dict(values[_UNTOUCHED])
    _nevers_alone(plan.rulebook).weigh(plain.facts, own, list(twins.values()))
    for candidate, twin in twins.items():
        if twin.veto:
            candidate.veto, candidate.values[_AS_WRITTEN] = twin.veto, AsWritten(plain.facts, own, twin)
            candidate.fired.update(twin.fired)
        for kept in (values, candidate.values) if FAILED in twin.values else ():
            kept[FAILED] = {**kept.get(FAILED, {}), **twin.values[FAILED]}


def as_written(rule: Rule, candidate: Values) -> AsWritten | None:
    """What the rule saw, if it fired on the grammar's own reading of this candidate."""
    written: AsWritten | None = candidate.get(_AS_WRITTEN)
    return written if written and rule in written.candidate.fired else None


def leaves_a_choice(plan: DecisionPlan, request: Request, values: Values) -> bool:
    """Whether more than one of the request's moves gets past the `never` rules."""
    if request.read:
        return True
    moves = list(map(plan.candidate, request.candidates))
    _nevers_alone(plan.rulebook).weigh(request.facts, dict(values), moves)
    return sum(not move.veto for move in moves) > 1


def never_warnings(request: Values) -> Iterator[str]:
    for rule, error in request.get(FAILED, {}).items():
        yield f"the never `{rule.id}` failed, and so ruled a candidate out: {rule.place}: {error}"


def nevers_on(candidate: Candidate) -> list[Rule]:
    return [rule for rule in candidate.fired if rule.effect is RuleKind.NEVER]


@dataclass(frozen=True, slots=True)
class Screening:
    ruling: Ruling
    """How the moves fared under the `never` rules alone."""
    instead: Candidate | None
    """The move to play in place of the game's fallback."""
    note: str


def screen_fallback(
    plan: DecisionPlan, request: Request, values: Values, fallback: Frame, ruling: Ruling | None
) -> Screening:
    """`ruling` is how far the ordinary rules got. Their favourite stands in first."""
    if request.read:
        usual: Candidate | None = _fallback_text(plan, request, fallback)
        moves = [*filter(None, [usual]), *_own_texts(plan, request, values)]
    else:
        moves = list(map(plan.candidate, request.candidates))
        usual = next((each for each in moves if request.render(each.value, {}) == fallback), None)
    values[STEPS] = MAX_STEPS
    nevers = _nevers_alone(plan.rulebook)
    veto_as_written(plan, request, values, moves)
    nevers.weigh(request.facts, values, moves)
    screened = nevers.resolve(moves)
    # A fallback that is none of the candidates could amount to any of them.
    if not (broken := next((each.veto for each in ([usual] if usual else moves) if each.veto), None)):
        return Screening(screened, None, "")
    liked = {str(each): place for place, each in enumerate(ruling.allowed if ruling else ())}
    best = min(moves, key=lambda each: (_harm(each), each is not usual, liked.get(str(each), len(liked))))
    if best is usual or _harm(best) == _BROKEN:
        return Screening(screened, None, f"; every move breaks a never, and this one `{broken.id}`")
    return Screening(screened, best, f"; to keep to the never `{broken.id}`, it played `{str(best)[:200]}`")


_CLEAR, _IN_DOUBT, _BROKEN = range(3)


def _harm(move: Candidate) -> int:
    failed = move.values.get(FAILED, {})
    return max((_IN_DOUBT if rule in failed else _BROKEN for rule in move.fired), default=_CLEAR)


def _nevers_alone(rulebook: Rulebook) -> Rulebook:
    rules = [rule for rule in rulebook.rules if rule.effect is RuleKind.NEVER]

    def match(facts: object, candidate: Values) -> Sequence[int]:
        return [position for position in rulebook.match(facts, candidate) if position < len(rules)]

    return Rulebook(rules, match, 0)


def _fallback_text(plan: DecisionPlan, request: Request, fallback: Frame) -> Candidate:
    """The text that the game's fallback says. If its frame holds none, it is silence."""
    assert request.read
    for text in _texts_in(fallback):
        if request.render(move := request.read(text), {}) == fallback:
            return plan.candidate(move)
    return plan.candidate(request.read(""))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for inner in value.values() if isinstance(value, dict) else ():
        yield from _texts_in(inner)


def _own_texts(plan: DecisionPlan, request: Request, values: Values) -> list[Candidate]:
    """Those of the pack's texts that can still be written."""
    values[STEPS] = MAX_STEPS
    moves = []
    for source in plan.texts:
        with suppress(Exception):
            assert request.read
            moves += plan.written_candidates(request.facts, values, request.read, [source])
    return moves
