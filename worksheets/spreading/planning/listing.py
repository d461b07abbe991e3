"""A proposal in words, alike for the window and the command line."""

from typing import NamedTuple

from core.model.book import Book
from worksheets.shared.land.fields import CropField
from worksheets.spreading.planning.proposal import Proposal
from worksheets.spreading.records.applications import Planned
from worksheets.spreading.records.manure import Source


class Line(NamedTuple):
    change: str
    date: str
    field: str
    source: str
    acres: str
    rate: str
    amount: str
    method: str

    def __str__(self) -> str:
        what = f"{self.source}, {self.rate} on {self.acres} acres ({self.amount}), {self.method.lower()}"
        return f"{self.change}: {self.date}, {self.field}: {what}"


def _line(book: Book, change: str, row: Planned) -> Line:
    unit = row.unit.value.plural if row.unit.value else ""
    where = row.date.text, book.text(row.field), book.text(row.source), row.acres.text
    return Line(change, *where, str(row.per_acre), str(row.total.named("Amount", unit, 0)), row.method.text)


def lines_of(book: Book, proposal: Proposal) -> list[Line]:
    """In order of date and field, so that a row stands beside the one that it replaces."""
    rows = [*(("Remove", row) for row in proposal.removed), *(("Add", row) for row in proposal.added)]
    rows.sort(key=lambda each: (each[1].date.or_latest, book.text(each[1].field)))
    return [_line(book, change, row) for change, row in rows]


def summary_of(proposal: Proposal, year: int) -> str:
    added, removed, left_out = len(proposal.added), len(proposal.removed), len(proposal.left_out)
    changes = f"{added:,} to add and {removed:,} to remove" if added or removed else "no change"
    sentences = [f"Planned applications for {year}: {changes}."]
    if sources := ", ".join(each.name for each in proposal.unplaced):
        sentences.append(f"Not all placed, or not in time: {sources}.")
    if left_out:
        sentences.append(f"{left_out:,} {'field is' if left_out == 1 else 'fields are'} left out for lack of entries.")
    return " ".join(sentences)


def why_not_ready(book: Book) -> str:
    """What a workbook lacks before there is anything to propose; empty if it lacks nothing."""
    lacking = [kind.title for kind in (CropField, Source) if not book.rows(kind)]
    return f"There is nothing to plan yet. First add a row to {' and to '.join(lacking)}." if lacking else ""
