"""What a drafter adds to a drawing: arrows, dimension lines, a scale bar, a north arrow and a title block.

Each gives the shapes of `core.layout.charts`, in points from the top left.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.layout.charts import Area, Box, Chart, Line, Photo, Point, Shape, Text
from core.values.traced import Traced

POINTS_PER_INCH = 72
LETTER_WIDTH = 4.1
"""Of an average letter in a chart's type."""
LINE_HEIGHT = 11
_TICK, _BLOCK_ROW, _GAP = 2, 24, 6


def fitted(words: str, width: float) -> str:
    """The words on one line, cut short where they would be wider than this."""
    line, most = " ".join(words.split()), max(2, int(width / LETTER_WIDTH))
    return line if len(line) <= most else f"{line[: most - 1]}…"


def rectangle(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height), (left, top)]


def outlined(corners: Sequence[Point], fill: str, edge: str = "text", weight: float = 0.7) -> list[Shape]:
    return [Area(corners, fill), Line([*corners, corners[0]], edge, weight)]


def _direction(start: Point, end: Point) -> Point:
    length = math.dist(start, end) or 1
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def arrow(points: Sequence[Point], color: str, weight: float = 1.5) -> list[Shape]:
    """A line with a head at its last point."""
    (x, y), (dx, dy) = points[-1], _direction(points[-2], points[-1])
    size = min(4 + 2 * weight, math.dist(points[-2], points[-1]))
    neck = x - dx * size, y - dy * size
    barbs = [(neck[0] + side * dy * size * 0.45, neck[1] - side * dx * size * 0.45) for side in (1, -1)]
    return [Line([*points[:-1], neck], color, weight), Area([(x, y), *barbs], color)]


def dimension(start: Point, end: Point, words: str, offset: float = 6, along: float = 0.5) -> Iterator[Shape]:
    """A dimension line with its extension lines, to the left as one goes from the start to the end.

    The words stand at the share `along` of that way, or nearer the middle if they would reach an end.
    """
    dx, dy = _direction(start, end)

    def out(point: Point, distance: float) -> Point:
        return point[0] + dy * distance, point[1] - dx * distance

    yield Line([out(start, offset), out(end, offset)], "text", 0.4)
    for point in (start, end):
        x, y = out(point, offset)
        yield Line([out(point, 1.5), out(point, offset + _TICK)], "text", 0.4)
        yield Line([(x - _TICK, y + _TICK), (x + _TICK, y - _TICK)], "text", 0.8)
    reach = (len(words) * LETTER_WIDTH / 2 + 2 * _TICK) / (math.dist(start, end) or 1)
    along = min(max(along, reach), 1 - reach) if reach < 0.5 else 0.5
    clear = abs(dy) * (len(words) * LETTER_WIDTH / 2 + 2) + abs(dx) * LINE_HEIGHT / 2
    x, y = out((start[0] + (end[0] - start[0]) * along, start[1] + (end[1] - start[1]) * along), offset + clear)
    yield Text(x, y, words, "text", "center")


def round_steps(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is no less than this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def engineers_scale(feet: float, points: float) -> float:
    """The fewest feet to the inch, of the usual scales, at which this length fits this room."""
    least = feet * POINTS_PER_INCH / points
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * power >= least)


def scale_bar(left: float, top: float, feet_per_inch: float) -> Iterator[Shape]:
    """Two inches of scale, and the scale in words."""
    for inch in range(3):
        feet = f"{inch * feet_per_inch:,g}{' ft' * (inch == 2)}"
        yield Text(left + inch * POINTS_PER_INCH, top + 13, feet, "text", "center")
    for inch, color in enumerate(("text", "edge")):
        yield Box(left + inch * POINTS_PER_INCH, top, POINTS_PER_INCH, 4, color)
    yield Text(
        left + 2 * POINTS_PER_INCH + 26, top + 2, f"1 inch = {feet_per_inch:,g} ft, printed at full size", "text"
    )


def north_arrow(x: float, top: float) -> Iterator[Shape]:
    yield Area([(x, top), (x + 5, top + 20), (x, top + 15), (x - 5, top + 20)], "text")
    yield Text(x - 10, top + 10, "N", "text", "right")


class TitleBlock(NamedTuple):
    """Whose drawing it is. A box with nothing to say is left empty, to be written in."""

    project: str
    owner: str
    prepared_by: str
    day: str
    values: Sequence[Traced[Any]] = ()
    """The entries that those words come from."""


@dataclass(frozen=True)
class Views(Chart):
    """Several drawings, one below another."""

    views: Sequence[Chart]
    is_drafted = True

    @property
    def height(self) -> int:
        return sum(view.height for view in self.views)

    @property
    def values(self) -> Sequence[Traced[Any]]:
        return [value for view in self.views for value in view.values]

    def shapes(self, width: float) -> Iterator[Shape]:
        top = 0
        for view in self.views:
            yield from (_lowered(shape, top) for shape in view.shapes(width))
            top += view.height


def _lowered(shape: Shape, by: float) -> Shape:
    match shape:
        case Line() | Area():
            return shape._replace(points=[(x, y + by) for x, y in shape.points])
        case Box():
            return shape._replace(top=shape.top + by)
        case Text():
            return shape._replace(middle=shape.middle + by)
        case Photo():
            within = shape.within._replace(top=shape.within.top + by)
            return shape._replace(corners=[(x, y + by) for x, y in shape.corners], within=within)


@dataclass(frozen=True)
class DrawingSheet(Chart):
    """A drawing over its notes and its title block."""

    drawing: Chart
    block: TitleBlock
    number: str
    scale: str
    notes: Sequence[str] = ()
    """Each takes one line."""
    is_drafted = True

    @property
    def height(self) -> int:
        return self.drawing.height + LINE_HEIGHT * len(self.notes) + 2 * _BLOCK_ROW + _GAP

    @property
    def values(self) -> Sequence[Traced[Any]]:
        return [*self.drawing.values, *self.block.values]

    def shapes(self, width: float) -> Iterator[Shape]:
        yield from self.drawing.shapes(width)
        for index, note in enumerate(self.notes):
            yield Text(0, self.drawing.height + LINE_HEIGHT * index + 7, fitted(note, width))
        block, top = self.block, self.height - 2 * _BLOCK_ROW - 1
        rows = (
            [("Project", block.project, 0.38), ("Drawing", self.name, 0.44), ("Sheet", self.number, 0.18)],
            [
                ("Owner or operator", block.owner, 0.38),
                ("Prepared by", block.prepared_by, 0.3),
                ("Date", block.day, 0.14),
                ("Scale", self.scale, 0.18),
            ],
        )
        for index, row in enumerate(rows):
            left, y = 0.0, top + index * _BLOCK_ROW
            for label, words, share in row:
                yield Line(rectangle(left, y, width * share, _BLOCK_ROW), "text", 0.8)
                yield Text(left + 4, y + 7, label)
                yield Text(left + 4, y + 17, fitted(words, width * share - 8), "text")
                left += width * share
