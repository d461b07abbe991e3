"""A section through a storage. Places are in feet: from the middle of its floor, and above the floor."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from core.layout.charts import Area, Box, Chart, Line, Point, Shape, Text
from core.layout.drafting import LINE_HEIGHT, dimension
from core.layout.lettering import Label, Lettering, spread, values_of, width_of, within
from core.values.traced import Traced

_TOP, _ROOM, _FOOT = 34, 76, 4
_NAMES, _ASIDE = 172, 9
"""The width left for naming the levels, and for each boring that stands beside the section."""
_EXAGGERATIONS = (1, 2, 3, 4, 5, 10, 20, 50, 100)
_Placer = Callable[[Point], Point]


class Level(NamedTuple):
    name: str
    height: float
    figure: Label
    fill: str = ""
    """The color of the band below it."""


class Side(NamedTuple):
    """Half of a section, in feet outward from the middle."""

    face: Sequence[Point]
    """From the edge of the floor up to the rim."""
    slope: Label | None = None
    bank: Sequence[Point] = ()
    """The outer edge of the embankment's top, and its toe."""
    outer_slope: Label | None = None

    def reach(self, height: float) -> float:
        """How far out the face is at this height."""
        for (x, low), (next_x, high) in pairwise(self.face):
            if height <= high:
                return x + (next_x - x) * max(height - low, 0) / (high - low)
        return self.face[-1][0]

    def between(self, low: float, high: float) -> list[Point]:
        bends = (point for point in self.face if low < point[1] < high)
        return [(self.reach(low), low), *bends, (self.reach(high), high)]


class Ground(NamedTuple):
    middle: float
    rise: float
    """For each foot to the right."""

    def at(self, x: float) -> float:
        return self.middle + self.rise * x

    def under(self, polygon: Sequence[Point]) -> list[Point]:
        """The part of a polygon that lies below it."""
        kept = []
        for (x, y), (next_x, next_y) in pairwise([*polygon, polygon[0]]):
            over, next_over = y - self.at(x), next_y - self.at(next_x)
            kept += [(x, y)] * (over <= 0)
            if over * next_over < 0:
                share = over / (over - next_over)
                kept.append((x + (next_x - x) * share, y + (next_y - y) * share))
        return kept


class Hole(NamedTuple):
    """A boring, in heights above the floor."""

    name: str
    x: float | None
    """None where it has no place on the section."""
    top: float
    bottom: float
    saturation: float | None
    bedrock: float | None


def _across(left: Sequence[Point], right: Sequence[Point]) -> list[Point]:
    """Two outward runs of points as one, from left to right."""
    return [*((-x, y) for x, y in reversed(left)), *right]


def level_names(levels: Sequence[Level], ys: Sequence[float], x: float, low: float, high: float) -> Iterator[Shape]:
    """A leader from each level, highest first, to its figure and name."""
    figures = max(width_of(level.figure.text) for level in levels)
    for level, y, free in zip(levels, ys, spread(ys, LINE_HEIGHT, low, high), strict=True):
        yield Line([(x, y), (x + 3, y), (x + 14, free), (x + 17, free)], "muted", 0.4)
        yield Text(x + 18 + figures, free, level.figure.text, "text", "right")
        yield Text(x + 22 + figures, free, level.name, "text")


def room_for_names(levels: Sequence[Level]) -> float:
    return 24 + max(width_of(each.figure.text) for each in levels) + max(width_of(each.name) for each in levels)


@dataclass(frozen=True)
class SectionView(Chart):
    left: Side
    right: Side
    levels: Sequence[Level]
    """From the floor up."""
    span: Label | None = None
    """From rim to rim, or across a stack's pad."""
    ground: Ground | None = None
    liner: tuple[float, float] | None = None
    """Its thickness on the floor and on the sides, which is 0 for one that is too thin to draw to scale."""
    holes: Sequence[Hole] = ()
    is_stack: bool = False
    is_drafted = True

    @property
    def height(self) -> int:
        return _TOP + _ROOM + _FOOT

    @property
    def values(self) -> Sequence[Traced[Any]]:
        slopes = (each for side in (self.left, self.right) for each in (side.slope, side.outer_slope))
        return values_of([self.span, *slopes, *(level.figure for level in self.levels)])

    @property
    def _depth(self) -> float:
        return self.left.face[-1][1]

    def _lined(self, side: Side) -> Sequence[Point]:
        return side.face[:1] if self.is_stack else side.face

    def _extent(self) -> tuple[float, float, float, float]:
        """Its left, right, lowest and highest. A deep boring is broken off, so that the storage stays legible."""
        lining = self.liner or (0, 0)
        points = _across(
            *([*side.face, *side.bank, *_behind(self._lined(side), *lining)] for side in (self.left, self.right))
        )
        xs = [*(x for x, _ in points), *(hole.x for hole in self.holes if hole.x is not None)]
        margin = (max(xs) - min(xs)) * 0.04
        west, east = min(xs) - margin, max(xs) + margin
        ys = [*(y for _, y in points), *(hole.top for hole in self.holes)]
        ys += [self.ground.at(west), self.ground.at(east)] if self.ground else []
        deepest = max(min((hole.bottom for hole in self.holes), default=0), -max(self._depth, 15))
        return west, east, min(*ys, deepest) - self._depth * 0.12, max(ys)

    def shapes(self, width: float) -> Iterator[Shape]:
        west, east, low, high = self._extent()
        start = 2 + _ASIDE * sum(hole.x is None for hole in self.holes)
        room = width - start - max(_NAMES, room_for_names(self.levels))
        scale = min(room / (east - west), _ROOM / (high - low))
        stretch = max(each for each in _EXAGGERATIONS if each == 1 or each * scale * (high - low) <= _ROOM)
        top, edge = _TOP + (_ROOM - (high - low) * scale * stretch) / 2, start + (east - west) * scale

        def placed(point: Point) -> Point:
            return start + (point[0] - west) * scale, top + (high - point[1]) * scale * stretch

        scales = f"Vertical exaggeration {stretch}×" if stretch > 1 else "No vertical exaggeration"
        drawn: list[Shape] = [
            Text(0, 7, within(self.name, width - 130), "text"),
            Text(width, 7, scales, align="right"),
            *self._earth(placed, west, east, low),
            *self._structure(placed, 1.5 / (scale * stretch)),
            *self._levels(placed, edge),
            *self._holes(placed, low, max(edge, start + room)),
        ]
        yield from drawn
        yield from self._figures(placed, Lettering(edge + 16, self.height, drawn))

    def _surface(self, side: Side, ground: Ground, end: float) -> list[Point]:
        """The finished ground, outward from the edge of the floor."""
        if side.bank:
            return [*side.face, *side.bank, (end, ground.at(end))]
        if self.is_stack:
            meets = [side.face[0]]
        else:
            dug = ground.under([(0, 0), *side.face, (0, self._depth)])
            meets = side.between(0, max((y for x, y in dug if abs(x - side.reach(y)) < 1e-6), default=0))
        return [*meets, (meets[-1][0], ground.at(meets[-1][0])), (end, ground.at(end))]

    def _earth(self, placed: _Placer, west: float, east: float, low: float) -> Iterator[Shape]:
        if not (ground := self.ground):
            return
        mirrored = Ground(ground.middle, -ground.rise)
        surface = _across(self._surface(self.left, mirrored, -west), self._surface(self.right, ground, east))
        earth = [*surface, (east, low), (west, low)]
        yield Area([placed(point) for point in earth], "wanted")
        yield Area([placed(point) for point in ground.under(earth)], "notice")
        yield Line([placed(point) for point in surface], "text", 0.6)

    def _structure(self, placed: _Placer, thinnest: float) -> Iterator[Shape]:
        inside = _across(self.left.face, self.right.face)
        if self.liner is not None:
            under, beside = (max(thickness, thinnest) for thickness in self.liner)
            lined = [self._lined(side) for side in (self.left, self.right)]
            behind = _across(*(_behind(face, under, beside) for face in lined))
            yield Area([placed(point) for point in [*_across(*lined), *reversed(behind)]], "edge")
        bands = [level for level in self.levels if level.fill]
        for low, band in zip([0, *(each.height for each in bands)], bands, strict=False):
            corners = _across(self.left.between(low, band.height), self.right.between(low, band.height))
            yield Area([placed(point) for point in corners], band.fill)
        yield Line([placed(point) for point in [*inside, *inside[: self.is_stack]]], "text", 1.1)

    def _levels(self, placed: _Placer, edge: float) -> Iterator[Shape]:
        if self.ground:
            west, east, *_ = self._extent()
            yield Line([placed((x, self.ground.at(x))) for x in (west, east)], "text", 0.7, dashed=True)
        levels = list(reversed(self.levels))
        for level in levels:
            left, right = (placed((x, level.height)) for x in self._reaches(level.height))
            is_ground = self.ground is not None and level.height == self.ground.middle
            if 0 < level.height < self._depth and not is_ground:
                yield Line([left, right], "advice", 0.5 if level.fill else 0.25)
            yield Line([right, (edge, right[1])], "muted", 0.25)
        yield from level_names(levels, [placed((0, each.height))[1] for each in levels], edge, 30, self.height - 6)

    def _reaches(self, height: float) -> tuple[float, float]:
        return -self.left.reach(height), self.right.reach(height)

    def _holes(self, placed: _Placer, low: float, room: float) -> Iterator[Shape]:
        aside = iter(range(_ASIDE // 2, _ASIDE * len(self.holes), _ASIDE))
        stood = [(next(aside) if hole.x is None else placed((hole.x, 0))[0], hole) for hole in self.holes]
        stood.sort(key=lambda each: each[0])
        gap = min(max((width_of(hole.name) + 4 for hole in self.holes), default=0), 48, room / (len(stood) or 1))
        names = spread([x for x, _ in stood], gap, gap / 2, room - gap / 2)
        for (x, hole), free in zip(stood, names, strict=True):
            top, bottom = (placed((0, max(height, low)))[1] for height in (hole.top, hole.bottom))
            yield Text(free, 19, within(hole.name, gap - 3), "advice", "center")
            yield Line([(free, 24), (x, _TOP), (x, top)], "advice", 0.3)
            yield Line([(x, top), (x, bottom)], "advice", 1.3)
            if hole.bottom >= low:
                yield Line([(x - 2, bottom), (x + 2, bottom)], "advice", 1)
            if hole.bedrock is not None and hole.bedrock >= low:
                yield Box(x - 4, placed((0, hole.bedrock))[1], 8, 3, "text")
            if hole.saturation is not None and hole.saturation >= low:
                y = placed((0, hole.saturation))[1]
                yield Area([(x - 4, y - 5), (x + 4, y - 5), (x, y)], "advice")

    def _figures(self, placed: _Placer, lettering: Lettering) -> Iterator[Shape]:
        if self.span:
            y = placed((0, self._depth))[1]
            left, right = (placed((x, 0))[0] for x in self._reaches(0 if self.is_stack else self._depth))
            for shape in dimension((left, y), (right, y), self.span.text, 4):
                if not isinstance(shape, Text):
                    yield shape
                elif text := lettering.first_clear([shape._replace(haloed=True)]):
                    yield text
        for side, way in ((self.left, -1), (self.right, 1)):
            faces = [(side.slope, side.face, -way), (side.outer_slope, side.bank, way)]
            for ratio, ends, toward in faces:
                if ratio:
                    x, y = placed((way * (ends[0][0] + ends[-1][0]) / 2, (ends[0][1] + ends[-1][1]) / 2))
                    beside = x + toward * (width_of(ratio.text) / 2 + 5)
                    choices = (
                        Text(at, y - rise, ratio.text, "text", "center", haloed=True)
                        for rise in (2, 8, -9, 14, -20)
                        for at in (beside, x, x - toward * 8)
                    )
                    if text := lettering.first_clear(choices):
                        yield text


def _behind(face: Sequence[Point], under: float, beside: float) -> list[Point]:
    """The back of a layer whose thickness is measured square to the floor and to the face."""
    (foot, _), (rim, depth) = face[0], face[-1]
    run = (rim - foot) / depth if depth else 0
    out = beside * math.hypot(1, run)
    return [(foot + out - under * run, -under), *((x + out, y) for x, y in face[1:] or face)]
