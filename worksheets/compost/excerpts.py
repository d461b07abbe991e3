"""The records behind one year's report or one batch's certificate.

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
from worksheets.compost.annual import Submission, Year, doubtful_claims, report_years
from worksheets.compost.class_a import claimed
from worksheets.compost.heat import ancestors, own_log
from worksheets.compost.laboratory import Sample
from worksheets.compost.logs import Batch, Method, Move, Outgoing, Reading, Receipt
from worksheets.compost.steps import Approval
from worksheets.compost.totals import objections_in_words
from worksheets.site.reporting import TOTAL, is_total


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


def certificate_subjects(book: Book) -> dict[str, str]:
    return {batch.id: book.name(batch) for batch in reversed(claimed(book)) if batch.finished.value}


def _deciding_readings(book: Book, batch: Batch) -> set[Reading]:
    log = own_log(book, batch)
    kept = {
        *log.incomplete,
        *log.turned.values(),
        *(each for day in log.days.values() for each in (day.lowest, day.highest, day.undisturbed) if each),
    }
    if batch.method.value is not Method.WINDROW:
        for day in log.days.values():
            timed = [each for each in day.times if each is not None]
            kept |= {day.times[each] for each in ((min(timed), max(timed)) if timed else ())}
            kept |= {day.times[None]} if None in day.times else set()
    return kept


def certificate_records(book: Book, subject: str) -> Iterator[Record]:
    batch = book.get(Batch, subject)
    family = {each.id: each for each in (batch, *ancestors(book, batch))} if batch else {}
    for record in book:
        if isinstance(record, Batch):
            if record.id in family:
                yield record if record.id == subject else record.with_value(Batch.class_a, None)
        elif isinstance(record, Move):
            if record.target.value in family:
                yield record
            elif record.target.value is None:
                yield record.with_value(Move.source, None)
        elif isinstance(record, Sample):
            if record.batch.value in (subject, None):
                yield record
        elif not isinstance(record, Receipt | Outgoing | Reading):
            yield record
    yield from book.where(Reading, Reading.batch, None)[:1]
    for each in family.values():
        yield from _deciding_readings(book, each)
        loads = sorted(
            book.where(Receipt, Receipt.batch, each.id),
            key=lambda load: load.mixed.value or load.date.value or date.min,
        )
        yield from {(load.material.value, load.mixed.value is None): load for load in loads}.values()
