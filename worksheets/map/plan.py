"""A map drawn to scale for paper, with its labels, north arrow, scale bar and legend."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from core.attachments import Attachment
from core.charts import Area, Box, Chart, Line, Photo, Point, Shape, Text
from core.gis.outlines import Outline, outlines_of
from core.gis.pictures import Placing
from worksheets.map.looks import Look

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

POINTS_PER_INCH = 72
_FRAME, _MARGIN, _DOT, _LETTER, _LINE, _LEGEND_COLUMNS = 440, 10, 2.6, 4.1, 11, 3
_STEPS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)


class Mark(NamedTuple):
    ground: BaseGeometry
    look: Look
    label: str = ""


class _Paper(NamedTuple):
    width: float
    middle: Point
    feet_per_inch: float

    def at(self, east: float, north: float) -> Point:
        scale = POINTS_PER_INCH / self.feet_per_inch
        return self.width / 2 + (east - self.middle[0]) * scale, _FRAME / 2 - (north - self.middle[1]) * scale

    @property
    def ground(self) -> BaseGeometry:
        import shapely

        across, up = (each / 2 * self.feet_per_inch / POINTS_PER_INCH for each in (self.width, _FRAME))
        return shapely.box(self.middle[0] - across, self.middle[1] - up, self.middle[0] + across, self.middle[1] + up)


@dataclass(frozen=True)
class Plan(Chart):
    must_show: BaseGeometry
    marks: Sequence[Mark]
    picture: tuple[Attachment, Placing] | None = None

    @property
    def height(self) -> int:
        return _FRAME + 48 + 13 * math.ceil(len({each.look for each in self.marks}) / _LEGEND_COLUMNS)

    def _paper(self, width: float) -> _Paper:
        west, south, east, north = self.must_show.bounds
        least = POINTS_PER_INCH * max((east - west) / (width - _MARGIN), (north - south) / (_FRAME - _MARGIN), 0.2)
        decade = 10 ** math.floor(math.log10(least))
        scale = next(step * decade for step in _STEPS if step * decade >= least)
        return _Paper(width, ((west + east) / 2, (south + north) / 2), scale)

    def shapes(self, width: float) -> Iterator[Shape]:
        paper = self._paper(width)
        frame = paper.ground
        if self.picture:
            yield Photo(
                self.picture[0], [paper.at(*each) for each in self.picture[1]], Box(0, 0, width, _FRAME, "line")
            )
        shown = [
            each for each in self.marks if (each.ground if each.look.fill else _edge(each.ground)).intersects(frame)
        ]
        for ground, look, _ in shown:
            # Over a picture, large fills would hide what the picture is there to show.
            if ground.area and look.fill and not (self.picture and ground.area > frame.area / 100):
                for part in outlines_of(ground.intersection(frame)):
                    yield Area([paper.at(*each) for each in _keyhole(part)], look.fill)
            for part in outlines_of(_edge(ground).intersection(frame)):
                corners = [paper.at(*each) for each in part.rings[0]]
                yield from (
                    _dot(corners[0], look)
                    if part.kind == "point"
                    else [Line(corners, look.edge, look.weight, look.dashed)]
                )
        yield from _labels(paper, [each._replace(ground=each.ground.intersection(frame)) for each in shown])
        yield Line([(0, 0), (width, 0), (width, _FRAME), (0, _FRAME), (0, 0)], "text", 0.8)
        yield from _scale_and_north(paper)
        for index, look in enumerate(dict.fromkeys(each.look for each in shown)):
            x, y = index % _LEGEND_COLUMNS * width / _LEGEND_COLUMNS, _FRAME + 50 + index // _LEGEND_COLUMNS * 13
            swatch = [(x, y - 4), (x + 16, y - 4), (x + 16, y + 4), (x, y + 4), (x, y - 4)]
            yield from [Area(swatch, look.fill)] * bool(look.fill)
            yield Line(swatch if look.fill else [(x, y), (x + 16, y)], look.edge, look.weight, look.dashed)
            yield Text(x + 21, y, look.meaning, "text")


def _edge(ground: BaseGeometry) -> BaseGeometry:
    return ground.boundary if ground.area else ground


def _keyhole(outline: Outline) -> list[Point]:
    """One path that goes out to each hole and back, so that a fill leaves the holes empty."""
    return [corner for ring in outline.rings for corner in (*ring, ring[0], outline.rings[0][0])]


def _dot(at: Point, look: Look) -> list[Shape]:
    x, y = at
    corners = [(x - _DOT, y), (x, y - _DOT), (x + _DOT, y), (x, y + _DOT), (x - _DOT, y)]
    return [Area(corners, look.fill or look.edge), Line(corners, look.edge)]


def _spot(ground: BaseGeometry) -> Point:
    """A line is labelled near its end, since its middle is where the site is."""
    is_line = ground.geom_type.endswith("LineString")
    point = ground.interpolate(0.1, normalized=True) if is_line else ground.representative_point()
    return point.x, point.y


def _labels(paper: _Paper, marks: Sequence[Mark]) -> Iterator[Shape]:
    """Each goes on its shape if it fits, or else in the nearest free place, with a leader."""
    import shapely

    sheet = shapely.box(2, 2, paper.width - 2, _FRAME - 2)
    named = [each for each in reversed(marks) if each.label]
    spots = [(mark, paper.at(*_spot(mark.ground))) for mark in named]
    # A label keeps off the other labelled shapes, unless those are so large that there would be no room.
    boxes = (shapely.box(*paper.at(*each.ground.bounds[:2]), *paper.at(*each.ground.bounds[2:])) for each in named)
    taken = [
        box if mark.ground.area and box.area < sheet.area / 20 else shapely.Point(spot).buffer(_DOT + 1)
        for box, (mark, spot) in zip(boxes, spots, strict=True)
    ]
    for index, (mark, (x, y)) in enumerate(spots):
        text = mark.label if len(mark.label) < 30 else f"{mark.label[:28]}…"
        half, (west, _, east, _) = len(text) * _LETTER / 2 + 1, mark.ground.bounds
        fits = mark.ground.area and paper.at(east, 0)[0] - paper.at(west, 0)[0] > 2 * half
        around = [
            (x + across * (half + away), y + down * (_LINE / 2 + away))
            for away in range(4, 110, 9)
            for across, down in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1))
        ]
        others = shapely.STRtree(taken)
        for left, middle in [(x, y)] * bool(fits) + around:
            room = shapely.box(left - half, middle - _LINE / 2, left + half, middle + _LINE / 2)
            if sheet.contains(room) and set(others.query(room)) <= {index}:
                taken.append(room)
                if (leader := shapely.shortest_line(shapely.Point(x, y), room)).length > 5:
                    yield Line([(each[0], each[1]) for each in leader.coords], "muted", 0.3)
                yield Text(left, middle, text, "text", "center", haloed=True)
                break


def _scale_and_north(paper: _Paper) -> Iterator[Shape]:
    top, right = _FRAME + 12, paper.width - 10
    for inch in range(3):
        yield Text(
            inch * POINTS_PER_INCH + 4,
            top + 13,
            f"{inch * paper.feet_per_inch:,g}{' ft' * (inch == 2)}",
            "text",
            "center",
        )
    yield from (
        Box(4 + inch * POINTS_PER_INCH, top, POINTS_PER_INCH, 4, color) for inch, color in enumerate(("text", "edge"))
    )
    yield Text(2 * POINTS_PER_INCH + 30, top + 2, f"1 inch = {paper.feet_per_inch:,g} ft, printed at full size", "text")
    yield Area([(right, top - 6), (right + 5, top + 14), (right, top + 9), (right - 5, top + 14)], "text")
    yield Text(right - 10, top + 4, "N", "text", "right")
