"""Plays a probed pack, in a situation or in a whole game, and notes what went wrong."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ruleplay.core.advice import Answer
from ruleplay.core.contract.game import Frame, Json
from ruleplay.core.errors import Place, describe
from ruleplay.core.language.runtime import MAX_STEPS, STEPS
from ruleplay.core.pack import Pack
from ruleplay.core.rules.never import FAILED, nevers_on
from ruleplay.core.rules.rulebook import Candidate, Rule, RuleKind, narrowed, rank_of, reason_of
from ruleplay.core.seat import Seat
from ruleplay.core.seat.decision import Decision
from ruleplay.workbench.examples.playing import fired_in
from ruleplay.workbench.verifying.probes import ProbingLinker

Harm = Literal["fallback", "event", "never", "because", "advisor", "saved"]
_UNREADABLE = "frame could not be read"
# The seat's warnings of failures that cost no move.
_WARNINGS: dict[str, Harm] = {"an observe rule": "event", "the advisor was not asked": "advisor"}


class Scenario(NamedTuple):
    decision: str
    given: Json
    memory: Mapping[str, Any] = {}


@dataclass(frozen=True, slots=True)
class Flaw:
    """Two are equal if the same part of the pack does the same harm."""

    harm: Harm
    culprit: str
    place: Place = field(compare=False)
    detail: str = field(compare=False)
    decision: Decision | None = field(default=None, compare=False)


class WatchedSeat(Seat):
    """Its advisor never answers, so the bounds and the prompt are worked out but the move is the rules'."""

    def __init__(self, pack: Pack, linker: ProbingLinker) -> None:
        super().__init__(pack, advisor=lambda _: Answer(error="no answer"), warn=self._heed, host="referee")
        self.linker = linker
        self.flaws: list[Flaw] = []
        self.fired: set[str] = set()
        self.met: list[tuple[Decision, Any]] = []
        """Each decision, with its situation."""
        self._start = Place(pack.source.files[-1].name, 1)
        self._explained: set[Place] = set()

    def receive(self, frame: Frame) -> list[Frame]:
        self.linker.culprits.clear()
        replies = super().receive(frame)
        self.fired.update(rule.id for _, _, rules in self.observed for rule in rules)
        for decision in self.decisions:
            if self.player and _UNREADABLE not in decision.error:
                self.fired |= fired_in(decision)
                self.met.append((decision, self.player.situation()))
                self.flaws += (replace(flaw, decision=decision) for flaw in self._flaws_in(decision))
        return replies

    def _heed(self, warning: str) -> None:
        for opening, harm in _WARNINGS.items():
            if warning.startswith(opening):
                self.flaws.append(Flaw(harm, *self._culprit(harm), warning))
                self.linker.culprits.clear()

    def _culprit(self, otherwise: str) -> tuple[str, Place]:
        return next(iter(self.linker.culprits), (otherwise, self._start))

    def _flaws_in(self, decision: Decision) -> Iterator[Flaw]:
        for rule, error in decision.values.get(FAILED, {}).items():
            yield Flaw("never", rule.id, rule.place, f"it fails, and so counts as firing: {error}")
        ruling = decision.ruling
        if decision.error:
            culprit = self._culprit(decision.kind)
            if ruling and ruling.candidates and not ruling.allowed and not self.linker.culprits:
                rules = _vetoes_to_blame(ruling.candidates)
                culprit = ", ".join(rule.id for rule in rules), rules[0].place
            yield Flaw("fallback", *culprit, f"`{decision.kind}` gets the fallback: {decision.error}")
        elif ruling:
            yield from self._failing_reasons(decision)
            yield from _saves(decision)

    def _failing_reasons(self, decision: Decision) -> Iterator[Flaw]:
        assert decision.ruling
        values = {**decision.values, STEPS: MAX_STEPS}
        for candidate in decision.ruling.candidates:
            for rule in candidate.fired:
                if rule.place not in self._explained:
                    self._explained.add(rule.place)
                    try:
                        reason_of(rule, decision.facts, values, candidate)
                    except Exception as error:
                        yield Flaw("because", rule.id, rule.place, f"its `because` fails: {describe(error)}")


def _vetoes_to_blame(candidates: Sequence[Candidate]) -> list[Rule]:
    """One that rules them all out by itself, or else all of them, led by the one that took the most."""
    vetoes = [each.veto for each in candidates if each.veto]
    rules = sorted(dict.fromkeys(vetoes), key=vetoes.count, reverse=True)
    return [rule for rule in rules if all(rule in each.fired for each in candidates)][:1] or rules


def _saves(decision: Decision) -> Iterator[Flaw]:
    """The `never` that stopped the move which the other rules would have made."""
    assert decision.ruling
    if not any(map(nevers_on, decision.ruling.candidates)):
        return
    left = [
        each
        for each in decision.ruling.candidates
        if not any(rule.effect is RuleKind.FORBID for rule in each.fired)
    ]
    wanted = min(narrowed(left, decision.ruling.requirements), key=lambda each: rank_of(each.score))
    for rule in nevers_on(wanted)[:1]:
        detail = f"in `{decision.kind}`, the other rules would have played `{str(wanted)[:200]}`"
        yield Flaw("saved", rule.id, rule.place, detail)


def play_scenario(pack: Pack, linker: ProbingLinker, scenario: Scenario) -> WatchedSeat | None:
    """None if it is no situation of the game, or does not ask for the decision."""
    try:
        *earlier, request = pack.game.stage(
            scenario.decision, pack.game.situation.model_validate(scenario.given)
        )
    except (ValueError, LookupError):
        return None
    seat = WatchedSeat(pack, linker)
    for frame in earlier:
        seat.receive(frame)
    seat.planted = scenario.memory
    seat.receive(request)
    asked = [each for each, _ in seat.met if each.kind == scenario.decision]
    # An example tests one decision, and the others on the way to it have scenarios of their own.
    seat.flaws = [flaw for flaw in seat.flaws if not flaw.decision or flaw.decision.kind == scenario.decision]
    return seat if asked else None
