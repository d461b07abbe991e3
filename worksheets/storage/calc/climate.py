"""TODO Monthly precipitation and evaporation, and the runoff of one storm."""

from collections.abc import Sequence

from core.model.book import Book, derived
from core.values.quantities import Quantity, least, total
from worksheets.storage.records.climate import NONE, Month, Weather, precipitation


def months(book: Book) -> Sequence[Weather]:
    return [book.slot(Weather, month) for month in Month]


def evaporation(book: Book, month: Month) -> Quantity:
    """No more than the month's precipitation is credited, so that dry weather never makes room."""
    typed = book.slot(Weather, month).evaporation
    return NONE if typed.is_blank else least(typed, precipitation(book, month))


@derived
def yearly_evaporation(book: Book) -> Quantity:
    return total(evaporation(book, month) for month in Month).named("Yearly evaporation credited", "in")
