"""TODO ATCP 51.20(1) and (2): animal lots."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.values.logic import Fact, any_of
from worksheets.shared.site.structures import Kind, Structure, existing, new_or_altered, standing
from worksheets.siting.calc.runoff_sheet import is_near_water
from worksheets.siting.records.runoff_animal_lots import Lot

existing_rename = existing(Kind.LOT)
new_or_altered_rename = new_or_altered(Kind.LOT)


def lots(book: Book) -> Sequence[Structure]:
    return standing(book, Kind.LOT)


@derived
def joined(book: Book, structure: Structure) -> Sequence[Structure]:
    """The lots that ATCP 51.01(3) counts as one with this, itself first."""
    group = [structure]
    for member in group:
        own = book.slot(Lot, member).joins.value
        linked = (lot for lot in lots(book) if own == lot.id or book.slot(Lot, lot).joins.value == member.id)
        group += [lot for lot in linked if lot not in group]
    return group


def lot_is_near_water(book: Book, structure: Structure) -> Fact:
    return any_of(*(is_near_water(book, lot) for lot in joined(book, structure)))
