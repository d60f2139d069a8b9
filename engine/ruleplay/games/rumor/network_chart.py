"""Draws Rumor's network for the report."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import cos, pi, sin

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ruleplay.report.charts import BLUE, GREEN, INK, MUTED, ORANGE, drawing, inline_svg, tidy

Link = frozenset[str]
_LINK_COLOUR = "#b9c1cd"


@dataclass(frozen=True, slots=True)
class Cog:
    name: str
    vote: str | None
    is_saboteur: bool


def network_svg(
    cogs: Sequence[Cog], links: set[Link], rumoured: set[Link], options: Sequence[str], truth: str | None
) -> str:
    """Our own cog comes first. A rumoured link is dashed."""
    us = cogs[0].name
    order = _round_the_circle([cog.name for cog in cogs], links | rumoured)
    angles = {name: 2 * pi * at / len(order) for at, name in enumerate(order)}
    colours = dict(zip(sorted(options, key=lambda side: side != truth), (GREEN, ORANGE), strict=True))
    with drawing(height=3.8) as figure:
        axes = figure.add_subplot(aspect="equal", xlim=(-1.7, 1.7), ylim=(-1.35, 1.35))
        axes.set_axis_off()
        for ends in sorted(map(sorted, links | rumoured)):
            axes.plot(
                *([part(angles[name]) for name in ends] for part in (sin, cos)),
                color=BLUE if us in ends else _LINK_COLOUR,
                linestyle="-" if Link(ends) in links else "--",
                linewidth=2 if us in ends else 1.3,
            )
        for cog in cogs:
            _draw_cog(axes, cog, angles[cog.name], colours.get(cog.vote or "", MUTED), cog.name == us)
        keys = [
            _key(f"Voted {tidy(side, 10)}" + " (true)" * (side == truth), "o", colour)
            for side, colour in colours.items()
        ]
        keys.append(_key("Saboteur", "D", INK))
        figure.legend(handles=keys, loc="outside lower center", ncols=3, handletextpad=0, columnspacing=0.3)
        return inline_svg(figure)


def _key(label: str, marker: str, colour: str) -> Line2D:
    return Line2D([], [], linestyle="", marker=marker, color=colour, label=label)


def _draw_cog(axes: Axes, cog: Cog, angle: float, colour: str, is_ours: bool) -> None:
    x, y = sin(angle), cos(angle)
    marker, size = ("D", 200) if cog.is_saboteur else ("o", 280)
    axes.scatter(x, y, size, colour, marker=marker, edgecolors="white", linewidths=1.5, zorder=3)
    axes.text(
        1.17 * x,
        1.22 * y,
        tidy(cog.name, 12) + " (us)" * is_ours,
        horizontalalignment="center" if abs(x) < 0.1 else "left" if x > 0 else "right",
        verticalalignment="center",
        fontweight="bold" if is_ours else "normal",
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
