"""What the site map gives of a structure's area, and of its distance to karst."""

from __future__ import annotations

from typing import Any

from core.model.book import Book
from core.model.conflicts import reconciled
from core.model.schema import SecondSource
from core.values.quantities import Quantity
from core.values.traced import Traced
from worksheets.shared.map.distances import (
    FEET_APART,
    Span,
    span_between,
)
from worksheets.shared.map.measures import PlainMeasure
from worksheets.shared.map.records import Layer, features, footprint
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.drawn_size import drawn_area, is_designed
from worksheets.storage.records.construction import Construction


def to_drawn_karst(book: Book, structure: Structure) -> Span | None:
    """The distance to drawn karst. It stands in for no entry, since the map cannot say what is uphill or down."""
    karst = features(book, (Layer.KARST,))
    return None if karst is None else span_between(footprint(book, structure), karst)


def _karst_as_drawn(book: Book, entry: Traced[Any]) -> Traced[Any]:
    """The certification record's distance, in conflict with karst that is drawn nearer."""
    assert entry.place
    record = entry.place.record
    assert isinstance(record, Construction)
    structure = book.follow(record.structure) if entry.value is not None else None
    drawn = to_drawn_karst(book, structure) if structure else None
    nearer = drawn is not None and drawn.value is not None and drawn.value + FEET_APART < (entry.value or 0)
    return reconciled(book, entry, drawn, "the map") if nearer else entry


def _area_as_drawn(book: Book, structure: Structure) -> Quantity | None:
    """The area of designed storage follows from its dimensions instead."""
    return None if is_designed(book, structure) else drawn_area(book, structure)


STRUCTURE_AREA = PlainMeasure(Structure.area, _area_as_drawn)
KARST_AS_DRAWN = SecondSource(Construction.karst, _karst_as_drawn)
