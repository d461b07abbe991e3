"""What a page says where it gives the figures of a storage that has been surveyed."""

from core.layout.blocks import Block, Note
from core.model.book import Book
from worksheets.shared.site.structures import Structure
from worksheets.storage.calc.as_built import as_built_notice, surveyed


def as_built_notes(book: Book, *only: Structure) -> list[Block]:
    """A note for each surveyed storage, or for each among these."""
    return [Note(as_built_notice(book, each)) for each in surveyed(book) if not only or each in only]
