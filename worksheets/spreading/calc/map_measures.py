"""What the site map gives of a field: its acres, and those that lie outside its setbacks."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from core.model.book import Book
from core.values.quantities import Quantity
from core.values.traced import MEASURED, Traced
from core.values.units import SQUARE_FEET_PER_ACRE
from worksheets.shared.land.fields import CropField
from worksheets.shared.map.distances import (
    rounded_safely,
)
from worksheets.shared.map.measures import MapMeasure
from worksheets.shared.map.records import TRACING_ERROR, Layer, footprint, shapes_on
from worksheets.spreading.calc.spreadable import KEPT_FROM, spreadable_ground

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


def _in_acres(ground: BaseGeometry | None, *setbacks: Quantity) -> Quantity | None:
    if ground is None:
        return None
    acres = rounded_safely(ground.area / float(SQUARE_FEET_PER_ACRE.value or 1), places=1)
    return Quantity(acres, MEASURED, (Quantity(acres).given(*setbacks),) if setbacks else (), unit="acres")


class _FieldAcres(MapMeasure):
    def measured(self, book: Book, row: CropField) -> Quantity | None:
        return _in_acres(footprint(book, row))

    def disagrees(self, book: Book, row: CropField, typed: Any, measured: Traced[Any]) -> bool:
        drawn = measured.value or Decimal(0)
        return bool(abs(typed - drawn) > drawn * TRACING_ERROR)


class _SpreadableAcres(MapMeasure):
    def measured(self, book: Book, row: CropField) -> Quantity | None:
        left = spreadable_ground(book, row)
        return None if left is None else _in_acres(left.ground, *left.setbacks)

    def disagrees(self, book: Book, row: CropField, typed: Any, measured: Traced[Any]) -> bool:
        """Fewer acres may be typed than are drawn, since a field may have barred ground that is not drawn."""
        drawn = measured.value or Decimal(0)
        return bool(typed - drawn > drawn * TRACING_ERROR)

    def layers_relied_on(self, book: Book) -> Sequence[Layer]:
        """A drawn field with no typed acres has no spreadable acres until these are confirmed."""
        fields = filter(None, (book.follow(each.field) for each in shapes_on(book, Layer.FIELD)))
        untyped = any(CropField.spreadable.raw(each) is None and CropField.acres.raw(each) is None for each in fields)
        return KEPT_FROM if untyped else ()


FIELD_MEASURES = (_FieldAcres(CropField.acres), _SpreadableAcres(CropField.spreadable))
