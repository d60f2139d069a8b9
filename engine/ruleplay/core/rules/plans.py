"""What a pack compiles to: a plan for each decision, table and event, and for the advisor."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ruleplay.core.contract.game import DecisionKind
from ruleplay.core.contract.restatements import Restating
from ruleplay.core.errors import Place
from ruleplay.core.language.code import Expr
from ruleplay.core.language.conditions import Conditions
from ruleplay.core.language.runtime import Compiled, Values, spend
from ruleplay.core.rules.beliefs.observations import Belief
from ruleplay.core.rules.beliefs.opinions import BeliefPlan
from ruleplay.core.rules.memory import Fields, Memory
from ruleplay.core.rules.rulebook import Candidate, Rule, Rulebook, Ruling

Write = tuple[Memory | Belief, Fields | None]
"""A row to remember, or None to forget them all."""
STEPS_TO_READ_A_CHARACTER = 40
ADVISOR_TEMPLATE = "advisor"
WRITTEN = "#written"
"""Where a candidate keeps its text as the pack wrote it, before the game read it."""
MEANT = "#meant"
"""Where a candidate keeps its `means`, if it is read as that."""


@dataclass(slots=True)
class TextSource:
    id: str
    place: Place
    conditions: Conditions
    texts: Compiled
    say: Expr
    unexplained: str
    """The reason to give where neither it nor a rule has one."""
    reasons: Compiled | None
    """Gives each text with its `because`."""
    meanings: Compiled | None
    """Each text, paired with its `means`."""

    def reason_for(self, candidate: Candidate, facts: object, request: Values) -> str:
        pairs = self.reasons(facts, request, {}) if self.reasons else ()
        return next((str(reason) for written, reason in pairs if written == candidate.values[WRITTEN]), "")


@dataclass(slots=True)
class Bounds:
    """What a pack lets an advisor do."""

    place: Place
    when: Compiled
    within: Compiled
    prompt: Compiled
    shortlist: int
    draft: bool
    seconds: float


@dataclass(slots=True)
class RestatingPlan:
    """When a pack has an advisor restate a text, and how far it believes it."""

    kind: Restating
    when: Compiled
    prompt: Compiled
    most: int
    seconds: float
    may_pass_over: bool
    worse: Compiled | None
    otherwise: Sequence[tuple[str, Compiled]]
    """Each further condition on a restatement that is not `worse`, as written and compiled."""


@dataclass(slots=True)
class ScoreTable:
    name: str
    variable: str
    rows: Compiled
    rulebook: Rulebook

    def ruling(self, facts: object, request: Values) -> Ruling:
        rows = [Candidate(self.variable, row) for row in dict.fromkeys(self.rows(facts, request, {}))]
        self.rulebook.weigh(facts, request, rows)
        return self.rulebook.resolve(rows)

    def scores(self, facts: object, request: Values) -> dict[Any, float]:
        """The table's value in expressions. The ruling stays with the request, for `why`."""
        ruling = request["#table", self.name] = self.ruling(facts, request)
        return {row.value: row.score for row in ruling.allowed}


def tables_used(names: Iterable[str], request: Values) -> dict[str, Ruling]:
    return {name: request["#table", name] for name in names if ("#table", name) in request}


@dataclass(slots=True)
class DecisionPlan:
    name: str
    kind: DecisionKind
    rulebook: Rulebook
    texts: Sequence[TextSource]
    tables: Mapping[str, ScoreTable]
    reply: Mapping[str, Compiled]
    writes: Compiled | None
    bounds: Bounds | None
    outcome_used: Collection[str]
    """The names that its reply, writes and bounds refer to."""
    beliefs: Mapping[str, BeliefPlan]
    candidate: Callable[..., Candidate] = field(init=False)
    """Makes one from a value and, for a text, its template."""

    def __post_init__(self) -> None:
        self.candidate = partial(Candidate, self.kind.candidate)

    def written_candidates(
        self, facts: object, request: Values, read: Callable[[str], Any], only: Sequence[TextSource] = ()
    ) -> list[Candidate]:
        templates: dict[str, str] = {}
        meanings: dict[str, str] = {}
        for source in only or self.texts:
            for text in source.texts(facts, request, {}):
                templates.setdefault(text, source.id)
            if source.meanings:
                meanings = dict(source.meanings(facts, request, {})) | meanings
        spend(request, STEPS_TO_READ_A_CHARACTER * sum(len(meanings.get(text, text)) for text in templates))
        candidates = []
        for text, template in templates.items():
            value, marks = read(text), {WRITTEN: text}
            if self.kind.meant and text in meanings:
                value, marks[MEANT] = self.kind.meant(value, meanings[text]), meanings[text]
            candidates.append(self.candidate(value, template))
            candidates[-1].values.update(marks)
        return candidates

    def rule_on(self, facts: object, request: Values, candidates: Sequence[Candidate]) -> Ruling:
        self.rulebook.weigh(facts, request, candidates)
        return self.rulebook.resolve(candidates)

    def reply_for(self, facts: object, request: Values, outcome: Values, skip: Collection[str]) -> Fields:
        """The reply's fields. One that comes out as nothing is left to the game."""
        reply = {}
        for name, run in self.reply.items():
            if name not in skip and (value := run(facts, request, outcome)) is not None:
                reply[name] = value
        return reply


@dataclass(slots=True)
class EventPlan:
    rulebook: Rulebook
    tables: Mapping[str, ScoreTable]

    def observe(self, facts: object, request: Values) -> list[tuple[Rule, list[Write]]]:
        rulebook = self.rulebook
        spend(request, rulebook.steps)
        fired = []
        for position in rulebook.match(facts, request):
            rule = rulebook.rules[position]
            if rule.run and (rounds := rule.run(facts, request, request)):
                fired.append((rule, [write for writes in rounds for write in writes]))
        return fired
