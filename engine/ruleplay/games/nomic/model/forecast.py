"""The forecasts that a pack can ask for, and the ways to suppose that a proposal goes wrong.

The assumed play: later proposals change nothing themselves, their proposer votes aye, and each other seat
does so with the chance `support`. The last turn is equally likely to be any from `earliest_end` to
`turns_max`. In a variant of another length, the server's `turns_min` takes the place of `earliest_end`.
"""

from dataclasses import replace
from functools import cache

from ruleplay.games.nomic.model import effects as tree
from ruleplay.games.nomic.model.effects import SEATS
from ruleplay.games.nomic.model.outlook import Outlook
from ruleplay.games.nomic.model.position import Position, Proposal
from ruleplay.games.nomic.model.turn_order import (
    LAST_TURNS,
    UNNUMBERED,
    Provision,
    in_order,
    provisions_of,
    until,
)
from ruleplay.kit import lazy

_MOST_TURNS = 40
# A pack that asks for no forecast doesn't wait for NumPy to load.
_play_out = cache(lazy("ruleplay.games.nomic.model.playouts:play_out"))
_course = cache(lazy("ruleplay.games.nomic.model.sampling:Course"))


def forecast_pass(proposal: Proposal, ayes: tuple[int, ...], support: float, earliest_end: float) -> Outlook:
    """The outlook if it passes by these ayes. Later proposals get each other vote with chance `support`."""
    return _forecast(proposal.position, proposal.provisions, _majority(ayes), support, earliest_end)


def forecast_naysayer(
    proposal: Proposal, ayes: tuple[int, ...], support: float, earliest_end: float
) -> Outlook:
    """As `forecast_pass`, but its proposer then votes nay on every proposal, even its own."""
    at = proposal.position
    return _forecast(at, proposal.provisions, _majority(ayes), support, earliest_end, at.proposer)


def _majority(ayes: tuple[int, ...]) -> tuple[int, ...]:
    voters = tuple(seat for seat in SEATS if seat in ayes)
    if len(voters) < 2:
        raise ValueError(f"a proposal can't pass with the ayes of {list(voters)}")
    return voters


def forecast_fail(position: Position, support: float, earliest_end: float) -> Outlook:
    """The outlook if this turn's proposal fails. Later ones get each other vote with chance `support`."""
    return _forecast(position, position.book.provisions, (position.proposer,), support, earliest_end)


def _forecast(
    at: Position,
    provisions: tuple[Provision, ...],
    ayes: tuple[int, ...],
    support: float,
    earliest_end: float,
    naysayer: int | None = None,
) -> Outlook:
    if at.turns_min and at.turns_min != LAST_TURNS[0]:
        earliest_end = at.turns_min
    latest = min(max(0, at.turns_max - at.turn), _MOST_TURNS)
    earliest = min(max(0, int(earliest_end) - at.turn), latest)
    course = _course()(at.turn, at.proposer, ayes, support, earliest, latest, naysayer)
    outlook: Outlook = _play_out()(course, provisions, at.points, at.threshold, at.keys)
    return outlook


def repealed_after(proposal: Proposal, turns: float) -> Proposal:
    """The proposal, supposing that what it enacts or rewords is repealed after this many more turns."""
    turn = proposal.position.turn
    last = turn + max(0, int(turns))
    provisions = (until(each, last) if each.since == turn else each for each in proposal.provisions)
    return replace(proposal, supposed=tuple(provisions))


def with_payments(proposal: Proposal, points: tuple[float, ...]) -> Proposal:
    """The proposal, supposing that it also pays each seat so much at once. A loss is negative."""
    if len(points) != len(SEATS):
        raise ValueError(f"it takes one number for each of the three seats, not {len(points)}")
    payments = tuple(
        tree.Effect("adoption", tree.Pay(tree.Seats((seat,)), round(points[seat]))) for seat in SEATS
    )
    added = provisions_of(UNNUMBERED, payments, None, proposal.position.turn)
    return replace(proposal, supposed=in_order((*proposal.provisions, *added)))
