"""Changes one of the numbers in Rule 202 or 204, such as the sides of the windfall's die."""

from dataclasses import replace

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import OTHER_AYE_VOTERS, PROPOSER, Effect, Term, points_and_dice
from ruleplay.games.nomic.model.turn_order import ADOPTION_RULE, WINDFALL_RULE

_PASSED, _FAILED = tree.VoteResult("passed"), tree.VoteResult("failed")
_PAYMENTS: dict[Term, Effect] = {
    "proposer_points": Effect("vote", tree.Pay(PROPOSER, 0), _PASSED),
    "proposer_die": Effect("vote", tree.Pay(PROPOSER, 0), _PASSED),
    "aye_points": Effect("vote", tree.Pay(OTHER_AYE_VOTERS, 0), _PASSED),
    "failure_cost": Effect("vote", tree.Pay(PROPOSER, 0, loses=True), _FAILED),
    "windfall_die": Effect("turn_end", tree.Pay(tree.Role("random"), 0)),
}


def rule_of(amend: tree.Amend) -> int:
    return WINDFALL_RULE if amend.term == "windfall_die" else ADOPTION_RULE


def amended(effects: tuple[Effect, ...], amend: tree.Amend) -> tuple[Effect, ...]:
    """A payment that the rule lacks is added to it, and one that comes to nothing is dropped."""
    blank = _PAYMENTS[amend.term]
    listed = [*effects, blank]
    place, (points, dice, sides) = next(
        (place, amount)
        for place, effect in enumerate(listed)
        if isinstance(effect.action, tree.Pay)
        and _paying(effect, 0) == blank
        and (amount := points_and_dice(effect.action.amount))
    )
    is_die = amend.term.endswith("_die")
    number = amend.number + (amend.how == "add") * (sides if is_die else points)
    points, dice, sides = (points, dice or 1, number) if is_die else (number, dice, sides)
    paid: tree.Amount = points
    if sides > 0:
        paid = tree.Combined(points, "plus", tree.Dice(dice, sides)) if points else tree.Dice(dice, sides)
    return (*effects[:place], *([_paying(listed[place], paid)] if paid else []), *effects[place + 1 :])


def _paying(effect: Effect, amount: tree.Amount) -> Effect:
    assert isinstance(effect.action, tree.Pay)
    return replace(effect, action=replace(effect.action, amount=amount))
