"""The records that one year's annual report embeds.

The report prints totals, so the receipts and the ledger are each replaced by the few rows that give the same results.
Which rows may be summed turns on the findings about class A compost.
"""

from collections.abc import Iterator, Sequence
from datetime import date

from core.model.book import Book, Extent
from core.model.records import Record
from worksheets.compost.records.annual import Submission, Year
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Batch, Outgoing, Reading, Receipt
from worksheets.compost.rules.annual import doubtful_claims, report_years
from worksheets.compost.rules.totals import objections_in_words
from worksheets.shared.annual_reports import Totals, apart_from_totals, total_id, year_subjects


def annual_subjects(book: Book) -> dict[str, str]:
    return year_subjects(book, report_years(book))


def _by_itself(book: Book, row: Record) -> Record:
    """A row that is not summed. Only in a whole workbook can one that looks like a total be the user's own."""
    return apart_from_totals(book, row) if book.extent is Extent.WHOLE else row


def _summed(
    book: Book, kind: type[Record], rows: Sequence[Record], year: int, grouped_by: Sequence[str]
) -> Iterator[Record]:
    """The year's totals, with tons and cubic yards apart. An incomplete row is kept by itself, to be asked about."""
    totals = Totals()
    for row in rows:
        day, measure = row.values.get("date"), "tons" if "tons" in row.values else "yards"
        if day and day.year != year:
            continue
        if row.unreadable or any(name not in row.values for name in ("date", measure, *grouped_by)):
            yield _by_itself(book, row).only(["date", "tons", "yards", *grouped_by])
        else:
            alike = {name: row.values[name] for name in grouped_by}
            totals.add(
                (*alike.values(), measure), {"date": date(year, 12, 31), **alike}, {measure: row.values[measure]}
            )
    yield from (kind(total_id(*group), values) for group, values in totals.by_group.items())


def annual_records(book: Book, subject: str) -> Iterator[Record]:
    """The workbook as one year's report needs it: that year's totals and batches, and no temperatures."""
    year = int(subject)
    for record in book:
        if isinstance(record, Batch):
            finished = record.finished.value
            yield record if finished is None or finished.year == year else record.only(["name"])
        elif isinstance(record, Approval):
            yield record.with_value(Approval.opened, None)
        elif not isinstance(record, Receipt | Outgoing | Reading | Year | Submission):
            yield record
    yield book.slot(Year, subject)
    yield from objections_in_words(book, year)
    yield from (row for row in book.rows(Submission) if row.id == subject)
    yield from _summed(book, Receipt, book.rows(Receipt), year, ["material"])
    doubtful = doubtful_claims(book, year)
    yield from (_by_itself(book, row).with_value(Outgoing.batch, None) for row in doubtful)
    yield from _summed(
        book, Outgoing, [row for row in book.rows(Outgoing) if row not in doubtful], year, ["use", "class_a"]
    )
