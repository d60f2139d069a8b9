"""The order of a turn, and of the game's end. The judge, the facts and the forecast all go through here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import get_args

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.actions import act
from ruleplay.games.nomic.model.effects import SEATS, Effect, Moment, Window
from ruleplay.games.nomic.model.evaluation import (
    GameState,
    GameTurn,
    KeyName,
    Members,
    Number,
    Scene,
    Truth,
    anyone,
    both,
    either,
)
from ruleplay.kit import cached_property

VICTORY_RULE = 201
ADOPTION_RULE = 202
WINDFALL_RULE = 204
UNNUMBERED = -1
"""Stands for the number of a rule that is only proposed."""
WINDFALL_DIE = 12
LAST_TURNS = range(10, 16)
NEVER_ENDS = 10**9
OWN_KEY = "#"
"""Starts the names of the keys that are no part of the game's state."""
_SHORT = 12
_PLACE = {moment: place for place, moment in enumerate(get_args(Moment))}
_PRECEDENCE = {WINDFALL_RULE: -1, VICTORY_RULE: 1}
_WINDFALL, _LUCKY = tree.Gauge("windfall"), tree.Role("lucky")


@dataclass(frozen=True, eq=False)
class Provision:
    """What one rule does at one moment. Its effects' windows are in turn numbers, with both ends given.

    It is compared by identity, which is quick. So the functions that make one are cached, or no forecast
    would be found again.
    """

    rule: int
    moment: Moment
    effects: tuple[Effect, ...]
    author: int | None
    since: int

    @cached_property
    def last_turn(self) -> int:
        return max(effect.window.last_turn or 0 for effect in self.effects)

    @cached_property
    def _parts(self) -> tuple[object, ...]:
        return tuple(part for effect in self.effects for part in effect.parts)

    @cached_property
    def size(self) -> int:
        return len(self._parts)

    @cached_property
    def minds_windfall(self) -> bool:
        return self.moment == "windfall" or _WINDFALL in self._parts or _LUCKY in self._parts

    @cached_property
    def has_own_dice(self) -> bool:
        return self.rule not in (ADOPTION_RULE, WINDFALL_RULE) and any(
            isinstance(part, tree.Dice) for part in self._parts
        )

    @cached_property
    def minds_nays(self) -> bool:
        """Someone could do better by it if a seat votes nay."""
        voters = (tree.Role("aye_voters"), tree.Role("nay_voters"), tree.VoteResult("unanimous"))
        return self.rule != ADOPTION_RULE and any(part in voters for part in self._parts)

    @cached_property
    def is_steady(self) -> bool:
        """It only moves points, and how many depends on nothing that any rule can change."""
        return (
            all(isinstance(e.action, tree.Pay | tree.Transfer) and not e.window.times for e in self.effects)
            and not any(isinstance(part, tree.Score | tree.Key | tree.Rank) for part in self._parts)
            and not (self.minds_windfall or tree.Gauge("threshold") in self._parts)
        )

    @property
    def is_basic(self) -> bool:
        """No forecast can do without it, however long the rulebook."""
        return self.moment == "adoption" or (self.rule == WINDFALL_RULE and self.size < _SHORT)

    def is_spent(self, state: GameState, turn: int) -> bool:
        return all(
            turn >= (e.window.last_turn or 0) or state.keys.get(self._tally(place), -1) == e.window.times
            for place, e in enumerate(self.effects)
        )

    def _tally(self, place: int) -> KeyName:
        """Where the state counts how often an effect has applied."""
        return f"{OWN_KEY}{self.rule} {self.since} {self.moment} {place}", None

    def apply(self, state: GameState, turn: GameTurn) -> None:
        seen = state if self.is_steady else state.copy()
        scene = Scene(seen, turn, self.rule, self.moment, self.author, self.since)
        for place, effect in enumerate(self.effects):
            due = _is_open(effect.window, turn.number)
            if effect.then:
                scene.state = state.copy()
            if effect.condition is not None and due is not False:
                due = both(due, scene.holds(effect.condition))
            if effect.window.times is not None:
                tally = self._tally(place)
                due = both(due, state.keys.get(tally, 0) < effect.window.times)
                state.keys[tally] = state.keys.get(tally, 0) + due
            if due is not False:
                act(effect.action, due, scene, state)


def _is_open(window: Window, number: Number) -> Truth:
    is_open = both(number >= window.first_turn, number <= window.last_turn)
    return is_open if window.every < 2 else both(is_open, number % window.every == window.remainder)


@lru_cache(maxsize=512)
def _dated(effect: Effect, since: int) -> Effect:
    window = effect.window
    missed = effect.moment in ("turn_start", "vote")
    first = max(since + max(window.first_age, missed), window.first_turn or -NEVER_ENDS)
    ends = [NEVER_ENDS, window.last_turn, None if window.last_age is None else since + window.last_age]
    times, every = window.times, max(1, min(window.every, NEVER_ENDS))
    if effect.moment == "adoption":
        ends.append(since)
    elif times is not None and effect.condition is None and effect.moment != "game_end":
        # A seat that joins late can't have counted, but it can read the calendar.
        ends.append(first + (window.remainder - first) % every + (times - 1) * every)
        times = None
    last = min(end for end in ends if end is not None)
    return replace(effect, window=Window(0, None, first, last, every, window.remainder % every, times))


@lru_cache(maxsize=512)
def provisions_of(
    rule: int, effects: tuple[Effect, ...], author: int | None, since: int
) -> tuple[Provision, ...]:
    by_moment: dict[Moment, list[Effect]] = {}
    for effect in effects:
        by_moment.setdefault(effect.moment, []).append(_dated(effect, since))
    return tuple(Provision(rule, moment, tuple(each), author, since) for moment, each in by_moment.items())


@lru_cache(maxsize=256)
def until(provision: Provision, last: int) -> Provision:
    """The provision of a rule that is repealed after this turn."""

    def shortened(window: Window) -> Window:
        return replace(window, last_turn=min(last, window.last_turn or 0))

    return replace(
        provision, effects=tuple(replace(e, window=shortened(e.window)) for e in provision.effects)
    )


def in_order(provisions: Iterable[Provision]) -> tuple[Provision, ...]:
    """By moment. Within one, the windfall comes first and victory last, and the rest keep their order."""
    listed = list(provisions)
    if any(provision.minds_windfall for provision in listed):
        listed = [stage for provision in listed for stage in _with_windfall_apart(provision)]
    return tuple(sorted(listed, key=lambda each: (_PLACE[each.moment], _PRECEDENCE.get(each.rule, 0))))


def is_windfall(effect: Effect) -> bool:
    """Of Rule 204's effects, this is the one that other rules call the windfall."""
    action = effect.action
    return effect.moment == "turn_end" and isinstance(action, tree.Pay) and action.to == tree.Role("random")


@lru_cache(maxsize=1024)
def _with_windfall_apart(provision: Provision) -> tuple[Provision, ...]:
    windfall = next(filter(is_windfall, provision.effects), None)
    if provision.rule != WINDFALL_RULE or windfall is None or not isinstance(windfall.action, tree.Pay):
        return (provision,)
    pay = windfall.action
    draws = (tree.Redirect(pay.to), tree.Adjust(_WINDFALL, "set", pay.amount))
    payment = replace(windfall, action=tree.Pay(_LUCKY, _WINDFALL, pay.loses, split=True))
    return (
        replace(provision, moment="windfall", effects=tuple(replace(windfall, action=a) for a in draws)),
        replace(provision, effects=tuple(payment if e is windfall else e for e in provision.effects)),
    )


def is_over(state: GameState, greater: Callable[[Number, Number], Number]) -> Truth:
    """Someone has been declared the winner, or has reached the threshold."""
    return either(anyone(state.winners), reduce(greater, state.points) >= state.threshold)


def play_turn(provisions: Sequence[Provision], state: GameState, turn: GameTurn, *moments: Moment) -> None:
    state.forget_windfall()
    for provision in provisions:
        if provision.moment in moments:
            provision.apply(state, turn)


AFTER_THE_DEBATE: tuple[Moment, ...] = ("vote", "adoption", "windfall", "turn_end")


def finish(provisions: Sequence[Provision], state: GameState, turn: GameTurn) -> Members:
    """Makes the last payments, and gives the winners: those who were declared so, or else the leaders."""
    play_turn(provisions, state, turn, "game_end")
    state.points = [turn.greater(0, own) for own in state.points]
    top, undeclared = reduce(turn.greater, state.points), anyone(state.winners) ^ True
    return [either(state.winners[seat], both(undeclared, state.points[seat] == top)) for seat in SEATS]
