"""Logs and imports find a row by its name, so no two rows may share one."""

from core.model.book import Book
from core.model.records import Record
from core.values.logic import Fact, holds
from core.values.traced import Traced


def named_once(book: Book, row: Record, name: Traced[str], plural: str) -> Fact:
    """Whether no other row of the table has this name. An empty name is for another test to ask about."""
    alone = not name.value or len(book.called(type(row), name.value)) <= 1
    return holds(alone, name, otherwise=f"Two {plural} have this name.")
