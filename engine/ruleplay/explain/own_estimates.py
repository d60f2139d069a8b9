"""Where a game turned by the pack's own reckoning, for one that can't be played again."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ruleplay.core.audit.log.records import CandidateRecord, DecisionRecord
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.errors import PackError, UserError
from ruleplay.core.language.runtime import MAX_STEPS, SEED, STEPS
from ruleplay.core.loading.schema import PROSPECTS, DecisionSpec, RuleSpec
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack import Pack, with_spec
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.pack.rule_list import by_id
from ruleplay.core.rules.plans import DecisionPlan
from ruleplay.core.seat.decision import Decision
from ruleplay.explain.logged_game import LoggedGame


class EstimatedTurn(NamedTuple):
    record: DecisionRecord
    instead: str
    finding: str
    """With `{instead}` in it."""


def estimated_turn(game: LoggedGame) -> EstimatedTurn | None:
    return _steepest_fall(game) or _most_doubtful(game)


def _steepest_fall(game: LoggedGame) -> EstimatedTurn | None:
    """The decision after which the pack's `prospects` fell most. The result is the last of them."""
    reckoned = list(_prospects(game))
    if reckoned and game.win is not None:
        reckoned.append((game.decisions[-1], game.win))
    falls = [
        (
            before - after,
            record,
            other,
            f"the pack's chance of winning then fell from {before:.0%} to {after:.0%}",
        )
        for (record, before), (_, after) in pairwise(reckoned)
        if after < before and (other := _runner_up(game, record))
    ]
    if not falls:
        return None
    _, record, other, finding = max(falls, key=lambda fall: fall[0])
    return EstimatedTurn(
        record, other.name, f"{finding}, its steepest fall, and the runner-up was {{instead}}"
    )


def _prospects(game: LoggedGame) -> Iterator[tuple[DecisionRecord, float]]:
    try:
        pack = rebuild_pack(game.packs[game.seat].source)
    except UserError:
        return
    if not (probes := dict(_probes(pack))):
        return
    for step in replay(game.log, lambda _: pack, game.start, game.seat):
        for pair in step.pairs:
            if pair.logged and pair.logged.n > game.decisions[-1].n:
                return
            if pair.logged and pair.decision and pair.same_ruling and pair.decision.kind in probes:
                with suppress(Exception):
                    yield pair.logged, _probed(probes[pair.decision.kind], pair.decision, pack)


def _probes(pack: Pack) -> Iterator[tuple[str, DecisionPlan]]:
    """For each decision that can work the let out, a plan whose one rule scores it."""
    for name, decision in pack.spec.decide.items():
        if PROSPECTS in (*decision.let, *pack.spec.let):
            code = Text.at(PROSPECTS, name.span)
            rules = [RuleSpec.model_construct(id=code, score=code)]
            probe = DecisionSpec.model_construct(let=decision.let, texts=decision.texts, rules=rules)
            alone = pack.spec.model_copy(update={"decide": {name: probe}, "never": [], "observe": {}})
            with suppress(PackError):
                yield str(name), with_spec(pack, alone).decisions[name]


def _probed(plan: DecisionPlan, decision: Decision, pack: Pack) -> float:
    assert decision.winner
    values = {name: decision.values[name] for name in (*pack.memories, *pack.beliefs, SEED)}
    chosen = plan.candidate(decision.winner.value, decision.winner.template)
    return plan.rule_on(decision.facts, values | {STEPS: MAX_STEPS}, [chosen]).candidates[0].score


def _most_doubtful(game: LoggedGame) -> EstimatedTurn | None:
    """Where the scores were overruled by most, or else were closest. Each kind of move has its own scale."""
    leads = [
        (record, other, chosen.score - other.score)
        for record in game.decisions
        for chosen in record.candidates[:1]
        if chosen.status == "chosen" and (other := _runner_up(game, record))
    ]
    if not leads:
        return None
    widest: dict[str, float] = {}
    for record, _, lead in leads:
        widest[record.decision] = max(widest.get(record.decision, 0), abs(lead))
    # A tie that a `require` or a veto settled was never in doubt.
    record, other, lead = min(
        leads,
        key=lambda each: (
            each[2] == 0 and each[1].status != "allowed",
            each[2] / (widest[each[0].decision] or 1),
        ),
    )
    if lead < 0:
        return EstimatedTurn(record, other.name, f"the pack itself scored {{instead}} {-lead:.3g} higher")
    return EstimatedTurn(record, other.name, f"its closest call, with {{instead}} {lead:.3g} behind")


def _runner_up(game: LoggedGame, record: DecisionRecord) -> CandidateRecord | None:
    rules = by_id(game.packs[game.seat].outline.get("decide", {}).get(record.decision, []))
    nevers = {name for name, rule in rules.items() if rule.effect == "never"}
    for other in record.candidates:
        fired = zip(record.fired_any or (), other.points, strict=False)
        if other.status != "chosen" and not any(name in nevers for name, got in fired if got is not None):
            return other
    return None
