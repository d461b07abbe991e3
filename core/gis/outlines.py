"""A point, line or area in ground feet, east and north of the map's origin."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

import pydantic

from core import limits
from core.errors import InputError
from core.layout.charts import Point
from core.model.fields import PlainField

if TYPE_CHECKING:
    from shapely import Geometry
    from shapely.geometry.base import BaseGeometry

Kind: TypeAlias = Literal["point", "line", "area"]
Feet = Annotated[float, pydantic.Field(ge=-limits.MAP_FEET, le=limits.MAP_FEET, allow_inf_nan=False)]
LEAST_CORNERS: dict[Kind, int] = {"point": 1, "line": 2, "area": 3}
_PLACES = 3


class Outline(pydantic.BaseModel, frozen=True, extra="forbid", defer_build=True):
    kind: Kind
    rings: Annotated[tuple[tuple[tuple[Feet, Feet], ...], ...], pydantic.Field(min_length=1)]
    """The corners. An area's further rings are its holes."""

    @pydantic.model_validator(mode="after")
    def _has_corners(self) -> Self:
        if any(len(ring) < LEAST_CORNERS[self.kind] for ring in self.rings):
            raise ValueError(f"too few corners for a {self.kind}")
        return self

    @classmethod
    def of(cls, kind: Kind, *rings: Iterable[Point]) -> Outline:
        corners = tuple(tuple((round(x, _PLACES), round(y, _PLACES)) for x, y in ring) for ring in rings)
        try:
            return cls(kind=kind, rings=corners)
        except pydantic.ValidationError as error:
            raise InputError(
                f"A shape has too few corners, or lies over {limits.MAP_FEET // 5280} miles from the map's origin. "
                "If it is from a file, check the file's coordinate system."
            ) from error

    def mapped(self, move: Callable[[float, float], Point]) -> Outline:
        return Outline.of(self.kind, *([move(*corner) for corner in ring] for ring in self.rings))

    def moved(self, east: float, north: float) -> Outline:
        return self.mapped(lambda x, y: (x + east, y + north))

    def turned(self, clockwise: float) -> Outline:
        from shapely import MultiPoint, get_coordinates
        from shapely.affinity import rotate

        # Ring by ring, since an outline that crosses itself is several polygons.
        west, south, east, north = self.geometry.bounds
        middle = ((west + east) / 2, (south + north) / 2)
        rings = (rotate(MultiPoint(ring), -clockwise, middle) for ring in self.rings)
        return Outline.of(self.kind, *(get_coordinates(ring).tolist() for ring in rings))

    @property
    def geometry(self) -> BaseGeometry:
        return _geometry(self)


@lru_cache(maxsize=4096)
def _geometry(outline: Outline) -> BaseGeometry:
    import shapely

    first, *holes = outline.rings
    if outline.kind == "area":
        # The default repair keeps a spike as a line, and such a mixture has no boundary to measure to.
        area = shapely.Polygon(first, holes)
        return shapely.make_valid(area, method="structure", keep_collapsed=False) or area.exterior
    return shapely.Point(first[0]) if outline.kind == "point" else shapely.LineString(first)


def outlines_of(geometry: Any) -> Iterator[Outline]:
    """One for each of a geometry's parts."""
    if hasattr(geometry, "geoms"):
        yield from (each for part in geometry.geoms for each in outlines_of(part))
    elif geometry.is_empty:
        return
    elif geometry.geom_type == "Polygon":
        yield Outline.of("area", *(ring.coords[:-1] for ring in (geometry.exterior, *geometry.interiors)))
    else:
        yield Outline.of("point" if geometry.geom_type == "Point" else "line", geometry.coords)


def together(geometries: Iterable[Geometry]) -> BaseGeometry:
    import shapely

    return shapely.union_all(list(geometries))


def rectangle(middle: Point, length: float, width: float, clockwise: float = 0) -> Outline:
    """Unturned, its length runs east and west."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    upright = Outline.of("area", [(middle[0] + x * length / 2, middle[1] + y * width / 2) for x, y in corners])
    return upright.turned(clockwise) if clockwise else upright


def circle(middle: Point, diameter: float) -> Outline:
    return next(outlines_of(Outline.of("point", [middle]).geometry.buffer(diameter / 2, quad_segs=64)))


class OutlineField(PlainField[Outline]):
    def __init__(self, label: str) -> None:
        super().__init__(label, Outline)

    def format(self, value: Outline) -> str:
        corners = [corner for ring in value.rings for corner in ring]
        east, north = (sum(each) / len(corners) for each in zip(*corners, strict=True))
        what = "Point" if value.kind == "point" else f"{value.kind.capitalize()} of {len(corners):,} corners"
        return f"{what} at {east:,.1f} ft east, {north:,.1f} ft north"
