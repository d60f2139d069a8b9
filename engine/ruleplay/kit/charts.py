"""Charts as inline SVG. The page's style sheet colours them by class, and any text in them stays text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from math import ceil, cos, floor, log10, pi, sin
from typing import Literal

import svg
from rich.cells import cell_len

from ruleplay.core.shortening import tidy

Colour = Literal["blue", "orange", "green", "purple", "muted", "ink"]
Point = tuple[float, float]
_Anchor = Literal["start", "middle", "end"]

# In pixels. At this width a chart stays legible on a phone.
_WIDTH, _LETTER, _ROW = 440, 7.0, 22
_RADII = {"faint": 3, "plain": 4.5, "strong": 5.5}
# How far each corner is from the centre, clockwise from the top, for a dot of radius 1.
_CORNERS = {"diamond": [1.25] * 4, "star": [1.8, 0.75] * 5}


@dataclass(frozen=True, slots=True)
class Mark:
    x: float
    y: float
    title: str = ""
    """Shown on hover."""
    decision: int | None = None
    """The `n` of a decision that the picture's `note` was given, which the mark then links to."""
    label: str = ""
    """Written beside it, in a diagram."""


@dataclass(frozen=True, slots=True)
class Series:
    """Marks, a line, or both. One with a name is in the legend."""

    name: str
    colour: Colour
    marks: Sequence[Mark] = ()
    line: Sequence[Point] = ()
    shape: Literal["dot", "diamond", "star"] = "dot"
    weight: Literal["faint", "plain", "strong"] = "plain"
    dashed: bool = False


def xy_chart(x_label: str, y_label: str, series: Sequence[Series]) -> str:
    """Later series are drawn on top. An axis that holds only whole numbers has whole ticks."""
    spots = [spot for each in series for spot in (*each.line, *((mark.x, mark.y) for mark in each.marks))]
    xs, ys = zip(*(list(filter(_drawable, spots)) or [(0, 0)]), strict=True)
    across, up = _Axis(xs), _Axis(ys)
    left, right, top, bottom = 32 + max(map(_width, up.ticks.values())), _WIDTH - 10, 6, 262

    def place(x: float, y: float) -> Point:
        return left + across.share(x) * (right - left), bottom - up.share(y) * (bottom - top)

    frame: list[svg.Element] = []
    for value, words in up.ticks.items():
        y = place(xs[0], value)[1]
        frame += [_line([(left, y), (right, y)], "grid"), _text(words, left - 7, y, "end")]
    room = (right - left) / (len(across.ticks) + 1)
    every = ceil(max(map(_width, across.ticks.values())) / room)
    for value, words in list(across.ticks.items())[::every]:
        x = place(value, ys[0])[0]
        frame += [_line([(x, bottom), (x, bottom + 5)]), _text(words, x, bottom + 15)]
    sideways = _text(tidy(y_label, 32), -(top + bottom) / 2, 9)
    frame += [
        _line([(left, top), (left, bottom), (right, bottom)]),
        _text(tidy(x_label, 48), (left + right) / 2, bottom + 34),
        svg.G(elements=[sideways], transform=[svg.Rotate(-90)]),
    ]
    drawn = [_drawn(each, place, _RADII[each.weight]) for each in series]
    return _figure([svg.G(elements=frame, class_=["axes"]), *drawn], series, bottom + 50)


def diagram(series: Sequence[Series]) -> str:
    """No axes: x and y run from -1 to 1. Labels lie on the side that faces away from the centre."""

    def place(x: float, y: float) -> Point:
        return _WIDTH / 2 + 125 * x, 168 - 125 * y

    drawn = [_drawn(each, place, 11) for each in series]
    for each in series:
        for mark in each.marks:
            x, y = place(1.15 * mark.x, 1.22 * mark.y)
            side: _Anchor = "middle" if abs(mark.x) < 0.1 else "start" if mark.x > 0 else "end"
            # A long label slides inward, and is not cut off at the edge.
            room = _width(label := tidy(mark.label, 24))
            x = min(x, _WIDTH - room) if side == "start" else max(x, room) if side == "end" else x
            drawn.append(svg.G(elements=[_text(label, x, y, side)], class_=["label", each.weight]))
    return _figure(drawn, series, 345)


class _Axis:
    """Covers the values with a margin, and has ticks at round numbers."""

    def __init__(self, values: Sequence[float]) -> None:
        low, high = min(values), max(values)
        size = max(-low, high, 1)
        margin = 0.06 * (high - low) if high - low > 1e-6 * size else max(0.6, 0.06 * size)
        self._low, self._span = low - margin, high - low + 2 * margin
        least = max(self._span / 10, all(value % 1 == 0 for value in values))
        power = 10.0 ** floor(log10(least))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= least)
        counts = range(ceil(self._low / step), floor((high + margin) / step) + 1)
        self.ticks = {count * step: f"{count * step:.9g}".replace("-", "−") for count in counts}

    def share(self, value: float) -> float:
        return (value - self._low) / self._span


def _drawable(point: Point) -> bool:
    return all(abs(value) < 1e300 for value in point)


def _drawn(series: Series, place: Callable[[float, float], Point], radius: float) -> svg.G:
    parts: list[svg.Element] = []
    if line := [place(*point) for point in series.line if _drawable(point)]:
        parts.append(_line(line))
    for mark in series.marks:
        if _drawable((mark.x, mark.y)):
            shape = _shape(series, *place(mark.x, mark.y), radius)
            shape.elements = [svg.Title(text=escape(tidy(mark.title, 200)))] if mark.title else None
            link = mark.decision is not None and f"#decision-{mark.decision:d}"
            parts.append(svg.A(href=link, elements=[shape]) if link else shape)
    return _styled(series, parts)


def _figure(parts: Sequence[svg.Element], series: Sequence[Series], height: float) -> str:
    rows: list[list[Series]] = []
    for each in filter(lambda each: each.name, series):
        if not rows or sum(map(_key_width, (*rows[-1], each))) > _WIDTH + 12:
            rows.append([])
        rows[-1].append(each)
    keys = [key for at, row in enumerate(rows) for key in _keys(row, height + _ROW * (at + 0.5))]
    box = svg.ViewBoxSpec(0, 0, _WIDTH, height + _ROW * len(rows))
    return svg.SVG(viewBox=box, elements=[*parts, svg.G(elements=keys, class_=["legend"])]).as_str()


def _key_width(series: Series) -> float:
    return _width(tidy(series.name, 28)) + 32


def _keys(row: Sequence[Series], y: float) -> Iterator[svg.Element]:
    x = (_WIDTH + 12 - sum(map(_key_width, row))) / 2
    for each in row:
        sample: list[svg.Element] = [_line([(x, y), (x + 18, y)])] if each.line else []
        if each.marks or not each.line:
            sample.append(_shape(each, x + 9, y, _RADII[each.weight]))
        yield _styled(each, sample)
        yield _text(tidy(each.name, 28), x + 22, y, "start")
        x += _key_width(each)


def _styled(series: Series, parts: list[svg.Element]) -> svg.G:
    return svg.G(elements=parts, class_=["series", series.colour, series.weight, *["dashed"] * series.dashed])


def _shape(series: Series, x: float, y: float, radius: float) -> svg.Element:
    if not (corners := _CORNERS.get(series.shape)):
        return svg.Circle(cx=round(x, 1), cy=round(y, 1), r=radius)
    polar = [(radius * reach, 2 * pi * at / len(corners)) for at, reach in enumerate(corners)]
    return svg.Polygon(points=_rounded([(x + far * sin(turn), y - far * cos(turn)) for far, turn in polar]))


def _line(points: Sequence[Point], kind: str = "") -> svg.Polyline:
    return svg.Polyline(points=_rounded(points), class_=[kind] if kind else None)


def _rounded(points: Sequence[Point]) -> list[svg.Point]:
    return [svg.Point(round(x, 1), round(y, 1)) for x, y in points]


def _text(words: str, x: float, y: float, anchor: _Anchor = "middle") -> svg.Text:
    # svg.py escapes nothing.
    return svg.Text(text=escape(words), x=round(x, 1), y=round(y, 1), text_anchor=anchor)


def _width(words: str) -> float:
    """A guess, as the reader's browser picks the font."""
    return _LETTER * (cell_len(words) + sum(map(str.isupper, words)) / 4)
