"""Plays an episode without each rule and with each param flipped, sparing play whose result is known."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Self

from ruleplay.arena.contest import Contest, Played
from ruleplay.arena.flips import Flip, flips_of
from ruleplay.arena.sharing import SharedPlay
from ruleplay.core.errors import UserError
from ruleplay.core.language.runtime import Compiled, Values
from ruleplay.core.loading.files import PackSource
from ruleplay.core.pack import Pack
from ruleplay.core.pack.installed import rebuild_pack
from ruleplay.core.pack.switches import listings_of, rulebooks_of, split_overrides, switch_for, switched_off
from ruleplay.core.rules.rulebook import Rule, RuleKind

# Rules are switched off in place, so this copy is not the one that an opponent may be playing.
_private: Callable[[PackSource], Pack] = lru_cache(maxsize=2)(rebuild_pack)


@dataclass(frozen=True, slots=True)
class PlayedWhole(Played):
    """An episode with no rule left out."""

    fired: frozenset[str] = field(kw_only=True)
    """The ids that fired on any candidate, table row or event, or wrote a text."""


@dataclass(frozen=True, slots=True)
class LeaveOneOut(Contest):
    """The first pack is whole, and each of the others lacks one of `rules`, or has one param flipped."""

    rules: tuple[str, ...] = ()
    """The ids, and then the names of the flips."""
    flips: Mapping[str, Flip] = field(default_factory=dict)
    kept: tuple[str, ...] = ()
    """The rules and the params that a `never` protects."""

    @classmethod
    def from_contest(cls, contest: Contest, pack: Pack) -> Self:
        fixed = {*pack.protected, *split_overrides(pack.spec, pack.source.overrides)[1]}
        rules = tuple(rule for rule in listings_of(pack.spec) if rule not in fixed)
        flips, fixed_params = flips_of(pack)
        if not (rules or flips):
            raise UserError(f"{pack.name} has no rule or text that can be switched off")
        whole = pack.source
        edits = [switch_for(rule, pack.spec) for rule in rules] + [flip.override for flip in flips]
        settings = {each.name: getattr(contest, each.name) for each in fields(contest)}
        return replace(
            cls(**settings),
            packs=(whole, *(replace(whole, overrides=(*whole.overrides, edit)) for edit in edits)),
            rules=(*rules, *(flip.name for flip in flips)),
            flips={flip.name: flip for flip in flips},
            kept=(*sorted(pack.protected), *(flip.present for flip in fixed_params)),
        )

    def results(self, episode: int) -> list[Played]:
        pack, shared = _private(self.packs[0]), SharedPlay[Played]()
        with _watching(pack) as fired:
            whole = self.play(pack, episode, shared=shared)
        measured = {each.name: getattr(whole, each.name) for each in fields(whole)}
        results: list[Played] = [PlayedWhole(**measured, fired=frozenset(fired))]
        for rule, edited in zip(self.rules, self.packs[1:], strict=True):
            if rule in self.flips:
                results.append(self.play(edited, episode, shared=shared))
            # One that did not fire changes nothing, unless it used up steps for want of which another failed.
            elif rule in fired or whole.warning:
                with switched_off(pack, rule):
                    results.append(self.play(pack, episode, shared=shared))
            else:
                results.append(whole)
        return results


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
