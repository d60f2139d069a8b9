"""Each engine, loaded with the same rules and used as its own docs advise. Loading is never timed."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, make_dataclass, replace
from functools import partial
from typing import Any

import clips
import rule_engine
import zen
from durable.engine import Host, MessageNotHandledException
from workload import FIELDS, Facts, Rule

from ruleplay.core.contract.game import DecisionKind, Request
from ruleplay.core.contract.plugins import get_game
from ruleplay.core.language.runtime import MAX_STEPS, STEPS
from ruleplay.core.loading.files import PackSource, SourceFile
from ruleplay.core.pack import build_pack
from ruleplay.core.rules.matching import MatcherName
from ruleplay.core.seat.decision import Decision, decide


@dataclass(frozen=True)
class Contender:
    decide: Callable[[Any], Any]
    """From one set of facts to the rules that fired, in the engine's own form. Only this is timed."""
    names: Callable[[Any], Iterable[str]] = list
    prepare: Callable[[Facts], Any] = lambda facts: facts


def as_expression(rule: Rule, literal: Callable[[object], str] = json.dumps, field: str = "{}") -> str:
    return " and ".join(
        f"{field.format(name)} {symbol} {literal(value)}" for name, symbol, value in rule.conditions
    )


def ruleplay(matcher: MatcherName, rules: Sequence[Rule]) -> Contender:
    """A YAML pack through `decide`, as a seat calls it: match, score and resolve."""
    record = make_dataclass("Record", FIELDS.items(), slots=True)
    kind = DecisionKind("The one move", record, "option", str)
    game = replace(get_game("rumor"), decisions={"move": kind}, events={}, functions={})
    lines = (
        f"    - id: {rule.name}\n      when: {as_expression(rule)}\n      score: {rule.score}\n"
        for rule in rules
    )
    text = f"game: rumor\ndecide:\n  move:\n    rules:\n{''.join(lines)}"
    stage = build_pack(
        PackSource("generated", (SourceFile("generated.yaml", text),)), lambda _: game, matcher
    ).decisions["move"]

    def render(choice: str, reply: Any) -> dict[str, str]:
        return {"move": choice}

    def run(request: Request) -> Decision:
        decision = Decision("move", values={STEPS: MAX_STEPS})
        decide(decision, stage, request, None)
        return decision

    return Contender(
        run,
        lambda decision: [rule.id for rule in decision.winner.fired],
        lambda facts: Request("move", 0, record(**facts), render, 1, ("go",)),
    )


def clipspy(rules: Sequence[Rule]) -> Contender:
    """One call into CLIPS, which asserts a template fact, runs and retracts it.

    Asserting from Python, as its docs show, is slower, and gets slower still as clipspy leaks each fact.
    """
    environment = clips.Environment()
    environment.build(f"(deftemplate situation {' '.join(f'(slot {field})' for field in FIELDS)})")
    environment.build('(defglobal ?*fired* = "")')
    for rule in rules:
        tests = (
            f"({field} {json.dumps(value).upper() if isinstance(value, bool) else json.dumps(value)})"
            if symbol == "=="
            else f"({field} ?{field}&:({symbol} ?{field} {value}))"
            for field, symbol, value in rule.conditions
        )
        action = f'(bind ?*fired* (str-cat ?*fired* "{rule.name} "))'
        environment.build(f"(defrule {rule.name} (situation {' '.join(tests)}) => {action})")
    slots = " ".join(f"({field} ?{field})" for field in FIELDS)
    steps = f'(bind ?*fired* "") (bind ?fact (assert (situation {slots}))) (run) (retract ?fact) ?*fired*'
    environment.build(f"(deffunction decide ({' '.join(f'?{field}' for field in FIELDS)}) {steps})")
    decide_in_clips = environment.find_function("decide")

    def run(values: Sequence[object], _keep_alive: object = environment) -> Any:
        return decide_in_clips(*values)

    return Contender(run, str.split, lambda facts: tuple(facts.values()))


def zen_engine(rules: Sequence[Rule]) -> Contender:
    """One decision table with the `collect` hit policy."""
    table = {
        "hitPolicy": "collect",
        "inputs": [{"id": field, "name": field, "field": field} for field in FIELDS],
        "outputs": [{"id": "rule", "name": "rule", "field": "rule"}],
        "rules": [
            {"_id": rule.name, "rule": json.dumps(rule.name)}
            | dict.fromkeys(FIELDS, "")
            | {
                field: f"{symbol.replace('==', '')} {json.dumps(value)}".strip()
                for field, symbol, value in rule.conditions
            }
            for rule in rules
        ],
    }
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [
        {"id": source, "sourceId": source, "targetId": target}
        for source, target in (("in", "table"), ("table", "out"))
    ]
    decision = zen.ZenEngine().create_decision(
        zen.ZenDecisionContent(json.dumps({"nodes": nodes, "edges": edges}))
    )
    return Contender(decision.evaluate, lambda response: [row["rule"] for row in response["result"]])


def python_rule_engine(rules: Sequence[Rule]) -> Contender:
    compiled = [(rule.name, rule_engine.Rule(as_expression(rule))) for rule in rules]
    return Contender(lambda facts: [name for name, rule in compiled if rule.matches(facts)])


def durable_host(rules: Sequence[Rule]) -> Contender:
    """Rulesets of 60 rules, as one fails when more than 64 of its rules match."""
    operators = {"==": "$eq", "<": "$lt", "<=": "$lte", ">": "$gt", ">=": "$gte"}
    fired: list[str] = []
    definitions: dict[str, dict[str, object]] = {}

    def action(name: str) -> Callable[[object], None]:
        return lambda _context: fired.append(name)

    for index, rule in enumerate(rules):
        tests = [{operators[symbol]: {field: value}} for field, symbol, value in rule.conditions]
        definitions.setdefault(f"part{index // 60}", {})[rule.name] = {
            "all": [{"m": {"$and": tests}}],
            "run": action(rule.name),
        }
    host = Host(definitions)

    def run(facts: Facts) -> list[str]:
        fired.clear()
        for name in definitions:
            try:
                host.assert_fact(name, facts)
            except MessageNotHandledException:
                continue
            host.retract_fact(name, facts)
        return fired

    return Contender(run)


def plain_ifs(rules: Sequence[Rule]) -> Contender:
    lines = [f" if {as_expression(rule, repr)}: fired.append({rule.name!r})" for rule in rules]
    namespace: dict[str, Any] = {}
    exec("\n".join([f"def run({', '.join(FIELDS)}):", " fired = []", *lines, " return fired"]), namespace)
    run = namespace["run"]
    return Contender(lambda values: run(*values), prepare=lambda facts: tuple(facts.values()))


Maker = Callable[[Sequence[Rule]], Contender]
OURS: dict[str, Maker] = {"ruleplay": partial(ruleplay, "durable")}
PEERS: dict[str, Maker] = {
    "clipspy": clipspy,
    "zen-engine": zen_engine,
    "rule-engine": python_rule_engine,
    "durable-rules Host": durable_host,
}
REFERENCES: dict[str, Maker] = {
    "ruleplay, Python matcher": partial(ruleplay, "python"),
    "plain ifs": plain_ifs,
}
