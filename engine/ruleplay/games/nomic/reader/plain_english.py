"""Writes an effect as one sentence of plain rule English, which the grammar reads back as the same effect."""

import re

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import (
    ALWAYS,
    EVERYONE,
    SELF,
    Action,
    Amount,
    Condition,
    Effect,
    Group,
    Window,
)

_ROLES = {
    "proposer": "the proposer",
    "author": "the proposer of this rule",
    "aye_voters": "each aye voter",
    "nay_voters": "each nay voter",
    "lucky": "the windfall's recipient",
    "random": "a random player",
    "self": "the player in question",
}
_PLACES = {"first": "the leader", "second": "the second-place player", "last": "the last-place player"}
_TIES = {
    "all": "",
    "none": " (nobody if tied)",
    "not_all": " (nobody if all are tied)",
    "lowest_seat": " (the lowest seat if tied)",
}
_GAUGES = {
    "turn": "the turn number",
    "age": "the number of turns since adoption",
    "threshold": "the victory threshold",
    "windfall": "the windfall",
}
_RELATIONS = {
    "<": "less than",
    "<=": "at most",
    "==": "equal to",
    "!=": "different from",
    ">=": "at least",
    ">": "more than",
}
_OUTCOMES = {"passed": "passes", "failed": "fails", "unanimous": "passes unanimously"}
_TERMS = {
    "proposer_points": "the adoption bonus",
    "proposer_die": "the adoption die",
    "aye_points": "the aye bonus",
    "failure_cost": "the failure penalty",
    "windfall_die": "the windfall die",
}
_MOMENTS = {
    "adoption": "upon adoption",
    "turn_start": "at the start of each turn",
    "vote": "after each vote",
    "windfall": "at each windfall",
    "turn_end": "at the end of each turn",
    "game_end": "when the game ends",
}
_CHANGES = {
    "set": "is set to",
    "add": "rises by",
    "subtract": "falls by",
    "at_least": "is set to at least",
    "at_most": "is capped at",
}


def in_words(effect: Effect) -> str:
    moment, condition = _MOMENTS[effect.moment], effect.condition
    if effect.moment == "vote" and isinstance(condition, tree.VoteResult):
        moment, condition = f"when a proposal {_OUTCOMES[condition.name]}", None
    opening = [moment, *_window(effect.window), *([f"if {_condition(condition)}"] if condition else [])]
    sentence = ", ".join([*["then"] * effect.then, *opening, _action(effect.action)])
    if effect.moment not in ("vote", "adoption"):
        # Away from a vote, "the proposer" could be the rule's own.
        sentence = re.sub(r"the proposer(?! of)", "the current proposer", sentence)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _window(window: Window) -> list[str]:
    if window == ALWAYS:
        return []
    first, last = window.first_age, window.last_age
    parts = {
        "starting next turn" if first == 1 else f"starting {first} turns after adoption": first,
        "this turn only" if last == 0 else f"until {_counted(last or 0, 'turn')} after adoption": last
        is not None,
        f"from turn {window.first_turn}": window.first_turn is not None,
        f"up to and including turn {window.last_turn}": window.last_turn is not None,
        f"in turns whose number leaves {window.remainder} when divided by {window.every}": window.remainder,
        f"in turns whose number is divisible by {window.every}": window.every > 1 and not window.remainder,
        f"at most {_counted(window.times or 0, 'time')}": window.times is not None,
    }
    return [words for words, applies in parts.items() if applies]


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _action(action: Action) -> str:
    match action:
        case tree.Pay(to, amount, loses, split=True):
            verb = "share a loss of" if loses else "share"
            return f"{_group(to)} {verb} {_points(amount)}"
        case tree.Pay(to, amount, loses):
            return f"{_does(to, 'lose' if loses else 'gain')} {_points(amount)}"
        case tree.Transfer(giver, taker, amount, split):
            link = ", split equally among" if split else " to each of" if _is_plural(taker) else " to"
            return f"{_does(giver, 'pay')} {_points(amount)}{link} {_group(taker)}"
        case tree.Adjust(target, how, amount):
            changed = (
                f"the score of {_inner(target.of)}" if isinstance(target, tree.Score) else _amount(target)
            )
            return f"{changed} {_CHANGES[how]} {_amount(amount)}"
        case tree.Swap(one, other):
            return f"{_group(one)} swaps scores with {_group(other)}"
        case tree.Redirect(to):
            return f"the windfall {'is split equally between' if _is_plural(to) else 'goes to'} {_group(to)}"
        case tree.Amend(term, "add", number):
            return f"{_TERMS[term]} {'falls' if number < 0 else 'rises'} by {abs(number)}"
        case tree.Amend(term, _, number):
            return f"{_TERMS[term]} is set to {'1d' * (term.endswith('_die') and number > 0)}{number}"
    return f"{_does(action.who, 'win')} the game"


def _is_plural(group: Group) -> bool:
    return isinstance(group, tree.Together) or (isinstance(group, tree.Seats) and len(group.numbers) == 2)


def _does(group: Group, verb: str) -> str:
    return f"{_group(group)} each {verb}" if _is_plural(group) else f"{_group(group)} {verb}s"


def _group(group: Group) -> str:
    match group:
        case tree.Seats(numbers):
            return (
                "every player"
                if group == EVERYONE
                else " and ".join(f"Seat {n}" for n in numbers) or "the empty group"
            )
        case tree.Role(name):
            return _ROLES[name]
        case tree.Rank(place, ties, among):
            return _PLACES[place] + (f" among {_inner(among)}" if among != EVERYONE else "") + _TIES[ties]
        case tree.Except(whole, but):
            return f"{_inner(whole)} except {_inner(but)}"
        case tree.Where(whole, tree.Compare(left, by, right)) if left == tree.Score():
            return f"{_inner(whole)} whose score is {_RELATIONS[by]} {_term(right)}"
        case tree.Where(whole, condition):
            return f"{_inner(whole)} for whom ({_condition(condition)})"
    return " and ".join(map(_inner, group.groups))


def _inner(group: Group) -> str:
    """In brackets, if it has parts that could join the words round it."""
    simple = isinstance(group, tree.Role) or group in (EVERYONE, tree.Rank("first"), tree.Rank("last"))
    return (
        _group(group)
        if simple or (isinstance(group, tree.Seats) and not _is_plural(group))
        else f"({_group(group)})"
    )


def _points(amount: Amount) -> str:
    match amount:
        case int():
            return _counted(amount, "point")
        case tree.Combined(int(points), "plus", tree.Dice(shared=False) as dice):
            return f"{_counted(points, 'point')} plus {_amount(dice)}"
        case tree.Dice(shared=False):
            return f"{_amount(amount)} points"
    return f"points equal to {_amount(amount)}"


def _amount(amount: Amount) -> str:
    match amount:
        case int():
            return str(amount)
        case tree.Dice(count, sides, shared):
            return f"{'a shared ' * shared}{count}d{sides}"
        case tree.Gauge(name):
            return _GAUGES[name]
        case tree.Score(of, "highest") if of == SELF:
            return "their own score"
        case tree.Score(tree.Seats((seat,)), "highest"):
            return f"Seat {seat}'s score"
        case tree.Score(of, take):
            return f"the {take} score" + (f" of {_inner(of)}" if of != EVERYONE else "")
        case tree.Key(name, of):
            return f"the key {name} of {_inner(of)}" if of else f"the common key {name}"
        case tree.Count(of):
            return f"the head count of {_inner(of)}"
        case tree.Combined(left, "lesser" | "greater" as by, right):
            return f"the {by} of {_term(left)} and {_term(right)}"
        case tree.Combined(left, by, right):
            return f"{_term(left)} {by} {_term(right)}"
    rounded = "to the nearest point" if amount.rounded == "nearest" else amount.rounded
    share = f"{amount.parts}%" if amount.whole == 100 else f"{amount.parts}/{amount.whole}"
    return f"{share} of {_term(amount.of)} (rounded {rounded})"


def _term(amount: Amount) -> str:
    return f"({_amount(amount)})" if isinstance(amount, tree.Combined | tree.Share) else _amount(amount)


def _condition(condition: Condition) -> str:
    match condition:
        case tree.Compare(left, by, right):
            return f"{_term(left)} is {_RELATIONS[by]} {_term(right)}"
        case tree.VoteResult(name):
            return f"that turn's proposal {_OUTCOMES[name]}"
        case tree.Among(members, group):
            return f"{_inner(members)} is among {_inner(group)}"
        case tree.Joined("none", conditions):
            return f"it is not so that ({' or '.join(map(_clause, conditions))})"
    return (" and " if condition.by == "all" else " or ").join(map(_clause, condition.conditions))


def _clause(condition: Condition) -> str:
    return f"({_condition(condition)})" if isinstance(condition, tree.Joined) else _condition(condition)
