"""Distances on the site map, from edge to edge and in whole feet."""

from __future__ import annotations

from decimal import ROUND_FLOOR, Decimal
from typing import TYPE_CHECKING

from core.gis.outlines import together
from core.layout.charts import Point
from core.model.book import Book, derived
from core.values.numbers import rounded
from core.values.quantities import Quantity
from core.values.traced import MEASURED
from core.values.units import FEET_PER_MILE
from worksheets.shared.map.records import Layer, features, reach_of, shapes_on

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


_NOISE_PLACES = 2
FEET_APART = 5
"""No rule sets it. It is about what tracing an aerial photo can tell apart."""


class Span(Quantity, kw_only=True):
    """A distance, with the two things that it is between."""

    between: tuple[BaseGeometry, BaseGeometry]

    @property
    def line(self) -> list[Point]:
        """The two ends of the shortest line between them."""
        import shapely

        return [(x, y) for x, y in shapely.shortest_line(*self.between).coords]


def rounded_safely(number: float, toward: str = ROUND_FLOOR, places: int = 0) -> Decimal:
    """Distances and acres are rounded down and areas up, so that rounding never makes a pass."""
    return rounded(rounded(Decimal(number), places + _NOISE_PLACES), places, toward)


def reach_in_words(feet: Quantity) -> str:
    """A distance in miles if it is a whole number of them, and otherwise in feet."""
    miles = (feet / FEET_PER_MILE).value
    if not miles or miles % 1:
        return f"{feet.text} ft"
    return "1 mile" if miles == 1 else f"{miles:,.0f} miles"


def span_between(one: BaseGeometry | None, other: BaseGeometry | None, toward: str = ROUND_FLOOR) -> Span | None:
    if one is None or other is None:
        return None
    return Span(rounded_safely(one.distance(other), toward), MEASURED, unit="ft", between=(one, other))


@derived
def parcels(book: Book) -> BaseGeometry | None:
    """The land inside the property lines, if each of them is drawn as an area."""
    outlines = [outline for each in shapes_on(book, Layer.PROPERTY) if (outline := each.outline.value)]
    areas = [each.geometry for each in outlines if each.kind == "area"]
    return together(areas) if areas and len(areas) == len(outlines) else None


def to_drawn(book: Book, ground: BaseGeometry | None, layers: tuple[Layer, ...]) -> Span | None:
    """The distance to the nearest drawn feature. Ground that crosses the property line is no distance from it."""
    span = span_between(ground, features(book, layers))
    land = parcels(book) if span is not None and Layer.PROPERTY in layers else None
    if span is not None and land is not None and not land.covers(ground):
        span.value = Decimal(0)
    return span


def to_nearest(book: Book, ground: BaseGeometry | None, layers: tuple[Layer, ...]) -> Quantity | None:
    """The distance to the nearest feature, or as far as the layers are confirmed if that is less. None if neither."""
    if ground is None:
        return None
    span, reach = to_drawn(book, ground, layers), reach_of(book, *layers)
    if reach is not None and (span is None or span.value is None or span.value > reach):
        return Quantity(rounded_safely(reach), MEASURED, unit="ft")
    return span
