"""A storage seen from above. Places are in feet from the middle of its floor: along to the right, and across upward."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.layout.charts import Area, Chart, Line, Point, Shape, Text
from core.layout.drafting import POINTS_PER_INCH, arrow, engineers_scale, outlined, scale_bar
from core.layout.lettering import Label, Lettering, values_of, width_of, within
from core.values.traced import Traced

_ROOM, _TOP, _LEFT, _OVERSHOOT = 138, 24, 24, 9
_ROW, _COLUMN = 12, 48
"""What each dimension takes, below the plan and beside it."""


class Ring(NamedTuple):
    """One outline, such as the floor or the toe."""

    name: str
    points: Sequence[Point]
    fill: str
    length: Label | None = None
    width: Label | None = None


class Slope(NamedTuple):
    top: Point
    foot: Point
    ratio: Label


class Spot(NamedTuple):
    name: Label
    at: Point


def _bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _ticked(start: Point, end: Point) -> Iterator[Shape]:
    yield Line([start, end], "text", 0.4)
    yield from (Line([(x - 2, y + 2), (x + 2, y - 2)], "text", 0.8) for x, y in (start, end))


@dataclass(frozen=True)
class PlanView(Chart):
    rings: Sequence[Ring]
    """From the innermost out."""
    slopes: Sequence[Slope]
    borings: Sequence[Spot]
    is_cut_lengthwise: bool
    is_drafted = True

    @property
    def height(self) -> int:
        return _TOP + _ROOM + 22 + _ROW * len(self.rings) + 22

    @property
    def values(self) -> Sequence[Traced[Any]]:
        sizes = (size for ring in self.rings for size in (ring.length, ring.width))
        return values_of([*sizes, *(each.ratio for each in self.slopes), *(each.name for each in self.borings)])

    def shapes(self, width: float) -> Iterator[Shape]:
        points = [*(point for ring in self.rings for point in ring.points), *(each.at for each in self.borings)]
        west, south, east, north = _bounds(points)
        room = width - 2 * _LEFT - _COLUMN * sum(bool(ring.width) for ring in self.rings)
        feet_per_inch = max(engineers_scale(east - west, room), engineers_scale(north - south, _ROOM))
        scale = POINTS_PER_INCH / feet_per_inch
        left, top = _LEFT + (room - (east - west) * scale) / 2, _TOP + (_ROOM - (north - south) * scale) / 2

        def placed(point: Point) -> Point:
            return left + (point[0] - west) * scale, top + (north - point[1]) * scale

        rings = [ring._replace(points=[placed(point) for point in ring.points]) for ring in self.rings]
        frame = _bounds([placed(point) for point in points])
        drawn: list[Shape] = [Text(0, 6, "PLAN", "text"), *scale_bar(8, self.height - 18, feet_per_inch)]
        for ring in reversed(rings):
            drawn += outlined(ring.points, ring.fill)
        drawn += [*self._lengths(rings, frame[3], width), *self._widths(rings, frame[2])]
        drawn += self._section_marks(placed((0, 0)), frame)
        yield from drawn
        lettering = Lettering(width, self.height, drawn)
        yield from self._borings(placed, lettering)
        yield from self._slopes(placed, lettering)

    @staticmethod
    def _lengths(rings: Sequence[Ring], bottom: float, width: float) -> Iterator[Shape]:
        outermost = max(x for ring in rings for x, _ in ring.points)
        for index, ring in enumerate(rings):
            if ring.length:
                (left, _, right, foot), y = _bounds(ring.points), bottom + 30 + _ROW * index
                words = f"{ring.name} {ring.length.text}"
                yield from (Line([(x, foot + 2), (x, y + 2)], "edge", 0.4) for x in (left, right))
                yield from _ticked((left, y), (right, y))
                if width_of(words) + 6 < right - left:
                    yield Text((left + right) / 2, y - 5.5, words, "text", "center")
                else:
                    yield Text(outermost + 6, y - 5.5, within(words, width - outermost - 6), "text")
                    yield Line([(right, y), (outermost + 6 + width_of(words) / 2, y)], "edge", 0.4)

    @staticmethod
    def _widths(rings: Sequence[Ring], edge: float) -> Iterator[Shape]:
        highest = min(y for ring in rings for _, y in ring.points)
        for index, (ring, size) in enumerate((ring, ring.width) for ring in rings if ring.width):
            (_, top, right, foot), x = _bounds(ring.points), edge + _LEFT + _COLUMN * index
            yield from (Line([(right + 2, y), (x + 2, y)], "edge", 0.4) for y in (top, foot))
            yield from _ticked((x, top), (x, foot))
            middle = (top + foot) / 2 if foot - top > 22 else highest - 12
            yield Text(x + 3, middle - 5, ring.name, "text")
            yield Text(x + 3, middle + 5, size.text, "text")

    def _section_marks(self, middle: Point, frame: tuple[float, float, float, float]) -> Iterator[Shape]:
        """Each arrow points the way that one looks."""
        (x, y), (left, top, right, bottom) = middle, frame
        ends = [(x, top - _OVERSHOOT), (x, bottom + _OVERSHOOT)]
        yield Line(ends, "muted", 0.6, dashed=True)
        for _, end in ends:
            yield from arrow([(x, end), (x - 11, end)], "text", 0.8)
            yield Text(x + 3, end, "A", "text")
        if self.is_cut_lengthwise:
            ends = [(left - _OVERSHOOT, y), (right + _OVERSHOOT, y)]
            yield Line(ends, "muted", 0.6, dashed=True)
            for (end, _), side in zip(ends, (-1, 1), strict=True):
                yield from arrow([(end, y), (end, y - 11)], "text", 0.8)
                yield Text(end + 6 * side, y, "B", "text", "center")

    def _borings(self, placed: Callable[[Point], Point], lettering: Lettering) -> Iterator[Shape]:
        for boring in self.borings:
            x, y = placed(boring.at)
            lettering.keep_clear(x, y, 2)
            yield Area([(x - 3.5, y), (x, y - 3.5), (x + 3.5, y), (x, y + 3.5)], "advice")
        for boring in self.borings:
            (x, y), name = placed(boring.at), within(boring.name.text, 44)
            choices = (
                Text(x + 6 * side, y + rise * way, name, "advice", "left" if side > 0 else "right", haloed=True)
                for rise in range(0, _ROOM, 6)
                for way in (-1, 1)
                for side in (1, -1)
            )
            if text := lettering.first_clear(choices):
                yield from (Line([(x, y), (text.x, text.middle)], "advice", 0.4), text)

    def _slopes(self, placed: Callable[[Point], Point], lettering: Lettering) -> Iterator[Shape]:
        """An arrow down each slope, and its ratio where there is room. The sections give every ratio."""
        for slope in self.slopes:
            top, foot = placed(slope.top), placed(slope.foot)
            if (run := math.dist(top, foot)) < 4:
                continue
            yield from arrow([top, foot], "muted", 0.5)
            dx, dy = (foot[0] - top[0]) / run, (foot[1] - top[1]) / run
            beyond = foot[0] + dx * (width_of(slope.ratio.text) / 2 + 2), foot[1] + dy * 6
            choices = (
                Text(beyond[0] + dy * aside, beyond[1] + dx * aside, slope.ratio.text, "muted", "center")
                for aside in (0, 6, -6, 12, -12, 20, -20)
            )
            if text := lettering.first_clear(choices):
                yield text
