"""TODO NR 151.09(3): whether a cropland standard can be enforced on a field, which is apart from whether it is met."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.catalog import Deadline
from worksheets.spreading.records.notices import Case


def all_cases(book: Book) -> list[Case]:
    return list(book.rows(Case))


def notice_deadlines(book: Book) -> Iterator[Deadline]:
    for case in all_cases(book):
        if case.due.value:
            yield Deadline(f"Comply with the notice: {book.name(case)}", "NR 151.09(5)", "Operator", case.due)
