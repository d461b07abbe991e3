"""How far from a drawn feature some acres of a drawn field can lie.

A field's distances are from the ground that is spread, which is not drawn. So the map gives only the most that they
can be: the distance beyond which those acres no longer fit on the field.
"""

from __future__ import annotations

from bisect import bisect_left
from decimal import Decimal
from typing import TYPE_CHECKING

from core.model.book import Book, derived
from core.model.fields import NumberField
from core.values.quantities import Quantity
from core.values.traced import MEASURED
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.records import TRACING_ERROR, Layer, features, footprint, has_map
from worksheets.spreading.records.applications import Application

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


FROM_FIELDS = {
    CropField.community_well: Layer.COMMUNITY_WELL,
    CropField.public_well: Layer.PUBLIC_WELL,
    CropField.private_well: Layer.PRIVATE_WELL,
    CropField.conduit: Layer.KARST,
    CropField.lake: Layer.LAKE,
    CropField.stream: Layer.STREAM,
    CropField.wetland: Layer.WETLAND,
}
_EDGE_SHARE, _EDGE_FEET = Decimal("0.05"), Decimal(15)
"""No rule sets them. A traced edge may lie inside a setback by the lesser, since a spreader stops short of a fence."""
_ACRE = float(SQUARE_FEET_PER_ACRE.value or 1)


def spread_too_near(book: Book, field: CropField, feature: NumberField, setback: Quantity) -> Quantity | None:
    """The most that the field's distance can be, where the map shows that it cannot keep this setback."""
    if feature not in FROM_FIELDS or setback.value is None or not has_map(book):
        return None
    layers = (FROM_FIELDS[feature],)
    nearest = _to_edge(book, field, layers)
    if nearest is None or nearest >= setback.value:
        return None
    most = _farthest_spread(book, field, layers, int(setback.value - min(setback.value * _EDGE_SHARE, _EDGE_FEET)))
    return None if most is None else Quantity(Decimal(most), MEASURED, unit="ft")


@derived
def farthest_point(book: Book, field: CropField, layers: tuple[Layer, ...], typed: int) -> Quantity | None:
    """The most that any point of the field is from these layers, where that is less than a typed distance."""
    ground, drawn = footprint(book, field), features(book, layers)
    if ground is None or drawn is None or not drawn.buffer(typed).covers(ground):
        return None
    most = bisect_left(range(typed), True, key=lambda feet: bool(drawn.buffer(feet).covers(ground)))
    return Quantity(Decimal(most), MEASURED, unit="ft")


@derived
def _to_edge(book: Book, field: CropField, layers: tuple[Layer, ...]) -> float | None:
    if (drawn := features(book, layers)) is None or (ground := footprint(book, field)) is None:
        return None
    return float(ground.distance(drawn))


@derived
def _farthest_spread(book: Book, field: CropField, layers: tuple[Layer, ...], reach: int) -> int | None:
    """The greatest whole number of feet at which the acres still fit, or None if they fit at `reach`."""
    ground, drawn = footprint(book, field), features(book, layers)
    assert ground is not None and drawn is not None
    spare, near = _left_out(book, field, ground), drawn.intersection(ground.buffer(reach))

    def is_too_far(feet: int) -> bool:
        return bool(ground.intersection(near.buffer(feet)).area * float(1 - TRACING_ERROR) > spare)

    return bisect_left(range(1, reach), True, key=is_too_far) if is_too_far(reach) else None


def _left_out(book: Book, field: CropField, ground: BaseGeometry) -> float:
    """The square feet that are neither spreadable nor spread. A field that is spread whole has none, however traced."""
    rows = book.where(Application, Application.field, field.id, only=Application.acres)
    spread = float(max([field.usable.value or 0, *(Application.acres.raw(row) or 0 for row in rows)])) * _ACRE
    typed = float(CropField.acres.raw(field) or 0) * _ACRE
    if spread >= typed >= ground.area * float(1 - TRACING_ERROR):
        return 0
    return max(max(typed, float(ground.area)) - spread, 0)
