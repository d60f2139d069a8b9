"""One decision of the edited pack, in a game or in a changed situation: its candidates against its rules."""

import json
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

from ruleplay.core.audit.explanation import Status, by_status, explain, explain_candidate
from ruleplay.core.audit.inspection import Inspector
from ruleplay.core.audit.log.records import DecisionRecord
from ruleplay.core.audit.log.stored_explanation import as_recorded
from ruleplay.core.contract.game import Json
from ruleplay.core.errors import UserError
from ruleplay.core.pack import Pack
from ruleplay.core.rules.rulebook import Candidate, Rule
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision
from ruleplay.explain.as_example import example_of, expectation_of
from ruleplay.explain.value_tree import Value, ValueTree
from ruleplay.explain.why_not import first_miss
from ruleplay.explain.words import decimals_among
from ruleplay.studio.jobs.draft import Draft
from ruleplay.studio.jobs.games import OpenGame
from ruleplay.studio.rendering import rendered
from ruleplay.workbench.examples.what_if import least_planted, play_what_if

RIVALS_SHOWN = 3


@dataclass(frozen=True, slots=True)
class InGame:
    game: OpenGame
    n: int


Subject = InGame | str
"""A logged decision, or an example as JSON."""


@dataclass(frozen=True, slots=True)
class Look:
    """What the user has opened."""

    page: int = 0
    rule: str | None = None
    """By default the one that decided, and "" for none."""
    candidate: int | None = None
    """Its place among all, best first."""
    values: frozenset[str] = frozenset()
    """The way to each value that is open."""


@dataclass(frozen=True, slots=True)
class Told:
    verdict: str
    details: str
    decided_at: str
    """The place of the deciding rule, if there is one."""
    fired_at: list[str]
    """The places of all that fired on the choice, and of the text that wrote it."""
    expectation: Json


@dataclass(slots=True)
class _Made:
    pack: Pack
    decision: Decision
    seat: Seat | None = None
    logged: DecisionRecord | None = None


@lru_cache(maxsize=2)
def _made(draft: Draft, subject: Subject) -> _Made:
    if isinstance(subject, str):
        played = play_what_if(draft.pack, json.loads(subject))
        return _Made(played.pack, played.decision)
    for step in subject.game.steps(draft.pack):
        for pair in step.pairs:
            if pair.logged and pair.logged.n == subject.n and pair.decision:
                return _Made(draft.pack, pair.decision, step.seat, pair.logged)
    raise UserError(f"this pack makes no decision where the game has number {subject.n}")


def situation_of(draft: Draft, subject: InGame) -> Json:
    """As an example."""
    made = _made(draft, subject)
    if not (made.seat and made.seat.player and made.decision.values):
        raise UserError(f"decision {subject.n} answered a frame that could not be read")
    when = f"decision {subject.n}" if made.decision.turn is None else f"turn {made.decision.turn}"
    name = f"{subject.game.title}, {when}, {made.decision.kind}"
    example = example_of(name, made.seat, made.decision, made.seat.player.situation())
    return least_planted(made.pack, example | {"expect": {}})


def tell(draft: Draft, subject: Subject, look: Look) -> Generator[Told, None, None]:
    made = _made(draft, subject)
    pack, decision = made.pack, made.decision
    why, was = explain(decision, pack, most=1, depth=0), None
    if isinstance(subject, InGame) and made.logged:
        span = subject.game.span
        was = replace(as_recorded(made.logged, span.pack), played=span.played(span.seat).get(subject.n))
    wordings = list(pack.game.wording(decision.facts)) if pack.game.wording and decision.facts else []
    grid = _Grid(decision, Inspector.of(decision, pack), look) if decision.ruling else None
    fired_at = [str(rule.place) for rule in decision.winner.fired] if decision.winner else []
    if decision.plan and decision.winner:
        fired_at += [str(text.place) for text in decision.plan.texts if text.id == decision.winner.template]
    yield Told(
        rendered("verdict.html", why=why, was=was, decision=decision, logged=made.logged),
        rendered("grid.html", why=why, grid=grid, wordings=wordings),
        why.place or next(iter(fired_at), ""),
        fired_at,
        expectation_of(decision),
    )


@dataclass(frozen=True, slots=True)
class _Branch:
    value: Value
    way: str
    parts: list["_Branch"] | None
    """None unless it is open."""


@dataclass(frozen=True, slots=True)
class _Cell:
    """One rule on one candidate, opened."""

    candidate: int
    fired: bool
    words: str
    values: list[_Branch] = field(default_factory=list)


class _Grid:
    """A page of the candidates, with the best always first. The rules that fired on any of them lead."""

    def __init__(self, decision: Decision, inspector: Inspector, look: Look) -> None:
        assert decision.ruling and decision.plan
        self._look, self._inspector, self._tree = look, inspector, ValueTree(decision, inspector)
        groups = by_status(decision.ruling, decision.winner)
        ranked: list[tuple[Candidate, Status]] = [
            (each, status) for status in groups for each in groups[status]
        ]
        self._candidates = [each for each, _ in ranked]
        self.total, self.pages = len(ranked), max(1, -(-(len(ranked) - 1) // RIVALS_SHOWN))
        self.page = min(look.page, self.pages - 1)
        support = decision.support
        self.deciding = decision.deciding and decision.deciding.rule
        self.open_rule = (support.rule.id if support else "") if look.rule is None else look.rule
        at = self._candidates.index(support.subject) if support and look.rule is None else look.candidate or 0
        self._open_candidate = min(at, self.total - 1)
        start = 1 + self.page * RIVALS_SHOWN
        places = [*range(self.total)[:1], *range(self.total)[start : start + RIVALS_SHOWN]]
        places += [self._open_candidate] * (self.total > 0 and self._open_candidate not in places)
        self.columns = {at: explain_candidate(ranked[at][0], ranked[at][1], inspector) for at in places}
        self.decimals = decimals_among(list(self.columns.values())[:2])
        self.text_places = {text.id: str(text.place) for text in decision.plan.texts}
        fired = set(chain(*(self._candidates[at].fired for at in places)))
        self.fired = [rule for rule in decision.plan.rulebook.rules if rule in fired]
        self.unfired = [rule for rule in decision.plan.rulebook.rules if rule not in fired]

    def points(self, rule: Rule, at: int) -> float | None:
        return self._candidates[at].fired.get(rule)

    def cell(self, rule: Rule) -> _Cell:
        at = self._open_candidate
        candidate = self._candidates[at]
        if rule in candidate.fired:
            values = self._tree.seen_by(rule, candidate)
            return _Cell(at, True, self._inspector.reason(rule, candidate), list(self._branches(values)))
        if not (miss := first_miss(rule.conditions, self._inspector, candidate.values)):
            return _Cell(at, False, "")
        values = self._tree.read_by(miss.parts, candidate.values)
        return _Cell(at, False, miss.words, list(self._branches(values)))

    def _branches(self, values: list[Value], above: str = "") -> Iterator[_Branch]:
        for value in values:
            way = f"{above}\n{value.label}"
            parts = value.parts() if value.parts and way in self._look.values else None
            yield _Branch(value, way, None if parts is None else list(self._branches(parts, way)))
