"""A map drawn to scale for paper, with its labels, north arrow, scale bar and legend."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from core.files.attachments import Attachment
from core.gis.outlines import Outline, outlines_of
from core.gis.pictures import Placing
from core.layout.charts import Area, Box, Chart, Line, Photo, Point, Shape, Text
from core.layout.drafting import LETTER_WIDTH, LINE_HEIGHT, POINTS_PER_INCH, arrow, dimension, north_arrow, scale_bar
from worksheets.shared.map.looks import Look, label_spot

if TYPE_CHECKING:
    from shapely import Point as Spot
    from shapely import Polygon, STRtree
    from shapely.geometry.base import BaseGeometry


LONGEST_LABEL = 29
_FRAME, _MARGIN, _DOT, _LEGEND_COLUMNS = 440, 10, 2.6, 3
_STEPS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
_AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0), *product((0.5, -0.5, 1, -1), (1, -1)), *product((1, -1), (0.4, -0.4)))


class Mark(NamedTuple):
    ground: BaseGeometry
    look: Look
    label: str = ""
    stacked: bool = False
    """Its label takes two lines, as suits a shape that is not long."""


class Dimension(NamedTuple):
    """A length on the ground. Its line stands so many points to the left, as one goes from the start to the end."""

    start: Point
    end: Point
    words: str
    offset: float
    along: float = 0.5


class _Paper(NamedTuple):
    width: float
    middle: Point
    feet_per_inch: float

    def at(self, east: float, north: float) -> Point:
        scale = POINTS_PER_INCH / self.feet_per_inch
        return self.width / 2 + (east - self.middle[0]) * scale, _FRAME / 2 - (north - self.middle[1]) * scale

    def drawn(self, ground: BaseGeometry) -> BaseGeometry:
        from shapely.affinity import affine_transform

        scale = POINTS_PER_INCH / self.feet_per_inch
        return affine_transform(ground, (scale, 0, 0, -scale, *self.at(0, 0)))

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
    dimensions: Sequence[Dimension] = ()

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
        for ground, look, *_ in shown:
            # Over a picture, large fills would hide what the picture is there to show.
            if ground.area and look.fill and not (self.picture and _hides_picture(ground, look, frame)):
                for part in outlines_of(ground.intersection(frame)):
                    yield Area([paper.at(*each) for each in _keyhole(part)], look.fill)
            for part in outlines_of(_edge(ground).intersection(frame)):
                corners = [paper.at(*each) for each in part.rings[0]]
                yield from _dot(corners[0], look) if part.kind == "point" else _stroke(corners, look)
        dimensions = [
            shape
            for start, end, words, offset, along in self.dimensions
            for shape in dimension(paper.at(*start), paper.at(*end), words, offset, along)
        ]
        yield from dimensions
        in_frame = [each._replace(ground=each.ground.intersection(frame)) for each in shown]
        yield from _labels(paper, in_frame, dimensions)
        yield Line([(0, 0), (width, 0), (width, _FRAME), (0, _FRAME), (0, 0)], "text", 0.8)
        yield from scale_bar(4, _FRAME + 12, paper.feet_per_inch)
        yield from north_arrow(width - 10, _FRAME + 6)
        for index, look in enumerate(dict.fromkeys(each.look for each in shown)):
            x, y = index % _LEGEND_COLUMNS * width / _LEGEND_COLUMNS, _FRAME + 50 + index // _LEGEND_COLUMNS * 13
            swatch = [(x, y - 4), (x + 16, y - 4), (x + 16, y + 4), (x, y + 4), (x, y - 4)]
            grounds = [each.ground for each in shown if each.look == look]
            if not any(each.length for each in grounds):
                yield from _dot((x + 8, y), look)
            elif any(each.area for each in grounds):
                yield from [Area(swatch, look.fill)] * bool(look.fill)
                yield Line(swatch, look.edge, look.weight, look.dashed)
            else:
                yield from _stroke([(x, y), (x + 16, y)], look)
            yield Text(x + 21, y, look.meaning, "text")


def _stroke(corners: Sequence[Point], look: Look) -> list[Shape]:
    if look.arrow:
        return arrow(corners, look.edge, look.weight)
    return [Line(corners, look.edge, look.weight, look.dashed)]


def _edge(ground: BaseGeometry) -> BaseGeometry:
    return ground.boundary if ground.area else ground


def _hides_picture(ground: BaseGeometry, look: Look, frame: BaseGeometry) -> bool:
    """A structure keeps its fill, which alone tells a proposed one from an existing one."""
    return look.fill not in ("edge", "wanted") and bool(ground.area > frame.area / 100)


def _keyhole(outline: Outline) -> list[Point]:
    """One path that goes out to each hole and back, so that a fill leaves the holes empty."""
    return [corner for ring in outline.rings for corner in (*ring, ring[0], outline.rings[0][0])]


def _dot(at: Point, look: Look) -> list[Shape]:
    x, y = at
    corners = [(x - _DOT, y), (x, y - _DOT), (x + _DOT, y), (x, y + _DOT), (x - _DOT, y)]
    return [Area(corners, look.fill or look.edge), Line(corners, look.edge)]


def _spot(ground: BaseGeometry) -> Point:
    """A long strip, such as a right-of-way, is labelled away from its middle, as a line is."""
    if ground.area and ground.length**2 > 150 * ground.area:
        ground = ground.intersection(ground.boundary.interpolate(0.1, normalized=True).buffer(ground.length / 50))
    return label_spot(ground)


def _lines_of(mark: Mark) -> list[str]:
    text = mark.label if len(mark.label) <= LONGEST_LABEL else f"{mark.label[: LONGEST_LABEL - 1]}…"
    breaks = [[text[:at], text[at + 1 :]] for at, letter in enumerate(text) if letter == " " and mark.stacked]
    return min(breaks, key=lambda lines: max(map(len, lines)), default=[text])


def _is_small(shape: BaseGeometry, sheet: BaseGeometry) -> bool:
    """Each part counts by itself, as in a row of windrows."""
    import shapely

    return bool(shape.area) and all(part.area < sheet.area / 20 for part in shapely.get_parts(shape))


def _covered_by(dimensions: Sequence[Shape]) -> Iterator[BaseGeometry]:
    import shapely

    for shape in dimensions:
        if isinstance(shape, Line):
            yield shapely.LineString(shape.points).buffer(_DOT)
        elif isinstance(shape, Text):
            half, high = len(shape.text) * LETTER_WIDTH / 2, LINE_HEIGHT / 2
            yield shapely.box(shape.x - half, shape.middle - high, shape.x + half, shape.middle + high)


def _labels(paper: _Paper, marks: Sequence[Mark], dimensions: Sequence[Shape]) -> Iterator[Shape]:
    """Each goes on its shape if it fits, or else in the nearest free place, with a leader."""
    import shapely

    sheet = shapely.box(2, 2, paper.width - 2, _FRAME - 2)
    named = [each for each in reversed(marks) if each.label]
    drawn = [paper.drawn(each.ground) for each in named]
    spots = [shapely.Point(paper.at(*_spot(each.ground))) for each in named]
    # A label keeps off other shapes and bold lines, unless those are so large that there would be no room.
    taken = [
        shape if _is_small(shape, sheet) or (mark.look.weight > 1 and not shape.area) else spot.buffer(_DOT)
        for mark, shape, spot in zip(named, drawn, spots, strict=True)
    ]
    taken += [
        paper.drawn(each.ground).buffer(_DOT) for each in marks if not each.label and each.ground.geom_type == "Point"
    ]
    taken += [paper.drawn(each.ground).buffer(_DOT) for each in marks if each.look.arrow]
    taken += _covered_by(dimensions)
    texts: list[Text] = []
    for index, (mark, shape, spot) in enumerate(zip(named, drawn, spots, strict=True)):
        lines, others = _lines_of(mark), shapely.STRtree(taken)
        half, high = max(map(len, lines)) * LETTER_WIDTH / 2 + 1, len(lines) * LINE_HEIGHT / 2
        room = shapely.box(spot.x - half, spot.y - high, spot.x + half, spot.y + high)
        share = 0.85 if mark.stacked else 0.55
        fits = shape.intersection(room).area > share * room.area if shape.area else shape.length > 4 * half
        if not (fits and sheet.contains(room) and set(others.query(room, "intersects")) <= {index}):
            if (free := _room_beside(spot, half, high, sheet, others, index)) is None:
                continue
            room, leader = free, shapely.shortest_line(spot, free)
            taken.append(leader)
            start = leader.coords[0] if shape.length else leader.interpolate(_DOT).coords[0]
            yield Line([(each[0], each[1]) for each in (start, leader.coords[1])], "text", 0.4)
        taken.append(room)
        for number, line in enumerate(lines):
            middle = room.centroid.y - high + (number + 0.5) * LINE_HEIGHT
            texts.append(Text(room.centroid.x, middle, line, "text", "center", haloed=True))
    yield from texts


def _room_beside(spot: Spot, half: float, high: float, sheet: BaseGeometry, taken: STRtree, own: int) -> Polygon | None:
    """The nearest free place whose leader crosses nothing, or failing that the nearest free place."""
    import shapely

    places = (
        (spot.x + across * (half + away), spot.y + down * (high + away))
        for away in range(7, 110, 6)
        for across, down in _AROUND
    )
    nearest = None
    for x, y in places:
        room = shapely.box(x - half, y - high, x + half, y + high)
        if sheet.contains(room) and not len(taken.query(room, "dwithin", 2)):
            if set(taken.query(shapely.shortest_line(spot, room), "intersects")) <= {own}:
                return room
            nearest = nearest or room
    return nearest
