"""The published packs' own decisions, on the facts of logged games, through ruleplay, clipspy and ZEN.

Each engine must make the logged choice every time. `compare.py` runs this first.
"""

import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from real_decisions_clips import CLIPS_PORTS
from real_decisions_inputs import INPUTS
from real_decisions_zen import ZEN_PORTS

from ruleplay import AuditLog, Decision, Pack, load_pack, play_game
from ruleplay.core.audit.log.reader import LogFile
from ruleplay.core.audit.log.replay import replay
from ruleplay.core.language.runtime import MAX_STEPS, STEPS
from ruleplay.core.loading.files import shipped_packs
from ruleplay.core.rules import durable_matcher

EPISODES, ROUNDS, COLD_DECISIONS = 60, 15, 20
# The moves that the rules choose among listed candidates. A text move is mostly a template.
TABLES = {
    "vote-plan": (("debate", "vote"), ("rational", "scribe")),
    "immutable-clue": (("ballot",), ("gossip", "immutable-clue")),
    "consensus-editor": (("submit", "judge"), ("stock", "short-and-crude")),
}


@dataclass(frozen=True)
class Entrant:
    prepare: Callable[[Decision], Any]
    choose: Callable[[Any], int]
    """Gives the position of the chosen candidate. Only this is timed."""


def logged_decisions(name: str) -> list[Decision]:
    kinds, rivals = TABLES[name]
    pack = load_pack(name)
    lineup = [pack, *(load_pack(rival, pack.game.name) for rival in rivals)]
    with tempfile.TemporaryDirectory() as folder:
        with AuditLog.create(path := Path(folder) / "log") as log:
            for seed in range(EPISODES):
                play_game(lineup, seed, log=log)
        steps = replay(LogFile(path), lambda _: pack, only_seat=0)
        return [each for step in steps for each in step.seat.decisions if each.kind in kinds]


def ruleplay(name: str) -> Entrant:
    """It works out every let afresh, and keeps what each rule gave each candidate, which the peers do not."""
    durable_matcher._ranks_passed.cache_clear()
    durable_matcher._ruleset_for.cache_clear()
    pack = load_pack(name)

    def prepare(decision: Decision) -> Any:
        memory = {name: decision.values[name] for name in pack.memories}
        listed = [each.value for each in decision.ruling.candidates]
        return pack.decisions[decision.kind], decision.facts, memory, listed

    def choose(prepared: Any) -> int:
        plan, facts, memory, listed = prepared
        ruling = plan.rule_on(facts, {**memory, STEPS: MAX_STEPS}, list(map(plan.candidate, listed)))
        return ruling.candidates.index(ruling.allowed[0])

    return Entrant(prepare, choose)


def peer(ports: dict[str, Any], name: str) -> Entrant:
    arrange, choose = ports[name]()
    return Entrant(lambda decision: arrange(INPUTS[name](decision)), choose)


def microseconds(entrant: Entrant, inputs: Sequence[Any]) -> float:
    choose, start = entrant.choose, time.thread_time()
    for each in inputs:
        choose(each)
    return (time.thread_time() - start) / len(inputs) * 1e6


def compare(name: str) -> dict[str, Any]:
    decisions = logged_decisions(name)
    logged = [each.ruling.candidates.index(each.winner) for each in decisions]
    entrants = {"ruleplay": ruleplay(name), "clipspy": peer(CLIPS_PORTS, name), "zen": peer(ZEN_PORTS, name)}
    inputs = {engine: list(map(entrant.prepare, decisions)) for engine, entrant in entrants.items()}
    cold = {engine: microseconds(each, inputs[engine][:COLD_DECISIONS]) for engine, each in entrants.items()}
    for engine, entrant in entrants.items():
        if (chosen := list(map(entrant.choose, inputs[engine]))) != logged:
            wrong = sum(one != other for one, other in zip(chosen, logged, strict=True))
            raise SystemExit(f"{engine} differs from {name}'s log in {wrong} of {len(logged)} decisions")
    rounds = [
        {engine: microseconds(each, inputs[engine]) for engine, each in entrants.items()}
        for _ in range(ROUNDS)
    ]
    warm = {engine: min(each[engine] for each in rounds) for engine in entrants}
    return {"decisions": len(decisions), "warm": warm, "cold": cold}


def conditions_of(pack: Pack) -> Iterator[bool]:
    """For each condition of a rule, whether durable-rules decides it."""
    plans = [*pack.decisions.values(), *pack.events.values()]
    rulebooks = [each.rulebook for plan in plans for each in (plan, *plan.tables.values())]
    rules = {rule.place: rule for rulebook in rulebooks for rule in rulebook.rules}
    return (test.comparison is not None for rule in rules.values() for test in rule.conditions.tests)


def main() -> None:
    print(f"{'µs a real decision':<28}{'ruleplay':>10}{'clipspy':>10}{'ZEN':>10}{'speedup':>9}")
    for name in TABLES:
        result = compare(name)
        for state in ("warm", "cold"):
            ours, *peers = result[state].values()
            cells = "".join(f"{took:>10.1f}" for took in (ours, *peers))
            print(
                f"{f'{name}, {state}':<28}{cells}{min(peers) / ours:>9.2f}   {result['decisions']} decisions"
            )
    conditions = [each for path in shipped_packs() for each in conditions_of(load_pack(path))]
    print(
        f"durable-rules decides {sum(conditions)} of the shipped packs' {len(conditions)} rule conditions\n"
    )


if __name__ == "__main__":
    main()
