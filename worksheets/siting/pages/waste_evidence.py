"""The checklist's column that sums up the spreading records on each question."""

from typing import Any

from core.layout.blocks import Column, Rated
from core.model.book import Book
from core.rules.findings import tally, worst_status
from core.rules.verdicts import Status
from worksheets.siting.rules.waste_evidence import evidence


def standing(book: Book, question: str) -> Rated:
    if not (found := evidence(book, question)):
        return Rated(Status.NOT_APPLICABLE, "No record bears on it")
    return Rated(worst_status(found), tally(found))


def records_column(book: Book) -> Column[Any]:
    help = "What the spreading records say. The page “Checklist evidence” lists them."
    return Column("Records", lambda answer: standing(book, answer.id), width=1.7, help=help, printed=False)
