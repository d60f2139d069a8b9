"""An explanation as the log stores it, and back again. It takes few bytes, as every move has one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import islice, takewhile
from typing import TYPE_CHECKING, get_args

from ruleplay.core.advice import Advice
from ruleplay.core.audit.explanation import (
    AdvisorExplanation,
    CandidateExplanation,
    Explanation,
    RuleExplanation,
    Status,
    by_status,
    explain_choice,
)
from ruleplay.core.audit.inspection import Inspector
from ruleplay.core.audit.lists_read import lists_read
from ruleplay.core.audit.number_format import as_shown, decimals_for_scores, shortened_scores
from ruleplay.core.contract.game import Json
from ruleplay.core.language.code import Level, Read
from ruleplay.core.language.runtime import MAX_STEPS, rounded, show
from ruleplay.core.pack import Pack
from ruleplay.core.pack.fixed_words import FixedWords
from ruleplay.core.pack.rule_list import BELIEF, Listing, by_id
from ruleplay.core.rules.beliefs.opinions import OpinionExplanation, explain_opinions
from ruleplay.core.rules.rulebook import Candidate, Rule, RuleKind, Ruling, fired_on
from ruleplay.core.seat.decision import Decision
from ruleplay.core.shortening import abridged, clipped

if TYPE_CHECKING:
    # A seat only writes, and starts sooner without the reader's models.
    from ruleplay.core.audit.log.records import CandidateRecord, DecisionRecord, PackRecord

MOST_FACTS, MOST_REASONS, MOST_VETOES, MOST_TABLES, MOST_BEHIND = 6, 6, 3, 3, 5
MOST_BELIEFS, LEAST_SHIFT = 2, 0.1
REASON_WIDTH, ROW_WIDTH, TABLE_WIDTH = 200, 30, 80
_WORTH_SHARING, _SLIGHT = 12, 0.05
_NAME_WIDTHS: dict[Status, int] = {"allowed": 160, "not required": 70, "vetoed": 60}
_OF_AN_ANSWER = ("pick", "draft", "reason", "error", "said")
_MEMORY_IN_CODE = re.compile(r"\br\['([A-Za-z]\w*)'\]")


def bare_record(decision: Decision) -> Json:
    candidates = decision.ruling.candidates if decision.ruling else ()
    record: Json = {
        "decision": decision.kind,
        "choice": decision.choice,
        "rule": decision.rule,
        "source": decision.source,
        "fired": [rule.id for rule in decision.winner.fired] if decision.winner else [],
        "vetoes": list(dict.fromkeys(each.veto.id for each in candidates if each.veto)),
        "sent": decision.frame,
    }
    record |= _filled(also=[name for name in decision.fired_on_any if name not in record["fired"]])
    advice, restated = decision.advice and _advice(decision.advice), list(map(asdict, decision.restated))
    return record | _filled(error=decision.error, advisor=advice, restated=restated)


def explanation_record(decision: Decision, pack: Pack, fixed_reasons: Mapping[str, str]) -> Json:
    """`fixed_reasons` are those that the log's outline of the pack already holds, by id."""
    if not (ruling := decision.ruling):
        return {}
    # The reply waits for this, so it has a smaller budget than `why --all`.
    inspector = Inspector.of(decision, pack, MAX_STEPS // 2)
    choice, groups = explain_choice(decision, inspector, most=MOST_FACTS), by_status(ruling, decision.winner)
    leading = list(_leading(groups))
    pair = [*groups["chosen"], *groups["allowed"][:1]]
    scores = shortened_scores([each.score for _, each in leading])
    decimals = decimals_for_scores(scores[:2])
    ids = list(dict.fromkeys([*fired_on(each for _, each in leading), *decision.fired_on_any]))
    rows = {
        candidate: _row(status, candidate, score, ids, decimals, decision.choice)
        for (status, candidate), score in zip(leading, scores, strict=True)
    }
    for rule, candidate in _worth_a_reason(pair, (each for _, each in leading)):
        is_known = rule.id in fixed_reasons or (rule.id == decision.rule and not candidate.veto)
        if not is_known and (reason := inspector.reason(rule, candidate)):
            rows[candidate].setdefault("because", {})[rule.id] = pack.fixed_words.squeezed(
                clipped(reason, REASON_WIDTH)
            )
    record = _filled(
        also=ids[len(decision.winner.fired) if decision.winner else 0 :],
        because=""
        if choice.because == fixed_reasons.get(decision.rule)
        else pack.fixed_words.squeezed(choice.because),
        about=abridged(choice.about, _NAME_WIDTHS["vetoed"]),
        saw=choice.saw,
        grids=choice.grids,
        candidates=list(rows.values()),
        counts=[len(group) for group in groups.values()],
        behind=[_number(float(rounded(each.score))) for each in groups["allowed"][1 : 1 + MOST_BEHIND]],
        table_sizes=[len(table.candidates) for table in islice(decision.tables.values(), MOST_TABLES)],
        overruled=[rule.id for rule in ruling.overruled],
        beliefs=_beliefs(decision, inspector),
        tables={name: dict(_cells(table)) for name, table in islice(decision.tables.items(), MOST_TABLES)},
    )
    if decision.winner and decision.plan and decision.plan.kind.logs_lists:
        record["lists"] = lists_read(decision, decision.plan, ruling)
    return record


def memories_followed(rule: Rule) -> set[str]:
    """Those by which a rule tells candidates apart or scores them, and not those that only switch it on."""
    conditions = rule.conditions
    parts = [test.expr for test in conditions.tests if test.expr.level is Level.CANDIDATE]
    parts += [rule.result, *(expr for _, expr in conditions.loop.clauses)]
    names: set[str] = set()
    seen: set[int] = set()
    reads: list[Read] = [read for part in parts for read in part.reads]
    while reads:
        if id(read := reads.pop()) not in seen:
            seen.add(id(read))
            names.update(_MEMORY_IN_CODE.findall(read.code))
            reads += read.inner
    return names


def _beliefs(decision: Decision, inspector: Inspector) -> list[tuple[str, str, str]]:
    """The opinions that evidence has moved most. What each kind is like is in the outline."""
    moved = [each for each in decision.opinions[:MOST_BELIEFS] if each.shift >= LEAST_SHIFT]
    return [(each.belief, each.kind, each.text) for each in explain_opinions(moved, inspector.request)]


def _filled(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _number(number: float) -> float:
    return int(number) if float(number).is_integer() else number


def _advice(advice: Advice) -> Json:
    return {
        "candidates": list(advice.question.candidates),
        "prompt": advice.answer.asked or advice.question.prompt,
        "answer": {name: getattr(advice.answer, name) for name in _OF_AN_ANSWER},
        "verdict": advice.verdict,
        "detail": advice.detail,
    } | _filled(reason=advice.reason)


def _leading(groups: dict[Status, list[Candidate]]) -> Iterator[tuple[Status, Candidate]]:
    """The best of each kind, and of the vetoed, the best that each rule vetoed."""
    best_vetoed: dict[Rule | None, Candidate] = {}
    for candidate in groups["vetoed"]:
        best_vetoed.setdefault(candidate.veto, candidate)
    for status, group in groups.items():
        for candidate in islice(best_vetoed.values(), MOST_VETOES) if status == "vetoed" else group[:1]:
            yield status, candidate


def _row(
    status: Status, candidate: Candidate, score: float, ids: Sequence[str], decimals: int, choice: str
) -> Json:
    fired = {rule.id: _number(as_shown(points, decimals)) for rule, points in candidate.fired.items()}
    points = [fired.get(name) for name in ids]
    while points and points[-1] is None:
        points.pop()
    name = "" if status == "chosen" else abridged(show(candidate.value), _NAME_WIDTHS[status])
    row = {"status": status, "score": _number(score)}
    shared = sum(takewhile(bool, map(str.__eq__, name, choice)))
    if shared > _WORTH_SHARING:
        row, name = row | {"like": shared}, name[shared:]
    return row | _filled(name=name, template=candidate.template, points=points)


def _worth_a_reason(
    pair: Sequence[Candidate], leading: Iterable[Candidate]
) -> Iterator[tuple[Rule, Candidate]]:
    """Each veto, and the rules that differ most between the pair, each with the side that it moved more."""
    yield from ((each.veto, each) for each in leading if each.veto)
    if len(pair) == 2:
        ours, theirs = (each.fired for each in pair)
        scoring = [rule for rule in theirs | ours if rule.effect is RuleKind.SCORE]
        gaps = {rule: abs(ours.get(rule, 0) - theirs.get(rule, 0)) for rule in scoring}
        least = _SLIGHT * max(gaps.values(), default=0)
        for rule in sorted(gaps, key=lambda rule: -gaps[rule])[:MOST_REASONS]:
            if gaps[rule] > least:
                yield rule, pair[rule not in ours or abs(theirs.get(rule, 0)) > abs(ours[rule])]


def _cells(table: Ruling) -> Iterator[tuple[str, float | None]]:
    """The leading rows that fit on a line, each with its score, or none if it is ruled out."""
    room = TABLE_WIDTH
    for status, group in by_status(table, None).items():
        for row in group:
            name = show(row.value, ROW_WIDTH)
            if len(name) > ROW_WIDTH or (room := room - len(name) - 4) < 0:
                return
            yield name, _number(as_shown(row.score)) if status == "allowed" else None


def as_recorded(record: "DecisionRecord", pack: "PackRecord") -> Explanation:
    """The explanation that a record holds. It needs no frame and no compiled pack."""
    rules = by_id(pack.outline.get("decide", {}).get(record.decision, []))
    deciding = rules.get(record.rule) if record.source == "rules" else None
    is_told = deciding and not (record.is_bare and deciding.effect == "text")
    because = pack.fixed_words.restored(record.because) or (deciding.because if deciding and is_told else "")
    advice = record.advisor
    return Explanation(
        decision=record.decision,
        choice=record.choice,
        rule=record.rule,
        source=record.source,
        sent=record.sent,
        place=deciding.place if deciding else "",
        because=because,
        about=record.about,
        saw=record.saw,
        grids=record.grids,
        meanings=pack.fixed_words.meanings([*record.saw, *record.tables], record.decision),
        table_sizes=dict(zip(record.tables, record.table_sizes, strict=False)),
        candidates=[_candidate(each, record, rules, pack.fixed_words) for each in record.candidates],
        counts=dict(zip(get_args(Status), record.counts, strict=False)),
        overruled=[_rule(name, rules) for name in record.overruled],
        tables={
            name: [
                CandidateExplanation(row, "vetoed" if score is None else "allowed", score or 0, "", [])
                for row, score in table.items()
            ]
            for name, table in record.tables.items()
        },
        beliefs=[_opinion(*each, pack) for each in record.beliefs],
        advisor=AdvisorExplanation(
            advice.verdict,
            advice.candidates[0],
            advice.detail,
            advice.reason,
            advice.prompt,
            advice.answer.said,
        )
        if advice
        else None,
        restated=list(record.restated),
        error=record.error,
        played_by=record.played_by,
        fired=record.fired if record.is_bare else [],
        vetoes=record.vetoes if record.is_bare else [],
    )


def _opinion(belief: str, kind: str, text: str, pack: "PackRecord") -> OpinionExplanation:
    listing = by_id(pack.outline.get(BELIEF, {}).get(belief, [])).get(kind)
    return OpinionExplanation(belief, kind, text, listing.because if listing else "")


def _candidate(
    row: "CandidateRecord", record: "DecisionRecord", rules: Mapping[str, Listing], words: FixedWords
) -> CandidateExplanation:
    is_chosen = row.status == "chosen"
    told = ({record.rule: record.because} if is_chosen and not record.about else {}) | row.because
    reasons = {name: words.restored(text) for name, text in told.items()}
    fired = {
        name: points
        for name, points in zip(record.fired_any or (), row.points, strict=False)
        if points is not None
    }
    in_order = dict.fromkeys([*(name for name in rules if name in fired), *fired])
    explained = [_rule(name, rules, fired[name], reasons.get(name, "")) for name in in_order]
    return CandidateExplanation(
        record.choice if is_chosen else row.name, row.status, row.score, row.template, explained
    )


def _rule(name: str, rules: Mapping[str, Listing], points: float = 0, because: str = "") -> RuleExplanation:
    listing = rules.get(name) or Listing(name, "score", "")
    return RuleExplanation(name, listing.place, listing.effect, points, because or listing.because)
