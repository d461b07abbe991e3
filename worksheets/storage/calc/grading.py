"""Cut and fill between a plane of ground and a finished surface made of plane faces. In feet, from the floor's middle.

Each face is divided where it meets the ground, so the volumes are exact. A circle is a polygon of the same area.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias


class Point(NamedTuple):
    along: float
    across: float
    height: float


Polygon: TypeAlias = Sequence[Point]
Gap: TypeAlias = Callable[[Point], float]
"""How far a point is on one side of a plane."""

_SIDES_OF_A_CIRCLE = 72
_ANGLE = math.tau / _SIDES_OF_A_CIRCLE
_SAME_AREA = math.sqrt(_ANGLE / math.sin(_ANGLE))


class Plane(NamedTuple):
    middle: float
    along: float
    across: float

    def below(self, point: Point) -> float:
        """How far the point is below the plane."""
        return self.middle + self.along * point.along + self.across * point.across - point.height

    def above(self, point: Point) -> float:
        return -self.below(point)

    def lowered(self, depth: float) -> "Plane":
        return self._replace(middle=self.middle - depth)


def rectangle(ends: Sequence[float], sides: Sequence[float], height: float) -> Polygon:
    """From the distances of its two ends and two sides."""
    corners = ((-ends[0], -sides[0]), (ends[1], -sides[0]), (ends[1], sides[1]), (-ends[0], sides[1]))
    return [Point(along, across, height) for along, across in corners]


def circle(radius: float, height: float) -> Polygon:
    reach = radius * _SAME_AREA
    return [
        Point(reach * math.cos(n * _ANGLE), reach * math.sin(n * _ANGLE), height) for n in range(_SIDES_OF_A_CIRCLE)
    ]


def _edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return pairwise([*polygon, *polygon[:1]])


def band(inner: Polygon, outer: Polygon) -> list[Polygon]:
    """The faces between two outlines of one kind."""
    return [(a, c, d, b) for (a, b), (c, d) in zip(_edges(inner), _edges(outer), strict=True)]


def _toward(start: Point, end: Point, share: float) -> Point:
    return Point(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))


def _crossing(start: Point, end: Point, gap: Gap) -> Point:
    return _toward(start, end, gap(start) / (gap(start) - gap(end)))


def parts_where(faces: Iterable[Polygon], gap: Gap) -> list[Polygon]:
    """What there is of each face where the gap is not negative."""
    parts: list[Polygon] = []
    for face in faces:
        kept = []
        for start, end in _edges(face):
            if is_kept := gap(start) >= 0:
                kept.append(start)
            if is_kept is not (gap(end) >= 0):
                kept.append(_crossing(start, end, gap))
        parts.append(kept)
    return parts


def _triangles(faces: Iterable[Polygon]) -> Iterator[tuple[Point, Point, Point]]:
    return ((face[0], second, third) for face in faces for second, third in pairwise(face[1:]))


def _area_vector(a: Point, b: Point, c: Point) -> Point:
    x, y, z = b.along - a.along, b.across - a.across, b.height - a.height
    u, v, w = c.along - a.along, c.across - a.across, c.height - a.height
    return Point((y * w - z * v) / 2, (z * u - x * w) / 2, (x * v - y * u) / 2)


def plan_area(faces: Iterable[Polygon]) -> float:
    return abs(sum(_area_vector(*each).height for each in _triangles(faces)))


def surface_area(faces: Iterable[Polygon]) -> float:
    return sum(math.hypot(*_area_vector(*each)) for each in _triangles(faces))


def volume(faces: Iterable[Polygon], gap: Gap) -> float:
    """Between the faces and a plane, where the gap is positive: each triangle's plan area by its mean depth."""
    return sum(
        abs(_area_vector(*each).height) * sum(map(gap, each)) / 3 for each in _triangles(parts_where(faces, gap))
    )


class Daylight(NamedTuple):
    """The slopes that run from a level edge to the ground."""

    fill: Sequence[Polygon]
    cut: Sequence[Polygon]
    toe: Polygon
    """Where they meet it."""


def daylight(edge: Polygon, outward: Polygon, ground: Plane) -> Daylight | None:
    """`outward` is the edge moved out by the run of one foot of rise. None if the ground is as steep as the slopes."""
    rays = list(zip(edge, outward, strict=True))
    gains = [ground.below(out) - ground.below(start) for start, out in rays]
    if max(map(abs, gains)) > 1 - 1e-9:
        return None

    def moved(start: Point, out: Point, rise: float) -> Point:
        return _toward(start, out, abs(rise))._replace(height=start.height + rise)

    gaps = [ground.below(start) for start in edge]
    rises = [gap / (1 - gain if gap > 0 else 1 + gain) for gap, gain in zip(gaps, gains, strict=True)]
    toe = []
    for (start, end), ray, rise in zip(_edges(edge), rays, rises, strict=True):
        toe.append(moved(*ray, rise))
        if ground.below(start) * ground.below(end) < 0:
            toe.append(_crossing(start, end, ground.below))
    far = max(map(abs, rises))
    down, up = (band(edge, [moved(*ray, rise) for ray in rays]) for rise in (-far, far))
    return Daylight(parts_where(down, ground.above), parts_where(up, ground.below), toe)
