"""TODO Records of the programs that build on this one, which are therefore named by their tables and not imported."""

from collections.abc import Iterator

from core.model.book import Book
from core.programs.evidence import Objection, shown_by
from worksheets.siting.calc.elsewhere import rows_in


def answered_no(book: Book, table: str, question: str) -> Iterator[Objection]:
    """An objection, if this question on another page is answered no."""
    for form in rows_in(book, table):
        yield from shown_by(book, form, ~form.fields[question].of(form))
