"""Storage that is not drawn as it is designed, and what that leaves in doubt."""

from decimal import Decimal
from math import ceil, hypot

from core.model.book import Book
from core.model.conflicts import unconfirmed
from core.values.logic import Fact, less_than, more_than
from core.values.quantities import Quantity, constant, greatest
from core.values.traced import MEASURED, Place
from worksheets.shared.map.records import TRACING_ERROR, footprint
from worksheets.shared.site.structures import WASTE_KINDS, Structure
from worksheets.storage.calc.capacity import area_of
from worksheets.storage.calc.shapes import Basin, Rectangle
from worksheets.storage.calc.structures import basin_of
from worksheets.storage.records.structures import Design

_MOST_WITH_BANKS = Decimal("1.25")
"""No rule sets it. An outline that takes in the top of the banks is about this much larger than the basin."""


def drawn_area(book: Book, structure: Structure) -> Quantity | None:
    """The area of a structure's outline, rounded up so that rounding never makes a pass."""
    ground = footprint(book, structure)
    return None if ground is None else Quantity(Decimal(ceil(round(ground.area, 1))), MEASURED, unit="ft²")


def _basin(book: Book, structure: Structure) -> Basin | None:
    return basin_of(book, structure) if structure.kind.value in WASTE_KINDS else None


def is_designed(book: Book, structure: Structure) -> bool:
    """Whether the structure is storage with a design, so that its area follows from its dimensions."""
    return _basin(book, structure) is not None


def top_area(book: Book, structure: Structure) -> Quantity:
    basin = _basin(book, structure)
    return (basin.area(basin.depth) if basin else area_of(book, structure)).ceiling().named("Area at the top", "ft²")


def is_too_large(book: Book, structure: Structure, drawn: Quantity) -> Fact:
    return more_than(drawn, top_area(book, structure) * constant(_MOST_WITH_BANKS))


def is_too_small(book: Book, structure: Structure, drawn: Quantity) -> Fact:
    designed = area_of(book, structure)
    return less_than(drawn, designed - designed * constant(TRACING_ERROR))


def _diagonal(basin: Basin) -> int:
    """The farthest that its edge can lie from an outline drawn inside it."""
    views = (basin.outline, basin.outline.turned if isinstance(basin.outline, Rectangle) else basin.outline)
    return ceil(hypot(*(float(sum(edge.value or 0 for edge in view.edges(basin.depth))) for view in views)))


def from_its_outline(book: Book, structure: Structure, distance: Quantity) -> Quantity:
    """A distance that the map gave. From storage that is drawn too small, it passes only with room to spare."""
    if (basin := _basin(book, structure)) is None or (drawn := drawn_area(book, structure)) is None:
        return distance
    if not is_too_small(book, structure, drawn).is_true:
        return distance
    worst = greatest(distance - constant(_diagonal(basin), "ft"), constant(0, "ft"))
    why = f"{book.name(structure)} is drawn smaller than its design. Redraw it, or type a measured distance."
    return unconfirmed(book, distance, worst, why, distance)


def designed_area(book: Book, structure: Structure) -> Quantity:
    """The surface of designed storage. If it is drawn far larger, it passes only where the drawn area would too."""
    area, drawn = area_of(book, structure), drawn_area(book, structure)
    if drawn is None or not is_too_large(book, structure, drawn).is_true:
        return area
    entry = Structure.area.trace(area.value, Place(book.slot(Design, structure), Design.shape))
    why = f"That is its surface when full, but it is drawn as {drawn}. Correct the design, or redraw it."
    return area if unconfirmed(book, entry, drawn, why, entry).value == area.value else drawn
