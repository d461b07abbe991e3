"""TODO Records of the programs that build on this one, which are therefore named by their tables and not imported."""

from collections.abc import Sequence
from typing import Any

from core.model.book import Book


def rows_in(book: Book, table: str) -> Sequence[Any]:
    return book.rows(book.catalog.tables[table])
