"""The records that one batch's class A certificate embeds.

The certificate prints each day's low, so the logs are replaced by the few rows that give the same results.
"""

from collections.abc import Iterator

from core.model.book import Book
from core.model.records import Record
from worksheets.compost.calc.batches import class_a_batches
from worksheets.compost.calc.temperatures import ancestors, temperature_log
from worksheets.compost.records.laboratory import Sample
from worksheets.compost.records.logs import Batch, Method, Move, Outgoing, Reading, Receipt


def certificate_subjects(book: Book) -> dict[str, str]:
    """The finished batches that are claimed as class A, the latest first."""
    return {batch.id: book.name(batch) for batch in reversed(class_a_batches(book)) if not batch.finished.is_blank}


def _deciding_readings(book: Book, batch: Batch) -> set[Reading]:
    """The readings on which any day of the batch turns, and those that are incomplete."""
    log = temperature_log(book, batch)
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
    """The workbook as one certificate needs it: the batch, the batches that went into it, and their records."""
    batch = book.get(Batch, subject)
    family = {each.id: each for each in (batch, *ancestors(book, batch))} if batch else {}
    for record in book:
        if isinstance(record, Batch):
            if record.id in family:
                yield record if record.id == subject else record.with_value(Batch.class_a, None)
        elif isinstance(record, Move):
            if record.target.value in family:
                yield record
            elif record.target.is_blank:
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
            key=lambda load: load.mixed.value or load.date.or_earliest,
        )
        yield from {(load.material.value, load.mixed.is_blank): load for load in loads}.values()
