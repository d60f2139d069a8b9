"""Effects as packs and `ruleplay parse` see them: when, whom and how much.

Nothing here has a meaning of its own. An `Effect` labels a part of the tree in `effects.py`, and a `Payment`
is what that tree is found to pay as the scores stand.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product
from statistics import fmean
from typing import Annotated, Literal

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.actions import act
from ruleplay.games.nomic.model.dice import FixedLuck
from ruleplay.games.nomic.model.effects import ALWAYS, EVERYONE, OTHER_AYE_VOTERS, PROPOSER, SEATS, Ties
from ruleplay.games.nomic.model.evaluation import GameState, GameTurn, Scene
from ruleplay.games.nomic.model.turn_order import LAST_TURNS, UNNUMBERED, WINDFALL_DIE, Provision, play_turn
from ruleplay.kit import Fact, cached_property

When = Literal["now", "each_turn", "own_turn", "each_round", "on_pass", "on_unanimous", "on_fail", "game_end"]
Who = Literal[
    "everyone",
    "seat",
    "proposer",
    "non_proposers",
    "author",
    "non_authors",
    "aye_voters",
    "other_aye_voters",
    "nay_voters",
    "leader",
    "last",
    "below_leader",
    "random",
    "other",
]

_EACH_ROUND = tree.Window(every=len(SEATS))
_GROUPS: dict[tree.Group, Who] = {
    EVERYONE: "everyone",
    PROPOSER: "proposer",
    tree.Except(EVERYONE, PROPOSER): "non_proposers",
    tree.Role("author"): "author",
    tree.Except(EVERYONE, tree.Role("author")): "non_authors",
    tree.Role("aye_voters"): "aye_voters",
    OTHER_AYE_VOTERS: "other_aye_voters",
    tree.Role("nay_voters"): "nay_voters",
    tree.Except(EVERYONE, tree.Rank("first")): "below_leader",
    tree.Role("random"): "random",
}
_TIMINGS: dict[tuple[tree.Moment, tree.Condition | None], When] = {
    ("adoption", None): "now",
    ("turn_start", None): "each_turn",
    ("turn_end", None): "each_turn",
    ("vote", tree.VoteResult("passed")): "on_pass",
    ("vote", tree.VoteResult("unanimous")): "on_unanimous",
    ("vote", tree.VoteResult("failed")): "on_fail",
    ("game_end", None): "game_end",
}
ROUGH_TIMINGS: dict[tree.Moment, When] = {
    moment: when for (moment, condition), when in _TIMINGS.items() if condition is None
}
_ONE_PLAYER = ("seat", "proposer", "author", "leader", "last")
_BY_RANK = ("leader", "last", "below_leader")
_BY_TURN = ("proposer", "non_proposers")
_BY_VOTE_OR_LUCK = ("aye_voters", "other_aye_voters", "nay_voters", "random")
_WORST_LUCK = FixedLuck(best=False)


@dataclass(frozen=True, slots=True)
class Effect:
    """Points that each member of a group gains or loses. A transfer is two of these."""

    when: Annotated[When, Fact("When it pays. `own_turn` pays only the seat whose turn it is", "each_turn")]
    who: Annotated[
        Who,
        Fact("Whom it pays. `proposer` is each turn's own; `author` is whoever proposed this rule", "last"),
    ]
    points: Annotated[int, Fact("The fixed amount, negative for a loss", 2)]
    seat: Annotated[int | None, Fact("The seat, when `who` is `seat`", 1)] = None
    dice: Annotated[int, Fact("How many dice are rolled on top, negative for a loss", 1)] = 0
    sides: Annotated[int, Fact("The sides of each of those dice", 6)] = 0
    at_least: Annotated[int | None, Fact("It pays only a player with this many points or more", 30)] = None
    at_most: Annotated[int | None, Fact("It pays only a player with this many points or fewer", 9)] = None
    ties: Annotated[
        Ties, Fact("Who is paid when `leader` or `last` is a tie; `not_all` skips a three-way tie", "all")
    ] = "all"
    phrasing: Annotated[str, Fact("The words that give its timing, in lower case", "each turn")] = ""
    group: tree.Group = field(default=EVERYONE, repr=False, compare=False)
    """The part of the tree that `who`, `seat`, `at_least`, `at_most` and `ties` describe."""

    @property
    def average(self) -> Annotated[float, Fact("The fixed amount plus the average roll", 6.5)]:
        return self.points + self.dice * (self.sides + 1) / 2

    @property
    def terms(self) -> tuple[object, ...]:
        """Everything but its amount and its wording."""
        return self.when, self.who, self.seat, self.at_least, self.at_most, self.ties


@dataclass(frozen=True, slots=True)
class Payment:
    when: Annotated[When, Fact("When it is paid", "each_turn")]
    who: Annotated[Who, Fact("The group as the text gives it, or `other` if more depends on it", "last")]
    points: Annotated[float, Fact("To each, with dice at their average; negative for a loss", 2)]
    seats: Annotated[tuple[int, ...], Fact("Whom it would pay as the scores stand", [0, 2])]
    could_reach: Annotated[tuple[int, ...], Fact("Whom it could pay as the scores change", [0, 1, 2])]


def plain_effects(order: tree.Effect, author: int | None = None) -> tuple[Effect, ...]:
    """Empty, unless it is a plain payment. Given the author, that seat and the other two are numbered."""
    return _plain_effects(order, author, order.phrasing)


@lru_cache(maxsize=512)
def _plain_effects(order: tree.Effect, author: int | None, phrasing: str) -> tuple[Effect, ...]:
    """Orders that differ only in their `phrasing` are equal, so it is part of the key."""
    action, when = order.action, _when(order)
    if not when or not isinstance(action, tree.Pay | tree.Transfer) or action.split:
        return ()
    if not (amount := tree.points_and_dice(action.amount)):
        return ()
    points, dice, sides = amount

    def paying(group: tree.Group, sign: int) -> list[Effect]:
        blank = Effect(when, "other", sign * points, dice=sign * dice, sides=sides, phrasing=phrasing)
        return _labelled(EVERYONE if (when, group) == ("own_turn", PROPOSER) else group, blank, author)

    if isinstance(action, tree.Pay):
        return tuple(paying(action.to, -1 if action.loses else 1))
    halves = paying(action.giver, -1), paying(action.taker, 1)
    # With several players on a side, or a roll, the two halves of a transfer would not balance.
    if dice or any(len(half) != 1 or not _is_one_player(half[0]) for half in halves):
        return ()
    return (*halves[0], *halves[1])


def _is_one_player(effect: Effect) -> bool:
    return effect.who in _ONE_PLAYER and not isinstance(effect.group, tree.Where)


def _when(order: tree.Effect) -> When | None:
    when = _TIMINGS.get((order.moment, order.condition))
    if order.window != ALWAYS:
        return "each_round" if when == "each_turn" and order.window == _EACH_ROUND else None
    if order.moment == "turn_start" and isinstance(order.action, tree.Pay):
        to = order.action.to
        is_one_seat = isinstance(to, tree.Seats) and len(to.numbers) == 1
        if (when and to == PROPOSER) or (is_one_seat and order.condition == tree.Among(PROPOSER, to)):
            return "own_turn"
    return when


def _labelled(group: tree.Group, blank: Effect, author: int | None) -> list[Effect]:
    """One effect for each part of the group, or none at all if a part has no label."""
    who = _GROUPS.get(group)
    if author is not None and who in ("author", "non_authors"):
        return _each_seat((seat for seat in SEATS if (seat == author) == (who == "author")), blank)
    if who:
        return [replace(blank, who=who, group=group)]
    match group:
        case tree.Seats(numbers):
            return _each_seat(numbers, blank)
        case tree.Except(whole, tree.Seats(but)) if whole == EVERYONE:
            return _each_seat((seat for seat in SEATS if seat not in but), blank)
        case tree.Rank("first" | "last" as place, ties, among) if among == EVERYONE:
            return [replace(blank, who="leader" if place == "first" else "last", ties=ties, group=group)]
        case tree.Together(groups):
            parts = [_labelled(part, blank, author) for part in groups]
            return [effect for part in parts for effect in part] if all(parts) else []
        case tree.Where(inside, tree.Compare(score, by, int(limit)) as test) if score == tree.Score():
            if by in (">", ">=") and blank.at_least is None:
                blank = replace(blank, at_least=limit + (by == ">"))
            elif by in ("<", "<=") and blank.at_most is None:
                blank = replace(blank, at_most=limit - (by == "<"))
            else:
                return []
            return [replace(e, group=tree.Where(e.group, test)) for e in _labelled(inside, blank, author)]
    return []


def _each_seat(seats: Iterable[int], blank: Effect) -> list[Effect]:
    return [replace(blank, who="seat", seat=seat, group=tree.Seats((seat,))) for seat in seats]


@dataclass
class Stakes:
    """Finds a proposal's payments. `one_off` is what it does on adoption."""

    state: GameState
    turn: int
    proposer: int
    one_off: tuple[Provision, ...]

    def payments(
        self, added: Iterable[tree.Effect], dropped: Iterable[tuple[tree.Effect, int | None]]
    ) -> tuple[Payment, ...]:
        """Each dropped order comes with its author. An amendment or a repeal pays the difference."""
        orders: list[tuple[tree.Effect, int | None, int]] = [(order, self.proposer, 1) for order in added]
        orders += [(order, author, -1) for order, author in dropped]
        amounts: list[tuple[Effect, float]] = []
        others: list[Payment] = []
        for order, author, sign in orders:
            effects = plain_effects(order, author) or self._for_a_while(order, author)
            others += [] if effects else self._tried(order, author, sign)
            for each in effects:
                alike = (n for n, (new, _) in enumerate(amounts) if sign < 0 and new.terms == each.terms)
                if (place := next(alike, None)) is None:
                    amounts.append((each, sign * each.average))
                else:
                    amounts[place] = (amounts[place][0], amounts[place][1] - each.average)
        plain = (Payment(e.when, e.who, amount, *self._reach(e)) for e, amount in amounts if amount)
        return (*plain, *others)

    def _for_a_while(self, order: tree.Effect, author: int | None) -> tuple[Effect, ...]:
        """A payment that ends, or that starts before the game can be out of turns, is still a plain one."""
        window = order.window
        start = max(self.turn + window.first_age, window.first_turn or 0)
        ends = ((window.last_turn, start), (window.last_age, window.first_age), (window.times, 1))
        is_empty = any(end is not None and end < least for end, least in ends)
        if is_empty or start + window.every - 1 > max(self.turn + 1, LAST_TURNS[0]):
            return ()
        return plain_effects(replace(order, window=ALWAYS), author)

    def _scene(self, state: GameState, ayes: tuple[int, ...], luck: FixedLuck, author: int | None) -> Scene:
        turn = GameTurn.of_one_game(self.turn, self.proposer, ayes, luck)
        return Scene(state, turn, UNNUMBERED, "adoption", author, self.turn)

    @cached_property
    def _after_adoption(self) -> GameState:
        """A lasting rule meets the scores that the text's own one-off payments leave."""
        state, turn = self.state.copy(), GameTurn.of_one_game(self.turn, self.proposer, SEATS, _WORST_LUCK)
        play_turn(self.one_off, state, turn, "adoption")
        return state

    def _reach(self, effect: Effect) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Whom it pays as the scores stand, and whom it could pay as they change."""
        group, lasting = effect.group, effect.when != "now"
        if isinstance(group, tree.Seats):
            return group.numbers, group.numbers
        if effect.who in _BY_VOTE_OR_LUCK or (lasting and effect.who in _BY_TURN):
            return SEATS, SEATS
        scene = self._scene(self._after_adoption if lasting else self.state, SEATS, _WORST_LUCK, None)

        def seats_in(group: tree.Group) -> tuple[int, ...]:
            return tuple(seat for seat, inside in enumerate(scene.members(group)) if inside)

        seats = seats_in(group)
        if not lasting:
            return seats, seats
        return seats, SEATS if effect.who in _BY_RANK else seats_in(_unconditional(group))

    def _tried(self, order: tree.Effect, author: int | None, sign: int) -> Iterator[Payment]:
        """Any other order is tried on the scores, with the dice and the votes falling each way.

        A seat that could lose is shown its worst loss, whatever the conditions, and any other its mean gain.
        The windfall is the published die's average roll, rounded down.
        """
        if not _moves_points(order.action):
            return
        when, lasting = ROUGH_TIMINGS.get(order.moment, "each_turn"), order.moment != "adoption"
        start = replace(self._after_adoption if lasting else self.state, windfall=(1 + WINDFALL_DIE) // 2)
        votes = [SEATS, *((self.proposer, seat) for seat in SEATS if seat != self.proposer)]
        trials = []
        for best, lucky, ayes in product((False, True), SEATS, votes):
            before = replace(start, lucky=[seat == lucky for seat in SEATS])
            after = before.copy()
            act(order.action, True, self._scene(before, ayes, FixedLuck(best, lucky), author), after)
            trials.append([sign * (_holding(after, seat) - _holding(before, seat)) for seat in SEATS])
        at_risk = _could_lose(order.action, sign) if lasting else ()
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
    group = _unconditional(group)
    return group.numbers if isinstance(group, tree.Seats) else SEATS


def _unconditional(group: tree.Group) -> tree.Group:
    return _unconditional(group.group) if isinstance(group, tree.Where) else group
