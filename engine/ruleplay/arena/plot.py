"""Draws a contest: each pack's measures, and its paired difference from the first."""

import io
import warnings
from collections.abc import Sequence
from textwrap import fill
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ruleplay.arena.summary import Summary, label
from ruleplay.core.shortening import tidy
from ruleplay.stats.intervals import Difference, Estimate
from ruleplay.stats.results import MEAN, WIN_RATE

INK, MUTED, FAINT, BLUE = "#1c2430", "#667085", "#d5dae2", "#2456c9"
_VERDICT_COLOURS = {"better": "#12805c", "worse": "#c8540a"}
_STYLE: dict[Any, Any] = {
    # A `$` in a pack's name is a dollar sign, and not the start of a formula.
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "ruleplay",
    "font.size": 9.5,
    "font.sans-serif": ["DejaVu Sans"],
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#eceff3",
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
}
# With no date in it, the same results give the same file.
_METADATA: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(("Creator", "Date", "Format", "Type")),
    "pdf": {"CreationDate": None},
}


def plotted(summary: Summary, file_format: str) -> bytes:
    buffer = io.BytesIO()
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        _figure(summary).savefig(buffer, format=file_format, dpi=160, metadata=_METADATA.get(file_format))
    return buffer.getvalue()


def _figure(summary: Summary) -> Figure:
    standings, packs = summary.standings, range(len(summary.names))
    columns: dict[str, Sequence[Estimate | None]] = {
        label(name): [standings.estimate(pack, name) for pack in packs]
        for name in dict.fromkeys((MEAN, WIN_RATE, summary.metric))
    }
    if len(packs) > 1:
        title = f"gain in {label(summary.metric)}"
        columns[title] = [standings.difference(pack, summary.metric) if pack else None for pack in packs]
    figure = Figure(figsize=(1.5 + 2.8 * len(columns), 1.6 + 0.55 * len(packs)), layout="constrained")
    (row,) = figure.subplots(1, len(columns), sharey=True, squeeze=False)
    for axes, (title, estimates) in zip(row, columns.items(), strict=True):
        _draw(axes, title, estimates)
    if len(packs) > 1:
        row[-1].axvline(0, color=MUTED, linewidth=1, zorder=1)
    row[0].set_yticks(packs, [tidy(name, 32) for name in summary.names], color=INK)
    row[0].set_ylim(len(packs) - 0.5, -0.7)
    what, *settings = summary.heading().splitlines()
    lines = [what, f"Lines are 95% intervals. {'. '.join(settings)}"]
    heading = "\n".join(fill(tidy(line, 160), 42 * len(columns)) for line in lines)
    figure.suptitle(heading, x=0.01, ha="left", fontsize=10)
    return figure


def _draw(axes: Axes, title: str, estimates: Sequence[Estimate | None]) -> None:
    for row, estimate in enumerate(estimates):
        if not estimate:
            continue
        colour, words = BLUE, f"{estimate.value:.3g}"
        if isinstance(estimate, Difference):
            colour = _VERDICT_COLOURS.get(estimate.verdict, MUTED)
            words = f"{estimate.value:+.3g}, {estimate.verdict}"
        if estimate.ci95:
            axes.plot(estimate.ci95, (row, row), color=colour, linewidth=2)
        axes.plot(estimate.value, row, "o", color=colour)
        axes.annotate(words, (estimate.value, row), (0, 7), textcoords="offset points", ha="center")
    axes.set_xlabel(title)
    axes.locator_params("x", nbins=5)
    axes.margins(x=0.15)
    axes.grid(axis="x")
