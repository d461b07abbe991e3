"""How each shape looks, on the screen and on paper."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from core.layout.charts import Point
from core.model.book import Book
from worksheets.shared.map.records import Layer, Shape, owner_of
from worksheets.shared.site.neighbors import Building, Neighbor, Standing
from worksheets.shared.site.structures import Stage, Structure

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


class Look(NamedTuple):
    meaning: str
    edge: str
    fill: str = ""
    dashed: bool = False
    weight: float = 0.9
    arrow: bool = False


_BY_LAYER: dict[Layer, tuple[str, str, bool, float]] = {
    Layer.FIELD: ("accent", "selected", False, 0.7),
    Layer.PAD: ("text", "notice", False, 0.9),
    Layer.BASIN: ("text", "water", False, 0.9),
    Layer.WINDROW: ("text", "wanted", False, 0.6),
    Layer.PROPERTY: ("text", "", True, 1.2),
    Layer.ROAD: ("muted", "line", False, 1.2),
    Layer.HIGHWAY: ("text", "line", False, 1.6),
    Layer.PRIVATE_WELL: ("advice", "water", False, 1),
    Layer.PUBLIC_WELL: ("advice", "wanted", False, 1),
    Layer.COMMUNITY_WELL: ("advice", "advice", False, 1),
    Layer.STREAM: ("advice", "", False, 1.4),
    Layer.LAKE: ("advice", "water", False, 0.7),
    Layer.WETLAND: ("advice", "selected", True, 0.7),
    Layer.KARST: ("needs_approval", "needs_approval", False, 1),
    Layer.BARRED: ("not_met", "failing", True, 0.7),
    Layer.PARK: ("accent", "selected", True, 0.9),
    Layer.ROUTE: ("wanted", "", True, 1.5),
    Layer.CONTOUR: ("wanted", "", False, 0.4),
    Layer.BUILDING: ("muted", "", False, 0.7),
}
DRAWING_ORDER = sorted(
    Layer,
    key=lambda each: (
        each not in (Layer.FIELD, Layer.PAD),
        each is Layer.PROPERTY,
        each in (Layer.STRUCTURE, Layer.NEIGHBOR) or "well" in each,
    ),
)


def label_spot(ground: BaseGeometry, along: float = 0.1) -> Point:
    """A line is labelled near its end, since its middle is where the site is."""
    is_line = ground.geom_type.endswith("LineString")
    point = ground.interpolate(along, normalized=True) if is_line else ground.representative_point()
    return point.x, point.y


def look_of(book: Book, shape: Shape) -> Look:
    layer, owner = shape.layer.value or Layer.BUILDING, owner_of(book, shape)
    if isinstance(owner, Structure):
        if owner.stage.value is Stage.CLOSING:
            return Look("Structure to be closed", "muted", dashed=True)
        existing = owner.is_existing.value
        return Look("Existing structure", "text", "edge") if existing else Look("Proposed structure", "text", "wanted")
    if isinstance(owner, Neighbor):
        if owner.standing.value in (Standing.OWNED, Standing.EXCLUDED):
            return Look(owner.standing.text, "met", "met" if owner.standing.value is Standing.OWNED else "selected")
        busy = owner.building.value is Building.HIGH_USE
        return Look("High-use building", "text", "not_met") if busy else Look("Residence", "not_met", "failing")
    return Look(layer.label, *_BY_LAYER.get(layer, ("text", "line", False, 0.9)))
