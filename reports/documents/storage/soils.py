"""The soils under each storage: what its liner's criteria require, what is provided, and the boring logs."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.entries import columns_of, entered_table
from reports.documents.parts import Part
from worksheets.storage.records.construction import Boring


def soils_chapter(book: Book) -> Iterator[Part]:
    named, *others = columns_of(Boring.fields.values())
    yield from entered_table(book.rows(Boring), [named], others, "Soil borings")
