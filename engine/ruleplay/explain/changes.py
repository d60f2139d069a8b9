"""How the decisions of a log differ when they are made again, by the same pack or by another."""

from collections.abc import Iterable, Iterator

from ruleplay.core.audit.explanation import explain
from ruleplay.core.audit.log.records import DecisionRecord
from ruleplay.core.audit.log.replay import ReplayStep
from ruleplay.core.contract.game import Json
from ruleplay.core.language.runtime import show
from ruleplay.core.pack import Pack
from ruleplay.core.seat.decision import Decision

MISSING, OUTCOME = "missing", "outcome"
UNCHECKED: Json = {"decision": "unchecked"}
_OF_THE_MOVE = ("decision", "choice", "sent")


def changes_in(steps: Iterable[ReplayStep], is_trial: bool, is_whole: bool) -> Iterator[Json | None]:
    """For each decision, how it changed, or None. Another pack is only asked for the same move."""
    expected = 1
    for step in steps:
        for pair in step.pairs:
            logged = pair.logged
            if logged and is_whole and logged.n > expected:
                yield {"n": expected, "decision": MISSING, "until": logged.n - 1}
            expected = (logged.n if logged else expected) + 1
            # A log can end between a frame and its decision.
            if logged or not step.is_last:
                differences = [name for name in pair.differences if not is_trial or name in _OF_THE_MOVE]
                if differences and step.after_hidden and not is_trial:
                    # Its explanation may quote a hidden text, cut in another place.
                    yield UNCHECKED if set(differences) & {*_OF_THE_MOVE, "rule", "source"} else None
                    continue
                change = differences and _change(logged, pair.decision, step.seat.pack)
                yield change | {"differs": differences} if change else None
        if step.outcome_differs and not (is_trial or step.after_hidden):
            yield {"n": None, "decision": OUTCOME, "seat": step.number}


def _change(logged: DecisionRecord | None, decision: Decision | None, pack: Pack) -> Json:
    change: Json = {
        "n": logged and logged.n,
        "decision": logged.decision if logged else decision and decision.kind,
    }
    if logged:
        change["was"] = {"choice": logged.choice, "rule": logged.rule, "sent": logged.sent}
        change |= {"played_by": logged.played_by} if logged.played_by != "pack" else {}
    if decision:
        now = explain(decision, pack, most=0, depth=0)
        change["now"] = {"choice": now.choice, "rule": now.rule, "sent": now.sent}
        change["now"] |= {"place": now.place, "because": now.because or now.error}
    return change


def differing_fields(old: Json, new: Json) -> Iterator[tuple[str, str, str]]:
    for name in old | new:
        before, after = old.get(name), new.get(name)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from differing_fields(before, after)
        elif before != after:
            yield name, show(before), show(after)
