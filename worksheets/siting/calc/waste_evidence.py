"""TODO The records that bear on each question of the checklist.

The spreading program's rules are named by id, because that program builds on this one.
"""

from core.model.book import Book
from core.programs.catalog import programs_of


def is_kept(book: Book) -> bool:
    return any(program.name == "spreading" for program in programs_of(book))
