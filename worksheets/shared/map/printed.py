"""What the maps that the programs print have in common: their marks, their radii and the picture under them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.model.book import Book
from core.values.quantities import Quantity
from worksheets.shared.map.looks import DRAWING_ORDER, Look, look_of
from worksheets.shared.map.plan import Mark, Plan
from worksheets.shared.map.records import Backdrop, Layer, name_of, shapes_on

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


LANDMARKS = (Layer.ROAD, Layer.HIGHWAY, Layer.STREAM, Layer.LAKE, Layer.PARK, Layer.JET_RUNWAY, Layer.PISTON_RUNWAY)


def marks_on(book: Book, layers: Sequence[Layer], labelled: Sequence[Layer]) -> list[Mark]:
    """The shapes on these layers in drawing order, with names on those of the labelled layers."""
    return [
        Mark(outline.geometry, look_of(book, shape), name_of(book, shape) if layer in labelled else "")
        for layer in DRAWING_ORDER
        for shape in (shapes_on(book, layer) if layer in layers else ())
        if (outline := shape.outline.value)
    ]


def map_plan(book: Book, title: str, ground: BaseGeometry, marks: list[Mark], *radii: tuple[Quantity, str]) -> Plan:
    """One map, with a ring at each radius. The first is the widest, and sets the scale."""
    rings = [(ground.buffer(float(feet.value or 0)), meaning) for feet, meaning in radii]
    colors = ("needs_approval", "not_met")
    marks += [
        Mark(ring.boundary, Look(meaning, color, dashed=True))
        for (ring, meaning), color in zip(rings, colors, strict=False)
    ]
    backdrop = book.form(Backdrop)
    pictures, placing = backdrop.picture.value, backdrop.placing.value
    picture = (pictures[0], placing) if pictures and placing and backdrop.scaled.value else None
    return Plan(title, rings[0][0] if rings else ground, marks, picture)
