"""TODO The records behind one year's report or one batch's certificate.

These reports print totals and daily lows, not whole logs. So each log is replaced by the few rows that give the same
results, and those are what the PDF embeds.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from core.model.book import Book, Extent, due_first
from core.model.records import Record
from worksheets.compost.records.annual import Submission, Year
from worksheets.compost.records.approvals import Approval
from worksheets.compost.records.logs import Batch, Outgoing, Reading, Receipt
from worksheets.compost.rules.annual import doubtful_claims, report_years
from worksheets.compost.rules.totals import objections_in_words
from worksheets.shared.annual_reports import TOTAL, is_total


def annual_subjects(book: Book) -> dict[str, str]:
    return {str(year): str(year) for year in due_first(book, report_years(book))}


def _as_entry(book: Book, row: Record) -> Record:
    """A workbook's row under an id that no total could have."""
    taken_for_total = book.extent is Extent.WHOLE and is_total(row)
    return type(row)(f"entry-{row.id}", row.values, row.unreadable) if taken_for_total else row


def _summed(
    book: Book, kind: type[Record], rows: Sequence[Record], year: int, alike: Sequence[str]
) -> Iterator[Record]:
    sums: defaultdict[tuple[Any, ...], Decimal] = defaultdict(Decimal)
    for row in rows:
        day, measure = row.values.get("date"), "tons" if "tons" in row.values else "yards"
        if day and day.year != year:
            continue
        if row.unreadable or any(name not in row.values for name in ("date", measure, *alike)):
            yield _as_entry(book, row).only(["date", "tons", "yards", *alike])
        else:
            sums[measure, *(row.values[name] for name in alike)] += row.values[measure]
    for (measure, *values), amount in sums.items():
        entries = {"date": date(year, 12, 31), measure: amount, **dict(zip(alike, values, strict=True))}
        yield kind("-".join(map(str, (TOTAL, *values, measure))), entries)


def annual_records(book: Book, subject: str) -> Iterator[Record]:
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
    yield from (_as_entry(book, row).with_value(Outgoing.batch, None) for row in doubtful)
    yield from _summed(
        book, Outgoing, [row for row in book.rows(Outgoing) if row not in doubtful], year, ["use", "class_a"]
    )
