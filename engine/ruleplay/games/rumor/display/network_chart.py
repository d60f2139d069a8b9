"""Draws Rumor's network for the report."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import cos, pi, sin

from ruleplay.core.shortening import tidy
from ruleplay.kit.charts import Colour, Mark, Point, Series, diagram

Link = frozenset[str]
_SIDES: tuple[Colour, Colour] = ("green", "orange")


@dataclass(frozen=True, slots=True)
class Cog:
    name: str
    vote: str | None
    is_saboteur: bool
    ballot: int | None = None
    """The decision behind its vote, if the pack cast it."""


def network_svg(
    cogs: Sequence[Cog],
    links: set[Link],
    rumoured: set[Link],
    options: Sequence[str],
    truth: str | None,
    our_mark: str,
) -> str:
    """Our own cog comes first. A rumoured link is dashed."""
    us = cogs[0].name
    order = _round_the_circle([cog.name for cog in cogs], links | rumoured)
    angles = {name: 2 * pi * at / len(order) for at, name in enumerate(order)}
    spots = {name: (sin(angle), cos(angle)) for name, angle in angles.items()}
    colours = dict(zip(sorted(options, key=lambda side: side != truth), _SIDES, strict=True))
    lines = [
        Series(
            "",
            "blue" if us in ends else "muted",
            line=[spots[name] for name in ends],
            weight="plain" if us in ends else "faint",
            dashed=Link(ends) not in links,
        )
        for ends in sorted(map(sorted, links | rumoured))
    ]
    nodes = [
        _node(cog, spots[cog.name], colours.get(cog.vote or "", "muted"), our_mark * (cog.name == us))
        for cog in cogs
    ]
    keys = [
        Series(f"Voted {tidy(side, 10)}" + " (true)" * (side == truth), colour)
        for side, colour in colours.items()
    ]
    return diagram([*lines, *nodes, *keys, Series("Saboteur", "ink", shape="diamond")])


def _node(cog: Cog, spot: Point, colour: Colour, our_mark: str) -> Series:
    title = cog.name + ", a saboteur" * cog.is_saboteur + (f", voted {cog.vote}" if cog.vote else "")
    mark = Mark(*spot, title, cog.ballot, label=tidy(cog.name, 12) + our_mark)
    return Series(
        "",
        colour,
        [mark],
        shape="diamond" if cog.is_saboteur else "dot",
        weight="strong" if our_mark else "plain",
    )


def _round_the_circle(cogs: Sequence[str], links: Collection[Link]) -> list[str]:
    """An order in which linked cogs sit close, so that few lines cross. The first cog stays first."""

    def length(order: list[str]) -> int:
        gaps = [abs(order.index(one) - order.index(other)) for one, other in links]
        return sum(min(gap, len(order) - gap) for gap in gaps)

    def rearranged(order: list[str]) -> Iterator[list[str]]:
        for start, end in combinations(range(1, len(order) + 1), 2):
            part = order[start:end]
            for changed in (part[::-1], part[1:] + part[:1], part[-1:] + part[:-1]):
                yield order[:start] + changed + order[end:]

    order = list(cogs)
    while length(better := min(rearranged(order), key=length, default=order)) < length(order):
        order = better
    return order
