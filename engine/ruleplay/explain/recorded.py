"""Turns a log's record of a decision back into its explanation, with no frame and no compiled pack."""

from collections.abc import Mapping
from typing import get_args

from ruleplay.core.audit.explanation import AdvisorAccount, CandidateAccount, Explanation, RuleAccount, Status
from ruleplay.core.audit.log.records import CandidateRecord, DecisionRecord, PackRecord
from ruleplay.core.pack.fixed_words import FixedWords
from ruleplay.core.pack.rule_list import BELIEF, Listing, by_id
from ruleplay.core.rules.beliefs.opinions import Hunch


def as_recorded(record: DecisionRecord, pack: PackRecord) -> Explanation:
    rules = by_id(pack.outline.get("decide", {}).get(record.decision, []))
    deciding = rules.get(record.rule) if record.source == "rules" else None
    is_told = deciding and not (record.is_bare and deciding.effect == "text")
    because = pack.wording.restored(record.because) or (deciding.because if deciding and is_told else "")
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
        meanings=pack.wording.meanings([*record.saw, *record.tables], record.decision),
        table_sizes=dict(zip(record.tables, record.table_sizes, strict=False)),
        candidates=[_candidate(each, record, rules, pack.wording) for each in record.candidates],
        counts=dict(zip(get_args(Status), record.counts, strict=False)),
        overruled=[_rule(name, rules) for name in record.overruled],
        tables={
            name: [
                CandidateAccount(row, "vetoed" if score is None else "allowed", score or 0, "", [])
                for row, score in table.items()
            ]
            for name, table in record.tables.items()
        },
        beliefs=[_hunch(*each, pack) for each in record.beliefs],
        advisor=AdvisorAccount(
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
        fired=record.fired if record.is_bare else [],
        vetoes=record.vetoes if record.is_bare else [],
    )


def _hunch(belief: str, kind: str, text: str, pack: PackRecord) -> Hunch:
    listing = by_id(pack.outline.get(BELIEF, {}).get(belief, [])).get(kind)
    return Hunch(belief, kind, text, listing.because if listing else "")


def _candidate(
    row: CandidateRecord, record: DecisionRecord, rules: Mapping[str, Listing], wording: FixedWords
) -> CandidateAccount:
    is_chosen = row.status == "chosen"
    told = ({record.rule: record.because} if is_chosen and not record.about else {}) | row.because
    reasons = {name: wording.restored(text) for name, text in told.items()}
    fired = {
        name: points
        for name, points in zip(record.fired_any or (), row.points, strict=False)
        if points is not None
    }
    in_order = dict.fromkeys([*(name for name in rules if name in fired), *fired])
    accounts = [_rule(name, rules, fired[name], reasons.get(name, "")) for name in in_order]
    return CandidateAccount(
        record.choice if is_chosen else row.name, row.status, row.score, row.template, accounts
    )


def _rule(name: str, rules: Mapping[str, Listing], points: float = 0, because: str = "") -> RuleAccount:
    listing = rules.get(name) or Listing(name, "score", "")
    return RuleAccount(name, listing.place, listing.effect, points, because or listing.because)
