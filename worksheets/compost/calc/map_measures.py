"""What the site map gives of a compost site: its distances and the area of its pad."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import ROUND_CEILING
from typing import TYPE_CHECKING

from core.model.book import Book, derived
from core.model.conflicts import unconfirmed
from core.values.logic import less_than
from core.values.quantities import Quantity, constant
from core.values.traced import MEASURED
from worksheets.compost.records.location import Separation
from worksheets.compost.records.piles import Pad
from worksheets.shared.map.distances import (
    rounded_safely,
    to_drawn,
    to_nearest,
)
from worksheets.shared.map.measures import DistanceToNearest, PlainMeasure
from worksheets.shared.map.records import Layer, Shape, Survey, ground_of, shapes_on

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


SITE_LAYERS = (Layer.PAD, Layer.WINDROW, Layer.BASIN)
LAYERS_OF_FEATURE: dict[str, tuple[Layer, ...]] = {
    "private-well": (Layer.PRIVATE_WELL,),
    "public-well": (Layer.PUBLIC_WELL, Layer.COMMUNITY_WELL),
    "stream": (Layer.STREAM,),
    "highway": (Layer.HIGHWAY, Layer.PARK),
    "jet-runway": (Layer.JET_RUNWAY,),
    "piston-runway": (Layer.PISTON_RUNWAY,),
    "lake": (Layer.LAKE,),
    "neighbor": (Layer.PROPERTY,),
}
"""The layers that show each feature of NR 502.12(8) that can be drawn."""


@derived
def compost_site(book: Book) -> BaseGeometry | None:
    """The ground of the site. Piles and a basin alone are not the site, but beside a pad they are part of it."""
    return ground_of(shapes_on(book, *SITE_LAYERS)) if shapes_on(book, Layer.PAD) else None


class _FromCompostSite(DistanceToNearest):
    def layers(self, row: Separation) -> tuple[Layer, ...]:
        return LAYERS_OF_FEATURE.get(row.id, ())

    def ground(self, book: Book, row: Separation) -> BaseGeometry | None:
        return compost_site(book)

    def is_from(self, book: Book, row: Separation, shape: Shape) -> bool:
        return shape.layer.value in SITE_LAYERS

    def measured(self, book: Book, row: Separation) -> Quantity | None:
        """Piles with no pad are only part of the site, so they dispute a typed distance and stand in for none."""
        if not (layers := self.layers(row)):
            return None
        if (site := compost_site(book)) is not None:
            return to_nearest(book, site, layers)
        nearest = to_drawn(book, ground_of(shapes_on(book, *SITE_LAYERS)), layers)
        return nearest if nearest is not None and less_than(nearest, Separation.distance.typed(row)).is_true else None

    def standing_in(self, book: Book, row: Separation, measured: Quantity) -> Quantity:
        if Pad.capacity.raw(book.form(Pad)) and not shapes_on(book, Layer.BASIN):
            why = "The leachate basin or tank may be nearer: it is not drawn on the map."
            return unconfirmed(book, measured, constant(0, "ft"), why, book.form(Survey).whole)
        return super().standing_in(book, row, measured)

    def layers_relied_on(self, book: Book) -> Sequence[Layer]:
        groups = LAYERS_OF_FEATURE.values() if shapes_on(book, Layer.PAD) else ()
        return [layer for group in groups if shapes_on(book, *group) for layer in group]


def _pad_area(book: Book, _: Pad) -> Quantity | None:
    if (ground := ground_of(shapes_on(book, Layer.PAD))) is None:
        return None
    return Quantity(rounded_safely(round(ground.area, 1), ROUND_CEILING), MEASURED, unit="ft²")


COMPOST_MEASURES = (_FromCompostSite(Separation.distance), PlainMeasure(Pad.area, _pad_area))
