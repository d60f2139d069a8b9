"""Compiles a decision, an event or `restate` into its plan, checking every name and type against the game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ruleplay.core.contract.game import DecisionKind, Game
from ruleplay.core.contract.restatements import Restating
from ruleplay.core.errors import PackError, Problem, suggest
from ruleplay.core.language.calls import coerced
from ruleplay.core.language.code import Expr, Level, derive
from ruleplay.core.language.conditions import Conditions, compile_conditions
from ruleplay.core.language.runtime import Compiled
from ruleplay.core.language.scopes import Scope, Shared, lets_of
from ruleplay.core.language.templates import compile_template
from ruleplay.core.language.types import BOOLEAN, NOTHING, NUMBER, TEXT, Type, fields_of, map_of, type_of
from ruleplay.core.loading.belief_params import EvidenceRuleSpec
from ruleplay.core.loading.merging import duplicate_id
from ruleplay.core.loading.schema import (
    AdvisorSpec,
    DecisionSpec,
    ObserveSpec,
    PackSpec,
    RestateSpec,
    RuleSpec,
    TextSpec,
)
from ruleplay.core.loading.schema.values import Part
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack.compiling.beliefs import BeliefCompiler
from ruleplay.core.pack.compiling.memory import compile_writes
from ruleplay.core.pack.fixed_words import unexplained
from ruleplay.core.rules.beliefs.observations import Belief
from ruleplay.core.rules.beliefs.opinions import BeliefPlan
from ruleplay.core.rules.matching import MatcherName, build_matcher
from ruleplay.core.rules.memory import Memory
from ruleplay.core.rules.plans import (
    ADVISOR_TEMPLATE,
    Bounds,
    DecisionPlan,
    EventPlan,
    RestatingPlan,
    ScoreTable,
    TextSource,
)
from ruleplay.core.rules.rulebook import Firing, Rule, Rulebook, RuleKind
from ruleplay.core.rules.unrolling import unrolled

OUTCOME = {
    "score": NUMBER,
    "margin": NUMBER.or_nothing(),
    "rule": TEXT,
    "reason": TEXT,
    "advisor_reason": TEXT,
}


@dataclass(slots=True)
class PlanCompiler:
    """Compiles one decision or event, with the tables that it reaches."""

    spec: PackSpec
    shared: Shared
    memories: Mapping[str, Memory]
    constants: Mapping[str, Expr]
    matcher: MatcherName
    facts: type
    beliefs: Mapping[str, Belief]
    root: Scope = field(init=False)
    tables: dict[str, ScoreTable] = field(default_factory=dict)
    belief_plans: dict[str, BeliefPlan] = field(default_factory=dict)
    _belief_compilers: dict[str, BeliefCompiler] = field(default_factory=dict)
    _table_values: dict[str, Expr] = field(default_factory=dict)

    def __post_init__(self) -> None:
        facts = fields_of(self.facts).items()
        values = {
            name: Expr(f"f.{name}", fact.type, Level.REQUEST, plain=fact.stored) for name, fact in facts
        }
        values |= {
            name: Expr(f"r[{name!r}]", memory.type, Level.REQUEST) for name, memory in self.memories.items()
        }
        tables = {str(name): partial(self._table, name) for name in self.spec.tables}
        self.root = Scope(self.shared, values | dict(self.constants), lets_of(self.spec.let), tables)
        for name, spec in self.spec.beliefs.items():
            belief = BeliefCompiler(name, spec, self.beliefs[name], self.root, self.belief_plans)
            self._belief_compilers[name], tables[name] = belief, partial(getattr, belief, "value")

    @property
    def _kept(self) -> dict[str, Memory | Belief]:
        return {**self.memories, **self.beliefs}

    def event(self, specs: Sequence[ObserveSpec]) -> EventPlan:
        rules = []
        for spec in specs:
            with self.shared.collecting():
                if isinstance(spec, EvidenceRuleSpec):
                    conditions, writes = self._belief_compilers[spec.belief].evidence(spec.evidence)
                else:
                    conditions = compile_conditions(self.root, spec.each, spec.when)
                    writes = compile_writes(
                        self.root, self._kept, spec.remember, spec.forget, conditions.variables
                    )
                run = self._function(conditions.per_item(writes, matched=True), spec.id)
                because = self._because(self.root, spec, conditions, "0")
                rules.append(
                    Rule(
                        str(spec.id), spec.id.span.place, RuleKind.REMEMBER, conditions, writes, run, because
                    )
                )
        return EventPlan(self._rulebook(rules, self.root), self.tables)

    def decision(self, name: Text, spec: DecisionSpec, kind: DecisionKind) -> DecisionPlan:
        request = self.root.within(lets_of(spec.let))
        candidate = {kind.candidate: type_of(kind.candidate_type)}
        texts = []
        with self.shared.collecting():
            if name in self.spec.decide:
                _check_texts(name, spec, kind)
        if kind.text_limit:
            candidate["template"] = Type(
                "text", words=(*(str(text.id) for text in spec.texts), ADVISOR_TEMPLATE)
            )
            for text in spec.texts:
                with self.shared.collecting():
                    texts.append(self._text(request, text, kind))
        rulebook = self._rules(request.within({}, candidate), spec.rules)
        unclaimed = {key: type_ for key, type_ in OUTCOME.items() if key not in request.values}
        outcome = request.within({}, {**unclaimed, **candidate, "choice": candidate[kind.candidate]})
        reply, writes, bounds = {}, None, None
        for key, template in spec.reply.items():
            with self.shared.collecting():
                reply[str(key)] = self._function(self._reply_field(outcome, key, template, kind), key)
        with self.shared.collecting():
            if spec.remember or spec.forget:
                writes = self._function(
                    compile_writes(outcome, self._kept, spec.remember, spec.forget, {}), name
                )
        with self.shared.collecting():
            bounds = self._bounds(outcome, spec.advisor, name) if spec.advisor else None
        return DecisionPlan(
            str(name),
            kind,
            rulebook,
            texts,
            self.tables,
            reply,
            writes,
            bounds,
            outcome.used,
            self.belief_plans,
        )

    def restating(self, spec: RestateSpec, kind: Restating, at: Text) -> RestatingPlan:
        def holds(conditions: Sequence[Text]) -> Compiled:
            return self._function(_asks_when(self.root, conditions), next(iter(conditions), at))

        return RestatingPlan(
            kind,
            holds(spec.when),
            self._function(compile_template(self.root, spec.prompt), at),
            spec.most,
            spec.seconds,
            spec.may_pass_over,
            holds(spec.worse) if spec.worse else None,
            [(str(condition), holds([condition])) for condition in spec.otherwise],
        )

    def _function(self, expr: Expr, at: Text) -> Compiled:
        return self.shared.linker.function(expr.code, at.span.place)

    def _rules(self, scope: Scope, specs: Sequence[RuleSpec]) -> Rulebook:
        rules, codes = [], []
        seen: dict[str, RuleSpec] = {}
        for spec, guards in self._expanded(specs, (), set()):
            with self.shared.collecting():
                if (twin := seen.setdefault(spec.id, spec)) is not spec:
                    raise PackError(duplicate_id(twin, spec))
                rule, code = self._rule(scope, spec, [*guards, *spec.when])
                rules.append(rule)
                codes.append(code)
        return self._rulebook(rules, scope, unrolled(rules, codes, self.shared.linker))

    def _expanded(
        self, specs: Sequence[RuleSpec], guards: Sequence[Text], used: set[str]
    ) -> Iterator[tuple[RuleSpec, Sequence[Text]]]:
        for spec in specs:
            if not spec.use:
                yield spec, guards
            elif spec.use in used:
                self.shared.problems.append(
                    spec.use.problem(f"`{spec.use}` is already in use here", "remove this `use`")
                )
            elif spec.use in self.spec.rulesets:
                used.add(spec.use)
                self.shared.used.add(spec.use)
                yield from self._expanded(self.spec.rulesets[spec.use], [*guards, *spec.when], used)
            else:
                help = suggest(spec.use, self.spec.rulesets) or "define it under `rulesets`"
                self.shared.problems.append(spec.use.problem(f"there is no ruleset `{spec.use}`", help))

    def _rule(self, scope: Scope, spec: RuleSpec, when: Sequence[Text]) -> tuple[Rule, str]:
        """The rule, and the code of its `run`."""
        effect = RuleKind.FORBID if spec.forbid else RuleKind.REQUIRE if spec.require else RuleKind.SCORE
        try:
            conditions = compile_conditions(scope, spec.each, when)
        except PackError as error:
            # The rest of the rule is still worth checking.
            self.shared.problems += error.problems
            conditions = compile_conditions(scope, spec.each, ())
        score = (
            scope.expression(spec.score, NUMBER, conditions.variables)
            if spec.score
            else Expr("0", NUMBER, value=0)
        )
        if conditions.loop.clauses:
            result = derive(f"total({conditions.loop.around(score, NUMBER).code})", NUMBER, score)
        else:
            result = derive(f"({score.code} or 0)", NUMBER, score) if score.type.optional else score
        run = conditions.guarding(result, "None", matched=True)
        scope.steps += 1 if run.is_constant else run.steps
        function = None if run.is_constant else self._function(run, spec.id)
        because = self._because(scope, spec, conditions, score.code)
        rule = Rule(str(spec.id), spec.id.span.place, effect, conditions, score, function, because, run.value)
        return rule, run.code

    def _because(
        self, scope: Scope, spec: RuleSpec | ObserveSpec, conditions: Conditions, score: str
    ) -> Compiled | None:
        if not spec.because:
            return None
        reason = compile_template(scope, spec.because, 400, conditions.variables, is_reason=True)
        pair = derive(f"({score if spec.each else 0}, {reason.code})", NOTHING, reason)
        return self.shared.linker.deferred(conditions.per_item(pair).code, spec.id.span.place)

    def _rulebook(self, rules: Sequence[Rule], scope: Scope, fire: Firing | None = None) -> Rulebook:
        comparisons = [
            [test.comparison for test in rule.conditions.tests if test.comparison] for rule in rules
        ]
        return Rulebook(rules, build_matcher(self.matcher, comparisons), scope.steps + len(rules) + 40, fire)

    def _table(self, name: Text) -> Expr:
        if name not in self._table_values:
            spec = self.spec.tables[name]
            with self.shared.defining(name):
                loop = compile_conditions(
                    self.root.within(lets_of(spec.let)), [spec.each] if spec.each else [], ()
                ).loop
                if len(loop.variables) != 1 or loop.clauses[0][1].type.item.is_collection:
                    raise name.error("a table needs `each: NAME in LIST`, of values or records")
                variable, row = loop.variables[0], loop.clauses[0][1].type.item
                rows = loop.around(Expr(f"v_{variable}", row), row)
                rulebook = self._rules(self.root.within(lets_of(spec.let), {variable: row}), spec.rules)
            table = self.tables[name] = ScoreTable(str(name), variable, self._function(rows, name), rulebook)
            scores = Expr(
                f"{self.shared.linker.bind(table)}.scores(f, r)", map_of(row, NUMBER), Level.REQUEST
            )
            self._table_values[name] = derive(
                self.shared.linker.cached(scores, name.span.place), scores.type, scores
            )
        return self._table_values[name]

    def _text(self, scope: Scope, spec: TextSpec, kind: DecisionKind) -> TextSource:
        conditions = compile_conditions(scope, spec.each, spec.when)
        say = compile_template(scope, spec.say, kind.text_limit, conditions.variables)
        place, reasons, meanings = spec.id.span.place, None, None

        def paired(other: Expr) -> Expr:
            return conditions.per_item(derive(f"({say.code}, {other.code})", NOTHING, say, other))

        if spec.means:
            if not kind.meant:
                raise PackError(
                    Problem(place, "a text of this move is read only as it is written", "remove `means`")
                )
            means = compile_template(scope, spec.means, kind.text_limit, conditions.variables)
            meanings = self._function(paired(means), spec.id)
        if spec.because:
            reason = compile_template(scope, spec.because, 400, conditions.variables, is_reason=True)
            reasons = self.shared.linker.deferred(paired(reason).code, place)
        texts = self._function(conditions.per_item(say), spec.id)
        return TextSource(str(spec.id), place, conditions, texts, say, unexplained(spec), reasons, meanings)

    def _reply_field(self, scope: Scope, name: Text, template: Sequence[Part], kind: DecisionKind) -> Expr:
        if name not in kind.reply:
            raise name.error(f"this reply has no `{name}`", suggest(name, kind.reply) or "remove it")
        wanted = type_of(kind.reply[name])
        if takes_template(kind, name):
            _check_braces(scope, template)
            return compile_template(scope, template, kind.reply_limits.get(name))
        if len(template) != 1 or template[0].model_fields_set != {"say"}:
            raise name.error(f"`{name}` is {wanted}, so it takes one expression")
        value = scope.expression(template[0].say, wanted)
        return derive(coerced(value.code, value.type, wanted), wanted, value)

    def _bounds(self, scope: Scope, spec: AdvisorSpec, at: Text) -> Bounds:
        when = _asks_when(scope, spec.when)
        within = scope.expression(spec.within, NUMBER) if spec.within else Expr("0", NUMBER)
        when_, within_, prompt = (
            self._function(each, at) for each in (when, within, compile_template(scope, spec.prompt))
        )
        return Bounds(
            (spec.within or at).span.place, when_, within_, prompt, spec.shortlist, spec.draft, spec.seconds
        )


def _asks_when(scope: Scope, when: Sequence[Text]) -> Expr:
    return compile_conditions(scope, (), when).guarding(Expr("True", BOOLEAN), "False")


def takes_template(kind: DecisionKind, field: str) -> bool:
    """Any other field of a reply takes an expression."""
    wanted = type_of(kind.reply[field])
    return wanted.kind == "text" and not wanted.words


def _check_braces(scope: Scope, template: Sequence[Part]) -> None:
    """A reply's numbers are bare expressions, so it is easy to write its texts that way too."""
    if (
        len(template) == 1
        and (path := re.fullmatch(r"(\w+)(\.\w+)*", text := template[0].say))
        and scope.has(path[1])
    ):
        help = f'write "{{{text}}}" for its value, or \'{{"{text}"}}\' for the word itself'
        raise text.error(f"this field is a template, so it would say `{text}`", help)


def _check_texts(name: Text, spec: DecisionSpec, kind: DecisionKind) -> None:
    if kind.text_limit and not spec.texts:
        raise name.error(f"`{name}` is a text move, so it needs `texts`", "add one, with an `id` and a `say`")
    if spec.texts and not kind.text_limit:
        raise spec.texts[0].id.error(f"the game lists the candidates of `{name}`", "remove `texts`")


def known_kind(name: Text, kinds: Mapping[str, Any], what: str, game: Game) -> Any:
    if name not in kinds:
        raise name.error(f"{game.name} has no {what} `{name}`", suggest(name, kinds))
    return kinds[name]
