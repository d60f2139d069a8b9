"""Compiles a belief for one decision or event: its value in expressions, its traits and its evidence."""

import ast
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from ruleplay.core.errors import PackError, Problem
from ruleplay.core.language.calls import arguments
from ruleplay.core.language.code import Expr, Level, Linker, derive, spreading
from ruleplay.core.language.conditions import Conditions, compile_conditions
from ruleplay.core.language.expressions import Compiler, Loop
from ruleplay.core.language.scopes import Scope
from ruleplay.core.language.syntax import parse
from ruleplay.core.language.templates import compile_template
from ruleplay.core.language.types import NOTHING, NUMBER, TEXT, Field, Type, list_of, map_of
from ruleplay.core.loading.schema.beliefs import BeliefSpec, EvidenceSpec
from ruleplay.core.loading.schema.forms import Form
from ruleplay.core.loading.schema.values import Part
from ruleplay.core.loading.yaml_reader import Text
from ruleplay.core.pack.compiling.belief_kinds import OWN_NAMES, PRIOR, traits_of, value_of
from ruleplay.core.rules.beliefs.observations import Belief, checked
from ruleplay.core.rules.beliefs.opinions import BeliefPlan, mean_trait

NAME_WIDTH, EVIDENCE_WIDTH = 60, 120
STEPS_TO_WEIGH = 500


@dataclass(eq=False)
class BeliefCompiler:
    name: Text
    spec: BeliefSpec
    belief: Belief
    root: Scope
    plans: dict[str, BeliefPlan]
    """Where its plan goes, if any rule reads it."""
    _traits: dict[tuple[int, str], tuple[Scope, Expr]] = field(default_factory=dict)

    @property
    def linker(self) -> Linker:
        return self.root.linker

    @cached_property
    def params(self) -> dict[str, Any]:
        names = [name for name in self.spec.param_names.values() if name in self.root.values]
        self.root.shared.used.update(names)
        return {name: self.root.values[name].value for name in names}

    @cached_property
    def subjects(self) -> Loop:
        with self.root.shared.defining(self.name):
            return compile_conditions(self.root, (), (), subjects=self.spec.each).loop

    @cached_property
    def variables(self) -> dict[str, Type]:
        variables = {name: items.type.item for name, items in self.subjects.clauses if name}
        place = (self.spec.each or [self.name])[0].span.place
        for name, type_ in variables.items():
            if not type_.is_scalar:
                help = "records change, so loop over what names them: `[x.FIELD for x in LIST]`"
                raise PackError(
                    Problem(place, f"`{name}` is {type_}, but a number or a text is needed", help)
                )
            if name in (*OWN_NAMES, *traits_of(self.spec)):
                raise PackError(
                    Problem(place, f"`{name}` already means something in this belief", "rename it")
                )
        return variables

    @property
    def kind(self) -> Type:
        return Type("text", words=self.belief.kinds)

    @property
    def subject(self) -> Expr:
        return Expr(f"({''.join(f'v_{name}, ' for name in self.variables)})", NOTHING)

    @cached_property
    def value(self) -> Expr:
        """It reads like a memory whose keys are the subjects, or as one opinion if there is no `each`."""
        fields = {
            "chance": Field(map_of(self.kind, NUMBER)),
            "likeliest": Field(self.kind),
            "seen": Field(NUMBER),
        }
        for index, (name, type_) in enumerate(self.variables.items()):
            fields[name] = Field(type_, compile=partial(_part_of_subject, index, type_))
        for trait in traits_of(self.spec):
            fields[str(trait)] = Field(NUMBER, compile=partial(self._mean, trait))
        with self.root.shared.defining(self.name):
            plan = self.plans[self.belief.name] = self._plan()
        code, opinion = f"{self.linker.bind(plan)}.opinions(f, r)", Type("record", record=fields)
        if not self.variables:
            return Expr(f"{code}.get(())", opinion, Level.REQUEST)
        return Expr(code, Type("memory", parts=(opinion, opinion, *self.variables.values())), Level.REQUEST)

    def _plan(self) -> BeliefPlan:
        spec, subjects = self.spec, self.subject
        listed = self.subjects.around(subjects, list_of(NOTHING)).code if spec.each else "[()]"
        unnamed = " + ', ' + ".join(f"{name + ' '!r} + shown(r, v_{name})" for name in self.variables)
        return BeliefPlan(
            self.belief.name,
            tuple(self.variables),
            self.linker.function(listed, self.name.span.place),
            {str(kind): self._of_kind(self.root, kind, PRIOR)[0] for kind in spec.kinds},
            self._words(spec.called, unnamed or repr(self.belief.name), self.name),
            {
                str(kind): self._words(each.called, repr(kind.replace("_", " ")), kind)
                for kind, each in spec.kinds.items()
            },
            {str(kind): each.because for kind, each in spec.kinds.items()},
            self._share(spec.alike, "`alike`"),
            self._share(spec.pooling, "`pooling`"),
        )

    def _function(self, expr: Expr, at: Text) -> Callable[..., Any]:
        """Of a subject. Equal code gives one function, so that equal lets stay equal."""
        names = "".join(f", v_{each}" for each in self.variables)
        name = self.linker.name_for(
            (expr.code, names),
            lambda _: self.linker.function(expr.code, at.span.place, names, steps=expr.steps),
        )
        function: Callable[..., Any] = self.linker.namespace[name]
        return function

    def _words(self, template: Sequence[Part], otherwise: str, at: Text) -> Callable[..., str]:
        words = compile_template(self.root, template, NAME_WIDTH, self.variables) if template else None
        return self._function(words or Expr(otherwise, TEXT), at)

    def _share(self, text: Text | None, what: str) -> Callable[..., float]:
        share = (
            self._checked(self.root.expression(text, NUMBER), text, what, 1) if text else Expr("0", NUMBER)
        )
        return self.linker.function(share.code, (text or self.name).span.place)

    def _checked(self, number: Expr, at: Text, what: str, *most: float) -> Expr:
        if not number.is_constant:
            return derive(f"{self.linker.bind(checked)}({number.code}, {what!r}, *{most!r})", NUMBER, number)
        try:
            checked(number.value, what, *most)
        except ValueError as error:
            raise at.error(str(error)) from None
        return number

    def _of_kind(self, scope: Scope, kind: Text, trait: str) -> tuple[Callable[..., float], Level]:
        value = value_of(self.spec, kind, trait, self.params)
        if not isinstance(value, Form):
            return self._function(self.linker.constant(value, NUMBER), kind), Level.PACK
        at = value.part("cases")
        try:
            number = _as_number(scope.value(value, None, self.variables), at)
        except PackError as error:
            raise PackError(*map(self._naming_the_subject, error.problems)) from None
        if trait == PRIOR:
            number = self._checked(number, at, f"the prior of `{kind}`")
        return self._function(derive(f"({number.code} or 0)", NUMBER, number), at), number.level

    def _naming_the_subject(self, problem: Problem) -> Problem:
        """A kind is often written far from its belief's `each`, and guesses at that name."""
        for name, type_ in self.variables.items():
            if type_.kind == "number" and problem.message.startswith(f"`{name}` has no"):
                return replace(
                    problem, help=f"in a belief it is only a number; look it up, as in `LIST[{name}]`"
                )
        if not (self.variables and problem.help.startswith("`ruleplay facts")):
            return problem
        names = " and ".join(f"`{name}`" for name in self.variables)
        return replace(problem, help=f"`{self.name}` is about {names}; {problem.help}")

    def trait(self, scope: Scope, trait: Text) -> Expr:
        """A map from each kind to its function. It is compiled where it is used, as a formula is."""
        if (key := (id(scope), trait)) not in self._traits:
            with scope.shared.defining(Text.at(f"{self.name}.{trait}", trait.span)):
                compiled = {str(kind): self._of_kind(scope, kind, trait) for kind in self.spec.kinds}
            functions = {kind: function for kind, (function, _) in compiled.items()}
            name = self.linker.name_for(tuple(functions.items()), lambda _: functions)
            level = max(Level.REQUEST, *(level for _, level in compiled.values()))
            self._traits[key] = scope, Expr(name, NOTHING, level)
        return self._traits[key][1]

    def _mean(self, trait: Text, opinion: Expr, compiler: Compiler) -> Expr:
        scope = compiler.names.scope if isinstance(compiler.names, _WithTraits) else compiler.names
        assert isinstance(scope, Scope)
        least = self.spec.traits[trait].skip_under if trait in self.spec.traits else 0
        form = f"{self.linker.bind(mean_trait)}(f, r, s, {{0}}, {{1}}, {least!r})"
        return spreading(form, NUMBER, opinion, self.trait(scope, trait))

    def evidence(self, spec: EvidenceSpec) -> tuple[Conditions, Expr]:
        """Its conditions, and what it writes for each subject that passes them."""
        assert spec.chance
        subject = self.subject
        conditions = compile_conditions(self.root, spec.each, spec.when, subjects=self.spec.each)
        node, snippet = parse(spec.chance)
        compiler = Compiler(
            _WithTraits(self, self.root, self.linker), snippet, conditions.variables | {"kind": self.kind}
        )
        chance = self._checked(
            _as_number(compiler.compile(node), spec.chance), spec.chance, f"the chance of `{spec.id}`"
        )
        kinds = Loop([("kind", self.linker.constant(self.belief.kinds, list_of(self.kind)))])
        chances = kinds.around(chance, list_of(NUMBER))
        words = (
            compile_template(self.root, spec.because, EVIDENCE_WIDTH, conditions.variables)
            if spec.because
            else self.linker.constant(f"see {spec.id}", TEXT)
        )
        write = f"{{'subject': {subject.code}, 'chances': {chances.code}, 'words': {words.code}}}"
        code = f"(spend(r, {STEPS_TO_WEIGH}) or ({self.linker.bind(self.belief)}, {write}),)"
        return conditions, derive(code, NOTHING, chances, words)


@dataclass(slots=True)
class _WithTraits:
    """The names in a `chance`: `backs` is the kind's trait, and `backs(other)` that in another's place."""

    belief: BeliefCompiler
    scope: Scope
    linker: Linker

    def lookup(self, node: ast.Name, compiler: Compiler) -> Expr:
        own = [Expr(f"v_{name}", type_) for name, type_ in self.belief.variables.items()]
        return self._trait(node.id, own) or self.scope.lookup(node, compiler)

    def call(self, name: ast.Name, node: ast.Call, compiler: Compiler) -> Expr:
        if name.id not in traits_of(self.belief.spec):
            return self.scope.call(name, node, compiler)
        wanted = self.belief.variables
        given = arguments(node, compiler, f"{name.id}({', '.join(wanted)})", len(wanted))
        expr = self._trait(name.id, list(map(compiler.expect, given, wanted.values())))
        assert expr
        return expr

    def expression(self, text: Text, wanted: Type | None, variables: dict[str, Type]) -> Expr:
        return self.scope.expression(text, wanted, variables)

    def has(self, name: str) -> bool:
        return name in traits_of(self.belief.spec) or self.scope.has(name)

    def note_field(self, field: str) -> None:
        self.scope.note_field(field)

    def may_mean_a_name(self, word: str, variables: Iterable[str]) -> bool:
        return self.scope.may_mean_a_name(word, variables)

    def _trait(self, name: str, subject: Sequence[Expr]) -> Expr | None:
        if not (trait := next((each for each in traits_of(self.belief.spec) if each == name), None)):
            return None
        by_kind = self.belief.trait(self.scope, trait)
        slots = "".join(f", {{{index}}}" for index in range(len(subject)))
        expr = spreading(f"{by_kind.code}[v_kind](f, r, s{slots})", NUMBER, *subject)
        expr.level, expr.loops = Level.REQUEST, expr.loops | {"kind"}
        return expr


def _part_of_subject(index: int, type_: Type, opinion: Expr, compiler: Compiler) -> Expr:
    return spreading(f"{{0}}.subject[{index}]", type_, opinion)


def _as_number(expr: Expr, at: Text) -> Expr:
    """A condition counts as 1 if it holds, and otherwise as 0."""
    if expr.type.kind == "boolean":
        return derive(f"(1 if {expr.code} else 0)", NUMBER, expr)
    if expr.type.kind not in ("number", "nothing"):
        raise at.error(f"this is {expr.type}, but a number or a condition is needed")
    return expr
