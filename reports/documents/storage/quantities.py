"""The chapter on elevations and quantities."""

from collections.abc import Iterator

from core.model.book import Book
from reports.documents.parts import Facts, Part, Section
from reports.documents.sentences import fact
from worksheets.storage.calc.earthwork import Quantities, quantities
from worksheets.storage.calc.structures import designed


def quantities_chapter(book: Book) -> Iterator[Part]:
    for structure in designed(book):
        if isinstance(found := quantities(book, structure), Quantities):
            yield Section(book.name(structure), [Facts([fact(each) for each in (*found.areas, *found.volumes)])])
