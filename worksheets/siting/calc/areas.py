"""A structure's area, against the other entries that give it."""

from decimal import Decimal

from core.model.book import Book, derived
from core.model.conflicts import reconciled
from core.values.logic import less_than
from core.values.quantities import Quantity
from worksheets.shared.site.structures import WASTE_KINDS, Structure
from worksheets.storage.calc.capacity import area_of
from worksheets.storage.calc.drawn_size import designed_area, is_designed
from worksheets.storage.calc.structures import shape_of
from worksheets.storage.records.sources import Drainage
from worksheets.storage.records.structures import Storage

LEAST_SHARE_OF_TOP = Quantity(Decimal("0.5"))
"""No rule sets it. When full, even a small pond with gentle sides covers more than this share of its top area."""


@derived
def stated_area(book: Book, structure: Structure) -> Quantity:
    """The area of worksheets 2 and 5, in conflict with a top area or a drained area that is too large to go with it."""
    if is_designed(book, structure):
        return designed_area(book, structure)
    area = area_of(book, structure)
    if structure.kind.value in WASTE_KINDS:
        top = book.slot(Storage, structure).top_area
        if not shape_of(book, structure) and less_than(area, top * LEAST_SHARE_OF_TOP).is_true:
            return reconciled(book, area, top, "its top area on worksheet 4")
        return area
    drained = (Drainage.area.typed(row) for row in book.where(Drainage, Drainage.structure, structure.id))
    larger = [each for each in drained if less_than(area, each).is_true]
    largest = max(larger, key=lambda each: each.value or 0, default=None)
    return reconciled(book, area, largest, "the area that drains into storage")


def surface_drained(book: Book, structure: Structure, surface: str) -> Drainage | None:
    """The row, if any, in which the storage design gives this structure that surface."""
    rows = book.where(Drainage, Drainage.structure, structure.id)
    return next((row for row in rows if row.surface.value == surface), None)
