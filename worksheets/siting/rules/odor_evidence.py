"""TODO What the other pages say of the types, practices and neighbors on worksheet 2."""

from collections.abc import Iterator
from decimal import Decimal

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from core.values.logic import Fact, claimed, more_than
from core.values.quantities import Quantity
from worksheets.shared.law import OdorLaw
from worksheets.shared.map.records import Layer, footprint, shapes_on
from worksheets.shared.site.structures import Structure, standing
from worksheets.siting.records.odor_records import OdorSource

MOST_AREA_PER_HUTCH = Quantity(Decimal(500), unit="ft²")
"""No rule sets it. It is several times the ground that a hutch, its pen and its share of the lanes take."""


def against_hutches(book: Book, structure: Structure) -> Iterator[Objection]:
    count = book.slot(OdorSource, structure).hutches
    too_large = claimed(more_than(structure.area, count * MOST_AREA_PER_HUTCH))
    yield from shown_by(book, structure, too_large, f"Its {structure.area} is far more than {count} hutches cover.")


def unlisted_neighbors(book: Book) -> Iterator[Objection]:
    """Homes and high-use buildings that are drawn within reach, and have no row."""
    grounds = [ground for each in standing(book) if (ground := footprint(book, each)) is not None]
    reach = OdorLaw.of(book).neighbor_reach
    for shape in shapes_on(book, Layer.NEIGHBOR):
        if book.follow(shape.neighbor) is None and (outline := shape.outline.value):
            near = any(each.distance(outline.geometry) <= (reach.value or 0) for each in grounds)
            words = f"It is drawn within {reach}, and is not listed."
            yield from shown_by(book, shape, Fact(near, parts=(shape.neighbor,)), words)
