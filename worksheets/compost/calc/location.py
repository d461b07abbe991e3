"""TODO NR 502.12(8): where a new or expanded site may be."""

from collections.abc import Sequence

from core.model.book import Book
from worksheets.compost.records.location import Feature, Separation


def separations(book: Book) -> Sequence[Separation]:
    return [book.slot(Separation, feature) for feature in Feature]
