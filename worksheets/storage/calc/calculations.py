"""TODO Calculation sheets that a second engineer can check by hand. They are the trace of the figures themselves."""

from core.model.book import Book
from worksheets.storage.calc.vessels import designed


def nothing_designed(book: Book) -> str:
    return "" if designed(book) else "No storage has dimensions yet. Choose a shape on the Dimensions page."
