"""How often each of a pack's rules fired and decided, and in which games, counted from the log's records."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from ruleplay.core.audit.log.records import DecisionRecord, OutcomeRecord, PackRecord
from ruleplay.core.pack.rule_list import BELIEF, Listing
from ruleplay.core.rules.rulebook import ONLY_CANDIDATE, TIE

_OCCASIONS = ""
_TEXT = "text"
"""Stands for a section, as a text and a rule may have one id."""
RuleKey = tuple[str, str, str]
"""A section, the name of a decision, table or event, and an id."""


@dataclass(frozen=True, slots=True)
class RuleUse:
    id: str
    effect: str
    place: str
    is_own: bool
    """It is in the pack's own file, and that extends another."""
    fired: int
    """A text fires when it writes a candidate."""
    decided: int
    """For a text, how often it wrote the choice."""
    wins: int
    losses: int
    """The games in which it acted."""


@dataclass(frozen=True, slots=True)
class RuleGroup:
    """The rules of one decision, table, event or unused ruleset."""

    section: str
    name: str
    occasions: int
    rules: Sequence[RuleUse]
    is_whole: bool
    """The log tells of every occasion, so a rule that it does not name never fired."""


@dataclass(slots=True)
class Usage:
    """A rule counts once for each occasion, however many candidates."""

    pack: PackRecord
    fired: Counter[RuleKey] = field(default_factory=Counter)
    decided: Counter[tuple[str, str]] = field(default_factory=Counter)
    chosen: Counter[tuple[str, str]] = field(default_factory=Counter)
    bare_decisions: int = 0
    """Those whose records name only the rules that fired on the choice."""
    open_episodes: int = 0
    """Those with no record of what fired on their events and in their tables."""
    wins: int = 0
    losses: int = 0
    _acted: defaultdict[bool, Counter[RuleKey]] = field(default_factory=lambda: defaultdict(Counter))
    """By whether the game was won."""

    _vetoes: set[RuleKey] = field(init=False)

    def __post_init__(self) -> None:
        listed = self.pack.outline.get("decide", {}).items()
        self._vetoes = {
            ("decide", name, each.id)
            for name, rules in listed
            for each in rules
            if each.effect in ("forbid", "never")
        }

    def count(self, record: DecisionRecord) -> set[RuleKey]:
        """Gives the rules that acted: each that decided, fired on the choice, wrote it, or vetoed."""
        self.decided[record.decision, record.rule] += 1
        self.chosen[record.decision, _text_chosen(record)] += 1
        self.bare_decisions += record.is_bare
        self.fired.update(firings := _firings(record))
        rules = {("decide", record.decision, rule) for rule in (record.rule, *record.fired, *record.vetoes)}
        return rules | (firings & self._vetoes) | {(_TEXT, record.decision, _text_chosen(record))}

    def fill_in(self, bare: DecisionRecord, again: DecisionRecord) -> None:
        self.bare_decisions -= 1
        self.chosen[again.decision, _text_chosen(again)] += 1
        self.fired.update(_firings(again) - _firings(bare))

    def count_outcome(self, outcome: OutcomeRecord) -> None:
        self.open_episodes -= 1
        self.fired.update(fired_outside_decisions(outcome))

    def count_game(self, acted: Collection[RuleKey], is_won: bool) -> None:
        self.wins += is_won
        self.losses += not is_won
        self._acted[is_won].update(acted)

    def groups(self) -> list[RuleGroup]:
        """Those with the author's own rules come first, and those that never came up last."""
        return sorted(
            self._groups(),
            key=lambda group: (not any(rule.is_own for rule in group.rules), not group.occasions),
        )

    def _groups(self) -> Iterator[RuleGroup]:
        # What the log names is listed even if the outline lacks it, as with a tie or the fallback.
        listed = {
            (section, name): list({(each.id, each.effect == "text"): each for each in rules}.values())
            for section, groups in self.pack.outline.items()
            if section != BELIEF
            for name, rules in groups.items()
        }
        known = {(*group, each.id) for group, rules in listed.items() for each in rules}
        for section, name, rule in dict.fromkeys([*self.fired, *(("decide", *key) for key in self.decided)]):
            if (section, name, rule) not in known:
                listed.setdefault((section, name), []).append(Listing(rule, "", ""))
        gaps = {"decide": self.bare_decisions, "observe": self.open_episodes, "table": self.open_episodes}
        for (section, name), rules in listed.items():
            uses = [self._use(section, name, each) for each in rules if each.id != _OCCASIONS]
            uses.sort(key=lambda use: (not use.is_own, -use.decided, -use.fired))
            yield RuleGroup(section, name, self.fired[section, name, _OCCASIONS], uses, not gaps.get(section))

    def _use(self, section: str, name: str, rule: Listing) -> RuleUse:
        key, (*extended, own) = (section, name, rule.id), self.pack.source.files
        decided = self.decided[name, rule.id] if section == "decide" else 0
        acted_as = key
        if rule.effect == "text":
            # A bare record names its text only if no rule decided.
            decided = max(decided * bool(self.bare_decisions), self.chosen[name, rule.id])
            acted_as = _TEXT, name, rule.id
        is_own = bool(extended) and rule.place.rpartition(":")[0] == own.name
        games = self._acted[True][acted_as], self._acted[False][acted_as]
        return RuleUse(rule.id, rule.effect, rule.place, is_own, self.fired[key], decided, *games)


def fired_outside_decisions(outcome: OutcomeRecord) -> dict[RuleKey, int]:
    return {
        (section, name, rule): count
        for section, groups in outcome.fired.items()
        for name, counts in groups.items()
        for rule, count in counts.items()
    }


def _text_chosen(record: DecisionRecord) -> str:
    return next((each.template for each in record.candidates if each.status == "chosen"), "")


def _firings(record: DecisionRecord) -> set[RuleKey]:
    own = [*(record.fired_any or ()), *record.fired, *record.vetoes, _OCCASIONS]
    if record.source == "rules" and record.rule not in (TIE, ONLY_CANDIDATE):
        own.append(record.rule)
    return {("decide", record.decision, rule) for rule in own}
