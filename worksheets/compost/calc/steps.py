"""TODO The dates on which a site was approved, built, licensed and opened."""

from datetime import date

from core.model.book import Book, derived
from core.values.days import Day
from worksheets.compost.records.logs import Receipt
from worksheets.compost.records.steps import Approval


@derived
def first_waste(book: Book) -> Day:
    """The opening date, or that of a load received before it."""
    opened = book.form(Approval).opened
    first = min(book.rows(Receipt), key=lambda load: Receipt.date.raw(load) or date.max, default=None)
    if first and first.date.value and first.date.value < opened.or_latest:
        return Day(first.date.value, "First load received", (first.date,))
    return opened
