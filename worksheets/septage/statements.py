"""Statements in a report on one month, year or site, which records outside that report may contradict."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVarTuple

from core.book import Book, Extent
from core.citing import Cited, cited_in
from core.evidence import Objection, upheld
from core.logic import Fact
from core.traced import places
from core.verdicts import Status

Arguments = TypeVarTuple("Arguments")
_WORKBOOK = "workbook"


def upheld_throughout(
    book: Book, statement: Fact, objections: Callable[[Book, *Arguments], Iterable[Objection]], *arguments: *Arguments
) -> Fact:
    """`upheld`, except that an excerpt answers to the objections that `carried_over` brought from the workbook."""
    if book.extent is Extent.EXCERPT:
        return upheld(book, statement, _brought_along, statement)
    return upheld(book, statement, objections, *arguments)


def _brought_along(book: Book, statement: Fact) -> Iterator[Objection]:
    for row in book.where(Cited, Cited.bears_on, "|".join([_WORKBOOK, *places([statement])[0].key])):
        yield Objection(row.message.text, Fact(row.status.value is Status.NOT_MET or None))


def carried_over(book: Book, statements: Iterable[Fact]) -> list[Cited]:
    """The objections to these statements, as rows for an excerpt. They are given lazily, to be tried in here."""
    with book.memo.noting() as notes:
        list(statements)
    return [Cited.storing(f"{_WORKBOOK}|{row.bears_on.text}", int(row.rank.text), row.found) for row in cited_in(notes)]
