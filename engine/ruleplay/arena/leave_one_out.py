"""Plays an episode without each rule in turn, sparing all the play whose result is already known."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache, partial
from typing import Self

from ruleplay.arena.contest import Contest, Played
from ruleplay.core.contract.game import Frame
from ruleplay.core.contract.referee import Referee
from ruleplay.core.errors import UserError
from ruleplay.core.language.runtime import Compiled, Values
from ruleplay.core.loading.files import PackSource
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.pack.switches import listings_of, rulebooks_of, split_overrides, switch_for, switched_off
from ruleplay.core.rules.rulebook import Rule, RuleKind
from ruleplay.core.seat import Seat
from ruleplay.offline.playing import LocalTable

Tape = list[tuple[Frame, list[Frame]]]
"""Each frame that a seat heard, with its replies."""

# Rules are switched off in place, so this copy is not the one that an opponent may be playing.
_private: Callable[[PackSource], Pack] = lru_cache(maxsize=2)(rebuild_pack)


@dataclass(frozen=True, slots=True)
class PlayedWhole(Played):
    """An episode with no rule left out."""

    fired: frozenset[str] = field(kw_only=True)
    """The ids that fired on any candidate, table row or event, or wrote a text."""


@dataclass(frozen=True, slots=True)
class LeaveOneOut(Contest):
    """The first pack is whole, and each of the others lacks one of `rules`."""

    rules: tuple[str, ...] = ()

    @classmethod
    def from_contest(cls, contest: Contest, pack: Pack) -> Self:
        fixed = {*pack.protected, *split_overrides(pack.spec, pack.source.overrides)[1]}
        rules = tuple(rule for rule in listings_of(pack.spec) if rule not in fixed)
        if not rules:
            raise UserError(f"{pack.name} has no rule or text that can be switched off")
        whole = pack.source
        without = (replace(whole, overrides=(*whole.overrides, switch_for(r, pack.spec))) for r in rules)
        settings = {each.name: getattr(contest, each.name) for each in fields(contest)}
        return replace(cls(**settings), packs=(whole, *without), rules=rules)

    def results(self, episode: int) -> list[Played]:
        source, tapes = self.packs[0], defaultdict[int, Tape](list)
        pack = _private(source)

        def table(referee: Referee, seats: Mapping[int, Seat], taping: bool) -> LocalTable:
            opponents = self.opponents(episode, referee.roles)
            for number in seats.keys() - opponents.keys():
                seats[number].pack = pack
            if taping:
                return _TapingTable(referee, seats, tapes=tapes)
            return _PlaybackTable(referee, seats, tapes={number: tapes[number] for number in opponents})

        with _watching(pack) as fired:
            whole = self.play(source, episode, table=partial(table, taping=True))
        measured = {each.name: getattr(whole, each.name) for each in fields(whole)}
        results: list[Played] = [PlayedWhole(**measured, fired=frozenset(fired))]
        for rule in self.rules:
            # One that did not fire changes nothing, unless it used up steps for want of which another failed.
            if rule in fired or whole.warning:
                with switched_off(pack, rule):
                    results.append(self.play(source, episode, table=partial(table, taping=False)))
            else:
                results.append(whole)
        return results


@dataclass(slots=True)
class _TapingTable(LocalTable):
    tapes: Mapping[int, Tape] = field(kw_only=True)

    def deliver(self, seat: int, frame: Frame) -> list[Frame]:
        replies = self.seats[seat].receive(frame)
        self.tapes[seat].append((frame, replies))
        return replies


@dataclass(slots=True)
class _PlaybackTable(LocalTable):
    """A seat answers from its tape until it hears something new. Only then does it catch up and think."""

    tapes: dict[int, Tape] = field(kw_only=True)
    _heard: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))

    def deliver(self, seat: int, frame: Frame) -> list[Frame]:
        if seat in self.tapes:
            tape, heard = self.tapes[seat], self._heard[seat]
            if heard < len(tape) and tape[heard][0] == frame:
                self._heard[seat] += 1
                return tape[heard][1]
            del self.tapes[seat]
            if frame.get("type") == "final":
                return []
            for earlier, _ in tape[:heard]:
                self.seats[seat].receive(earlier)
        return self.seats[seat].receive(frame)


@contextmanager
def _watching(pack: Pack) -> Iterator[set[str]]:
    """Collects the ids that fire or fail meanwhile, on whatever path."""
    fired: set[str] = set()

    def watched(name: str, run: Compiled, gives_list: bool) -> Compiled:
        def noting(facts: object, request: Values, candidate: Values) -> object:
            try:
                result = run(facts, request, candidate)
            except Exception:
                fired.add(name)
                raise
            if result or not (gives_list or result is None):
                fired.add(name)
            return result

        return noting

    rules = [(rule, rule.run) for rulebook in rulebooks_of(pack) for rule in rulebook.rules]
    texts = [(text, text.texts) for plan in pack.decisions.values() for text in plan.texts]
    for rule, run in rules:
        rule.run = watched(rule.id, run or _constant(rule), rule.effect is RuleKind.REMEMBER)
    for text, write in texts:
        text.texts = watched(text.id, write, gives_list=True)
    try:
        yield fired
    finally:
        for rule, run in rules:
            rule.run = run
        for text, write in texts:
            text.texts = write


def _constant(rule: Rule) -> Compiled:
    return lambda *_: rule.points
