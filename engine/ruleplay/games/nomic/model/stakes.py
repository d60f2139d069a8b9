"""What a proposal pays to whom, as the scores stand: the summary that packs without a forecast go by."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from statistics import fmean
from typing import Annotated

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.actions import act
from ruleplay.games.nomic.model.dice import FixedLuck
from ruleplay.games.nomic.model.effects import ALWAYS, SEATS, Effect
from ruleplay.games.nomic.model.evaluation import GameState, GameTurn, Scene
from ruleplay.games.nomic.model.flat import PointChange, When, Who, flatten, group_of, with_author
from ruleplay.games.nomic.model.rules_in_force import LAST_TURNS, Change
from ruleplay.games.nomic.model.turn_order import play_turn
from ruleplay.kit import Fact

_BY_RANK = ("leader", "last", "below_leader")
_BY_TURN = ("proposer", "non_proposers")
_BY_VOTE_OR_LUCK = ("aye_voters", "other_aye_voters", "nay_voters", "random")
_ROUGHLY: dict[tree.Moment, When] = {"adoption": "now", "game_end": "game_end"}
_USUAL_WINDFALL = 6


@dataclass(frozen=True, slots=True)
class Payment:
    when: Annotated[When, Fact("When it is paid", "each_turn")]
    who: Annotated[Who, Fact("The group as the text gives it, or `other` if more depends on it", "last")]
    points: Annotated[float, Fact("To each, with dice at their average; negative for a loss", 2)]
    seats: Annotated[tuple[int, ...], Fact("Whom it would pay as the scores stand", [0, 2])]
    could_reach: Annotated[tuple[int, ...], Fact("Whom it could pay as the scores change", [0, 1, 2])]


@dataclass(frozen=True)
class Stakes:
    change: Change
    state: GameState

    def payments(self) -> tuple[Payment, ...]:
        """An amendment or a repeal pays the difference."""
        change = self.change
        effects: list[tuple[Effect, int | None, int]] = [(e, change.author, 1) for e in change.added]
        effects += [(effect, rule.author, -1) for rule in change.dropped for effect in rule.orders]
        amounts: list[tuple[PointChange, float]] = []
        others: list[Payment] = []
        for effect, author, sign in effects:
            flat = flatten(effect) or self._for_a_while(effect)
            others += [] if flat else self._tried(effect, author, sign)
            for each in with_author(flat or (), author):
                alike = (n for n, (new, _) in enumerate(amounts) if sign < 0 and new.terms == each.terms)
                if (place := next(alike, None)) is None:
                    amounts.append((each, sign * each.average))
                else:
                    amounts[place] = (amounts[place][0], amounts[place][1] - each.average)
        return (*(self._payment(each, amount) for each, amount in amounts if amount), *others)

    def _for_a_while(self, effect: Effect) -> tuple[PointChange, ...] | None:
        """A payment that ends, or that starts before the game can be out of turns, is still a plain one."""
        start = max(self.change.turn + effect.window.first_age, effect.window.first_turn or 0)
        ends = (effect.window.last_turn, effect.window.last_age, effect.window.times)
        is_empty = any(
            end is not None and end < least
            for end, least in zip(ends, (start, effect.window.first_age, 1), strict=True)
        )
        if is_empty or start + effect.window.every - 1 > max(self.change.turn + 1, LAST_TURNS[0]):
            return None
        return flatten(replace(effect, window=ALWAYS))

    def _scene(self, state: GameState, ayes: tuple[int, ...], luck: FixedLuck, author: int | None) -> Scene:
        turn = GameTurn.of_one_game(self.change.turn, self.change.author, ayes, luck)
        return Scene(state, turn, self.change.number, "adoption", author, self.change.turn)

    def _after_adoption(self) -> GameState:
        """A lasting rule meets the scores that the text's own one-off payments leave."""
        state = self.state.copy()
        turn = GameTurn.of_one_game(self.change.turn, self.change.author, SEATS, FixedLuck(best=False))
        play_turn(self.change.at_adoption, state, turn, "adoption")
        return state

    def _payment(self, flat: PointChange, amount: float) -> Payment:
        lasting = flat.when != "now"
        if flat.seat is not None and flat.at_least is flat.at_most is None:
            return Payment(flat.when, flat.who, amount, (flat.seat,), (flat.seat,))
        if flat.who in _BY_VOTE_OR_LUCK or (lasting and flat.who in _BY_TURN):
            return Payment(flat.when, flat.who, amount, SEATS, SEATS)

        def reach(flat: PointChange, state: GameState) -> tuple[int, ...]:
            members = self._scene(state, SEATS, FixedLuck(best=False), None).members(group_of(flat))
            return tuple(seat for seat in SEATS if members[seat])

        state = self._after_adoption() if lasting else self.state
        seats = ever = reach(flat, state)
        if lasting:
            ever = SEATS if flat.who in _BY_RANK else reach(replace(flat, at_least=None, at_most=None), state)
        return Payment(flat.when, flat.who, amount, seats, ever)

    def _tried(self, effect: Effect, author: int | None, sign: int) -> Iterator[Payment]:
        """Any other effect is tried on the scores, with the dice and the votes falling each way.

        A seat that could lose is shown its worst loss, whatever the conditions, and any other its mean gain.
        """
        if not _moves_points(effect.action):
            return
        when, lasting = _ROUGHLY.get(effect.moment, "each_turn"), effect.moment != "adoption"
        start = self._after_adoption() if lasting else self.state
        proposer = self.change.author
        votes = [SEATS, *((proposer, seat) for seat in SEATS if seat != proposer)]
        trials = []
        for best, lucky, ayes in product((False, True), SEATS, votes):
            before = replace(start, windfall=_USUAL_WINDFALL, lucky=[seat == lucky for seat in SEATS])
            after = before.copy()
            act(effect.action, True, self._scene(before, ayes, FixedLuck(best, lucky), author), after)
            trials.append([sign * (_holding(after, seat) - _holding(before, seat)) for seat in SEATS])
        at_risk = _could_lose(effect.action, sign) if lasting else ()
        for seat, changes in enumerate(zip(*trials, strict=True)):
            if points := min(changes) if min(changes) < 0 else fmean(changes):
                yield Payment(when, "other", points, (seat,), (seat,))
            if seat in at_risk and points >= 0:
                yield Payment(when, "other", -1, (), (seat,))


def _moves_points(action: tree.Action) -> bool:
    if isinstance(action, tree.Adjust):
        return isinstance(action.target, tree.Score) or action.target == tree.Gauge("windfall")
    return not isinstance(action, tree.Amend | tree.Win)


def _holding(state: GameState, seat: int) -> int:
    windfall = state.windfall // sum(state.lucky) if state.lucky[seat] else 0
    return int(state.points[seat] + windfall)


def _could_lose(action: tree.Action, sign: int) -> tuple[int, ...]:
    """Whom a lasting action could cost points once the scores have changed."""
    match action:
        case tree.Pay(group, loses=loses) if loses == (sign > 0):
            pass
        case tree.Transfer(giver, taker):
            group = giver if sign > 0 else taker
        case tree.Adjust(tree.Score(group), how) if sign < 0 or how not in ("add", "at_least"):
            pass
        case tree.Swap(one, other):
            group = tree.Together((one, other))
        case _:
            return ()
    while isinstance(group, tree.Where):
        group = group.group
    return group.numbers if isinstance(group, tree.Seats) else SEATS
