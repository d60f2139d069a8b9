"""Carries out an effect's action. It reads the scene's state, and writes to the one that it is given."""

from collections.abc import Iterator

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.evaluation import (
    GameState,
    Members,
    Number,
    Scene,
    Truth,
    anyone,
    both,
    either,
    head_count,
    only_if,
)


def act(action: tree.Action, due: Truth, scene: Scene, state: GameState) -> None:
    """`due` says in which games. An `Amend` does nothing here, as the rulebook carries it out."""
    scene.is_loss = isinstance(action, tree.Pay) and action.loses
    match action:
        case tree.Pay():
            _pay(action, due, scene, state)
        case tree.Transfer():
            _transfer(action, due, scene, state)
        case tree.Adjust():
            _adjust(action, due, scene, state)
        case tree.Swap():
            _swap(action, due, scene, state)
        case tree.Redirect():
            to = scene.members(action.to)
            moves = both(due, anyone(to))
            state.lucky = [either(both(moves, to[s]), both(moves ^ True, state.lucky[s])) for s in SEATS]
        case tree.Win():
            who = scene.members(action.who)
            state.winners = [either(state.winners[seat], both(due, who[seat])) for seat in SEATS]


def _each(members: Members, due: Truth) -> Iterator[tuple[int, Truth]]:
    for seat in SEATS:
        if (inside := both(members[seat], due)) is not False:
            yield seat, inside


def _shared(amount: Number, among: Members, scene: Scene) -> Number:
    return amount // scene.turn.greater(1, head_count(among))


def _pay(pay: tree.Pay, due: Truth, scene: Scene, state: GameState) -> None:
    members, rolls = scene.members(pay.to), scene.rolls
    one_roll = pay.split or (isinstance(pay.to, tree.Role) and pay.to.name in ("random", "lucky", "proposer"))
    for seat, inside in _each(members, due):
        if one_roll:
            scene.rolls = rolls
        amount = scene.amount(pay.amount, seat)
        paid = only_if(inside, _shared(amount, members, scene) if pay.split else amount)
        state.points[seat] = state.points[seat] - paid if pay.loses else state.points[seat] + paid


def _transfer(transfer: tree.Transfer, due: Truth, scene: Scene, state: GameState) -> None:
    for giver, gives in _each(scene.members(transfer.giver), due):
        named = scene.members(transfer.taker, giver)
        takers = [seat != giver and named[seat] for seat in SEATS]
        amount = scene.amount(transfer.amount, giver)
        each = _shared(amount, takers, scene) if transfer.split else amount
        for taker, takes in _each(takers, gives):
            paid = only_if(takes, each)
            state.points[taker] = state.points[taker] + paid
            if not transfer.split:
                state.points[giver] = state.points[giver] - paid
        if transfer.split:
            state.points[giver] = state.points[giver] - only_if(both(gives, anyone(takers)), amount)


def _adjust(adjust: tree.Adjust, due: Truth, scene: Scene, state: GameState) -> None:
    def adjusted(old: Number, where: Truth, seat: int | None = None) -> Number:
        amount = scene.amount(adjust.amount, seat)
        match adjust.how:
            case "add":
                change = amount
            case "subtract":
                change = -amount
            case "set":
                change = amount - old
            case "at_least":
                change = scene.turn.greater(0, amount - old)
            case "at_most":
                change = scene.turn.lesser(0, amount - old)
        return old + only_if(where, change)

    match target := adjust.target:
        case tree.Score():
            for seat, inside in _each(scene.members(target.of), due):
                state.points[seat] = adjusted(state.points[seat], inside, seat)
        case tree.Key():
            owners = [(None, due)] if target.of is None else list(_each(scene.members(target.of), due))
            for owner, inside in owners:
                name = (target.name, owner)
                state.keys[name] = adjusted(state.keys.get(name, 0), inside, owner)
        case tree.Gauge("threshold"):
            state.threshold = adjusted(state.threshold, due)
        case tree.Gauge("windfall"):
            state.windfall = adjusted(state.windfall, due)


def _swap(swap: tree.Swap, due: Truth, scene: Scene, state: GameState) -> None:
    one, other, before = scene.members(swap.one), scene.members(swap.other), scene.state.points
    due = both(due, both(head_count(one) == 1, head_count(other) == 1))
    for first, is_first in _each(one, due):
        for second, is_second in _each(other, is_first):
            gap = only_if(is_second, before[second] - before[first])
            state.points[first] = state.points[first] + gap
            state.points[second] = state.points[second] - gap
