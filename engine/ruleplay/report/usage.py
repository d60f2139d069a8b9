"""How often each of a pack's rules fired, and how often it decided."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ruleplay.core.decision import Decision
from ruleplay.core.logs import DecisionRecord
from ruleplay.core.pack import Pack
from ruleplay.core.rulebook import Rule
from ruleplay.core.seat import Seat
from ruleplay.core.stages import TextSource
from ruleplay.examples import fired_in


@dataclass(frozen=True, slots=True)
class RuleUse:
    id: str
    effect: str
    place: str
    fired: int
    decided: int


@dataclass(frozen=True, slots=True)
class Group:
    """The rules of one decision, table or event."""

    section: str
    name: str
    occasions: int
    rules: Sequence[RuleUse]


@dataclass(slots=True)
class Usage:
    """Counts by the name of a decision or an event. A rule counts once for each, however many candidates."""

    occasions: Counter[str] = field(default_factory=Counter)
    fired: Counter[tuple[str, str]] = field(default_factory=Counter)
    decided: Counter[tuple[str, str]] = field(default_factory=Counter)
    tables: Counter[str] = field(default_factory=Counter)

    def count_logged(self, record: DecisionRecord) -> None:
        self.occasions[record.decision] += 1
        self.decided[record.decision, record.rule] += 1
        for rule in _logged(record):
            self.fired[record.decision, rule] += 1

    def count_replayed(self, record: DecisionRecord, decision: Decision) -> None:
        """Add what the log leaves out: the rules that fired only on losers, in tables, or as texts."""
        self.fired.update((record.decision, rule) for rule in fired_in(decision) - _logged(record))
        self.tables.update(decision.tables.keys())

    def count_observed(self, seat: Seat) -> None:
        for event, _, rules in seat.observed:
            self.occasions[event.kind] += 1
            self.fired.update((event.kind, rule.id) for rule in rules)

    def groups(self, pack: Pack) -> Iterator[Group]:
        for name, stage in pack.decisions.items():
            rules = self._uses([name], [*stage.rulebook.rules, *stage.texts])
            # A tie, a lone candidate and the fallback decide too, though they are no rules.
            known = {rule.id for rule in rules}
            rules += [
                RuleUse(rule, "", "", 0, count)
                for (kind, rule), count in self.decided.items()
                if kind == name and rule not in known
            ]
            yield Group("decide", name, self.occasions[name], rules)
        tables = {name: table for stage in pack.decisions.values() for name, table in stage.tables.items()}
        for name, table in tables.items():
            users = [kind for kind, stage in pack.decisions.items() if name in stage.tables]
            yield Group("table", name, self.tables[name], self._uses(users, table.rulebook.rules))
        for name, event in pack.events.items():
            yield Group("observe", name, self.occasions[name], self._uses([name], event.rulebook.rules))

    def _uses(self, kinds: Sequence[str], rules: Iterable[Rule | TextSource]) -> list[RuleUse]:
        uses = {
            rule.id: RuleUse(
                rule.id,
                rule.effect.value if isinstance(rule, Rule) else "text",
                str(rule.place),
                sum(self.fired[kind, rule.id] for kind in kinds),
                sum(self.decided[kind, rule.id] for kind in kinds),
            )
            for rule in rules
        }
        return sorted(uses.values(), key=lambda use: (-use.decided, -use.fired))


def _logged(record: DecisionRecord) -> set[str]:
    return {*record.fired, *record.vetoes, record.rule}
